"""What becomes of a world in the end.

A small pattern is simply followed until it repeats. Any other goes to an engine, which alternates
ever longer leaps with ever longer close looks. Once a look finds only objects that will never
meet, or a board that repeats, bisection finds the generation in which that began.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import lcm
from typing import NamedTuple, TypeAlias

from life.analysis import motion
from life.analysis.ash import ALLOWANCE, borrow_counter
from life.analysis.growth import Growth, explain_growth, stays_linear
from life.analysis.orbits import (
    LARGEST_AREA,
    Motion,
    Thing,
    follow,
    orbit_of_whole,
    pattern_at,
    period_unit,
    place_whole,
    population_at,
)
from life.analysis.runner import Runner
from life.analysis.separation import Separator, connected_components
from life.pattern import Pattern, highest_state, with_states
from life.quadtree.memos import in_slices
from life.rules.rule import definition_of, rule_of
from life.tasks import Task, stage
from life.topology import is_plain_torus
from life.world import World, check_cells

_FIRST_LOOK = 64
_SHORT_HORIZONS = (8, 32)
_LONGEST_FOLLOWED = 2**16


class Periodic(NamedTuple):
    """From this world on, the whole of it repeats. It may be empty."""

    world: World
    period: int
    dx: int = 0
    dy: int = 0

    @property
    def motion(self) -> Motion:
        return Motion(self.period, self.dx, self.dy)


class Ash(NamedTuple):
    """From this world on, there are only these objects, which never meet."""

    world: World
    things: list[Thing]


Fate: TypeAlias = Periodic | Ash | Growth


def without_history(world: World) -> World:
    """Marks, trails and labels decide nothing, so they are left out. If only live cells remain,
    the pattern is one of the two-state rule."""
    definition = definition_of(world.rule)
    if not definition.base:
        return world
    cells = with_states(world.pattern, definition.states.unmarked)
    rule = definition.unmarked if highest_state(cells) > 1 else definition.base
    return replace(world, pattern=cells, rule=rule_of(rule))


def checked_start(world: World) -> Task[World]:
    def start() -> World:
        check_cells(world)
        return without_history(world)

    return stage(in_slices(start), 0, 0)


def quick_ash(runner: Runner) -> Task[Ash | None]:
    """The fate of a pattern that settles as a soup does, if the kernels for soups can run it."""
    world, bounds = runner.start, runner.start.pattern.bounds
    is_small = bounds and bounds.area <= LARGEST_AREA and world.pattern.population < ALLOWANCE.cells
    if not (is_small and world.topology.is_infinite_plane):
        return None
    most = ALLOWANCE._replace(
        generations=min(ALLOWANCE.generations, runner.last - world.generation)
    )
    placed = yield from place_whole(world.pattern, world.rule)
    with borrow_counter(world.rule) as counter:
        ash = placed and counter and (yield from counter.ash_of(placed, world.generation, most))
    if not ash:
        return None
    generation, things = ash
    pattern = yield from pattern_at(things, generation)
    return Ash(replace(world, pattern=pattern, generation=generation), things)


def followed(runner: Runner) -> Task[Periodic | None]:
    """The fate of a pattern that stays small and clear of the board's edges."""
    world = runner.start
    if definition_of(world.rule).fills_empty_space:
        return None
    if not world.pattern:
        return Periodic(world, 1)
    placed = yield from place_whole(world.pattern, world.rule)
    room = (
        None if world.topology.is_infinite_plane else world.topology.rect.grown(-world.rule.radius)
    )
    limit = min(_LONGEST_FOLLOWED, runner.last - world.generation)
    end = placed and (yield from follow(placed, world.rule, world.generation, limit, room))
    if end is None:
        return None
    if isinstance(end, int):
        runner.looked = end
        return Periodic(replace(world, pattern=Pattern(), generation=end), 1)
    orbit, runner.looked = end.orbit, end.generation + end.orbit.period
    pattern = yield from pattern_at([end], end.generation)
    first = replace(world, pattern=pattern, generation=end.generation)
    return Periodic(first, orbit.period, orbit.dx, orbit.dy)


def clear_until(ship: Periodic) -> Task[int | None]:
    """The generation in which a spaceship comes to an edge that may change it, if it ever does."""
    world, period, dx, dy = ship
    board = world.topology
    if is_plain_torus(board) or not ((dx and board.width) or (dy and board.height)):
        return None
    if not (thing := (yield from orbit_of_whole(world, period))):
        return world.generation + 1
    room, times = board.rect.grown(-world.rule.radius), []
    for generation in range(world.generation, world.generation + period):
        rect = thing.at(generation).rect
        across = room.right - rect.right if dx > 0 else rect.x - room.x
        down = room.bottom - rect.bottom if dy > 0 else rect.y - room.y
        laps = min(gap // abs(shift) for gap, shift in ((across, dx), (down, dy)) if shift)
        times.append(generation + (laps + 1) * period)
    return max(min(times), world.generation + 1)


def pursued(runner: Runner, separator: Separator) -> Task[Fate | None]:
    """The fate of any pattern, or None if it has none within the budget's generations."""
    world, look = runner.start, _FIRST_LOOK
    before, judging = [world.pattern.population], 0.0
    while (left := runner.last - world.generation) > 0:
        began = runner.spent
        populations, world = yield from runner.populations(world, min(look, left))
        runner.latest = world
        looking = runner.spent - began
        may_sort = 3 * judging <= runner.spent and _is_level(populations, before)
        if fate := (yield from _judged(runner, separator, world, populations, may_sort=may_sort)):
            return fate
        judging += runner.spent - began - looking
        leap = min(look * look // 32, runner.last - world.generation - look)
        # A leap makes a growing pattern larger, and every later look at it slower.
        patience = (runner.spent - began) / (4 if min(populations) > max(before) else 1)
        world = yield from runner.after(world, max(0, leap), patience)
        look, before = look + look // 2, populations
    return None


def _judged(
    runner: Runner, separator: Separator, world: World, populations: list[int], *, may_sort: bool
) -> Task[Fate | None]:
    """`populations` lead up to the world. With `may_sort`, seek ash even if they never repeat."""
    rhythm = yield from _rhythm(populations, period_unit(world.rule))
    gain = populations[-1] - populations[-1 - rhythm]
    on_plane = world.topology.is_infinite_plane
    if not world.pattern and not definition_of(world.rule).fills_empty_space:
        return (yield from _from_the_first(runner, Periodic(world, 1)))
    if gain:
        if gain > 0 and on_plane and (yield from stays_linear(runner, world, rhythm, gain)):
            gained = sum(populations[-rhythm:]) - sum(populations[-2 * rhythm : -rhythm])
            runner.growth = Fraction(gained, rhythm**2)
            return (yield from explain_growth(runner, separator, world, rhythm, runner.growth))
        return None
    if rhythm:
        # On a board with joined edges, spaceships take many periods to come round.
        tries = 8 if world.topology.kind == "P" else max(8, 4 * len(populations) // rhythm)
        cycle = yield from _convoy(runner, separator, world, len(populations))
        if cycle := cycle or (yield from _cycle(runner, world, rhythm, tries)):
            return (yield from _from_the_first(runner, cycle))
    if not on_plane or not (rhythm or may_sort):
        return None
    # Many oscillators together can have a period too long to show in the population.
    longest = max(8, min(4 * rhythm, len(populations))) if rhythm else len(populations) // 4
    # A short envelope keeps apart spaceships that follow one another. A long one joins a shuttle.
    for horizon in (*(short for short in _SHORT_HORIZONS if short < longest), longest):
        middle, envelope = yield from runner.envelope(world, horizon)
        found = yield from connected_components(middle, envelope)
        things, rest = yield from separator.separate(
            found, middle.generation, len(populations), or_nothing=True
        )
        if rest or not (yield from motion.keep_apart(things, world.rule.radius)):
            continue
        # An envelope that spans every period proves them apart. Otherwise the populations must.
        slowest = max(thing.orbit.period for thing in things) if things else 0
        lately = populations[-max(longest, slowest) :]
        if slowest <= horizon or (yield from account_for(things, lately, world.generation)):
            return (yield from _ash(runner, middle, things))
    return None


def account_for(things: list[Thing], populations: Sequence[int], last: int) -> Task[bool]:
    """Whether the things, left alone, have these populations up to the last generation."""
    for generation, population in enumerate(populations, last + 1 - len(populations)):
        if (yield from population_at(things, generation)) != population:
            return False
    return True


def _is_level(populations: list[int], before: list[int]) -> bool:
    spread = min(max(each) - min(each) for each in (populations, before))
    return 8 * abs(sum(populations) / len(populations) - sum(before) / len(before)) < spread


def _rhythm(populations: Sequence[int], unit: int) -> Task[int]:
    """The shortest period in which the population has lately gained what it did in the last, or 0.

    The gain may depend on the phase: in a stream of spaceships, all swell and shrink together.
    """
    count = len(populations)
    for period in range(unit, (count - max(24, count // 8)) // 2, unit):
        if all(
            populations[at] + populations[at - 2 * period] == 2 * populations[at - period]
            for at in range(max(2 * period, count // 2), count)
        ):
            return period
        yield 0
    return 0


def _cycle(runner: Runner, world: World, rhythm: int, tries: int) -> Task[Periodic | None]:
    """The first multiple of the rhythm after which the very same cells are back."""
    topology, later = world.topology, world
    may_move = topology.is_infinite_plane or is_plain_torus(topology)
    for _ in range(tries):
        later = yield from runner.after(later, rhythm)
        period = later.generation - world.generation
        old, new = world.pattern.bounds, later.pattern.bounds
        if later.pattern == world.pattern:
            return Periodic(world, period)
        if may_move and old and new and (old.width, old.height) == (new.width, new.height):
            dx, dy = new.x - old.x, new.y - old.y
            is_possible = max(abs(dx), abs(dy)) <= period * world.rule.radius
            moved = in_slices(partial(world.pattern.shift, dx, dy))
            if is_possible and (yield from moved) == later.pattern:
                return Periodic(world, period, dx, dy)
    return None


def _convoy(
    runner: Runner, separator: Separator, world: World, longest: int
) -> Task[Periodic | None]:
    """Spaceships that go round a torus together, which its seams would hide from `_cycle`."""
    if world.topology.is_infinite_plane or not is_plain_torus(world.topology):
        return None
    found = yield from connected_components(world, world.pattern)
    things, _ = yield from separator.separate(found, world.generation, longest, or_nothing=True)
    cycle = as_one(Ash(world, things)) if things else None
    return (
        cycle if cycle and (cycle.dx or cycle.dy) and (yield from _holds(runner, cycle)) else None
    )


def as_one(ash: Ash) -> Periodic | None:
    """Objects that all keep the same pace repeat as a whole."""
    orbits = {id(thing.orbit): thing.orbit for thing in ash.things}.values()
    velocity, *others = set(map(motion.velocity, orbits))
    period = lcm(*(orbit.period for orbit in orbits))
    dx, dy = (int(part * period) for part in velocity)
    return None if others else Periodic(ash.world, period, dx, dy)


def _holds(runner: Runner, cycle: Periodic) -> Task[bool]:
    world, period, dx, dy = cycle
    later = yield from runner.after(world, period)
    moved = yield from in_slices(lambda: motion.moved(world.pattern, dx, dy, world.topology))
    return later.pattern == moved


def _from_the_first(runner: Runner, cycle: Periodic) -> Task[Periodic]:
    def repeats(world: World) -> Task[bool]:
        return _holds(runner, cycle._replace(world=world))

    return cycle._replace(world=(yield from runner.earliest(cycle.world, repeats)))


def _ash(runner: Runner, world: World, things: list[Thing]) -> Task[Ash]:
    def is_just_those(earlier: World) -> Task[bool]:
        if (yield from population_at(things, earlier.generation)) != earlier.pattern.population:
            return False
        return (yield from pattern_at(things, earlier.generation)) == earlier.pattern

    return Ash((yield from runner.earliest(world, is_just_those)), things)
