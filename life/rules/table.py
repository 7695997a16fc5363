"""The @TABLE section of a rule file, and the plain statement of what it means.

A transition lists the cell, its neighbours and the result. The first one that fits, in any of the
arrangements that the symmetries allow, decides. With none, the cell stays as it is.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias, TypeVar

from life import limits
from life.geometry import Point
from life.quadtree.memos import resumed
from life.rules.definition import Square
from life.rules.neighbourhood import CENTRE, NE, NW, OFFSETS, SE, SW, E, N, S, W
from life.rules.section import Line, Section, is_number
from life.tasks import Task

NEIGHBOURHOODS = {
    "Moore": (N, NE, E, SE, S, SW, W, NW),
    "vonNeumann": (N, E, S, W),
    "hexagonal": (N, E, SE, S, W, NW),
    "oneDimensional": (W, E),
}

_SETTINGS = ("n_states", "neighborhood", "symmetries")
_SETTING = re.compile(rf"({'|'.join(_SETTINGS)})\s*:\s*(.*)", re.IGNORECASE)
_VARIABLE = re.compile(r"var\s+([^\s={},]*)(.*)", re.IGNORECASE)

T = TypeVar("T")

Choice: TypeAlias = frozenset[int]
"""The states that one place in a transition accepts."""


class Case(NamedTuple):
    """A transition in which every repeated variable has been given a value."""

    centre: Choice
    neighbours: tuple[Choice, ...]
    result: int


class Transition(NamedTuple):
    line: int
    text: str
    entries: tuple[Choice | str, ...]
    """The cell, its neighbours and the result. A string is a variable that occurs again."""
    bound: Mapping[str, Sequence[int]]
    """The values of each such variable. Golly's order is kept, as it can decide the result."""

    def cases(self, present: Choice | None = None) -> Iterator[Case]:
        """Every case, or just those that could fit a square with these states in it."""
        values = [
            [frozenset([state]) for state in states if present is None or state in present]
            for states in self.bound.values()
        ]
        for chosen in product(*values):
            given = dict(zip(self.bound, chosen, strict=True))
            centre, *neighbours, (result,) = (
                given[entry] if isinstance(entry, str) else entry for entry in self.entries
            )
            yield Case(centre, tuple(neighbours), result)


class Table:
    def __init__(
        self, states: int, neighbourhood: str, symmetries: str, transitions: Sequence[Transition]
    ) -> None:
        self.states = states
        self.neighbourhood = neighbourhood
        self.symmetries = symmetries
        self.transitions = transitions
        self.cells: tuple[Point, ...] = tuple(
            OFFSETS[cell] for cell in (CENTRE, *NEIGHBOURHOODS[neighbourhood])
        )
        self._orders = _orders(neighbourhood, symmetries)
        self._remembered = lru_cache(maxsize=2**14)(self._decided)

    def next_state(self, square: Square) -> int:
        return self.decide(square)[1]

    def decide(self, square: Square) -> tuple[Transition | None, int]:
        """The transition that applies to the middle cell, and the state that it takes."""
        return self._remembered(*(square[1 + dy][1 + dx] for dx, dy in self.cells))

    def cases(self) -> Iterator[Case]:
        for transition in self.transitions:
            yield from transition.cases()

    def turned(self, neighbours: Sequence[T]) -> set[tuple[T, ...]]:
        """The neighbours under each of the rotations and reflections."""
        return {tuple(map(neighbours.__getitem__, order)) for order in self._orders}

    def _decided(self, *states: int) -> tuple[Transition | None, int]:
        return resumed((self, states), lambda: self.first_fit(*states))

    def first_fit(self, centre: int, *neighbours: int) -> Task[tuple[Transition | None, int]]:
        """`decide`, for the states of `cells`."""
        present = frozenset([centre, *neighbours])
        for done, transition in enumerate(self.transitions):
            yield done / len(self.transitions)
            for case in transition.cases(present):
                if centre in case.centre and self._fits(neighbours, case.neighbours):
                    return transition, case.result
        return None, centre

    def _fits(self, states: Sequence[int], choices: tuple[Choice, ...]) -> bool:
        if self.symmetries == "permute":
            return _fits_in_any_order(states, choices)
        return any(all(map(frozenset.__contains__, way, states)) for way in self.turned(choices))


def without(choices: tuple[T, ...], taken: T) -> tuple[T, ...]:
    at = choices.index(taken)
    return choices[:at] + choices[at + 1 :]


def _fits_in_any_order(states: Sequence[int], choices: tuple[Choice, ...]) -> bool:
    left = {choices}
    for state in states:
        left = {without(rest, choice) for rest in left for choice in rest if state in choice}
    return bool(left)


def symmetries_of(neighbourhood: str) -> list[str]:
    count = len(NEIGHBOURHOODS[neighbourhood])
    turns = [f"rotate{turns}" for turns in range(2, count + 1) if count % turns == 0 and count > 2]
    mirrors = ["reflect", "reflect_horizontal", *(f"{turn}reflect" for turn in turns)]
    return ["none", *turns, *mirrors, "permute"]


def _orders(neighbourhood: str, symmetries: str) -> list[list[int]]:
    count = len(NEIGHBOURHOODS[neighbourhood])
    turns = int(symmetries[6]) if symmetries.startswith("rotate") else 1
    orders = [[(at + by) % count for at in range(count)] for by in range(0, count, count // turns)]
    if "reflect" in symmetries:
        # The mirror passes through the first neighbour, or between the two of a line.
        mirror = [1, 0] if count == 2 else [-at % count for at in range(count)]
        orders += [[order[at] for at in mirror] for order in orders]
    return orders


def read(section: Section) -> Task[Table]:
    settings: dict[str, tuple[Line, str]] = {}
    lines, first = section.lines, 0
    while first < len(lines) and (setting := _SETTING.fullmatch(lines[first].text)):
        settings[setting[1].lower()] = lines[first], setting[2]
        first += 1
        yield first / len(lines)
    for name in _SETTINGS:
        if name not in settings:
            line = lines[first] if first < len(lines) else section.heading
            raise line.error("setting", setting=name)
    states = Line.state_count(*settings["n_states"])
    neighbourhood = _one_of(list(NEIGHBOURHOODS), "neighborhood", *settings["neighborhood"])
    symmetries = _one_of(symmetries_of(neighbourhood), "symmetries", *settings["symmetries"])

    reader = _Reader(states, len(NEIGHBOURHOODS[neighbourhood]) + 2)
    for at in range(first, len(lines)):
        reader.read(lines[at])
        yield at / len(lines)
    return Table(states, neighbourhood, symmetries, reader.transitions)


def _one_of(known: list[str], setting: str, line: Line, word: str) -> str:
    for name in known:
        if name.lower() == word.lower():
            return name
    raise line.error("choice", setting=setting, word=word, known=", ".join(known))


class _Reader:
    def __init__(self, states: int, length: int) -> None:
        self.transitions: list[Transition] = []
        self._states = states
        self._length = length
        self._variables: dict[str, tuple[int, ...]] = {}
        self._choices: dict[str, Choice] = {}
        self._cases = self._definitions = 0

    def read(self, line: Line) -> None:
        if _SETTING.fullmatch(line.text):
            raise line.error("lateSetting")
        if variable := _VARIABLE.fullmatch(line.text):
            self._define(line, *variable.groups())
        else:
            self.transitions.append(self._transition(line))

    def _define(self, line: Line, name: str, listed: str) -> None:
        words = re.findall(r"[^\s={},]+", listed)
        if not name or not words:
            raise line.error("variable")
        self._definitions += 1
        if self._definitions > limits.TABLE_VARIABLES:
            raise line.error("variables", limit=limits.TABLE_VARIABLES)
        states = [state for word in dict.fromkeys(words) for state in self._values(line, word)]
        self._variables[name] = tuple(dict.fromkeys(states))
        self._choices[name] = frozenset(states)

    def _values(self, line: Line, word: str) -> tuple[int, ...]:
        if word in self._variables:
            return self._variables[word]
        if not is_number(word):
            raise line.error("word", word=word)
        return (line.state(word, self._states),)

    def _choice(self, line: Line, word: str) -> Choice:
        if word not in self._choices:
            self._choices[word] = frozenset(self._values(line, word))
        return self._choices[word]

    def _transition(self, line: Line) -> Transition:
        words = line.text.replace(",", " ").split()
        if len(words) == 1 and words[0].isdigit():
            words = list(words[0])
        if len(words) != self._length:
            raise line.error("entries", found=len(words), expected=self._length)
        repeated = {word for word in words if word in self._variables and words.count(word) > 1}
        # Golly changes the variable that is first in the alphabet fastest.
        bound = {name: self._variables[name] for name in sorted(repeated, reverse=True)}
        entries = tuple(word if word in bound else self._choice(line, word) for word in words)
        if words[-1] not in bound and len(entries[-1]) > 1:
            raise line.error("result", word=words[-1])
        self._cases += prod(map(len, bound.values()))
        if self._cases > limits.TABLE_CASES:
            raise line.error("cases", limit=limits.TABLE_CASES)
        return Transition(line.number, line.text, entries, bound)
