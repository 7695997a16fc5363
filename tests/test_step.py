import ast
import copy
from pathlib import Path

import pytest

from life import count_live_neighbours, gameOfLife, next_board, next_cell, step


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        (
            [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]],
            [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]],
        ),
        ([[1, 1], [1, 0]], [[1, 1], [1, 1]]),
        ([[1, 1, 1]], [[0, 1, 0]]),
        ([[1], [1], [1]], [[0], [1], [0]]),
        ([[1]], [[0]]),
        ([], []),
        ([[]], [[]]),
    ],
)
def test_the_next_generation_goes_into_the_callers_rows(board, expected):
    before, rows = copy.deepcopy(board), list(board)
    assert next_board(board) == expected
    assert board == before

    assert gameOfLife(board) is None
    assert rows == board == expected


def test_neighbours_stop_at_the_edges():
    board = [[1, 0, 1], [0, 1, 0], [1, 0, 1]]
    counts = [
        [count_live_neighbours(board, row, column) for column in range(3)] for row in range(3)
    ]
    assert counts == [[1, 3, 1], [3, 4, 3], [1, 3, 1]]


def test_conways_rule():
    assert [count for count in range(9) if next_cell(0, count)] == [3]
    assert [count for count in range(9) if next_cell(1, count)] == [2, 3]


@pytest.mark.parametrize(
    ("board", "error", "cause"),
    [
        ([[1, 1, 1], [0, 1]], ValueError, "ragged: row 1"),
        ([[], [1]], ValueError, "ragged"),
        ([[1, 1], [1, 2]], ValueError, r"board\[1\]\[1\] is 2"),
        ([[1, "1"]], ValueError, "is '1'"),
        ([[1, None]], ValueError, "is None"),
        ([[1] * 3] * 3, ValueError, "same list"),
        ([[1, 1], (1, 0)], TypeError, "row 1 must be a list"),
        ("010", TypeError, "list of lists"),
    ],
)
def test_a_bad_board_is_left_untouched(board, error, cause):
    before = copy.deepcopy(board)
    with pytest.raises(error, match=cause):
        gameOfLife(board)
    assert board == before


def test_the_step_imports_nothing():
    tree = ast.parse(Path(step.__file__).read_text("utf-8"))
    assert not [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
