"""Growing a tree from cells and rows that arrive in any order."""

from array import array
from collections import defaultdict

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.quadtree import leaves
from life.quadtree.nodes import GRID_TOP, Node, assemble, leaf
from life.tasks import Task, stage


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
        for plane, bits in enumerate(leaves.planes_of(states)):
            offset = leaves.PLANE_BITS * plane + leaves.STRIDE * dy
            words = array("H", (bits << dx).to_bytes(size, "little"))
            for column, word in enumerate(words, first_column):
                if word:
                    band[column] = band.get(column, 0) | word << offset
        if not band:
            del self._bands[row]
        self._count_leaves(len(band) - count_before)

    def _count_leaves(self, more: int) -> None:
        self._leaf_count += more
        if self._leaf_count > limits.TREE_NODES:
            raise LifeError("limit.scattered", limit=limits.TREE_NODES)

    def build(self) -> Task[Node]:
        """The root. This uses the builder up."""
        squares: dict[Point, Node] = {}
        while self._bands:
            row, band = self._bands.popitem()
            for column, bits in band.items():
                squares[column, row] = leaf(bits)
                if len(squares) % 1024 == 0:
                    yield 0.6 * len(squares) / self._leaf_count
        return (yield from stage(assemble(squares), 0.6, 1))
