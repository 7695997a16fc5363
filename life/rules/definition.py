"""What a family of rules provides: its neighbourhood, how to step it, its colours and its reasons.

The rest of the package asks a rule's definition, and never which family it is of. A new family is
a subclass in a module of its own, and a line in `life.rules.notation`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NotRequired, TypeAlias, TypedDict

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules.circuit import Circuit
from life.rules.counting import Counting, Counts, includes
from life.rules.states import Clause, Scheme, States
from life.topology import Topology

if TYPE_CHECKING:
    from life.rules.lookup import Lookup

Square: TypeAlias = Sequence[Sequence[int]]
"""Rows of states around a cell, which is in the middle."""
Colour: TypeAlias = tuple[int, int, int]
Half: TypeAlias = Literal["birth", "survival"]
Verdict: TypeAlias = Literal["all", "some", "none"]
Suffix: TypeAlias = Literal["", "H", "V"]

FILE_NAME = re.compile(rf"[^\s:,/\\]{{1,{limits.RULE_NAME_LETTERS}}}")
"""It has to stand in a pattern's header, before the board's colon, and in a file's name."""


class Verdicts(TypedDict):
    """For each number of neighbours, how many of their arrangements give life."""

    birth: list[Verdict]
    survival: list[Verdict]


class Ranges(TypedDict):
    radius: int
    shape: str
    middle: bool
    size: int
    birth: list[tuple[int, int]]
    survival: list[tuple[int, int]]


class Arrangement(TypedDict):
    """Live neighbours that have a letter, and whether they give life."""

    count: int
    letter: str
    cells: list[Point]
    birth: bool
    survival: bool


class Details(TypedDict):
    """What the rule picker shows."""

    counts: NotRequired[Verdicts]
    """Only where they can be toggled."""
    arrangements: NotRequired[list[Arrangement]]
    hasB0: NotRequired[bool]
    larger: NotRequired[Ranges]
    neighbours: NotRequired[int]


@dataclass(frozen=True, eq=False)
class Definition(ABC):
    name: str
    states: States
    state_names: Mapping[int, str] = field(default_factory=dict, kw_only=True)
    base: "Definition | None" = field(default=None, kw_only=True)
    """The two-state rule that the live cells follow while no other state acts on them."""

    @property
    def identity(self) -> str:
        """What tells this rule from every other."""
        return self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Definition) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    @abstractmethod
    def next_state(self, square: Square, generation: int = 0) -> int: ...

    # The neighbourhood and the grid

    @property
    @abstractmethod
    def offsets(self) -> Sequence[Point]:
        """Where a cell's neighbours are. It is not one of them."""

    @property
    def radius(self) -> int:
        return 1

    @property
    def suffix(self) -> Suffix:
        """H on a hexagonal grid, and V where the notation says von Neumann."""
        return ""

    @property
    def hexagonal(self) -> bool:
        return self.suffix == "H"

    def is_symmetric_under(self, turn: Callable[[Point], Point]) -> bool:
        """Whether an object and its image, by a turn or reflection of the grid, count as one."""
        return True

    @property
    def least_side(self) -> int:
        """The side to which Golly enlarges a smaller board."""
        return 0

    def check_board(self, board: Topology) -> None:  # noqa: B027 - most rules run on any board
        """Refuse a board that the rule cannot run on."""

    # Stepping. Every engine can run a circuit, count and then run a circuit, or look cells up.

    @property
    @abstractmethod
    def circuits(self) -> tuple[Circuit, ...]:
        """One for all generations, one for the even and one for the odd, or none if looked up."""

    @property
    def counting(self) -> Counting | None:
        """If there is any, the circuit gets two planes after the states': the cells whose count
        suits a birth, and those whose count suits survival."""
        return None

    @property
    def is_looked_up(self) -> bool:
        return False

    @property
    def lookup(self) -> "Lookup":
        raise TypeError(f"{self.name} is not looked up")

    @property
    def alternates(self) -> bool:
        """Whether even and odd generations follow different circuits."""
        return False

    @property
    def unmarked(self) -> "Definition":
        """The rule that keeps the states of `States.unmarked` to themselves."""
        return self

    @property
    def fills_empty_space(self) -> bool:
        return False

    @property
    @abstractmethod
    def golly_algorithms(self) -> tuple[str, ...]:
        """Those of Golly's algorithms that run the rule, the usual one first."""

    # Showing and explaining

    def state_colours(self, dark: bool) -> tuple[Colour, ...]:
        """The colours of states 1 and up. Empty where the theme's own are to be used."""
        return ()

    @abstractmethod
    def details(self) -> Details: ...

    @property
    def looked_at(self) -> Sequence[Point]:
        """The neighbours that can matter."""
        return self.offsets

    @property
    def weights(self) -> Mapping[Point, int]:
        """What a live cell in each place adds to the count. Empty if the rule goes by none."""
        return dict.fromkeys(self.looked_at, 1)

    @property
    def state_weights(self) -> Sequence[int]:
        """What each state multiplies those by. Empty if just the live ones count."""
        return ()

    def live_neighbours(self, square: Square) -> int | None:
        """None in a rule that does not go by a count."""
        middle, is_alive = self.radius, self.states.is_alive
        return sum(is_alive(square[middle + dy][middle + dx]) for dx, dy in self.looked_at)

    @abstractmethod
    def clauses(self, square: Square, generation: int) -> list[Clause]:
        """The parts of the rule that apply to the cell in the middle."""

    # Notation

    def toggled(self, half: Half, count: int, letter: str = "") -> str:
        """The name of this rule with a count or arrangement of its `details` switched on or off."""
        raise LifeError("rule.noSuchCount", rule=self.name, count=f"{count}{letter}")

    def nearby(self) -> list[str]:
        """The rules that are one such switch away, less those that are sure to explode."""
        return []

    def cases_used(self, cells: Mapping[Point, int], generation: int) -> set[int]:
        """The cases of the rule that a step of these cells uses, for `rule_range`."""
        return set()

    def rule_range(self, cases: set[int]) -> tuple[str, str] | None:
        """Of the rules that are like this one in those cases, the one with the fewest births and
        survivals and the one with the most. None if the notation has no such order."""
        return None

    @property
    def catagolue_name(self) -> str | None:
        return None

    @property
    def variants(self) -> dict[Scheme, str]:
        """The names of the rules, such as History, whose live cells do as they do in this one."""
        return {}


def count_clause(is_alive: bool, count: int, spans: Counts, words: list[str], quote: str) -> Clause:
    """How a count compares with the spans that give life, which are written as `words`."""
    if not words:
        verdict = "never"
    elif includes(spans, count):
        verdict = "met"
    elif is_alive and spans and not spans[0][0] <= count <= spans[-1][1]:
        verdict = "few" if count < spans[0][0] else "many"
    else:
        verdict = "unmet"
    return Clause(f"{'survival' if is_alive else 'birth'}.{verdict}", {"counts": words}, quote)
