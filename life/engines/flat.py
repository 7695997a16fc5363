"""Brute force on big integers: best for small boards, and for soups while they are young."""

from functools import reduce
from operator import or_

from life.engines import edges
from life.engines.bigint import steppers
from life.geometry import Rect
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree.memos import resumed
from life.quadtree.sheet import Sheet
from life.rules.rule import plane_count
from life.world import World


class FlatGrid:
    """A rectangle of a world, in which its cells must stay."""

    def __init__(self, world: World, rect: Rect) -> None:
        self._sheet = sheet = Sheet(rect.grown(1))
        self._planes = sheet.flatten(tree_of(world.pattern), plane_count(world.rule))
        self._inside = sheet.mask(rect)
        self._ones = sheet.mask(sheet.rect)
        self._steppers = steppers(world.rule)
        ring = edges.ring(world.topology) if rect == world.topology.rect else ()
        self._ghosts = [(*self._place(*shown), *self._place(*ghost)) for ghost, shown in ring]

    def _place(self, x: int, y: int) -> tuple[int, int]:
        byte, bit = divmod(self._sheet.index(x, y), 8)
        return byte, 1 << bit

    def _with_ghosts(self, plane: int) -> int:
        data = bytearray(plane.to_bytes(self._sheet.size_in_bytes, "little"))
        for shown_byte, shown_bit, ghost_byte, ghost_bit in self._ghosts:
            if data[shown_byte] & shown_bit:
                data[ghost_byte] |= ghost_bit
        return int.from_bytes(data, "little")

    def step(self, generation: int) -> None:
        """Go from this generation to the next."""
        seen = [*map(self._with_ghosts, self._planes)] if self._ghosts else self._planes
        stepped = self._steppers[generation % 2](seen, self._sheet.rect.width, self._ones)
        self._planes = [plane & self._inside for plane in stepped]

    def pattern(self) -> Pattern:
        return pattern_of(resumed(self, lambda: self._sheet.growing(self._planes)))

    def population(self) -> int:
        return reduce(or_, self._planes).bit_count()

    def bounds(self) -> Rect | None:
        if not (cells := reduce(or_, self._planes)):
            return None
        x, y, width, _ = self._sheet.rect
        top, bottom = (bit // width for bit in _ends(cells))
        while rows := (cells.bit_length() - 1) // width:  # Fold the rows onto the first.
            half = (rows + 1) // 2 * width
            cells = cells >> half | cells & (1 << half) - 1
        left, right = _ends(cells)
        return Rect(x + left, y + top, right - left + 1, bottom - top + 1)


def _ends(bits: int) -> tuple[int, int]:
    return (bits & -bits).bit_length() - 1, bits.bit_length() - 1
