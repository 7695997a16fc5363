"""Commands on the selection and the clipboard."""

import random
from collections.abc import Sequence
from dataclasses import replace
from operator import index

from life import limits
from life.editing.clip import Clip, split
from life.engines import pool
from life.errors import LifeError
from life.pattern import Pattern, highest_state, pattern_of, with_states
from life.quadtree.builder import TreeBuilder
from life.rules.rule import definition_of
from life.scripting.context import ScriptContext
from life.scripting.golly import clipboard, lists
from life.scripting.golly.cells import putcells
from life.scripting.golly.command import change, command, in_range, one_of, rect_from, selected
from life.scripting.golly.lists import CellList
from life.tasks import finish


def _parts(context: ScriptContext) -> tuple[Clip, Pattern]:
    """The cells inside the selection, and those outside."""
    return split(context.universe.pattern, selected(context))


@change
def select(context: ScriptContext, rect_list: Sequence[int]) -> None:
    context.universe.select(rect_from(context, rect_list) if len(rect_list) else None)


@command
def getselrect(context: ScriptContext) -> list[int]:
    return list(context.universe.selection or ())


@change
def clear(context: ScriptContext, where: int) -> None:
    inside, outside = _parts(context)
    context.universe.pattern = inside.pattern if where else outside


@change
def shrink(context: ScriptContext, remove_if_empty: bool = False) -> None:
    if (bounds := _parts(context)[0].pattern.bounds) or remove_if_empty:
        context.universe.select(bounds)


@change
def randfill(context: ScriptContext, percentage: int) -> None:
    """Live cells get any of the rule's states but 0, except that Generations cells start young."""
    density, area, universe = in_range(percentage, 1, 100), selected(context), context.universe
    if area.area > limits.SCRIPT_FILL_CELLS:
        raise LifeError("script.fillTooLarge", limit=limits.SCRIPT_FILL_CELLS)
    live = definition_of(universe.loaded.rule).states.highest_random
    lots = bytes([*range(1, live + 1)] * density + [0] * live * (100 - density))
    builder = TreeBuilder()
    for y in range(area.y, area.bottom):
        builder.add_row(area.x, y, bytes(random.choices(lots, k=area.width)))  # noqa: S311
    universe.pattern = _parts(context)[1] | pattern_of(finish(builder.build()))


@change
def flip(context: ScriptContext, direction: int) -> None:
    inside, outside = _parts(context)
    context.universe.pattern = inside.turned("flipY" if direction else "flipX").pasted_on(outside)


@change
def rotate(context: ScriptContext, direction: int) -> None:
    """The selection turns about its middle cell, and replaces what it comes to cover."""
    inside, outside = _parts(context)
    old = inside.box
    slide = (old.width - 1) // 2 - (old.height - 1) // 2
    new = rect_from(context, (old.x + slide, old.y - slide, old.height, old.width))
    turned = inside.turned("rotateLeft" if direction else "rotateRight", new)
    context.universe.pattern = turned.pasted_on(outside, "copy")
    context.universe.select(new)


@change
def advance(context: ScriptContext, where: int, numgens: int) -> None:
    """Advance the cells inside the selection, or those outside. None cross its edge."""
    (inside, outside), universe = _parts(context), context.universe
    for _ in range(index(numgens)):
        part = replace(universe.world, pattern=outside if where else inside.pattern)
        moved_in, moved_out = split(finish(pool.evolve(part, 1)).pattern, inside.box)
        inside, outside = (inside, moved_out) if where else (moved_in, outside)
    universe.pattern = inside.pasted_on(outside)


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
    clip = Clip(cells, box).shifted(index(x), index(y))
    clip = clip._replace(pattern=clip.pattern.crop(universe.limits))
    if mode in ("or", "copy"):
        universe.pattern = clip.pasted_on(universe.pattern, "or" if mode == "or" else "copy")
        return
    if mode == "and":
        universe.pattern -= universe.pattern.crop(clip.box) - clip.pattern
    # Golly combines two live cells by their states, which the editor's modes do not.
    putcells(context, lists.from_pattern(clip.pattern, universe.states), mode=mode)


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
