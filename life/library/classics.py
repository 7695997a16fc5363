"""The built-in patterns. Each kind has a file in `data/`, and their text is in the catalogues."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from math import gcd
from pathlib import Path

from life.errors import catalogue
from life.formats import reading
from life.geometry import Point
from life.pattern import Pattern
from life.tasks import finish
from life.world import World

KINDS = (
    "spaceship",
    "oscillator",
    "gun",
    "methuselah",
    "puffer",
    "showpiece",
    "still",
    "reflector",
    "eater",
    "conduit",
    "synthesis",
    "other",
)
DATA = Path(__file__).with_name("data")


@dataclass(frozen=True, eq=False)
class Entry:
    """Its text is at the keys `library.<id>.name` and `library.<id>.about`."""

    id: str
    kind: str
    rle: str
    rule: str = "B3/S23"
    apgcode: str | None = None
    signal: str = ""
    """For a part: what goes into it, as RLE."""
    signal_at: Sequence[int] = (0, 0)
    """Its corner, from the part's."""
    facts: dict[str, int] = field(default_factory=dict)
    """The numbers for the blanks of its description. The tests measure each of them."""
    film: dict[str, int] = field(default_factory=dict)
    """For its thumbnail: `length` in frames, if not a period, and `stride` in generations."""
    script: str = ""
    """Its labels and stops. A quoted word is a key of the catalogue, under `library.label.`."""

    def name(self, language: str = "en") -> str:
        return catalogue(language)[f"library.{self.id}.name"]

    @cached_property
    def world(self) -> World:
        return self._read(self.rle)

    @cached_property
    def at_work(self) -> World:
        """With its signal, if it is a part."""
        if not self.signal:
            return self.world
        signal = self._read(self.signal).pattern.shift(*self.signal_at)
        return replace(self.world, pattern=self.cells | signal)

    def _read(self, rle: str) -> World:
        return finish(reading.read(f"x = 0, y = 0, rule = {self.rule}\n{rle}")).world

    @property
    def cells(self) -> Pattern:
        return self.world.pattern

    @property
    def travel(self) -> Point:
        """How far it moves in a period."""
        return self.facts.get("dx", 0), self.facts.get("dy", 0)

    @property
    def speed(self) -> str | None:
        """As a fraction of a cell a generation: `c/4`, `2c/7`, or `(2,1)c/6` for a slanted path."""
        less, more = sorted(map(abs, self.travel))
        if not more:
            return None
        if 0 < less < more:
            return f"({more},{less})c/{self.facts['period']}"
        common = gcd(more, self.facts["period"])
        cells, generations = more // common, self.facts["period"] // common
        return f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"


@cache
def entries() -> tuple[Entry, ...]:
    """Every built-in pattern, in the order shown.

    >>> next(entry.id for entry in entries() if entry.apgcode == "xq4_153")
    'glider'
    """
    return tuple(
        Entry(name, kind, **fields)
        for kind in KINDS
        for name, fields in tomllib.loads((DATA / f"{kind}.toml").read_text("utf-8")).items()
    )
