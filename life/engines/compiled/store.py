"""Trees in WebAssembly memory: moving them in and out, and asking about them where they lie."""

import struct
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple, cast

from life.engines.compiled.arenas import Arenas
from life.engines.compiled.machine import Machine
from life.engines.kernels import layout as at
from life.geometry import Rect
from life.quadtree import leaves, nodes, scan
from life.quadtree.nodes import GRID_TOP, SMALLEST_ROOT, Node
from life.tasks import Task, finish, freed, in_batches, stage

_MOST_REMEMBERED = 1_000_000
_AT_A_TIME = 1_024


class StoredTree(NamedTuple):
    """A root, centred like those of `life.quadtree`."""

    address: int
    level: int


class Store:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.arenas = Arenas(machine)
        self._leaf_bytes = leaves.PLANE_BITS // 8 * machine.planes
        self._twins: dict[int, Node] = {}
        self._twins_date = 0

    def _known(self) -> dict[int, Node]:
        """Python's node for some addresses, which makes a snapshot cost only what has changed."""
        if self._twins_date != self.arenas.collections or len(self._twins) > _MOST_REMEMBERED:
            self._twins, self._twins_date = {}, self.arenas.collections
        return self._twins

    def _batches(self, kernel: str, data: bytes, size: int, answer_size: int) -> bytes:
        """Pass records of one size through a kernel that answers each with another."""
        step = at.BUFFER_BYTES // max(size, answer_size) * size
        answers = []
        for start in range(0, len(data), step):
            batch = data[start : start + step]
            self.machine.write(at.BUFFER, batch)
            self.machine.call(kernel, len(batch) // size)
            answers.append(self.machine.read(at.BUFFER, len(batch) // size * answer_size))
        return b"".join(answers)

    def _quarters(self, addresses: Iterable[int]) -> "array[int]":
        return array("I", self._batches("get_nodes", array("I", addresses).tobytes(), 4, 16))

    def quarters(self, addresses: Iterable[int]) -> Iterator[tuple[int, ...]]:
        return struct.iter_unpack("<4I", self._quarters(addresses))

    def _leaf_bits(self, addresses: Iterable[int]) -> Iterator[int]:
        size = self._leaf_bytes
        data = self._batches("get_leaves", array("I", addresses).tobytes(), 4, size)
        return (int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size))

    def upload(self, root: Node) -> StoredTree:
        """Call this within `Arenas.with_room`."""
        return finish(self.uploading(root))

    def uploading(self, root: Node) -> Task[StoredTree]:
        """The same within `Arenas.in_slices`."""
        levels = [{root}]
        for _ in range(leaves.LEVEL, root.level):
            levels.append((yield from scan.below(levels[-1])))
        yield from self.arenas.reserve(sum(map(len, levels[:-1])), len(levels[-1]))

        addresses: dict[Node, int] = {}
        size, known = self._leaf_bytes, self._known()
        for level in reversed(levels):
            for batch in in_batches(level, _AT_A_TIME):
                yield 0
                if batch[0].quarters:
                    parts = array("I", [addresses[it] for node in batch for it in node.quarters])
                    answers = self._batches("put_nodes", parts.tobytes(), 16, 4)
                else:
                    cells = b"".join([node.bits.to_bytes(size, "little") for node in batch])
                    answers = self._batches("put_leaves", cells, size, 4)
                if self.machine[at.STOPPED]:
                    return StoredTree(0, root.level)
                stored = array("I", answers)
                addresses.update(zip(batch, stored, strict=True))
                known.update(zip(stored, batch, strict=True))
        tree = StoredTree(addresses[root], root.level)
        yield from stage(freed(addresses, *levels), 0, 0)
        return tree

    def downloading(self, tree: StoredTree, most: float = inf) -> Task[Node | None]:
        """None if Python would have more nodes than that to make."""
        known, addresses = self._known(), {tree.address}
        branches: list[tuple[int, list[int], array[int]]] = []
        for level in range(tree.level, leaves.LEVEL - 1, -1):
            fresh = addresses.difference(known) - {0}
            if (most := most - len(fresh)) < 0:
                return None
            addresses = set()
            for batch in in_batches(fresh, _AT_A_TIME):
                if level == leaves.LEVEL:
                    known.update(zip(batch, map(nodes.leaf, self._leaf_bits(batch)), strict=True))
                else:
                    branches.append((level, batch, quarters := self._quarters(batch)))
                    addresses.update(quarters)
                yield 0
        for level, batch, quarters in reversed(branches):
            known[0], parts = nodes.empty(level - 1), map(known.__getitem__, quarters)
            known.update(zip(batch, map(nodes.join, parts, parts, parts, parts), strict=True))
            yield 0
        return known[tree.address] if tree.address else nodes.empty(tree.level)

    def download(self, tree: StoredTree) -> Node:
        return cast("Node", finish(self.downloading(tree)))

    def expanded(self, tree: StoredTree, level: int) -> StoredTree:
        address = tree.address
        for _ in range(tree.level, level):
            address = self.machine.call("expand", address)
        return StoredTree(address, max(level, tree.level))

    def trimmed(self, tree: StoredTree) -> StoredTree:
        """As far as there is room for the smaller roots."""
        while tree.level > SMALLEST_ROOT and (inner := self.machine.call("shrink", tree[0])) >= 0:
            if tree.address and not inner:
                self.machine.take_stop()
                break
            tree = StoredTree(inner, tree.level - 1)
        return tree

    def population(self, tree: StoredTree) -> int:
        if tree.level <= at.EXACT_LEVEL:
            return self.machine.call("weight", *tree)
        # Only Python's integers can count beyond that level.
        return self._total(tree, at.EXACT_LEVEL, "get_populations", "q")

    def live_population(self, tree: StoredTree) -> int:
        if tree.level <= at.PAIRED_LEVEL:
            return self.machine.call("live_weight", *tree)
        return self._total(tree, at.PAIRED_LEVEL, "get_live_populations", "I")

    def _total(self, tree: StoredTree, level: int, kernel: str, answer_type: str) -> int:
        """The sum of what a kernel says of each node of a level."""
        copies = Counter([tree.address])
        for _ in range(level, tree.level):
            parents, copies = copies, Counter()
            for count, parts in zip(parents.values(), self.quarters(parents), strict=True):
                for part in filter(None, parts):
                    copies[part] += count
        answers = array(answer_type)
        answers.frombytes(self._batches(kernel, array("I", copies).tobytes(), 4, answers.itemsize))
        return sum(map(int.__mul__, copies.values(), answers))

    def bounds(self, tree: StoredTree) -> Rect | None:
        if not tree.address:
            return None
        left, right, top, bottom = (self._gap(tree, side) for side in range(4))
        side = 1 << tree.level
        x, y = left - side // 2, top + GRID_TOP - side // 2
        return Rect(x, y, side - left - right, side - top - bottom)

    def _gap(self, tree: StoredTree, side: int) -> int:
        """The empty lines between the tree's left, right, top or bottom side and its cells."""
        near, far = _QUARTERS_BY_SIDE[side], _QUARTERS_BY_SIDE[side ^ 1]
        gap, front = 0, {tree.address}
        for level in range(tree.level - 1, leaves.LEVEL - 1, -1):
            found = list(self.quarters(front))
            if not (front := {parts[i] for parts in found for i in near} - {0}):
                front = {parts[i] for parts in found for i in far} - {0}
                gap += 1 << level
        return gap + _leaf_gaps(self._leaf_bits(front))[side]


_QUARTERS_BY_SIDE = ((0, 2), (1, 3), (0, 1), (2, 3))


def _leaf_gaps(stack: Iterable[int]) -> Sequence[int]:
    """The empty lines at the left, right, top and bottom of these leaves, laid over each other."""
    cells = leaves.occupied(reduce(or_, stack))
    rows = [y for y in range(leaves.SIDE) if cells & leaves.rectangle(0, y, leaves.SIDE, 1)]
    columns = [x for x in range(leaves.SIDE) if cells & leaves.rectangle(x, 0, 1, leaves.SIDE)]
    return columns[0], leaves.SIDE - 1 - columns[-1], rows[0], leaves.SIDE - 1 - rows[-1]
