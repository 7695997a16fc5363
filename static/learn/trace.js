// A recorded run, as life/lesson/recording.py makes it: any of its moments, and where to stop.
import * as safe from "./untrusted.js";

/** @import { Board, Matrix } from "./types" */
/** @typedef {ReturnType<typeof readMoment>} TraceMoment */
/** @typedef {"line" | "cell" | "part"} Unit */

const MOST_MOMENTS = 100_000;
const MOST_CHANGES = 1_000_000;
const MOST_MATRICES = 4;
const MOST_ROWS = 60;
const MOST_VARIABLES = 30;

/** @param {unknown} data */
function readMoment(data) {
  const [line, part, say, cell, access, matrix, spot, live, counted, value] = safe.list(data, 10);
  return {
    line: safe.whole(line) ?? 0,
    part: safe.whole(part) ?? 0,
    say: safe.keyed("learn.say.", say) || "own.line",
    cell: safe.place(cell),
    access: safe.text(access, 5),
    matrix: safe.text(matrix, 40),
    spot: safe.place(spot),
    live: safe.whole(live),
    counted: safe.whole(counted) ?? 0,
    value: safe.cell(value),
  };
}

/**
 * @param {TraceMoment | undefined} one
 * @param {TraceMoment | undefined} other
 */
function sameCell(one, other) {
  return one?.cell?.[0] === other?.cell?.[0] && one?.cell?.[1] === other?.cell?.[1];
}

export class Trace {
  /** @type {{cell: number[], part: number[]}} A cell's last moment, and a part's first. */
  stops = { cell: [], part: [] };
  #rows;
  #variables;

  /**
   * @param {unknown} data
   * @param {Board} board what the code was given
   */
  constructor(data, board) {
    const { moments, rows, variables } = safe.fields(data);
    this.board = board;
    /** As Python wrote them, which is how it takes one back. */
    this.raw = safe.list(moments, MOST_MOMENTS);
    this.moments = this.raw.map(readMoment);
    this.#rows = safe.list(rows, MOST_CHANGES).map((change) => {
      const [at, name, row, cells] = safe.list(change, 4);
      return {
        at: safe.whole(at) ?? 0,
        name: safe.text(name, 40),
        row: Math.min(Math.abs(safe.whole(row) ?? 0), MOST_ROWS),
        cells: cells === null ? null : safe.row(cells),
      };
    });
    this.#variables = safe.list(variables, MOST_CHANGES).map((change) => {
      const [at, name, text] = safe.list(change, 3);
      return { at: safe.whole(at) ?? 0, name: safe.text(name, 40), text: safe.text(text, 80) };
    });
    this.names = [...new Set(this.#rows.map(({ name }) => name))].slice(0, MOST_MATRICES);
    this.moments.forEach((moment, index, every) => {
      if (moment.part !== every[index - 1]?.part) this.stops.part.push(index);
      if (moment.cell && !sameCell(moment, every[index + 1])) this.stops.cell.push(index);
    });
  }

  get last() {
    return this.moments.length - 1;
  }

  /**
   * The index of the moment one line, cell or part away.
   * @param {number} index
   * @param {Unit} unit
   * @param {number} direction 1 or -1
   */
  neighbour(index, unit, direction) {
    if (unit === "line") return Math.max(0, Math.min(this.last, index + direction));
    const stops = this.stops[unit];
    if (direction > 0) return stops.find((stop) => stop > index) ?? this.last;
    return stops.findLast((stop) => stop < index) ?? 0;
  }

  /**
   * Where a part starts: for the current cell, if it comes round once for each.
   * @param {number} part
   * @param {number} index
   */
  startOf(part, index) {
    const starts = this.stops.part.filter((stop) => this.moments[stop]?.part === part);
    const now = this.moments[index];
    const ofThisCell = (/** @type {TraceMoment} */ moment) =>
      moment.part === part && sameCell(moment, now);
    const found = now?.cell && starts.length > 1 ? this.moments.findIndex(ofThisCell) : -1;
    return found >= 0 ? found : (starts[0] ?? index);
  }

  /**
   * The matrices at a moment, and which of their cells have been assigned to.
   * @param {number} index
   */
  matricesAt(index) {
    const matrices = new Map(
      this.names.map((name) => [name, { cells: /** @type {Matrix} */ ([]), written: new Set() }]),
    );
    for (const { at, name, row, cells } of this.#rows) {
      if (at > index) break;
      const rows = matrices.get(name)?.cells ?? [];
      if (cells) rows[Math.min(row, rows.length)] = cells;
      else rows.length = Math.min(row, rows.length);
    }
    for (const { access, matrix, spot } of this.moments.slice(0, index + 1)) {
      if (access === "write") matrices.get(matrix)?.written.add(String(spot));
    }
    return matrices;
  }

  /** @param {number} index */
  variablesAt(index) {
    /** @type {Map<string, {at: number, name: string, text: string}>} */
    const variables = new Map();
    for (const change of this.#variables) {
      if (change.at > index) break;
      if (change.text) variables.set(change.name, change);
      else variables.delete(change.name);
    }
    return [...variables.values()].slice(0, MOST_VARIABLES);
  }
}
