"""Scripts in the reader's language: the tours for a newcomer, and the labels of some patterns."""

import re
import tomllib
from dataclasses import replace
from functools import cache

from life.errors import catalogue
from life.formats import reading
from life.library.classics import DATA, entries
from life.notes.script import Comments, quoted
from life.tasks import Task
from life.world import World


def worded(script: str, prefix: str, language: str) -> Comments:
    """A line of commands for each comment, with the catalogue's text for each quoted key."""
    texts = catalogue(language)
    lines = re.sub(r'"([\w.]+)"', lambda key: quoted(texts[prefix + key[1]]), script).splitlines()
    return tuple(f"[[ {line} ]]" for line in lines if line)


@cache
def scripts() -> dict[str, str]:
    """By the names of the tours, in order."""
    return tomllib.loads((DATA / "tours.toml").read_text("utf-8"))


def tour(name: str, language: str) -> Task[World]:
    cells = {entry.id: "".join(entry.rle.split()) for entry in entries()}
    lines = worded(scripts()[name].format_map(cells), f"tours.{name}.", language)
    world = (yield from reading.read("\n".join(["x = 0, y = 0", "!", *lines]))).world
    return replace(world, name=catalogue(language)[f"tours.{name}"])
