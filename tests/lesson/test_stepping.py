import pytest

from life import next_board
from life.errors import catalogue
from life.lesson import figures, jobs
from life.lesson.matrices import EXAMPLE, places
from life.lesson.solution import Solution
from life.lesson.stepping import Stepper
from tests.lesson.solutions import COPY, RECURSIVE, RIGHT, SECOND, UNFAMILIAR, WRONG
from tests.lesson.test_walkthrough import random_board, replay


def record(source, board=EXAMPLE):
    stepper = Stepper(Solution(source), board)
    return stepper.record(), stepper.recording


@pytest.mark.parametrize("name", RIGHT)
def test_any_right_solution_can_be_stepped_cell_by_cell(name):
    outcome, recording = record(RIGHT[name])
    *_, (last, matrices) = replay(recording)
    assert last.say == "own.end"
    assert outcome.after == matrices["board"] == next_board(EXAMPLE)
    visited = dict.fromkeys(moment.cell for moment in recording.moments if moment.cell)
    assert list(visited) == list(places(EXAMPLE))
    assert all(f"learn.say.{moment.say}" in catalogue("en") for moment in recording.moments)


def test_reads_writes_variables_and_the_learners_own_matrix_are_shown():
    _, recording = record(SECOND)
    for moment, matrices in replay(recording):
        if moment.value is not None and moment.access:
            assert moment.value == matrices[moment.matrix][moment.spot[0]][moment.spot[1]]
    writes = [(m.matrix, m.spot) for m in recording.moments if m.access == "write"]
    assert writes == [("new", spot) for spot in [(1, 0), (1, 2), (2, 1), (2, 2), (3, 1)]]
    assert {text for _, name, text in recording.variables if name == "count"} >= {"1", "3", "5"}
    assert sorted({moment.part for moment in recording.moments}) == [0, 1, 2]


def test_a_negative_index_is_seen_to_wrap():
    _, recording = record(WRONG["wraps-at-edge"][0], [[0, 0], [0, 1]])
    first = next(moment for moment in recording.moments if moment.access)
    assert (first.say, first.cell, first.spot, first.value) == (
        "own.read.wrapped",
        (0, 0),
        (-1, -1),
        1,
    )


def test_an_exception_is_the_last_moment():
    outcome, recording = record(UNFAMILIAR["checks no bounds"], [[1]])
    assert outcome.problem.line == recording.moments[-1].line == 12
    assert (recording.moments[-1].spot, recording.moments[-2].say) == ((-1, 1), "own.beyond")


def test_watching_indices_does_not_change_what_they_do():
    lines = "d = {1: {2: 3}}; d[1][2] += 1; del board[0][0]; board[0][:0] = [d[1][2]]"
    lines += "; board[:][0][1] = 7"
    assert record(f"def gameOfLife(board): {lines}", [[0, 0]])[0].after == [[4, 7]]


def test_deep_recursion_can_be_stepped():
    board = [[1, 0, 1, 1, 0] * 5 for _ in range(25)]
    assert record(RECURSIVE, board)[0].after == next_board(board)


def test_an_endless_loop_can_be_stepped_as_far_as_it_was_recorded():
    outcome, recording = record(COPY + "    while True:\n        m += 1", [[1]])
    assert outcome.problem.kind == "too-long"
    assert recording.moments[-1].line in (14, 15)


@pytest.mark.parametrize("name", ["two-bits", "set", "bit-rows"])
def test_the_chapters_code_is_right(name):
    payload = {"source": figures.make_chapter(name, EXAMPLE)["source"]}
    assert jobs.check(payload, None)["report"]["passed"]


def test_the_chapter_on_the_second_matrix_has_the_fault_and_the_cure_that_it_says():
    chapter = figures.make_chapter("second-matrix", EXAMPLE)
    assert jobs.check(chapter, None)["report"]["mistake"] == "reads-updated-cells"
    assert jobs.check({"source": chapter["source"].replace("#", "")}, None)["report"]["passed"]
    assert list(chapter["finding"].values()) == ["differs", 2, 12, 1, 0, 3, 2]


@pytest.mark.parametrize("seed", range(10))
def test_the_chapters_figures_agree_with_the_step(seed):
    board = random_board(seed)
    expected = next_board(board)
    bits, cells, rows = (
        figures.make_chapter(name, board) for name in ("two-bits", "set", "bit-rows")
    )
    assert bits["pictures"][-1]["cells"] == expected
    assert bits["finding"]["born"] + bits["finding"]["kept"] == sum(map(sum, expected))
    assert [row[1:-1] for row in cells["pictures"][-1]["cells"][1:-1]] == expected
    assert cells["finding"]["after"] - cells["finding"]["outside"] == sum(map(sum, expected))
    assert rows["pictures"][-1]["cells"] == [expected[rows["finding"]["row"]]]
