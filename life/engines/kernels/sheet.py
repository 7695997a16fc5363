"""A sheet: a window and all that it can see, laid out flat with a bit to a cell.

Rows follow one another, and each has a line of bytes for every plane. Cells come from the tree
and go back to one. Coordinates are those of the tiles.
"""

from life.engines.kernels.arenas import intern_leaf, join
from life.engines.kernels.block import leaf_row
from life.engines.kernels.grid import columns_on_board, is_row_on_board
from life.engines.kernels.layout import (
    BOTTOM,
    IN_SIGHT,
    LEAF_LEVEL,
    LEFT,
    NEW_LEAF,
    OCCUPIED,
    PLANES,
    RIGHT,
    SHEET_LEFT,
    SHEET_LINE,
    SHEET_PLANES,
    SHEET_TOP,
    TOP,
    WINDOW,
)
from life.wasm.language import i64, u16, u32

_OPPOSITES_FIRST = (0, 3, 1, 2)


def misses(box: int, x: int, y: int, side: int) -> bool:
    """Whether a square lies wholly outside the box."""
    across = min(i64[box + RIGHT] - x, x + side - i64[box + LEFT])
    return min(across, min(i64[box + BOTTOM] - y, y + side - i64[box + TOP])) <= 0


def survey(node: int, level: int, x: int, y: int, largest: int) -> None:
    """Stretch OCCUPIED over the node's leaves that are in sight, or until it is too large."""
    side = 1 << level
    if node == 0 or misses(IN_SIGHT, x, y, side):
        return
    left, top = min(i64[OCCUPIED + LEFT], x), min(i64[OCCUPIED + TOP], y)
    right, bottom = max(i64[OCCUPIED + RIGHT], x + side), max(i64[OCCUPIED + BOTTOM], y + side)
    width, height = size(OCCUPIED + LEFT), size(OCCUPIED + TOP)
    if max(width, height) > largest or (right - left == width and bottom - top == height):
        return
    if level == LEAF_LEVEL:
        i64[OCCUPIED + LEFT], i64[OCCUPIED + TOP] = left, top
        i64[OCCUPIED + RIGHT], i64[OCCUPIED + BOTTOM] = right, bottom
        return
    half = side >> 1
    for turn in range(4):
        i = _OPPOSITES_FIRST[turn]
        if u32[node + 4 * i]:
            survey(u32[node + 4 * i], level - 1, x + (i & 1) * half, y + (i >> 1) * half, largest)


def size(edge: int) -> int:
    """A box's width, given the place of its left edge, or its height, given that of its top."""
    return i64[edge + RIGHT] - i64[edge]


def _place(sheet: int, x: int, y: int) -> int:
    return (
        sheet + (y - i64[SHEET_TOP]) * SHEET_PLANES * i64[SHEET_LINE] + (x - i64[SHEET_LEFT] >> 3)
    )


def spread(node: int, level: int, x: int, y: int, sheet: int) -> None:
    """Draw the node's leaves that are in sight."""
    if node == 0 or misses(IN_SIGHT, x, y, 1 << level):
        return
    if level > LEAF_LEVEL:
        side = 1 << level - 1
        for i in range(4):
            spread(u32[node + 4 * i], level - 1, x + i % 2 * side, y + i // 2 * side, sheet)
        return
    at, line = _place(sheet, x, y), i64[SHEET_LINE]
    for half in range(2):
        for row in range(8):
            for plane in range(PLANES):
                u32[at + plane * line] |= u16[node + 2 * half + 4 * row + 32 * plane] << (x & 7)
            at += SHEET_PLANES * line


def gather(level: int, x: int, y: int, sheet: int) -> int:
    """The node at (x, y), made of the sheet's cells that are in the window and on the board."""
    if misses(WINDOW, x, y, 1 << level):
        return 0
    if level > LEAF_LEVEL:
        half = 1 << level - 1
        nw, ne = gather(level - 1, x, y, sheet), gather(level - 1, x + half, y, sheet)
        sw = gather(level - 1, x, y + half, sheet)
        return join(nw, ne, sw, gather(level - 1, x + half, y + half, sheet))
    at, line, columns = _place(sheet, x, y), i64[SHEET_LINE], columns_on_board(x, 16)
    for part in range(2):
        for row in range(8):
            for plane in range(PLANES):
                u16[NEW_LEAF + 2 * part + 4 * row + 32 * plane] = u16[at + plane * line] & columns
            at += SHEET_PLANES * line
    if not is_row_on_board(y) or not is_row_on_board(y + 15):
        for row in range(16):
            target = NEW_LEAF + leaf_row(row)
            for plane in range(PLANES):
                u16[target + 32 * plane] &= -int(is_row_on_board(y + row))
    return intern_leaf()


def changed_area(old: int, new: int, level: int) -> int:
    """That of the leaves in which two nodes differ."""
    if old == new or level == LEAF_LEVEL:
        return 256 * int(old != new)
    total = 0
    for i in range(4):
        total += changed_area(u32[old + 4 * i], u32[new + 4 * i], level - 1)
    return total
