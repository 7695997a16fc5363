// Stores the documents that life/app/autosave.py sends, and puts stored ones back on the screen.
import { showOpening } from "../opening.js";
import { amendBoard, prune, readBoard, saveBoard, written } from "./boards.js";
import { boardsInUse, claim, markOpening, markShown, wasOpening } from "./tab.js";
import { cardOf, onLeaving, WORKER_CACHE } from "./unwritten.js";

/** @import { App } from "../app.js" */
/** @import { Channel } from "../python/channel.js" */
/** @import { Client } from "../python/client.js" */
/** @import { Saved } from "../python/protocol" */
/** @import { StoredBoard } from "./boards.js" */
/** @import { Taken } from "./tab.js" */

/** How long a closing page stands still for the worker, in milliseconds. */
const HOLD = { playing: 500, edited: 1500, large: 3000 };
const LARGE_POPULATION = 100_000;

/** The board on the screen as it was last saved. @type {StoredBoard | undefined} */
let current;
/** The ids of the boards that have been saved since one last began to open. @type {Set<string>} */
const savedSince = new Set();

/**
 * @param {App} app
 * @param {Saved} saved
 * @returns {StoredBoard}
 */
export function toStore(app, saved) {
  const card = cardOf(saved, Date.now(), app.viewOf(saved.id) ?? null);
  return { id: saved.id, card, bytes: /** @type {ArrayBuffer} */ (saved.bytes.buffer) };
}

/**
 * @param {App} app
 * @param {Saved} saved
 */
function store(app, saved) {
  const board = toStore(app, saved);
  const isNew = board.id !== current?.id;
  if (board.id === app.status?.document) current = board;
  savedSince.add(board.id);
  claim(board.id, { isOwn: true });
  saveBoard(board);
  if (isNew) written().then(boardsInUse).then(prune);
}

/** @param {App} app */
function followView(app) {
  if (!current || current.id !== app.status?.document) return;
  const [view, old] = [app.viewOf(current.id) ?? null, current.card.view];
  if (view?.x === old?.x && view?.y === old?.y && view?.zoom === old?.zoom) return;
  current = { ...current, card: { ...current.card, view } };
  amendBoard(current);
}

/**
 * A page cannot wait for a promise as it closes, but the worker goes on while the page stands
 * still. The browser may then close the page before it has heard the save, so the worker stores it.
 * @param {App} app
 * @param {Client} client
 */
function saveBeforeLeaving(app, client) {
  const isUnsaved = () => app.isReady && (app.isBusy || !app.status?.isSaved);
  const save = () => {
    if (isUnsaved()) client.channel.leave(WORKER_CACHE).catch(() => {});
  };
  const hold = () => {
    if (!isUnsaved()) return;
    const isLarge = Number(app.status?.population) > LARGE_POPULATION;
    const kind = isLarge ? "large" : app.playing && !app.isBusy ? "playing" : "edited";
    const until = performance.now() + HOLD[kind];
    while (performance.now() < until);
  };
  // Two listeners, because the request only leaves when the first has returned.
  addEventListener("beforeunload", save);
  addEventListener("beforeunload", hold);
  // iOS never fires `beforeunload`. Standing still this late saves nothing more in WebKit.
  onLeaving(save);
}

/**
 * @param {App} app
 * @param {Client} client
 */
export function startSaving(app, client) {
  client.listener.onSaved = (saved) => store(app, saved);
  app.onDocument(markShown);
  app.onChange(() => followView(app));
  saveBeforeLeaving(app, client);
  return client.call("storage.watch");
}

/**
 * Have all that is unsaved stored now.
 * @param {App} app
 */
export async function flush(app) {
  await app.call("storage.save");
  await written();
}

/**
 * @param {Pick<Channel, "call">} python
 * @param {Taken} board
 * @param {boolean} first
 */
async function reopen(python, { id, card, bytes, isOwn }, first) {
  /** @type {Saved["origin"]} */
  const origin = card.kind === "linked" || (isOwn && card.kind === "edited") ? card.kind : "opened";
  const request = { name: card.name, origin, resumes: isOwn ? id : null, first };
  markOpening(true);
  savedSince.clear();
  try {
    const opened = await python.call("storage.open", request, bytes.slice(0));
    // What was done to it in first light may have been saved already.
    if (isOwn && !savedSince.has(id)) current = { id, card, bytes };
    return { ...opened, view: card.view };
  } finally {
    markOpening(false);
  }
}

/**
 * @param {App} app
 * @param {Taken} board
 * @param {boolean} first
 */
export async function openBoard(app, board, first) {
  await app.present(await reopen(app, board, first));
}

/**
 * For the supervisor.
 * @param {App} app
 * @param {Channel} channel
 * @param {boolean} trustsBoard
 */
export async function revive(app, channel, trustsBoard) {
  const last = (app.status && (await readBoard(app.status.document))) ?? current;
  const isAbandoned = wasOpening() || (!trustsBoard && !!last);
  await channel.call("storage.watch");
  if (last && trustsBoard) {
    return { opened: await reopen(channel, { ...last, isOwn: true }, true), isAbandoned };
  }
  current = undefined;
  return { opened: await showOpening(channel, true), isAbandoned };
}
