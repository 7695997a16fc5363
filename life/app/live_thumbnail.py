"""The thumbnails on the library's cards. The page only shows the frames in turn, over and over."""

from typing import NamedTuple

from life.analysis.orbits import Motion
from life.app.bitmap import Bitmap, thumbnail
from life.engines import pool
from life.geometry import Rect
from life.library import Entry
from life.pattern import Pattern
from life.pictures.film import plan
from life.tasks import Task, stage

_ENGINE = "python"
"""It starts at once for any rule, and takes no memory from the board's."""
_WARM_UP = 150
"""Generations in which a gun or a puffer fills its picture with what it leaves."""
_ROOM_TO_SHOOT = 9
_TRAIL = 36
_ROOM_TO_GROW = 40
_USUAL_LENGTH = 100
_OPENING_PAUSE = 8
"""Frames for which a film that does not repeat by itself rests on its start."""
_SHAPE = 1.6
"""Width over height, as static/library/style.css has it."""


class Thumbnail(NamedTuple):
    frames: list[Bitmap]
    slides: list[tuple[float, float]]
    """If the camera moves: how far right and down of the centre to draw each frame, in dots."""
    fills: bool = False
    """It is cut from something larger, so it goes to the canvas's edges."""


def still_thumbnail(pattern: Pattern) -> Thumbnail:
    return Thumbnail([thumbnail(pattern)], [])


def live_thumbnail(entry: Entry) -> Task[Thumbnail]:
    if entry.kind == "still":
        return still_thumbnail(entry.cells)
    loops = "period" in entry.facts and "length" not in entry.film
    motion = Motion(entry.facts["period"], *entry.travel) if loops else None
    world, scene = entry.at_work, None
    if motion and entry.kind in ("gun", "puffer"):
        periods = -(-_WARM_UP // motion.period)
        world = yield from stage(pool.evolve(world, periods * motion.period, _ENGINE), 0, 0.2)
        scene = _scene(entry, periods)
    film = plan(world, motion, entry.film.get("stride", 1), entry.film.get("length", _USUAL_LENGTH))
    phases = yield from stage(film.watch(lambda it: it.snapshot().pattern, _ENGINE), 0.2, 0.6)

    bounds = [cells.bounds for cells in phases]
    # A ship that never changes shape shows its motion by crossing a still picture.
    window = scene or (film.reach(bounds, hexagonal=False) if motion or entry.speed else None)
    windows = [window] * len(bounds) if window else _drawing_back(bounds)
    frames, slides, period = [], [], motion.period if motion else 1
    for after, cells, window in zip(film.times, phases, windows, strict=True):
        # The camera moves by whole cells, and the page slides the frame by the rest.
        x, y = film.camera(after, period, period, hexagonal=False)
        frames.append(thumbnail(cells.shift(-(x // period), -(y // period)), window))
        slides.append((-(x % period) / period, -(y % period) / period))
        yield 0.6 + 0.4 * len(frames) / len(phases)
    if not motion:
        return Thumbnail(frames[:1] * _OPENING_PAUSE + frames, [])
    return Thumbnail(frames, slides if motion.dx or motion.dy else [], fills=bool(scene))


def _drawing_back(bounds: list[Rect | None]) -> list[Rect]:
    """The camera draws back as the pattern grows, but lets escaping gliders go."""
    window = next(filter(None, bounds))
    widest = window.grown(_ROOM_TO_GROW)
    return [window := widest.overlap(window.joined(cells or window)) for cells in bounds]


def _scene(entry: Entry, periods: int) -> Rect:
    """A gun with the start of its stream, or a puffer with the start of its trail."""
    dx, dy = entry.travel
    cells = entry.cells.shift(periods * dx, periods * dy).bounds or Rect(0, 0, 1, 1)
    body = cells.grown(_ROOM_TO_SHOOT)
    x, y = (((step < 0) - (step > 0)) * _TRAIL for step in (dx, dy))
    scene = body.joined(body._replace(x=body.x + x, y=body.y + y))
    width = max(scene.width, round(scene.height * _SHAPE))
    height = max(scene.height, round(scene.width / _SHAPE))
    return Rect(
        scene.x - (width - scene.width) // 2, scene.y - (height - scene.height) // 2, width, height
    )
