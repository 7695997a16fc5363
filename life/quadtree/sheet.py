"""A rectangle of cells laid out flat, each bit plane one big integer."""

from array import array
from collections import defaultdict
from collections.abc import Sequence

from life.geometry import Point, Rect
from life.quadtree import leaves, scan
from life.quadtree.nodes import GRID_TOP, Node, assemble, leaf
from life.tasks import Task, finish, stage

_LEAF_BYTES = leaves.STRIDE * leaves.SIDE // 8
_LEAVES_AT_A_TIME = 512


class Sheet:
    """The layout: whole leaves that cover a rectangle, row after row, lowest bit first."""

    def __init__(self, around: Rect) -> None:
        x = around.x - around.x % leaves.SIDE
        y = around.y - (around.y - GRID_TOP) % leaves.SIDE
        self._columns = -((x - around.right) // leaves.SIDE)
        self._rows = -((y - around.bottom) // leaves.SIDE)
        self.rect = Rect(x, y, self._columns * leaves.SIDE, self._rows * leaves.SIDE)
        self.size_in_bytes = self.rect.area // 8

    def index(self, x: int, y: int) -> int:
        """The bit that holds a cell."""
        return (y - self.rect.y) * self.rect.width + x - self.rect.x

    def mask(self, part: Rect) -> int:
        """A plane with the cells of a rectangle set."""
        part = part.overlap(self.rect)
        if not part.area:
            return 0
        row = ((1 << part.width) - 1).to_bytes(self.rect.width // 8, "little")
        return int.from_bytes(row * part.height, "little") << self.index(part.x, part.y)

    def _words_of_leaf(self, column: int, row: int) -> slice:
        band = leaves.SIDE * self._columns
        return slice(row * band + column, (row + 1) * band, self._columns)

    def flatten(self, root: Node, plane_count: int) -> list[int]:
        planes = [array("H", bytes(self.size_in_bytes)) for _ in range(plane_count)]
        for y, band in scan.bands(root, within=self.rect):
            row = (y - self.rect.y) // leaves.SIDE
            for x, node in band:
                place = self._words_of_leaf((x - self.rect.x) // leaves.SIDE, row)
                for words, bits in zip(
                    planes, leaves.split_planes(node.bits, plane_count), strict=True
                ):
                    words[place] = array("H", bits.to_bytes(_LEAF_BYTES, "little"))[::2]
        return [int.from_bytes(words, "little") for words in planes]

    def tree(self, planes: Sequence[int]) -> Node:
        return finish(self.growing(planes))

    def growing(self, planes: Sequence[int]) -> Task[Node]:
        found: defaultdict[Point, int] = defaultdict(int)
        left, top = self.rect.x // leaves.SIDE, (self.rect.y - GRID_TOP) // leaves.SIDE
        for plane, cells in enumerate(planes):
            # Widening each 16-bit row to 32 bits gives a leaf's layout.
            words = array("I", array("H", cells.to_bytes(self.size_in_bytes, "little")).tolist())
            for row in range(self._rows):
                for column in range(self._columns):
                    if bits := int.from_bytes(words[self._words_of_leaf(column, row)], "little"):
                        found[left + column, top + row] |= bits << leaves.PLANE_BITS * plane
                yield 0
        squares: dict[Point, Node] = {}
        for at, bits in found.items():
            squares[at] = leaf(bits)
            if len(squares) % _LEAVES_AT_A_TIME == 0:
                yield 0.7 * len(squares) / len(found)
        return (yield from stage(assemble(squares), 0.7, 1))
