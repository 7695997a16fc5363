"""What every family of rules has in common, and the family that Conway's rule belongs to."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, TypeAlias

from life import limits
from life.geometry import Point
from life.rules.neighbourhood import OFFSETS, Neighbourhood, dead_background_tables
from life.rules.states import States

Square: TypeAlias = Sequence[Sequence[int]]
"""Rows of states around a cell, which is in the middle."""
Colour: TypeAlias = tuple[int, int, int]

FILE_NAME = re.compile(rf"[^\s:,/\\]{{1,{limits.RULE_NAME_LETTERS}}}")
"""It has to stand in a pattern's header, before the board's colon, and in a file's name."""


class Board(Protocol):
    """What a rule needs to know of a `Topology`."""

    @property
    def kind(self) -> str: ...

    @property
    def is_finite(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class Definition(ABC):
    name: str
    states: States
    colours: Mapping[int, Colour] = field(default_factory=dict, kw_only=True)
    """Those that a rule file gives. State 0 is its background."""
    state_names: Mapping[int, str] = field(default_factory=dict, kw_only=True)

    @property
    def identity(self) -> str:
        """What tells this rule from every other."""
        return self.name

    @property
    def radius(self) -> int:
        return 1

    @property
    def hexagonal(self) -> bool:
        return False

    @property
    def least_side(self) -> int:
        """The side to which Golly enlarges a smaller board."""
        return 0

    def check_board(self, board: Board) -> None:  # noqa: B027 - most rules run on any board
        """Refuse a board that the rule cannot run on."""

    @property
    @abstractmethod
    def offsets(self) -> Sequence[Point]:
        """Where a cell's neighbours are. It is not one of them."""

    @abstractmethod
    def next_state(self, square: Square, generation: int = 0) -> int: ...


@dataclass(frozen=True, eq=False)
class LifeLike(Definition):
    """A table says which cells live, given the live cells of their 3 x 3 square."""

    neighbourhood: Neighbourhood
    table: int

    @property
    def hexagonal(self) -> bool:
        return self.neighbourhood is Neighbourhood.HEXAGONAL

    @property
    def offsets(self) -> Sequence[Point]:
        return [offset for bit, offset in OFFSETS.items() if bit & self.neighbourhood.cells]

    @cached_property
    def tables(self) -> tuple[int, ...]:
        return dead_background_tables(self.table)

    def next_state(self, square: Square, generation: int = 0) -> int:
        states = self.states
        state = square[1][1]
        live_cells = 0
        beside_wall = False
        for bit, (dx, dy) in OFFSETS.items():
            seen = square[1 + dy][1 + dx]
            if states.is_alive(seen):
                live_cells |= bit
            if seen == states.wall and self.neighbourhood.cells & bit:
                beside_wall = True
        if beside_wall and states.is_alive(state):
            return states.after(state, lives=False)
        table = self.tables[generation % len(self.tables)]
        return states.after(state, lives=bool(table >> live_cells & 1))
