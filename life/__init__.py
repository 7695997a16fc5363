"""Life Lab: Conway's Game of Life and its relatives.

The names below, with the members that docs/python.md lists, are the public surface.
The submodules, `life.step` aside, are private and may change.
"""

from life.api import advance, read, share_link, write
from life.errors import LifeError, LifeWarning
from life.geometry import Rect
from life.pattern import Pattern
from life.rules.rule import Rule
from life.step import count_live_neighbours, gameOfLife, next_board, next_cell
from life.topology import Topology
from life.world import World

__all__ = [
    "LifeError",
    "LifeWarning",
    "Pattern",
    "Rect",
    "Rule",
    "Topology",
    "World",
    "advance",
    "count_live_neighbours",
    "gameOfLife",
    "next_board",
    "next_cell",
    "read",
    "share_link",
    "write",
]
