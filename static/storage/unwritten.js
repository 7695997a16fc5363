// Where the boards of a closing page wait for the next one, since IndexedDB drops its transactions.
// What the page has heard goes to localStorage, which is written at once. The worker puts what the
// page may never hear into a cache: see life/browser/leaving.py.
import { PREFIX } from "./names.js";

/** @import { Saved } from "../python/protocol" */
/** @import { Card, StoredBoard } from "./boards.js" */
/**
 * @typedef {object} Left
 * @property {() => Promise<StoredBoard | undefined>} read nothing if it is gone or of a later version
 * @property {() => unknown} remove
 */

const KEY = `${PREFIX}:unwritten:`;
/** localStorage holds some five million characters for the whole origin. */
const LARGEST = 2_000_000;

/** The service worker deletes caches whose names go on from the prefix with a colon. */
export const WORKER_CACHE = {
  cache: `${PREFIX}#unwritten`,
  address: new URL("unwritten/", document.baseURI).href,
};

/**
 * @param {Omit<Saved, "bytes">} saved
 * @param {number} savedAt
 * @param {Card["view"]} view
 * @returns {Card}
 */
export function cardOf({ origin, facts }, savedAt, view) {
  return { ...facts, kind: origin === "opening" ? "opened" : origin, savedAt, view };
}

/**
 * iOS may end a page that is out of sight without another word, so hiding counts as leaving.
 * @param {() => void} listener
 */
export function onLeaving(listener) {
  addEventListener("pagehide", listener);
  document.addEventListener("visibilitychange", () => document.hidden && listener());
}

/** The ids of the boards that this page has left. @type {Set<string>} */
const leftHere = new Set();

/** @param {string} id of a board that has reached the shelves after all */
export function withdraw(id) {
  if (leftHere.delete(id)) localStorage.removeItem(KEY + id);
}

/** @param {StoredBoard} board */
export function leave({ id, card, bytes }) {
  if (bytes.byteLength > LARGEST) return;
  const text = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  try {
    localStorage.setItem(KEY + id, JSON.stringify({ version: 1, card, cells: btoa(text) }));
    leftHere.add(id);
  } catch {
    // Full or blocked, and nobody is left to tell.
  }
}

/**
 * The browser can take a while to tell other tabs what a closing one has left.
 * @param {() => void} listener
 * @returns {() => void} stops listening
 */
export function onBoardLeft(listener) {
  const hear = (/** @type {StorageEvent} */ { key, newValue }) => {
    if (key?.startsWith(KEY) && newValue) listener();
  };
  addEventListener("storage", hear);
  return () => removeEventListener("storage", hear);
}

/** @returns {Promise<Left[]>} */
async function leftByPages() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY));
  return keys.map((key) => ({
    async read() {
      const left = JSON.parse(localStorage.getItem(key) ?? "null");
      if (left === null || left.version > 1) return undefined;
      const bytes = Uint8Array.from(atob(left.cells), (letter) => letter.charCodeAt(0)).buffer;
      return { id: key.slice(KEY.length), card: left.card, bytes };
    },
    remove: () => localStorage.removeItem(key),
  }));
}

/** @returns {Promise<Left[]>} */
async function leftByWorkers() {
  if (!(await caches.has(WORKER_CACHE.cache))) return [];
  const cache = await caches.open(WORKER_CACHE.cache);
  return (await cache.keys()).map((key) => ({
    async read() {
      const record = await (await cache.match(key))?.arrayBuffer();
      if (!record) return undefined;
      const end = new Uint8Array(record).indexOf(10);
      const { version, saved, savedAt } = JSON.parse(
        new TextDecoder().decode(record.slice(0, end)),
      );
      if (version > 1) return undefined;
      return { id: saved.id, card: cardOf(saved, savedAt, null), bytes: record.slice(end + 1) };
    },
    remove: () => cache.delete(key),
  }));
}

/** Either place may be blocked, or missing without https. */
export async function leftBoards() {
  const places = [leftByWorkers(), leftByPages()];
  return (await Promise.all(places.map((place) => place.catch(() => [])))).flat();
}
