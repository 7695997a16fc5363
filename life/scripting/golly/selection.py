"""Commands on the selection and the clipboard."""

import random
from collections.abc import Sequence
from dataclasses import replace
from operator import index

from life import limits
from life.errors import LifeError
from life.pattern import Pattern, highest_state, pattern_of, with_states
from life.quadtree.builder import TreeBuilder
from life.rules.rule import definition_of
from life.rules.states import Generations
from life.scripting.context import ScriptContext
from life.scripting.golly import clipboard, lists
from life.scripting.golly.cells import putcells
from life.scripting.golly.command import change, command, in_range, one_of, rect_from, selected
from life.scripting.golly.lists import CellList
from life.scripting.universe import evolved
from life.tasks import finish


def _parts(context: ScriptContext) -> tuple[Pattern, Pattern]:
    """The cells inside the selection, and those outside."""
    cells = context.universe.pattern
    inside = cells.crop(selected(context))
    return inside, cells - inside


@change
def select(context: ScriptContext, rect_list: Sequence[int]) -> None:
    context.universe.select(rect_from(context, rect_list) if len(rect_list) else None)


@command
def getselrect(context: ScriptContext) -> list[int]:
    return list(context.universe.selection or ())


@change
def clear(context: ScriptContext, where: int) -> None:
    inside, outside = _parts(context)
    context.universe.pattern = inside if where else outside


@change
def shrink(context: ScriptContext, remove_if_empty: bool = False) -> None:
    if (bounds := _parts(context)[0].bounds) or remove_if_empty:
        context.universe.select(bounds)


@change
def randfill(context: ScriptContext, percentage: int) -> None:
    """Live cells get any of the rule's states but 0, except that Generations cells start young."""
    density, area, universe = in_range(percentage, 1, 100), selected(context), context.universe
    if area.area > limits.SCRIPT_FILL_CELLS:
        raise LifeError("script.fillTooLarge", limit=limits.SCRIPT_FILL_CELLS)
    is_ageing = isinstance(definition_of(universe.loaded.rule).states, Generations)
    live = 1 if is_ageing else universe.states - 1
    lots = bytes([*range(1, live + 1)] * density + [0] * live * (100 - density))
    builder = TreeBuilder()
    for y in range(area.y, area.bottom):
        builder.add_row(area.x, y, bytes(random.choices(lots, k=area.width)))  # noqa: S311
    universe.pattern = _parts(context)[1] | pattern_of(finish(builder.build()))


@change
def flip(context: ScriptContext, direction: int) -> None:
    area, (inside, outside) = selected(context), _parts(context)
    if direction:
        inside = inside.flip_y().shift(0, area.y + area.bottom - 1)
    else:
        inside = inside.flip_x().shift(area.x + area.right - 1, 0)
    context.universe.pattern = outside | inside


@change
def rotate(context: ScriptContext, direction: int) -> None:
    """The selection turns about its middle cell, and replaces what it comes to cover."""
    old, (inside, outside) = selected(context), _parts(context)
    slide = (old.width - 1) // 2 - (old.height - 1) // 2
    new = rect_from(context, (old.x + slide, old.y - slide, old.height, old.width))
    if direction:
        inside = inside.rotate(-1).shift(new.x - old.y, new.y + old.right - 1)
    else:
        inside = inside.rotate(1).shift(new.x + old.bottom - 1, new.y - old.x)
    context.universe.pattern = outside - outside.crop(new) | inside
    context.universe.select(new)


@change
def advance(context: ScriptContext, where: int, numgens: int) -> None:
    """Advance the cells inside the selection, or those outside. None cross its edge."""
    area, (inside, outside), universe = selected(context), _parts(context), context.universe
    for _ in range(index(numgens)):
        moved = evolved(replace(universe.world, pattern=outside if where else inside), 1)
        if where:
            outside = moved - moved.crop(area)
        else:
            inside = moved.crop(area)
    universe.pattern = outside | inside


@command
def copy(context: ScriptContext) -> None:
    context.copied = clipboard.write(context.universe.world, selected(context))


@change
def cut(context: ScriptContext) -> None:
    copy(context)
    clear(context, 0)


@change
def paste(context: ScriptContext, x: int, y: int, mode: str) -> None:
    mode, universe = one_of(mode.lower(), ("and", "copy", "or", "xor")), context.universe
    universe.check_cell(x, y)
    cells, box, _ = clipboard.read(context.clipboard(), context.find_rule)
    if highest_state(cells) >= universe.states:
        cells = with_states(cells, lambda state: min(state, universe.states - 1))
    cells = cells.shift(index(x), index(y)).crop(universe.limits)
    board = universe.pattern
    if mode == "or":
        universe.pattern = board | cells
    elif mode == "copy":
        universe.pattern = board - board.crop(box._replace(x=x, y=y)) | cells
    else:
        if mode == "and":
            universe.pattern = board - (board.crop(box._replace(x=x, y=y)) - cells)
        putcells(context, lists.from_pattern(cells, universe.states), mode=mode)


@command
def getclip(context: ScriptContext) -> CellList:
    """The clipboard's width and height, and then its cells."""
    cells, box, states = clipboard.read(context.clipboard(), context.find_rule)
    return [box.width, box.height, *lists.from_pattern(cells, states)]


@command
def getclipstr(context: ScriptContext) -> str:
    return context.clipboard()


@command
def setclipstr(context: ScriptContext, string: str) -> None:
    context.copied = str(string)
