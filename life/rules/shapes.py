"""The neighbourhoods of Larger than Life, by what follows the N in its notation."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import isqrt
from typing import TypeAlias

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules.counting import Band

_Run: TypeAlias = tuple[int, int, int]
"""Cells of one row: the first's dx, how many there are, and their weight."""


@dataclass(frozen=True, eq=False)
class Shape:
    letter: str
    radius: int
    bands: tuple[Band, ...]
    hexagonal: bool = False
    spacing: int = 1
    state_weights: tuple[int, ...] = ()

    @property
    def is_weighted(self) -> bool:
        return self.letter in "GW"

    @property
    def may_be_lopsided(self) -> bool:
        """The others have every symmetry of their grid."""
        return self.letter in "3@W"

    def columns(self, band: Band) -> range:
        return range(band.left, band.left + self.spacing * band.columns, self.spacing)

    def rows(self, band: Band) -> range:
        return range(band.top, band.top + self.spacing * band.rows, self.spacing)

    @cached_property
    def centre(self) -> int:
        """The weight that the bands give the cell in the middle."""
        return sum(it.weight for it in self.bands if 0 in self.columns(it) and 0 in self.rows(it))

    def weights(self) -> dict[Point, int]:
        """Of each cell that has any. At the widest there are a million."""
        if self.letter == "G":
            reach, peak = range(-self.radius, self.radius + 1), self.radius + 1
            return {(dx, dy): (peak - abs(dx)) * (peak - abs(dy)) for dy in reach for dx in reach}
        return {
            (dx, dy): band.weight
            for band in self.bands
            for dy in self.rows(band)
            for dx in self.columns(band)
        }


def _within(half_width: int) -> list[tuple[int, int]]:
    return [(-half_width, half_width)]


def _only(*columns: int) -> list[tuple[int, int]]:
    return [(dx, dx) for dx in sorted(set(columns))]


_ROWS: dict[str, Callable[[int, int], list[tuple[int, int]]]] = {
    "M": lambda r, dy: _within(r),
    "N": lambda r, dy: _within(r - abs(dy)),
    "C": lambda r, dy: _within(isqrt(r * r + r - dy * dy)),
    "2": lambda r, dy: _within(isqrt(r * r - dy * dy)),
    "+": lambda r, dy: _only(0) if dy else _within(r),
    "X": lambda r, dy: _only(-dy, dy),
    "*": lambda r, dy: _only(-dy, 0, dy) if dy else _within(r),
    "#": lambda r, dy: _only(-1, 1) if abs(dy) > 1 else _within(r if dy else 1),
    "H": lambda r, dy: [(max(-r, dy - r), min(r, dy + r))],
    "A": lambda r, dy: _only(0, dy) if dy else _within(r),
    "3": lambda r, dy: _only(max(0, dy)) if dy else [(-r, 0)],
}
"""From the range and a row, the first and last dx of each unbroken run of cells."""


def read(text: str, radius: int, states: int, notation: str) -> Shape:
    """`text` is in capitals."""
    if text in _ROWS:
        spans = (_ROWS[text](radius, dy) for dy in range(-radius, radius + 1))
        rows = ([(first, last - first + 1, 1) for first, last in row] for row in spans)
        return Shape(text, radius, _banded(rows, radius), text in "HA3")
    if text in ("B", "D"):
        return _checkerboard(text, radius)
    if text == "G":
        return _gaussian(radius, notation)
    if found := re.fullmatch(r"@([0-9A-F]*)(H?)", text):
        weights = _custom(found[1], radius, notation)
        return Shape("@", radius, _bands_of(weights, radius), bool(found[2]))
    if found := re.fullmatch(r"W([0-9A-F]*)(?:,([0-9A-F]+))?(H?)", text):
        bands = _bands_of(_weighted(found[1], radius, notation), radius)
        by_state = tuple(int(digit, 16) for digit in found[2] or "")
        if by_state and len(by_state) != states:
            raise LifeError("rule.stateWeights", rule=notation, states=states, found=len(by_state))
        return Shape("W", radius, bands, bool(found[3]), state_weights=by_state)
    if text[0] in "@W":
        raise LifeError("rule.shapeDigits", rule=notation, shape=text[0])
    raise LifeError("rule.shape", rule=notation, shape=text)


def _checkerboard(letter: str, radius: int) -> Shape:
    """D has the squares of the middle's own colour, and B the others."""
    outer, inner = (-radius, radius + 1), (1 - radius, radius)
    pairs = [(outer, outer), (inner, inner)] if letter == "D" else [(outer, inner), (inner, outer)]
    bands = tuple(Band(left, top, columns, rows) for (left, columns), (top, rows) in pairs)
    return Shape(letter, radius, bands, spacing=2)


def _gaussian(radius: int, notation: str) -> Shape:
    """A cell weighs as much as there are rectangles round the middle that hold it."""
    if radius > limits.GAUSSIAN_RANGE:
        raise LifeError("rule.gaussianRange", rule=notation, limit=limits.GAUSSIAN_RANGE)
    halves = range(radius + 1)
    bands = tuple(Band(-x, -y, 2 * x + 1, 2 * y + 1) for x in halves for y in halves)
    return Shape("G", radius, bands)


def _custom(digits: str, radius: int, notation: str) -> list[int]:
    """A bit for each cell but the middle one, in reading order."""
    needed = radius * (radius + 1)
    if len(digits) != needed:
        raise LifeError("rule.custom", rule=notation, needed=needed, found=len(digits))
    bits = [int(digit, 16) >> bit & 1 for digit in digits for bit in (3, 2, 1, 0)]
    return [*bits[: 2 * needed], 1, *bits[2 * needed :]]


def _weighted(digits: str, radius: int, notation: str) -> list[int]:
    """One or two digits for each cell, of which the highest bit is a minus sign."""
    cells = (2 * radius + 1) ** 2
    if len(digits) not in (cells, 2 * cells):
        raise LifeError("rule.weights", rule=notation, one=cells, two=2 * cells, found=len(digits))
    each = len(digits) // cells
    minus = 16**each // 2
    numbers = (int(digits[at : at + each], 16) for at in range(0, len(digits), each))
    return [number if number < minus else minus - number for number in numbers]


def _bands_of(weights: list[int], radius: int) -> tuple[Band, ...]:
    side = 2 * radius + 1
    rows: list[list[_Run]] = []
    for start in range(0, len(weights), side):
        rows.append([])
        dx = -radius
        for weight, cells in groupby(weights[start : start + side]):
            length = len(list(cells))
            if weight:
                rows[-1].append((dx, length, weight))
            dx += length
    return _banded(rows, radius)


def _banded(rows: Iterable[list[_Run]], radius: int) -> tuple[Band, ...]:
    """A run joins the band above it if they are alike."""
    bands: list[Band] = []
    tops: dict[_Run, int] = {}
    for dy, runs in enumerate([*rows, []], -radius):
        for run, top in tops.items():
            if run not in runs:
                bands.append(Band(run[0], top, run[1], dy - top, run[2]))
        tops = {run: tops.get(run, dy) for run in runs}
    return tuple(bands)
