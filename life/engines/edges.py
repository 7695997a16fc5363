"""Ghost cells: the ring just outside a board, which shows the cells across each joined edge."""

from collections.abc import Iterator
from functools import lru_cache

from life.geometry import Point
from life.pattern import Pattern
from life.rules.neighbourhood import OFFSETS
from life.topology import Topology


def ring(topology: Topology) -> Iterator[tuple[Point, Point]]:
    """Each ghost of a finite board, with the cell that it shows."""
    around = topology.rect.grown(1)
    ghosts = [(x, y) for y in (around.y, around.bottom - 1) for x in range(around.x, around.right)]
    ghosts += [
        (x, y) for x in (around.x, around.right - 1) for y in range(around.y + 1, around.bottom - 1)
    ]
    for ghost in ghosts:
        if shown := topology.source(*ghost):
            yield ghost, shown


def with_ghosts(pattern: Pattern, topology: Topology) -> Pattern:
    """The pattern and its ghosts. The cost follows its cells on the edge, not the board's size."""
    if topology.kind == "P":
        return pattern
    on_edge = pattern - pattern.crop(topology.rect.grown(-1))
    return pattern | Pattern(
        {ghost: state for x, y, state in on_edge.cells() for ghost in _showing(topology, (x, y))}
    )


@lru_cache(maxsize=2**16)
def _showing(topology: Topology, cell: Point) -> tuple[Point, ...]:
    """The ghosts that show a cell. Seeing is mutual, so they lie beside the cells that it sees."""
    board = topology.rect

    def ghosts_beside(at: Point | None) -> list[Point]:
        near = [(at[0] + dx, at[1] + dy) for dx, dy in OFFSETS.values()] if at else []
        return [point for point in near if not board.holds(*point)]

    candidates = {
        far for near in ghosts_beside(cell) for far in ghosts_beside(topology.source(*near))
    }
    return tuple(ghost for ghost in candidates if topology.source(*ghost) == cell)


def clearance(pattern: Pattern, topology: Topology) -> int:
    """How many generations the pattern can run before the board's edge could matter."""
    board, cells = topology.rect, pattern.bounds
    if not cells:
        return board.width + board.height
    return min(
        cells.x - board.x, cells.y - board.y, board.right - cells.right, board.bottom - cells.bottom
    )
