"""What the page asks of the sandbox. Each takes a visitor's `source`, and gives a report."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeAlias

from life.lesson import checker
from life.lesson.mistakes import Trial, try_on
from life.lesson.solution import Solution
from life.lesson.stepping import Stepper
from life.step import next_board

Json: TypeAlias = dict[str, Any]
Send: TypeAlias = Callable[[object], None]


def check(payload: Json, _send: Send) -> Json:
    solution = Solution()
    return {"report": asdict(checker.check(solution.load(payload["source"]), solution.run))}


def run(payload: Json, _send: Send) -> Json:
    """Run the code as a program, and then its function on one `board`."""
    solution = Solution()
    loading = solution.load(payload["source"], as_main=True)
    if loading.problem:
        return {"report": asdict(checker.report_problem(loading.problem, loading.output))}
    report = checker.report_trial(try_on(solution.run, payload["board"]))
    report.output = loading.output + report.output
    return {"report": asdict(report)}


def step(payload: Json, _send: Send) -> Json:
    """Record the function on one `board`."""
    board = payload["board"]
    stepper = Stepper(board)
    outcome = stepper.record(payload["source"])
    report = checker.report_trial(Trial(board, next_board(board), outcome))
    return {"report": asdict(report), "trace": stepper.recording.to_json()}
