"""Whatever the lesson tells a learner to write is written, letter for letter, and has to work.

What it tells them to press is pressed in tests/e2e/test_learn.py.
"""

import pytest

from life.errors import LANGUAGES, catalogue
from life.lesson import figures, jobs
from life.lesson.matrices import EXAMPLE
from tests.lesson.solutions import ALWAYS_TRUE, COPY, SECOND, WRONG, variant

_RESULT = variant(SECOND, "new", "result")

# The wrong code, the part of it to replace, what takes its place, and the advice's words for that.
CURES = {
    "always-true": (ALWAYS_TRUE[2], "n == 2 or 3", "n in (2, 3)", "n in (2, 3)"),
    "board-unchanged": (
        variant(COPY, "board[i][j] =", "row, column = i, j; value ="),
        "value =",
        "board[row][column] =",
        "board[row][column]",
    ),
    "counter-not-reset": (
        WRONG["counter-not-reset"][0],
        "for di in",
        "live = 0\n            for di in",
        "",
    ),
    "counts-itself": (
        WRONG["counts-itself"][0],
        "board[i][j] =",
        "live -= old[i][j]\n            board[i][j] =",
        "",
    ),
    "index-by-value": (
        WRONG["index-by-value"][0],
        "for row in board:\n        r = board.index(row)",
        "for r, row in enumerate(board):",
        "for r, row in enumerate(board)",
    ),
    "keeps-state": (WRONG["keeps-state"][0], "    for r,", "    new = []\n    for r,", ""),
    "leftover-markers": (
        WRONG["leftover-markers"][0],
        "row = [1",
        "row[:] = [1",
        "",
    ),
    "not-in-place": (
        variant(_RESULT, "board[:] = result", "return result"),
        "return result",
        "board[:] = result",
        "board[:] = result",
    ),
    "reads-updated-cells": (
        variant(
            SECOND,
            "[[0] * cols for _ in range(rows)]",
            "board.copy()",
            "[c] = 1\n",
            "[c] = 1\n                else:\n                    new[r][c] = 0\n",
        ),
        "board.copy()",
        "[[0] * cols for _ in range(rows)]",
        "",
    ),
    "shared-rows": (
        variant(WRONG["shared-rows"][0], "rows", "m", "cols", "n"),
        "[[0] * n] * m",
        "[[0] * n for _ in range(m)]",
        "[[0] * n for _ in range(m)]",
    ),
    "swapped-dimensions": (
        variant(SECOND, "len(board[0])", "len(board)"),
        "len(board), len(board)",
        "len(board), len(board[0])",
        "len(board[0])",
    ),
    "wraps-at-edge": (
        variant(
            SECOND,
            "y >= 0 and x >= 0",
            "y < len(board) and x >= 0",
            "y, x",
            "row, x",
            "[y]",
            "[row]",
            "y <",
            "row <",
        ),
        "row < len(board)",
        "0 <= row < len(board)",
        "0 <= row < len(board)",
    ),
    "wrong-at-edge": (WRONG["wrong-at-edge"][0], "0 < ", "0 <= ", "<="),
    "wrong-neighbours": (WRONG["wrong-neighbours"][1], "range(-1, 1)", "range(-1, 2)", ""),
    "wrong-rule": (WRONG["wrong-rule"][3], "count >= 3", "count == 3", ""),
}


def check(source):
    return jobs.check({"source": source}, None)["report"]


def test_all_advice_is_tried():
    keys = {key for key in catalogue("en") if key.startswith("learn.advice.")}
    assert keys == {f"learn.advice.{mistake}" for mistake in CURES}


@pytest.mark.parametrize("mistake", CURES)
def test_following_the_advice_mends_the_mistake(mistake):
    source, old, new, words = CURES[mistake]
    report = check(source)
    assert mistake in (report["mistake"], *report["also"])
    assert check(variant(source, old, new))["passed"]
    assert all(words in catalogue(it)[f"learn.advice.{mistake}"] for it in LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("instead", ["", " "])
def test_removing_the_hash_or_typing_a_space_over_it_mends_the_second_matrix(language, instead):
    source = figures.make_chapter("second-matrix", EXAMPLE, language)["source"]
    assert "`#`" in catalogue(language)["learn.text.second-matrix"]
    assert source.count("#") == 1
    report = check(source.replace("#", instead))
    assert (report["passed"], list(report["repairs"])) == (True, ["indent"] if instead else [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_infinite_board_sends_a_glider_far_away(language):
    source = figures.make_chapter("set", EXAMPLE, language)["source"]
    report = jobs.run({"source": source, "board": EXAMPLE}, None)["report"]
    assert report["output"].endswith(
        "1000 [(250, 251), (251, 252), (252, 250), (252, 251), (252, 252)]\n"
    )


def test_another_board_shows_the_fault_that_a_still_one_hides():
    keys = [figures.make_chapter("second-matrix", it)["finding"]["key"] for it in ([[0]], EXAMPLE)]
    assert keys == ["same", "differs"]
