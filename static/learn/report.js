// What came of running a learner's code.
import { make } from "../dom.js";
import { formatCount, t } from "../i18n.js";
import { Grid } from "./grid.js";
import * as safe from "./untrusted.js";
import { tell } from "./words.js";

/** @import { Board, Matrix, Place } from "./types" */
/** @typedef {ReturnType<typeof readReport>} Report */

const LONGEST_OUTPUT = 21_000;

/** @param {unknown} data a `Report` of life/lesson/checker.py, if the code has left it alone */
export function readReport(data) {
  const report = safe.fields(data);
  const cell = safe.fields(report.cell);
  const passed = report.passed === true;
  const names = [report.mistake, ...safe.list(report.also, 3)];
  return {
    passed,
    boards: safe.whole(report.boards) ?? 0,
    problem: passed ? "" : safe.keyed("learn.problem.", report.problem) || "crash",
    mistakes: names.map((name) => safe.keyed("learn.mistake.", name)).filter(Boolean),
    line: safe.whole(report.line),
    error: safe.text(report.error, 500),
    board: safe.matrix(report.board),
    expected: safe.matrix(report.expected),
    actual: safe.matrix(report.actual),
    cell: {
      fate: safe.keyed("learn.fate.", cell.fate),
      row: safe.whole(cell.row) ?? 0,
      column: safe.whole(cell.column) ?? 0,
      count: safe.whole(cell.count) ?? 0,
      value: safe.cell(cell.value),
      actual: safe.cell(cell.actual),
    },
    output: safe.text(report.output, LONGEST_OUTPUT),
  };
}

/**
 * The report's board, if it is one that the lesson can take.
 * @param {Report} report
 * @param {number} longestSide
 */
export function boardOf({ board }, longestSide) {
  const width = board?.[0]?.length;
  const isSound =
    width &&
    Math.max(width, board.length) <= longestSide &&
    board.every((row) => row.length === width && row.every((cell) => cell === 0 || cell === 1));
  return isSound ? /** @type {Board} */ (board) : null;
}

/** @param {Report} report */
export function headline({ passed, boards, problem }) {
  if (!passed) return t(`learn.problem.${problem}`);
  return boards > 1 ? t("learn.passed", { count: formatCount(boards) }) : t("learn.passedOne");
}

/** @param {Report} report */
export function cause({ line, error, cell }) {
  if (cell.fate) return `${tell(cell)} ${t("learn.instead", cell)}`;
  return [line && t("learn.line", { line }), error].filter(Boolean).join(": ");
}

/**
 * @param {Matrix} actual
 * @param {Matrix} expected
 */
function differences(actual, expected) {
  return actual.flatMap((cells, row) =>
    cells.flatMap((cell, column) =>
      cell === expected[row]?.[column] ? [] : [/** @type {Place} */ ([row, column])],
    ),
  );
}

/**
 * @param {Report} report
 * @param {boolean} isSmallest whether the checker chose its board
 */
export function describe(report, isSmallest) {
  const { board, expected, actual, output } = report;
  /** @type {HTMLElement[]} */
  const parts = [make("h3", { className: report.passed ? "success" : "error" }, headline(report))];
  for (const name of report.mistakes) {
    const title = make("h4", {}, t(`learn.mistake.${name}`), " ", make("code", {}, name));
    parts.push(
      make("div", { className: "mistake" }, title, make("p", {}, t(`learn.advice.${name}`))),
    );
  }
  if (report.line || report.error) parts.push(make("pre", { className: "fault" }, cause(report)));
  if (board && expected) {
    const grids = [
      new Grid().draw(t("learn.picture.board"), { cells: board }),
      new Grid().draw(t("learn.picture.expected"), { cells: expected }),
    ];
    if (actual) {
      const marked = differences(actual, expected);
      grids.push(new Grid().draw(t("learn.picture.actual"), { cells: actual, marked }));
    }
    if (isSmallest) parts.push(make("p", { className: "caption" }, t("learn.smallest")));
    parts.push(make("div", { className: "matrices" }, ...grids.map(({ element }) => element)));
  }
  if (report.cell.fate) parts.push(make("p", {}, cause(report)));
  if (output) {
    const printed = make("pre", { className: "printed" }, output);
    Object.assign(printed, { tabIndex: 0, role: "group", ariaLabel: t("learn.output") });
    parts.push(make("p", { className: "caption" }, t("learn.output")), printed);
  }
  return parts;
}
