"""Whether some cells of a board are disturbed, and when they are restored: a catalyst's test."""

from dataclasses import replace
from typing import NamedTuple

from life import limits
from life.analysis.fate import without_history
from life.analysis.orbits import orbit_of_whole, pattern_at
from life.engines import pool
from life.errors import LifeError
from life.formats import pasting
from life.geometry import Rect
from life.pattern import Pattern, tree_of, with_states
from life.render.raster import rasterise, viewport_over
from life.rules.rule import definition_of
from life.tasks import Task, stage
from life.world import World


class Disturbance(NamedTuple):
    first: int
    """The first generation in which the cells differ."""
    restored: int | None
    """The first after that in which they are right again."""


class Restoration(NamedTuple):
    disturbances: list[Disturbance]
    last: int
    """The last generation that was looked at."""
    period: int
    """That of the cells, if they are an oscillator, and otherwise 1."""


def restoration(world: World, box: Rect, generations: int) -> Task[Restoration]:
    """Run the whole world, and watch the cells in the box with the dead ones that touch them."""
    definition = definition_of(world.rule)
    phases = yield from _phases(replace(world, pattern=world.pattern.crop(box)))
    used = Pattern()
    for phase in phases:
        used |= phase
        yield 0
    watched = used
    for dx, dy in definition.offsets:
        if max(abs(dx), abs(dy)) == 1:
            watched |= used.shift(dx, dy)
    around = watched.bounds or box
    others = with_states(world.pattern.crop(around), definition.states.unmarked) - used
    view = viewport_over(around.overlap(world.topology.rect), 0)

    def number(pattern: Pattern) -> int:
        return int.from_bytes(rasterise(tree_of(pattern), view))

    mask = number(with_states(watched - others, lambda _: 255))
    expected = [*map(number, phases)]
    unmarked = bytes(map(definition.states.unmarked, range(limits.STATES)))
    found: list[Disturbance] = []
    age = longest = 0
    is_disturbed = False
    with pool.borrow(world) as engine:
        # An eater that is fed for ever must not seem lost because the limit falls in a meal.
        while age < generations + longest * is_disturbed:
            done = min(1, age / generations)
            yield from stage(pasting.run_for(engine, world, 1), done, done)
            age += 1
            seen = int.from_bytes(engine.raster(view).translate(unmarked)) & mask
            was_disturbed, is_disturbed = is_disturbed, seen != expected[age % len(phases)]
            if is_disturbed and not was_disturbed:
                found.append(Disturbance(engine.generation, None))
            elif was_disturbed and not is_disturbed:
                found[-1] = found[-1]._replace(restored=engine.generation)
                longest = max(longest, engine.generation - found[-1].first)
            yield done
    return Restoration(found, world.generation + age, len(phases))


def _phases(selected: World) -> Task[list[Pattern]]:
    """What the cells should be in each generation: an oscillator goes on, and all else stays."""
    world = without_history(selected)
    if not (bounds := world.pattern.bounds):
        raise LifeError("restoration.empty")
    if max(bounds.width, bounds.height) > limits.WATCHED_SIDE:
        raise LifeError("restoration.tooLarge", side=limits.WATCHED_SIDE)
    thing = yield from orbit_of_whole(world, limits.WATCHED_PERIOD)
    if not thing or thing.orbit.moves:
        return [world.pattern]
    phases = []
    for age in range(thing.orbit.period):
        phases += [(yield from pattern_at([thing], world.generation + age))]
    return phases
