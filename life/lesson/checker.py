"""Tries a solution against `life.step`, and reports the smallest board that it gets wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from life.lesson import cases, fates
from life.lesson.hints import hint_for
from life.lesson.matrices import Matrix, copied, differences, places, same_shape
from life.lesson.mistakes import Run, Trial, diagnose, keeps_state, try_on
from life.lesson.solution import Outcome, Problem, Runner
from life.step import Board

# These are too slow to meet again and again, or leave nothing to ask.
_FINAL = ("endless-loop", "too-much-output", "memory", "time-limit", "crash")
_SHRINKING_CELLS = 60_000
"""The search for a smaller board gives up when it has had so many cells stepped."""


@dataclass
class Report:
    """docs/learn.md describes the fields, which are those of `life check --json`."""

    passed: bool = False
    boards: int = 0
    problem: str | None = None
    mistake: str | None = None
    also: list[str] = field(default_factory=list)
    line: int | None = None
    error: str | None = None
    board: Board | None = None
    expected: Board | None = None
    actual: Matrix | None = None
    cell: dict[str, object] | None = None
    output: str = ""
    repairs: dict[str, list[int]] = field(default_factory=dict)
    hint: dict[str, str] | None = None


def check(solution: Runner) -> Report:
    loading = solution.load()
    report = report_problem(loading.problem) if loading.problem else _try_all(solution)
    return completed(report, solution, loading)


def completed(report: Report, solution: Runner, loading: Outcome) -> Report:
    """With what came of the code's top level, and a hint if there is one."""
    report.output = loading.output + report.output
    for kind, line in sorted(set(loading.repairs), key=lambda repair: (repair.line, repair.kind)):
        report.repairs.setdefault(kind, []).append(line)
    problem = Problem(report.problem or "", report.line, report.error)
    if hint := hint_for(problem, solution.source, solution.name):
        report.line = hint.line
        report.hint = {"kind": hint.kind, "found": hint.found, "instead": hint.instead}
    return report


def _try_all(solution: Runner) -> Report:
    count = 0
    for count, board in enumerate(cases.trials(), 1):
        if not (trial := try_on(solution.run, board)).passed:
            report = _investigate(solution, trial)
            report.boards = count
            return report
    return Report(passed=True, boards=count)


def report_problem(problem: Problem) -> Report:
    return Report(problem=problem.kind, line=problem.line, error=problem.error)


def report_trial(trial: Trial) -> Report:
    board, expected, outcome = trial
    if outcome.problem:
        report = report_problem(outcome.problem)
    else:
        report = Report(passed=trial.passed, problem=None if trial.passed else "wrong-answer")
    report.board, report.expected, report.actual = board, expected, outcome.after
    report.boards, report.output = 1, outcome.output
    if report.problem == "wrong-answer":
        if same_shape(expected, trial.actual):
            row, column = differences(expected, trial.actual)[0]
            story = fates.explain(board, row, column)
            report.cell = {**story, "actual": trial.actual[row][column]}
        else:
            report.problem = "wrong-shape"
    return report


def _is_final(trial: Trial) -> bool:
    return trial.outcome.problem is not None and trial.outcome.problem.kind in _FINAL


def _investigate(solution: Runner, failure: Trial) -> Report:
    if _is_final(failure):
        return report_trial(failure)
    if keeps_state(solution, failure):  # Then no other answer of its can be relied on.
        return replace(report_trial(failure), mistake="keeps-state")
    failure = _shrink(solution.run, failure)
    report = report_trial(failure)
    if names := diagnose(solution.run, failure):
        report.mistake, *report.also = names
    return report


def _shrink(run: Run, failure: Trial) -> Trial:
    allowance = _SHRINKING_CELLS
    candidates = _smaller(failure.board)
    while allowance > 0 and (board := next(candidates, None)):
        allowance -= cases.size(board)[0]
        if _is_final(trial := try_on(run, board)):
            break
        if not trial.passed:
            failure, candidates = trial, _smaller(board)
    return failure


def _smaller(board: Board) -> Iterator[Board]:
    """Boards to try in place of this one, boldest first."""
    height, width = len(board), len(board[0])
    if height * width <= 6:  # Every smaller board has passed already.
        return
    for row in range(height if height > 1 else 0):
        yield copied(board[:row] + board[row + 1 :])
    for column in range(width if width > 1 else 0):
        yield [cells[:column] + cells[column + 1 :] for cells in board]

    live = [(row, column) for row, column in places(board) if board[row][column]]
    for share in sorted({len(live), len(live) // 4, 1} - {0}, reverse=True):
        for start in range(0, len(live), share):
            thinner = copied(board)
            for row, column in live[start : start + share]:
                thinner[row][column] = 0
            yield thinner

    for cells in (7, 8):
        if cells <= height * width <= 16:
            yield from (b for b in cases.every_board(cells) if cases.size(b) < cases.size(board))
