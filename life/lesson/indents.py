"""Works out the blocks of code whose indentation was damaged in copying."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from life.lesson.scanning import Statement

_MOST_READINGS = 16
_TAB_WIDTHS = (4, 8)
_COMPOUND = re.compile(r"(if|elif|else|for|while|with|try|except|finally|def|class)\b")
_CONTINUATION = re.compile(r"[-+*/%&|^<>=.]|(and|or|in|is)\b")


class Reading(NamedTuple):
    depths: tuple[int, ...]
    """How many blocks each statement is in."""
    moved: tuple[int, ...]
    """The lines whose indent was not that of their block."""
    blocks: dict[int, int]
    """The indents of the blocks that are open, by each width that has stood for them."""
    used: frozenset[int] = frozenset()
    """The indents of all blocks so far, closed ones too."""
    faults: int = 0
    """Blocks that have no heading. They are left for Python to point out."""

    @property
    def strain(self) -> tuple[int, bool]:
        return self.faults, bool(self.moved)


def only_reading(statements: list[Statement]) -> Reading | None:
    """None if the statements fit together in no way, or in several."""
    readings = [reading for tab in _TAB_WIDTHS for reading in _readings(statements, tab)]
    least = min((reading.strain for reading in readings), default=None)
    readings = [reading for reading in readings if reading.strain == least]
    return readings[0] if len({reading.depths for reading in readings}) == 1 else None


def _readings(statements: list[Statement], tab: int) -> list[Reading]:
    readings = [_placed(Reading((), (), {0: 0}), first, first, tab, 0) for first in statements[:1]]
    for before, statement in pairwise(statements):
        readings = [
            _placed(reading, before, statement, tab, indent)
            for reading in readings
            for indent in _indents(reading, before, statement, tab)
        ]
        if len(readings) > _MOST_READINGS:
            return []
    return readings


def _width(statement: Statement, tab: int) -> int:
    return len(statement.indent.expandtabs(tab))


def _placed(
    reading: Reading, before: Statement, statement: Statement, tab: int, indent: int
) -> Reading:
    width = _width(statement, tab)
    blocks = {given: its for given, its in reading.blocks.items() if its <= indent}
    blocks[width] = indent
    moved = reading.moved if width == indent else (*reading.moved, statement.line)
    lacks_heading = indent > max(reading.blocks.values()) and not before.code.endswith(":")
    depth = len(set(blocks.values())) - 1
    faults = reading.faults + lacks_heading
    return Reading((*reading.depths, depth), moved, blocks, reading.used | {indent}, faults)


def _indents(reading: Reading, before: Statement, statement: Statement, tab: int) -> Iterator[int]:
    """The indent of each block that the statement could belong to."""
    blocks = reading.blocks
    width, indents = _width(statement, tab), sorted(set(blocks.values()))
    innermost = indents[-1]
    if before.code.endswith(":"):
        if width > innermost:
            yield width
    elif width in blocks:
        yield blocks[width]
    elif width > innermost:
        # A whole step further in was meant: as a block, or as the rest of the line before.
        step = innermost - indents[-2] if indents[1:] else inf
        is_meant = _COMPOUND.match(before.code) or _CONTINUATION.match(statement.code)
        # Back at the indent of a closed block, it may be the lines between that have slipped.
        has_returned = width in reading.used
        yield width if is_meant or has_returned or width - innermost >= step else innermost
    else:
        outer, inner = next(pair for pair in pairwise(indents) if width < pair[1])
        near = [it for it in (outer, inner) if abs(it - width) <= (inner - outer) / 4]
        yield from near or (outer, inner)
