// The stored boards. Each is a small card for the list, and its cells on a shelf of their own.
import { clearTrouble, commit, reportTrouble, Shelf } from "./store.js";
import { leave, leftBoards, onLeaving, withdraw } from "./unwritten.js";

/** @import { Facts, LinkView } from "../python/protocol" */
/**
 * What the list of boards shows, and all that is stored of a board but its cells.
 * @typedef {Facts & {kind: Kind, savedAt: number, view: LinkView | null}} Card
 */
/** @typedef {"kept" | "edited" | "opened" | "linked"} Kind a document's origin, unless it is kept */
/** @typedef {{id: string, card: Card, bytes: ArrayBuffer}} StoredBoard */

export const CARDS = "board-cards";
export const CELLS = "board-cells";
export const MOST_RECENT = { edited: 100, other: 40 };
const VIEW_MILLISECONDS = 300;

/** @param {LinkView} view */
export function isView({ x, y, zoom }) {
  return Number.isFinite(zoom) && [x, y].every((at) => /^-?\d+$/.test(at));
}

/** @param {Card} card */
function isCard({ kind, name, rule, generation, population, savedAt, view, thumbnail }) {
  return (
    ["kept", "edited", "opened", "linked"].includes(kind) &&
    [name, rule, atob(thumbnail.pixels)].every((text) => typeof text === "string") &&
    [generation, population].every((count) => /^\d+$/.test(count)) &&
    new Date(savedAt).getTime() === savedAt &&
    thumbnail.columns >= 1 &&
    (!view || isView(view))
  );
}

/** @type {Shelf<Card>} */
const cards = new Shelf(CARDS, 1, isCard);
/** @type {Shelf<ArrayBuffer>} life/app/packing.py describes the bytes. */
const cells = new Shelf(CELLS, 1, (bytes) => bytes instanceof ArrayBuffer);

/** Saved boards that are on their way to the shelves, or that those would not take. They serve for
 * this visit all the same. @type {Map<string, StoredBoard>} */
const unstored = new Map();
/** The id under which these cells are on the shelf. @type {WeakMap<ArrayBuffer, string>} */
const shelved = new WeakMap();
/** Numbers this tab's saves, since two can come in one millisecond. @type {Map<string, number>} */
const turns = new Map();
let saves = 0;
let writing = Promise.resolve();
let viewTimer = 0;

/** @returns {Promise<{id: string, card: Card}[]>} the latest first */
export async function listBoards() {
  await collectUnwritten();
  const listed = new Map(await cards.list());
  for (const { id, card } of unstored.values()) listed.set(id, card);
  const boards = [...listed].map(([id, card]) => ({ id, card }));
  const turnOf = (/** @type {string} */ id) => turns.get(id) ?? 0;
  return boards.sort(
    (one, other) => other.card.savedAt - one.card.savedAt || turnOf(other.id) - turnOf(one.id),
  );
}

/**
 * @param {string} id
 * @returns {Promise<StoredBoard | undefined>}
 */
export async function readBoard(id) {
  if (unstored.has(id)) return unstored.get(id);
  await collectUnwritten();
  const [card, bytes] = await Promise.all([cards.get(id), cells.get(id)]);
  if (bytes) shelved.set(bytes, id);
  return card && bytes && { id, card, bytes };
}

/**
 * @param {StoredBoard} board
 * @returns {Promise<boolean>} whether it was stored
 */
export async function writeBoard({ id, card, bytes }) {
  // A tab of the first release takes boards whose fingerprints are equal for one.
  const changes = [cards.change(id, Object.assign({ ...card }, { fingerprint: id }))];
  const hasNewCells = shelved.get(bytes) !== id;
  if (hasNewCells) changes.push(cells.change(id, bytes));
  const isStored = await commit(changes);
  if (isStored && hasNewCells) clearTrouble("full");
  if (isStored) shelved.set(bytes, id);
  return isStored;
}

/** Write what is waiting. Settles when that has been stored, or has failed to be. */
export function written() {
  writing = writing.then(async () => {
    for (const id of [...unstored.keys()].reverse()) {
      const board = unstored.get(id);
      if (!board || !(await writeBoard(board)) || unstored.get(id) !== board) continue;
      unstored.delete(id);
      withdraw(id);
    }
  });
  return writing;
}

/** @param {StoredBoard} board */
export function saveBoard(board) {
  turns.set(board.id, ++saves);
  unstored.set(board.id, board);
  written();
}

/**
 * Save a change of view, of which many follow one another.
 * @param {StoredBoard} board
 */
export function amendBoard(board) {
  unstored.set(board.id, board);
  clearTimeout(viewTimer);
  viewTimer = setTimeout(written, VIEW_MILLISECONDS);
}

/** @param {string[]} ids */
export async function removeBoards(ids) {
  const isRemoved = await commit(ids.flatMap((id) => [cards.change(id), cells.change(id)]));
  if (isRemoved) for (const id of ids) unstored.delete(id);
  return isRemoved;
}

/**
 * Which of the limits on recent boards this one counts against, if any.
 * @param {Card} card
 */
export function recentKindOf({ kind }) {
  if (kind === "kept") return undefined;
  return kind === "edited" ? kind : "other";
}

/**
 * Drop the oldest of the recent boards. Looking at many patterns never pushes out an edited one.
 * @param {Set<string>} inUse
 */
export async function prune(inUse) {
  const idle = (await listBoards()).filter(({ id }) => !inUse.has(id));
  const surplus = Object.entries(MOST_RECENT).flatMap(([kind, most]) =>
    idle.filter(({ card }) => recentKindOf(card) === kind).slice(most),
  );
  if (surplus.length) await removeBoards(surplus.map(({ id }) => id));
}

onLeaving(() => unstored.forEach(leave));

/** Move to the shelves what closing pages have left. */
async function collectUnwritten() {
  for (const { read, remove } of await leftBoards()) {
    try {
      const left = await read();
      if (!left) continue;
      if (!isCard(left.card)) throw new TypeError(left.id);
      const old = await cards.get(left.id);
      left.card.view ??= old?.view ?? null;
      const isOutdated = old && old.savedAt > left.card.savedAt;
      if (!isOutdated && !(await writeBoard(left))) continue;
    } catch {
      reportTrouble("damaged");
    }
    await remove();
  }
}
