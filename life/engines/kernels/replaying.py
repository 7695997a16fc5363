"""Running a settled soup again, to find the very generation in which it settled."""

from life.engines.kernels.ash_layout import AGE, AWAKE_AT, FLOODED, TILES_AT
from life.engines.kernels.block import block_row
from life.engines.kernels.grid import wake_all
from life.engines.kernels.layout import (
    AWAKE_TOP,
    HALO,
    TILE_BYTES,
    TILE_CELLS,
    TILE_COLUMN,
    TILE_ROW,
    TILE_SIDE,
    TILES_TOP,
)
from life.engines.kernels.passes import run_passes
from life.engines.kernels.settling import NEVER, advance_soup, sweep_if_due
from life.wasm.language import i64, trailing_zeros, u32


def replay_to(age: int, fuel: int) -> int:
    """Go on with the soup that `lay_soup` laid. Returns the passes that are left."""
    while i64[AGE] < age and fuel > 0:
        fuel -= 1 + (i64[AWAKE_TOP] - AWAKE_AT >> 2)
        sweep_if_due()
        advance_soup()
    return age - i64[AGE]


def step_once(parity: int) -> None:
    wake_all()
    run_passes(1, 1, parity, NEVER)


def list_cells() -> int:
    """Write each cell's x and y at `FLOODED`, and return how many there are."""
    end = FLOODED
    for tile in range(TILES_AT, i64[TILES_TOP], TILE_BYTES):
        for row in range(TILE_SIDE):
            cells = u32[tile + TILE_CELLS + block_row(row + HALO)] >> HALO
            while cells:
                u32[end] = TILE_SIDE * i64[tile + TILE_COLUMN] + trailing_zeros(cells)
                u32[end + 4] = TILE_SIDE * i64[tile + TILE_ROW] + row
                end, cells = end + 8, cells & cells - 1
    return end - FLOODED >> 3
