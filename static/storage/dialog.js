// My boards: those that the user keeps under a name, and those that were saved by themselves.
import { dotsOf } from "../board/bitmap.js";
import { all, byId } from "../dom.js";
import { holdStill } from "../editing/floating.js";
import { floatPattern } from "../editing/paste.js";
import { describeError, LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { download } from "../sharing/saving.js";
import { flush, openBoard, toStore } from "./autosave.js";
import { listBoards, readBoard, removeBoards, writeBoard, written } from "./boards.js";
import { exportAll, importAll } from "./everything.js";
import { newId } from "./names.js";
import { makeRow, nameOf } from "./row.js";
import { lastTrouble } from "./store.js";
import { boardsInUse, takeBoard } from "./tab.js";
import { onBoardLeft } from "./unwritten.js";

/** @import { App } from "../app.js" */
/** @import { Card, StoredBoard } from "./boards.js" */

const dialog = new Dialog("boards");
const nameField = byId("boards-name", HTMLInputElement);
const undoButton = byId("boards-undo");

/** Until the page closes, each deletion can be undone, the last one first. @type {StoredBoard[]} */
const deleted = [];

/** @param {Promise<boolean>} writing */
async function stored(writing) {
  if (!(await writing)) throw new LifeError(lastTrouble());
}

/**
 * @template {StoredBoard} Found
 * @param {Found | undefined} board
 */
function found(board) {
  if (!board) throw new LifeError("boards.gone");
  return board;
}

/** Storage that is not persistent may be cleared for room, or by Safari after seven days. */
async function showRisk() {
  const isSafe = await navigator.storage?.persisted().catch(() => false);
  byId("boards-at-risk").hidden = isSafe || !byId("boards-kept").childElementCount;
}

/**
 * A kept board is a copy that nothing changes or replaces.
 * @param {StoredBoard} board
 * @param {string} name
 */
export async function keep({ card, bytes }, name) {
  /** @type {Card} */
  const kept = { ...card, name, kind: "kept", savedAt: Date.now() };
  await stored(writeBoard({ id: newId(), card: kept, bytes }));
  // Not awaited, since Firefox asks the user.
  navigator.storage?.persist().then(showRisk, () => {});
  return t("boards.didKeep", { name });
}

/**
 * @param {string} id
 * @param {string} name
 */
async function rename(id, name) {
  const board = found(await readBoard(id));
  await stored(writeBoard({ ...board, card: { ...board.card, name } }));
  return "";
}

/** @param {App} app */
async function keepCurrent(app) {
  const name = nameField.value.trim();
  if (!name) throw new LifeError("boards.needsName");
  await holdStill(app);
  await app.call("edit.rename", { name });
  return keep(toStore(app, await app.call("storage.pack")), name);
}

/**
 * @param {string} id
 * @param {Card} card
 */
async function remove(id, card) {
  const board = await readBoard(id);
  await stored(removeBoards([id]));
  // A copy of the bytes, as these are known to have been on the shelf.
  if (board) deleted.push({ ...board, bytes: board.bytes.slice(0) });
  written(); // There may now be room for what is waiting.
  return t("boards.didDelete", { name: nameOf(card) });
}

async function undoDeletion() {
  const board = found(deleted.at(-1));
  // Undo on the board can have brought it back meanwhile, and it may have changed since.
  const id = (await readBoard(board.id)) ? newId() : board.id;
  await stored(writeBoard({ ...board, id }));
  deleted.pop();
  return t("boards.didUndo", { name: nameOf(board.card) });
}

/**
 * The dialog gets out of the way of the progress bar, and comes back on an error.
 * @param {App} app
 * @param {() => Promise<unknown>} deed
 */
async function onTheBoard(app, deed) {
  dialog.close();
  try {
    await deed();
  } catch (error) {
    if (error instanceof LifeError && error.key === "error.cancelled") return;
    await showBoards(app);
    dialog.setError(describeError(error));
  }
}

/**
 * @param {App} app
 * @param {string} id
 */
async function open(app, id) {
  if (id === app.status?.document) return;
  await flush(app);
  await openBoard(app, found(await takeBoard(id)), false);
}

/**
 * @param {App} app
 * @param {string} id
 */
async function asFile(app, id) {
  const { card, bytes } = found(await readBoard(id));
  await app.interrupt();
  return app.call("storage.export", { name: card.name }, bytes.slice(0));
}

/**
 * @param {App} app
 * @param {string} id
 */
async function stamp(app, id) {
  await floatPattern(app, (await asFile(app, id)).text);
}

/**
 * @param {App} app
 * @param {string} id
 * @param {Card} card
 */
async function exportBoard(app, id, card) {
  byId("boards-news").textContent = t("job.storage.export");
  download(await asFile(app, id), card.name);
  return "";
}

/**
 * Do something to the boards, say what, and list them again.
 * @param {App} app
 * @param {() => Promise<string>} deed
 */
async function change(app, deed) {
  let news = "";
  await dialog.attempt(async () => {
    news = await deed();
  });
  await list(app);
  byId("boards-news").textContent = news;
}

/**
 * An empty board has a picture if anything was drawn on it, at whatever generation.
 * @param {Card} card
 */
function isBlank({ population, generation, thumbnail }) {
  return population === "0" && generation === "0" && !dotsOf(thumbnail).some(Boolean);
}

/** @param {App} app */
async function list(app) {
  const [boards, inUse] = await Promise.all([listBoards(), boardsInUse()]);
  const own = app.status?.document;
  const kept = [];
  const recent = [];
  for (const { id, card } of boards) {
    const isKept = card.kind === "kept";
    if (isBlank(card) && !isKept && id !== own) continue;
    const place = app.documents.includes(id)
      ? "boards.here"
      : inUse.has(id)
        ? "boards.elsewhere"
        : null;
    const act = (/** @type {() => Promise<string>} */ deed) => () => change(app, deed);
    const row = makeRow(card, place, {
      open: () => onTheBoard(app, () => open(app, id)),
      stamp: isKept ? () => onTheBoard(app, () => stamp(app, id)) : undefined,
      export: act(() => exportBoard(app, id, card)),
      delete: place ? undefined : act(() => remove(id, card)),
      keep: isKept ? undefined : act(async () => keep(found(await readBoard(id)), nameOf(card))),
      rename: isKept ? (name) => change(app, () => rename(id, name)) : undefined,
    });
    if (isKept) kept.push(row);
    else recent.push(row);
  }
  const buttons = () => all("#boards-lists button:enabled, #boards-undo:not([hidden])");
  const focused = buttons().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  byId("boards-kept").replaceChildren(...kept);
  byId("boards-recent").replaceChildren(...recent);
  byId("boards-none").hidden = kept.length > 0;
  undoButton.hidden = !deleted.length;
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1) ?? nameField).focus();
  await showRisk();
}

/** @param {App} app */
function connectBackup(app) {
  const picker = byId("boards-file", HTMLInputElement);
  byId("boards-export").onclick = () => change(app, () => exportAll(app));
  byId("boards-import").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = ""; // Or choosing the same file again would go unnoticed.
    if (file) change(app, () => importAll(app, file));
  };
}

/** @param {App} app */
export async function showBoards(app) {
  nameField.value = app.status?.name ?? "";
  byId("boards-news").textContent = "";
  undoButton.onclick = () => change(app, undoDeletion);
  connectBackup(app);
  const stopListening = onBoardLeft(() => list(app));
  dialog.element.onclose = () => {
    stopListening();
    if (app.isAwaiting("storage.export")) app.call("cancel", { only: "storage.export" });
  };
  await flush(app);
  await list(app);
  dialog.show(async () => {
    const news = await keepCurrent(app);
    await flush(app);
    await list(app);
    byId("boards-news").textContent = news;
  });
  if (document.activeElement === nameField) nameField.select();
}

/**
 * @param {App} app
 * @param {File} file
 */
export async function openBackup(app, file) {
  await showBoards(app);
  await change(app, () => importAll(app, file));
}
