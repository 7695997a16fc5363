// Which stored boards are this tab's. A tab writes only to those that it made or holds the lock of.
import { showNotice } from "../panels/notices.js";
import { listBoards, readBoard } from "./boards.js";
import { PREFIX } from "./names.js";

/** @import { StoredBoard } from "./boards.js" */
/** @typedef {StoredBoard & {isOwn: boolean}} Taken one that is not the tab's own opens as a copy */
/**
 * @typedef {object} Memory what a tab knows after a reload
 * @property {string} [home] its board at the address without a link
 * @property {string} [linked] its board at a link, where the first release left one
 * @property {boolean} [isOpening] still true after a crash that a stored board may have caused
 */

const MEMORY = `${PREFIX}:tab:1`;
/** Held until the page closes, since Undo or Back can return to any board that it has had. */
const OWNED = `${PREFIX}:board:`;
const SHOWN = `${PREFIX}:shown:`;

/** @type {Map<string, Promise<boolean>>} */
const claims = new Map();
let showing = new AbortController();

/** @type {Memory} */
const memory = {};
try {
  Object.assign(memory, JSON.parse(sessionStorage.getItem(MEMORY) ?? "{}"));
} catch {
  // Blocked or damaged: the tab starts as a new one does.
}

/** @param {Memory} news */
function remember(news) {
  try {
    sessionStorage.setItem(MEMORY, JSON.stringify(Object.assign(memory, news)));
  } catch {
    // The store tells of blocked storage.
  }
}

addEventListener("pagehide", () => markOpening(false));

/** @param {boolean} isOpening */
export function markOpening(isOpening) {
  remember({ isOpening });
}

export function wasOpening() {
  return !!memory.isOpening;
}

export function hasLink() {
  return /^#(b\d|rle\b|rule=|name=|play=)/.test(location.hash);
}

/** The board that this entry of the browser's history showed last. @returns {string | undefined} */
export function boardAtAddress() {
  return history.state?.document;
}

/**
 * @param {string} id
 * @returns {boolean} false if the browser refused, as it does after a hundred or so in ten seconds
 */
export function setBoardAtAddress(id) {
  remember({ linked: undefined, ...(hasLink() ? {} : { home: id }) });
  try {
    if (id !== boardAtAddress()) history.replaceState({ ...history.state, document: id }, "");
  } catch {
    // Chrome refuses without a word, so the result is looked at.
  }
  return id === boardAtAddress();
}

/**
 * Resolves to whether the lock was granted, and holds it until the signal, if there is one.
 * @param {string} name
 * @param {LockOptions} options
 * @param {AbortSignal} [until]
 * @returns {Promise<boolean>}
 */
function hold(name, options, until) {
  return new Promise((resolve, reject) => {
    /** @param {Lock | null} lock */
    const keep = (lock) => {
      resolve(!!lock);
      if (lock && !until?.aborted) return new Promise((go) => until?.addEventListener("abort", go));
    };
    navigator.locks.request(name, options, keep).catch(reject);
  }).catch(() => false); // Without locks, no board is ever taken over: each tab makes a copy.
}

/**
 * @param {string} id
 * @param {{isOwn?: boolean}} [options] this tab has made it, so it needs no lock to know
 * @returns {Promise<boolean>} whether this tab may write to the board
 */
export async function claim(id, { isOwn = false } = {}) {
  if (await claims.get(id)) return true;
  const claiming = hold(OWNED + id, { ifAvailable: true }).then((isHeld) => isHeld || isOwn);
  claims.set(id, claiming);
  return claiming;
}

/** @param {string[]} ids */
export function markShown(ids) {
  showing.abort();
  showing = new AbortController();
  for (const id of ids) hold(SHOWN + id, { mode: "shared" }, showing.signal);
}

/** The ids of the boards that are open in any tab. */
export async function boardsInUse() {
  const query = async () => navigator.locks.query();
  const { held = [] } = await query().catch(() => ({ held: [] }));
  const names = held.map(({ name = "" }) => name).filter((name) => name.startsWith(SHOWN));
  return new Set(names.map((name) => name.slice(SHOWN.length)));
}

/**
 * A stored board, claimed first so that nobody changes it after it is read.
 * @param {unknown} id
 * @returns {Promise<Taken | undefined>}
 */
export async function takeBoard(id) {
  if (typeof id !== "string") return undefined;
  const isClaimed = await claim(id);
  const board = await readBoard(id);
  return board && { ...board, isOwn: isClaimed && board.card.kind !== "kept" };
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
  if (memory.isOpening) {
    markOpening(false);
    showNotice("restart.without");
    return undefined;
  }
  // Following a link anew shows what its sender sent. Coming back to it shows what became of that.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const linked = hasLink() && arrival?.type === "reload" ? memory.linked : undefined;
  return (await takeBoard(boardAtAddress() ?? linked)) ?? (hasLink() ? undefined : takeHomeBoard());
}
