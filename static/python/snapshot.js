// A copy of Python's memory with the modules imported, which spares later starts most of their work.
// The first start makes it, and the service worker keeps it with the offline copy of this version.
import { PREFIX } from "../storage/names.js";

export const VERSION = document.querySelector("meta[name=life-version]")?.getAttribute("content");

/** Python's memory records what the browser can do, so a snapshot is for the one that made it. */
const ADDRESS = `runtime/snapshot?${encodeURIComponent(navigator.userAgent)}`;
const CACHE = `${PREFIX}:${VERSION}`;

/** @type {Blob | undefined} */
let made;

/** Only the app has a version, and only https a service worker. */
export const canKeepSnapshot = !!VERSION && "serviceWorker" in navigator;

/** @returns {Promise<Blob | undefined>} */
export async function storedSnapshot() {
  try {
    return await (await caches.match(ADDRESS, { cacheName: CACHE }))?.blob();
  } catch {
    return undefined; // Storage is blocked.
  }
}

export async function forgetSnapshot() {
  await (await caches.open(CACHE)).delete(ADDRESS);
}

/** @param {Blob} blob */
export function holdSnapshot(blob) {
  made = blob;
}

/** For the service worker. The page lets go of it, as it is 31 MB. */
export function takeSnapshot() {
  const taken = made && { address: ADDRESS, blob: made };
  made = undefined;
  return taken;
}
