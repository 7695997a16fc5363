"""Larger than Life's counts, on a sheet.

Each cell gets the total of the live cells above it and to its left, and four such totals give the
count in any rectangle. So a square costs the same at every range. Only the rows of totals that
one neighbourhood spans are kept, in a ring.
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
)
from life.wasm.language import Vec, clear, i64, splat, u8, u16, u32, v128

_LAST_LANE = (12, 13, 14, 15) * 4


def count_rows(sheet: int, ring: int, left: int, top: int, right: int, bottom: int) -> None:
    """Fill the two planes after the state's: where the count suits a birth, and survival."""
    radius, line = i64[RADIUS], i64[SHEET_LINE]
    left, right = left & -16, right + 15 & -16
    first, end = left - radius - 1 >> 3, right + radius + 7 >> 3
    stride, rows = 32 * (end - first), 2 * radius + 2
    clear(ring, stride)
    totals, origin = ring, ring + 4 * (left - 1 - 8 * first)
    for done in range(bottom - top + 2 * radius):
        cells = sheet + (top - radius + done) * SHEET_PLANES * line
        above, totals = totals, ring + (done + 1) % rows * stride
        _add_row(cells + first, cells + end, above, totals)
        row = done - 2 * radius
        if row >= 0:
            for band in range(BANDS, u32[BANDS_END], BAND_BYTES):
                corner, start = origin - 4 * u32[band], row + u32[band + 4]
                u32[band + 12] = corner + start % rows * stride
                u32[band + 16] = corner + (start + u32[band + 8]) % rows * stride
            births = sheet + ((top + row) * SHEET_PLANES + PLANES) * line + (left >> 3)
            corner = origin - 4 * radius
            _judge_row(births, right - left, corner + row % rows * stride, corner + totals - ring)


def _add_row(first: int, end: int, above: int, totals: int) -> None:
    so_far, line = splat(0), i64[SHEET_LINE]
    for at in range(first, end):
        alive = u8[at]
        for plane in range(1, PLANES):
            alive &= ~u8[at + plane * line]
        low = so_far.plus(v128[32 * alive + BYTE_TOTALS])
        high = so_far.plus(v128[32 * alive + BYTE_TOTALS + 16])
        v128[totals], v128[totals + 16] = low.plus(v128[above]), high.plus(v128[above + 16])
        so_far = high.shuffle(high, _LAST_LANE)
        above, totals = above + 32, totals + 32


def _judge_row(births: int, length: int, upper: int, lower: int) -> None:
    """Sixteen cells at a time. `upper` and `lower` are the left corners of the first's square."""
    line, least, span = i64[SHEET_LINE], u32[LEAST_COUNT], 8 * i64[RADIUS] + 64
    for x in range(0, 4 * length, 64):
        born, survives = 0, 0
        if u32[lower + x + span] - u32[upper + x + span] - u32[lower + x] + u32[upper + x] >= least:
            a, b, c, d = splat(0), splat(0), splat(0), splat(0)
            for band in range(BANDS, u32[BANDS_END], BAND_BYTES):
                nw, sw = u32[band + 12] + x, u32[band + 16] + x
                ne, se = nw + 8 * u32[band] + 4, sw + 8 * u32[band] + 4
                a = v128[se].minus(v128[ne]).minus(v128[sw]).plus(v128[nw]).plus(a)
                b = v128[se + 16].minus(v128[ne + 16]).minus(v128[sw + 16]).plus(b)
                c = v128[se + 32].minus(v128[ne + 32]).minus(v128[sw + 32]).plus(c)
                d = v128[se + 48].minus(v128[ne + 48]).minus(v128[sw + 48]).plus(d)
                b, c, d = b.plus(v128[nw + 16]), c.plus(v128[nw + 32]), d.plus(v128[nw + 48])
            born = _within(u32[BANDS_END], u32[BIRTHS_END], a, b, c, d)
            survives = _within(u32[BIRTHS_END], u32[SURVIVALS_END], a, b, c, d)
        u16[births], u16[births + line] = born, survives
        births += 2


def _within(first: int, end: int, a: Vec, b: Vec, c: Vec, d: Vec) -> int:
    """A bit for each of sixteen counts, set if it lies in one of these spans."""
    outside = -1
    for span in range(first, end, 8):
        low, high = splat(u32[span]), splat(u32[span + 4])
        outside &= (
            (a.minus(low) | high.minus(a)).signs()
            | (b.minus(low) | high.minus(b)).signs() << 4
            | (c.minus(low) | high.minus(c)).signs() << 8
            | (d.minus(low) | high.minus(d)).signs() << 12
        )
    return ~outside
