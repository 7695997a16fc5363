"""What the engines add up around each cell, in a rule that goes by one count."""

from typing import NamedTuple, TypeAlias

Counts: TypeAlias = tuple[tuple[int, int], ...]
"""Inclusive spans, in order and apart from each other."""


class Band(NamedTuple):
    """A rectangle of cells that weigh the same, placed from the cell in the middle."""

    left: int
    top: int
    columns: int
    rows: int
    weight: int = 1


class Counting(NamedTuple):
    """The count is the sum over all the bands, which may overlap."""

    radius: int
    bands: tuple[Band, ...]
    spacing: int
    """From one column or row of a band to the next: 2 on a checkerboard, and otherwise 1."""
    state_weights: tuple[int, ...]
    """Empty if state 1 weighs 1, and the others nothing."""
    spans: tuple[tuple[Counts, Counts], ...]
    """For birth and survival: one pair for all generations, or one for even and one for odd."""
    heaviest: int
    """The greatest weight of any one place."""
    spread: int
    """From the lowest count that can occur to the highest."""


def includes(counts: Counts, count: int) -> bool:
    return any(low <= count <= high for low, high in counts)
