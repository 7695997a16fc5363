"""The circuits of rules that go by births and survivals."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial, reduce
from operator import and_, or_

from life.quadtree.memos import resumed
from life.rules.circuit import Circuit, GateOp, Wire, record
from life.rules.neighbourhood import (
    CENTRE,
    FULL,
    OFFSETS,
    Neighbourhood,
    tabulate,
)  # fmt: skip
from life.rules.states import States
from life.rules.synthesis import Signal, Synthesiser
from life.tasks import Task

_EVERY_SQUARE = (1 << FULL + 1) - 1
_ALIVE_IN = {bit: tabulate(partial(and_, bit)) for bit in OFFSETS}


@lru_cache(maxsize=32)
def life_like(
    states: States, neighbourhood: Neighbourhood, tables: tuple[int, ...]
) -> tuple[Circuit, ...]:
    """A circuit for each table."""

    def circuits() -> Task[tuple[Circuit, ...]]:
        decoder, made = Decoder(states.count), []
        alive = decoder.wire_for(states.is_alive)
        for table in tables:
            lives = yield from verdict(alive, neighbourhood, table)
            made.append(record(next_planes(states, decoder.planes, lives)))
        return tuple(made)

    return resumed((states, neighbourhood, tables), circuits)


class Decoder:
    """Tells states apart by their bit planes. Later questions use the gates of earlier ones."""

    def __init__(self, count: int) -> None:
        self._states = range(count)
        self.planes = [Wire(GateOp.PLANE, amount=bit) for bit in range((count - 1).bit_length())]
        self._synthesiser = _synthesiser(self.planes, self._states)

    def wire_for(self, is_wanted: Callable[[int], bool]) -> Wire:
        on = sum(1 << state for state in self._states if is_wanted(state))
        return self._synthesiser.solve(on, (1 << len(self._states)) - 1 - on).wire


def verdict(alive: Wire, neighbourhood: Neighbourhood, table: int) -> Task[Wire]:
    """Where a table says that the cell lives."""
    wires = []
    for wire in _ways_to_decide(alive, neighbourhood, table):
        wires.append(wire)
        yield 0
    return min(wires, key=lambda wire: len(record([wire]).gates))


def next_planes(states: States, planes: Sequence[Wire], lives: Wire) -> list[Wire]:
    """The bits of `states.after`."""
    after = {
        is_met << len(planes) | state: states.after(state, is_met)
        for state in range(states.count)
        for is_met in (False, True)
    }
    synthesiser, possible = _synthesiser([*planes, lives], after), sum(1 << key for key in after)
    tables = [sum(1 << key for key in after if after[key] >> bit & 1) for bit in range(len(planes))]
    return [synthesiser.solve(on, possible - on).wire for on in tables]


@lru_cache(maxsize=32)
def after_counting(states: int) -> Circuit:
    """Two planes follow the state's: where the count suits a birth, and where it suits survival."""
    count = (states - 1).bit_length()
    *planes, born, survives = (Wire(GateOp.PLANE, amount=plane) for plane in range(count + 2))
    occupied = reduce(or_, planes)
    lives = born - occupied | reduce(Wire.__sub__, planes) & survives
    if states == 2:
        return record([lives])
    is_last = reduce(and_, (wire for bit, wire in enumerate(planes) if states - 1 >> bit & 1))
    older, carry = [], occupied
    for plane in planes:
        older.append((plane ^ carry) - (lives | is_last))
        carry &= plane
    return record([older[0] | lives, *older[1:]])


def _synthesiser(wires: Sequence[Wire], numbers: Collection[int]) -> Synthesiser:
    """For functions of a number whose bits are on wires. Other numbers never occur."""
    inputs = [
        Signal(wire, sum(1 << number for number in numbers if number >> bit & 1))
        for bit, wire in enumerate(wires)
    ]
    return Synthesiser(inputs[::-1])


def _add(*bits: Signal) -> tuple[Signal, Signal]:
    """The low and high bit of the sum of two or three bits."""
    a, b, *third = bits
    low, high = a ^ b, a & b
    return (low ^ third[0], high | low & third[0]) if third else (low, high)


def _ways_to_decide(alive: Wire, neighbourhood: Neighbourhood, table: int) -> Iterator[Wire]:
    """Circuits that say whether a cell lives, from a few orders of asking the questions."""
    cell = {bit: Signal(alive.at(*offset), _ALIVE_IN[bit]) for bit, offset in OFFSETS.items()}
    neighbours = [cell[bit] for bit in OFFSETS if bit & neighbourhood.cells]
    ones, twos, fours, eight, double_pairs = _count(alive, neighbours)
    centre = cell[CENTRE]
    for order in (
        [twos, double_pairs, centre, ones, fours, eight, *neighbours],
        [twos, fours, centre, ones, eight, *neighbours],
        [fours, twos, ones, centre, eight, *neighbours],
        [centre, fours, twos, ones, eight, *neighbours],
        [centre, *neighbours],
    ):
        yield Synthesiser(order).solve(table, _EVERY_SQUARE - table).wire


def _count(alive: Wire, neighbours: Sequence[Signal]) -> list[Signal]:
    """The bits of the number of live neighbours, lowest first, then a cheap stand-in for 4."""
    if len(neighbours) == 4:
        sums = [_add(*neighbours[:2]), _add(*neighbours[2:])]
    elif len(neighbours) == 6:
        sums = [_add(*neighbours[:3]), _add(*neighbours[3:])]
    else:
        # Each row's sum of three is worked out once, and serves the rows above and below.
        row = [Signal(alive.at(dx, 0), 0) for dx in (-1, 1, 0)]
        sums = [_add(*neighbours[3:5])]
        for dy, cells in ((-1, neighbours[:3]), (1, neighbours[5:])):
            low, high = (
                Signal(shared.wire.at(0, dy), bit.table)
                for shared, bit in zip(_add(*row), _add(*cells), strict=True)
            )
            sums.append((low, high))
    ones, carry = _add(*(low for low, _ in sums))
    pairs, double_pairs = _add(*(high for _, high in sums))
    twos, overflow = _add(carry, pairs)
    fours, eight = _add(double_pairs, overflow)
    return [ones, twos, fours, eight, double_pairs]
