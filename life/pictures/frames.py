"""A run as one array, for a notebook to plot or measure."""

from life import limits
from life.engines.engine import Engine
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import tree_of
from life.pictures.film import plan
from life.quadtree import arrays
from life.render.raster import Viewport
from life.tasks import Task
from life.world import World

_MOST_FRAMES = 1_000_000
_WIDEST_RASTER = 16_384
"""An engine paints views the size of a screen. Wider ones are read from the tree."""


def stacked(
    world: World, count: int, step: int, area: Rect | None, engine_name: str
) -> Task[tuple[bytearray, Rect]]:
    """The frames' cells, one after another, and the area that each shows.

    With none given, that is a finite board, or else the least that holds every frame's cells.
    """
    if not 1 <= count <= _MOST_FRAMES:
        raise LifeError("frames.count", count=count, most=_MOST_FRAMES)
    if step < 1:
        raise LifeError("frames.step", step=step)
    if area and min(area.width, area.height) < 0:
        raise LifeError(
            "array.size", width=area.width, height=area.height, most=limits.LISTED_CELLS
        )
    fixed = whole = area or (world.topology.rect if world.topology.is_finite else None)

    def look(engine: Engine) -> tuple[Rect, bytearray] | None:
        nonlocal whole
        if not (box := fixed or engine.bounds()):
            return None
        whole = box.joined(whole or box)
        if count * whole.area > limits.LISTED_CELLS:
            rows, columns, most = whole.height, whole.width, limits.LISTED_CELLS
            raise LifeError("frames.size", count=count, rows=rows, columns=columns, most=most)
        return (box, _cells_in(box, engine)) if box.area else None

    seen = yield from plan(world, None, step, count).watch(look, engine_name)
    whole = whole or Rect(0, 0, 0, 0)
    cells = bytearray()
    seen.reverse()
    while seen:  # Each is let go once it is copied.
        frame = seen.pop()
        cells += _padded(*frame, whole) if frame else bytes(whole.area)
    return cells, whole


def _cells_in(box: Rect, engine: Engine) -> bytearray:
    if box.width > _WIDEST_RASTER:
        return arrays.as_bytes(tree_of(engine.snapshot().pattern), box)
    return engine.raster(Viewport(*box, 0))


def _padded(box: Rect, cells: bytearray, whole: Rect) -> bytearray:
    if box == whole:
        return cells
    padded = bytearray(whole.area)
    for row in range(box.height):
        at = (box.y + row - whole.y) * whole.width + box.x - whole.x
        padded[at : at + box.width] = cells[row * box.width : (row + 1) * box.width]
    return padded
