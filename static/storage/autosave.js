// Stores the documents that life/app/autosave.py sends, and puts stored ones back on the screen.
import { showOpening } from "../opening.js";
import { reportError } from "../panels/toasts.js";
import { amendBoard, prune, readBoard, saveBoard, written } from "./boards.js";
import { boardsInLayouts, layoutOf, layoutWith, saveLayout, takeOver } from "./layout.js";
import { boardsInUse, claim, markOpening, markShown, takeBoard, wasOpening } from "./tab.js";
import { cardOf, onLeaving, WORKER_CACHE } from "./unwritten.js";

/** @import { App } from "../app.js" */
/** @import { Channel } from "../python/channel.js" */
/** @import { Client } from "../python/client.js" */
/** @import { Saved } from "../python/protocol" */
/** @import { StoredBoard } from "./boards.js" */
/** @import { Layout } from "./layout.js" */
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
  if (isNew)
    written()
      .then(boardsInUse)
      .then((ids) => prune(new Set([...ids, ...boardsInLayouts()])));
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
  let shown = "";
  const markOpen = () => {
    if (`${app.documents}` !== shown) markShown(app.documents);
    shown = `${app.documents}`;
  };
  app.onDocument(markOpen);
  app.onChange(markOpen);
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

/** @param {Taken} board */
function requestFor({ id, card, isOwn }) {
  /** @type {Saved["origin"]} */
  const origin = card.kind === "linked" || (isOwn && card.kind === "edited") ? card.kind : "opened";
  return { name: card.name, origin, resumes: isOwn ? id : null };
}

/**
 * @param {Pick<Channel, "call">} python
 * @param {Taken} board
 * @param {boolean} first
 */
async function reopen(python, board, first) {
  const { id, card, bytes, isOwn } = board;
  const request = { ...requestFor(board), first };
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
  const isBehind = board.id !== app.status?.document && app.documents.includes(board.id);
  const opened = await reopen(app, board, first);
  await (isBehind ? app.presentAgain() : app.present(opened));
}

/**
 * Open the boards of a layout round its front, which is there already.
 * @param {App} app
 * @param {Pick<Channel, "call">} python
 * @param {Layout} layout
 * @param {string} front
 */
async function openOthers(app, python, { boards, compared, linksViews }, front) {
  const other = compared?.ids.includes(front) && compared.ids.find((id) => id !== front);
  let [at, otherAt] = [0, -1];
  for (const { id, view } of boards) {
    const board = id === front ? undefined : await takeBoard(id);
    if (board) {
      markOpening(true);
      const opened = await python
        .call("storage.open_behind", { ...requestFor(board), at }, board.bytes.slice(0))
        .catch((error) => (error.key ? reportError(error) : Promise.reject(error)))
        .finally(() => markOpening(false));
      if (!opened) continue;
      const seen = view ?? board.card.view;
      if (seen) app.views.set(opened, seen);
      if (id === other) otherAt = at;
    }
    if (board || id === front) at++;
  }
  app.linksViews = linksViews;
  const key = app.status?.layers[otherAt]?.key;
  if (!key || !compared) return;
  const { isDifference, linksTime } = compared;
  await python.call("layers.compare", { key, isDifference, linksTime });
}

/**
 * Bring back the boards that were open with the first, and from then on remember which are.
 * @param {App} app
 * @param {Taken | undefined} first
 */
export async function resumeLayout(app, first) {
  const layout = first && layoutWith(first.id);
  if (layout && first.isOwn) takeOver(layout);
  if (layout) await openOthers(app, app, layout, first.id);
  let saved = "";
  const save = () => {
    const now = layoutOf(app);
    if (!app.isReady || JSON.stringify(now) === saved) return;
    saved = JSON.stringify(now);
    saveLayout(now);
  };
  app.onDocument(save);
  app.onChange(save);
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
  const [layout, front = ""] = [layoutOf(app), app.status?.document];
  await channel.call("storage.watch");
  if (!last || !trustsBoard) current = undefined;
  const opened = await (last && trustsBoard
    ? reopen(channel, { ...last, isOwn: true }, true)
    : showOpening(channel, true));
  if (trustsBoard) await openOthers(app, channel, layout, front);
  return { opened, isAbandoned };
}
