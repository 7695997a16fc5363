"""Small lists of lists: the lesson's boards, and whatever a learner's code makes of them."""

import reprlib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from life import limits
from life.errors import LifeError
from life.step import Board

EXAMPLE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
LARGEST_NUMBER = 10**9

Matrix: TypeAlias = Sequence[Sequence[int | str]]
"""Rows of any lengths. A value that is no whole number is there as its `repr`."""

_T = TypeVar("_T")
_LONGEST_KEPT = 2 * limits.LESSON_SIDE + 2


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > limits.LESSON_SIDE:
        raise LifeError("learn.tooLarge", rows=rows, columns=columns, most=limits.LESSON_SIDE)


def copied(board: Sequence[Sequence[_T]]) -> list[list[_T]]:
    return [list(row) for row in board]


def transposed(board: Sequence[Sequence[_T]]) -> list[list[_T]]:
    return [list(column) for column in zip(*board, strict=True)]


def places(board: Matrix) -> Iterator[tuple[int, int]]:
    """The row and column of every cell, in reading order."""
    return ((row, column) for row, cells in enumerate(board) for column in range(len(cells)))


def same_shape(first: Matrix, second: Matrix) -> bool:
    return list(map(len, first)) == list(map(len, second))


def differences(expected: Board, actual: Matrix) -> list[tuple[int, int]]:
    """Where two matrices of the same shape differ."""
    return [(r, c) for r, c in places(expected) if expected[r][c] != actual[r][c]]


def as_cell(value: Any) -> int | str:
    """True, 1.0 and NumPy's 1 are all as good as 1."""
    try:
        if value == int(value) and abs(int(value)) < LARGEST_NUMBER:
            return int(value)
    except Exception:  # noqa: BLE001, S110 - a learner's value can fail in any way
        pass
    try:
        return reprlib.repr(value)[:12]
    except ValueError:  # An integer with too many digits to print.
        return "…"


def as_matrix(value: Any) -> Matrix | None:
    """A copy as plain data, cut off well beyond the size of any board."""
    if not _is_row(value) or not all(map(_is_row, value[:_LONGEST_KEPT])):
        return None
    return [_as_cells(row[:_LONGEST_KEPT]) for row in value[:_LONGEST_KEPT]]


def _as_cells(row: Any) -> list[int | str]:
    is_plain = set(map(type, row)) == {int} and max(map(abs, row)) < LARGEST_NUMBER
    return list(row if is_plain else map(as_cell, row))


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | bytearray) or getattr(value, "ndim", 0) in (1, 2)
