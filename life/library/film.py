"""The frames of a live thumbnail. The page only shows them in turn, over and over."""

from collections.abc import Iterable
from time import monotonic

from life.engines.python import PythonEngine
from life.engines.running import SLICE_SECONDS
from life.geometry import Rect
from life.library.classics import Entry
from life.library.thumbnail import Thumbnail, thumbnail
from life.pattern import Pattern
from life.tasks import Task, stage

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
    if entry.kind == "still":
        return [thumbnail(entry.cells)]
    loops = "period" in entry.facts and "length" not in entry.film
    return (yield from _loop(entry) if loops else _unfolding(entry))


def _loop(entry: Entry) -> Task[list[Thumbnail]]:
    """One period. The camera travels with the pattern: by whole cells, and the rest in `slide`."""
    period, (dx, dy) = entry.facts["period"], entry.travel
    leaves_things = entry.kind in ("gun", "puffer")
    start = -(-_WARM_UP // period) * period if leaves_things else 0
    times = range(start, start + period, entry.film.get("stride", 1))
    phases = yield from stage(_run(entry, times), 0, 0.5)
    for at, time in enumerate(times):
        phases[at] = phases[at].shift(-(dx * time // period), -(dy * time // period))
        yield 0.5
    window = _scene(entry) if leaves_things else _around(cells.bounds for cells in phases)
    frames = []
    for cells, time in zip(phases, times, strict=True):
        frames.append(thumbnail(cells, window))
        frames[-1]["fills"] = leaves_things
        if dx or dy:
            frames[-1]["slide"] = -(dx * time % period) / period, -(dy * time % period) / period
        yield (1 + len(frames) / len(times)) / 2
    return frames


def _unfolding(entry: Entry) -> Task[list[Thumbnail]]:
    """The camera draws back as the pattern grows, but lets escaping gliders go."""
    length, stride = entry.film.get("length", _USUAL_LENGTH), entry.film.get("stride", 1)
    phases = yield from stage(_run(entry, range(0, length * stride, stride)), 0, 0.5)
    # A ship that never changes shape shows its motion by crossing a still picture.
    window = _around(cells.bounds for cells in (phases if entry.speed else phases[:1]))
    widest = window.grown(_ROOM_TO_GROW)
    frames = []
    for cells in phases:
        window = widest.overlap(_around([window, cells.bounds]))
        frames.append(thumbnail(cells, window))
        yield (1 + len(frames) / length) / 2
    return frames[:1] * _OPENING_PAUSE + frames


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
