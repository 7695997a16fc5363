"""Where two worlds differ."""

from typing import NamedTuple

from life.pattern import Pattern, pattern_of, tree_of, with_states
from life.quadtree import transform
from life.render.raster import Viewport, rasterise
from life.rules.rule import definition_of
from life.world import World


class Difference(NamedTuple):
    first: Pattern
    """All the cells of the first that were compared."""
    only_first: Pattern
    """Its cells that the second lacks, or has in another state."""
    only_second: Pattern
    cells: Pattern
    """Those two together."""

    def raster(self, view: Viewport) -> bytearray:
        """A pixel has bit 0, 1 or 2 set if it holds any cell of that field."""
        bits = 0
        for bit, pattern in enumerate(self[:3]):
            marks = rasterise(tree_of(pattern), view).translate(bytes([0] + [1 << bit] * 255))
            bits |= int.from_bytes(marks)
        return bytearray(bits.to_bytes(view.columns * view.rows))


def between(first: World, second: World) -> Difference:
    """Where the rules have other states, only live cells are compared."""
    mine, theirs = (definition_of(each.rule).states for each in (first, second))
    one, other = first.pattern, second.pattern
    if (mine.scheme, mine.count) != (theirs.scheme, theirs.count):
        one, other = with_states(one, mine.is_alive), with_states(other, theirs.is_alive)
    only_one, only_other = _unlike(one, other), _unlike(other, one)
    return Difference(one, only_one, only_other, only_one | only_other)


def _unlike(one: Pattern, other: Pattern) -> Pattern:
    return pattern_of(transform.unlike(tree_of(one), tree_of(other)))
