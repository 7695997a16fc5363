"""HashLife, as `life.engines.hashlife` explains it, on the arenas' nodes.

Nearly all its time would go in waiting for memory, one node after another. So nodes of a level are
taken in batches, a stage at a time, and the loads of a stage overlap.

Each node remembers one future, tagged with its step. Work stops when fuel or room runs out. Each
level has a bookmark, so after a stop for fuel it goes on exactly where it was.
"""

from life.engines.kernels.arenas import intern_leaf, join_all, select
from life.engines.kernels.block import cut_middle, fill_block
from life.engines.kernels.evolving import evolve_block
from life.engines.kernels.layout import (
    BATCH,
    BOOKMARKS,
    BUFFER,
    FUEL,
    JUMPER,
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
from life.engines.kernels.tree import middle_of
from life.wasm.language import clear, i64, u32, v128

# The square that straddles two nodes side by side, and two that are one above the other.
_SIDE_BY_SIDE = (*range(4, 8), *range(16, 20), *range(12, 16), *range(24, 28))
_STACKED = tuple(range(8, 24))

# A bookmark: the batch in hand, or 0 between lists; the ends of two lists; and whether that batch
# is in the first half of its jump or the second, or 0 before it starts.
_IN_HAND, _UNKNOWN_END, _GAPS_END, _HALF = 0, 4, 8, 12


def start_jump(node: int) -> None:
    i64[JUMPER] = node
    clear(BOOKMARKS, LISTS - BOOKMARKS)


def go_on_jumping(level: int, power: int, parity: int, fuel: int) -> int:
    """Returns 1 while there is more to do. In the end JUMPER is the future."""
    i64[PARITY], i64[FUEL] = parity, fuel
    _look_ahead(JUMPER, JUMPER + 4, level, power)
    if i64[STOPPED] != OUT_OF_FUEL:
        return 0
    i64[STOPPED] = 0
    return 1


def _look_ahead(first: int, end: int, level: int, power: int) -> None:
    """Replace each node of a list by its middle, 2**power generations on, or as far as its size
    allows. Each level has three lists of its own: the nodes whose futures are unknown, the gaps
    that those leave in the first list, and the parts of a batch of them."""
    power = min(power, level - 2)
    tag = 2 * power + i64[PARITY] + 1
    bookmark, unknown = BOOKMARKS + 16 * level, LISTS + 3 * LIST_BYTES * level
    gaps, futures = unknown + LIST_BYTES, unknown + 2 * LIST_BYTES
    if not u32[bookmark + _IN_HAND]:
        u32[bookmark + _IN_HAND] = unknown
        u32[bookmark + _GAPS_END] = _put_known(first, end, tag, gaps)
        u32[bookmark + _UNKNOWN_END] = _list_once(gaps, u32[bookmark + _GAPS_END], unknown)
    last = u32[bookmark + _UNKNOWN_END]
    for batch in range(u32[bookmark + _IN_HAND], last, 4 * BATCH):
        u32[bookmark + _IN_HAND] = batch
        if i64[FUEL] < 0 and not i64[STOPPED]:
            i64[STOPPED] = OUT_OF_FUEL
        if i64[STOPPED]:
            return
        count = min(BATCH, last - batch >> 2)
        if level == LEAF_LEVEL + 1:
            _step_blocks(batch, count, futures, power)
        else:
            _combine(batch, count, futures, level - 1, power, bookmark + _HALF)
        if i64[STOPPED]:
            return
        for i in range(count):
            node = u32[batch + 4 * i]
            u32[node + NODE_FUTURE], u32[node + NODE_TAG] = u32[futures + 4 * i], tag
        i64[FUEL] -= count
    for gap in range(gaps, u32[bookmark + _GAPS_END], 4):
        at = u32[gap]
        u32[at] = u32[u32[at] + NODE_FUTURE]
    u32[bookmark + _IN_HAND] = 0


def _put_known(first: int, end: int, tag: int, gaps: int) -> int:
    """Put in the futures that are known, and list the places of the rest. Returns that list's end.
    Which are known cannot be predicted, so there is no branch."""
    for at in range(first, end, 4):
        node = u32[at]
        is_gap = int(u32[node + NODE_TAG] != tag) & int(node != 0)
        u32[at], u32[gaps] = select(is_gap, node, u32[node + NODE_FUTURE]), at
        gaps += 4 * is_gap
    return gaps


def _list_once(gaps: int, end: int, unknown: int) -> int:
    """List the nodes in the gaps, and return that list's end. While a node waits, its tag is its
    place in the list, which keeps it from joining twice."""
    last = unknown
    for gap in range(gaps, end, 4):
        node = u32[u32[gap]]
        place = u32[node + NODE_TAG]
        if not (place >= unknown and place < last and u32[place] == node):
            u32[last], u32[node + NODE_TAG] = node, last
            last += 4
    return last


def _step_blocks(batch: int, count: int, futures: int, power: int) -> None:
    for i in range(count):
        node = u32[batch + 4 * i]
        fill_block(u32[node], u32[node + 4], u32[node + 8], u32[node + 12])
        evolve_block(i64[PARITY], 1 << power)
        cut_middle(NEW_LEAF)
        u32[futures + 4 * i] = intern_leaf()


def _combine(batch: int, count: int, parts: int, level: int, power: int, half: int) -> None:
    """Leave the batch's futures in `parts`. `level` is that of their quarters."""
    if not u32[half]:
        u32[half] = 1
        _cut_into_nine(batch, count, parts)
        if power == level - 1:
            join_all(5 * count, parts + 16 * count)
        else:
            # A jump that is short for its level stands still for the first half.
            for at in range(parts, parts + 16 * count, 4):
                u32[at] = _middle(u32[at], level - 1)
            for i in range(5 * count):
                u32[parts + 16 * count + 4 * i] = _middle(BUFFER + 16 * i, level - 1)
    if u32[half] == 1:
        if power == level - 1:
            _look_ahead(parts, parts + 36 * count, level, power)
        if i64[STOPPED]:
            return
        u32[half] = 2
        _group_into_four(count, parts)
        join_all(4 * count, parts)
    _look_ahead(parts, parts + 16 * count, level, power)
    if i64[STOPPED]:
        return
    u32[half] = 0
    for i in range(count):
        v128[BUFFER + 16 * i] = v128[parts + 16 * i]
    join_all(count, parts)


def _cut_into_nine(batch: int, count: int, parts: int) -> None:
    """A node has nine overlapping parts. Every node's four corners go in the list. The quarters of
    the other five go in the buffer: N, W, the centre, E and S."""
    for i in range(count):
        node, at = u32[batch + 4 * i], BUFFER + 80 * i
        v128[parts + 16 * i] = v128[node]
        nw, ne = v128[u32[node]], v128[u32[node + 4]]
        sw, se = v128[u32[node + 8]], v128[u32[node + 12]]
        north, south = nw.shuffle(ne, _SIDE_BY_SIDE), sw.shuffle(se, _SIDE_BY_SIDE)
        v128[at], v128[at + 16] = north, nw.shuffle(sw, _STACKED)
        v128[at + 32] = north.shuffle(south, _STACKED)
        v128[at + 48], v128[at + 64] = ne.shuffle(se, _STACKED), south


def _group_into_four(count: int, parts: int) -> None:
    """From a list of every node's corners and then every node's other five, to the buffer."""
    for i in range(count):
        corners, cross, at = parts + 16 * i, parts + 16 * count + 20 * i, BUFFER + 64 * i
        n, w, c, e, s = u32[cross], u32[cross + 4], u32[cross + 8], u32[cross + 12], u32[cross + 16]
        u32[at], u32[at + 4], u32[at + 8], u32[at + 12] = u32[corners], n, w, c
        u32[at + 16], u32[at + 20], u32[at + 24], u32[at + 28] = n, u32[corners + 4], c, e
        u32[at + 32], u32[at + 36], u32[at + 40], u32[at + 44] = w, c, u32[corners + 8], s
        u32[at + 48], u32[at + 52], u32[at + 56], u32[at + 60] = c, e, s, u32[corners + 12]


def _middle(quarters: int, level: int) -> int:
    return middle_of(u32[quarters], u32[quarters + 4], u32[quarters + 8], u32[quarters + 12], level)
