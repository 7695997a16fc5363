"""Two-state rules as tables over the 512 ways to fill a 3 x 3 square.

A square is numbered by reading it as binary, NW the highest bit and SE the lowest. A table is an
integer whose bit i says whether the centre of square i is alive in the next generation.
"""

from collections.abc import Callable
from enum import Enum

from life.rules.definition import Suffix

NW, N, NE, W, CENTRE, E, SW, S, SE = (1 << bit for bit in range(8, -1, -1))
SQUARES = range(512)
FULL = SQUARES[-1]

OFFSETS = {
    NW: (-1, -1), N: (0, -1), NE: (1, -1),
    W: (-1, 0), CENTRE: (0, 0), E: (1, 0),
    SW: (-1, 1), S: (0, 1), SE: (1, 1),
}  # fmt: skip


class Neighbourhood(Enum):
    """Which cells count as neighbours, and the suffix that says so."""

    MOORE = "", FULL - CENTRE
    HEXAGONAL = "H", FULL - CENTRE - NE - SW
    VON_NEUMANN = "V", N | W | E | S

    def __init__(self, suffix: Suffix, cells: int) -> None:
        self.suffix = suffix
        self.cells = cells
        self.size = cells.bit_count()


def tabulate(lives: Callable[[int], object]) -> int:
    return sum(1 << square for square in SQUARES if lives(square))


def dead_background_tables(table: int) -> tuple[int, ...]:
    """The tables for even and odd generations, or the one for all, that keep empty space empty.

    A rule with B0 fills the infinite background at once. Like Golly, we show such a rule
    inverted whenever its background is alive.
    """
    if not table & 1:
        return (table,)
    if table >> FULL & 1:
        return (tabulate(lambda square: not table >> (FULL - square) & 1),)
    return (
        tabulate(lambda square: not table >> square & 1),
        tabulate(lambda square: table >> (FULL - square) & 1),
    )
