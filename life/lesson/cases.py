"""The boards that a solution is tried on. They are the same every time."""

from collections.abc import Iterator
from itertools import product
from random import Random

from life import limits
from life.lesson.matrices import EXAMPLE
from life.step import Board

STILL_LIFES = [
    [1, 1, 0, 0, 0, 1, 1, 0],
    [1, 1, 0, 0, 1, 0, 0, 1],
    [0, 0, 0, 0, 0, 1, 1, 0],
]


def size(board: Board) -> tuple[int, int]:
    """What makes a board smaller: fewer cells, then fewer live ones."""
    return len(board) * len(board[0]), sum(map(sum, board))


def _every_filling(rows: int, columns: int) -> Iterator[Board]:
    for cells in product((0, 1), repeat=rows * columns):
        yield [list(cells[start : start + columns]) for start in range(0, len(cells), columns)]


def every_board(cells: int) -> list[Board]:
    """All boards with exactly so many cells, in every shape, smallest first."""
    heights = [rows for rows in range(1, cells + 1) if cells % rows == 0]
    return sorted(
        (board for rows in heights for board in _every_filling(rows, cells // rows)), key=size
    )


def _random(chance: Random, rows: int, columns: int, density: float) -> Board:
    return [[int(chance.random() < density) for _ in range(columns)] for _ in range(rows)]


def trials() -> Iterator[Board]:
    """Every tiny board, every neighbourhood, then the extremes and random boards of all sizes."""
    for cells in range(1, 7):
        yield from every_board(cells)
    yield from sorted(_every_filling(3, 3), key=size)
    yield EXAMPLE

    chance, most = Random(1), limits.LESSON_SIDE  # noqa: S311 - no secret
    shapes = [(1, most), (most, 1), (2, most), (most, 2), (4, 4), (5, 8), (8, 5), (most, most)]
    boards = [_random(chance, *shape, density) for shape in shapes for density in (0, 0.4, 1)]
    for longest in [8] * 40 + [most] * 12:
        rows, columns = chance.randint(2, longest), chance.randint(2, longest)
        boards.append(_random(chance, rows, columns, chance.uniform(0.2, 0.7)))
    yield from sorted(boards, key=size)


def probes() -> list[Board]:
    """Boards that tell mistakes apart: square, wide and tall, and too big for edges to meet."""
    chance = Random(2)  # noqa: S311 - no secret
    shapes = [(5, 5), (4, 7), (7, 4), (9, 9), (7, 10), (10, 7)]
    densities = (0.4, 0.3, 0.35, 0.5, 0.15, 0.8)
    return [_random(chance, *shape, density) for density in densities for shape in shapes]
