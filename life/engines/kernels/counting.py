"""Larger than Life's counts, on a sheet.

Each cell gets the total of the live cells above it and to its left, and four such totals give the
count in any rectangle. So a square costs the same at every range. Only the rows of totals that
one neighbourhood spans are kept, in a ring.
"""

from life.engines.kernels.layout import (
    BANDS,
    BANDS_END,
    BYTE_TOTALS,
    PLANES,
    RADIUS,
    SHEET_LINE,
    SHEET_PLANES,
    SPANS_END,
)
from life.wasm.language import clear, i64, splat, u8, u16, u32, v128

_LAST_LANE = (12, 13, 14, 15) * 4


def count_rows(sheet: int, counts: int, left: int, top: int, right: int, bottom: int) -> None:
    """Fill the two planes after the state's. `counts` is room for one row of them, and the ring."""
    radius, line = i64[RADIUS], i64[SHEET_LINE]
    left, right = left & -16, right + 15 & -16
    first, end = left - radius - 1 >> 3, right + radius + 7 >> 3
    ring, stride, rows = counts + 4 * (right - left), 32 * (end - first), 2 * radius + 2
    clear(ring, stride)
    for done in range(bottom - top + 2 * radius):
        cells = sheet + (top - radius + done) * SHEET_PLANES * line
        above, totals = ring + done % rows * stride, ring + (done + 1) % rows * stride
        _add_row(cells + first, cells + end, above, totals)
        row = done - 2 * radius
        if row < 0:
            continue
        for band in range(BANDS, u32[BANDS_END], 12):
            half, start = u32[band], row + u32[band + 4]
            corner = ring + 4 * (left - half - 1 - 8 * first)
            upper, lower = start % rows * stride, (start + u32[band + 8]) % rows * stride
            _add_band(counts, ring, corner + upper, corner + lower, 8 * half + 4, band == BANDS)
        verdicts = sheet + ((top + row) * SHEET_PLANES + PLANES) * line + (left >> 3)
        for span in range(u32[BANDS_END], u32[SPANS_END], 12):
            _mark_span(counts, ring, verdicts + u32[span] * line, u32[span + 4], u32[span + 8])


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


def _add_band(counts: int, end: int, upper: int, lower: int, width: int, is_first: bool) -> None:
    kept = splat(0 if is_first else -1)
    for at in range(counts, end, 64):
        for part in range(0, 64, 16):
            right = v128[lower + width + part].minus(v128[upper + width + part])
            left = v128[lower + part].minus(v128[upper + part])
            v128[at + part] = right.minus(left).plus(v128[at + part] & kept)
        upper, lower = upper + 64, lower + 64


def _mark_span(counts: int, end: int, marks: int, low: int, high: int) -> None:
    least, most = splat(low), splat(high)
    for at in range(counts, end, 64):
        outside = 0
        for part in range(4):
            count = v128[at + 16 * part]
            outside |= (count.minus(least) | most.minus(count)).signs() << 4 * part
        u16[marks] |= ~outside
        marks += 2
