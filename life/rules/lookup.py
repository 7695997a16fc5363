"""The fast forms of a rule file: a decision tree, or bit masks where a tree would be too large."""

from collections import defaultdict
from functools import reduce
from itertools import accumulate
from math import factorial, prod
from operator import or_
from typing import NamedTuple, TypeAlias

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules.definition import Square
from life.rules.table import Choice, Table, without
from life.rules.table_to_tree import table_to_tree
from life.rules.tree import ORDER, DecisionTree


class Masks(NamedTuple):
    """Golly's way to run a table. Bit k of each mask stands for arrangement k of the table."""

    cells: tuple[Point, ...]
    masks: tuple[tuple[int, ...], ...]
    """For each cell and state, the arrangements that accept it."""
    results: bytes

    def next_state(self, square: Square) -> int:
        fitting = -1
        for (dx, dy), by_state in zip(self.cells, self.masks, strict=True):
            fitting &= by_state[square[1 + dy][1 + dx]]
        return self.results[(fitting & -fitting).bit_length() - 1] if fitting else square[1][1]


Lookup: TypeAlias = DecisionTree | Masks


def lookup_for(table: Table | DecisionTree, name: str) -> Lookup:
    """`name` is the rule's, for errors."""
    if isinstance(table, DecisionTree):
        return table
    *neighbours, centre = (cell for cell in ORDER if cell in table.cells)
    # Asking about the cell itself first keeps apart the transitions of different states.
    return (
        table_to_tree(table, [*neighbours, centre], effort=400_000)
        or table_to_tree(table, [centre, *neighbours], effort=1_000_000)
        or masks_of(table, name)
    )


def masks_of(table: Table, name: str) -> Masks:
    if _has_too_many_arrangements(table):
        raise LifeError("limit.ruleTable", rule=name, limit=limits.TABLE_ARRANGEMENTS)
    results = bytearray()
    users: list[dict[Choice, list[int]]] = [defaultdict(list) for _ in table.cells]
    for case in table.cases():
        is_permuted = table.symmetries == "permute"
        for way in (_every_order if is_permuted else table.turned)(case.neighbours):
            for by_choice, choice in zip(users, (case.centre, *way), strict=True):
                by_choice[choice].append(len(results))
            results.append(case.result)

    def by_state(by_choice: dict[Choice, list[int]]) -> tuple[int, ...]:
        bits = {choice: _bits(places) for choice, places in by_choice.items()}
        return tuple(
            reduce(or_, (bits[choice] for choice in bits if state in choice), 0)
            for state in range(table.states)
        )

    return Masks(table.cells, tuple(map(by_state, users)), bytes(results))


def _has_too_many_arrangements(table: Table) -> bool:
    """One line can stand for millions of them, so they are counted before any is written out."""
    least = most = 0
    for transition in table.transitions:
        # Values that differ from all else in the line give the most ways. Others may give fewer.
        neighbours = transition.entries[1:-1]
        ways, sizes = _count_ways(table, neighbours), sorted(map(len, transition.bound.values()))
        taken = sum(isinstance(entry, frozenset) and len(entry) == 1 for entry in set(neighbours))
        least += ways * prod(max(0, size - taken - at) for at, size in enumerate(sizes))
        most += ways * prod(sizes)
        if least > limits.TABLE_ARRANGEMENTS:
            return True
    if most <= limits.TABLE_ARRANGEMENTS:
        return False
    totals = accumulate(_count_ways(table, case.neighbours) for case in table.cases())
    return any(total > limits.TABLE_ARRANGEMENTS for total in totals)


def _count_ways(table: Table, neighbours: tuple[Choice | str, ...]) -> int:
    if table.symmetries != "permute":
        return len(table.turned(neighbours))
    alike = map(neighbours.count, set(neighbours))
    return factorial(len(neighbours)) // prod(map(factorial, alike))


def _every_order(choices: tuple[Choice, ...]) -> list[tuple[Choice, ...]]:
    if len(set(choices)) == 1:
        return [choices]
    return [
        (first, *rest)
        for first in dict.fromkeys(choices)
        for rest in _every_order(without(choices, first))
    ]


def _bits(places: list[int]) -> int:
    octets = bytearray(places[-1] // 8 + 1)
    for place in places:
        octets[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(octets, "little")
