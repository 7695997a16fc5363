// Files, folders and zip files from the user's computer, as texts under their paths.
import { LifeError } from "../i18n.js";

/** @import { App } from "../app.js" */
/** @import { Files } from "../sandbox/drafts.js" */
/** @typedef {[path: string, file: Blob][]} Picked */

/** SCRIPT_FILES and SCRIPT_BYTES in life/limits.py, checked here before a folder is read. */
const LIMIT = { files: 2000, megabytes: 16 };
const CLUTTER = /(^|\/)(\.|__pycache__\/|__MACOSX\/)/;

/** @param {string} encoded */
export function fromBase64(encoded) {
  return new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]);
}

/**
 * @param {Iterable<File>} files
 * @returns {Picked}
 */
export function picked(files) {
  return [...files].map((file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * @param {DataTransfer} data
 * @param {RegExp} [unwanted] paths to pass over, besides the usual clutter
 * @returns {Promise<Picked>}
 */
export async function dropped(data, unwanted) {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(data.files);
  /** @type {Picked} */
  const found = [];
  for (const entry of entries) {
    if (CLUTTER.test(entry.fullPath) || unwanted?.test(entry.fullPath)) continue;
    if (found.length > LIMIT.files) throw new LifeError("error.folder.crowded", LIMIT);
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      found.push([entry.fullPath.slice(1), await new Promise(file.file.bind(file))]);
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // Each call gives one batch, and the last is empty.
    while (entries.length < entries.push(...(await new Promise(reader.readEntries.bind(reader)))));
  }
  return found;
}

/**
 * @param {App} app
 * @param {Picked} sources
 * @returns {Promise<{files: Files, skipped: string[]}>} those that are not text are skipped
 */
export async function readAll(app, sources) {
  /** @type {Files} */
  const files = new Map();
  const skipped = [];
  const waiting = withinLimit(sources);
  for (const [path, file] of waiting) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new LifeError("error.file.unreadable", { file: path });
    });
    if (/\.zip$/i.test(path) && sources.some(([name]) => name === path && !name.includes("/"))) {
      const members = (await app.call("script.unzip", {}, bytes)).files;
      waiting.push(...withinLimit(members.map(([name, data]) => [name, fromBase64(data)])));
    } else {
      const { text } = await app.call("script.decode", {}, bytes);
      if (text === null) skipped.push(path);
      else files.set(path, text);
    }
  }
  return { files, skipped };
}

/** @param {Picked} sources */
function withinLimit(sources) {
  const wanted = sources.filter(([path]) => !CLUTTER.test(path));
  const size = wanted.reduce((sum, [, file]) => sum + file.size, 0);
  if (wanted.length <= LIMIT.files && size <= LIMIT.megabytes * 2 ** 20) return wanted;
  throw new LifeError("error.script.tooMuch", LIMIT);
}
