"""HashLife, as `life.engines.hashlife` explains it, on the pools' nodes.

Each node remembers one future, tagged with its step. Work stops when fuel or room runs out. What
was finished stays remembered, so asking again carries on from there.
"""

from life.engines.kernels.block import cut_middle, fill_block
from life.engines.kernels.evolving import evolve_block
from life.engines.kernels.layout import (
    FUEL,
    LEAF_LEVEL,
    NEW_LEAF,
    NODE_FUTURE,
    NODE_TAG,
    OUT_OF_FUEL,
    PARITY,
    STOPPED,
)
from life.engines.kernels.pools import intern_leaf, join
from life.engines.kernels.tree import middle_of
from life.wasm.language import i64, u32


def jump(node: int, level: int, power: int, parity: int, fuel: int) -> int:
    i64[PARITY], i64[FUEL] = parity, fuel
    return _future(node, level, power)


def _future(node: int, level: int, power: int) -> int:
    """The middle of the node, 2**power generations on, or as far as its size allows."""
    power = min(power, level - 2)
    tag = 2 * power + i64[PARITY] + 1
    if u32[node + NODE_TAG] == tag or node == 0:
        return u32[node + NODE_FUTURE]
    if i64[STOPPED]:
        return 0
    if level == LEAF_LEVEL + 1:
        fill_block(u32[node], u32[node + 4], u32[node + 8], u32[node + 12])
        evolve_block(i64[PARITY], 1 << power)
        cut_middle(NEW_LEAF)
        future = intern_leaf()
    else:
        future = _combine(node, level - 1, power)
    if not i64[STOPPED]:
        u32[node + NODE_FUTURE], u32[node + NODE_TAG] = future, tag
        i64[FUEL] -= 1
        if i64[FUEL] < 0:
            i64[STOPPED] = OUT_OF_FUEL
    return future


def _combine(node: int, level: int, power: int) -> int:
    """`level` is that of the node's quarters. Their own quarters are named by row and column."""
    nw, ne, sw, se = u32[node], u32[node + 4], u32[node + 8], u32[node + 12]
    a1, a2, a3, a4 = u32[nw], u32[nw + 4], u32[ne], u32[ne + 4]
    b1, b2, b3, b4 = u32[nw + 8], u32[nw + 12], u32[ne + 8], u32[ne + 12]
    c1, c2, c3, c4 = u32[sw], u32[sw + 4], u32[se], u32[se + 4]
    d1, d2, d3, d4 = u32[sw + 8], u32[sw + 12], u32[se + 8], u32[se + 12]
    if power == level - 1:
        # A full jump is two halves.
        n, w, c = join(a2, a3, b2, b3), join(b1, b2, c1, c2), join(b2, b3, c2, c3)
        e, s = join(b3, b4, c3, c4), join(c2, c3, d2, d3)
        nw, n, ne = _future(nw, level, power), _future(n, level, power), _future(ne, level, power)
        w, c, e = _future(w, level, power), _future(c, level, power), _future(e, level, power)
        sw, s, se = _future(sw, level, power), _future(s, level, power), _future(se, level, power)
    else:
        # A shorter one stands still for the first half.
        small = level - 1
        nw, n = middle_of(a1, a2, b1, b2, small), middle_of(a2, a3, b2, b3, small)
        ne, w = middle_of(a3, a4, b3, b4, small), middle_of(b1, b2, c1, c2, small)
        c, e = middle_of(b2, b3, c2, c3, small), middle_of(b3, b4, c3, c4, small)
        sw, s = middle_of(c1, c2, d1, d2, small), middle_of(c2, c3, d2, d3, small)
        se = middle_of(c3, c4, d3, d4, small)
    if i64[STOPPED]:
        return 0
    nw, ne, sw, se = join(nw, n, w, c), join(n, ne, c, e), join(w, c, sw, s), join(c, e, s, se)
    nw, ne = _future(nw, level, power), _future(ne, level, power)
    sw, se = _future(sw, level, power), _future(se, level, power)
    return 0 if i64[STOPPED] else join(nw, ne, sw, se)
