"""Growing a tree from cells and rows that arrive in any order.

Leaves are kept, counted and joined by blocks, as a dictionary of millions would grow in one stall.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from life.geometry import Point
from life.quadtree import leaves
from life.quadtree.nodes import GRID_TOP, Node, assemble, check_node_count, leaf, parents_of
from life.tasks import Task, stage

_BLOCK_LEVELS = 8
_BLOCK_SIDE = 1 << _BLOCK_LEVELS
"""In leaves."""
_BLOCK_CELLS = _BLOCK_SIDE * leaves.SIDE
_FEW_BLOCKS = 4
"""Any small pattern can touch so many. They are within the limit, and quicker to join as one."""

_Block: TypeAlias = dict[int, int]
"""The bits of its leaves, which are numbered row by row."""


def _share_equal_leaves(block: _Block, first: int, count: int) -> None:
    """A leaf of high states takes a kilobyte, and a few letters of RLE can ask for millions."""
    for at in range(first, first + count):
        if at in block and block[at] == block.get(at - 1):
            block[at] = block[at - 1]


@lru_cache(maxsize=8)
def _numbers(first: int, count: int) -> list[int]:
    """The blocks of a long run share these, so there are not millions of numbers to free."""
    return list(range(first, first + count))


def _locate(x: int, y: int) -> tuple[Point, int, int, int]:
    """A cell's block, its leaf's number there, and its column and row in that."""
    across, x = divmod(x, _BLOCK_CELLS)
    down, y = divmod(y - GRID_TOP, _BLOCK_CELLS)
    number = y // leaves.SIDE * _BLOCK_SIDE + x // leaves.SIDE
    return (across, down), number, x % leaves.SIDE, y % leaves.SIDE


def _pieces(x: int, length: int) -> Iterator[tuple[int, int]]:
    """Where a row's part in each block starts and ends, counted from `x`."""
    start = 0
    while start < length:
        end = min(length, start + _BLOCK_CELLS - (x + start) % _BLOCK_CELLS)
        yield start, end
        start = end


class TreeBuilder:
    """Collects cells, within the limits. A cell given twice must have the same state both times."""

    def __init__(self) -> None:
        self._blocks: defaultdict[Point, _Block] = defaultdict(dict)
        self._leaf_count = 0

    def add_cell(self, x: int, y: int, state: int = 1) -> None:
        place, at, dx, dy = _locate(x, y)
        block = self._blocks[place]
        if at not in block:
            self._count_leaves(1)
        block[at] = block.get(at, 0) | leaves.cell(dx, dy, state)

    def add_row(self, x: int, y: int, states: bytes) -> None:
        """Add cells from (x, y) rightwards, one byte a cell."""
        for start, end in _pieces(x, len(states)):
            self._add_piece(x + start, y, states[start:end])

    def _add_piece(self, x: int, y: int, states: bytes) -> None:
        place, first, dx, dy = _locate(x, y)
        block = self._blocks[place]
        count_before = len(block)
        size = (dx + len(states) + leaves.SIDE - 1) // leaves.SIDE * 2
        planes = leaves.planes_of(states)
        for plane, bits in enumerate(planes):
            offset = leaves.PLANE_BITS * plane + leaves.STRIDE * dy
            words = array("H", (bits << dx).to_bytes(size, "little"))
            for at, word in enumerate(words, first):
                if word:
                    block[at] = block.get(at, 0) | word << offset
        if len(planes) > 1:
            _share_equal_leaves(block, first, size // 2)
        if not block:
            del self._blocks[place]
        self._count_leaves(len(block) - count_before)

    def add_run(self, x: int, y: int, length: int, state: int) -> None:
        """Add equal cells from (x, y) rightwards, whole leaves at a time where it can."""
        head = min(length, -x % leaves.SIDE)
        tail = (length - head) % leaves.SIDE
        self.add_row(x, y, bytes([state]) * head)
        self.add_row(x + length - tail, y, bytes([state]) * tail)
        for start, end in _pieces(x + head, length - head - tail):
            self._add_stripe(x + head + start, y, (end - start) // leaves.SIDE, state)

    def _add_stripe(self, x: int, y: int, leaf_count: int, state: int) -> None:
        place, first, _, dy = _locate(x, y)
        block = self._blocks[place]
        count_before = len(block)
        before = 0
        after = stripe = leaves.cell(0, dy, state) * leaves.ROW
        for at in _numbers(first, leaf_count):
            if (bits := block.get(at, 0)) is not before:
                before, after = bits, bits | stripe
            block[at] = after
        self._count_leaves(len(block) - count_before)

    def _count_leaves(self, more: int) -> None:
        self._leaf_count += more
        check_node_count(self._leaf_count)
        check_node_count(_BLOCK_LEVELS * (len(self._blocks) - _FEW_BLOCKS))

    def _check_branches(self) -> Task[None]:
        """Cells far apart need a node on every level. Counting is much quicker than making them."""
        count = 0
        for block in self._blocks.values():
            corners: Iterable[int] = block
            for level in range(_BLOCK_LEVELS):
                low_bits = (_BLOCK_SIDE + 1) << level
                corners = {at & ~low_bits for at in corners}
                count += len(corners)
            check_node_count(count)
            yield 0
        places: Iterable[Point] = self._blocks
        size = len(self._blocks)
        while size > _FEW_BLOCKS:
            parents = set()
            for at, (column, row) in enumerate(places):
                parents.add((column >> 1, row >> 1))
                if at % 4096 == 0:
                    yield 0
            places, size = parents, len(parents)
            count += size
            check_node_count(count)

    def build(self) -> Task[Node]:
        """The root. This uses the builder up."""
        if levels := _BLOCK_LEVELS * (len(self._blocks) > _FEW_BLOCKS):
            yield from self._check_branches()
        squares: dict[Point, Node] = {}
        done = 0.0
        while self._blocks:
            place, block = self._blocks.popitem()
            start, done = done, done + (0.95 if levels else 0.6) * len(block) / self._leaf_count
            squares.update((yield from stage(_joined(place, block, levels), start, done)))
        return (yield from stage(assemble(squares, leaves.LEVEL + levels), done, 1))


def _joined(place: Point, block: _Block, levels: int) -> Task[dict[Point, Node]]:
    """A block's nodes so many levels above its leaves."""
    left, top = place[0] * _BLOCK_SIDE, place[1] * _BLOCK_SIDE
    squares: dict[Point, Node] = {}
    for at, bits in block.items():
        squares[left + at % _BLOCK_SIDE, top + at // _BLOCK_SIDE] = leaf(bits)
        if len(squares) % 512 == 0:
            yield len(squares) / len(block)
    for level in range(leaves.LEVEL, leaves.LEVEL + levels):
        squares = yield from stage(parents_of(squares, level), 1, 1)
    if levels:
        yield 1
    return squares
