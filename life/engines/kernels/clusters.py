"""Cutting the tiles' cells into clusters, and finding each in the cache.

This is `life.analysis.separation` compiled: cells belong together when the places that they visit,
their envelope, come near enough to share a neighbour. Most such clusters are only neighbours that
leave each other alone, in endless arrangements. So the first cut joins just the places that touch.
"""

from life.engines.kernels.ash_layout import (
    CACHE,
    CACHE_SLOTS,
    CACHE_TOP,
    CLUSTER_BYTES,
    CLUSTER_ENTRY,
    CLUSTER_X,
    CLUSTER_Y,
    CLUSTERS,
    CLUSTERS_TOP,
    ENTRY_CHAIN,
    ENTRY_KEY,
    ENVELOPE,
    FLOODED,
    KEY_HEAD_BYTES,
    MOST_CLUSTERS,
    MOST_CUT_BYTES,
    MOST_FLOODED,
    MOST_KEY_BYTES,
    PASS,
    PASS_POPULATIONS,
    SHADOWS_TOP,
    SLOTS,
    SNAPSHOT,
    SOUP_ORIGIN,
    SOUP_PARITY,
)
from life.engines.kernels.block import block_row
from life.engines.kernels.evolving import evolve_block
from life.engines.kernels.grid import wake_all
from life.engines.kernels.layout import (
    AWAKE,
    AWAKE_TOP,
    BLOCK,
    HALO,
    TILE_BYTES,
    TILE_CELLS,
    TILE_COLUMN,
    TILE_LINKS,
    TILE_ROW,
    TILE_SIDE,
    TILES,
    TILES_TOP,
)
from life.engines.kernels.passes import fill_from_tile
from life.wasm.language import clear, i64, popcount, splat, trailing_zeros, u8, u32, v128

_COLUMNS = (1 << TILE_SIDE) - 1 << HALO


def clear_cache() -> None:
    clear(SLOTS, 4 * CACHE_SLOTS)
    i64[CACHE_TOP] = CACHE


def shadow_new_tiles() -> None:
    """Give an empty envelope and snapshot to the tiles that have none yet."""
    for tile in range(i64[SHADOWS_TOP], i64[TILES_TOP], TILE_BYTES):
        for vector in range(8):
            v128[tile + TILE_CELLS + ENVELOPE + 16 * vector] = splat(0)
            v128[tile + TILE_CELLS + SNAPSHOT + 16 * vector] = splat(0)
    i64[SHADOWS_TOP] = i64[TILES_TOP]


def mark_envelope(is_counted: bool) -> None:
    """Add the generations of the next pass. A sleeping tile would only repeat those of its last.

    The rim is marked too, and wrongly, but nothing reads it.
    """
    shadow_new_tiles()
    for entry in range(i64[AWAKE], i64[AWAKE_TOP], 4):
        tile = u32[entry]
        fill_from_tile(tile)
        for generation in range(PASS + 1):
            if generation:
                evolve_block(i64[SOUP_PARITY] + generation - 1, 1)
                if is_counted:
                    u32[PASS_POPULATIONS + 4 * generation - 4] += _middle_population()
            for vector in range(8):
                v128[tile + TILE_CELLS + ENVELOPE + 16 * vector] |= v128[BLOCK + 16 * vector]


def _middle_population() -> int:
    """Each i64 of the block holds two rows, and the rim is the first four rows and the last."""
    count = 0
    for vector in range(8):
        first = _COLUMNS << 32 if vector < HALO else _COLUMNS << 32 | _COLUMNS
        second = _COLUMNS << 32 | _COLUMNS if vector < HALO else _COLUMNS
        count += popcount(i64[BLOCK + 16 * vector] & first)
        count += popcount(i64[BLOCK + 16 * vector + 8] & second)
    return count


def take_snapshot() -> None:
    """It wakes the tiles, so that the next pass can count all of the cells."""
    wake_all()
    v128[PASS_POPULATIONS] = splat(0)
    shadow_new_tiles()
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        for vector in range(8):
            cells = tile + TILE_CELLS + 16 * vector
            v128[cells + SNAPSHOT] = v128[cells]


def cut_clusters(link: int) -> bool:
    """List the snapshot's clusters, whose places are up to `link` cells apart. This uses up the
    envelope. False if they are too large or many."""
    shadow_new_tiles()
    cluster, room = CLUSTERS, MOST_CUT_BYTES - ENTRY_KEY - MOST_KEY_BYTES
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        left = splat(0)
        for vector in range(8):
            cells = tile + TILE_CELLS + 16 * vector
            left |= v128[cells + SNAPSHOT] & v128[cells + ENVELOPE]
        if not left.any():
            continue
        for row in range(HALO, HALO + TILE_SIDE):
            cells = tile + TILE_CELLS + block_row(row)
            while u32[cells + SNAPSHOT] & u32[cells + ENVELOPE]:
                if room < 0 or cluster == CLUSTERS + CLUSTER_BYTES * MOST_CLUSTERS:
                    return False
                column = trailing_zeros(u32[cells + SNAPSHOT] & u32[cells + ENVELOPE])
                size = _write_key(cluster, _flood(tile, column, row, link))
                if not size:
                    return False
                u32[cluster + CLUSTER_ENTRY] = _entry_for(size)
                cluster, room = cluster + CLUSTER_BYTES, room - ENTRY_KEY - size
    i64[CLUSTERS_TOP] = cluster
    return True


def _flood(first: int, column: int, row: int, link: int) -> int:
    """Move a connected part of the envelope to `FLOODED`, each cell as a tile, column and row.
    Returns the end of that list, or 0 if it is too long."""
    at, end = FLOODED, _take(first, 1 << column, row, row + 1, FLOODED)
    while at < end:
        if end > FLOODED + 8 * MOST_FLOODED:
            return 0
        tile, x, y = u32[at], u8[at + 4], u8[at + 5]
        near = (2 << 2 * link) - 1 << x - link
        west, east = near << TILE_SIDE & _COLUMNS, near >> TILE_SIDE & _COLUMNS
        for down in range(-1, 2):
            top = max(HALO, y - link - TILE_SIDE * down)
            bottom = min(HALO + TILE_SIDE, y + link + 1 - TILE_SIDE * down)
            if top < bottom:
                # The links of the row of tiles above, of this one, or of the one below.
                links = tile + TILE_LINKS + 4 * (0 if down < 0 else 5 if down else 3)
                end = _take(u32[links + 4] if down else tile, near & _COLUMNS, top, bottom, end)
                if west:
                    end = _take(u32[links], west, top, bottom, end)
                if east:
                    end = _take(u32[links + (8 if down else 4)], east, top, bottom, end)
        at += 8
    return end


def _take(tile: int, columns: int, top: int, bottom: int, end: int) -> int:
    if tile:
        for row in range(top, bottom):
            cells = tile + TILE_CELLS + ENVELOPE + block_row(row)
            found = u32[cells] & columns
            u32[cells] ^= found
            while found:
                u32[end], u8[end + 4], u8[end + 5] = tile, trailing_zeros(found), row
                end, found = end + 8, found & found - 1
    return end


def _write_key(cluster: int, end: int) -> int:
    """Spell the flooded cells that are in the snapshot, as the key of the next free entry.
    Returns its size, or 0 if it is too large."""
    if not end:
        return 0
    left, top, right, bottom, live = 2 * SOUP_ORIGIN, 2 * SOUP_ORIGIN, 0, 0, FLOODED
    for at in range(FLOODED, end, 8):
        tile, column, row = u32[at], u8[at + 4], u8[at + 5]
        if u32[tile + TILE_CELLS + SNAPSHOT + block_row(row)] >> column & 1:
            x = TILE_SIDE * i64[tile + TILE_COLUMN] + column - HALO
            y = TILE_SIDE * i64[tile + TILE_ROW] + row - HALO
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
            u32[live], u32[live + 4] = x, y
            live += 8
    key, words, rows = i64[CACHE_TOP] + ENTRY_KEY, (right - left >> 5) + 1, bottom - top + 1
    size = KEY_HEAD_BYTES + 4 * words * rows
    if size > MOST_KEY_BYTES:
        return 0
    for at in range(key + KEY_HEAD_BYTES, key + size, 4):
        u32[at] = 0
    u32[key], u32[key + 4], u32[key + 8] = words, rows, i64[SOUP_PARITY]
    for at in range(FLOODED, live, 8):
        bit = 32 * words * (u32[at + 4] - top) + u32[at] - left
        u32[key + KEY_HEAD_BYTES + 4 * (bit >> 5)] |= 1 << (bit & 31)
    u32[cluster + CLUSTER_X], u32[cluster + CLUSTER_Y] = left, top
    return size


def _entry_for(size: int) -> int:
    """The entry with the key that was just written. A new one is still without its answer."""
    new, code = i64[CACHE_TOP], 0
    for at in range(0, size, 4):
        code = (code ^ u32[new + at + ENTRY_KEY]) * 0x1E3779B1 >> 16 & 0xFFFFFFFF
    slot = SLOTS + 4 * (code % CACHE_SLOTS)
    entry = u32[slot]
    while entry:
        same = 0
        while same < size and u32[entry + same + ENTRY_KEY] == u32[new + same + ENTRY_KEY]:
            same += 4
        if same == size:
            return entry
        entry = u32[entry + ENTRY_CHAIN]
    clear(new, ENTRY_KEY)
    u32[new + ENTRY_CHAIN], u32[slot] = u32[slot], new
    i64[CACHE_TOP] = new + ENTRY_KEY + size
    return new
