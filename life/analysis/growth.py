"""Guns and puffers.

Seen from the engine, each period repeats the last: every glider in the stream, and every block in
the trail, takes the place of the one before it. So line up two worlds a period apart, and they
differ only at the far end, by objects that live on their own. Those gained, less those lost, are
what one period makes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise, product
from math import gcd
from operator import and_, xor
from typing import NamedTuple

from life.analysis.kinds import ObjectKind, kinds_of
from life.analysis.motion import keep_apart
from life.analysis.orbits import AT_A_TIME, Cells, Shape, pattern_with, period_unit, place
from life.analysis.runner import Runner
from life.analysis.separation import Separator, cells_of, connected_components
from life.geometry import Point, Rect
from life.pattern import Pattern
from life.quadtree.memos import in_slices
from life.rules.neighbourhood import OFFSETS
from life.tasks import Task, in_batches
from life.world import World

_MULTIPLES = (1, 2, 3, 4, 6, 8)
"""The population may repeat sooner than the cells do, as when they come back mirrored."""
_LONGEST_PRODUCT = 200
_GUESSES = 4
_NEARBY = 128
_FLICKER = 64
"""Cells by which oscillators that are out of step may make a difference vary."""
_HORIZONS = ((None, 0, 2), (8, 96))
"""The envelopes by which differing cells are made up to whole objects: cheap ones first.

None takes just those cells, which suits a stream so dense that it is all one component.
"""


class Growth(NamedTuple):
    rate: Fraction
    """Cells gained in a generation, on average."""
    period: int | None = None
    """None unless the cells were seen to repeat."""
    dx: int = 0
    dy: int = 0
    emits: tuple[tuple[ObjectKind, int], ...] = ()


def stays_linear(runner: Runner, world: World, rhythm: int, gain: int) -> Task[bool]:
    """Whether the population keeps its pace until anything sent out has long passed the rest."""
    start = runner.start
    size = max(start.pattern.bounds[2:]) if start.pattern.bounds else 0
    ahead = max(8 * (world.generation - start.generation), 32 * size)
    laps = max(0, min(ahead, runner.last - world.generation)) // rhythm + 1
    later = yield from runner.population_after(world, laps * rhythm)
    return later == world.pattern.population + laps * gain


class _Guess(NamedTuple):
    """A period and a displacement, and two successive pairs of worlds lined up by them."""

    period: int
    dx: int
    dy: int
    pairs: list[tuple[World, World]]

    def is_plausible(self, rate: Fraction, slack: int = 0) -> Task[bool]:
        """What the worlds share must grow, and what they differ in must not."""
        most = rate * self.period / 2 + slack
        return in_slices(lambda: self._gain(and_) > 0 and self._gain(xor) < most)

    def _gain(self, combine: Callable[[Pattern, Pattern], Pattern]) -> int:
        first, second = (combine(old.pattern, new.pattern).population for old, new in self.pairs)
        return second - first


def _guess(runner: Runner, world: World, period: int, dx: int, dy: int) -> Task[_Guess]:
    worlds = [world]
    for _ in range(2):
        worlds.append((yield from runner.after(worlds[-1], period)))
    pairs = yield from in_slices(
        lambda: [(replace(a, pattern=a.pattern.shift(dx, dy)), b) for a, b in pairwise(worlds)]
    )
    return _Guess(period, dx, dy, pairs)


def explain_growth(
    runner: Runner, separator: Separator, world: World, rhythm: int, rate: Fraction
) -> Task[Growth]:
    """`rhythm` is the period of the population's growth."""
    guesses: dict[int, list[_Guess]] = {}
    cheap, dear = _HORIZONS
    for horizons, multiple in [*product([cheap], _MULTIPLES), *product([dear], _MULTIPLES[:2])]:
        if multiple not in guesses:
            guesses[multiple] = yield from _plausible(runner, world, rhythm * multiple, rate)
        for guess in guesses[multiple]:
            if emits := (yield from _products(runner, separator, guess, horizons)):
                best, emits = yield from _shortest(runner, separator, world, guess, emits, rate)
                return Growth(rate, *best[:3], tuple(emits.items()))
    stretchers = yield from in_slices(lambda: [*chain(*map(_stretchers, guesses.values()))])
    return Growth(rate, *stretchers[0][:3]) if stretchers else Growth(rate)


def _stretchers(guesses: list[_Guess]) -> Iterator[_Guess]:
    """A trail that is all one piece, such as a wick, has no objects to count.

    But seen from the ground only the engine's end changes, and from the engine only the other end.
    """
    ends = {
        (guess.dx, guess.dy): xor(*(world.pattern for world in guess.pairs[1])) for guess in guesses
    }
    if (head := ends.pop((0, 0), None)) is not None:
        yield from (
            guess
            for guess in guesses
            if (guess.dx, guess.dy) in ends and not ends[guess.dx, guess.dy] & head
        )


def _plausible(runner: Runner, world: World, period: int, rate: Fraction) -> Task[list[_Guess]]:
    guesses = []
    for shift in (yield from _likely_shifts(world, (yield from runner.after(world, period)))):
        guess = yield from _guess(runner, world, period, *shift)
        if (yield from guess.is_plausible(rate)):
            guesses.append(guess)
    return guesses


def _shortest(
    runner: Runner,
    separator: Separator,
    world: World,
    found: _Guess,
    emits: Counter[ObjectKind],
    rate: Fraction,
) -> Task[tuple[_Guess, Counter[ObjectKind]]]:
    """An oscillator that lies nearby lengthens the population's period, but not the gun's."""
    shared = gcd(found.period // period_unit(world.rule), found.dx, found.dy, *emits.values())
    for times in (times for times in range(shared, 1, -1) if shared % times == 0):
        guess = yield from _guess(runner, world, *(whole // times for whole in found[:3]))
        for horizons in _HORIZONS if (yield from guess.is_plausible(rate, _FLICKER)) else ():
            fewer = yield from _products(runner, separator, guess, horizons)
            if {kind: count * times for kind, count in fewer.items()} == emits:
                return guess, fewer
    return found, emits


def _likely_shifts(world: World, later: World) -> Task[list[Point]]:
    """The engine's parts are among the shapes that are no more numerous than they were."""
    places: list[defaultdict[Shape, list[Point]]] = []
    for each in (world, later):
        places.append(defaultdict(list))
        for component in (yield from connected_components(each, each.pattern)):
            if placed := (yield from place(component, world.rule)):
                places[-1][placed.shape].append((placed.x, placed.y))
    votes = Counter(
        (new[0] - old[0], new[1] - old[1])
        for shape, olds in places[0].items()
        if len(olds) == len(places[1][shape])
        for old, new in zip(sorted(olds), sorted(places[1][shape]), strict=True)
    )
    furthest = (later.generation - world.generation) * world.rule.radius
    shifts = [shift for shift, _ in votes.most_common() if max(map(abs, shift)) <= furthest]
    # An engine that is joined to its trail has no shape of its own, but it leads the way.
    old, new = (each.pattern.bounds or Rect(0, 0, 0, 0) for each in (world, later))
    lead = new.x - old.x or new.right - old.right, new.y - old.y or new.bottom - old.bottom
    return list(dict.fromkeys([*shifts[:_GUESSES], (0, 0), lead]))


def _products(
    runner: Runner, separator: Separator, guess: _Guess, horizons: Sequence[int | None]
) -> Task[Counter[ObjectKind]]:
    """What each period makes. Empty if the guess is wrong."""
    for horizon in horizons:
        first = yield from _net(runner, separator, guess.pairs[0], horizon)
        if first and first == (yield from _net(runner, separator, guess.pairs[1], horizon)):
            return first
    return Counter()


def _unmatched(own: Pattern, other: Pattern) -> Task[Cells]:
    """The cells that the other pattern lacks, or has in another state."""
    alone, shared, theirs = yield from in_slices(lambda: (own - other, own & other, other & own))
    cells = yield from cells_of(alone)
    if shared != theirs:
        for (x, y, state), cell in zip(shared.cells(), theirs.cells(), strict=True):
            if state != cell[2]:
                cells[x, y] = state
            yield 0
    return cells


def _net(
    runner: Runner, separator: Separator, pair: tuple[World, World], horizon: int | None
) -> Task[Counter[ObjectKind]]:
    """The objects that the second world has more of. Empty if they differ in anything else."""
    counts = []
    for world, other in (pair, pair[::-1]):
        differing = yield from _unmatched(world.pattern, other.pattern)
        near = yield from _around(differing, world)
        if horizon is None:
            near = yield from _beside(differing, near)
            if near.population > len(differing):
                return Counter()
        world, envelope = yield from runner.envelope(replace(world, pattern=near), horizon or 0)
        changed = yield from connected_components(world, envelope, differing)
        things, rest = yield from separator.separate(
            changed, world.generation, _LONGEST_PRODUCT, or_nothing=True
        )
        if rest or not (yield from keep_apart(things, world.rule.radius)):
            return Counter()
        counts.append(Counter((yield from kinds_of(things, world.rule))))
    return Counter() if counts[0] - counts[1] else counts[1] - counts[0]


def _around(cells: Cells, world: World) -> Task[Pattern]:
    """The part of the world that holds these cells' components, so that the rest need not run."""
    side, squares, near = _NEARBY * world.rule.radius, set(), Pattern()
    for batch in in_batches(cells, AT_A_TIME):
        squares |= {(x - x % side, y - y % side) for x, y in batch}
        yield 0
    for x, y in squares:
        near |= world.pattern.crop(Rect(x, y, side, side).grown(side))
        yield 0
    return near


def _beside(cells: Cells, pattern: Pattern) -> Task[Pattern]:
    """The pattern's cells that are among these or touch them."""
    places: Cells = {}
    for x, y in cells:
        places |= {(x + dx, y + dy): 1 for dx, dy in OFFSETS.values()}
        yield 0
    rim = yield from pattern_with(places)
    return (yield from in_slices(lambda: pattern & rim))
