"""Planning a film, for a GIF, a live thumbnail or a player: which generations it shows, and how
the camera moves, so that whatever repeats itself loops without a seam.

An oscillator is shown for one period. So is a spaceship, while the camera glides along with it.
Anything else runs for a while before a camera that stands still.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from math import gcd
from typing import NamedTuple, TypeVar

from life import limits
from life.analysis.orbits import Motion
from life.engines import choice, pool
from life.engines.engine import Engine
from life.formats.pasting import next_paste, run_for
from life.geometry import Point, Rect
from life.pictures.scale import Scale
from life.tasks import Task, stage
from life.world import World, check_generation

T = TypeVar("T")


class Film(NamedTuple):
    """A still picture is a film of one frame."""

    world: World
    times: Sequence[int] = (0,)
    """For each frame, the generations from the start."""
    motion: Motion | None = None
    """How it repeats, if it loops without a seam."""
    captions: Sequence[str] = ()
    """For each frame, if there are any."""
    holds: Sequence[tuple[int, int]] = ()
    """The frames at which it waits, each with the milliseconds."""

    def delays(self, usual: int) -> list[int]:
        """Milliseconds for each frame."""
        holds = dict(self.holds)
        return [max(usual, holds.get(index, 0)) for index in range(len(self.times))]

    def camera(self, after: int, side: int = 1, pitch: int = 1, *, hexagonal: bool) -> Point:
        """How far the camera has gone, rounded down, where a cell measures `side` by `pitch`."""
        period, dx, dy = self.motion or (1, 0, 0)
        half_cells = 2 * dx - dy * hexagonal
        return half_cells * after * side // (2 * period), dy * after * pitch // period

    def window_at(self, after: int, scale: Scale, first: Rect) -> Rect:
        """The pixels that the camera sees then, if it starts with these."""
        x, y = self.camera(after, scale.side, scale.pitch, hexagonal=scale.hexagonal)
        return first._replace(x=first.x + (x >> scale.shrink), y=first.y + (y >> scale.shrink))

    def reach(self, scenes: Iterable[Rect | None], *, hexagonal: bool) -> Rect | None:
        """What the camera must see at the start, to have each frame's scene in view in its turn."""
        seen = []
        for after, scene in zip(self.times, scenes, strict=True):
            if scene:
                # It can stand between cells, so allow for its place rounded each way.
                for sign in (1, -1):
                    x, y = self.camera(sign * after, hexagonal=hexagonal)
                    seen.append(scene._replace(x=scene.x - sign * x, y=scene.y - sign * y))
        return reduce(Rect.joined, seen) if seen else None

    def watch(self, look: Callable[[Engine], T], engine: str = choice.DEFAULT) -> Task[list[T]]:
        """Run it, and give what `look` makes of each frame."""
        seen, count = [], len(self.times)
        with pool.borrow(self.world, engine) as running:
            for index, after in enumerate(self.times):
                yield from stage(self.wind(running, after), index / count, (index + 1) / count)
                seen.append(look(running))
                yield (index + 1) / count
        return seen

    def wind(self, engine: Engine, after: int) -> Task[None]:
        """Bring an engine that began with the film's world to this many generations after that."""
        wanted = self.world.generation + after
        if engine.generation > wanted:
            engine.load(self.world)
        yield from run_for(engine, self.world, wanted - engine.generation)


def plan(world: World, motion: Motion | None, step: int, frames: int) -> Film:
    """Whole periods of the motion, at `step` generations a frame. With none, so many `frames`."""
    times: Sequence[int]
    if not motion:
        times = range(0, frames * step, step)
    elif (count := motion.period // gcd(motion.period, step)) <= limits.GIF_FRAMES:
        times = range(0, count * step, step)
    else:
        times = spread(motion.period, step)
    check_generation(world.generation + times[-1])
    return Film(world, times, motion)


def spread(length: int, step: int, most: int = limits.GIF_FRAMES) -> list[int]:
    """Times spread evenly over so many generations: about `step` apart, or else `most` of them."""
    count = min(most, -(-length // step))
    return [index * length // count for index in range(count)]


def find_motion(world: World, seconds: float = limits.GIF_SEARCH_SECONDS) -> Task[Motion | None]:
    """How the world repeats from now on, if that shows in time. A paste to come rules it out."""
    from life.analysis.identify import identify  # Large, and the library's films do without it.

    if next_paste(world, world.generation) is not None:
        return None
    found, board = (yield from identify(world, seconds=seconds)), world.topology
    if found.type not in ("empty", "still life", "oscillator", "spaceship"):
        return None
    if (found.dx and board.width) or (found.dy and board.height):
        # The board's edges would glide by with the ship, so wait for it to come round instead.
        return Motion(found.lap, 0, 0) if found.lap else None
    return Motion(found.period or 1, found.dx, found.dy)
