"""Growing a tree from cells and rows that arrive in any order."""

from array import array
from collections import defaultdict
from collections.abc import Iterable

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.quadtree import leaves
from life.quadtree.nodes import GRID_TOP, Node, assemble, leaf
from life.tasks import Task, stage


def _share_equal_leaves(band: dict[int, int], first: int, count: int) -> None:
    """A leaf of high states takes a kilobyte, and a few letters of RLE can ask for millions."""
    for column in (first + at for at in range(count)):
        if column in band and band[column] == band.get(column - 1):
            band[column] = band[column - 1]


class TreeBuilder:
    """Collects cells, within the limits. A cell given twice must have the same state both times."""

    def __init__(self) -> None:
        self._bands: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self._leaf_count = 0

    def add_cell(self, x: int, y: int, state: int = 1) -> None:
        row, dy = divmod(y - GRID_TOP, leaves.SIDE)
        column, dx = divmod(x, leaves.SIDE)
        band = self._bands[row]
        if column not in band:
            self._count_leaves(1)
        band[column] = band.get(column, 0) | leaves.cell(dx, dy, state)

    def add_row(self, x: int, y: int, states: bytes) -> None:
        """Add cells from (x, y) rightwards, one byte a cell."""
        if not states:
            return
        row, dy = divmod(y - GRID_TOP, leaves.SIDE)
        first_column, dx = divmod(x, leaves.SIDE)
        band = self._bands[row]
        count_before = len(band)
        size = (dx + len(states) + leaves.SIDE - 1) // leaves.SIDE * 2
        planes = leaves.planes_of(states)
        for plane, bits in enumerate(planes):
            offset = leaves.PLANE_BITS * plane + leaves.STRIDE * dy
            words = array("H", (bits << dx).to_bytes(size, "little"))
            for column, word in enumerate(words, first_column):
                if word:
                    band[column] = band.get(column, 0) | word << offset
        if len(planes) > 1:
            _share_equal_leaves(band, first_column, size // 2)
        if not band:
            del self._bands[row]
        self._count_leaves(len(band) - count_before)

    def add_run(self, x: int, y: int, length: int, state: int) -> None:
        """Add equal cells from (x, y) rightwards, whole leaves at a time where it can."""
        head = min(length, -x % leaves.SIDE)
        whole, tail = divmod(length - head, leaves.SIDE)
        self.add_row(x, y, bytes([state]) * head)
        self.add_row(x + length - tail, y, bytes([state]) * tail)

        row, dy = divmod(y - GRID_TOP, leaves.SIDE)
        first_column = (x + head) // leaves.SIDE
        band = self._bands[row]
        count_before = len(band)
        before = 0
        after = stripe = leaves.cell(0, dy, state) * leaves.ROW
        for column in range(first_column, first_column + whole):
            if (bits := band.get(column, 0)) is not before:
                before, after = bits, bits | stripe
            band[column] = after
        self._count_leaves(len(band) - count_before)

    def _count_leaves(self, more: int) -> None:
        self._leaf_count += more
        if self._leaf_count > limits.TREE_NODES:
            raise LifeError("limit.scattered", limit=limits.TREE_NODES)

    def _check_branches(self) -> Task[None]:
        """Cells far apart need a node on every level. Counting is much quicker than making them."""
        places: Iterable[Point] = (
            (column, row) for row, band in self._bands.items() for column in band
        )
        size, count = self._leaf_count, 0
        while size > 4:
            parents = set()
            for at, (column, row) in enumerate(places):
                parents.add((column >> 1, row >> 1))
                if at % 4096 == 0:
                    yield 0
            places, size = parents, len(parents)
            count += size
            if count > limits.TREE_NODES:
                raise LifeError("limit.scattered", limit=limits.TREE_NODES)

    def build(self) -> Task[Node]:
        """The root. This uses the builder up."""
        yield from self._check_branches()
        squares: dict[Point, Node] = {}
        while self._bands:
            row, band = self._bands.popitem()
            for column, bits in band.items():
                squares[column, row] = leaf(bits)
                if len(squares) % 512 == 0:
                    yield 0.6 * len(squares) / self._leaf_count
        return (yield from stage(assemble(squares), 0.6, 1))
