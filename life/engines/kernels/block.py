"""A block: 32 x 32 cells, the unit that both engines step.

Each plane is eight vectors, and lane k of vector i is row 8k + i. A cell's neighbours to the side
are then one shift away, and those above and below are simply in the next vector. Each generation
spoils the outermost ring of cells.
"""

from life.engines.kernels.layout import BLOCK, PLANES
from life.wasm.language import v128

_PAIRS_LOW = (0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23)
_PAIRS_HIGH = (8, 9, 24, 25, 10, 11, 26, 27, 12, 13, 28, 29, 14, 15, 30, 31)
HALVES_LOW = (*range(8), *range(16, 24))
HALVES_HIGH = (*range(8, 16), *range(24, 32))
_MIDDLES = (5, 6, 9, 10, 21, 22, 25, 26) * 2


def block_row(row: int) -> int:
    """Where a row's 32 bits are in a block's plane."""
    return (row & 7) * 16 + (row >> 3) * 4


def leaf_row(row: int) -> int:
    """Where a row's 16 bits are in a leaf's plane. This order makes blocks quick to fill."""
    return (row & 7) * 4 + (row >> 3) * 2


def fill_block(nw: int, ne: int, sw: int, se: int) -> None:
    """Put four leaves in the block."""
    for half in range(2 * PLANES):
        a, b = v128[nw + 16 * half], v128[ne + 16 * half]
        c, d = v128[sw + 16 * half], v128[se + 16 * half]
        top, bottom = a.shuffle(b, _PAIRS_LOW), c.shuffle(d, _PAIRS_LOW)
        v128[BLOCK + 64 * half] = top.shuffle(bottom, HALVES_LOW)
        v128[BLOCK + 64 * half + 16] = top.shuffle(bottom, HALVES_HIGH)
        top, bottom = a.shuffle(b, _PAIRS_HIGH), c.shuffle(d, _PAIRS_HIGH)
        v128[BLOCK + 64 * half + 32] = top.shuffle(bottom, HALVES_LOW)
        v128[BLOCK + 64 * half + 48] = top.shuffle(bottom, HALVES_HIGH)


def cut_middle(leaf: int) -> None:
    """Write the block's middle 16 x 16 cells as a leaf."""
    for half in range(2 * PLANES):
        first = v128[BLOCK + 64 * half].shuffle(v128[BLOCK + 64 * half + 16], _MIDDLES)
        second = v128[BLOCK + 64 * half + 32].shuffle(v128[BLOCK + 64 * half + 48], _MIDDLES)
        v128[leaf + 16 * half] = first.shuffle(second, HALVES_LOW)
