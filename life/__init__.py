"""Life Lab: Conway's Game of Life and its relatives.

The names below, with the members that docs/python.md lists, are the public surface.
The submodules, `life.step` aside, are private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from life.api import (
    advance,
    census,
    classic,
    frames,
    identify,
    picture,
    read,
    rewind,
    save,
    search,
    share_link,
    soup,
    write,
)
from life.errors import LifeError, LifeWarning
from life.geometry import Rect
from life.pattern import Pattern
from life.rules.rule import Rule
from life.step import count_live_neighbours, gameOfLife, next_board, next_cell
from life.topology import Topology
from life.world import World

if TYPE_CHECKING:
    from life.analysis.census import Census, Tally
    from life.analysis.identify import Identity
    from life.soups.results import Search
else:

    def __getattr__(name: str) -> type:
        """The analysis is imported only when it is wanted, as the page starts with this module."""
        modules = {
            "Census": "analysis.census",
            "Identity": "analysis.identify",
            "Search": "soups.results",
            "Tally": "analysis.census",
        }
        if name not in modules:
            raise AttributeError(f"module 'life' has no attribute {name!r}")
        return getattr(import_module(f"life.{modules[name]}"), name)


__version__ = "0.1.0"

__all__ = [
    "Census",
    "Identity",
    "LifeError",
    "LifeWarning",
    "Pattern",
    "Rect",
    "Rule",
    "Search",
    "Tally",
    "Topology",
    "World",
    "advance",
    "census",
    "classic",
    "count_live_neighbours",
    "frames",
    "gameOfLife",
    "identify",
    "next_board",
    "next_cell",
    "picture",
    "read",
    "rewind",
    "save",
    "search",
    "share_link",
    "soup",
    "write",
]
