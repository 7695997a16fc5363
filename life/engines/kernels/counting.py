"""Larger than Life's counts, on a sheet.

Each cell gets the total of the live cells above it and to its left, and four such totals give the
count in any rectangle. So a square costs the same at every range. Only the rows of totals that
one neighbourhood spans are kept, in a ring. Totals may wrap round, so 16 bits serve wherever
the counts themselves fit. On a checkerboard, a total takes in every other row and column.
"""

from life.engines.kernels.layout import (
    BAND_BYTES,
    BAND_HEIGHT,
    BAND_LEFT,
    BAND_NW,
    BAND_SW,
    BAND_TOP,
    BAND_WEIGHT,
    BAND_WIDTH,
    BANDS,
    BANDS_END,
    BYTE_TOTALS,
    FEWEST_CELLS,
    PLANES,
    RADIUS,
    SHEET_LINE,
    SHEET_PLANES,
    SPACING,
    STATE_WEIGHTS,
    TOTAL_BYTES,
    WEIGHS_BANDS,
    WEIGHS_STATES,
)
from life.wasm.language import Vec, clear, i64, splat, u8, u16, u32, v128

_SIZE = TOTAL_BYTES
_LANES = 16 // _SIZE
_LAST_LANES = tuple(range(16 - _SIZE * SPACING, 16)) * (_LANES // SPACING)
_RUN = 4 * _LANES
"""The cells judged together."""
_WRAP = 256**_SIZE - 1


def count_rows(
    sheet: int, ring: int, parity: int, left: int, top: int, right: int, bottom: int
) -> None:
    """Fill the two planes after the state's: where the count suits a birth, and survival."""
    radius, line = i64[RADIUS], i64[SHEET_LINE]
    left &= -16
    right = left + (right - left + _RUN - 1 & -_RUN)
    first, end = left - radius - SPACING >> 3, right + radius + 7 >> 3
    stride, rows = 8 * _SIZE * (end - first), 2 * radius + 1 + SPACING
    clear(ring, SPACING * stride)
    origin = ring + _SIZE * (left - radius - SPACING - 8 * first)
    for done in range(bottom - top + 2 * radius):
        cells = sheet + (top - radius + done) * SHEET_PLANES * line
        above, totals = ring + done % rows * stride, ring + (done + SPACING) % rows * stride
        if WEIGHS_STATES:
            _add_weighed_row(cells + first, cells + end, above, totals)
        else:
            _add_row(cells + first, cells + end, above, totals)
        row = done - 2 * radius
        if row >= 0:
            for band in range(BANDS, u32[BANDS_END], BAND_BYTES):
                corner, start = origin + u32[band + BAND_LEFT], row + u32[band + BAND_TOP]
                u32[band + BAND_NW] = corner + start % rows * stride
                u32[band + BAND_SW] = corner + (start + u32[band + BAND_HEIGHT]) % rows * stride
            births = sheet + ((top + row) * SHEET_PLANES + PLANES) * line + (left >> 3)
            upper, lower = origin + row % rows * stride, origin + totals - ring
            _judge_row(births, right - left, upper, lower, BANDS_END + 8 * parity)


def _add_row(first: int, end: int, above: int, totals: int) -> None:
    so_far, line = splat(0), i64[SHEET_LINE]
    for at in range(first, end):
        alive = u8[at]
        for plane in range(1, PLANES):
            alive &= ~u8[at + plane * line]
        for part in range(0, 8 * _SIZE, 16):
            along = so_far.plus(v128[8 * _SIZE * alive + BYTE_TOTALS + part], _SIZE)
            v128[totals + part] = along.plus(v128[above + part], _SIZE)
        so_far = along.shuffle(along, _LAST_LANES)
        above, totals = above + 8 * _SIZE, totals + 8 * _SIZE


def _add_weighed_row(first: int, end: int, above: int, totals: int) -> None:
    so_far, line = 0, i64[SHEET_LINE]
    for at in range(first, end):
        planes = 0
        for plane in range(PLANES):
            planes |= u8[at + plane * line] << 8 * plane
        for bit in range(8):
            state = 0
            for plane in range(PLANES):
                state |= planes >> bit + 7 * plane & 1 << plane
            so_far += u8[STATE_WEIGHTS + state]
            if _SIZE == 2:
                u16[totals + 2 * bit] = so_far + u16[above + 2 * bit]
            else:
                u32[totals + 4 * bit] = so_far + u32[above + 4 * bit]
        above, totals = above + 8 * _SIZE, totals + 8 * _SIZE


def _judge_row(births: int, length: int, upper: int, lower: int, spans: int) -> None:
    """A run of cells at a time. `upper` and `lower` are the left corners of the first's square."""
    line, fewest, span = i64[SHEET_LINE], u32[FEWEST_CELLS], 2 * _SIZE * i64[RADIUS] + 64
    for x in range(0, _SIZE * length, 64):
        born, survives = 0, 0
        near = u32[lower + x + span] - u32[upper + x + span] - u32[lower + x] + u32[upper + x]
        if near & _WRAP >= fewest:
            a, b, c, d = splat(0), splat(0), splat(0), splat(0)
            for band in range(BANDS, u32[BANDS_END], BAND_BYTES):
                nw, sw = u32[band + BAND_NW] + x, u32[band + BAND_SW] + x
                ne, se = nw + u32[band + BAND_WIDTH], sw + u32[band + BAND_WIDTH]
                for part in range(0, 64, 16):
                    inside = v128[se + part].minus(v128[ne + part], _SIZE)
                    inside = inside.minus(v128[sw + part], _SIZE).plus(v128[nw + part], _SIZE)
                    if WEIGHS_BANDS:
                        inside = inside.times(splat(u32[band + BAND_WEIGHT]), _SIZE)
                    a, b, c, d = b, c, d, a.plus(inside, _SIZE)
            born = _within(u32[spans], u32[spans + 4], a, b, c, d)
            survives = _within(u32[spans + 4], u32[spans + 8], a, b, c, d)
        if _RUN == 32:
            u32[births], u32[births + line] = born, survives
        else:
            u16[births], u16[births + line] = born, survives
        births += _RUN // 8


def _within(first: int, end: int, a: Vec, b: Vec, c: Vec, d: Vec) -> int:
    """A bit for each count of a run, set if it lies in one of these spans."""
    outside = -1
    for span in range(first, end, 8):
        low, high = splat(u32[span]), splat(u32[span + 4])
        outside &= (
            (a.minus(low, _SIZE) | high.minus(a, _SIZE)).signs(_SIZE)
            | (b.minus(low, _SIZE) | high.minus(b, _SIZE)).signs(_SIZE) << _LANES
            | (c.minus(low, _SIZE) | high.minus(c, _SIZE)).signs(_SIZE) << 2 * _LANES
            | (d.minus(low, _SIZE) | high.minus(d, _SIZE)).signs(_SIZE) << 3 * _LANES
        )
    return ~outside
