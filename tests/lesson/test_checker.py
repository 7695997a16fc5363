import copy
import sys
from unittest.mock import patch

import pytest

from life import next_board
from life.errors import catalogue
from life.lesson import cases, checker, solution
from life.lesson.solution import Solution
from tests.lesson.solutions import (
    ALWAYS_TRUE,
    COPY,
    RECURSIVE,
    RIGHT,
    SECOND,
    UNFAMILIAR,
    WRONG,
    variant,
)


def check(source):
    return checker.check(Solution(source))


@pytest.mark.parametrize("name", RIGHT)
def test_right_solutions_pass(name):
    report = check(RIGHT[name])
    assert (report.passed, report.problem, report.mistake) == (True, None, None)
    assert report.boards == len(list(cases.trials()))


@pytest.mark.parametrize(
    ("mistake", "index"), [(name, index) for name in WRONG for index in range(len(WRONG[name]))]
)
def test_each_mistake_is_named_however_it_is_written(mistake, index):
    report = check(WRONG[mistake][index])
    assert (report.passed, report.mistake, report.also) == (False, mistake, [])
    assert report.actual != report.expected == next_board(report.board)
    assert {f"learn.mistake.{mistake}", f"learn.advice.{mistake}"} <= set(catalogue("en"))


@pytest.mark.parametrize("name", UNFAMILIAR)
def test_other_faults_fail_without_a_name(name):
    report = check(UNFAMILIAR[name])
    assert (report.passed, report.mistake) == (False, None)


@pytest.mark.parametrize("source", ALWAYS_TRUE)
def test_a_condition_that_is_always_true_is_another_rule(source):
    report = check(source)
    assert [report.mistake, *report.also] == ["wrong-rule", "always-true"]


def test_chance_is_not_taken_for_state():
    dice = "dice = random.Random(sys.rolls); sys.rolls += 1\n"
    source = dice + variant(COPY, "live = 0", "live = dice.getrandbits(1)")
    with patch.object(sys, "rolls", 0, create=True):
        assert check(source).mistake != "keeps-state"


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_top_level_that_cannot_run_again_does_not_spoil_the_diagnosis(is_slow, monkeypatch):
    monkeypatch.setattr(solution, "_SLOW_LOAD_SECONDS", -1 if is_slow else 1e9)
    monkeypatch.setattr(sys, "loads", 0, raising=False)
    report = check("sys.loads += 1\nassert sys.loads == 1\n" + WRONG["counts-itself"][0])
    assert (report.mistake, sys.loads == 1) == ("counts-itself", is_slow)


def test_recursion_of_two_frames_a_cell_passes_and_leaves_the_limit_as_it_was():
    limit = sys.getrecursionlimit()
    assert check(RECURSIVE).passed
    deeper = "sys.setrecursionlimit(9000)\ndef down(n): return n and down(n - 1)\n"
    assert check(deeper + variant(COPY, "    old =", "    m < 25 or down(8000)\n    old =")).passed
    assert sys.getrecursionlimit() == limit


def test_mistakes_made_together_are_all_named():
    report = check(variant(WRONG["wraps-at-edge"][0], "continue", "pass"))
    assert [report.mistake, *report.also] == ["wraps-at-edge", "counts-itself"]


def test_a_right_answer_that_is_returned_from_a_marked_board_has_both_faults():
    report = check(
        WRONG["leftover-markers"][0] + "        return [[c > 0 for c in r] for r in board]"
    )
    assert [report.mistake, *report.also] == ["not-in-place", "leftover-markers"]


@pytest.mark.parametrize("mistake", ["reads-updated-cells", "counts-itself", "wrong-neighbours"])
def test_no_smaller_board_fails(mistake):
    names = {}
    exec(source := WRONG[mistake][0], names)
    smallest = cases.size(check(source).board)
    for board in (b for cells in range(1, smallest[0] + 1) for b in cases.every_board(cells)):
        names["gameOfLife"](after := copy.deepcopy(board))
        assert after == next_board(board) or cases.size(board) >= smallest


def test_a_failure_on_a_large_board_is_shrunk():
    assert check(UNFAMILIAR["fails when large"]).board == [[0]] * 12 + [[1]]


def test_the_first_wrong_cell_is_explained():
    report = check(WRONG["wraps-at-edge"][0])
    assert (report.board, report.expected, report.actual) == ([[1]], [[0]], [[1]])
    assert report.cell == dict(row=0, column=0, count=0, fate="lonely", value=0, actual=1)  # noqa: C408


def body(*lines):
    return "def gameOfLife(board):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("source", "problem", "line"),
    [
        ("x = 1\ndef gameOfLife(board)\n    pass", "syntax-error", 2),
        (body("pass") + "return 1", "syntax-error", 3),
        ("def game_of_life(board): pass", "no-function", 1),
        ("\ndef gameOfLife(board, rows): pass", "signature", 2),
        (variant(SECOND, "(self, board:", "(board:"), "signature", 2),
        (UNFAMILIAR["checks no bounds"], "exception", 12),
        (body("import json", "json.loads('')"), "exception", 3),
        (body("board.append([0])"), "wrong-shape", None),
        (body("board[0] = 0"), "wrong-shape", None),
        (body("board[0][0] = 10**9999"), "wrong-answer", None),
        (body("gameOfLife(board)"), "recursion", 2),
        (body("while True:", "    j = 0", "    while j < 2: j += 1"), "endless-loop", 2),
        (body("while True:", "    try: 1 / 0", "    except: pass"), "endless-loop", 2),
        (body("try:", "    while True: pass", "except: pass"), "endless-loop", 3),
        (body("for _ in iter(int, 1):", "    print('x' * 99)"), "too-much-output", 3),
        (COPY + "sys.exit(0)", "exit", 14),
        ("size = input()", "input", 1),
    ],
)
def test_code_that_gives_no_answer_is_reported_with_its_line(source, problem, line):
    report = check(source)
    assert (report.passed, report.problem, report.line) == (False, problem, line)
    assert f"learn.problem.{problem}" in catalogue("en")


def test_output_is_that_of_the_top_level_and_the_board_shown():
    report = check(body("print(board)") + "print('привет')")
    assert report.output == f"привет\n{report.board}\n"
