"""The table of commands, and the checks that their arguments share."""

import re
from collections.abc import Callable, Collection, Sequence
from operator import index
from typing import Any, NamedTuple, TypeVar

from life.errors import LifeError
from life.formats.draft import number
from life.geometry import Rect
from life.scripting.context import ScriptContext, ScriptLayer

Function = TypeVar("Function", bound=Callable[..., Any])


class Command(NamedTuple):
    function: Callable[..., Any]
    """Takes the context, and then the script's arguments."""
    changes: bool
    """Whether `autoupdate` draws the board after it."""


COMMANDS: dict[str, Command] = {}


def command(function: Function, *, changes: bool = False) -> Function:
    """A trailing underscore keeps a name such as `open` from hiding Python's own."""
    function.__name__ = function.__qualname__ = name = function.__name__.rstrip("_")
    COMMANDS[name] = Command(function, changes)
    return function


def change(function: Function) -> Function:
    return command(function, changes=True)


def one_of(value: str, known: Collection[str]) -> str:
    if value not in known:
        raise LifeError("script.choice", value=value, known=", ".join(known))
    return value


def in_range(value: int, lowest: int, highest: int) -> int:
    if not lowest <= index(value) <= highest:
        raise LifeError("script.range", value=value, lowest=lowest, highest=highest)
    return index(value)


def layer_at(context: ScriptContext, index: int | None) -> ScriptLayer:
    """By default, the current one."""
    layers = context.layers
    return context.layer if index is None else layers[in_range(index, 0, len(layers) - 1)]


def rect_from(context: ScriptContext, numbers: Sequence[int]) -> Rect:
    """A rectangle list, which must lie on the board."""
    if len(numbers) != 4 or min(numbers[2], numbers[3]) <= 0:
        raise LifeError("script.rect", value=list(numbers))
    area, universe = Rect(*map(index, numbers)), context.universe
    if not universe.limits.covers(area):
        raise LifeError("script.rectOutside", value=list(area), board=universe.loaded.topology)
    return area


def selected(context: ScriptContext) -> Rect:
    if not context.universe.selection:
        raise LifeError("script.noSelection")
    return context.universe.selection


def read_number(text: str) -> int:
    """A number in a string, where punctuation is only there to make it readable."""
    if re.search(r"[^\W\d_]", text := str(text)):
        raise LifeError("script.number", value=text)
    return number(re.sub(r"\D", "", text) or "0") * (-1 if text.lstrip().startswith("-") else 1)


def write_number(value: int, separator: str | bytes) -> str:
    """Under Python 3, Golly wants the separator as bytes."""
    text = separator.decode("latin-1") if isinstance(separator, bytes) else separator
    return f"{value:,}".replace(",", text[:1].strip("\0"))
