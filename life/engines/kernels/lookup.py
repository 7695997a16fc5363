"""Stepping a block by a rule file.

Cells have to be looked up one by one, which is slow, so this is HashLife in miniature. The block is
cut into squares of 4 x 4 cells, each one vector: a lane to a row, and four bits to a plane. Four
squares decide the square at their centre two generations on, and a memo keeps the latest answers.
"""

from life.engines.kernels.block import block_row
from life.engines.kernels.layout import (
    ANSWERS,
    ASKED,
    ASKED_COUNT,
    BLOCK,
    CELLS,
    MASK_BYTES,
    MEMO,
    MEMO_ENTRIES,
    MEMO_ENTRY,
    PLANES,
    RESULTS,
    ROWS,
    SQUARES,
)
from life.engines.kernels.pools import mix
from life.wasm.language import i64, splat, trailing_zeros, u8, u32, v128

_BELOW = 9 * 16
"""From a square to the one under it. The ninth row and column stay empty."""


def look_up_block(generations: int) -> None:
    _cut_into_squares()
    side = 8
    for _ in range(generations >> 1):
        side -= 1
        _step_squares(side, 2)
    if generations & 1:
        _step_squares(side, 1)
    _join_squares(generations)


def _cut_into_squares() -> None:
    for row in range(32):
        for plane in range(PLANES):
            u32[ROWS + 128 * plane + 4 * row] = u32[BLOCK + 128 * plane + block_row(row)]
    row, nibble = 0, splat(15)
    while row < 8:
        for column in range(8):
            square = splat(0)
            for plane in range(PLANES):
                square |= (v128[16 * row + ROWS + 128 * plane] >> 4 * column & nibble) << 4 * plane
            v128[_BELOW * row + SQUARES + 16 * column] = square
        row += 1


def _join_squares(offset: int) -> None:
    """Each generation has moved the squares one cell right and down."""
    nibble = splat(15)
    for row in range(8 - (offset >> 1)):
        for plane in range(PLANES):
            rows = splat(0)
            for column in range(8):
                square = v128[_BELOW * row + SQUARES + 16 * column]
                rows |= (square >> 4 * plane & nibble) << 4 * column
            v128[16 * row + ROWS + 128 * plane] = rows << offset
    for row in range(offset, 32 - offset):
        at, source = block_row(row), 4 * (row - offset)
        for plane in range(PLANES):
            u32[at + BLOCK + 128 * plane] = u32[source + ROWS + 128 * plane]


def _step_squares(side: int, generations: int) -> None:
    memo = MEMO + (generations - 1) * MEMO_ENTRY * MEMO_ENTRIES
    odd = splat(0x2C1B3C6D)
    for first in range(SQUARES, SQUARES + _BELOW * side, _BELOW):
        for at in range(first, first + 16 * side, 16):
            nw, ne, sw, se = v128[at], v128[at + 16], v128[at + _BELOW], v128[at + _BELOW + 16]
            blend = nw.times(odd).plus(ne).times(odd).plus(sw).times(odd).plus(se)
            code = mix(blend.lane(0), blend.lane(1), blend.lane(2), blend.lane(3))
            entry = memo + (code & MEMO_ENTRIES - 1) * MEMO_ENTRY
            # An entry that was never written says, rightly, that empty space stays empty.
            north = nw ^ v128[entry] | ne ^ v128[entry + 16]
            if (north | sw ^ v128[entry + 32] | se ^ v128[entry + 48]).any():
                v128[entry], v128[entry + 16], v128[entry + 32], v128[entry + 48] = nw, ne, sw, se
                _work_out(entry, generations)
            v128[at] = v128[entry + 64]


def _work_out(entry: int, generations: int) -> None:
    """By way of 8 x 8 bytes, in which each generation moves the cells one place up and left."""
    for lane in range(16):
        bits, cells = u32[entry + 4 * lane], 0
        for plane in range(PLANES):
            cells |= ((bits >> 4 * plane & 15) * 0x204081 & 0x1010101) << plane
        u32[CELLS + (lane >> 3) * 32 + (lane & 3) * 8 + (lane & 4)] = cells
    for done in range(generations):
        side = 2 + 2 * (generations - done)
        for first in range(CELLS, CELLS + 8 * side, 8):
            for corner in range(first, first + side):
                u8[corner] = _by_masks(corner) if u32[MASK_BYTES] else _by_tree(corner)
    for row in range(4):
        cells, bits = u32[CELLS + 8 * row], 0
        for plane in range(PLANES):
            bits |= ((cells >> plane & 0x1010101) * 0x204081 >> 21 & 15) << 4 * plane
        u32[entry + 64 + 4 * row] = bits


def _by_tree(corner: int) -> int:
    """The next state of the middle of the 3 x 3 cells that have this top-left corner."""
    node = ANSWERS
    for asked in range(ASKED, ASKED + u32[ASKED_COUNT]):
        node = u32[node + 4 * u8[corner + u8[asked]]]
    return node


def _by_masks(corner: int) -> int:
    for word in range(0, u32[MASK_BYTES], 8):
        fitting = -1
        for index in range(u32[ASKED_COUNT]):
            fitting &= i64[u32[ANSWERS + 1024 * index + 4 * u8[corner + u8[ASKED + index]]] + word]
        if fitting:
            return u8[u32[RESULTS] + 8 * word + trailing_zeros(fitting)]
    return u8[corner + 9]
