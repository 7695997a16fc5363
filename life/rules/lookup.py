"""The fast forms of a rule file: a decision tree, or bit masks where a tree would be too large.

A table becomes a tree by asking about one cell after another, and keeping the set of what is still
wanted of the remaining cells by each case that fits so far. Answers that leave the same set lead
to the same node. Under `permute` a case wants its neighbours in any order, so the 40,320 orders
are never written out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import chain
from operator import or_
from typing import NamedTuple, TypeAlias

from life.errors import LifeError
from life.geometry import Point
from life.rules.definition import Square
from life.rules.rule import Rule, definition_of
from life.rules.rulefile import RuleFile
from life.rules.table import Case, Choice, Table, without
from life.rules.tree import ORDER, Grower, Tree

ARRANGEMENTS = 2**21
# LIMIT: Transitions with all their symmetries, in a table too varied for a tree | 2,097,152

_TREE_ENTRIES = 2**21
_EFFORT = 4_000_000
"""About how many set elements one attempt at a tree may handle: a second's work."""
_NODE_EFFORT, _WISH_EFFORT = 6, 25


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


@lru_cache(maxsize=8)
def lookup(rule: Rule) -> Tree | Masks:
    definition = definition_of(rule)
    if not isinstance(definition, RuleFile):
        raise TypeError(f"{rule} does not come from a rule file")
    table = definition.transitions
    if isinstance(table, Tree):
        return table
    *neighbours, centre = (cell for cell in ORDER if cell in table.cells)
    # Asking about the cell itself first keeps apart the transitions of different states.
    for cells in ([*neighbours, centre], [centre, *neighbours]):
        with suppress(_TooLargeError):
            return _TreeMaker(table, cells).tree()
    return masks_of(table, rule.name)


def _cases(table: Table) -> Iterator[Case]:
    return chain.from_iterable(transition.cases() for transition in table.transitions)


class _TooLargeError(Exception):
    pass


_Wish: TypeAlias = tuple[int, int, tuple[int, ...]]
"""A rank, a result, and the numbers of the choices that the remaining cells have to meet."""


class _Question(NamedTuple):
    """What asking about one cell does to each wish. Wishes are numbered in order of rank."""

    kinds: list[int]
    """For each state, its kind. No wish tells two states of one kind apart."""
    answers: list[dict[int, list[int]]]
    """For each kind, the wishes that accept it, and what they wish of the cells after it."""
    certain: frozenset[int]
    """The wishes for the cells after it that anything meets."""


class _TreeMaker:
    def __init__(self, table: Table, cells: Sequence[Point]) -> None:
        self._table = table
        self._cells = cells
        self._effort = self._entries = 0
        self._grower = Grower(cells)
        self._known: list[dict[frozenset[int], int]] = [{} for _ in cells]
        self._numbers: dict[Choice, int] = {frozenset(range(table.states)): 0}

        wishes = sorted(set(self._first_wishes()))
        self._everything = frozenset(range(len(wishes)))
        self._questions = []
        for depth in range(len(cells)):
            question, wishes = self._question(wishes, depth)
            self._questions.append(question)
        self._results = [result for _, result, _ in wishes]

    def tree(self) -> Tree:
        self._node(0, self._everything)
        return self._grower.tree()

    def _spend(self, effort: int) -> None:
        self._effort += effort
        if self._effort > _EFFORT or self._entries > _TREE_ENTRIES:
            raise _TooLargeError

    def _first_wishes(self) -> Iterator[_Wish]:
        table, numbers = self._table, self._numbers
        places = [table.cells.index(cell) for cell in self._cells]
        anything = (next(iter(numbers)),) * (len(places) - 1)
        unchanged = (Case(frozenset([state]), anything, state) for state in range(table.states))
        rank, last_result = 0, None
        for case in chain(_cases(table), unchanged):
            # Among cases in a row with one result, it does not matter which fits first.
            rank, last_result = rank + (case.result != last_result), case.result
            centre, *neighbours = (
                numbers.setdefault(choice, len(numbers))
                for choice in (case.centre, *case.neighbours)
            )
            for way in table.turned(neighbours):
                self._spend(_WISH_EFFORT)
                choices = (centre, *way)
                yield rank, case.result, tuple(map(choices.__getitem__, places))

    def _steps(self, choices: tuple[int, ...], depth: int) -> Iterable[tuple[int, tuple[int, ...]]]:
        """Each choice that the cell at this depth could meet, and the choices left after it."""
        if self._table.symmetries != "permute" or self._cells[depth] == (0, 0):
            return [(choices[0], choices[1:])]
        count = len(choices) - (self._cells[-1] == (0, 0))
        free = tuple(sorted(choices[:count]))
        return [(choice, without(free, choice) + choices[count:]) for choice in set(free)]

    def _question(self, wishes: list[_Wish], depth: int) -> tuple[_Question, list[_Wish]]:
        following: dict[_Wish, int] = {}
        by_choice: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for number, (rank, result, choices) in enumerate(wishes):
            for choice, rest in self._steps(choices, depth):
                self._spend(_WISH_EFFORT)
                after = following.setdefault((rank, result, rest), len(following))
                by_choice[choice].append((number, after))

        meets: list[list[int]] = [[] for _ in range(self._table.states)]
        for states, choice in self._numbers.items():
            for state in states if choice in by_choice else ():
                meets[state].append(choice)
        kinds: dict[tuple[int, ...], int] = {}
        kind_of = [kinds.setdefault(tuple(met), len(kinds)) for met in meets]
        answers: list[dict[int, list[int]]] = [{} for _ in kinds]
        for met, answer in zip(kinds, answers, strict=True):
            for choice in met:
                self._spend(2 * len(by_choice[choice]))
                for number, after in by_choice[choice]:
                    answer.setdefault(number, []).append(after)
        certain = frozenset(number for wish, number in following.items() if not any(wish[2]))
        return _Question(kind_of, answers, certain), list(following)

    def _node(self, depth: int, wishes: frozenset[int]) -> int:
        if depth == len(self._cells):
            return self._results[min(wishes)]
        known = self._known[depth]
        if wishes not in known:
            kinds, answers, certain = self._questions[depth]
            self._spend(len(answers) * (len(wishes) // 2 + _NODE_EFFORT))
            children = []
            for answer in answers:
                left = frozenset(chain.from_iterable(filter(None, map(answer.get, wishes))))
                if sure := left & certain:
                    left = frozenset(filter(min(sure).__ge__, left))
                children.append(self._node(depth + 1, left))
            self._entries += len(kinds)
            known[wishes] = self._grower.node(depth, tuple(map(children.__getitem__, kinds)))
        return known[wishes]


def masks_of(table: Table, name: str) -> Masks:
    results = bytearray()
    users: list[dict[Choice, list[int]]] = [defaultdict(list) for _ in table.cells]
    for case in _cases(table):
        is_permuted = table.symmetries == "permute"
        for way in (_every_order if is_permuted else table.turned)(case.neighbours):
            for by_choice, choice in zip(users, (case.centre, *way), strict=True):
                by_choice[choice].append(len(results))
            results.append(case.result)
        if len(results) > ARRANGEMENTS:
            raise LifeError("limit.ruleTable", rule=name, limit=ARRANGEMENTS)

    def by_state(by_choice: dict[Choice, list[int]]) -> tuple[int, ...]:
        bits = {choice: _bits(places) for choice, places in by_choice.items()}
        return tuple(
            reduce(or_, (bits[choice] for choice in bits if state in choice), 0)
            for state in range(table.states)
        )

    return Masks(table.cells, tuple(map(by_state, users)), bytes(results))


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
