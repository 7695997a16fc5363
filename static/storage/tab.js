// Which stored board is this tab's. A tab writes only to a board that it made or holds the lock of.
import { collectUnwritten, listBoards, readBoard } from "./boards.js";
import { PREFIX } from "./names.js";
import { showNotice } from "./notices.js";

/** @import { Taken } from "./types" */
/**
 * @typedef {object} Memory what a tab knows after a reload
 * @property {string} [home] its board at the address without a link
 * @property {string} [link] a digest of the last link that it had in its address
 * @property {string} [linked] its board at that address
 * @property {boolean} [isOpening] still true after a crash that a stored board may have caused
 */

const MEMORY = `${PREFIX}:tab:1`;
const LOCK = `${PREFIX}:board:`;

let digested = { hash: "", digest: "" };
/** @type {Memory} */
const memory = {};
try {
  Object.assign(memory, JSON.parse(sessionStorage.getItem(MEMORY) ?? "{}"));
} catch {
  // Blocked or damaged: the tab starts as a new one does.
}

/** @param {Memory} news */
export function remember(news) {
  try {
    sessionStorage.setItem(MEMORY, JSON.stringify(Object.assign(memory, news)));
  } catch {
    // The store tells of blocked storage.
  }
}

export function hasLink() {
  return /^#(b\d|rle\b|rule=|name=)/.test(location.hash);
}

/** A digest of the link in the address, which can be megabytes long, or null. */
export function currentLink() {
  if (!hasLink()) return null;
  const { hash } = location;
  if (hash !== digested.hash) {
    let sum = 0;
    for (let at = 0; at < hash.length; at++) sum = (Math.imul(sum, 31) + hash.charCodeAt(at)) | 0;
    digested = { hash, digest: `${hash.length}:${sum}` };
  }
  return digested.digest;
}

export function hasHomeBoard() {
  return memory.home !== undefined;
}

/**
 * @param {string} id
 * @returns {Promise<(() => void) | null>} a way to let go, or null if the board cannot be had
 */
export function claim(id) {
  return new Promise((resolve, reject) => {
    /** @param {Lock | null} lock */
    const hold = (lock) =>
      lock ? new Promise((release) => resolve(() => release(null))) : resolve(null);
    navigator.locks.request(LOCK + id, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => null); // Without locks, no board is ever taken over: each tab makes a copy.
}

/** The ids of the boards that any tab shows. */
export async function boardsInUse() {
  const query = async () => navigator.locks.query();
  const { held = [] } = await query().catch(() => ({ held: [] }));
  const names = held.map(({ name = "" }) => name).filter((name) => name.startsWith(LOCK));
  return new Set(names.map((name) => name.slice(LOCK.length)));
}

/**
 * A stored board, claimed first so that nobody changes it after it is read.
 * @param {unknown} id
 * @returns {Promise<Taken | undefined>}
 */
export async function takeBoard(id) {
  if (typeof id !== "string") return undefined;
  const release = await claim(id);
  const board = await readBoard(id);
  if (board && board.card.kind !== "kept") return { ...board, release };
  release?.();
  return board && { ...board, release: null };
}

/** This tab's own board, or else the last that any tab worked on. */
export async function takeHomeBoard() {
  const own = await takeBoard(memory.home);
  if (own) return own;
  for (const { id, card } of await listBoards()) {
    const board = ["edited", "opened"].includes(card.kind) && (await takeBoard(id));
    if (board) return board;
  }
  return undefined;
}

/** The board that the page starts on, in place of the opening one or of the address's link. */
export async function takeStartBoard() {
  await collectUnwritten();
  if (memory.isOpening) {
    remember({ isOpening: false });
    showNotice("restart.without");
    return undefined;
  }
  if (!hasLink()) return takeHomeBoard();
  // Following a link anew shows what its sender sent. Coming back to it shows what became of that.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isBack = arrival?.type !== "navigate" && memory.link === currentLink();
  return isBack ? takeBoard(memory.linked) : undefined;
}
