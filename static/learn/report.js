// What came of running a learner's code.
import { make } from "../dom.js";
import { formatCount, t } from "../i18n.js";
import { Grid } from "./grid.js";
import * as safe from "./untrusted.js";
import { tell } from "./words.js";

/** @import { Board, Matrix, Place } from "./types" */
/** @typedef {ReturnType<typeof readReport>} Report */

export const FUNCTION = "gameOfLife";
/** As in life/limits.py. */
export const CHECK_SECONDS = 10;
const LONGEST_OUTPUT = 21_000;
const MOST_LINES = 5;

/**
 * @param {unknown} data a `Report` of life/lesson/checker.py, if the code has left it alone
 * @param {string} [name] of the function that was looked for
 */
export function readReport(data, name = FUNCTION) {
  const report = safe.fields(data);
  const [cell, hint] = [safe.fields(report.cell), safe.fields(report.hint)];
  const passed = report.passed === true;
  const names = [report.mistake, ...safe.list(report.also, 3)];
  return {
    name,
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
    hint: {
      kind: safe.keyed("learn.hint.", hint.kind),
      found: safe.text(hint.found, 80),
      instead: safe.text(hint.instead, 80),
    },
    repairs: Object.entries(safe.fields(report.repairs))
      .filter(([kind]) => safe.keyed("learn.repair.", kind))
      .map(([kind, lines]) => ({ kind, lines: safe.list(lines, MOST_LINES + 1).map(safe.whole) })),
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
export function headline({ passed, boards, problem, name }) {
  if (!passed) return t(`learn.problem.${problem}`, { name, seconds: CHECK_SECONDS });
  return boards > 1 ? t("learn.passed", { count: formatCount(boards) }) : t("learn.passedOne");
}

/** @param {Report} report */
function fault({ line, error }) {
  return [line && t("learn.line", { line }), error].filter(Boolean).join(": ");
}

/** @param {Report} report */
function hintOf({ hint }) {
  return hint.kind && t(`learn.hint.${hint.kind}`, hint);
}

/** @param {Report} report */
function wrongCell({ cell }) {
  return cell.fate && `${tell(cell)} ${t("learn.instead", cell)}`;
}

/**
 * What was repaired, a sentence for each kind of damage.
 * @param {Report} report
 */
export function notes({ repairs }) {
  return repairs.map(({ kind, lines }) => {
    const line = lines.slice(0, MOST_LINES).join(", ") + (lines.length > MOST_LINES ? "…" : "");
    const where = t(lines.length > 1 ? "learn.lines" : "learn.line", { line });
    return `${where}: ${t(`learn.repair.${kind}`)}`;
  });
}

/**
 * The one thing to add to its headline, where there is little room.
 * @param {Report} report
 */
export function reason(report) {
  return report.passed ? notes(report).join(" ") : hintOf(report) || fault(report);
}

/** @param {Report} report */
export function cause(report) {
  return wrongCell(report) || hintOf(report) || fault(report);
}

/**
 * All that there is to say, as the command's CSV has it.
 * @param {Report} report
 */
export function message(report) {
  const mistakes = report.mistakes.map(
    (name) => `${t(`learn.mistake.${name}`)} (${name}). ${t(`learn.advice.${name}`)}`,
  );
  const reasons = [hintOf(report), wrongCell(report), ...mistakes];
  return [headline(report), ...reasons, ...notes(report), fault(report)].filter(Boolean).join(" ");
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
  if (report.hint.kind) parts.push(make("p", { className: "mistake" }, hintOf(report)));
  for (const name of report.mistakes) {
    const title = make("h4", {}, t(`learn.mistake.${name}`), " ", make("code", {}, name));
    parts.push(
      make("div", { className: "mistake" }, title, make("p", {}, t(`learn.advice.${name}`))),
    );
  }
  if (report.line || report.error) parts.push(make("pre", { className: "fault" }, fault(report)));
  parts.push(...notes(report).map((note) => make("p", { className: "hint" }, note)));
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
  if (report.cell.fate) parts.push(make("p", {}, wrongCell(report)));
  if (output) {
    const printed = make("pre", { className: "printed" }, output);
    Object.assign(printed, { tabIndex: 0, role: "group", ariaLabel: t("learn.output") });
    parts.push(make("p", { className: "caption" }, t("learn.output")), printed);
  }
  return parts;
}
