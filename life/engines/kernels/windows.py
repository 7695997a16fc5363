"""Stepping a tree through windows: brute force with no tiles to keep, and for any range.

A square of the tree whose cells fit one window is spread on a sheet with all that can reach it,
stepped there, and gathered up again. A larger one is taken a quarter at a time, so empty space
costs nothing. Across the edge of a torus, a window sees a copy of the tree.
"""

from collections.abc import Callable

from life.engines.kernels.arenas import join
from life.engines.kernels.counting import count_rows
from life.engines.kernels.grid import columns_on_board, is_row_on_board
from life.engines.kernels.layout import (
    ALTERNATES,
    BOARD_LEFT,
    BOARD_RIGHT,
    CHANGED,
    COUNTS,
    FILLS_EMPTY_SPACE,
    FUEL,
    IN_SIGHT,
    LEFT,
    OCCUPIED,
    ORIGIN,
    OUT_OF_FUEL,
    PARITY,
    QUARTERS_DONE,
    RADIUS,
    RIGHT,
    ROOT,
    ROOT_LEVEL,
    SEAM_BYTES,
    SEAM_COUNT,
    SEAM_DX,
    SEAM_DY,
    SEAMS,
    SHEET_LEFT,
    SHEET_LINE,
    SHEET_PLANES,
    SHEET_TOP,
    STOPPED,
    STRIP_ROWS,
    SWEPT,
    TILES,
    TOP,
    WINDOW,
    WINDOW_SIDE,
)
from life.engines.kernels.sheet import changed_area, gather, misses, size, spread, survey
from life.wasm.language import clear, i64, u32

# The rule's circuit. These step 128 x STRIP_ROWS cells, from an even generation or an odd one.
# They take the places of the first cell, less a row and a lane, and of its future, and the line.
strip_even: Callable[[int, int, int], None]
strip_odd: Callable[[int, int, int], None]


def run_windows(count: int, generations: int, parity: int, fuel: int) -> int:
    """Make up to `count` passes over ROOT. Returns how many. An unfinished one can be resumed."""
    i64[PARITY], i64[FUEL] = parity, fuel
    corner = ORIGIN - (1 << i64[ROOT_LEVEL] - 1)
    for done in range(count):
        if i64[FUEL] < fuel >> 1:
            return done
        root = _next_square(i64[ROOT_LEVEL], corner, corner, generations)
        if i64[STOPPED]:
            return done
        if not COUNTS:
            i64[CHANGED] += changed_area(i64[ROOT], root, i64[ROOT_LEVEL])
        if root == i64[ROOT]:
            return -1
        i64[ROOT] = root
    return count


def _next_square(level: int, x: int, y: int, generations: int) -> int:
    if i64[STOPPED] or misses(BOARD_LEFT, x, y, 1 << level):
        return 0
    done = QUARTERS_DONE + 32 * level
    if u32[done + 16] == 0:
        widest = _frame_window(x, y, 1 << level, generations * i64[RADIUS])
        if widest <= i64[WINDOW_SIDE]:
            return _step_window(level, x, y, generations) if widest else 0
    half = 1 << level - 1
    for i in range(u32[done + 16], 4):
        quarter = _next_square(level - 1, x + i % 2 * half, y + i // 2 * half, generations)
        if i64[STOPPED]:
            return 0
        u32[done + 4 * i], u32[done + 16] = quarter, i + 1
    node = join(u32[done], u32[done + 4], u32[done + 8], u32[done + 12])
    if not i64[STOPPED]:
        u32[done + 16] = 0
    return node


def _frame_window(x: int, y: int, side: int, reach: int) -> int:
    """Set WINDOW to the part of a square that cells can reach. Returns its longer side, or 0."""
    for axis in range(0, 16, 8):
        start = y if axis else x
        low, high = max(start, i64[BOARD_LEFT + axis]), min(start + side, i64[BOARD_RIGHT + axis])
        i64[WINDOW + axis], i64[WINDOW + RIGHT + axis] = low, high
        i64[IN_SIGHT + axis], i64[IN_SIGHT + RIGHT + axis] = low - reach, high + reach
        i64[OCCUPIED + axis] = low - reach if i64[FILLS_EMPTY_SPACE] else 2 * ORIGIN
        i64[OCCUPIED + RIGHT + axis] = high + reach if i64[FILLS_EMPTY_SPACE] else 0
    # With a survey cut short at this size, the window is still too large.
    largest = i64[WINDOW_SIDE] + 2 * reach + 32
    for copy in range(i64[SEAM_COUNT] + 1):
        survey(i64[ROOT], i64[ROOT_LEVEL], _corner(copy, SEAM_DX), _corner(copy, SEAM_DY), largest)
    for axis in range(0, 16, 8):
        i64[WINDOW + axis] = max(i64[WINDOW + axis], i64[OCCUPIED + axis] - reach)
        end = RIGHT + axis
        i64[WINDOW + end] = min(i64[WINDOW + end], i64[OCCUPIED + end] + reach)
    return max(0, max(size(WINDOW + LEFT), size(WINDOW + TOP)))


def _corner(copy: int, offset: int) -> int:
    """The left or top of the root (copy 0), or of its copy across a seam."""
    corner = ORIGIN - (1 << i64[ROOT_LEVEL] - 1)
    return corner + i64[SEAMS + SEAM_BYTES * (copy - 1) + offset] if copy else corner


def _step_window(level: int, x: int, y: int, generations: int) -> int:
    if i64[FUEL] < 0:
        i64[STOPPED] = OUT_OF_FUEL
        return 0
    radius = i64[RADIUS]
    reach = generations * radius
    for axis in range(0, 16, 8):
        i64[IN_SIGHT + axis] = i64[WINDOW + axis] - reach
        i64[IN_SIGHT + RIGHT + axis] = i64[WINDOW + RIGHT + axis] + reach
        i64[SHEET_LEFT + axis] = i64[IN_SIGHT + axis] - 32 & -16
    # Leaves and strips may stick out past what is in sight.
    line = size(IN_SIGHT + LEFT) + 320 >> 7 << 4
    sheet_bytes = (size(IN_SIGHT + TOP) + 80) * SHEET_PLANES * line
    i64[SHEET_LINE] = line
    i64[SWEPT] += (size(WINDOW + LEFT) + reach) * (size(WINDOW + TOP) + reach)
    i64[FUEL] -= 8 * sheet_bytes // SHEET_PLANES
    now, future, spare = i64[TILES], i64[TILES] + sheet_bytes, i64[TILES] + 2 * sheet_bytes
    clear(now, 2 * sheet_bytes)
    for copy in range(i64[SEAM_COUNT] + 1):
        spread(i64[ROOT], i64[ROOT_LEVEL], _corner(copy, SEAM_DX), _corner(copy, SEAM_DY), now)
    for done in range(generations):
        # Only cells that can have come alive by now, and can still affect the window.
        grown, needed = (done + 1) * radius, reach - (done + 1) * radius
        left, right = _start(LEFT, grown, needed), _end(LEFT, grown, needed)
        top, bottom = _start(TOP, grown, needed), _end(TOP, grown, needed)
        if COUNTS:
            count_rows(now, spare, i64[PARITY] + done & i64[ALTERNATES], left, top, right, bottom)
        _step_sheet(now, future, i64[PARITY] + done, left >> 3, top, right + 7 >> 3, bottom)
        if needed and i64[SEAM_COUNT] == 0:
            _clear_beyond_board(future, left >> 3, top, right + 7 >> 3, bottom)
        now, future = future, now
    return gather(level, x, y, now)


def _start(axis: int, grown: int, needed: int) -> int:
    start = max(i64[OCCUPIED + axis] - grown, i64[WINDOW + axis] - needed)
    return (start if i64[SEAM_COUNT] else max(start, i64[BOARD_LEFT + axis])) - i64[
        SHEET_LEFT + axis
    ]


def _end(axis: int, grown: int, needed: int) -> int:
    end = min(i64[OCCUPIED + RIGHT + axis] + grown, i64[WINDOW + RIGHT + axis] + needed)
    return (end if i64[SEAM_COUNT] else min(end, i64[BOARD_RIGHT + axis])) - i64[SHEET_LEFT + axis]


def _step_sheet(
    now: int, future: int, parity: int, first: int, top: int, end: int, bottom: int
) -> None:
    """`first` and `end` count bytes along a line."""
    line = i64[SHEET_LINE]
    row_bytes = SHEET_PLANES * line
    for row in range(top, bottom, STRIP_ROWS):
        for at in range(row * row_bytes + first, row * row_bytes + end, 16):
            if parity & i64[ALTERNATES]:
                strip_odd(now + at - row_bytes - 4, future + at, line)  # noqa: F821 - see above
            else:
                strip_even(now + at - row_bytes - 4, future + at, line)  # noqa: F821


def _clear_beyond_board(sheet: int, first: int, top: int, end: int, bottom: int) -> None:
    """Strips stick out to the right and below, and start on a whole byte."""
    line, left = i64[SHEET_LINE], i64[SHEET_LEFT]
    row_bytes = SHEET_PLANES * line
    if not is_row_on_board(i64[SHEET_TOP] + bottom):
        clear(sheet + bottom * row_bytes, STRIP_ROWS * row_bytes)
    for side in range(2):
        start = end - 1 if side else first
        for byte in range(start, start + (16 if side else 1), 4):
            kept = columns_on_board(left + 8 * byte, 32)
            if kept != 0xFFFFFFFF:
                for index in range(top * SHEET_PLANES, (bottom + STRIP_ROWS) * SHEET_PLANES):
                    u32[sheet + index * line + byte] &= kept
