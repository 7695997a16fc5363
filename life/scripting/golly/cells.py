"""Commands on cells and cell lists."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import chain
from operator import index

from life.engines import pool
from life.errors import LifeError
from life.pattern import tree_of
from life.quadtree import scan
from life.quadtree.nodes import Node
from life.scripting.context import ScriptContext
from life.scripting.golly import lists
from life.scripting.golly.command import change, command, one_of, rect_from
from life.scripting.golly.lists import CellList
from life.tasks import finish

_NOT_DATA = re.compile(r"^\s*(#|x\s*=).*", re.MULTILINE)

_MODES: dict[str, Callable[[int, int, int], int]] = {
    "and": lambda old, new, _: old if old == new else 0,
    "copy": lambda _old, new, _: new,
    "not": lambda _old, new, highest: highest - new,
    "or": lambda old, new, _: new or old,
    "xor": lambda old, new, highest: old ^ new if old ^ new <= highest else old,
}
"""A listed cell's next state, from its old one, the list's, and the highest that there is."""


@change
def setcell(context: ScriptContext, x: int, y: int, state: int) -> None:
    universe = context.universe
    if universe.is_bounded or not 0 <= state < universe.states:
        universe.check_cell(x, y)
        universe.check_state(state)
    universe.sketch.set(x, y, state)


@command
def getcell(context: ScriptContext, x: int, y: int) -> int:
    universe = context.universe
    if universe.is_bounded:
        universe.check_cell(x, y)
    return universe.sketch.get(x, y)


@change
def putcells(
    context: ScriptContext,
    cell_list: CellList,
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    """Put each cell (x, y) of the list at (x0 + x*axx + y*axy, y0 + x*ayx + y*ayy).

    The mode is "and", "copy", "not", "or" or "xor", and touches only those cells.
    """
    universe, combine = context.universe, _MODES[one_of(mode.lower(), _MODES)]
    cells = list(lists.transformed(lists.unpack(cell_list), x0, y0, axx, axy, ayx, ayy))
    for x, y, state in cells:
        universe.check_cell(x, y)
        universe.check_state(state)
    highest = universe.states - 1 if lists.is_multistate(cell_list) else 1
    sketch = universe.sketch
    for x, y, state in cells:
        sketch.set(x, y, combine(sketch.get(x, y), state, highest))


@command
def getcells(context: ScriptContext, rect_list: Sequence[int]) -> CellList:
    if len(rect_list) == 0:
        return []
    universe = context.universe
    return lists.from_pattern(universe.pattern.crop(rect_from(context, rect_list)), universe.states)


@command
def getrect(context: ScriptContext) -> list[int]:
    return list(context.universe.bounds() or ())


@command
def empty(context: ScriptContext) -> bool:
    return not context.universe.population()


@command
def hash_(context: ScriptContext, rect_list: Sequence[int]) -> int:
    """A signed 32-bit number that depends only on the cells and their places in the rectangle."""
    area = rect_from(context, rect_list)
    root = tree_of(context.universe.pattern.crop(area).shift(-area.x, -area.y))
    digests: dict[Node, bytes] = {}
    for node in scan.children_first(root):
        parts = [digests.get(quarter, b"") for quarter in node.quarters]
        digests[node] = blake2b(b"|".join(parts) if parts else b"%x" % node.bits).digest()
    return zlib.crc32(digests.get(root, b"")) - 2**31


@command
def parse(
    _: ScriptContext,
    string: str,
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
) -> CellList:
    """The cell list for RLE, or for rows of `.` and `*`, transformed as by `putcells`."""
    data = _NOT_DATA.sub("", string)
    if "*" in data:
        cells, multistate = lists.in_picture(data), False
    else:
        data = "".join(data.partition("!")[0].split())
        cells, multistate = lists.in_runs(data), bool(re.search("[.p-yA-X]", data))
    return lists.pack(lists.transformed(cells, x0, y0, axx, axy, ayx, ayy), multistate=multistate)


@command
def transform(
    _: ScriptContext,
    cell_list: CellList,
    x0: int,
    y0: int,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
) -> CellList:
    cells = lists.transformed(lists.unpack(cell_list), x0, y0, axx, axy, ayx, ayy)
    return lists.pack(cells, multistate=lists.is_multistate(cell_list))


@command
def join(_: ScriptContext, cell_list1: CellList, cell_list2: CellList) -> CellList:
    if lists.is_multistate(cell_list1) or lists.is_multistate(cell_list2):
        cells = chain(lists.unpack(cell_list1), lists.unpack(cell_list2))
        return lists.pack(cells, multistate=True)
    return [*cell_list1, *cell_list2]


@command
def evolve(context: ScriptContext, cell_list: CellList, numgens: int) -> CellList:
    if numgens < 0:
        raise LifeError("generation.negative")
    universe = context.universe
    world = replace(universe.loaded, pattern=lists.to_pattern(cell_list, universe), generation=0)
    return lists.from_pattern(finish(pool.evolve(world, index(numgens))).pattern, universe.states)
