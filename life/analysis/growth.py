"""Guns and puffers.

Seen from the engine, each period repeats the last: every glider in the stream, and every block in
the trail, takes the place of the one before it. So line up two worlds a period apart, and they
differ only at the far end, by objects that live on their own. Those gained, less those lost, are
what one period makes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from life.analysis.kinds import Kind, kinds_of
from life.analysis.motion import keep_apart
from life.analysis.orbits import Shape, beat, place
from life.analysis.runner import Runner
from life.analysis.separation import Separator, crowds
from life.geometry import Point
from life.pattern import Pattern
from life.tasks import Task
from life.world import World

_MULTIPLES = (1, 2, 3, 4, 6, 8)
"""The population may repeat sooner than the cells do, as when they come back mirrored."""
_LONGEST_PRODUCT = 200
_GUESSES = 4


class Growth(NamedTuple):
    rate: Fraction
    """Cells gained in a generation, on average."""
    period: int | None = None
    """None unless the cells were seen to repeat."""
    dx: int = 0
    dy: int = 0
    emits: tuple[tuple[Kind, int], ...] = ()


def stays_linear(runner: Runner, world: World, rhythm: int, gain: int) -> Task[bool]:
    """Whether the population keeps its pace until anything sent out has long passed the rest."""
    start = runner.start
    size = max(start.pattern.bounds[2:]) if start.pattern.bounds else 0
    laps = max(8 * (world.generation - start.generation), 32 * size) // rhythm + 1
    later = yield from runner.population_after(world, laps * rhythm)
    return later == world.pattern.population + laps * gain


def explain_growth(
    runner: Runner, separator: Separator, world: World, rhythm: int, gain: int
) -> Task[Growth]:
    """`rhythm` is the number of generations in which the population grows by `gain`."""
    rate = Fraction(gain, rhythm)
    for period in (rhythm * multiple for multiple in _MULTIPLES):
        later = yield from runner.after(world, period)
        for dx, dy in (yield from _likely_shifts(world, later)):
            if emits := (yield from _products(runner, separator, world, period, dx, dy)):
                found = Growth(rate, period, dx, dy, tuple(emits.items()))
                return (yield from _shortest(runner, separator, world, found, period))
    return Growth(rate)


def _shortest(
    runner: Runner, separator: Separator, world: World, found: Growth, period: int
) -> Task[Growth]:
    """An oscillator that lies nearby lengthens the population's period, but not the gun's."""
    for times in range(min(count for _, count in found.emits), 1, -1):
        if not any(whole % times for whole in (period, found.dx, found.dy)):
            step = period // times, found.dx // times, found.dy // times
            emits = yield from _products(runner, separator, world, *step)
            if {kind: count * times for kind, count in emits.items()} == dict(found.emits):
                return Growth(found.rate, *step, tuple(emits.items()))
    return found


def _likely_shifts(world: World, later: World) -> Task[list[Point]]:
    """The engine's parts are among the shapes that are no more numerous than they were."""
    places: list[defaultdict[Shape, list[Point]]] = []
    for each in (world, later):
        places.append(defaultdict(list))
        for crowd in (yield from crowds(each, each.pattern)):
            if placed := place(crowd, world.rule):
                places[-1][placed.shape].append((placed.x, placed.y))
            yield 0
    votes = Counter(
        (new[0] - old[0], new[1] - old[1])
        for shape, olds in places[0].items()
        if len(olds) == len(places[1][shape])
        for old, new in zip(sorted(olds), sorted(places[1][shape]), strict=True)
    )
    return list(dict.fromkeys([(0, 0), *(shift for shift, _ in votes.most_common(_GUESSES))]))


def _products(
    runner: Runner, separator: Separator, world: World, period: int, dx: int, dy: int
) -> Task[Counter[Kind]]:
    """What a period makes, if the engine moves so far in it. Empty if it does not."""
    if period % beat(world.rule):
        return Counter()
    worlds = [world]
    for _ in range(2):
        worlds.append((yield from runner.after(worlds[-1], period)))
    pairs = [(replace(a, pattern=a.pattern.shift(dx, dy)), b) for a, b in pairwise(worlds)]
    kept = [(old.pattern & new.pattern).population for old, new in pairs]
    if kept[1] <= kept[0]:
        return Counter()
    # Whole crowds can be too much, in a dense stream. Single cells can be too little.
    for horizon in (0, None, 4, 16, 96):
        first = yield from _net(runner, separator, pairs[0], horizon)
        if first and first == (yield from _net(runner, separator, pairs[1], horizon)):
            return first
    return Counter()


def _net(
    runner: Runner, separator: Separator, pair: Sequence[World], horizon: int | None
) -> Task[Counter[Kind]]:
    """The objects that the second world has more of. Empty if they differ in anything else."""
    states = [set(world.pattern.cells()) for world in pair]
    counts = []
    for world, own, other in zip(pair, states, states[::-1], strict=True):
        differing = {(x, y): state for x, y, state in own - other}
        yield 0
        if horizon is None:
            world = replace(world, pattern=Pattern(differing))
        envelope = yield from runner.envelope(world, horizon or 0)
        found = yield from crowds(world, envelope)
        changed = [crowd for crowd in found if not differing.keys().isdisjoint(crowd)]
        things, rest = yield from separator.separate(
            changed, world.generation, _LONGEST_PRODUCT, or_nothing=True
        )
        if rest or not (yield from keep_apart(things, world.rule.radius)):
            return Counter()
        counts.append(Counter((yield from kinds_of(things, world.rule))))
    return Counter() if counts[0] - counts[1] else counts[1] - counts[0]
