"""Decision trees: the @TREE section of a rule file, and the form that tables are run in."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from life.geometry import Point
from life.rules.definition import Square
from life.rules.neighbourhood import CENTRE, NE, NW, OFFSETS, SE, SW, E, N, S, W
from life.rules.section import Line, Section
from life.tasks import Task

ORDER = tuple(OFFSETS[cell] for cell in (NW, NE, SW, SE, N, W, E, S, CENTRE))
"""The order in which Golly's trees ask about cells. Those with four neighbours start at N."""

Row: TypeAlias = tuple[int, ...]

_SETTINGS = ("num_states", "num_neighbors", "num_nodes")
_SETTING = re.compile(rf"({'|'.join(_SETTINGS)})\s*=\s*(.*)")
_NUMBERS = re.compile(r"(?:[0-9]{1,9}+(?:\s++|$))++")


class DecisionTree(NamedTuple):
    cells: tuple[Point, ...]
    levels: tuple[tuple[Row, ...], ...]
    """For each cell, the nodes that ask about it. A node has an entry for each state: a node of
    the next level, or in the last level the result. The first level is the root alone."""

    @property
    def states(self) -> int:
        return len(self.levels[0][0])

    def next_state(self, square: Square) -> int:
        entry = 0
        for (dx, dy), level in zip(self.cells, self.levels, strict=True):
            entry = level[entry][square[1 + dy][1 + dx]]
        return entry


class DecisionTreeBuilder:
    """Builds a tree from its leaves up, with no node twice."""

    def __init__(self, cells: Sequence[Point]) -> None:
        self._cells = tuple(cells)
        self._levels: list[dict[Row, int]] = [{} for _ in cells]

    def node(self, depth: int, row: Row) -> int:
        level = self._levels[depth]
        return level.setdefault(row, len(level))

    def tree(self) -> DecisionTree:
        return DecisionTree(self._cells, tuple(tuple(level) for level in self._levels))


def read(section: Section) -> Task[DecisionTree]:
    settings: dict[str, int] = {}
    heights: list[int] = []
    rows: list[Row] = []
    for done, line in enumerate(section.lines):
        yield 0.7 * done / len(section.lines)
        if (setting := _SETTING.fullmatch(line.text)) and not rows:
            settings[setting[1]] = _read_setting(line, *setting.groups())
            continue
        _check_settings(settings, line)
        height, row = _read_node(line, settings, heights)
        heights.append(height)
        rows.append(row)

    last = (section.lines or [section.heading])[-1]
    _check_settings(settings, last)
    if len(rows) != settings["num_nodes"]:
        raise last.error("nodeCount", found=len(rows), expected=settings["num_nodes"])
    cells = ORDER[-1 - settings["num_neighbors"] :]
    if heights[-1:] != [len(cells)]:
        raise last.error("root", depth=len(cells))
    return (yield from _reduced(rows, cells))


def _read_setting(line: Line, name: str, value: str) -> int:
    number = line.state_count(value) if name == "num_states" else line.whole_number(value)
    if name == "num_neighbors" and number not in (4, 8):
        raise line.error("choice", setting=name, word=value, known="4, 8")
    return number


def _check_settings(settings: dict[str, int], line: Line) -> None:
    for name in _SETTINGS:
        if name not in settings:
            raise line.error("setting", setting=name)


def _read_node(line: Line, settings: dict[str, int], heights: list[int]) -> tuple[int, Row]:
    states, highest = settings["num_states"], settings["num_neighbors"] + 1
    number = int if _NUMBERS.fullmatch(line.text) else line.whole_number
    height, *row = (number(word) for word in line.text.split())
    if len(row) != states:
        raise line.error("entries", found=len(row) + 1, expected=states + 1)
    if not 1 <= height <= highest:
        raise line.error("depth", depth=height, highest=highest)
    for entry in dict.fromkeys(row):
        if height == 1:
            line.state(str(entry), states)
        elif entry >= len(heights) or heights[entry] != height - 1:
            raise line.error("child", node=entry, depth=height - 1)
    return height, tuple(row)


def _reduced(rows: list[Row], cells: Sequence[Point]) -> Task[DecisionTree]:
    builder, count = DecisionTreeBuilder(cells), len(rows)
    placed: dict[int, int] = {}

    def place(node: int, depth: int) -> Task[None]:
        row, rows[node] = rows[node], ()  # To free them all at once would be a stall.
        if depth + 1 < len(cells):
            for child in dict.fromkeys(row):
                if child not in placed:
                    yield from place(child, depth + 1)
            row = tuple(map(placed.__getitem__, row))
        placed[node] = builder.node(depth, row)
        yield 0.7 + 0.3 * len(placed) / count

    yield from place(count - 1, 0)
    return builder.tree()
