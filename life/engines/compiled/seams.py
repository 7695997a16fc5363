"""A board's joined edges, as rectangles of cells and the maps that take them to their ghosts."""

from collections.abc import Iterator
from typing import NamedTuple

from life.geometry import Point, Rect
from life.topology import Topology


class Seam(NamedTuple):
    """The cell (x, y) has its ghost at `offset + x * across + y * down`."""

    cells: Rect
    offset: Point
    across: Point = (1, 0)
    down: Point = (0, 1)


def ghost_depth(topology: Topology, wanted: int) -> int:
    """How deep ghosts can be. Behind a mirrored edge they would evolve by the mirrored rule."""
    board = topology.rect
    is_roomy_torus = topology.kind == "T" and min(board.width, board.height) >= wanted
    return wanted if topology.kind == "P" or is_roomy_torus else 1


def seams(topology: Topology, depth: int) -> list[Seam]:
    if topology.kind == "P":
        return []
    return list(_torus(topology, depth) if depth > 1 else _one_deep(topology))


def _torus(topology: Topology, depth: int) -> Iterator[Seam]:
    """Copies of a torus tile the plane. The ghosts are the nearest parts of those around it."""
    board = topology.rect
    steps = []
    for x, y in ((board.right, board.y), (board.x, board.bottom)):
        shown = topology.source(x, y) or (x, y)
        steps.append((x - shown[0], y - shown[1]))
    for i in range(-2, 3):
        for j in range(-2, 3):
            dx, dy = (i * steps[0][axis] + j * steps[1][axis] for axis in (0, 1))
            cells = board.overlap(board._replace(x=board.x - dx, y=board.y - dy).grown(depth))
            if cells.area and (i or j):
                yield Seam(cells, (dx, dy))


def _one_deep(topology: Topology) -> Iterator[Seam]:
    """Worked out from `Topology.source`, side by side and corner by corner."""
    board = topology.rect
    for y in (board.y - 1, board.bottom):
        yield from _line(topology, (board.x, y), (1, 0), board.width)
        for x in (board.x - 1, board.right):
            yield from _line(topology, (x, y), (1, 0), 1)
    for x in (board.x - 1, board.right):
        yield from _line(topology, (x, board.y), (0, 1), board.height)


def _line(topology: Topology, start: Point, step: Point, length: int) -> Iterator[Seam]:
    """A line of ghosts shows a line of cells, or two where that wraps round."""

    def ghost(index: int) -> Point:
        return start[0] + index * step[0], start[1] + index * step[1]

    def shown(index: int) -> Point:
        return topology.source(*ghost(index)) or ghost(index)

    x, y = shown(0)
    dx, dy = (shown(1)[0] - x, shown(1)[1] - y) if length > 1 else (0, 0)
    if abs(dx) + abs(dy) != 1:
        dx, dy, run = 0, 0, 1
    else:
        run, end = 1, length
        while run < end:
            middle = (run + end) // 2
            is_straight = shown(middle) == (x + middle * dx, y + middle * dy)
            run, end = (middle + 1, end) if is_straight else (run, middle)
    last_x, last_y = shown(run - 1)
    cells = Rect(min(x, last_x), min(y, last_y), abs(last_x - x) + 1, abs(last_y - y) + 1)
    along = x * dx + y * dy
    offset = (start[0] - along * step[0], start[1] - along * step[1])
    yield Seam(cells, offset, (dx * step[0], dx * step[1]), (dy * step[0], dy * step[1]))
    if run < length:
        yield from _line(topology, ghost(run), step, length - run)
