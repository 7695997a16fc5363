"""Stepping a block by a rule file.

Cells have to be looked up one by one, which is slow, so this is HashLife in miniature. The block is
cut into squares of 4 x 4 cells. Four squares decide the square at their centre two generations on,
and a memo keeps the latest answers.

A square is a word for every four planes: 16 bits to a row, and of those 4 to a plane. Each distinct
square gets a 16-bit number, which keeps the memo small enough for the processor's cache.
"""

from life.engines.kernels.block import HALVES_HIGH, HALVES_LOW, block_row
from life.engines.kernels.layout import (
    ANSWERS,
    ASKED,
    ASKED_COUNT,
    BLOCK,
    CELLS,
    FUEL,
    MASK_BYTES,
    MEMO,
    MEMO_BYTES,
    NUMBERED,
    NUMBERS,
    PLANES,
    RESULTS,
    ROWS,
    SQUARE_COUNT,
    SQUARE_SLOTS,
    SQUARES,
    STIR,
)
from life.wasm.language import clear, i64, splat, trailing_zeros, u8, u16, u32, v128

_WORDS = (PLANES + 3) // 4
_NEXT_WORD = 8 * 64
_BELOW = 32
"""From a square's number to the one under it. The ninth row and column stay empty."""
_MOST_SQUARES = 2**16 - 256
"""This leaves enough numbers for one more block."""
_LAST_SLOT = MEMO - SQUARE_SLOTS - 2
_THREE_NUMBERS = 2**48 - 1

_LOW_HALVES = tuple(4 * lane + byte for lane in range(8) for byte in (0, 1))
_HIGH_HALVES = tuple(byte + 2 for byte in _LOW_HALVES)
_EVEN_LANES = tuple(8 * lane + byte for lane in range(4) for byte in range(4))
_ODD_LANES = tuple(byte + 4 for byte in _EVEN_LANES)
_FIRST_WORDS = tuple(2 * row + byte for row in range(4) for byte in (0, 1, 16, 17))
_SECOND_WORDS = tuple(byte + 8 for byte in _FIRST_WORDS)


def forget_squares() -> None:
    i64[SQUARE_COUNT] = 0
    clear(SQUARE_SLOTS, NUMBERED - SQUARE_SLOTS)


def look_up_block(generations: int) -> None:
    if i64[SQUARE_COUNT] > _MOST_SQUARES:
        forget_squares()
    for plane in range(0, 128 * PLANES, 128):
        for half in range(2):
            _transpose(BLOCK + plane + 64 * half, ROWS + plane + 16 * half)
    for row in range(8):
        _cut_into_squares(ROWS + 16 * row, SQUARES + 64 * row)
    for row in range(8):
        _number_row(SQUARES + 64 * row, NUMBERS + _BELOW * row)
    side = 8
    for _ in range(generations >> 1):
        side -= 1
        _step_squares(side, 2)
    if generations & 1:
        _step_squares(side, 1)
    # Each generation has moved the squares one cell right and down.
    for row in range(side):
        for column in range(8):
            known = 8 * _WORDS * u16[_BELOW * row + NUMBERS + 2 * column]
            for word in range(_WORDS):
                i64[SQUARES + 8 * column + _NEXT_WORD * word] = i64[known + NUMBERED + 8 * word]
        _join_squares(SQUARES, ROWS + 16 * row)
    for row in range(generations, 32 - generations):
        at, source = block_row(row), 4 * (row - generations)
        for plane in range(PLANES):
            u32[at + BLOCK + 128 * plane] = u32[source + ROWS + 128 * plane] << generations


def _transpose(vectors: int, rows: int) -> None:
    """Each lane of four of a block's vectors is four consecutive rows."""
    a, b, c, d = v128[vectors], v128[vectors + 16], v128[vectors + 32], v128[vectors + 48]
    upper, lower = a.shuffle(b, HALVES_LOW), c.shuffle(d, HALVES_LOW)
    v128[rows] = upper.shuffle(lower, _EVEN_LANES)
    v128[rows + 32] = upper.shuffle(lower, _ODD_LANES)
    upper, lower = a.shuffle(b, HALVES_HIGH), c.shuffle(d, HALVES_HIGH)
    v128[rows + 64] = upper.shuffle(lower, _EVEN_LANES)
    v128[rows + 96] = upper.shuffle(lower, _ODD_LANES)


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


def _first_slot(square: int) -> int:
    return (
        i64[square] * STIR[0] + (i64[square + _NEXT_WORD] * STIR[1] if _WORDS > 1 else 0) >> 46
    ) & _LAST_SLOT


def _is_numbered(square: int, number: int) -> bool:
    return (
        number != 0
        and i64[8 * _WORDS * number + NUMBERED] == i64[square]
        and (i64[16 * number + NUMBERED + 8] == i64[square + _NEXT_WORD] if _WORDS > 1 else True)
    )


def _number_row(squares: int, numbers: int) -> None:
    for column in range(8):
        square = squares + 8 * column
        number = u16[_first_slot(square) + SQUARE_SLOTS]
        u16[numbers + 2 * column] = number if _is_numbered(square, number) else _number(square)


def _number(square: int) -> int:
    """Numbers start at 1."""
    slot = _first_slot(square)
    while u16[slot + SQUARE_SLOTS]:
        if _is_numbered(square, u16[slot + SQUARE_SLOTS]):
            return u16[slot + SQUARE_SLOTS]
        slot = slot + 2 & _LAST_SLOT
    i64[SQUARE_COUNT] += 1
    number = i64[SQUARE_COUNT]
    u16[slot + SQUARE_SLOTS] = number
    for word in range(_WORDS):
        i64[8 * _WORDS * number + NUMBERED + 8 * word] = i64[square + _NEXT_WORD * word]
    return number


def _step_squares(side: int, generations: int) -> None:
    """The memo has two entries for each hash, the last used first. An entry is three of the four
    numbers, and then the answer: given those three, the hash tells the fourth."""
    memo = MEMO + (generations - 1) * MEMO_BYTES
    for first in range(NUMBERS, NUMBERS + _BELOW * side, _BELOW):
        for at in range(first, first + 2 * side, 2):
            four = u32[at] | u32[at + _BELOW] << 32
            entry = memo + (four * STIR[0] >> 44 & MEMO_BYTES - 16)
            if (i64[entry] ^ four) & _THREE_NUMBERS:
                i64[entry], i64[entry + 8] = i64[entry + 8], i64[entry]
                if (i64[entry] ^ four) & _THREE_NUMBERS:
                    i64[entry] = four & _THREE_NUMBERS | _work_out(four, generations) << 48
            u16[at] = u16[entry + 6]


def _work_out(four: int, generations: int) -> int:
    """By way of 8 x 8 bytes, in which each generation moves the cells one place up and left."""
    i64[FUEL] -= 2 + (u32[MASK_BYTES] >> 2)
    for quarter in range(4):
        known = NUMBERED + 8 * _WORDS * (four >> 16 * quarter & 0xFFFF)
        for row in range(4):
            cells = 0
            for plane in range(PLANES):
                bits = u16[known + 2 * row + 8 * (plane // 4)] >> plane % 4 * 4 & 15
                cells |= (bits * 0x204081 & 0x1010101) << plane
            u32[CELLS + quarter // 2 * 32 + quarter % 2 * 4 + 8 * row] = cells
    for done in range(generations):
        side = 2 + 2 * (generations - done)
        for first in range(CELLS, CELLS + 8 * side, 8):
            if u32[MASK_BYTES]:
                for corner in range(first, first + side):
                    u8[corner] = _by_masks(corner)
            else:
                _by_tree(first)
    for row in range(4):
        cells, bits = u32[CELLS + 8 * row], 0
        for plane in range(PLANES):
            bits |= ((cells >> plane & 0x1010101) * 0x204081 >> 21 & 15) << 4 * plane
        for word in range(_WORDS):
            u16[SQUARES + _NEXT_WORD * word + 2 * row] = bits >> 16 * word
    return _number(SQUARES)


def _by_tree(first: int) -> None:
    """Step a row. Its six walks go down the tree side by side, so their loads overlap."""
    a, b, c, d, e, f = ANSWERS, ANSWERS, ANSWERS, ANSWERS, ANSWERS, ANSWERS
    for asked in range(ASKED, ASKED + u32[ASKED_COUNT]):
        at = first + u8[asked]
        a, b, c = _branch(a, u8[at]), _branch(b, u8[at + 1]), _branch(c, u8[at + 2])
        d, e, f = _branch(d, u8[at + 3]), _branch(e, u8[at + 4]), _branch(f, u8[at + 5])
    u32[first], u16[first + 4] = a | b << 8 | c << 16 | d << 24, e | f << 8


def _branch(node: int, state: int) -> int:
    return u32[node + 4 * state]


def _by_masks(corner: int) -> int:
    """The next state of the middle of the 3 x 3 cells that have this top-left corner."""
    for word in range(0, u32[MASK_BYTES], 8):
        fitting = -1
        for index in range(u32[ASKED_COUNT]):
            fitting &= i64[u32[ANSWERS + 1024 * index + 4 * u8[corner + u8[ASKED + index]]] + word]
        if fitting:
            return u8[u32[RESULTS] + 8 * word + trailing_zeros(fitting)]
    return u8[corner + 9]
