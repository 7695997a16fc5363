"""Pixels straight from the engines' memory, the same as `life.render.raster` gives.

The canvas holds a u32 for each pixel: a state, or a count of cells. Positions count from its
top-left corner.
"""

from life.engines.kernels.block import leaf_row
from life.engines.kernels.grid import occupied_row, tile_population, tile_row
from life.engines.kernels.layout import (
    CANVAS,
    EXACT_LEVEL,
    HALO,
    LEAF_LEVEL,
    PLANES,
    TILE_BYTES,
    TILE_CELLS,
    TILE_COLUMN,
    TILE_ON_EDGE,
    TILE_ROW,
    TILE_SIDE,
    TILES,
    TILES_TOP,
    VIEW_COLUMNS,
    VIEW_ROWS,
    VIEW_SHRINK,
)
from life.engines.kernels.tree import weight
from life.wasm.language import clear, i64, popcount, trailing_zeros, u8, u16, u32, v128

COUNTED_SHRINK = 15
"""A pixel of more cells than this level's is counted as if it were of this level, equally full."""


def start_picture(columns: int, rows: int, shrink: int) -> None:
    i64[VIEW_COLUMNS], i64[VIEW_ROWS], i64[VIEW_SHRINK] = columns, rows, shrink
    clear(CANVAS, 4 * columns * rows + 16)


def _paint_row(bits: int, x: int, y: int, value: int) -> None:
    """Add the value to a pixel for each cell of a row in it. (x, y) is in cells."""
    shrink, columns = i64[VIEW_SHRINK], i64[VIEW_COLUMNS]
    if y < 0 or y >> shrink >= i64[VIEW_ROWS]:
        return
    if x < 0:
        bits, x = bits >> min(-x, 32), 0
    bits &= (1 << max(0, min(32, (columns << shrink) - x))) - 1
    line = CANVAS + 4 * columns * (y >> shrink)
    while bits:
        column = x + trailing_zeros(bits) >> shrink
        rest = bits & -1 << min(32, (column + 1 << shrink) - x)
        u32[line + 4 * column] += value * popcount(bits ^ rest)
        bits = rest


def paint_node(node: int, level: int, column: int, row: int) -> None:
    """The node's top-left is in this pixel."""
    shrink = i64[VIEW_SHRINK]
    side = 1 << max(0, level - shrink)
    if (
        node == 0
        or column >= i64[VIEW_COLUMNS]
        or row >= i64[VIEW_ROWS]
        or min(column, row) <= -side
    ):
        return
    if side == 1:
        # Above EXACT_LEVEL a weight is already scaled down by the levels in between.
        levels = max(0, shrink - COUNTED_SHRINK) - max(0, level - EXACT_LEVEL)
        u32[CANVAS + 4 * (row * i64[VIEW_COLUMNS] + column)] = -(
            -weight(node, level) >> min(62, 2 * levels)
        )
    elif level > LEAF_LEVEL:
        for i in range(4):
            quarter = u32[node + 4 * i]
            if quarter:
                paint_node(
                    quarter, level - 1, column + (i % 2 * side >> 1), row + (i // 2 * side >> 1)
                )
    else:
        for y in range(16):
            at, occupied = node + leaf_row(y), 0
            for plane in range(PLANES):
                occupied |= u16[at + 32 * plane]
                if shrink == 0 and u16[at + 32 * plane]:
                    _paint_row(u16[at + 32 * plane], column, row + y, 1 << plane)
            if shrink and occupied:
                _paint_row(occupied, column << shrink, (row << shrink) + y, 1)


def paint_tiles(left: int, top: int) -> None:
    """(left, top) is the cell at the canvas's corner."""
    shrink = i64[VIEW_SHRINK]
    width, height = i64[VIEW_COLUMNS] << shrink, i64[VIEW_ROWS] << shrink
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        x, y = i64[tile + TILE_COLUMN] * TILE_SIDE - left, i64[tile + TILE_ROW] * TILE_SIDE - top
        if x >= width or y >= height or min(x, y) <= -TILE_SIDE or not tile_population(tile):
            continue
        if (x ^ x + TILE_SIDE - 1 | y ^ y + TILE_SIDE - 1) >> shrink == 0:
            _paint_row(1, x, y, tile_population(tile))
            continue
        if 1 << shrink >= TILE_SIDE and not u8[tile + TILE_ON_EDGE]:
            _paint_across_pixels(tile, x, y)
            continue
        for row in range(TILE_SIDE):
            if shrink:
                _paint_row(occupied_row(tile, row), x, y + row, 1)
            else:
                for plane in range(PLANES):
                    _paint_row(tile_row(tile, plane, row), x, y + row, 1 << plane)


def _paint_across_pixels(tile: int, x: int, y: int) -> None:
    """A tile without ghosts that is smaller than a pixel, and lies in two or four."""
    last = (1 << i64[VIEW_SHRINK]) - 1
    width, height = min(TILE_SIDE, (-x - 1 & last) + 1), min(TILE_SIDE, (-y - 1 & last) + 1)
    western = ((1 << HALO + width) - 1) * (1 << 32 | 1)
    west, north, north_west = 0, 0, 0
    for pair in range(16):
        cells, row = 0, (pair >> 1) + 16 * (pair & 1) - HALO  # The other is eight rows down.
        for plane in range(PLANES):
            cells |= i64[tile + TILE_CELLS + 128 * plane + 8 * pair]
        northern = cells & (-int(row < height) & 0xFFFFFFFF | -int(row + 8 < height))
        west += popcount(cells & western)
        north += popcount(northern)
        north_west += popcount(northern & western)
    _paint_row(1, x, y, north_west)
    _paint_row(1, x + width, y, north - north_west)
    _paint_row(1, x, y + height, west - north_west)
    _paint_row(1, x + width, y + height, tile_population(tile) - north - west + north_west)


def finish_picture() -> None:
    """Pack the canvas, in place, to a byte a pixel."""
    bits = 2 * min(i64[VIEW_SHRINK], COUNTED_SHRINK)
    scale = 255 if bits else 1
    for first in range(0, i64[VIEW_COLUMNS] * i64[VIEW_ROWS], 4):
        counts, shades = v128[CANVAS + 4 * first], 0
        if counts.any():
            for lane in range(4):
                shades |= -(-scale * counts.lane(lane) >> bits) << 8 * lane
        u32[CANVAS + first] = shades
