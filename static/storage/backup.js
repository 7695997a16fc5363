// Everything that the browser keeps for the site, as one file. docs/storage.md has the layout.
import { LifeError } from "../i18n.js";
import { BACKUP_MARK } from "./names.js";

/** @import { Change } from "./store.js" */
/**
 * @typedef {object} Backup
 * @property {number} time when it was made, in milliseconds
 * @property {Record<string, string>} settings
 * @property {Change[]} records
 */

const VERSION = 1;
const FIRST_LINE = new RegExp(`^${BACKUP_MARK} (\\d+)(?: (\\d+)\n)?`);

/**
 * Binary values follow the JSON as they are, so a large zip is never read into memory.
 * @param {Backup} backup
 */
export function writeBackup(backup) {
  /** @type {Blob[]} */
  const parts = [];
  let end = 0;
  const json = JSON.stringify(backup, (_, value) => {
    if (!(value instanceof ArrayBuffer || value instanceof Blob)) return value;
    const [part, start] = [new Blob([value]), end];
    parts.push(part);
    end += part.size;
    return { $bytes: [start, end], isBlob: value instanceof Blob };
  });
  const head = new Blob([json]);
  return new Blob([`${BACKUP_MARK} ${VERSION} ${head.size}\n`, head, ...parts]);
}

/**
 * @param {File} file
 * @returns {Promise<Backup>}
 */
export async function readBackup(file) {
  /** @param {number} start @param {number} end */
  const bytesOf = (start, end) =>
    file
      .slice(start, end)
      .arrayBuffer()
      .catch(() => Promise.reject(new LifeError("error.file.unreadable", { file: file.name })));
  const beginning = new TextDecoder().decode(await bytesOf(0, 100));
  const [line, version, size] = FIRST_LINE.exec(beginning) ?? [];
  if (!line) throw new LifeError("backup.other", { file: file.name });
  if (Number(version) > VERSION) throw new LifeError("backup.newer", { file: file.name });

  const first = line.length + Number(size);
  /** @type {(() => Promise<void>)[]} */
  const reads = [];
  /** @this {Record<string, unknown>} @param {string} key @param {any} value */
  function withBytes(key, value) {
    if (!Array.isArray(value?.$bytes)) return value;
    const [start, end] = value.$bytes;
    if (!(start >= 0 && start <= end && first + end <= file.size)) throw new RangeError(key);
    reads.push(async () => {
      // A copy, since the file can no longer be read once it is moved.
      const bytes = await bytesOf(first + start, first + end);
      this[key] = value.isBlob ? new Blob([bytes]) : bytes;
    });
    return value;
  }

  const head = await bytesOf(line.length, first);
  let backup;
  try {
    backup = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(head), withBytes);
    if (!isBackup(backup)) throw new TypeError();
  } catch {
    throw new LifeError("backup.damaged", { file: file.name });
  }
  for (const read of reads) await read();
  return backup;
}

/**
 * Each shelf checks its own values, when it reads them.
 * @param {Backup} backup
 */
function isBackup({ time, settings, records }) {
  const texts = [...Object.values(settings), ...records.flatMap(({ shelf, key }) => [shelf, key])];
  return (
    Number.isInteger(time) &&
    texts.every((text) => typeof text === "string") &&
    records.every(({ version, value }) => Number.isInteger(version) && value !== undefined)
  );
}
