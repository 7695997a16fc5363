"""What the formats with a character for every cell have in common."""

import re

from life import limits
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import highest_state, tree_of
from life.quadtree import scan
from life.quadtree.memos import in_slices
from life.tasks import Task
from life.world import World

PICTURE_ROW = r"[.O*oX]"
_STATES = bytes.maketrans(b".O*oX", b"\0\1\1\1\1")
_STRANGER = re.compile(r"[^.O*oX]")


def read_row(row: str, line: int) -> bytes:
    if stranger := _STRANGER.search(row):
        raise LifeError("picture.symbol", symbol=stranger[0], line=line)
    return row.encode().translate(_STATES)


def write_rows(world: World, symbols: bytes) -> Task[list[str]]:
    """The whole of a finite board, or else the pattern's bounds, as dead and live symbols."""
    if (yield from in_slices(lambda: highest_state(world.pattern))) > 1:
        raise LifeError("export.twoStatesOnly")
    topology = world.topology
    area = topology.rect if topology.is_finite else world.pattern.bounds or Rect(0, 0, 0, 0)
    if area.area > limits.PICTURE_CELLS:
        raise LifeError("export.tooWide", width=area.width, height=area.height)
    cells = bytearray(area.area)
    for x, y, states in scan.rows(tree_of(world.pattern)):
        at = (y - area.y) * area.width + x - area.x
        cells[at : at + len(states)] = states
        yield at / area.area
    spelling, rows = bytes.maketrans(b"\0\1", symbols), []
    for row in range(area.height):
        rows.append(cells[row * area.width : (row + 1) * area.width].translate(spelling).decode())
        yield 1
    return rows
