"""The one entry point for output."""

from collections.abc import Callable

from life.errors import LifeError, Message
from life.formats import macrocell, matrix, plaintext, rle
from life.geometry import centred
from life.pattern import Pattern
from life.rules.rule import LIFE
from life.tasks import Task
from life.world import World, has_script

WRITERS: dict[str, Callable[[World], Task[str]]] = {
    "rle": rle.write,
    "cells": plaintext.write,
    "mc": macrocell.write,
    "matrix": matrix.write,
    "csv": matrix.write_csv,
}

EXTENSIONS = {".rle": "rle", ".cells": "cells", ".mc": "mc", ".json": "matrix", ".csv": "csv"}


_ORDINARY_CELLS = 1_000_000
_ORDINARY_AREA = 4096**2


def suited_format(pattern: Pattern) -> str:
    """The format to offer when the user has named none.

    RLE is what most programs read, and for a soup it is the shorter too. But its size and its time
    grow with the cells, and a pattern that is both populous and wide mostly repeats itself.
    """
    bounds = pattern.bounds if pattern.population > _ORDINARY_CELLS else None
    return "mc" if bounds and bounds.area > _ORDINARY_AREA else "rle"


def check_format(name: str) -> None:
    if name not in WRITERS:
        raise LifeError("export.format", format=name, known=", ".join(WRITERS))


def dropped(world: World, format_name: str, *, with_generation: bool = True) -> list[Message]:
    """A notice for each thing that the format cannot hold, and without which a run differs.

    Whoever has just asked for a number of generations needs no notice of that.
    """
    board, bounds = world.topology, world.pattern.bounds
    notices = []
    if format_name in ("matrix", "csv"):
        if world.rule != LIFE:
            notices.append(Message("notice.ruleNotKept", rule=world.rule))
        # A matrix is read as a board of its own size with dead edges.
        if board.kind != "P" or not (board.is_finite or board.is_infinite_plane):
            notices.append(Message("notice.boardNotKept", board=board))
    if format_name == "cells" and bounds and not board.is_finite:
        # On a strip only the pattern's bounds are written, and they are read into the middle.
        middle = centred(bounds.width, bounds.height)
        if (board.width and bounds.x != middle.x) or (board.height and bounds.y != middle.y):
            notices.append(Message("notice.positionNotKept", board=board))
    if with_generation and format_name in ("matrix", "csv", "cells") and world.generation:
        notices.append(Message("notice.generationNotKept", generation=world.generation))
    if format_name in ("rle", "cells") and has_script(world):
        from life.formats import scripts

        notices += scripts.dropped(world)
    return notices


def write_whole(world: World) -> Task[str]:
    """A text from which the readers get this world back with nothing else at hand."""
    return (yield from macrocell.write(world))


def write(world: World, format_name: str) -> Task[str]:
    check_format(format_name)
    return (yield from WRITERS[format_name](world))
