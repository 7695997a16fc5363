"""A board's joined edges, as rectangles of cells and the maps that take them to their ghosts."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from life.engines.compiled.machine import Machine
from life.engines.kernels import layout as at
from life.geometry import Point, Rect
from life.quadtree.nodes import GRID_TOP
from life.topology import Topology

LARGEST_LEVEL = 40
REACH = Rect(-at.ORIGIN, GRID_TOP - at.ORIGIN, 2 * at.ORIGIN, 2 * at.ORIGIN)
"""The cells that the kernels' coordinates can name. Their corner is the kernels' (0, 0)."""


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


def describe_board(machine: Machine, topology: Topology, depth: int) -> None:
    """Tell the kernels where the board ends, and where its ghosts are down to this depth."""

    def corners(rect: Rect) -> tuple[int, ...]:
        x, y, width, height = rect.overlap(REACH)
        return x - REACH.x, y - REACH.y, x - REACH.x + width, y - REACH.y + height

    records = []
    for cells, offset, across, down in _seams(topology, depth):
        # The same map, between the kernels' coordinates.
        dx, dy = (offset[i] + across[i] * REACH.x + down[i] * REACH.y - REACH[i] for i in (0, 1))
        if cells.overlap(REACH).area:
            fields = (*corners(cells), across[0], down[0], dx, across[1], down[1], dy)
            records.append(struct.pack("<10q", *fields))
    machine.write(at.SEAMS, b"".join(records))
    machine.write(at.BOARD_LEFT, struct.pack("<5q", *corners(topology.rect), len(records)))


def _seams(topology: Topology, depth: int) -> Iterable[Seam]:
    if topology.kind == "P":
        return []
    return _torus(topology, depth) if topology.kind == "T" else _one_deep(topology)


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
