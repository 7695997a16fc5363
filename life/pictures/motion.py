"""Planning an animation, so that whatever repeats itself loops without a seam.

An oscillator is shown for one period. So is a spaceship, while the window glides along with it.
Anything else runs for a while, which is cut to one period if what the window shows repeats.
"""

from hashlib import blake2b
from math import gcd, isqrt
from typing import NamedTuple

from life import limits
from life.analysis.identify import identify
from life.engines import choice
from life.engines.engine import Engine
from life.errors import LifeError
from life.geometry import Rect
from life.pictures.film import (
    Film,
    Shot,
    is_hexagonal,
    raster_of,
    roomy_frame,
    scale_for,
    tight_frame,
    wind,
)
from life.pictures.options import Options
from life.pictures.scale import Scale, joined
from life.rules.rule import definition_of
from life.rules.states import History
from life.tasks import Task, stage
from life.world import World, check_generation

_USUAL_FRAMES = 120
_USUAL_SIZE, _ROOMY_SIZE = 640, 1200


class Cycle(NamedTuple):
    period: int
    dx: int
    dy: int


def find_cycle(world: World, seconds: float = limits.GIF_SEARCH_SECONDS) -> Task[Cycle | None]:
    """How the world repeats from now on, if that shows in time."""
    found, board = (yield from identify(world, seconds=seconds)), world.topology
    if found.type not in ("empty", "still life", "oscillator", "spaceship"):
        return None
    if (found.dx and board.width) or (found.dy and board.height):
        # The board's edges would glide by with the ship, so wait for it to come round instead.
        return Cycle(found.lap, 0, 0) if found.lap else None
    return Cycle(found.period or 1, found.dx, found.dy)


def _loop(world: World, engine: Engine) -> Task[tuple[World, Cycle | None]]:
    """The world to start from, and its cycle."""
    cycle = yield from find_cycle(world)
    if not (cycle and isinstance(definition_of(world.rule).states, History)):
        return world, cycle
    # A spaceship's trail never ends, and an oscillator's is whole only after one period.
    if cycle.dx or cycle.dy:
        return world, None
    yield from stage(wind(engine, world, cycle.period), 1, 1)
    return engine.snapshot(), cycle


def animation(
    world: World, options: Options, frame: Rect | None, engine: Engine | None = None
) -> Task[Film]:
    """With no frame, the picture has room for all that happens. An engine given is reloaded."""
    if engine:
        engine.load(world)
    engine = engine or choice.start(choice.DEFAULT, world)
    cycle = None
    if not options.frames:
        world, cycle = yield from stage(_loop(world, engine), 0, 0.3)
    times = _times(options, cycle)
    check_generation(world.generation + times[-1])

    # A frame drawn tightly round one phase would cut the others.
    first = tight_frame(world, world.pattern.bounds, raster_of(world))
    if not frame or (cycle and first and frame.covers(first)):
        reach = yield from stage(_reach(engine, world, times, cycle), 0.3, 1)
        frame = joined(frame, reach or frame) if frame else roomy_frame(world, reach)
        may_repeat = False
    else:
        may_repeat = not (cycle or options.frames)

    scale = _scale(world, options, frame, len(times))
    window = scale.window(frame)
    shots = [Shot(after, _glided(window, scale, cycle, after)) for after in times]
    film = Film(world, scale, options.theme, shots)
    film.engine, film.period = engine, cycle and cycle.period
    if may_repeat and (count := (yield from stage(_repeat(engine, film, options.step), 0.3, 1))):
        film.shots, film.period = shots[:count], count * options.step
    return film


def _times(options: Options, cycle: Cycle | None) -> list[int]:
    step = options.step
    if not cycle:
        return [index * step for index in range(options.frames or _USUAL_FRAMES)]
    count = cycle.period // gcd(cycle.period, step)
    if count <= limits.GIF_FRAMES:
        return [index * step for index in range(count)]
    count = min(limits.GIF_FRAMES, -(-cycle.period // step))
    return [index * cycle.period // count for index in range(count)]


def _drift(cycle: Cycle, *, hexagonal: bool) -> tuple[int, int]:
    """How far a spaceship seems to go in a period, in half cells."""
    return 2 * cycle.dx - cycle.dy * hexagonal, 2 * cycle.dy


def _reach(
    engine: Engine, world: World, times: list[int], cycle: Cycle | None
) -> Task[Rect | None]:
    """The frame that holds the cells at all these times, as seen from a spaceship among them."""
    frames, count = [], len(times)
    for index, after in enumerate(times):
        yield from stage(wind(engine, world, after), index / count, (index + 1) / count)
        if frame := tight_frame(world, engine.bounds(), engine.raster):
            frames.append(_drawn_back(frame, world, cycle, after) if cycle else frame)
        yield (index + 1) / count
    return joined(*frames) if frames else None


def _drawn_back(frame: Rect, world: World, cycle: Cycle, after: int) -> Rect:
    """Less the way that the window has glided by then, which need not be whole cells."""
    across, down = _drift(cycle, hexagonal=is_hexagonal(world))
    x, part_x = divmod(-across * after, 2 * cycle.period)
    y, part_y = divmod(-down * after, 2 * cycle.period)
    return Rect(frame.x + x, frame.y + y, frame.width + bool(part_x), frame.height + bool(part_y))


def _glided(window: Rect, scale: Scale, cycle: Cycle | None, after: int) -> Rect:
    if not cycle:
        return window
    across, down = _drift(cycle, hexagonal=scale.hexagonal)
    whole = 2 * cycle.period << scale.shrink
    dx, dy = across * after * scale.side // whole, down * after * scale.pitch // whole
    return window._replace(x=window.x + dx, y=window.y + dy)


def _scale(world: World, options: Options, frame: Rect, count: int) -> Scale:
    most = isqrt(limits.GIF_PIXELS // count)
    sizes = min(_USUAL_SIZE, most), min(_ROOMY_SIZE, most)
    scale = scale_for(world, options, frame, *sizes)
    if (window := scale.window(frame)).area * count > limits.GIF_PIXELS:
        raise LifeError("picture.tooLong", frames=count, width=window.width, height=window.height)
    return scale


def _repeat(engine: Engine, film: Film, step: int) -> Task[int | None]:
    """The shots after which the window repeats, if it keeps that up for twice the film's length."""
    view, most, seen = film.scale.viewport(film.shots[0].window), len(film.shots), []
    for index in range(2 * most):
        yield from stage(wind(engine, film.world, index * step), *[index / most / 2] * 2)
        seen.append(blake2b(engine.raster(view)).digest())
        if index == most and seen[0] not in seen[1:]:
            return None
        yield index / most / 2
    return next((count for count in range(1, most + 1) if seen[count:] == seen[:-count]), None)
