"""Going back in time, which only what repeats can do: each object is put where it once was."""

from dataclasses import replace

from life import limits
from life.analysis.fate import without_history
from life.analysis.orbits import Cells, Thing, orbit_of_whole, pattern_with, period_unit
from life.analysis.runner import Budget, Runner
from life.analysis.separation import Separator, connected_components
from life.engines import pool
from life.errors import LifeError
from life.tasks import Task
from life.topology import is_plain_torus
from life.world import World

_HORIZONS = (None, 0, 4, 32, 256)
"""The envelopes by which objects are told apart. None takes the whole as one. A fleet that is about
to collide needs a short one, and a shuttle or a glider in a loop of reflectors a long one."""
_BUDGET = Budget(0, limits.SEARCH_SECONDS, limits.SEARCH_CELLS)


def rewound(world: World, generations: int) -> Task[World]:
    """The world that becomes this one in so many generations, with no object meeting another.

    Its generation stops at 0. Trails and marks stay where they are.
    """
    if not (generations and world.pattern):
        return _dated(world, generations)
    live = without_history(world)
    if live.pattern.population > limits.REWOUND_CELLS:
        raise LifeError("rewind.tooLarge", limit=f"{limits.REWOUND_CELLS:,}")
    # Only the parity matters, and the past may lie before generation 0.
    now = replace(live, generation=2 * generations + world.generation % 2)
    separator, reached = Separator(now.rule), []
    for horizon in _HORIZONS:
        runner = Runner(now, _BUDGET)
        things = yield from runner.within_budget(_things(runner, separator, horizon))
        if things is not None and (yield from _at(things, now, 0)) == now:
            reached.append((yield from _clear_for(things, now, generations)))
            if reached[-1] == generations:
                earlier = yield from _at(things, now, generations)
                pattern = world.pattern - live.pattern | earlier.pattern
                return _dated(replace(world, pattern=pattern), generations)
    if reached:
        raise LifeError("rewind.meets", most=f"{max(reached):,}")
    raise LifeError("rewind.notPeriodic", period=f"{limits.REWOUND_PERIOD:,}")


def _dated(world: World, back: int) -> World:
    generation = world.generation - back
    return replace(world, generation=max(generation, generation % period_unit(world.rule)))


def _things(runner: Runner, separator: Separator, horizon: int | None) -> Task[list[Thing] | None]:
    world, longest = runner.start, limits.REWOUND_PERIOD
    if horizon is None:
        whole = yield from orbit_of_whole(world, longest)
        return [whole] if whole else None
    middle, envelope = yield from runner.envelope(world, horizon)
    found = yield from connected_components(middle, envelope)
    things, rest = yield from separator.separate(found, middle.generation, longest, or_nothing=True)
    return None if rest else things


def _at(things: list[Thing], now: World, back: int) -> Task[World]:
    """A plain torus brings cells round. Any other edge cuts them off, as a meeting would."""
    board, generation, cells = now.topology, now.generation - back, Cells()
    left, top, width, height = board.rect
    for band in (band for thing in things for band in thing.at(generation).bands()):
        part = band.cells()
        if is_plain_torus(board):
            part = {
                (left + (x - left) % width, top + (y - top) % height): state
                for (x, y), state in part.items()
            }
        cells |= part
        yield 0
    pattern = yield from pattern_with(cells)
    return replace(now, pattern=pattern.crop(board.rect), generation=generation)


def _clear_for(things: list[Thing], now: World, most: int) -> Task[int]:
    """How far back the things go without meeting, as running them forwards again shows."""

    def leads(further: int, nearer: int) -> Task[bool]:
        later = yield from pool.evolve((yield from _at(things, now, further)), further - nearer)
        return later == (yield from _at(things, now, nearer))

    # In doubling steps, so that a collision is never run for much longer than it lies back.
    clear, blocked = 0, most + 1
    while blocked - clear > 1:
        further = min(most, 2 * clear + 1) if blocked > most else (clear + blocked) // 2
        holds = yield from leads(further, clear)
        clear, blocked = (further, blocked) if holds else (clear, further)
    return clear
