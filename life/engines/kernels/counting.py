"""Larger than Life's counts, on a sheet.

Each cell gets the total of the live cells above it and to its left, and four such totals give the
count in any rectangle. So a square costs the same at every range. Only the rows of totals that
one neighbourhood spans are kept, in a ring. Totals may wrap round, so 16 bits serve wherever
the counts themselves fit.
"""

from life.engines.kernels.layout import (
    BAND_BYTES,
    BANDS,
    BANDS_END,
    BIRTHS_END,
    BYTE_TOTALS,
    LEAST_COUNT,
    PLANES,
    RADIUS,
    SHEET_LINE,
    SHEET_PLANES,
    SURVIVALS_END,
    TOTAL_BYTES,
)
from life.wasm.language import Vec, clear, i64, splat, u8, u16, u32, v128

_SIZE = TOTAL_BYTES
_LANES = 16 // _SIZE
_LAST_LANE = tuple(range(16 - _SIZE, 16)) * _LANES
_RUN = 4 * _LANES
"""The cells judged together."""
_WRAP = 256**_SIZE - 1


def count_rows(sheet: int, ring: int, left: int, top: int, right: int, bottom: int) -> None:
    """Fill the two planes after the state's: where the count suits a birth, and survival."""
    radius, line = i64[RADIUS], i64[SHEET_LINE]
    left &= -16
    right = left + (right - left + _RUN - 1 & -_RUN)
    first, end = left - radius - 1 >> 3, right + radius + 7 >> 3
    stride, rows = 8 * _SIZE * (end - first), 2 * radius + 2
    clear(ring, stride)
    totals, origin = ring, ring + _SIZE * (left - 1 - 8 * first)
    for done in range(bottom - top + 2 * radius):
        cells = sheet + (top - radius + done) * SHEET_PLANES * line
        above, totals = totals, ring + (done + 1) % rows * stride
        _add_row(cells + first, cells + end, above, totals)
        row = done - 2 * radius
        if row >= 0:
            for band in range(BANDS, u32[BANDS_END], BAND_BYTES):
                corner, start = origin - _SIZE * u32[band], row + u32[band + 4]
                u32[band + 12] = corner + start % rows * stride
                u32[band + 16] = corner + (start + u32[band + 8]) % rows * stride
            births = sheet + ((top + row) * SHEET_PLANES + PLANES) * line + (left >> 3)
            corner = origin - _SIZE * radius
            _judge_row(births, right - left, corner + row % rows * stride, corner + totals - ring)


def _add_row(first: int, end: int, above: int, totals: int) -> None:
    so_far, line = splat(0), i64[SHEET_LINE]
    for at in range(first, end):
        alive = u8[at]
        for plane in range(1, PLANES):
            alive &= ~u8[at + plane * line]
        for part in range(0, 8 * _SIZE, 16):
            along = so_far.plus(v128[8 * _SIZE * alive + BYTE_TOTALS + part], _SIZE)
            v128[totals + part] = along.plus(v128[above + part], _SIZE)
        so_far = along.shuffle(along, _LAST_LANE)
        above, totals = above + 8 * _SIZE, totals + 8 * _SIZE


def _judge_row(births: int, length: int, upper: int, lower: int) -> None:
    """A run of cells at a time. `upper` and `lower` are the left corners of the first's square."""
    line, least, span = i64[SHEET_LINE], u32[LEAST_COUNT], 2 * _SIZE * i64[RADIUS] + 64
    for x in range(0, _SIZE * length, 64):
        born, survives = 0, 0
        near = u32[lower + x + span] - u32[upper + x + span] - u32[lower + x] + u32[upper + x]
        if near & _WRAP >= least:
            a, b, c, d = splat(0), splat(0), splat(0), splat(0)
            for band in range(BANDS, u32[BANDS_END], BAND_BYTES):
                nw, sw, width = u32[band + 12] + x, u32[band + 16] + x, _SIZE * (2 * u32[band] + 1)
                ne, se = nw + width, sw + width
                for part in range(0, 64, 16):
                    inside = v128[se + part].minus(v128[ne + part], _SIZE)
                    inside = inside.minus(v128[sw + part], _SIZE).plus(v128[nw + part], _SIZE)
                    a, b, c, d = b, c, d, a.plus(inside, _SIZE)
            born = _within(u32[BANDS_END], u32[BIRTHS_END], a, b, c, d)
            survives = _within(u32[BIRTHS_END], u32[SURVIVALS_END], a, b, c, d)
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
