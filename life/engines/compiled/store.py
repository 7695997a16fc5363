"""Trees in WebAssembly memory: moving them in and out, and asking about them where they lie."""

import struct
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from life.engines.compiled.arenas import Arenas
from life.engines.compiled.machine import Machine
from life.engines.kernels import layout as at
from life.geometry import Rect
from life.quadtree import leaves, nodes
from life.quadtree.nodes import GRID_TOP, SMALLEST_ROOT, Node
from life.tasks import Task, finish

_MOST_REMEMBERED = 1_000_000
_QUICKLY_DOWNLOADED = 3_000
_AT_A_TIME = 4_096


class StoredTree(NamedTuple):
    """A root, centred like those of `life.quadtree`."""

    address: int
    level: int


def _in_batches(level: list[Node]) -> Iterator[list[Node]]:
    return (level[start : start + _AT_A_TIME] for start in range(0, len(level), _AT_A_TIME))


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

    def quarters(self, addresses: Iterable[int]) -> Iterator[tuple[int, ...]]:
        data = self._batches("get_nodes", array("I", addresses).tobytes(), 4, 16)
        return struct.iter_unpack("<4I", data)

    def _leaf_bits(self, addresses: Iterable[int]) -> Iterator[int]:
        size = self._leaf_bytes
        data = self._batches("get_leaves", array("I", addresses).tobytes(), 4, size)
        return (int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size))

    def upload(self, root: Node) -> StoredTree:
        """Call this within `Arenas.with_room`."""
        return finish(self.uploading(root))

    def uploading(self, root: Node) -> Task[StoredTree]:
        """The same within `Arenas.in_slices`. A small tree takes one slice."""
        levels = [[root]]
        for _ in range(leaves.LEVEL, root.level):
            below: set[Node] = set()
            for index, batch in enumerate(_in_batches(levels[-1])):
                if index:
                    yield 0
                below.update(*[node.quarters for node in batch])
            levels.append(list(below))
        yield from self.arenas.reserve(sum(map(len, levels[:-1])), len(levels[-1]))

        addresses: dict[Node, int] = {}
        size, known = self._leaf_bytes, self._known()
        for level in reversed(levels):
            for index, batch in enumerate(_in_batches(level)):
                if index:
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
        return StoredTree(addresses[root], root.level)

    def _unknown(self, tree: StoredTree) -> Iterator[dict[int, tuple[int, ...]]]:
        """From the root down, the nodes that Python has no twin for, with their quarters."""
        known, addresses = self._known(), {tree.address}
        for level in range(tree.level, leaves.LEVEL - 1, -1):
            fresh = [address for address in addresses if address and address not in known]
            quarters = self.quarters(fresh) if level > leaves.LEVEL else [()] * len(fresh)
            yield (found := dict(zip(fresh, quarters, strict=True)))
            addresses = {part for parts in found.values() for part in parts}

    def is_quick_to_download(self, tree: StoredTree) -> bool:
        counts = accumulate(map(len, self._unknown(tree)))
        return all(count <= _QUICKLY_DOWNLOADED for count in counts)

    def download(self, tree: StoredTree) -> Node:
        known = self._known()
        *levels, fresh = self._unknown(tree)
        known.update(zip(fresh, map(nodes.leaf, self._leaf_bits(fresh)), strict=True))
        for level, found in enumerate(reversed(levels), leaves.LEVEL):
            known[0] = nodes.empty(level)
            for address, (nw, ne, sw, se) in found.items():
                known[address] = nodes.join(known[nw], known[ne], known[sw], known[se])
        return known[tree.address] if tree.address else nodes.empty(tree.level)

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
