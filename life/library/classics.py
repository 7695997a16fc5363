"""The built-in patterns. Each kind has a file in `data/`, and their text is in the catalogues."""

import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from life.formats import reading
from life.pattern import Pattern
from life.tasks import finish
from life.world import World

KINDS = ("spaceship", "oscillator", "gun", "methuselah", "puffer", "showpiece", "still", "other")
_DATA = Path(__file__).with_name("data")


@dataclass(frozen=True, eq=False)
class Entry:
    """Its text is at the keys `library.<id>.name` and `library.<id>.about`."""

    id: str
    kind: str
    rle: str
    rule: str = "B3/S23"
    apgcode: str | None = None
    facts: dict[str, int] = field(default_factory=dict)
    """The numbers for the blanks of its description. The tests measure each of them."""
    film: dict[str, int] = field(default_factory=dict)
    """Where its thumbnail differs from what the facts suggest: see `life.library.film`."""

    @cached_property
    def world(self) -> World:
        return finish(reading.read(f"x = 0, y = 0, rule = {self.rule}\n{self.rle}")).world

    @property
    def cells(self) -> Pattern:
        return self.world.pattern


@cache
def entries() -> tuple[Entry, ...]:
    """Every built-in pattern, in the order shown.

    >>> next(entry.id for entry in entries() if entry.apgcode == "xq4_153")
    'glider'
    """
    return tuple(
        Entry(name, kind, **fields)
        for kind in KINDS
        if (path := _DATA / f"{kind}.toml").exists()
        for name, fields in tomllib.loads(path.read_text("utf-8")).items()
    )
