"""From a table to a decision tree.

Ask about one cell after another, and keep the set of residuals: what each case that fits so far
still wants of the remaining cells. Answers that leave the same set lead to the same node. Under
`permute` a case wants its neighbours in any order, so the 40,320 orders are never written out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from life.geometry import Point
from life.rules.table import Case, Choice, Table, without
from life.rules.tree import DecisionTree, DecisionTreeBuilder

_ENTRIES = 2**21
"""The most that a tree may have in all its nodes."""

_Residual: TypeAlias = tuple[int, int, tuple[int, ...]]
"""A rank, a result, and the numbers of the choices that the remaining cells have to meet."""
_ANYTHING = 0
"""The number of the choice that every state meets."""


class _TooLargeError(Exception):
    pass


class _Question(NamedTuple):
    """What asking about one cell does to the residuals, which are numbered in order of rank."""

    steps: list[list[tuple[int, int]]]
    """For each residual, the choices that the cell could meet, each with what is then left."""
    certain: frozenset[int]
    """Those of the residuals left that anything meets. Beside one, no later rank matters."""


class _StateClasses(NamedTuple):
    """The states, as far as some choices tell them apart."""

    of_state: list[int]
    meets: list[tuple[int, ...]]


def table_to_tree(table: Table, cells: Sequence[Point], effort: int) -> DecisionTree | None:
    """None if the tree is too large, or takes more than about `effort` microseconds to make."""
    try:
        return _Converter(table, cells, effort).tree()
    except _TooLargeError:
        return None


class _Converter:
    def __init__(self, table: Table, cells: Sequence[Point], effort: int) -> None:
        self._table = table
        self._cells = cells
        self._effort = effort
        self._entries = _ENTRIES
        self._builder = DecisionTreeBuilder(cells)
        self._numbers: dict[Choice, int] = {frozenset(range(table.states)): _ANYTHING}
        self._nodes: list[dict[frozenset[int], int]] = [{} for _ in cells]
        self._classes: dict[frozenset[int], _StateClasses] = {}

        residuals = sorted(set(self._first_residuals()))
        self._choices = list(self._numbers)
        self._questions = []
        for depth in range(len(cells)):
            question, residuals = self._question(residuals, depth)
            self._questions.append(question)
        self._results = [result for _, result, _ in residuals]

    def tree(self) -> DecisionTree:
        self._node(0, frozenset(range(len(self._questions[0].steps))))
        return self._builder.tree()

    def _spend(self, effort: int) -> None:
        self._effort -= effort
        if self._effort < 0 or self._entries < 0:
            raise _TooLargeError

    def _first_residuals(self) -> Iterator[_Residual]:
        table, numbers = self._table, self._numbers
        places = [table.cells.index(cell) for cell in self._cells]
        anything = (frozenset(range(table.states)),) * (len(places) - 1)
        unchanged = (Case(frozenset([state]), anything, state) for state in range(table.states))
        rank, last_result = 0, None
        for case in chain(table.cases(), unchanged):
            # Among cases in a row with one result, it does not matter which fits first.
            rank, last_result = rank + (case.result != last_result), case.result
            centre, *neighbours = (
                numbers.setdefault(choice, len(numbers))
                for choice in (case.centre, *case.neighbours)
            )
            for way in table.turned(neighbours):
                self._spend(2 * len(places))  # In advance, so that a huge table fails early.
                choices = (centre, *way)
                yield rank, case.result, tuple(map(choices.__getitem__, places))

    def _question(
        self, residuals: list[_Residual], depth: int
    ) -> tuple[_Question, list[_Residual]]:
        is_free = self._table.symmetries == "permute" and self._cells[depth] != (0, 0)
        count = len(self._cells) - depth - (self._cells[-1] == (0, 0))
        left: dict[_Residual, int] = {}
        steps = []
        for rank, result, choices in residuals:
            if is_free:
                free = tuple(sorted(choices[:count]))
                ways = [(choice, without(free, choice) + choices[count:]) for choice in set(free)]
                self._spend(2 * len(ways))
            else:
                ways = [(choices[0], choices[1:])]
            steps.append(
                [(met, left.setdefault((rank, result, rest), len(left))) for met, rest in ways]
            )
        certain = frozenset(number for residual, number in left.items() if not any(residual[2]))
        return _Question(steps, certain), list(left)

    def _classes_by(self, choices: frozenset[int]) -> _StateClasses:
        if choices not in self._classes:
            meets: list[list[int]] = [[] for _ in range(self._table.states)]
            for choice in choices:
                for state in self._choices[choice]:
                    meets[state].append(choice)
            classes: dict[tuple[int, ...], int] = {}
            of_state = [classes.setdefault(tuple(met), len(classes)) for met in meets]
            self._classes[choices] = _StateClasses(of_state, list(classes))
            self._spend(sum(map(len, meets)) // 4)
        return self._classes[choices]

    def _node(self, depth: int, residuals: frozenset[int]) -> int:
        if depth == len(self._cells):
            return self._results[min(residuals)]
        known = self._nodes[depth]
        if residuals in known:
            return known[residuals]
        steps, certain = self._questions[depth]
        after: dict[int, list[int]] = defaultdict(list)
        for choice, residual in chain.from_iterable(map(steps.__getitem__, residuals)):
            after[choice].append(residual)
        of_state, meets = self._classes_by(frozenset(after))
        children = []
        for met in meets:
            left = frozenset().union(*map(after.__getitem__, met))
            self._spend(2 + len(left) // 12)
            if not certain.isdisjoint(left):
                left = frozenset(filter(min(left & certain).__ge__, left))
            children.append(self._node(depth + 1, left))
        self._entries -= len(of_state)
        self._spend(4 + len(residuals) // 6 + len(of_state) // 24)
        known[residuals] = self._builder.node(depth, tuple(map(children.__getitem__, of_state)))
        return known[residuals]
