"""The frames of a live thumbnail. The page only shows them in turn, over and over."""

from collections.abc import Iterable
from itertools import accumulate
from time import monotonic

from life.engines.python import PythonEngine
from life.engines.running import SLICE_SECONDS
from life.geometry import Rect
from life.library.classics import Entry
from life.library.thumbnail import Thumbnail, thumbnail
from life.pattern import Pattern
from life.tasks import Task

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


def film(entry: Entry) -> Task[list[Thumbnail]]:
    period, stride = entry.facts.get("period"), entry.film.get("stride", 1)
    if entry.kind == "still":
        return [thumbnail(entry.cells)]
    if period is None:
        length = entry.film.get("length", _USUAL_LENGTH)
        return _unfolding((yield from _run(entry, range(0, length * stride, stride))))
    leaves_things = entry.kind in ("gun", "puffer")
    start = -(-_WARM_UP // period) * period if leaves_things else 0
    times = range(start, start + period, stride)
    phases = yield from _run(entry, times)
    # The camera travels with the pattern: by whole cells here, and by the rest in `slide`.
    dx, dy = entry.travel
    camera = [(divmod(dx * time, period), divmod(dy * time, period)) for time in times]
    phases = [cells.shift(-x, -y) for cells, ((x, _), (y, _)) in zip(phases, camera, strict=True)]
    window = _scene(entry) if leaves_things else _around(cells.bounds for cells in phases)
    frames = []
    for cells, ((_, x), (_, y)) in zip(phases, camera, strict=True):
        slide = [-x / period, -y / period]
        frames.append(thumbnail(cells, window) | {"slide": slide, "fills": leaves_things})
        yield 1
    return frames


def _run(entry: Entry, times: range) -> Task[list[Pattern]]:
    # The plain engine starts at once for any rule, and takes no memory from the board's.
    engine = PythonEngine()
    engine.load(entry.world)
    phases = []
    for time in times:
        while engine.generation < time:
            engine.advance(time - engine.generation, monotonic() + SLICE_SECONDS)
            yield engine.generation / times.stop
        phases.append(engine.snapshot().pattern)
    return phases


def _unfolding(phases: list[Pattern]) -> list[Thumbnail]:
    """The camera draws back as the pattern grows, but lets escaping gliders go."""
    start = _around([phases[0].bounds])
    widest = start.grown(_ROOM_TO_GROW)
    windows = accumulate((cells.bounds for cells in phases), lambda *both: _around(both))
    frames = [
        thumbnail(cells, widest.overlap(window or start))
        for cells, window in zip(phases, windows, strict=True)
    ]
    return frames[:1] * _OPENING_PAUSE + frames


def _scene(entry: Entry) -> Rect:
    """A gun with the start of its stream, or a puffer with the start of its trail."""
    body = _around([entry.cells.bounds]).grown(_ROOM_TO_SHOOT)
    x, y = (((step < 0) - (step > 0)) * _TRAIL for step in entry.travel)
    scene = _around([body, body._replace(x=body.x + x, y=body.y + y)])
    width = max(scene.width, round(scene.height * _SHAPE))
    height = max(scene.height, round(scene.width / _SHAPE))
    return Rect(
        scene.x - (width - scene.width) // 2, scene.y - (height - scene.height) // 2, width, height
    )


def _around(rects: Iterable[Rect | None]) -> Rect:
    edges = [(rect.x, rect.y, rect.right, rect.bottom) for rect in rects if rect]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
