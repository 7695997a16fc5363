"""The cells that a pointer passes over."""

from itertools import pairwise

from life import limits
from life.errors import LifeError
from life.geometry import Point, line
from life.pattern import Pattern


def cells_along(path: list[Point]) -> Pattern:
    """Straight lines through the points."""
    cells = {path[0]}
    for start, end in pairwise(path):
        if max(abs(end[0] - start[0]), abs(end[1] - start[1])) > limits.STROKE_CELLS:
            raise LifeError("limit.stroke", limit=limits.STROKE_CELLS)
        cells.update(line(start, end))
    return Pattern(cells)
