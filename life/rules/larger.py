"""Larger than Life: births and survivals by the count of live cells in a wide neighbourhood."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import isqrt

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules import wiring
from life.rules.circuit import Circuit
from life.rules.definition import (
    Band,
    Counting,
    Counts,
    Definition,
    Details,
    Square,
    count_clause,
    includes,
)
from life.rules.states import Clause, Generations, States
from life.topology import Topology, joins

_LIMITS = re.compile(
    r"R(\d+),C(\d+),M([01]),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+)(?:,N(.+))?", flags=re.ASCII
)
_EVANS = re.compile(r"(\d+),(\d+),(\d+),(\d+),(\d+)", flags=re.ASCII)
_SPANS = r"((?:\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*)?)"
_LISTS = re.compile(rf"R(\d+),C(\d+),S{_SPANS},B{_SPANS}(?:,N(.+))?", flags=re.ASCII)


@dataclass(frozen=True, eq=False)
class LargerThanLife(Definition):
    shape: str
    """M is a square, N a diamond and C a circle."""
    half_widths: tuple[int, ...]
    """How far each row of the neighbourhood reaches to either side, from the top row down."""
    middle: bool
    """Whether a cell counts itself."""
    birth: Counts
    survival: Counts

    @property
    def radius(self) -> int:
        return len(self.half_widths) // 2

    @property
    def offsets(self) -> Sequence[Point]:
        rows = enumerate(self.half_widths, -self.radius)
        return [(dx, dy) for dy, half in rows for dx in range(-half, half + 1) if dx or dy]

    @property
    def size(self) -> int:
        """How many cells are counted."""
        return sum(2 * half + 1 for half in self.half_widths) - (not self.middle)

    @property
    def fills_empty_space(self) -> bool:
        return includes(self.birth, 0)

    @property
    def least_side(self) -> int:
        return 2 * self.radius

    def check_board(self, board: Topology) -> None:
        if board.kind not in "PT" or any(join.shift for join in joins(board)):
            raise LifeError("board.larger", board=board)
        if self.fills_empty_space and not board.is_finite:
            raise LifeError("board.largerB0", rule=self.name)

    def count(self, square: Square) -> int:
        """The live cells that the cell in the middle counts."""
        centre = self.radius
        rows = zip(square, self.half_widths, strict=True)
        live = sum(row[centre - half : centre + half + 1].count(1) for row, half in rows)
        return live - (square[centre][centre] == 1 and not self.middle)

    def next_state(self, square: Square, generation: int = 0) -> int:
        state = square[self.radius][self.radius]
        lives = includes(self.survival if state == 1 else self.birth, self.count(square))
        return self.states.after(state, lives)

    @cached_property
    def counting(self) -> Counting:
        bands, top = [], 0
        for half_width, rows in groupby(self.half_widths):
            bands.append(Band(half_width, top, height := len(list(rows))))
            top += height
        itself = not self.middle
        survival = tuple((low + itself, high + itself) for low, high in self.survival)
        return Counting(self.radius, tuple(bands), self.birth, survival)

    @property
    def circuits(self) -> tuple[Circuit, ...]:
        return (wiring.after_counting(self.states.count),)

    @property
    def golly_algorithms(self) -> tuple[str, ...]:
        return ("Larger than Life",)

    def details(self) -> Details:
        return {
            "larger": {
                "radius": self.radius,
                "shape": self.shape,
                "middle": self.middle,
                "size": self.size,
                "birth": list(self.birth),
                "survival": list(self.survival),
            }
        }

    @property
    def counted_cells(self) -> Sequence[Point]:
        return [*self.offsets, (0, 0)] if self.middle else self.offsets

    def live_neighbours(self, square: Square) -> int:
        return self.count(square) - (self.middle and square[self.radius][self.radius] == 1)

    def clauses(self, square: Square, generation: int) -> list[Clause]:
        is_alive, count = square[self.radius][self.radius] == 1, self.count(square)
        spans = self.survival if is_alive else self.birth
        words = [f"{low}–{high}" if low < high else str(low) for low, high in spans]
        clause = count_clause(is_alive, count, spans, words, "BS"[is_alive] + ",".join(words))
        if is_alive and self.middle:
            return [Clause("countsItself", {"count": count}), clause]
        return [clause]


def parse(text: str, notation: str) -> LargerThanLife:
    """As in Golly, the canonical name keeps to the notation that was used."""
    text = text.upper()
    if found := _EVANS.fullmatch(text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*found.groups())
    if found := _LIMITS.fullmatch(text):
        radius, count, middle, *ends = map(int, found.groups()[:-1])
        survival, birth = [(ends[0], ends[1])], [(ends[2], ends[3])]
    elif found := _LISTS.fullmatch(text):
        radius, count, middle = int(found[1]), int(found[2]), 0
        survival, birth = _read_spans(found[3]), _read_spans(found[4])
    else:
        raise LifeError("rule.larger", rule=notation)
    shape = found.groups()[-1] or "M"

    if not 1 <= radius <= limits.RULE_RANGE:
        raise LifeError("rule.range", rule=notation, limit=limits.RULE_RANGE)
    if count > limits.STATES:
        raise LifeError("rule.states", rule=notation, limit=limits.STATES)
    if shape not in ("M", "N", "C"):
        raise LifeError("rule.shape", rule=notation, shape=shape)
    half_widths = tuple(_half_width(shape, radius, dy) for dy in range(-radius, radius + 1))
    most = sum(2 * half + 1 for half in half_widths) - 1 + middle
    for low, high in survival + birth:
        if low > high:
            raise LifeError("rule.span", rule=notation, low=low, high=high)
        if high > most:
            raise LifeError("rule.count", rule=notation, count=high, most=most)

    states = Generations(count) if count > 2 else States()
    born, survives = _merged(birth), _merged(survival)
    start = f"R{radius},C{count if count > 2 else 0}"
    if found.re is _LIMITS:
        spans = "S{}..{},B{}..{}".format(*survives[0], *born[0])
        name = f"{start},M{middle},{spans},N{shape}"
    else:
        suffix = f",N{shape}" if shape != "M" else ""
        name = f"{start},S{_spell(survives)},B{_spell(born)}{suffix}"
    return LargerThanLife(name, states, shape, half_widths, bool(middle), born, survives)


def _half_width(shape: str, radius: int, dy: int) -> int:
    if shape == "N":
        return radius - abs(dy)
    return isqrt(radius * radius + radius - dy * dy) if shape == "C" else radius


def _read_spans(text: str) -> list[tuple[int, int]]:
    return [(int(low), int(high or low)) for low, high in re.findall(r"(\d+)-?(\d*)", text)]


def _merged(spans: Iterable[tuple[int, int]]) -> Counts:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def _spell(counts: Counts) -> str:
    return ",".join(f"{low}-{high}" if low < high else str(low) for low, high in counts)
