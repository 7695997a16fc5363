// The board's size and edges. This writes Golly's notation, and Python checks it.
import { joinOf } from "../board/edges.js";
import { byId, setOptions } from "../dom.js";
import { formatCount, LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";

/** @import { App } from "../app.js" */
/** @import { Board } from "../types" */

const INFINITE = "infinite";
const USUAL_SIZE = { width: 80, height: 50 };

const dialog = new Dialog("board");
const kind = byId("board-kind", HTMLSelectElement);
const width = byId("board-width", HTMLInputElement);
const height = byId("board-height", HTMLInputElement);
const pair = byId("board-pair", HTMLSelectElement);
const shift = byId("board-shift", HTMLInputElement);

/** @param {Board} board */
export function describeBoard(board) {
  if (!board.notation) return t("board.infinite");
  const sides = [board.width, board.height].map((side) => (side ? formatCount(side) : "∞"));
  const isTube = board.kind === "T" && !(board.width && board.height);
  return `${t(isTube ? "board.tube" : `board.${board.kind}`)} ${sides.join(" × ")}`;
}

/**
 * @param {HTMLInputElement} input
 * @param {RegExp} form
 */
function wholeNumber(input, form) {
  const text = input.value.trim();
  if (form.test(text)) return BigInt(text);
  input.focus();
  throw new LifeError("board.notANumber", { text });
}

function notation() {
  if (kind.value === INFINITE) return "";
  if (kind.value === "S") return `S${wholeNumber(width, /^\d+$/)}`;
  const sides = [width, height].map((input) => `${wholeNumber(input, /^\d+$/)}`);
  if (!byId("board-join").hidden) {
    const amount = wholeNumber(shift, /^([+-]?\d+)?$/);
    const twist = kind.value === "K" ? "*" : "";
    sides[Number(pair.value)] += twist + (amount > 0n ? `+${amount}` : amount || "");
  }
  return kind.value + sides.join();
}

function showFields() {
  byId("board-note").textContent = t(`board.${kind.value}.note`);
  byId("board-size").hidden = kind.value === INFINITE;
  byId("board-join").hidden = !["T", "K"].includes(kind.value);
  byId("board-pair-text").textContent = t(kind.value === "K" ? "board.twisted" : "board.shifted");
  height.closest("label")?.toggleAttribute("hidden", kind.value === "S");
}

/** @param {App} app */
export function showBoard(app) {
  const board = app.status?.board;
  if (!board) return;
  const size = board.notation ? board : USUAL_SIZE;
  const sides = joinOf(board, 1);
  const joined = sides.twisted || sides.shift ? 1 : 0;
  const kinds = [INFINITE, ..."PTKCS"];
  setOptions(kind, kinds, (value) => t(`board.${value}`), board.notation ? board.kind : INFINITE);
  setOptions(pair, ["0", "1"], (value) => t(`board.pair${value}`), String(joined));
  width.value = String(size.width);
  height.value = String(size.height);
  shift.value = String(joinOf(board, joined).shift);
  kind.onchange = showFields;
  showFields();
  dialog.show(async () => {
    const outcome = await app.callNow("rules.set_board", { notation: notation() });
    dialog.close();
    await app.present(outcome);
  });
}
