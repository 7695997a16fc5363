"""The fast forms of a rule file: a decision tree, or bit masks where a tree would be too large."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import factorial, prod
from typing import NamedTuple, TypeAlias

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.quadtree.memos import resumed
from life.rules.definition import Square
from life.rules.table import Choice, Table, without
from life.rules.table_to_tree import table_to_tree
from life.rules.tree import ORDER, DecisionTree
from life.tasks import Task, stage

_AT_A_TIME = 512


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
    return resumed((masks_of, table), lambda: stage(_masks(table, name), 0.5, 1))


def _masks(table: Table, name: str) -> Task[Masks]:
    if (yield from _has_too_many_arrangements(table)):
        raise LifeError("limit.ruleTable", rule=name, limit=limits.TABLE_ARRANGEMENTS)
    results = bytearray()
    users: list[dict[Choice, array[int]]] = [defaultdict(lambda: array("I")) for _ in table.cells]
    ways_of = _every_order if table.symmetries == "permute" else table.turned
    for done, transition in enumerate(table.transitions):
        for case in transition.cases():
            for way in ways_of(case.neighbours):
                for by_choice, choice in zip(users, (case.centre, *way), strict=True):
                    by_choice[choice].append(len(results))
                results.append(case.result)
                if len(results) % _AT_A_TIME == 0:
                    yield 0.7 * done / len(table.transitions)

    masks: list[tuple[int, ...]] = []
    for by_choice in users:
        by_state, progress = [0] * table.states, 0.7 + 0.3 * len(masks) / len(users)
        for choice, places in by_choice.items():
            bits = yield from stage(_bits(places), progress, progress)
            for state in choice:
                by_state[state] |= bits
                yield progress
        masks.append(tuple(by_state))
    return Masks(table.cells, tuple(masks), bytes(results))


def _has_too_many_arrangements(table: Table) -> Task[bool]:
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
        yield 0
    if most <= limits.TABLE_ARRANGEMENTS:
        return False
    total = 0
    for case in table.cases():
        if (total := total + _count_ways(table, case.neighbours)) > limits.TABLE_ARRANGEMENTS:
            return True
        yield 0
    return False


def _count_ways(table: Table, neighbours: tuple[Choice | str, ...]) -> int:
    if table.symmetries != "permute":
        return len(table.turned(neighbours))
    alike = map(neighbours.count, set(neighbours))
    return factorial(len(neighbours)) // prod(map(factorial, alike))


def _every_order(
    choices: tuple[Choice, ...], before: tuple[Choice, ...] = ()
) -> Iterator[tuple[Choice, ...]]:
    if len(firsts := dict.fromkeys(choices)) == 1:
        yield before + choices
        return
    for first in firsts:
        yield from _every_order(without(choices, first), (*before, first))


def _bits(places: Sequence[int]) -> Task[int]:
    octets = bytearray(places[-1] // 8 + 1)
    for start in range(0, len(places), _AT_A_TIME):
        for place in places[start : start + _AT_A_TIME]:
            octets[place >> 3] |= 1 << (place & 7)
        yield start / len(places)
    return int.from_bytes(octets, "little")
