"""From a tree to tiles and back, which is how the two engines hand a board to each other."""

from life.engines.kernels.arenas import intern_leaf, join
from life.engines.kernels.block import leaf_row
from life.engines.kernels.grid import tile_population, tile_row, write_row
from life.engines.kernels.layout import (
    CHANGES,
    CHANGES_TOP,
    LEAF_BYTES,
    LEAF_LEVEL,
    NEW_LEAF,
    ORIGIN,
    PLANES,
    STOPPED,
    TILE_BYTES,
    TILE_COLUMN,
    TILE_ROW,
    TILE_SIDE,
    TILES,
    TILES_TOP,
)
from life.wasm.language import clear, i64, u16, u32


def unfold(node: int, level: int, x: int, y: int, erases: int) -> None:
    """Draw the node's cells on the tiles, or erase them, with its top-left at (x, y)."""
    if node == 0 or i64[STOPPED]:
        return
    if level > LEAF_LEVEL:
        half = 1 << level - 1
        for i in range(4):
            unfold(u32[node + 4 * i], level - 1, x + i % 2 * half, y + i // 2 * half, erases)
        return
    for row in range(16):
        at, occupied = node + leaf_row(row), 0
        for plane in range(PLANES):
            occupied |= u16[at + 32 * plane]
        for plane in range(PLANES):
            if occupied:
                write_row(x, y + row, plane, 0 if erases else u16[at + 32 * plane], occupied)


# A tile overlaps 2 x 2 leaves. A piece is a tile's address plus the number of one of those.


def _leaf_edge(piece: int, axis: int) -> int:
    """The leaf's left (axis 0) or top (axis 1)."""
    return (i64[(piece & -4) + TILE_COLUMN + 8 * axis] * TILE_SIDE & -16) + 16 * (piece >> axis & 1)


def list_pieces(first: int, count: int) -> int:
    """List these tiles' pieces in place of the changes. Returns the level of a root for them."""
    end, reach = i64[CHANGES], 16
    for index in range(first, first + count):
        tile = i64[TILES] + TILE_BYTES * index
        if tile_population(tile):
            for part in range(4):
                u32[end + 4 * part] = tile + part
            end += 16
            for axis in range(2):
                offset = _leaf_edge(tile, axis) - ORIGIN
                reach = max(reach, max(-offset, offset + 32))
    i64[CHANGES_TOP] = end
    level = LEAF_LEVEL + 1
    while 1 << level - 1 < reach:
        level += 1
    return level


def fold(start: int, end: int, level: int, x: int, y: int) -> int:
    """The node at (x, y), made from a stretch of the list that holds exactly its pieces."""
    if start == end or i64[STOPPED]:
        return 0
    if level == LEAF_LEVEL:
        return _fold_leaf(start, end, x, y)
    half = 1 << level - 1
    south = partition(start, end, 1, y + half)
    north_east, south_east = (
        partition(start, south, 0, x + half),
        partition(south, end, 0, x + half),
    )
    nw = fold(start, north_east, level - 1, x, y)
    ne = fold(north_east, south, level - 1, x + half, y)
    sw = fold(south, south_east, level - 1, x, y + half)
    return join(nw, ne, sw, fold(south_east, end, level - 1, x + half, y + half))


def partition(start: int, end: int, axis: int, line: int) -> int:
    """Move the pieces that lie before a line to the front. Returns where the others begin."""
    for at in range(start, end, 4):
        piece = u32[at]
        u32[at] = u32[start]
        u32[start] = piece
        start += 4 * int(_leaf_edge(piece, axis) < line)
    return start


def _fold_leaf(start: int, end: int, x: int, y: int) -> int:
    clear(NEW_LEAF, LEAF_BYTES)
    for at in range(start, end, 4):
        tile = u32[at] & -4
        left, top = i64[tile + TILE_COLUMN] * TILE_SIDE - x, i64[tile + TILE_ROW] * TILE_SIDE - y
        for row in range(max(0, top), min(16, top + TILE_SIDE)):
            target = NEW_LEAF + leaf_row(row)
            for plane in range(PLANES):
                u16[target + 32 * plane] |= tile_row(tile, plane, row - top) << 16 >> 16 - left
    return intern_leaf()


def occupied_tiles() -> int:
    count = 0
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        count += int(tile_population(tile) != 0)
    return count


def occupied_squares(node: int, depth: int, most: int) -> int:
    """Of those so many levels below the node. The count stops soon after `most`."""
    if node == 0 or depth == 0:
        return int(node != 0)
    count = 0
    for quarter in range(4):
        if count <= most:
            count += occupied_squares(u32[node + 4 * quarter], depth - 1, most - count)
    return count
