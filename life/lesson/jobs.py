"""What the page asks of the sandbox. Each takes a `source`, and perhaps its function's `name`."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeAlias

from life.lesson import checker
from life.lesson.mistakes import Trial, try_on
from life.lesson.solution import FUNCTION, Outcome, Solution
from life.lesson.stepping import Stepper
from life.step import next_board

Json: TypeAlias = dict[str, Any]
Send: TypeAlias = Callable[[object], None]


def _solution(payload: Json) -> Solution:
    return Solution(payload["source"], payload.get("name", FUNCTION))


def check(payload: Json, _send: Send) -> Json:
    return {"report": asdict(checker.check(_solution(payload)))}


def run(payload: Json, _send: Send) -> Json:
    """Run the code as a program, and then its function on one `board`."""
    solution = _solution(payload)
    loading = solution.load(as_main=True)
    if loading.problem:
        report = checker.report_problem(loading.problem)
    else:
        report = checker.report_trial(try_on(solution.run, payload["board"]))
    return {"report": asdict(checker.completed(report, solution, loading))}


def step(payload: Json, _send: Send) -> Json:
    """Record the function on one `board`."""
    solution, board = _solution(payload), payload["board"]
    stepper = Stepper(solution, board)
    outcome = stepper.record()
    report = checker.report_trial(Trial(board, next_board(board), outcome))
    checker.completed(report, solution, Outcome(repairs=outcome.repairs))
    return {"report": asdict(report), "trace": stepper.recording.to_json()}
