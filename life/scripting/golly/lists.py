"""Golly's cell lists: `[x, y, ...]` of even length, or `[x, y, state, ...]` padded to odd."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from operator import index
from typing import TypeAlias

from life.errors import LifeError
from life.formats.runs import can_list
from life.pattern import Pattern
from life.scripting.universe import Universe

Cell: TypeAlias = tuple[int, int, int]
CellList: TypeAlias = list[int]

_RUN = re.compile(r"([0-9]*)([p-y]?[A-X]|.)", re.DOTALL)


def is_multistate(cell_list: CellList) -> bool:
    return len(cell_list) % 2 == 1


def unpack(cell_list: CellList) -> Iterator[Cell]:
    # Only iteration is safe: glife's patterns are lists whose `[n]` means "n generations later".
    numbers = map(index, cell_list)
    return zip(numbers, numbers, numbers if is_multistate(cell_list) else repeat(1), strict=False)


def pack(cells: Iterable[Cell], *, multistate: bool) -> CellList:
    if not multistate:
        return [number for x, y, _ in cells for number in (x, y)]
    numbers = list(chain.from_iterable(cells))
    if numbers and not is_multistate(numbers):
        numbers.append(0)
    return numbers


def transformed(cells: Iterable[Cell], *affine: int) -> Iterator[Cell]:
    x0, y0, axx, axy, ayx, ayy = map(index, affine)
    return ((x0 + x * axx + y * axy, y0 + x * ayx + y * ayy, state) for x, y, state in cells)


def from_pattern(pattern: Pattern, states: int) -> CellList:
    if not can_list(pattern):
        raise LifeError("script.tooManyCells", population=pattern.population)
    return pack(pattern.cells(), multistate=states > 2)


def to_pattern(cell_list: CellList, universe: Universe) -> Pattern:
    """The cells must suit the universe's rule and board."""
    states = {(x, y): state for x, y, state in unpack(cell_list)}
    for state in set(states.values()):
        universe.check_state(state)
    for x, y in states if universe.is_bounded else ():
        universe.check_cell(x, y)
    return Pattern(states)


def in_picture(text: str) -> Iterator[Cell]:
    """Rows of `.` and `*`. A line with neither is no row."""
    rows = filter(None, (re.sub(r"[^.*]", "", line) for line in text.split("\n")))
    return ((x, y, 1) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*")


def in_runs(text: str) -> Iterator[Cell]:
    """RLE data under no rule. Like Golly, this passes over any letter that it does not know."""
    x = y = 0
    for digits, symbol in _RUN.findall(text):
        length = int(digits or 1) or 1
        if symbol == "$":
            x, y = 0, y + length
        elif symbol in "b.":
            x += length
        elif "A" <= symbol[-1] <= "X" or "o" <= symbol <= "y":
            yield from zip(range(x, x + length), repeat(y), repeat(_state(symbol)))
            x += length


def _state(symbol: str) -> int:
    if symbol.islower():
        return 1
    return (ord(symbol[0]) - ord("o")) * 24 * (len(symbol) - 1) + ord(symbol[-1]) - ord("A") + 1
