"""The quick way to a soup's ash, in any rule of two states and range 1.

Compiled kernels run the soup and cut it into clusters. Only a cluster that they have not met comes
here, to be followed, split and named by the same functions as in any census.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from life import limits
from life.analysis import motion
from life.analysis.kinds import kind_of
from life.analysis.orbits import AT_A_TIME, Orbit, Placed, Shape, Thing, orbit_of, period_unit
from life.analysis.splitting import is_one_piece, split
from life.engines.compiled.settler import Allowance, Question, Settler, can_settle
from life.engines.kernels.ash_layout import ALL_SETTLED, CACHE_FULL, PASS, PAUSED, SETTLED
from life.geometry import Point
from life.rules.rule import Rule
from life.tasks import Task, in_batches
from life.wasm import hosts

ALLOWANCE = Allowance(limits.SOUP_GENERATIONS, limits.SOUP_CELLS, limits.SOUP_WORK)
_MOST_IDLE = 4


class Ending(NamedTuple):
    outcome: int
    """`SETTLED`, or one of the others in `kernels.ash_layout`."""
    generation: int
    """By when it had settled, or else when it was given up."""
    codes: list[str]
    """One for each object."""
    is_exact: bool = False
    """Whether the generation is the very one in which it settled."""


class AshCounter:
    """Remembers the clusters of all the soups that it has settled, up to a limit."""

    def __init__(self, host: type[hosts.Host], rule: Rule) -> None:
        self.host, self.rule = host, rule
        self._settler = Settler(host, rule)
        self._things: dict[int, list[Thing]] = {}
        self._codes: dict[int, list[str]] = {}
        self._named: dict[Orbit, tuple[Orbit, str]] = {}

    def count(
        self, soups: Sequence[bytes], stride: int, most: Allowance = ALLOWANCE, parity: int = 0
    ) -> Task[list[Ending]]:
        """The soups are as `Settler.start` takes them."""
        endings: list[Ending] = []
        self._settler.start(soups, stride, parity, most)
        while True:
            reports, stop = self._settler.work()
            endings += (
                Ending(outcome, age, [code for entry in entries for code in self._codes[entry]])
                for outcome, age, entries in reports
            )
            if stop == ALL_SETTLED:
                return endings
            if stop == CACHE_FULL:
                self._settler.clear_cache()
                self._things, self._codes, self._named = {}, {}, {}
            elif stop != PAUSED:
                yield from self._answer(self._settler.question(stop))
            yield 0

    def _answer(self, asked: Question) -> Task[None]:
        cells = Placed(Shape((asked.bits,), 0, 0, asked.stride), 0, 0).cells()
        cluster = yield from orbit_of(cells, self.rule, asked.parity, asked.longest)
        if not cluster:
            self._settler.deny(asked)
            return
        things, codes = [], []
        for thing in (yield from split(cluster, self.rule)):
            if (orbit := thing.orbit) not in self._named:
                self._named[orbit] = orbit, (yield from kind_of(orbit, self.rule)).code
            # Equal orbits become one, which saves memory here and work in a census.
            orbit, code = self._named[orbit]
            things.append(thing._replace(orbit=orbit))
            codes.append(code)
        self._things[asked.entry], self._codes[asked.entry] = things, codes
        reach = motion.reach(cluster.orbit).grown(self.rule.radius)
        is_simple = len(things) == 1 and PASS % cluster.orbit.period == 0
        is_simple = is_simple and (yield from is_one_piece(cluster, self.rule))
        later = (cluster.at(asked.parity + 1 + age) for age in range(PASS if is_simple else 0))
        populations = [phase.shape.population for phase in later]
        self._settler.confirm(asked, cluster.orbit.motion, reach, populations)

    def ash_of(
        self, start: Placed, generation: int, most: Allowance = ALLOWANCE
    ) -> Task[tuple[int, list[Thing]] | None]:
        """The generation in which these cells settle, and the objects that they leave."""
        (bits,), _, height, stride = start.shape
        soup = bits.to_bytes(stride * height // 8, "little")
        parity = generation % period_unit(self.rule)
        (ending,) = yield from self.count([soup], stride, most, parity)
        if ending.outcome != SETTLED or ending.generation > most.generations:
            return None
        things: list[Thing] = []
        for entry, x, y in self._settler.clusters():
            things += (
                Thing(orbit, x + dx, y + dy, ending.generation)
                for orbit, dx, dy, _ in self._things[entry]
            )
            yield 0
        lifespan = yield from self._lifespan(things, ending.generation, parity)
        return generation + lifespan, [
            Thing(orbit, start.x + x, start.y + y, generation + age) for orbit, x, y, age in things
        ]

    def _lifespan(self, things: list[Thing], settled: int, parity: int) -> Task[int]:
        """The first age at which the soup is just these things. Populations narrow that down."""
        alike = Counter[Thing]()
        for batch in in_batches(things, AT_A_TIME):
            alike.update(thing._replace(x=0, y=0) for thing in batch)
            yield 0

        def population(age: int) -> int:
            return sum(count * thing.at(age).shape.population for thing, count in alike.items())

        populations = self._settler.populations(settled)
        for age in reversed(populations):
            if populations[age] != population(age):
                break
            yield 0
        for cells in self._settler.replay(age, parity):
            if cells is not None:
                if age == settled or (
                    len(cells) == population(age) and (yield from _are_just(things, age, cells))
                ):
                    break
                age += 1
            yield 0
        return age


def _are_just(things: list[Thing], age: int, cells: list[Point]) -> Task[bool]:
    theirs: set[Point] = set()
    for batch in in_batches(things, AT_A_TIME):
        theirs.update(cell for thing in batch for cell in thing.at(age).cells())
        yield 0
    return theirs == {*cells}


_idle: list[AshCounter] = []


@contextmanager
def borrow_counter(rule: Rule) -> Iterator[AshCounter | None]:
    """None where the kernels cannot serve. As with engines, no two borrowers hold the same."""
    counter = None
    if (host := hosts.best()) and can_settle(rule):
        for idle in _idle[::-1]:
            if (idle.host, idle.rule) == (host, rule) and _remove(idle):
                counter = idle
                break
        with suppress(MemoryError):
            counter = counter or AshCounter(host, rule)
    try:
        yield counter
    finally:
        if counter:
            # One by one: a list written back whole could hold one that a thread has since taken.
            for age, idle in enumerate(_idle[::-1], start=1):
                if age >= _MOST_IDLE or idle.rule != rule:
                    _remove(idle)
            _idle.append(counter)


def _remove(counter: AshCounter) -> bool:
    """False if another thread was quicker."""
    with suppress(ValueError):
        _idle.remove(counter)
        return True
    return False
