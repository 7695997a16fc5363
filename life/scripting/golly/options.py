"""Golly's options, cursors and colours for its window: remembered, and otherwise ignored."""

import sys
from operator import index

from life.scripting.context import Colour, ScriptContext
from life.scripting.golly.command import command, in_range, one_of
from life.scripting.golly.time import ALGORITHMS, OLD_ALGORITHMS, getalgo, setalgo
from life.scripting.golly.viewing import getcolors, rgb, setcolors

_ON = """restoreview savexrle showallstates showboldlines showcellborders showeditbar showfiles
    showgrid showpopulation showprogress showscrollbars showstatusbar showtoolbar switchlayers
    synccursors"""
_OFF = """autofit fullscreen hyperspeed showexact showhashinfo showicons showlayerbar showoverlay
    showscripts showtimeline smartscale stacklayers swapcolors syncviews tilelayers"""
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
_OLD_OPTIONS = {"showpatterns": "showfiles"}

_CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
_COLOURS = {"border": (128, 128, 128), "paste": (255, 0, 0), "select": (75, 175, 0)}
_COLOURS |= dict.fromkeys(ALGORITHMS, (255, 255, 255))
_OLD_COLOURS = {"hashing": "HashLife", "nothashing": "QuickLife"} | OLD_ALGORITHMS


@command
def getoption(context: ScriptContext, name: str) -> int:
    if name == "hashing":
        return int(getalgo(context) == "HashLife")
    name = _OLD_OPTIONS.get(name, name)
    return context.settings.options.get(one_of(name, _OPTIONS), _OPTIONS[name])


@command
def setoption(context: ScriptContext, name: str, value: int) -> int:
    """Returns the old value."""
    old, name = getoption(context, name), _OLD_OPTIONS.get(name, name)
    if name == "hashing" and old != bool(value):
        setalgo(context, "HashLife" if value else "QuickLife")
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


def _state_named(name: str) -> int | None:
    """Older scripts colour cells by these names."""
    return 0 if name == "deadcells" else 1 if name.startswith("livecells") else None


@command
def getcolor(context: ScriptContext, name: str) -> Colour:
    if (state := _state_named(name)) is not None:
        return tuple(getcolors(context, state)[1:])
    name = _OLD_COLOURS.get(name, name)
    return context.settings.named_colours.get(one_of(name, _COLOURS), _COLOURS[name])


@command
def setcolor(context: ScriptContext, name: str, r: int, g: int, b: int) -> Colour:
    """Returns the old colour."""
    old = getcolor(context, name)
    if (state := _state_named(name)) is None:
        context.settings.named_colours[_OLD_COLOURS.get(name, name)] = rgb(r, g, b)
    else:
        setcolors(context, [state, r, g, b])
    return old


@command
def os(_: ScriptContext) -> str:
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


@command
def sound(_: ScriptContext, *_what: object) -> int:
    """0, as in a Golly that was built without sound."""
    return 0


@command
def getkey(_: ScriptContext) -> str:
    """No key has been pressed. Older scripts pass this to `dokey` as they work."""
    return ""


@command
def check(_: ScriptContext, on: bool) -> None:
    """Nothing to do: a script can always be stopped, and no click reaches it."""
