"""Working with trees: resizing, weighing, editing, and passing them to and from Python."""

from life.engines.kernels.arenas import intern_leaf, join
from life.engines.kernels.block import cut_middle, fill_block, leaf_row
from life.engines.kernels.layout import (
    BUFFER,
    EXACT_LEVEL,
    LEAF_BYTES,
    LEAF_LEVEL,
    NEW_LEAF,
    NODE_WEIGHT,
    ONLY_ONE_LIVES,
    PAIRED_LEVEL,
    PLANES,
)
from life.wasm.language import i64, popcount, splat, u16, u32, v128


def middle_of(nw: int, ne: int, sw: int, se: int, level: int) -> int:
    """The square at the centre of four of this level, and of their size."""
    if level > LEAF_LEVEL:
        return join(u32[nw + 12], u32[ne + 8], u32[sw + 4], u32[se])
    fill_block(nw, ne, sw, se)
    cut_middle(NEW_LEAF)
    return intern_leaf()


def expand(node: int) -> int:
    """The node in the middle of one twice as wide."""
    nw, ne = join(0, 0, 0, u32[node]), join(0, 0, u32[node + 4], 0)
    sw, se = join(0, u32[node + 8], 0, 0), join(u32[node + 12], 0, 0, 0)
    return join(nw, ne, sw, se)


def shrink(node: int) -> int:
    """The middle of a node above level 5 if that holds all its cells, or else -1."""
    for quarter in range(4):
        for part in range(4):
            if part != 3 - quarter and u32[u32[node + 4 * quarter] + 4 * part]:
                return -1
    return middle_of(u32[node], u32[node + 4], u32[node + 8], u32[node + 12], LEAF_LEVEL + 1)


def live_among(odd: int, high: int) -> int:
    """The live cells, given those whose state is odd and those whose state is above 1."""
    return odd ^ odd & high & -i64[ONLY_ONE_LIVES]


def _paired(node: int, level: int) -> int:
    """The population, and with more than two states, 32 bits further up, the live cells."""
    total = 0
    if level == LEAF_LEVEL:
        for at in range(0, 32, 8):
            high = 0
            for plane in range(1, PLANES):
                high |= i64[node + 32 * plane + at]
            total += popcount(i64[node + at] | high)
            if PLANES > 1:
                total += popcount(live_among(i64[node + at], high)) << 32
        return total
    if node and not i64[node + NODE_WEIGHT]:
        for quarter in range(4):
            total += _paired(u32[node + 4 * quarter], level - 1)
        i64[node + NODE_WEIGHT] = total
    return i64[node + NODE_WEIGHT]


def weight(node: int, level: int) -> int:
    """The population. Above EXACT_LEVEL, that of a square of that level which is equally full."""
    if level <= PAIRED_LEVEL:
        return _paired(node, level) & 0xFFFFFFFF
    total = 0
    if node and not i64[node + NODE_WEIGHT]:
        for quarter in range(4):
            total += weight(u32[node + 4 * quarter], level - 1)
        i64[node + NODE_WEIGHT] = total if level <= EXACT_LEVEL else total + 3 >> 2
    return i64[node + NODE_WEIGHT]


def live_weight(node: int, level: int) -> int:
    """Up to PAIRED_LEVEL."""
    return _paired(node, level) >> 32


def overlay(node: int, erase: int, draw: int, level: int) -> int:
    """The node without the cells of `erase`, and then with those of `draw`."""
    if erase | draw == 0:
        return node
    if level > LEAF_LEVEL:
        nw = overlay(u32[node], u32[erase], u32[draw], level - 1)
        ne = overlay(u32[node + 4], u32[erase + 4], u32[draw + 4], level - 1)
        sw = overlay(u32[node + 8], u32[erase + 8], u32[draw + 8], level - 1)
        se = overlay(u32[node + 12], u32[erase + 12], u32[draw + 12], level - 1)
        return join(nw, ne, sw, se)
    for at in range(0, 32, 16):
        covered = splat(0)
        for plane in range(at, LEAF_BYTES, 32):
            covered |= v128[erase + plane] | v128[draw + plane]
        for plane in range(at, LEAF_BYTES, 32):
            v128[NEW_LEAF + plane] = v128[node + plane] - covered | v128[draw + plane]
    return intern_leaf()


# In the buffer, a node is its four addresses, and a leaf is as in `life.quadtree.leaves`: 32 bits
# for a row and 128 bytes for a plane. Each batch is replaced, in place, by its answers.


def put_nodes(count: int) -> None:
    for index in range(count):
        at = BUFFER + 16 * index
        u32[BUFFER + 4 * index] = join(u32[at], u32[at + 4], u32[at + 8], u32[at + 12])


def put_leaves(count: int) -> None:
    for index in range(count):
        for row in range(16):
            at = BUFFER + 4 * LEAF_BYTES * index + 4 * row
            for plane in range(PLANES):
                u16[NEW_LEAF + leaf_row(row) + 32 * plane] = u16[at + 128 * plane]
        u32[BUFFER + 4 * index] = intern_leaf()


def get_nodes(count: int) -> None:
    for done in range(count):
        index = count - 1 - done
        v128[BUFFER + 16 * index] = v128[u32[BUFFER + 4 * index]]


def get_leaves(count: int) -> None:
    for done in range(count):
        index = count - 1 - done
        leaf = u32[BUFFER + 4 * index]
        for row in range(32):
            at = BUFFER + 4 * LEAF_BYTES * index + 4 * row
            for plane in range(PLANES):
                u32[at + 128 * plane] = u16[leaf + leaf_row(row) + 32 * plane] if row < 16 else 0


def get_populations(count: int) -> None:
    """Of nodes at EXACT_LEVEL, as i64."""
    for done in range(count):
        index = count - 1 - done
        i64[BUFFER + 8 * index] = weight(u32[BUFFER + 4 * index], EXACT_LEVEL)


def get_live_populations(count: int) -> None:
    """Of nodes at PAIRED_LEVEL."""
    for index in range(count):
        u32[BUFFER + 4 * index] = live_weight(u32[BUFFER + 4 * index], PAIRED_LEVEL)
