"""The grid of tiles: finding, making and waking them, and reading and writing their rows.

A tile is 24 x 24 cells, kept as the middle of a block whose rim of 4 is empty. On a bounded board
its cells beyond the edge are ghosts: copies of the cells across a seam.
"""

from life.engines.kernels.block import block_row
from life.engines.kernels.layout import (
    AWAKE,
    AWAKE_TOP,
    BOARD_BOTTOM,
    BOARD_LEFT,
    BOARD_RIGHT,
    BOARD_TOP,
    BUCKET_MASK,
    BUCKETS,
    HALO,
    LAYING,
    ORIGIN,
    OUT_OF_ROOM,
    PLANES,
    STOPPED,
    TILE_ASLEEP,
    TILE_BYTES,
    TILE_CELLS,
    TILE_CHAIN,
    TILE_COLUMN,
    TILE_COUNTED,
    TILE_LINKS,
    TILE_ON_EDGE,
    TILE_ROW,
    TILE_SIDE,
    TILES,
    TILES_END,
    TILES_TOP,
)
from life.engines.kernels.tree import live_among
from life.wasm.language import clear, i64, popcount, u8, u32, v128

# Links go NW, N, NE, W, E, SW, S, SE, so 7 - way leads back.
_ACROSS = (-1, 0, 1, -1, 1, -1, 0, 1)
_DOWN = (-1, -1, -1, 0, 0, 1, 1, 1)
_RIM = tuple((0xF << HALO, -1, 0xF << TILE_SIDE)[across + 1] for across in _ACROSS)
_ROW = (1 << TILE_SIDE) - 1
_FIRST_BUCKETS = 256


def clear_tiles() -> None:
    i64[TILES_TOP], i64[AWAKE_TOP] = i64[TILES], i64[AWAKE]
    _refill_buckets(_FIRST_BUCKETS)


def _bucket(column: int, row: int) -> int:
    code = (column & 0xFFFFFF) * 0x1E3779B1 + (row & 0xFFFFFF) * 0x15EBCA77
    return i64[BUCKETS] + (code >> 7 & i64[BUCKET_MASK])


def _chain(tile: int) -> None:
    bucket = _bucket(i64[tile + TILE_COLUMN], i64[tile + TILE_ROW])
    u32[tile + TILE_CHAIN] = u32[bucket]
    u32[bucket] = tile


def _refill_buckets(count: int) -> None:
    i64[BUCKET_MASK] = 4 * (count - 1)
    clear(i64[BUCKETS], 4 * count)
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        _chain(tile)


def _find(column: int, row: int) -> int:
    tile = u32[_bucket(column, row)]
    while tile and (i64[tile + TILE_COLUMN] != column or i64[tile + TILE_ROW] != row):
        tile = u32[tile + TILE_CHAIN]
    return tile


def tile_at(column: int, row: int) -> int:
    """The tile there, made if need be, or 0 if there is no room for it."""
    tile = _find(column, row)
    if tile:
        return tile
    tile = i64[TILES_TOP]
    if tile == i64[TILES_END]:
        i64[STOPPED] = OUT_OF_ROOM
        return 0
    if tile - i64[TILES] > TILE_BYTES * (i64[BUCKET_MASK] >> 3):
        _refill_buckets(i64[BUCKET_MASK] + 4 >> 1)
    i64[TILES_TOP] = tile + TILE_BYTES
    clear(tile, TILE_BYTES)
    i64[tile + TILE_COLUMN], i64[tile + TILE_ROW] = column, row
    _chain(tile)
    for way in range(8):
        other = _find(column + _ACROSS[way], row + _DOWN[way])
        if other:
            u32[tile + TILE_LINKS + 4 * way], u32[other + TILE_LINKS + 4 * (7 - way)] = other, tile
    x, y = column * TILE_SIDE, row * TILE_SIDE
    inside = min(x - i64[BOARD_LEFT], y - i64[BOARD_TOP])
    inside = min(inside, min(i64[BOARD_RIGHT] - x, i64[BOARD_BOTTOM] - y) - TILE_SIDE)
    u8[tile + TILE_ON_EDGE] = int(inside < HALO)
    # A tile of nothing but ghosts never sleeps, so it is never woken and never stepped.
    u8[tile + TILE_ASLEEP] = int(inside > -TILE_SIDE)
    return tile


def wake_around(tile: int, top: int, anywhere: int, bottom: int) -> None:
    """Wake the tile and each neighbour that can see a change. The arguments say which of its
    columns changed: in its top four rows, in any row, and in its bottom four."""
    u32[tile + TILE_COUNTED] = 0
    end = i64[AWAKE_TOP]
    u32[end] = tile
    end += 4 * u8[tile + TILE_ASLEEP]
    u8[tile + TILE_ASLEEP] = 0
    for way in range(8):
        seen = _RIM[way] & (top if _DOWN[way] < 0 else bottom if _DOWN[way] else anywhere)
        other = u32[tile + TILE_LINKS + 4 * way]
        if other == 0 and seen:
            column, row = i64[tile + TILE_COLUMN], i64[tile + TILE_ROW]
            other = tile_at(column + _ACROSS[way], row + _DOWN[way])
        # No branch here, as none could be predicted. Tile 0 never sleeps.
        other &= -int(seen != 0)
        u32[end] = other
        end += 4 * u8[other + TILE_ASLEEP]
        u8[other + TILE_ASLEEP] = 0
    i64[AWAKE_TOP] = end


def wake_all() -> None:
    """For when the length of a pass changes: what slept through the last may move in the next."""
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        top, anywhere, bottom = 0, 0, 0
        for plane in range(PLANES):
            for vector in range(8):
                rows = v128[tile + TILE_CELLS + 128 * plane + 16 * vector]
                anywhere |= rows.lane(0) | rows.lane(1) | rows.lane(2) | rows.lane(3)
                top |= rows.lane(0)
                bottom |= rows.lane(3)
        if anywhere:
            wake_around(tile, top, anywhere, bottom)


def columns_on_board(x: int, width: int) -> int:
    """Bit i is set if column x + i is on the board."""
    first = min(width, max(0, i64[BOARD_LEFT] - x))
    end = min(width, max(0, i64[BOARD_RIGHT] - x))
    return (1 << end) - 1 >> first << first


def is_row_on_board(y: int) -> bool:
    return y >= i64[BOARD_TOP] and y < i64[BOARD_BOTTOM]


def tile_row(tile: int, plane: int, row: int) -> int:
    """The 24 bits of a row, without ghosts."""
    bits = u32[tile + TILE_CELLS + 128 * plane + block_row(row + HALO)] >> HALO
    if not u8[tile + TILE_ON_EDGE]:
        return bits
    if not is_row_on_board(i64[tile + TILE_ROW] * TILE_SIDE + row):
        return 0
    return bits & columns_on_board(i64[tile + TILE_COLUMN] * TILE_SIDE, TILE_SIDE)


def occupied_row(tile: int, row: int) -> int:
    bits = 0
    for plane in range(PLANES):
        bits |= tile_row(tile, plane, row)
    return bits


def write_row(x: int, y: int, plane: int, bits: int, mask: int) -> None:
    """From (x, y) rightwards, give the cells in the mask these bits, and wake what that changes."""
    column, row = x // TILE_SIDE, y % TILE_SIDE
    bits, mask = (bits & mask) << x % TILE_SIDE, mask << x % TILE_SIDE
    while mask:
        tile = tile_at(column, y // TILE_SIDE) if bits & _ROW else _find(column, y // TILE_SIDE)
        at = tile + TILE_CELLS + 128 * plane + block_row(row + HALO)
        changed = (u32[at] ^ bits << HALO) & (mask & _ROW) << HALO
        if tile and changed:
            u32[at] ^= changed
            if not i64[LAYING]:
                top = changed if row < HALO else 0
                wake_around(tile, top, changed, changed if row >= TILE_SIDE - HALO else 0)
        column, bits, mask = column + 1, bits >> TILE_SIDE, mask >> TILE_SIDE


def _part(tile: int, plane: int, index: int) -> int:
    """A row if the tile may have ghosts, and otherwise one of its 16 pairs of rows."""
    if u8[tile + TILE_ON_EDGE]:
        return tile_row(tile, plane, index)
    return i64[tile + TILE_CELLS + 128 * plane + 8 * index]


def _tile_counts(tile: int) -> int:
    """The population, and with more than two states, 16 bits further up, the live cells."""
    if not u32[tile + TILE_COUNTED]:
        total = 1
        for part in range(TILE_SIDE if u8[tile + TILE_ON_EDGE] else 16):
            odd, high = _part(tile, 0, part), 0
            for plane in range(1, PLANES):
                high |= _part(tile, plane, part)
            total += popcount(odd | high)
            if PLANES > 1:
                total += popcount(live_among(odd, high)) << 16
        u32[tile + TILE_COUNTED] = total
    return u32[tile + TILE_COUNTED] - 1


def tile_population(tile: int) -> int:
    return _tile_counts(tile) & 0xFFFF


def tiles_population(only_live: int) -> int:
    total = 0
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        total += _tile_counts(tile) >> 16 * only_live & 0xFFFF
    return total


def tiles_edge(axis: int, sign: int) -> int:
    """The least x (axis 0) or y (axis 1) of any cell; with sign -1, the greatest, negated."""
    least = 2 * ORIGIN
    for tile in range(i64[TILES], i64[TILES_TOP], TILE_BYTES):
        start = sign * TILE_SIDE * i64[tile + TILE_COLUMN + 8 * axis]
        if start - TILE_SIDE < least and tile_population(tile):
            lines = 0
            for row in range(TILE_SIDE):
                bits = occupied_row(tile, row)
                lines |= int(bits != 0) << row if axis else bits
            for line in range(TILE_SIDE):
                if lines >> line & 1:
                    least = min(least, start + sign * line)
    return least
