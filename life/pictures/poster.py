"""The picture that an embedded player shows before it has Python. static/embed/poster.js reads it.

Pages that embed a player must work for ever, so `e1` never changes: a new layout gets a new key.
docs/internals.md describes it.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from itertools import count

from life.analysis.orbits import Motion
from life.geometry import Rect
from life.pictures.colours import page_colours
from life.pictures.picture import is_hexagonal, raster_of
from life.render.raster import Viewport, viewport_over
from life.tasks import Task
from life.world import World

_MOST_DOTS_A_SIDE = 640
_USUAL_BYTES = 3000
_LONGEST_NAME = 100
_FASTEST_FOLLOWED_POWER = 4
_FEW_SHADES = bytes([0, *(min(100, fullness // 34 * 34 + 17) for fullness in range(1, 256))])


def write(world: World, seen: Rect, speed: tuple[int, int], motion: Motion | None) -> Task[str]:
    """`seen` runs from the top-left cell of a screen to its bottom-right one."""
    board, (steps_per_second, power), drift = world.topology, speed, None
    if motion and (motion.dx or motion.dy):
        drift, power = [motion.dx, motion.dy, motion.period], min(power, _FASTEST_FOLLOWED_POWER)
    seen = _trimmed(world, seen)
    view, dots = yield from _dots(world, seen)
    header = {
        "name": world.name[:_LONGEST_NAME],
        "generation": str(world.generation),
        "area": list(map(str, _area(world, seen))),
        "view": [str(view.x), str(view.y), view.columns, view.rows, view.shrink],
        "colours": page_colours(world.rule, 0 if view.shrink else max(dots, default=0)),
        "hexagonal": is_hexagonal(world),
        "board": [board.kind, board.width, board.height, str(board)],
        "speed": [steps_per_second, power],
        "drift": drift,
    }
    text = json.dumps(header, ensure_ascii=False, separators=(",", ":"))
    return "e1=" + urlsafe_b64encode(_packed(f"{text}\n".encode() + dots)).decode().rstrip("=")


def _trimmed(world: World, seen: Rect) -> Rect:
    """A screen that shows everything is cut to a player's shape, with the cells in the middle."""
    whole = world.topology.rect if world.topology.is_finite else None
    whole = whole if whole and seen.covers(whole) else world.pattern.bounds
    if not (whole and seen.covers(whole)):
        return seen
    slant = is_hexagonal(world) * seen.height // 2
    width = min(seen.width, max(seen.height * 3 // 2, whole.width + slant) + slant)
    height = min(seen.height, max(seen.width * 2 // 3, whole.height))
    x, y = whole.x - (width - whole.width) // 2, whole.y - (height - whole.height) // 2
    return Rect(x, y, width, height)


def _area(world: World, seen: Rect) -> Rect:
    """The cells for the player to fit."""
    if world.topology.is_finite and seen.covers(world.topology.rect):
        return world.topology.rect
    if is_hexagonal(world):  # The slant of the rows will take up the rest of the width.
        width = max(1, seen.width - seen.height)
        return seen._replace(x=seen.x + (seen.width - width) // 2, width=width)
    return seen


def _dots(world: World, seen: Rect) -> Task[tuple[Viewport, bytes]]:
    """As sharp as a short snippet allows. A player of another shape shows more than was seen."""
    first = (max(seen[2:]) // _MOST_DOTS_A_SIDE).bit_length()
    parts = (seen.grown(max(seen[2:])), seen.grown(min(seen[2:]) // 3))
    tries = ((part, shrink) for shrink in count(first) for part in parts)
    while True:
        part, shrink = next(tries)
        lit = world.pattern.crop(part).bounds
        view = viewport_over(lit, shrink) if lit else Viewport(0, 0, 0, 0, shrink)
        dots = bytes(raster_of(world)(view))
        dots = dots.translate(_FEW_SHADES) if shrink else dots
        if len(_packed(dots)) <= _USUAL_BYTES:
            return view, dots
        yield 0


def _packed(data: bytes) -> bytes:
    return zlib.compress(data, 9 if len(data) < 50_000 else 6, -zlib.MAX_WBITS)
