"""A large pattern as a compiled engine hands it out: in arrays, until Python needs its nodes.

A node of Python's takes ten times the memory and a hundred times as long to make. Undo, the
timeline and saving only keep a pattern or give it back to an engine, so they never need one.
"""

from array import array
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple
from weakref import ref

from life import limits
from life.engines.kernels.block import leaf_row
from life.geometry import Rect
from life.pattern import Pattern, exact_rect, pattern_of, tree_of
from life.quadtree import leaves
from life.quadtree.memos import resumed
from life.quadtree.nodes import GRID_TOP, Node, empty, join, leaf
from life.quadtree.scan import count_apart
from life.render.raster import Viewport
from life.tasks import Task

OVERVIEW_PIXELS = 64
_AT_A_TIME = 512
_SMALL_AREA = 256**2
_PLANE_BYTES = 32
"""In an engine's leaf."""


class PackedTree(NamedTuple):
    """Each distinct square once, in the order of first meeting, so equal trees pack alike."""

    levels: tuple[tuple[bytes, ...], ...]
    """From the root down to the leaves, each in pieces. A node is four 32-bit numbers, which count
    from 1 in the level below, with 0 for empty space. A leaf is as the kernels have it."""
    planes: int

    @property
    def level(self) -> int:
        return leaves.LEVEL + len(self.levels) - 1

    def record_bytes(self, level: int) -> int:
        return _PLANE_BYTES * self.planes if level == leaves.LEVEL else 16

    def pieces(self, level: int) -> tuple[bytes, ...]:
        return self.levels[self.level - level]

    def records(self, level: int) -> int:
        return sum(map(len, self.pieces(level))) // self.record_bytes(level)

    @property
    def size(self) -> int:
        return sum(map(self.records, range(leaves.LEVEL, self.level + 1)))

    def _batches(self, level: int) -> Iterator[bytes]:
        step = _AT_A_TIME * self.record_bytes(level)
        for piece in self.pieces(level):
            yield from (piece[start : start + step] for start in range(0, len(piece), step))

    def leaf_batches(self) -> Iterator[list[bytes]]:
        """Each leaf as the bytes of its `Node.bits`."""
        return map(self._widened, self._batches(leaves.LEVEL))

    def node_batches(self, level: int) -> Iterator["array[int]"]:
        return (array("I", batch) for batch in self._batches(level))

    def _widened(self, batch: bytes) -> list[bytes]:
        given, plane_bytes = self.record_bytes(leaves.LEVEL), leaves.PLANE_BITS // 8
        size = plane_bytes * self.planes - plane_bytes // 2
        wide = bytearray(len(batch) // given * size)
        for plane in range(self.planes):
            for row in range(leaves.SIDE):
                source, target = _PLANE_BYTES * plane + leaf_row(row), plane_bytes * plane + 4 * row
                wide[target::size] = batch[source::given]
                wide[target + 1 :: size] = batch[source + 1 :: given]
        data = bytes(wide)
        return [data[start : start + size] for start in range(0, len(data), size)]

    def nodes(self) -> Task[Node]:
        made, size = 0, self.size
        below = [empty(leaves.LEVEL)]
        for cells in self.leaf_batches():
            below += [leaf(int.from_bytes(bits, "little")) for bits in cells]
            yield (made := made + len(cells)) / size
        for level in range(leaves.LEVEL + 1, self.level + 1):
            above = [empty(level)]
            for numbers in self.node_batches(level):
                parts = map(below.__getitem__, numbers)
                above += map(join, parts, parts, parts, parts)
                yield (made := made + len(numbers) // 4) / size
            below = above
        return below[1]

    def around(self, area: Rect) -> Node:
        """A root with only the leaves that touch the area."""

        def part(level: int, number: int, x: int, y: int) -> Node:
            side = 1 << level
            if not (number and area.overlap(Rect(x, y, side, side)).area):
                return empty(level)
            record = self._record(level, number)
            if level == leaves.LEVEL:
                return leaf(int.from_bytes(self._widened(record)[0], "little"))
            half, quarters = side // 2, enumerate(array("I", record))
            return join(
                *[part(level - 1, it, x + i % 2 * half, y + i // 2 * half) for i, it in quarters]
            )

        half = 1 << self.level - 1
        return part(self.level, 1, -half, GRID_TOP - half)

    def _record(self, level: int, number: int) -> bytes:
        size, pieces = self.record_bytes(level), self.pieces(level)
        index, start = divmod((number - 1) * size, len(pieces[0]))  # Only the last is shorter.
        return pieces[index][start : start + size]


_unpacked: list["ref[PackedPattern]"] = []
"""Those that have nodes, the latest last. The oldest drop theirs, which no history has counted."""


class PackedPattern(Pattern):
    """It has at least `limits.PACKED_CELLS` cells."""

    def __init__(
        self, tree: PackedTree, population: int, bounds: Rect, overview: tuple[Viewport, bytearray]
    ) -> None:
        self.tree, self._population, self.bounds = tree, population, bounds
        self.overview = overview
        """The whole of it in a few pixels."""

    @cached_property
    def _root(self) -> Node:  # type: ignore[override]
        root = resumed(self.tree.nodes, self.tree.nodes)  # A method's key is its owner's identity.
        earlier = [pattern for each in _unpacked if (pattern := each()) and pattern is not self]
        while sum(map(packed_size, earlier)) > limits.HISTORY_NODES:
            vars(earlier.pop(0)).pop("_root", None)
        _unpacked[:] = map(ref, (*earlier, self))
        return root

    @property
    def population(self) -> int:
        return self._population

    def crop(self, keep: Rect) -> Pattern:
        keep = exact_rect(keep).overlap(self.bounds or keep)
        if keep == self.bounds:
            return self
        is_quicker = keep.area <= _SMALL_AREA and is_packed(self)
        return pattern_of(self.tree.around(keep)).crop(keep) if is_quicker else super().crop(keep)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern) or self.population != other.population:
            return False
        if isinstance(other, PackedPattern) and self.tree.planes == other.tree.planes:
            return self.tree == other.tree
        return self.bounds == other.bounds and tree_of(self) is tree_of(other)

    __hash__ = Pattern.__hash__


def is_packed(pattern: Pattern) -> bool:
    """Whether its nodes have yet to be made."""
    return "_root" not in vars(pattern)


def packed_size(pattern: Pattern) -> int:
    """Its nodes, if it can do without them. Otherwise 0."""
    return pattern.tree.size if isinstance(pattern, PackedPattern) else 0


def has_more_nodes(pattern: Pattern, most: float) -> bool:
    return (packed_size(pattern) or count_apart(tree_of(pattern), tree_of(Pattern()), most)) > most
