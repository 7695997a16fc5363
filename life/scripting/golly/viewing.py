"""Commands on the view, the name and the colours."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor
from operator import index

from life.errors import LifeError
from life.pictures.colours import palette_for
from life.scripting.context import Colour, ScriptContext
from life.scripting.golly.command import (
    change,
    command,
    in_range,
    layer_at,
    read_number,
    rect_from,
    selected,
    write_number,
)


@command
def update(context: ScriptContext) -> None:
    context.user.see(context)


@command
def autoupdate(context: ScriptContext, on: bool) -> None:
    context.updates_itself = bool(on)


@change
def fit(context: ScriptContext) -> None:
    context.layer.view = context.layer.view.fitting(context.universe.bounds())


@change
def fitsel(context: ScriptContext) -> None:
    context.layer.view = context.layer.view.fitting(selected(context))


@command
def visrect(context: ScriptContext, rect_list: Sequence[int]) -> bool:
    return context.layer.view.shows(rect_from(context, rect_list))


@command
def getpos(context: ScriptContext, sepchar: str | bytes = "") -> tuple[str, str]:
    return write_number(context.layer.view.x, sepchar), write_number(context.layer.view.y, sepchar)


@change
def setpos(context: ScriptContext, x: str, y: str) -> None:
    middle = read_number(x), read_number(y)
    context.universe.check_cell(*middle)
    if middle != (context.layer.view.x, context.layer.view.y):
        context.layer.view = context.layer.view.moved(*middle)


@command
def getmag(context: ScriptContext) -> int:
    return floor(context.layer.view.zoom)


@change
def setmag(context: ScriptContext, mag: int) -> None:
    context.layer.view = context.layer.view.zoomed(index(mag))


@command
def getview(context: ScriptContext, index: int = -1) -> tuple[int, int]:
    view = layer_at(context, None if index == -1 else index).view
    return view.width, view.height


@command
def getname(context: ScriptContext, index: int | None = None) -> str:
    return layer_at(context, index).name or "untitled"


@change
def setname(context: ScriptContext, string: str, index: int | None = None) -> None:
    layer = layer_at(context, index)
    universe = layer.universe
    if string and layer.own_name is not None:
        layer.own_name = string
    elif string:
        universe.world = replace(universe.world, name=string)
        universe.start = replace(universe.start, name=string)


def _usual_colours(context: ScriptContext) -> list[Colour]:
    rule = context.universe.loaded.rule
    return palette_for(rule, "dark", is_far=False).colours[: rule.states]


@command
def getcolors(context: ScriptContext, state: int = -1) -> list[int]:
    colours = context.layer.colours or _usual_colours(context)
    wanted = range(len(colours)) if in_range(state, -1, len(colours) - 1) < 0 else [state]
    return [number for each in wanted for number in (each, *colours[each])]


@change
def setcolors(context: ScriptContext, color_list: Sequence[int]) -> None:
    """`[state, r, g, b, ...]`, with -1 for all live states; a gradient's two ends; or `[]`."""
    numbers, usual = list(color_list), _usual_colours(context)
    colours = [*(context.layer.colours or usual)] if numbers else usual
    live = range(1, len(colours))
    if len(numbers) == 6:
        ends = list(zip(rgb(*numbers[:3]), rgb(*numbers[3:]), strict=True))
        for state in live:
            share = (state - 1) / max(1, len(live) - 1)
            colours[state] = tuple(round(first + (last - first) * share) for first, last in ends)
    elif len(numbers) % 4:
        raise LifeError("script.colours", length=len(numbers))
    else:
        for at in range(0, len(numbers), 4):
            listed = in_range(numbers[at], -1, len(live))
            for state in live if listed < 0 else [listed]:
                colours[state] = rgb(*numbers[at + 1 : at + 4])
    # Colours that were saved and put back leave the page free to follow its theme.
    context.layer.colours = None if colours == usual else colours


def rgb(*channels: int) -> Colour:
    return tuple(in_range(channel, 0, 255) for channel in channels)
