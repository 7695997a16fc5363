"""The step done wrong on purpose, in the ways that learners do. Each is a behaviour to match."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from life.lesson.matrices import copied, places
from life.step import Board, next_cell

_SQUARE = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1))
_AROUND = tuple(offset for offset in _SQUARE if offset != (0, 0))
_ORDERS = ("rows", "columns", "backwards", "whole rows")


class Imitation(NamedTuple):
    offsets: tuple[tuple[int, int], ...] = _AROUND
    """Where neighbours are looked for."""
    wraps: str = ""
    """Indices that reach the far side: "negative" ones, as in Python, or "all", as with `%`."""
    order: str = ""
    """The order in which cells are overwritten while others have yet to read them."""
    marks: tuple[int, int, int] = (0, 1, 1)
    """What an overwritten cell adds to a count once it has died, been born, or survived."""
    carries: str = ""
    """How far a counter that is not reset adds up: along a "row", or over the whole "board"."""

    def step(self, board: Board) -> Board:
        seen, result = copied(board), copied(board)
        died, born, survived = self.marks
        count = 0
        for batch in self._batches(board):
            for row, column in batch:
                if not self.carries or (self.carries == "row" and not column):
                    count = 0
                count += self._count(seen, row, column)
                result[row][column] = next_cell(board[row][column], count)
            for row, column in batch:
                marks = (died, survived) if board[row][column] else (0, born)
                seen[row][column] = marks[result[row][column]]
        return result

    def _batches(self, board: Board) -> list[list[tuple[int, int]]]:
        """The cells, in groups that are all worked out before any of them is overwritten."""
        cells, width = list(places(board)), len(board[0])
        if not self.order:
            return [cells]
        if self.order == "whole rows":
            return [cells[start : start + width] for start in range(0, len(cells), width)]
        if self.order == "columns":
            cells.sort(key=lambda cell: cell[1])
        return [[cell] for cell in (cells[::-1] if self.order == "backwards" else cells)]

    def _count(self, board: Board, row: int, column: int) -> int:
        height, width = len(board), len(board[0])
        before, beyond = int(self.wraps != ""), int(self.wraps == "all")
        return sum(
            board[(row + down) % height][(column + right) % width]
            for down, right in self.offsets
            if -before <= row + down < height + beyond
            and -before <= column + right < width + beyond
        )


def known() -> Iterator[tuple[list[str], Imitation]]:
    """Each imitation, after the names of the mistakes that it makes."""
    for order, wraps, offsets in product(
        ("", *_ORDERS), ("", "negative", "all"), (_AROUND, _SQUARE)
    ):
        made = {
            "reads-updated-cells": order,
            "wraps-at-edge": wraps,
            "counts-itself": offsets == _SQUARE,
        }
        if any(made.values()):
            yield [name for name in made if made[name]], Imitation(offsets, wraps, order)

    for carries, order, offsets in product(("board", "row"), ("", "rows"), (_AROUND, _SQUARE)):
        made = {
            "counter-not-reset": carries,
            "reads-updated-cells": order,
            "counts-itself": offsets == _SQUARE,
        }
        yield [name for name in made if made[name]], Imitation(offsets, "", order, carries=carries)

    # Markers such as 2 and -1 that are counted for their new meaning, or just added up.
    for marks in product(range(-1, 4), range(-1, 4), range(4)):
        if marks != (1, 0, 1):
            yield ["reads-updated-cells"], Imitation(order="rows", marks=marks)

    # A list of directions with a slip in it, or a `range` that stops short.
    for lost, doubled in permutations(_AROUND, 2):
        offsets = tuple(doubled if offset == lost else offset for offset in _AROUND)
        yield ["wrong-neighbours"], Imitation(offsets)
    for kept in product((True, False), repeat=len(_SQUARE)):
        offsets = tuple(offset for offset, is_kept in zip(_SQUARE, kept, strict=True) if is_kept)
        if 3 <= len(set(offsets) & set(_AROUND)) < len(_AROUND):
            yield ["wrong-neighbours"], Imitation(offsets)
