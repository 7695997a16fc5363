"""What a pattern is."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import lcm
from operator import or_

from life import limits
from life.analysis import fate, motion
from life.analysis.census import Tally, budget_of, tallied, type_of
from life.analysis.growth import Growth
from life.analysis.kinds import kind_of, kinds_of
from life.analysis.motion import speed_of
from life.analysis.names import name_of, name_of_cells
from life.analysis.orbits import Thing, orbit_of_whole, pattern_at
from life.analysis.runner import Budget, Runner
from life.analysis.separation import Separator
from life.analysis.traits import catagolue_page, traits_of
from life.pattern import Pattern, with_states
from life.quadtree.memos import in_slices
from life.rules.rule import Rule, definition_of, plane_count
from life.tasks import Task, stage
from life.world import World

_LONGEST_MEASURED = 2**16
_MOST_CELLS_NAMED = 2_000


@dataclass(frozen=True)
class Identity:
    """docs/inspect.md describes each field. Those that do not apply are None or empty."""

    type: str
    looked: int
    period: int | None = None
    dx: int = 0
    dy: int = 0
    speed: str | None = None
    generation: int | None = None
    apgcode: str | None = None
    name: str | None = None
    becomes: str | None = None
    heat: float | None = None
    volatility: float | None = None
    population: tuple[int, int] | None = None
    lap: int | None = None
    growth: float | None = None
    emits: tuple[Tally, ...] = ()
    mod: int | None = None
    strict_volatility: float | None = None
    rules: tuple[str, str] | None = None
    catagolue: str | None = None


def identify(
    world: World,
    *,
    generations: int = limits.SEARCH_GENERATIONS,
    seconds: float = limits.SEARCH_SECONDS,
) -> Task[Identity]:
    """Look ahead for at most so many generations and seconds, and say what the pattern is.

    >>> from life import read
    >>> from life.tasks import finish
    >>> found = finish(identify(read("bo$2bo$3o!")))
    >>> found.type, found.period, found.speed, found.apgcode, found.name
    ('spaceship', 4, 'c/4 diagonal', 'xq4_153', 'Glider')
    """
    return (yield from examine(world, budget_of(generations, seconds)))[0]


def examine(world: World, budget: Budget) -> Task[tuple[Identity, fate.Fate | None]]:
    start = yield from fate.checked_start(world)
    runner = Runner(start, budget)
    end = yield from stage(runner.within_budget(_fate(runner)), 0, 0.9)
    end = end or (Growth(runner.growth) if runner.growth else None)
    identity = yield from stage(_outline(end, runner), 0.9, 0.9)
    if isinstance(end, fate.Ash) and (cycle := fate.as_one(end)):
        end = cycle
    if isinstance(end, fate.Periodic) and end.world.pattern:
        thing = yield from stage(_alone(end), 0.9, 0.9)
        if thing:
            identity = yield from stage(_described(identity, thing, end.world.rule), 0.9, 0.9)
        # The answer is known by now, and only lacks these figures if they take too long.
        meter = Runner(end.world, budget)
        measuring = meter.within_budget(_measured(identity, end, thing, meter))
        identity = (yield from stage(measuring, 0.9, 1)) or identity
    if identity.type == "settles":
        identity = replace(identity, name=None, becomes=identity.name)
    if not identity.name:
        identity = replace(identity, name=name_of_cells(start.pattern, start.rule))
    return replace(
        identity, apgcode=None, catagolue=None
    ) if world.rule.states > 2 else identity, end


def _fate(runner: Runner) -> Task[fate.Fate | None]:
    cycle = yield from fate.followed(runner)
    return cycle or (yield from fate.pursued(runner, Separator(runner.start.rule)))


def _outline(end: fate.Fate | None, runner: Runner) -> Task[Identity]:
    start, looked = runner.start, runner.looked
    hexagonal = definition_of(start.rule).hexagonal
    if end is None:
        return Identity("unknown", looked)
    if isinstance(end, Growth):
        _, period, dx, dy, emits = end
        kind = "linear growth" if not period else "puffer" if dx or dy else "gun"
        speed = speed_of(period or 1, dx, dy, hexagonal=hexagonal)
        made = tallied(emits, start.rule)
        return Identity(kind, looked, period, dx, dy, speed, growth=float(end.rate), emits=made)

    since = end.world.generation
    if isinstance(end, fate.Ash):
        if not (cycle := fate.as_one(end)):
            ships = [thing for thing in end.things if thing.orbit.moves]
            periods = [thing.orbit.period for thing in end.things if not thing.orbit.moves]
            leaving = Counter((yield from kinds_of(ships, start.rule)))
            period, made = lcm(*periods) if periods else None, tallied(leaving.items(), start.rule)
            return Identity("settles", looked, period, generation=since, emits=made)
        end = cycle
    world, period, dx, dy = end
    is_now = since == start.generation
    if not world.pattern and period == 1:
        return Identity("empty", looked) if is_now else Identity("dies", looked, generation=since)
    return Identity(
        type_of(period, moves=bool(dx or dy)) if is_now else "settles",
        looked,
        period,
        dx,
        dy,
        speed_of(period, dx, dy, hexagonal=hexagonal),
        generation=None if is_now else since,
        lap=motion.lap(period, dx, dy, world.topology),
    )


def _alone(cycle: fate.Periodic) -> Task[Thing | None]:
    """The same cells on the infinite plane, if they are few and need no edge to do as they do."""
    world = cycle.world
    if world.pattern.population > _MOST_CELLS_NAMED or cycle.period > _LONGEST_MEASURED:
        return None
    thing = yield from orbit_of_whole(world, cycle.period)
    return thing if thing and thing.orbit.motion == cycle.motion else None


def _described(identity: Identity, thing: Thing, rule: Rule) -> Task[Identity]:
    kind = yield from kind_of(thing.orbit, rule)
    apgcode, traits = kind.code if kind.is_apgcode else None, (yield from traits_of(thing, rule))
    named = replace(identity, name=name_of(kind, rule), **traits._asdict())
    return replace(named, apgcode=apgcode, catagolue=catagolue_page(apgcode, rule))


def _changed(old: Pattern, new: Pattern, rule: Rule) -> Pattern:
    """Births and deaths. A rule file has no such thing, so there every change of state counts."""
    if not definition_of(rule).states.is_arbitrary:
        return old ^ new
    bits = [(1 << plane).__and__ for plane in range(plane_count(rule))]
    return reduce(or_, (with_states(old, bit) ^ with_states(new, bit) for bit in bits))


def _measured(
    identity: Identity, cycle: fate.Periodic, thing: Thing | None, runner: Runner
) -> Task[Identity]:
    """Heat is births and deaths a generation. Volatility is the share of cells that ever change."""
    if cycle.period > _LONGEST_MEASURED:
        return identity
    world = cycle.world
    populations, changes = [], 0
    ever, rotor, old = world.pattern, Pattern(), world.pattern
    for generation in range(world.generation + 1, world.generation + cycle.period + 1):
        if thing and world.topology.is_infinite_plane:
            new = yield from pattern_at([thing], generation)
        else:
            world = yield from runner.after(world, 1)
            new = world.pattern
        populations.append(new.population)
        changed = yield from in_slices(partial(_changed, old, new, world.rule))
        changes += changed.population
        ever = yield from in_slices(partial(or_, ever, new))
        rotor, old = (yield from in_slices(partial(or_, rotor, changed))), new
        yield 0
    volatility = None if cycle.dx or cycle.dy else rotor.population / ever.population
    extremes = min(populations), max(populations)
    return replace(
        identity, heat=changes / cycle.period, volatility=volatility, population=extremes
    )
