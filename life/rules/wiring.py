"""From a rule to its circuit: the fast form of every family that is a table over 3 x 3 bits."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_

from life.rules.circuit import Circuit, Op, Wire, record
from life.rules.definition import LifeLike
from life.rules.neighbourhood import (
    CENTRE,
    FULL,
    OFFSETS,
    Neighbourhood,
    tabulate,
)  # fmt: skip
from life.rules.rule import Rule, definition_of
from life.rules.synthesis import Signal, Synthesiser

_EVERY_SQUARE = (1 << FULL + 1) - 1
_ALIVE_IN = {bit: tabulate(bit.__and__) for bit in OFFSETS}


def plane_count(rule: Rule) -> int:
    return (rule.states - 1).bit_length()


def alternates(rule: Rule) -> bool:
    """Whether even and odd generations have different circuits."""
    definition = definition_of(rule)
    return isinstance(definition, LifeLike) and len(definition.tables) > 1


@lru_cache(maxsize=32)
def circuits(rule: Rule) -> tuple[Circuit, ...]:
    """The circuit for all generations, or one for the even and one for the odd."""
    definition = definition_of(rule)
    if not isinstance(definition, LifeLike):
        raise TypeError(f"{rule} has no circuit")
    neighbourhood, states = definition.neighbourhood, definition.states
    planes = [Wire(Op.PLANE, amount=plane) for plane in range(plane_count(rule))]

    every_state = range(states.count)
    (alive,) = _look_up(planes, {state: states.is_alive(state) for state in every_state}, 1)
    (wall,) = _look_up(planes, {state: state == states.wall for state in every_state}, 1)
    next_states = {
        lives << len(planes) | state: states.after(state, lives)
        for state in every_state
        for lives in (False, True)
    }

    def circuit(phase: int) -> Circuit:
        lives = _smallest(_ways_to_decide(alive, neighbourhood, phase))
        if states.wall is not None:
            walls = [wall.at(*OFFSETS[bit]) for bit in OFFSETS if bit & neighbourhood.cells]
            lives -= alive & reduce(or_, walls)
        return record(_look_up([*planes, lives], next_states, len(planes)))

    return tuple(map(circuit, definition.tables))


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
