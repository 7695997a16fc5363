"""The objects that a pattern leaves when it has settled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from life import limits
from life.analysis import fate
from life.analysis.growth import Growth
from life.analysis.kinds import ObjectKind, kinds_of
from life.analysis.motion import speed_of
from life.analysis.names import name_of
from life.analysis.orbits import AT_A_TIME, Thing, cells_in, population_at
from life.analysis.runner import Budget, Runner
from life.analysis.separation import Separator, cells_of, connected_components
from life.errors import LifeError
from life.pattern import Pattern
from life.rules.rule import Rule, definition_of
from life.tasks import Task, in_batches, stage
from life.topology import is_plain_torus
from life.world import World

_LONGEST_HORIZON = 2_048
_UNSETTLED_HORIZONS = (0, 4)
_LONGEST_UNSETTLED = 200


@dataclass(frozen=True)
class Tally:
    """One kind of object, and how many there are of it."""

    code: str
    """Its apgcode, or for an object that has none a longer code made in the same way."""
    count: int
    name: str | None
    type: str
    period: int
    speed: str | None
    pattern: Pattern = field(repr=False)


@dataclass(frozen=True)
class Census:
    tallies: tuple[Tally, ...]
    """The commonest first."""
    settled: bool
    generation: int
    """When it settled, or else when it was counted."""
    unresolved: int
    """Cells that are in none of the objects."""
    already_settled: bool = False
    """It was given settled, so it came to rest at `generation` or at some time before."""

    @property
    def objects(self) -> dict[str, int]:
        """How many there are of each code."""
        return {tally.code: tally.count for tally in self.tallies}


class Survey(NamedTuple):
    """A census, and where its objects are."""

    census: Census
    things: dict[str, list[Thing]]


def census(
    world: World,
    *,
    generations: int = limits.SEARCH_GENERATIONS,
    seconds: float = limits.SEARCH_SECONDS,
) -> Task[Census]:
    """Run the world until it settles, and count its objects.

    >>> from life import read
    >>> from life.tasks import finish
    >>> finish(census(read("3o$bo!"))).objects
    {'xp2_7': 4}
    """
    return (yield from survey(world, budget_of(generations, seconds))).census


def budget_of(generations: int, seconds: float) -> Budget:
    if generations < 0:
        raise LifeError("generation.negative")
    if not seconds > 0:
        raise LifeError("analysis.seconds", seconds=seconds)
    return Budget(generations, seconds, limits.SEARCH_CELLS)


def type_of(period: int, *, moves: bool) -> str:
    return "spaceship" if moves else "oscillator" if period > 1 else "still life"


def tallied(counts: Iterable[tuple[ObjectKind, int]], rule: Rule) -> tuple[Tally, ...]:
    hexagonal = definition_of(rule).hexagonal
    return tuple(
        Tally(
            kind.code,
            count,
            name_of(kind, rule),
            type_of(kind.period, moves=bool(kind.dx)),
            kind.period,
            speed_of(kind.period, kind.dx, kind.dy, hexagonal=hexagonal),
            kind.pattern,
        )
        for kind, count in sorted(counts, key=lambda each: (-each[1], each[0].period, each[0].code))
    )


def survey(world: World, budget: Budget) -> Task[Survey]:
    """A pattern that does not settle is counted where the search for its end stopped."""
    world = yield from fate.checked_start(world)
    runner, separator = Runner(world, budget), Separator(world.rule)
    ash = yield from stage(runner.within_budget(fate.quick_ash(runner)), 0, 0)
    end = ash or (yield from stage(runner.within_budget(_end(runner, separator)), 0, 0.8))
    counter = Runner(
        runner.latest, budget._replace(seconds=max(budget.seconds, limits.SEARCH_SECONDS))
    )
    counted = yield from stage(counter.within_budget(_count(counter, separator, end)), 0.8, 1)
    if not counted:
        raise LifeError("analysis.tooLarge", generation=runner.looked)
    found = counted.census
    is_as_given = found.settled and found.generation == world.generation
    return counted._replace(census=replace(found, already_settled=is_as_given))


def settling_time(world: World, budget: Budget) -> Task[int | None]:
    """The generation that its census would give, if it settles within the budget."""
    runner = Runner(fate.without_history(world), budget)
    ash = yield from runner.within_budget(fate.quick_ash(runner))
    end = ash or (yield from runner.within_budget(_end(runner, Separator(runner.start.rule))))
    return end.world.generation if isinstance(end, fate.Ash | fate.Periodic) else None


def plain_ash(runner: Runner) -> Task[Census | Growth | None]:
    """The census of what settles, without the kernels for soups, which are tested against it."""
    separator = Separator(runner.start.rule)
    # A rule that sees far is slow to follow in Python, and that is not charged to the budget.
    end = yield from (_end if runner.start.rule.radius == 1 else fate.pursued)(runner, separator)
    if end is None or isinstance(end, Growth):
        return end
    counted = yield from _count(runner, separator, end)
    return counted.census if counted else None


def made_so_far(world: World, growth: Growth, budget: Budget) -> Task[Survey | None]:
    """What a gun or a puffer has sent out by now."""
    runner = Runner(fate.without_history(world), budget)
    return (
        yield from runner.within_budget(_unsettled(runner, Separator(runner.start.rule), growth))
    )


def _end(runner: Runner, separator: Separator) -> Task[fate.Fate | None]:
    cycle = yield from fate.followed(runner)
    topology = runner.start.topology
    goes_on = topology.is_infinite_plane or is_plain_torus(topology)
    if cycle and (goes_on or not (cycle.dx or cycle.dy)):
        return cycle
    return (yield from fate.pursued(runner, separator))


def _count(runner: Runner, separator: Separator, end: fate.Fate | None) -> Task[Survey | None]:
    if isinstance(end, fate.Ash):
        return (yield from _listed(end.world, end.things, 0, settled=True))
    if not isinstance(end, fate.Periodic):
        return (yield from _unsettled(runner, separator, end))
    world, period = end.world, min(end.period, _LONGEST_HORIZON)
    # A short look is enough for ash, and keeps gliders' tracks on a torus from tying it together.
    horizon = min(4, period)
    while True:
        longest = horizon if horizon < period else end.period
        things = yield from _objects(runner, separator, world, horizon, longest)
        rest = world.pattern.population - (yield from population_at(things, world.generation))
        if horizon == period or (not rest and (yield from _go_on(runner, things, end, period))):
            return (yield from _listed(world, things, rest, settled=True))
        horizon = min(4 * horizon, period)


def _objects(
    runner: Runner, separator: Separator, world: World, horizon: int, longest: int
) -> Task[list[Thing]]:
    middle, envelope = yield from runner.envelope(world, horizon)
    found = yield from connected_components(middle, envelope)
    return (yield from separator.separate(found, middle.generation, longest)).things


def _go_on(runner: Runner, things: list[Thing], cycle: fate.Periodic, span: int) -> Task[bool]:
    """Whether the objects are left alone. A glider in a loop of reflectors only seems to be."""
    world = cycle.world
    whole = fate.as_one(fate.Ash(world, things)) if things else cycle
    if whole and whole.motion == cycle.motion:
        return True
    populations, last = yield from runner.populations(world, span)
    return (yield from fate.account_for(things, populations, last.generation))


def _unsettled(runner: Runner, separator: Separator, growth: Growth | None) -> Task[Survey | None]:
    """The objects that stand clear in the runner's first world. Of a gun, only what it has made."""
    world = runner.start
    if world.pattern.population > limits.SEARCH_CELLS:
        return None
    cells = yield from cells_of(world.pattern)
    best: list[Thing] = []
    most = 0
    for horizon in _UNSETTLED_HORIZONS:
        things = []
        for thing in (yield from _objects(runner, separator, world, horizon, _LONGEST_UNSETTLED)):
            own = yield from cells_in(thing.at(world.generation))
            things += [thing] * (own.items() <= cells.items())
        if (count := (yield from population_at(things, world.generation))) > most:
            best, most = things, count
    if growth and growth.emits:
        kinds, made = (yield from kinds_of(best, world.rule)), dict(growth.emits)
        best = [thing for thing, kind in zip(best, kinds, strict=True) if kind in made]
    rest = world.pattern.population - (yield from population_at(best, world.generation))
    return (yield from _listed(world, best, rest, settled=False))


def _listed(world: World, things: Sequence[Thing], rest: int, *, settled: bool) -> Task[Survey]:
    kinds = yield from kinds_of(things, world.rule)
    by_code = defaultdict(list)
    counts = Counter[ObjectKind]()
    for batch in in_batches(range(len(things)), AT_A_TIME):
        for at in batch:
            by_code[kinds[at].code].append(things[at])
            counts[kinds[at]] += 1
        yield 0
    tallies = tallied(counts.items(), world.rule)
    return Survey(Census(tallies, settled, world.generation, rest), by_code)
