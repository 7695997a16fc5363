"""A pattern opened up for work on single cells, which a tree is slow at."""

from life.geometry import Point, Rect
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree import leaves, scan
from life.quadtree.leaves import LEVEL, SIDE, STRIDE
from life.quadtree.nodes import GRID_TOP, assemble, leaf
from life.tasks import finish

_LAST = SIDE - 1


class Sketch:
    """Each leaf that is touched is unpacked to a byte a cell, and packed again only on demand."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._unpacked: dict[Point, bytearray] = {}
        self._changed: set[Point] = set()

    def get(self, x: int, y: int) -> int:
        y -= GRID_TOP
        place = x >> LEVEL, y >> LEVEL
        cells = self._unpacked.get(place) or self._unpack(place)
        return cells[(y & _LAST) * STRIDE + (x & _LAST)]

    def set(self, x: int, y: int, state: int) -> None:
        y -= GRID_TOP
        place = x >> LEVEL, y >> LEVEL
        cells = self._unpacked.get(place) or self._unpack(place)
        cells[(y & _LAST) * STRIDE + (x & _LAST)] = state
        self._changed.add(place)

    def _unpack(self, place: Point) -> bytearray:
        corner = Rect(place[0] * SIDE, place[1] * SIDE + GRID_TOP, 1, 1)
        cells = self._unpacked[place] = bytearray(STRIDE * SIDE)
        for _, band in scan.bands(tree_of(self._pattern), within=corner):
            cells[:] = leaves.states(band[0][1].bits)
        return cells

    def pattern(self) -> Pattern:
        if self._changed:
            old = assemble(dict.fromkeys(self._changed, leaf(leaves.PLANE)))
            new = assemble({place: leaf(self._packed(place)) for place in self._changed})
            self._pattern = self._pattern - pattern_of(finish(old)) | pattern_of(finish(new))
            self._changed.clear()
        return self._pattern

    def _packed(self, place: Point) -> int:
        return leaves.stack_planes(leaves.planes_of(bytes(self._unpacked[place])))
