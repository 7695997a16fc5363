"""HashLife, as `life.engines.hashlife` explains it, on the pools' nodes.

Nearly all its time would go in waiting for memory, one node after another. So nodes of a level are
taken in batches, a stage at a time, and the loads of a stage overlap.

Each node remembers one future, tagged with its step. Work stops when fuel or room runs out. What
was finished stays remembered, so asking again carries on from there.
"""

from life.engines.kernels.block import cut_middle, fill_block
from life.engines.kernels.evolving import evolve_block
from life.engines.kernels.layout import (
    BATCH,
    BUFFER,
    FUEL,
    LEAF_LEVEL,
    LIST_BYTES,
    LISTS,
    NEW_LEAF,
    NODE_FUTURE,
    NODE_TAG,
    OUT_OF_FUEL,
    PARITY,
    STOPPED,
)
from life.engines.kernels.pools import intern_leaf, join_all
from life.engines.kernels.tree import middle_of
from life.wasm.language import i64, u32, v128

# The square that straddles two nodes side by side, and two that are one above the other.
_SIDE_BY_SIDE = (*range(4, 8), *range(16, 20), *range(12, 16), *range(24, 28))
_STACKED = tuple(range(8, 24))


def jump(node: int, level: int, power: int, parity: int, fuel: int) -> int:
    i64[PARITY], i64[FUEL], u32[LISTS] = parity, fuel, node
    _look_ahead(LISTS, LISTS + 4, level, power)
    return u32[LISTS]


def _look_ahead(first: int, end: int, level: int, power: int) -> None:
    """Replace each node of a list by its middle, 2**power generations on, or as far as its size
    allows. Each level has two lists: its unknown nodes, and the parts of a batch of those."""
    power = min(power, level - 2)
    tag = 2 * power + i64[PARITY] + 1
    unknown = LISTS + 2 * LIST_BYTES * level
    last = unknown
    for at in range(first, end, 4):
        node = u32[at]
        # While a node waits, its tag is its place in the list, which keeps it from joining twice.
        place = u32[node + NODE_TAG]
        if place != tag and node and not (place >= unknown and place < last and u32[place] == node):
            u32[last], u32[node + NODE_TAG] = node, last
            last += 4
    for batch in range(unknown, last, 4 * BATCH):
        if i64[FUEL] < 0 and not i64[STOPPED]:
            i64[STOPPED] = OUT_OF_FUEL
        if i64[STOPPED]:
            return
        count, futures = min(BATCH, last - batch >> 2), unknown + LIST_BYTES
        if level == LEAF_LEVEL + 1:
            _step_blocks(batch, count, futures, power)
        else:
            _combine(batch, count, futures, level - 1, power)
        if i64[STOPPED]:
            return
        for i in range(count):
            node = u32[batch + 4 * i]
            u32[node + NODE_FUTURE], u32[node + NODE_TAG] = u32[futures + 4 * i], tag
        i64[FUEL] -= count
    for at in range(first, end, 4):
        u32[at] = u32[u32[at] + NODE_FUTURE]


def _step_blocks(batch: int, count: int, futures: int, power: int) -> None:
    for i in range(count):
        node = u32[batch + 4 * i]
        fill_block(u32[node], u32[node + 4], u32[node + 8], u32[node + 12])
        evolve_block(i64[PARITY], 1 << power)
        cut_middle(NEW_LEAF)
        u32[futures + 4 * i] = intern_leaf()


def _combine(batch: int, count: int, parts: int, level: int, power: int) -> None:
    """Leave the batch's futures in `parts`. `level` is that of their quarters.

    A node has nine overlapping parts. The list has every node's four corners, and then every
    node's other five: N, W, the centre, E and S."""
    others = parts + 16 * count
    for i in range(count):
        node, at = u32[batch + 4 * i], BUFFER + 80 * i
        v128[parts + 16 * i] = v128[node]
        nw, ne = v128[u32[node]], v128[u32[node + 4]]
        sw, se = v128[u32[node + 8]], v128[u32[node + 12]]
        north, south = nw.shuffle(ne, _SIDE_BY_SIDE), sw.shuffle(se, _SIDE_BY_SIDE)
        v128[at], v128[at + 16] = north, nw.shuffle(sw, _STACKED)
        v128[at + 32] = north.shuffle(south, _STACKED)
        v128[at + 48], v128[at + 64] = ne.shuffle(se, _STACKED), south
    if power == level - 1:
        # A full jump is two halves.
        join_all(5 * count, others)
        _look_ahead(parts, parts + 36 * count, level, power)
    else:
        # A shorter one stands still for the first half.
        for at in range(parts, others, 4):
            u32[at] = _middle(u32[at], level - 1)
        for i in range(5 * count):
            u32[others + 4 * i] = _middle(BUFFER + 16 * i, level - 1)
    if i64[STOPPED]:
        return
    for i in range(count):
        corners, cross, at = parts + 16 * i, others + 20 * i, BUFFER + 64 * i
        n, w, c, e, s = u32[cross], u32[cross + 4], u32[cross + 8], u32[cross + 12], u32[cross + 16]
        u32[at], u32[at + 4], u32[at + 8], u32[at + 12] = u32[corners], n, w, c
        u32[at + 16], u32[at + 20], u32[at + 24], u32[at + 28] = n, u32[corners + 4], c, e
        u32[at + 32], u32[at + 36], u32[at + 40], u32[at + 44] = w, c, u32[corners + 8], s
        u32[at + 48], u32[at + 52], u32[at + 56], u32[at + 60] = c, e, s, u32[corners + 12]
    join_all(4 * count, parts)
    _look_ahead(parts, others, level, power)
    for i in range(count):
        v128[BUFFER + 16 * i] = v128[parts + 16 * i]
    if not i64[STOPPED]:
        join_all(count, parts)


def _middle(quarters: int, level: int) -> int:
    return middle_of(u32[quarters], u32[quarters + 4], u32[quarters + 8], u32[quarters + 12], level)
