// The stored boards. Each is a small card for the list, and its cells on a shelf of their own.
import { PREFIX } from "./names.js";
import { clearTrouble, commit, reportTrouble, Shelf } from "./store.js";

/** @import { Board, Card } from "./types" */

const MOST_EDITED = 100;
const MOST_OPENED = 40;
const UNWRITTEN = `${PREFIX}:unwritten:`;
/** localStorage holds some five million characters for the whole origin. */
const LARGEST_UNWRITTEN = 2_000_000;

/** @param {Card} card */
function isCard({ kind, name, rule, generation, population, savedAt, view, thumbnail }) {
  return (
    ["kept", "edited", "opened", "linked"].includes(kind) &&
    [name, rule, atob(thumbnail.pixels)].every((text) => typeof text === "string") &&
    [generation, population].every((count) => /^\d+$/.test(count)) &&
    new Date(savedAt).getTime() === savedAt &&
    thumbnail.columns >= 1 &&
    (!view || (Number.isFinite(view.zoom) && [view.x, view.y].every((at) => /^-?\d+$/.test(at))))
  );
}

/** @type {Shelf<Card>} */
const cards = new Shelf("board-cards", 1, isCard);
/** @type {Shelf<ArrayBuffer>} life/app/packing.py describes the bytes. */
const cells = new Shelf("board-cells", 1, (bytes) => bytes instanceof ArrayBuffer);

/** The boards that are on their way to the shelves. @type {Map<string, Board>} */
const writing = new Map();

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** @returns {Promise<{id: string, card: Card}[]>} the latest first */
export async function listBoards() {
  const listed = (await cards.list()).map(([id, card]) => ({ id, card }));
  return listed.sort((one, other) => other.card.savedAt - one.card.savedAt);
}

/**
 * @param {string} id
 * @returns {Promise<Board | undefined>}
 */
export async function readBoard(id) {
  const [card, bytes] = await Promise.all([cards.get(id), cells.get(id)]);
  return card && bytes && { id, card, bytes };
}

/**
 * @param {Board} board
 * @param {{cardOnly?: boolean}} [options] when the cells are known to be stored
 * @returns {Promise<boolean>} whether it was stored
 */
export async function writeBoard(board, { cardOnly = false } = {}) {
  const { id, card, bytes } = board;
  writing.set(id, board);
  const changes = [cards.change(id, card), ...(cardOnly ? [] : [cells.change(id, bytes)])];
  const isStored = await commit(changes);
  if (writing.get(id) === board) writing.delete(id);
  if (isStored && !cardOnly) clearTrouble("full");
  return isStored;
}

/** @param {string[]} ids */
export function removeBoards(ids) {
  return commit(ids.flatMap((id) => [cards.change(id), cells.change(id)]));
}

/**
 * Drop the oldest of the recent boards. Looking at many patterns never pushes out an edited one.
 * @param {Set<string>} inUse
 */
export async function prune(inUse) {
  const recent = (await listBoards()).filter(
    ({ id, card }) => card.kind !== "kept" && !inUse.has(id),
  );
  const surplus = [
    ...recent.filter(({ card }) => card.kind === "edited").slice(MOST_EDITED),
    ...recent.filter(({ card }) => card.kind !== "edited").slice(MOST_OPENED),
  ];
  if (surplus.length) await removeBoards(surplus.map(({ id }) => id));
}

/**
 * A page that closes takes its IndexedDB transactions with it, but localStorage is written at once.
 * @param {Board[]} others boards whose writing has not begun
 */
export function leaveUnwritten(others) {
  for (const { id, card, bytes } of [...writing.values(), ...others]) {
    if (bytes.byteLength > LARGEST_UNWRITTEN) continue;
    const text = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
    try {
      localStorage.setItem(UNWRITTEN + id, JSON.stringify({ version: 1, card, cells: btoa(text) }));
    } catch {
      // Full or blocked, and nobody is left to tell.
    }
  }
}

/** Move to the shelves what closing pages have left. */
export async function collectUnwritten() {
  for (const key of unwrittenKeys()) {
    const id = key.slice(UNWRITTEN.length);
    try {
      const left = JSON.parse(localStorage.getItem(key) ?? "null");
      if (left === null || left.version > 1) continue;
      if (!isCard(left.card)) throw new TypeError(key);
      const bytes = Uint8Array.from(atob(left.cells), (letter) => letter.charCodeAt(0)).buffer;
      const isOutdated = ((await cards.get(id))?.savedAt ?? 0) > left.card.savedAt;
      if (!isOutdated && !(await writeBoard({ id, card: left.card, bytes }))) continue;
    } catch {
      reportTrouble("damaged");
    }
    localStorage.removeItem(key);
  }
}

function unwrittenKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(UNWRITTEN));
  } catch {
    return [];
  }
}
