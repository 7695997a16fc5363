"""From a table to a decision tree.

Ask about one cell after another, and keep the set of residuals: what each case that fits so far
still wants of the remaining cells. Answers that leave the same set lead to the same node. Under
`permute` a case wants its neighbours in any order, so the 40,320 orders are never written out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

from life.geometry import Point
from life.quadtree.memos import resumed
from life.rules.table import Case, Choice, Table, without
from life.rules.tree import DecisionTree, DecisionTreeBuilder
from life.tasks import Task

_ENTRIES = 2**21
"""The most that a tree may have in all its nodes."""
_RESIDUALS_AT_A_TIME = 512
_EFFORT_AT_A_TIME = 1000
_EFFORT_HALF_WAY = 1_000_000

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
    """None if the tree is too large, or takes more than about `effort` microseconds to make.

    That effort is counted and not timed, so the result is the same on any machine.
    """
    key = (table, tuple(cells), effort)
    return resumed(key, lambda: _Converter(table, cells, effort).tree())


class _Converter:
    def __init__(self, table: Table, cells: Sequence[Point], effort: int) -> None:
        self._table = table
        self._cells = cells
        self._effort = self._all_effort = self._effort_at_pause = effort
        self._entries = _ENTRIES
        self._builder = DecisionTreeBuilder(cells)
        self._numbers: dict[Choice, int] = {frozenset(range(table.states)): _ANYTHING}
        self._nodes: list[dict[frozenset[int], int]] = [{} for _ in cells]
        self._classes: dict[frozenset[int], _StateClasses] = {}
        self._choices: list[Choice] = []
        self._questions: list[_Question] = []
        self._results: list[int] = []

    def tree(self) -> Task[DecisionTree | None]:
        try:
            residuals = yield from self._sorted_residuals()
            self._choices = list(self._numbers)
            for depth in range(len(self._cells)):
                question, residuals = yield from self._question(residuals, depth)
                self._questions.append(question)
                yield self._progress
            self._results = [result for _, result, _ in residuals]
            yield self._progress
            yield from self._node(0, frozenset(range(len(self._questions[0].steps))))
            tree = self._builder.tree()
        except _TooLargeError:
            tree = None
        # To free all this at once would be a stall.
        steps = [question.steps for question in self._questions]
        bulk: list[dict[Any, Any] | list[Any]] = [*self._nodes, self._classes, *steps]
        for kept in bulk:
            kept.clear()
            yield self._progress
        return tree

    @property
    def _progress(self) -> float:
        """How much is left is not known, and another try may follow."""
        spent = self._all_effort - self._effort
        return spent / (spent + _EFFORT_HALF_WAY)

    def _spend(self, effort: int) -> None:
        self._effort -= effort
        if self._effort < 0 or self._entries < 0:
            raise _TooLargeError

    def _sorted_residuals(self) -> Task[list[_Residual]]:
        found, runs = self._first_residuals(), []
        while run := sorted(islice(found, _RESIDUALS_AT_A_TIME)):
            runs.append(run)
            yield self._progress
        merged = merge(*runs)
        distinct: dict[_Residual, None] = {}
        while part := dict.fromkeys(islice(merged, _RESIDUALS_AT_A_TIME)):
            distinct |= part
            yield self._progress
        return list(distinct)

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
    ) -> Task[tuple[_Question, list[_Residual]]]:
        is_free = self._table.symmetries == "permute" and self._cells[depth] != (0, 0)
        count = len(self._cells) - depth - (self._cells[-1] == (0, 0))
        left: dict[_Residual, int] = {}
        steps: list[list[tuple[int, int]]] = []
        for rank, result, choices in residuals:
            if len(steps) % _RESIDUALS_AT_A_TIME == 0:
                yield self._progress
            if is_free:
                free = tuple(sorted(choices[:count]))
                ways = [(choice, without(free, choice) + choices[count:]) for choice in set(free)]
                self._spend(2 * len(ways))
            else:
                ways = [(choices[0], choices[1:])]
            steps.append(
                [(met, left.setdefault((rank, result, rest), len(left))) for met, rest in ways]
            )
        residuals, certain = list(left), set[int]()
        for number, residual in enumerate(residuals):
            if number % _RESIDUALS_AT_A_TIME == 0:
                yield self._progress
            if not any(residual[2]):
                certain.add(number)
        return _Question(steps, frozenset(certain)), residuals

    def _classes_by(self, choices: frozenset[int]) -> Task[_StateClasses]:
        meets: list[list[int]] = [[] for _ in range(self._table.states)]
        for done, choice in enumerate(choices, 1):
            for state in self._choices[choice]:
                meets[state].append(choice)
            if done % _RESIDUALS_AT_A_TIME == 0:
                yield self._progress
        classes: dict[tuple[int, ...], int] = {}
        of_state = [classes.setdefault(tuple(met), len(classes)) for met in meets]
        self._classes[choices] = _StateClasses(of_state, list(classes))
        self._spend(sum(map(len, meets)) // 4)
        return self._classes[choices]

    def _node(self, depth: int, residuals: frozenset[int]) -> Task[int]:
        """Make one that is not known yet."""
        steps, certain = self._questions[depth]
        after: dict[int, list[int]] = defaultdict(list)
        ways = map(steps.__getitem__, residuals)
        for start in range(0, len(residuals), _RESIDUALS_AT_A_TIME):
            if start:
                yield self._progress
            for choice, residual in chain.from_iterable(islice(ways, _RESIDUALS_AT_A_TIME)):
                after[choice].append(residual)
        choices = frozenset(after)
        of_state, meets = self._classes.get(choices) or (yield from self._classes_by(choices))
        children = []
        for met in meets:
            left = frozenset().union(*map(after.__getitem__, met))
            self._spend(2 + len(left) // 12)
            if self._effort_at_pause - self._effort > _EFFORT_AT_A_TIME:
                self._effort_at_pause = self._effort
                yield self._progress
            if not certain.isdisjoint(left):
                left = frozenset(filter(min(left & certain).__ge__, left))
            if depth + 1 == len(self._cells):
                children.append(self._results[min(left)])
            elif (child := self._nodes[depth + 1].get(left)) is not None:
                children.append(child)
            else:
                children.append((yield from self._node(depth + 1, left)))
        self._entries -= len(of_state)
        self._spend(4 + len(residuals) // 6 + len(of_state) // 24)
        node = self._builder.node(depth, tuple(map(children.__getitem__, of_state)))
        self._nodes[depth][residuals] = node
        return node
