"""Stepping a block by a rule file.

Cells have to be looked up one by one, which is slow, so this is HashLife in miniature. The block is
cut into squares of 4 x 4 cells. Four squares decide the square at their centre two generations on,
and a memo keeps the latest answers.

A square is a word for every four planes: 16 bits to a row, and of those 4 to a plane.
"""

from life.engines.kernels.block import block_row
from life.engines.kernels.layout import (
    ANSWERS,
    ASKED,
    ASKED_COUNT,
    BLOCK,
    CELLS,
    FUEL,
    MASK_BYTES,
    MEMO,
    MEMO_BITS,
    PLANES,
    RESULTS,
    ROWS,
    SQUARES,
    STIR,
)
from life.wasm.language import i64, splat, trailing_zeros, u8, u16, u32, v128

_WORDS = (PLANES + 3) // 4
_BELOW = 80
"""From a square to the one under it. The ninth row and column stay empty."""
_NEXT_WORD = 9 * _BELOW
_AROUND = (0, 8, _BELOW, _BELOW + 8)
_ENTRY = 40 * _WORDS
"""In the memo: for each word, the four squares and then their future."""
_SET = 2 * _ENTRY
_ENTRIES = SQUARES + 2 * _NEXT_WORD
"""A list of the squares' entries in the memo."""

_LOW_HALVES = tuple(4 * lane + byte for lane in range(8) for byte in (0, 1))
_HIGH_HALVES = tuple(byte + 2 for byte in _LOW_HALVES)
_FIRST_WORDS = tuple(2 * row + byte for row in range(4) for byte in (0, 1, 16, 17))
_SECOND_WORDS = tuple(byte + 8 for byte in _FIRST_WORDS)


def look_up_block(generations: int) -> None:
    for row in range(32):
        at = block_row(row)
        for plane in range(PLANES):
            u32[4 * row + ROWS + 128 * plane] = u32[at + BLOCK + 128 * plane]
    for row in range(8):
        _cut_into_squares(ROWS + 16 * row, SQUARES + _BELOW * row)
    side = 8
    for _ in range(generations >> 1):
        side -= 1
        _step_squares(side, 2)
    if generations & 1:
        _step_squares(side, 1)
    # Each generation has moved the squares one cell right and down.
    for row in range(side):
        _join_squares(SQUARES + _BELOW * row, ROWS + 16 * row)
    for row in range(generations, 32 - generations):
        at, source = block_row(row), 4 * (row - generations)
        for plane in range(PLANES):
            u32[at + BLOCK + 128 * plane] = u32[source + ROWS + 128 * plane] << generations


def _cut_into_squares(rows: int, squares: int) -> None:
    """Four rows into eight squares. A lane holds a row of two squares that are four apart."""
    nibbles = splat(0xF000F)
    for word in range(_WORDS):
        for pair in range(2):
            left, right = splat(0), splat(0)
            for plane in range(4):
                if 4 * word + plane < PLANES:
                    cells = v128[rows + 128 * (4 * word + plane)] >> 8 * pair
                    left |= (cells & nibbles) << 4 * plane
                    right |= (cells >> 4 & nibbles) << 4 * plane
            at = squares + _NEXT_WORD * word + 16 * pair
            v128[at] = left.shuffle(right, _LOW_HALVES)
            v128[at + 32] = left.shuffle(right, _HIGH_HALVES)


def _join_squares(squares: int, rows: int) -> None:
    nibbles = splat(0xF000F)
    for plane in range(PLANES):
        cells = splat(0)
        for pair in range(2):
            at = squares + _NEXT_WORD * (plane // 4) + 16 * pair
            left = v128[at].shuffle(v128[at + 32], _FIRST_WORDS) >> plane % 4 * 4 & nibbles
            right = v128[at].shuffle(v128[at + 32], _SECOND_WORDS) >> plane % 4 * 4 & nibbles
            cells |= (left | right << 4) << 8 * pair
        v128[rows + 128 * plane] = cells


def _step_squares(side: int, generations: int) -> None:
    """The memo has two entries for each hash, the last used first. One that was never written says,
    rightly, that empty space stays empty."""
    memo = MEMO + ((generations - 1) * _SET << MEMO_BITS)
    last = _ENTRIES
    for first in range(SQUARES, SQUARES + _BELOW * side, _BELOW):
        for at in range(first, first + 8 * side, 8):
            code = 0
            for word in range(_WORDS):
                for i in range(4):
                    code += i64[at + _NEXT_WORD * word + _AROUND[i]] * STIR[4 * word + i]
            u32[last] = memo + (code >> 64 - MEMO_BITS & (1 << MEMO_BITS) - 1) * _SET
            last += 4
    # The memo is too large for the processor's cache. Touching every entry first, with no branch
    # to wait for, lets the loads overlap.
    touched = 0
    for note in range(_ENTRIES, last, 4):
        touched |= u8[u32[note]] | u8[u32[note] + (_ENTRY - 1)]
    u8[CELLS], note = touched, _ENTRIES
    for first in range(SQUARES, SQUARES + _BELOW * side, _BELOW):
        for at in range(first, first + 8 * side, 8):
            entry, note = u32[note], note + 4
            difference = splat(0)
            for word in range(_WORDS):
                square, known = at + _NEXT_WORD * word, entry + 40 * word
                difference |= v128[square] ^ v128[known] | v128[square + _BELOW] ^ v128[known + 16]
            if difference.any():
                _recall(at, entry, generations)
            for word in range(_WORDS):
                i64[at + _NEXT_WORD * word] = i64[entry + 40 * word + 32]


def _differs(squares: int, entry: int) -> bool:
    difference = 0
    for word in range(_WORDS):
        for i in range(4):
            square = i64[squares + _NEXT_WORD * word + _AROUND[i]]
            difference |= square ^ i64[entry + 40 * word + 8 * i]
    return difference != 0


def _recall(squares: int, entry: int, generations: int) -> None:
    """Bring the answer to the front: from the second entry, or anew in its place."""
    for at in range(entry, entry + _ENTRY, 8):
        i64[at], i64[at + _ENTRY] = i64[at + _ENTRY], i64[at]
    if _differs(squares, entry):
        for word in range(_WORDS):
            for i in range(4):
                i64[entry + 40 * word + 8 * i] = i64[squares + _NEXT_WORD * word + _AROUND[i]]
        _work_out(entry, generations)


def _work_out(entry: int, generations: int) -> None:
    """By way of 8 x 8 bytes, in which each generation moves the cells one place up and left."""
    i64[FUEL] -= 2 + (u32[MASK_BYTES] >> 2)
    for row in range(16):
        cells = 0
        for plane in range(PLANES):
            bits = u16[entry + 2 * row + 40 * (plane // 4)] >> plane % 4 * 4 & 15
            cells |= (bits * 0x204081 & 0x1010101) << plane
        u32[CELLS + (row >> 3) * 32 + (row & 3) * 8 + (row & 4)] = cells
    for done in range(generations):
        side = 2 + 2 * (generations - done)
        for first in range(CELLS, CELLS + 8 * side, 8):
            for corner in range(first, first + side):
                u8[corner] = _by_masks(corner) if u32[MASK_BYTES] else _by_tree(corner)
    for row in range(4):
        cells, bits = u32[CELLS + 8 * row], 0
        for plane in range(PLANES):
            bits |= ((cells >> plane & 0x1010101) * 0x204081 >> 21 & 15) << 4 * plane
        for word in range(_WORDS):
            u16[entry + 40 * word + 32 + 2 * row] = bits >> 16 * word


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
