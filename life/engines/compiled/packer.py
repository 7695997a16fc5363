"""Moves packed trees out of a store and into it. Each may be left off at any yield."""

from collections.abc import Iterator

from life.engines.compiled.store import Store, StoredTree
from life.engines.kernels import layout as at
from life.engines.packed import PackedTree
from life.quadtree import leaves
from life.quadtree.nodes import SMALLEST_ROOT
from life.tasks import Task, in_batches


def pack(store: Store, tree: StoredTree) -> Task[PackedTree]:
    machine = store.machine
    address, top = yield from store.arenas.in_slices(lambda: _smallest_root(store, tree))
    addresses, levels = address.to_bytes(4, "little"), []
    for level in range(top, leaves.LEVEL, -1):
        arena = machine.leaves if level == leaves.LEVEL + 1 else machine.nodes
        if level in (top, leaves.LEVEL + 1):
            _clear_table(store, 4 * store.arenas.span(arena))
        pieces, below = [], bytearray()
        for count in _loaded(store, addresses, at.BUFFER_BYTES // 16):
            fresh = machine.call("number_quarters", count, arena.header, len(below) // 4)
            pieces.append(bytes(machine.read(at.BUFFER, 16 * count)))
            below += machine.read(at.CANVAS, 4 * fresh)
            yield 0
        levels.append(tuple(pieces))
        addresses = bytes(below)
    size, pieces = at.LEAF_BYTES * machine.planes, []
    for count in _loaded(store, addresses, at.BUFFER_BYTES // size):
        machine.call("copy_leaves", count)
        pieces.append(bytes(machine.read(at.BUFFER, size * count)))
        yield 0
    return PackedTree((*levels, tuple(pieces)), machine.planes)


def _smallest_root(store: Store, tree: StoredTree) -> Task[StoredTree]:
    yield 0
    while tree.level > SMALLEST_ROOT and (inner := store.machine.call("shrink", tree[0])) > 0:
        tree = StoredTree(inner, tree.level - 1)
    return tree


def _clear_table(store: Store, size: int) -> None:
    store.machine[at.PASS_DONE] = 0  # The table lies where the tiles' changes were.
    store.machine.call("clear_memory", store.machine[at.CHANGES], size)


def _loaded(store: Store, addresses: bytes, most: int) -> Iterator[int]:
    """Put them in the buffer a batch at a time, and say how many each has."""
    for start in range(0, len(addresses), 4 * most):
        store.machine.write(at.BUFFER, batch := addresses[start : start + 4 * most])
        yield len(batch) // 4


def _pieces(tree: PackedTree, level: int, planes: int) -> Iterator[tuple[bytes, int]]:
    """Each with its number of records. Leaves get so many planes, as a new rule may need."""
    given, wanted = tree.record_bytes(level), at.LEAF_BYTES * planes
    for piece in tree.pieces(level):
        if level > leaves.LEVEL or given == wanted:
            yield piece, len(piece) // given
            continue
        for starts in in_batches(range(0, len(piece), given), at.BUFFER_BYTES // wanted):
            records = (
                piece[start : start + given][:wanted].ljust(wanted, b"\0") for start in starts
            )
            yield b"".join(records), len(starts)


def upload(store: Store, tree: PackedTree) -> Task[StoredTree]:
    """Call this within `Arenas.in_slices`. The machine's planes hold the tree's states."""
    machine, leaf_count = store.machine, tree.records(leaves.LEVEL)
    yield from store.arenas.reserve(tree.size - leaf_count, leaf_count)
    for level in range(leaves.LEVEL, tree.level + 1):
        addresses = bytearray(4)  # Number 0 is empty space.
        for piece, count in _pieces(tree, level, machine.planes):
            yield 0
            machine.write(at.BUFFER, piece)
            machine.call("intern_leaves" if level == leaves.LEVEL else "join_numbered", count)
            if machine[at.STOPPED]:
                return StoredTree(0, tree.level)
            addresses += machine.read(at.BUFFER, 4 * count)
        machine[at.PASS_DONE] = 0
        machine.write(machine[at.CHANGES], bytes(addresses))
    return StoredTree(int.from_bytes(addresses[4:], "little"), tree.level)
