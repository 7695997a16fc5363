"""Golly's options, cursors and colours for its window: remembered, and otherwise ignored."""

import sys
from operator import index

from life.scripting.context import Colour, ScriptContext
from life.scripting.golly.command import command, in_range, one_of
from life.scripting.golly.time import ALGORITHMS
from life.scripting.golly.viewing import rgb

_ON = """restoreview savexrle showallstates showboldlines showcellborders showeditbar showfiles
    showgrid showpopulation showprogress showscrollbars showstatusbar showtoolbar switchlayers
    synccursors"""
_OFF = """autofit fullscreen hyperspeed showexact showhashinfo showicons showlayerbar showoverlay
    showtimeline smartscale stacklayers swapcolors syncviews tilelayers"""
_AMOUNTS = {
    "boldspacing": (10, 2, 1000),
    "drawingstate": (1, 0, 255),
    "maxdelay": (2000, 0, 5000),
    "mindelay": (250, 0, 5000),
    "opacity": (80, 1, 100),
    "showbuttons": (0, 0, 4),
}
"""The usual value, the lowest and the highest."""
_OPTIONS = dict.fromkeys(_ON.split(), 1) | dict.fromkeys(_OFF.split(), 0)
_OPTIONS |= {name: usual for name, (usual, _, _) in _AMOUNTS.items()}

_CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
_COLOURS = {"border": (128, 128, 128), "paste": (255, 0, 0), "select": (75, 175, 0)}
_COLOURS |= dict.fromkeys(ALGORITHMS, (255, 255, 255))


@command
def getoption(context: ScriptContext, name: str) -> int:
    return context.settings.options.get(one_of(name, _OPTIONS), _OPTIONS[name])


@command
def setoption(context: ScriptContext, name: str, value: int) -> int:
    """Returns the old value."""
    old = getoption(context, name)
    if name == "drawingstate":
        in_range(value, 0, context.universe.states - 1)
    if name in _AMOUNTS:
        _, lowest, highest = _AMOUNTS[name]
        context.settings.options[name] = max(lowest, min(highest, index(value)))
    else:
        context.settings.options[name] = int(bool(value))
    return old


@command
def getcursor(context: ScriptContext) -> str:
    return context.settings.cursor


@command
def setcursor(context: ScriptContext, string: str) -> str:
    """Returns the old cursor."""
    old, context.settings.cursor = context.settings.cursor, one_of(string, _CURSORS)
    return old


@command
def getcolor(context: ScriptContext, name: str) -> Colour:
    return context.settings.named_colours.get(one_of(name, _COLOURS), _COLOURS[name])


@command
def setcolor(context: ScriptContext, name: str, r: int, g: int, b: int) -> Colour:
    """Returns the old colour."""
    old, context.settings.named_colours[name] = getcolor(context, name), rgb(r, g, b)
    return old


@command
def os(_: ScriptContext) -> str:
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


@command
def check(_: ScriptContext, on: bool) -> None:
    """Nothing to do: a script can always be stopped, and no click reaches it."""
