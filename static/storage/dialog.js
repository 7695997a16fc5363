// My boards: those that the user keeps under a name, and those that were saved by themselves.
import { all, byId } from "../dom.js";
import { describeError, LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { download } from "../sharing/saving.js";
import { listBoards, newId, readBoard, removeBoards, writeBoard } from "./boards.js";
import { autosave, openBoard } from "./restore.js";
import { makeRow, nameOf } from "./row.js";
import { lastTrouble } from "./store.js";
import { boardsInUse, takeBoard } from "./tab.js";

/** @import { App } from "../app.js" */
/** @import { Board, Card } from "./types" */

const dialog = new Dialog("boards");
const nameField = byId("boards-name", HTMLInputElement);
const undoButton = byId("boards-undo");

/** Until the page closes, each deletion can be undone, the last one first. @type {Board[]} */
const deleted = [];

/** @param {Promise<boolean>} writing */
async function stored(writing) {
  if (!(await writing)) throw new LifeError(lastTrouble());
}

/**
 * @template {Board} Found
 * @param {Found | undefined} board
 */
function found(board) {
  if (!board) throw new LifeError("boards.gone");
  return board;
}

/**
 * A kept board is a copy that nothing changes. One that had its name becomes a recent board.
 * @param {Board} board
 * @param {string} name
 */
async function keep(board, name) {
  const namesakes = (await listBoards()).filter(
    ({ card }) => card.kind === "kept" && card.name === name,
  );
  /** @type {Card} */
  const card = { ...board.card, name, kind: "kept", savedAt: Date.now() };
  await stored(writeBoard({ id: newId(), card, bytes: board.bytes }));
  navigator.storage?.persist().catch(() => {}); // Or the browser may clear it to make room.
  for (const { id } of namesakes) await amend(id, { kind: "edited" });
  return t(namesakes.length ? "boards.replaced" : "boards.didKeep", { name });
}

/**
 * @param {string} id
 * @param {Partial<Card>} news
 */
async function amend(id, news) {
  const board = found(await readBoard(id));
  await stored(writeBoard({ ...board, card: { ...board.card, ...news } }, { cardOnly: true }));
}

/** @param {App} app */
async function keepCurrent(app) {
  const name = nameField.value.trim();
  if (!name) throw new LifeError("boards.needsName");
  await app.callNow("edit.rename", { name });
  await app.ask("storage.touch");
  await autosave.flush();
  return keep(found(autosave.current.board), name);
}

/**
 * @param {string[]} ids of equal boards
 * @param {Card} card
 */
async function remove(ids, card) {
  const board = await readBoard(`${ids[0]}`);
  await stored(removeBoards(ids));
  if (board) deleted.push(board);
  autosave.current.write(); // There may be room for it now.
  return t("boards.didDelete", { name: nameOf(card) });
}

async function undoDeletion() {
  const board = found(deleted.at(-1));
  await stored(writeBoard(board));
  deleted.pop();
  return t("boards.didUndo", { name: nameOf(board.card) });
}

/**
 * The dialog gets out of the way of the progress bar, and comes back on an error.
 * @param {App} app
 * @param {string} id
 */
async function open(app, id) {
  dialog.close();
  if (id === autosave.current.board?.id) return;
  try {
    await app.interrupt();
    await openBoard(app, found(await takeBoard(id)), false);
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
async function exportBoard(app, id) {
  const { card, bytes } = found(await readBoard(id));
  await app.interrupt();
  byId("boards-news").textContent = t("job.storage.export");
  download(await app.call("storage.export", { name: card.name }, bytes), card.name);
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

/** @param {App} app */
async function list(app) {
  const [boards, inUse] = await Promise.all([listBoards(), boardsInUse()]);
  const own = autosave.current.board?.id;
  /** Equal recent boards get one row. @type {Map<string, {card: Card, ids: string[]}>} */
  const groups = new Map();
  for (const { id, card } of boards) {
    if (card.population === "0" && card.kind !== "kept" && id !== own) continue;
    const key = card.kind === "kept" || id === own ? id : card.fingerprint + card.name;
    groups.set(key, { card, ids: [id, ...(groups.get(key)?.ids ?? [])] });
  }
  const kept = [];
  const recent = [];
  for (const { card, ids } of groups.values()) {
    const id = `${ids[0]}`;
    const isKept = card.kind === "kept";
    const isElsewhere = ids.some((each) => inUse.has(each));
    const place = id === own ? "boards.here" : isElsewhere ? "boards.elsewhere" : null;
    const act = (/** @type {() => Promise<string>} */ deed) => () => change(app, deed);
    const row = makeRow(card, place, {
      open: () => open(app, id),
      export: act(() => exportBoard(app, id)),
      delete: place ? undefined : act(() => remove(ids, card)),
      keep: isKept ? undefined : act(async () => keep(found(await readBoard(id)), nameOf(card))),
      rename: isKept ? (name) => change(app, () => amend(id, { name }).then(() => "")) : undefined,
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
}

/** @param {App} app */
export async function showBoards(app) {
  nameField.value = app.status?.name ?? "";
  byId("boards-news").textContent = "";
  undoButton.onclick = () => change(app, undoDeletion);
  dialog.element.onclose = () => {
    if (app.isAwaiting("storage.export")) app.call("cancel", { only: "storage.export" });
  };
  await list(app);
  dialog.show(async () => {
    const news = await keepCurrent(app);
    await list(app);
    byId("boards-news").textContent = news;
  });
  nameField.select();
}
