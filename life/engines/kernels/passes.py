"""Stepping tiles.

A pass fills each awake tile's rim from its neighbours, and so can take it up to four generations
on. A tile that comes out as it went in falls asleep until something changes within its rim. Still
lifes and blinkers are the same after four generations, so settled ash costs nothing.
"""

from life.engines.kernels.block import block_row
from life.engines.kernels.evolving import evolve_block
from life.engines.kernels.grid import (
    columns_on_board,
    is_row_on_board,
    tile_row,
    wake_around,
    write_row,
)
from life.engines.kernels.layout import (
    AWAKE,
    AWAKE_TOP,
    BLOCK,
    BLOCK_BYTES,
    BOARD_MASK,
    CHANGE_BYTES,
    CHANGES,
    CHANGES_TOP,
    FUEL,
    HALO,
    PASS_DONE,
    PLANES,
    SEAM_A,
    SEAM_B,
    SEAM_BOTTOM,
    SEAM_BYTES,
    SEAM_C,
    SEAM_COUNT,
    SEAM_D,
    SEAM_DX,
    SEAM_DY,
    SEAM_LEFT,
    SEAM_RIGHT,
    SEAM_TOP,
    SEAMS,
    STOPPED,
    TILE_ASLEEP,
    TILE_BYTES,
    TILE_CELLS,
    TILE_COLUMN,
    TILE_LINKS,
    TILE_ON_EDGE,
    TILE_ROW,
    TILE_SIDE,
    TILES,
    TILES_TOP,
)
from life.wasm.language import i64, splat, u8, u32, v128

_LAST_LANE_FIRST = tuple(range(12, 28))
_FIRST_LANE_LAST = tuple(range(4, 20))
_WITHOUT_FIRST_LANE = (16, 17, 18, 19, *range(4, 16))
_WITHOUT_LAST_LANE = (*range(12), 28, 29, 30, 31)
_MIDDLE_COLUMNS = (1 << TILE_SIDE) - 1 << HALO


def run_passes(count: int, generations: int, parity: int, fuel: int) -> int:
    """Make up to `count` passes, at a unit of fuel for each tile. Returns how many."""
    i64[FUEL] = fuel
    for done in range(count):
        if i64[AWAKE_TOP] == i64[AWAKE] or i64[FUEL] < fuel >> 1 or i64[STOPPED]:
            return done
        if not _step_awake_tiles(generations, parity):
            return done
        for entry in range(i64[AWAKE], i64[AWAKE_TOP], 4):
            u8[u32[entry] + TILE_ASLEEP] = 1
        i64[AWAKE_TOP], i64[PASS_DONE] = i64[AWAKE], 0
        _commit(i64[CHANGES_TOP])
    return count


def _step_awake_tiles(generations: int, parity: int) -> bool:
    """List the tiles that change, with their new cells. False if the fuel ran out first."""
    change = i64[CHANGES_TOP] if i64[PASS_DONE] else i64[CHANGES]
    for entry in range(i64[AWAKE] + i64[PASS_DONE], i64[AWAKE_TOP], 4):
        if i64[FUEL] < 0:
            i64[PASS_DONE], i64[CHANGES_TOP] = entry - i64[AWAKE], change
            return False
        i64[FUEL] -= 1
        tile = u32[entry]
        fill_from_tile(tile)
        if u8[tile + TILE_ON_EDGE]:
            _evolve_on_edge(tile, generations, parity)
        else:
            evolve_block(parity, generations)
        change += CHANGE_BYTES * _note_change(tile, change)
    i64[CHANGES_TOP] = change
    return True


def fill_from_tile(tile: int) -> None:
    """Fill the block with the tile's cells and a rim from its neighbours."""
    links = tile + TILE_LINKS
    nw, n, ne, w = u32[links], u32[links + 4], u32[links + 8], u32[links + 12]
    e, sw, s, se = u32[links + 16], u32[links + 20], u32[links + 24], u32[links + 28]
    for plane in range(PLANES):
        for vector in range(8):
            at = TILE_CELLS + 128 * plane + 16 * vector
            rows = v128[tile + at] | v128[w + at] >> TILE_SIDE | v128[e + at] << TILE_SIDE
            if vector < HALO:
                rim = v128[n + at] | v128[nw + at] >> TILE_SIDE | v128[ne + at] << TILE_SIDE
                rows |= rim.shuffle(splat(0), _LAST_LANE_FIRST)
            else:
                rim = v128[s + at] | v128[sw + at] >> TILE_SIDE | v128[se + at] << TILE_SIDE
                rows |= splat(0).shuffle(rim, _FIRST_LANE_LAST)
            v128[BLOCK + 128 * plane + 16 * vector] = rows


def _evolve_on_edge(tile: int, generations: int, parity: int) -> None:
    """Cells beyond a plain edge stay dead. Ghosts evolve, but only their seam may change them."""
    columns = columns_on_board(i64[tile + TILE_COLUMN] * TILE_SIDE - HALO, 32)
    top = i64[tile + TILE_ROW] * TILE_SIDE - HALO
    for row in range(32):
        u32[BOARD_MASK + block_row(row)] = columns if is_row_on_board(top + row) else 0
    for generation in range(generations):
        evolve_block(parity + generation, 1)
        if i64[SEAM_COUNT] == 0 or generation == generations - 1:
            for at in range(0, BLOCK_BYTES, 16):
                on_board = v128[BOARD_MASK + at % 128]
                v128[BLOCK + at] = (
                    v128[BLOCK + at] & on_board | v128[tile + TILE_CELLS + at] - on_board
                )


def _note_change(tile: int, change: int) -> int:
    """Write the block's middle as a change to the tile. Returns 1 if it is one."""
    middle = splat(_MIDDLE_COLUMNS)
    without_top = middle.shuffle(splat(0), _WITHOUT_FIRST_LANE)
    without_bottom = middle.shuffle(splat(0), _WITHOUT_LAST_LANE)
    early, late = splat(0), splat(0)
    for plane in range(PLANES):
        for vector in range(8):
            at = 128 * plane + 16 * vector
            rows = v128[BLOCK + at] & (without_top if vector < HALO else without_bottom)
            v128[change + 16 + at] = rows
            if vector < HALO:
                early |= rows ^ v128[tile + TILE_CELLS + at]
            else:
                late |= rows ^ v128[tile + TILE_CELLS + at]
    both = early | late
    anywhere = both.lane(0) | both.lane(1) | both.lane(2) | both.lane(3)
    u32[change], u32[change + 4] = tile, late.lane(0)
    u32[change + 8], u32[change + 12] = anywhere, early.lane(3)
    return int(anywhere != 0)


def _commit(end: int) -> None:
    for change in range(i64[CHANGES], end, CHANGE_BYTES):
        tile = u32[change]
        for at in range(0, BLOCK_BYTES, 16):
            v128[tile + TILE_CELLS + at] = v128[change + 16 + at]
        wake_around(tile, u32[change + 4], u32[change + 8], u32[change + 12])
    if i64[SEAM_COUNT]:
        for change in range(i64[CHANGES], end, CHANGE_BYTES):
            _copy_to_ghosts(u32[change])


def refresh_ghosts() -> None:
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        _copy_to_ghosts(tile)


def _copy_to_ghosts(tile: int) -> None:
    if not u8[tile + TILE_ON_EDGE]:
        return
    x, y = i64[tile + TILE_COLUMN] * TILE_SIDE, i64[tile + TILE_ROW] * TILE_SIDE
    for seam in range(SEAMS, SEAMS + SEAM_BYTES * i64[SEAM_COUNT], SEAM_BYTES):
        left, right = max(x, i64[seam + SEAM_LEFT]), min(x + TILE_SIDE, i64[seam + SEAM_RIGHT])
        if left >= right:
            continue
        # A run of cells stays a run unless the seam flips or turns it.
        run = right - left if i64[seam + SEAM_A] == 1 else 1
        for row in range(max(y, i64[seam + SEAM_TOP]), min(y + TILE_SIDE, i64[seam + SEAM_BOTTOM])):
            column = left
            while column < right:
                to_x = i64[seam + SEAM_A] * column + i64[seam + SEAM_B] * row + i64[seam + SEAM_DX]
                to_y = i64[seam + SEAM_C] * column + i64[seam + SEAM_D] * row + i64[seam + SEAM_DY]
                for plane in range(PLANES):
                    bits = tile_row(tile, plane, row - y) >> column - x
                    write_row(to_x, to_y, plane, bits, (1 << run) - 1)
                column += run
