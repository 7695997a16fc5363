"""The circuits of rules that go by births and survivals."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial, reduce
from operator import and_, or_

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

_EVERY_SQUARE = (1 << FULL + 1) - 1
_ALIVE_IN = {bit: tabulate(partial(and_, bit)) for bit in OFFSETS}


@lru_cache(maxsize=32)
def life_like(
    states: States, neighbourhood: Neighbourhood, tables: tuple[int, ...]
) -> tuple[Circuit, ...]:
    """A circuit for each table."""
    planes = [Wire(GateOp.PLANE, amount=plane) for plane in range((states.count - 1).bit_length())]

    every_state = range(states.count)
    (alive,) = _look_up(planes, {state: states.is_alive(state) for state in every_state}, 1)
    (wall,) = _look_up(planes, {state: state == states.wall for state in every_state}, 1)
    next_states = {
        lives << len(planes) | state: states.after(state, lives)
        for state in every_state
        for lives in (False, True)
    }

    def circuit(table: int) -> Circuit:
        lives = _smallest(_ways_to_decide(alive, neighbourhood, table))
        if states.wall is not None:
            walls = [wall.at(*OFFSETS[bit]) for bit in OFFSETS if bit & neighbourhood.cells]
            lives -= alive & reduce(or_, walls)
        return record(_look_up([*planes, lives], next_states, len(planes)))

    return tuple(map(circuit, tables))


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


def _look_up(keys: Sequence[Wire], values: Mapping[int, int], width: int) -> list[Wire]:
    """The bits of `values[key]`, where the key's bits are on wires. Other keys never occur."""
    possible = sum(1 << key for key in values)
    inputs = [
        Signal(wire, sum(1 << key for key in values if key >> bit & 1))
        for bit, wire in enumerate(keys)
    ]
    synthesiser = Synthesiser(inputs[::-1])
    tables = [sum(1 << key for key in values if values[key] >> bit & 1) for bit in range(width)]
    return [synthesiser.solve(on, possible - on).wire for on in tables]


def _smallest(wires: Iterator[Wire]) -> Wire:
    return min(wires, key=lambda wire: len(record([wire]).gates))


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
