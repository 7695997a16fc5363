// The board's size and edges. Python makes a board of the fields, and checks it.
import { isMatrix, sizeText } from "../board/places.js";
import { byId, setOptions } from "../dom.js";
import { formatCount, LifeError, t, translate } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";

/** @import { App } from "../app.js" */
/** @import { TopologyFacts } from "../python/protocol" */

const INFINITE = "infinite";
const USUAL_SIZE = { width: 80, height: 50 };

const dialog = new Dialog("board");
const kind = byId("board-kind", HTMLSelectElement);
const width = byId("board-width", HTMLInputElement);
const height = byId("board-height", HTMLInputElement);
const pair = byId("board-pair", HTMLSelectElement);
const shift = byId("board-shift", HTMLInputElement);

/** @param {TopologyFacts} board */
export function describeBoard(board) {
  if (!board.kind) return t("board.infinite");
  if (isMatrix(board)) return sizeText(board, "board", board);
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
  if (form.test(text)) return `${BigInt(text)}`;
  input.focus();
  throw new LifeError("board.notANumber", { text });
}

/** Those that are hidden may hold anything. */
function fields() {
  /** @type {(input: HTMLInputElement, form: RegExp) => string} */
  const read = (input, form) => (input.closest("[hidden]") ? "0" : wholeNumber(input, form));
  return {
    kind: kind.value === INFINITE ? "" : kind.value,
    width: read(width, /^\d+$/),
    height: read(height, /^\d+$/),
    pair: Number(pair.value),
    shift: read(shift, /^([+-]?\d+)?$/),
  };
}

function showFields() {
  byId("board-note").textContent = t(`board.${kind.value}.note`);
  byId("board-size").hidden = kind.value === INFINITE;
  byId("board-join").hidden = !["T", "K"].includes(kind.value);
  byId("board-pair-text").textContent = t(kind.value === "K" ? "board.twisted" : "board.shifted");
  height.closest("label")?.toggleAttribute("hidden", kind.value === "S");
}

/**
 * A matrix's rows come before its columns.
 * @param {boolean} asMatrix
 */
function arrangeSides(asMatrix) {
  const sides = asMatrix ? { rows: height, columns: width } : { width, height };
  for (const [name, input] of Object.entries(sides)) {
    input.previousElementSibling?.setAttribute("data-text", `board.${name}`);
    byId("board-size").append(input.closest("label") ?? input);
  }
  translate(byId("board-size"));
}

/** @param {App} app */
export function showBoard(app) {
  const board = app.status?.topology;
  if (!board) return;
  const size = board.kind ? board : USUAL_SIZE;
  const sides = board.joins[1];
  const joined = sides.twisted || sides.shift ? 1 : 0;
  const kinds = [INFINITE, ..."PTKCS"];
  setOptions(kind, kinds, (value) => t(`board.${value}`), board.kind || INFINITE);
  setOptions(pair, ["0", "1"], (value) => t(`board.pair${value}`), String(joined));
  width.value = String(size.width);
  height.value = String(size.height);
  shift.value = String(board.joins[joined].shift);
  kind.onchange = showFields;
  arrangeSides(isMatrix(board));
  showFields();
  dialog.show(async () => {
    const opened = await app.call("rules.set_board", fields());
    dialog.close();
    await app.present(opened);
  });
}
