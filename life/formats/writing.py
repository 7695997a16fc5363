"""The one entry point for output."""

from collections.abc import Callable

from life.errors import LifeError
from life.formats import macrocell, matrix, plaintext, rle
from life.tasks import Task
from life.world import World

WRITERS: dict[str, Callable[[World], Task[str]]] = {
    "rle": rle.write,
    "cells": plaintext.write,
    "mc": macrocell.write,
    "matrix": matrix.write,
    "csv": matrix.write_csv,
}

CELLS_ONLY = ("matrix", "csv")
"""The formats that have no place for a rule."""

EXTENSIONS = {".rle": "rle", ".cells": "cells", ".mc": "mc", ".json": "matrix", ".csv": "csv"}


def check_format(name: str) -> None:
    if name not in WRITERS:
        raise LifeError("export.format", format=name, known=", ".join(WRITERS))


def write_whole(world: World) -> Task[str]:
    """A text from which the readers get this world back with nothing else at hand."""
    return (yield from macrocell.write(world))


def write(world: World, format_name: str) -> Task[str]:
    check_format(format_name)
    return (yield from WRITERS[format_name](world))
