// One moment of a run: the matrices, the neighbourhood, the variables and the sentence.
import { all, byId, make, setText } from "../dom.js";
import { t } from "../i18n.js";
import { Grid } from "./grid.js";
import { neighbours, withCode } from "./words.js";

/** @import { TraceMoment, Trace } from "./trace.js" */
/** @import { Matrix, Place } from "./types" */

export class Scene {
  /** @type {Map<string, Grid>} */
  #grids = new Map();
  #onPick;

  /** @param {(place: Place) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    byId("learn-variables").tabIndex = 0;
    byId("learn-near").append(...Array.from({ length: 9 }, () => make("span", {})));
  }

  /** @param {Trace} trace */
  prepare(trace) {
    this.#grids = new Map(trace.names.map((name) => [name, new Grid()]));
    for (const grid of this.#grids.values()) grid.onPick = this.#onPick;
    const figures = [...this.#grids.values()].map(({ element }) => element);
    byId("learn-matrices").replaceChildren(...figures);
  }

  /**
   * @param {Trace} trace
   * @param {number} index
   * @param {TraceMoment} moment
   * @param {boolean} isOwn the learner's code, of which less is known than of step.py
   */
  draw(trace, index, moment, isOwn) {
    const matrices = trace.matricesAt(index);
    const { cell, spot } = moment;
    const isCounting = isOwn ? moment.access === "read" : moment.live !== null;
    for (const [name, { cells, written }] of matrices) {
      const isTouched = name === moment.matrix;
      const hasLens = isCounting && (isOwn ? isTouched : name === "board");
      const isWaiting = !isOwn && name === "second";
      /** @type {(row: number, column: number) => string} */
      const style = (row, column) => (isWaiting && !written.has(`${row},${column}`) ? "blank" : "");
      const isOnCell = String(spot) === String(cell);
      const picture = { cells, cell, hasLens, style, spot: isTouched && !isOnCell ? spot : null };
      this.#grids.get(name)?.draw(name, picture, [trace.board.length, trace.board[0]?.length ?? 0]);
    }
    if (isOwn) drawVariables(trace, index);
    else drawNeighbourhood(matrices.get("board")?.cells ?? [], moment);
    byId("learn-say").replaceChildren(...sentence(trace, moment));
  }
}

/**
 * @param {Trace} trace
 * @param {TraceMoment} moment
 */
function sentence({ board }, { say, cell, spot, live, line, matrix, value }) {
  const details = {
    ...{ row: cell?.[0], column: cell?.[1], nearRow: spot?.[0], nearColumn: spot?.[1] },
    ...{ rows: board.length, columns: board[0]?.length, line, matrix, value, count: live },
    neighbours: neighbours(live ?? 0),
  };
  return withCode(t(`learn.say.${say}`, details));
}

/**
 * The 3 × 3 square, enlarged, with the neighbours numbered as they are counted.
 * @param {Matrix} board
 * @param {TraceMoment} moment
 */
function drawNeighbourhood(board, { cell, spot, access, live, counted }) {
  let ordinal = 0;
  byId("learn-glass").hidden = live === null;
  all("#learn-near span").forEach((slot, at) => {
    const row = (cell?.[0] ?? 0) + Math.floor(at / 3) - 1;
    const column = (cell?.[1] ?? 0) + (at % 3) - 1;
    const value = board[row]?.[column];
    slot.className = `cell ${value === undefined ? "beyond" : value ? "alive" : "dead"}`;
    slot.classList.toggle("centre", at === 4);
    slot.classList.toggle("probed", access === "read" && String(spot) === `${row},${column}`);
    setText(slot, (counted >> at) & 1 ? String(++ordinal) : "");
  });
  setText(byId("learn-count"), String(live ?? ""));
}

/**
 * @param {Trace} trace
 * @param {number} index
 */
function drawVariables(trace, index) {
  const chips = trace
    .variablesAt(index)
    .map(({ at, name, text }) =>
      make("li", { className: at === index ? "changed" : "" }, `${name} = ${text}`),
    );
  byId("learn-variables").replaceChildren(...chips);
}
