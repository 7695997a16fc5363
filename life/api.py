"""The functions that `life` offers to programs. docs/python.md describes them."""

import warnings

from life.engines import choice
from life.errors import LifeError, LifeWarning
from life.formats import link, reading, writing
from life.tasks import finish
from life.world import World, check_cells


def read(source: str | bytes, *, rule: str | None = None) -> World:
    """Read a pattern in any supported format, or a link. `rule` overrides the one that it names.

    >>> read("bo$2bo$3o!").pattern.population
    5
    """
    result = finish(reading.read(source, rule))
    for notice in result.notices:
        warnings.warn(str(notice), LifeWarning, stacklevel=2)
    return result.world


def write(world: World, format: str = "rle") -> str:  # noqa: A002 - the natural name for callers
    """The world as `rle`, `cells`, `mc`, `matrix` or `csv` text."""
    check_cells(world)
    return finish(writing.write(world, format))


def advance(world: World, generations: int = 1, *, engine: str = choice.DEFAULT) -> World:
    """The world, this many generations later.

    >>> advance(read("bo$2bo$3o!"), 4_000_000).pattern.bounds
    Rect(x=1000000, y=1000000, width=3, height=3)
    """
    if generations < 0:
        raise LifeError("generation.negative")
    check_cells(world)
    running = choice.start(engine, world)
    running.advance(generations)
    return running.snapshot()


def share_link(world: World, base_url: str = "") -> str:
    """A link that opens the world in the Life Lab served at `base_url`."""
    check_cells(world)
    return f"{base_url.partition('#')[0]}#{finish(link.write(world))}"
