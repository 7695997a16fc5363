"""A leaf: 16 x 16 cells in one integer.

Bit `32 * y + x` holds the lowest bit of the state of cell (x, y). Each higher bit of the states
has a plane of its own, 1,024 bits further up. Half of each row and half of the rows stay empty,
so four leaves make a 32 x 32 block with three shifts, all planes at once.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

LEVEL = 4
SIDE = 1 << LEVEL
STRIDE = 2 * SIDE
PLANE_BITS = STRIDE * STRIDE
PLANES = 8

ROW = (1 << SIDE) - 1
PLANE = sum(ROW << STRIDE * y for y in range(SIDE))
EVERY_PLANE = sum(1 << PLANE_BITS * plane for plane in range(PLANES))
"""Multiply a one-plane mask by this to apply it to all planes."""

_ALL = PLANE * EVERY_PLANE
_BLOCK_PLANE = (1 << PLANE_BITS) - 1
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_DIGITS = [bytes(b"01"[state >> plane & 1] for state in range(256)) for plane in range(PLANES)]


def block(nw: int, ne: int, sw: int, se: int, side: int = SIDE) -> int:
    """Four squares of this side, put together."""
    return nw | ne << side | (sw | se << side) << STRIDE * side


def cut(bits: int, x: int, y: int) -> int:
    """The leaf whose top-left is at (x, y) in a 32 x 32 block."""
    return bits >> STRIDE * y + x & _ALL


def rectangle(x: int, y: int, width: int, height: int) -> int:
    """A one-plane mask of a rectangle in a leaf."""
    rows = ((1 << STRIDE * height) - 1) // ((1 << STRIDE) - 1)
    return rows * ((1 << width) - 1) << STRIDE * y + x


def _swaps(moves: Iterable[tuple[int, Callable[[int, int], object]]]) -> list[tuple[int, int]]:
    """For each distance, a mask of the cells that trade places with the bit that far above."""
    places = [(x, y) for y in range(SIDE) for x in range(SIDE)]
    return [
        (distance, sum(1 << STRIDE * y + x for x, y in places if trades(x, y)) * EVERY_PLANE)
        for distance, trades in moves
    ]


_HALVES = (8, 4, 2, 1)
_MIRRORS = {
    "x": _swaps((n, partial(lambda n, x, y: not x & n, n)) for n in _HALVES),
    "y": _swaps((STRIDE * n, partial(lambda n, x, y: not y & n, n)) for n in _HALVES),
    "diagonal": _swaps(
        ((STRIDE - 1) * n, partial(lambda n, x, y: x & n and not y & n, n)) for n in _HALVES
    ),
}


def mirrored(bits: int, axis: str) -> int:
    """With x reversed, with y reversed, or with the two exchanged about the "diagonal"."""
    for distance, mask in _MIRRORS[axis]:
        differing = (bits ^ bits >> distance) & mask
        bits ^= differing | differing << distance
    return bits


def split_planes(bits: int, count: int) -> list[int]:
    return [bits >> PLANE_BITS * plane & _BLOCK_PLANE for plane in range(count)]


def stack_planes(planes: Sequence[int]) -> int:
    return sum((bits & _BLOCK_PLANE) << PLANE_BITS * plane for plane, bits in enumerate(planes))


def occupied(bits: int) -> int:
    """One plane, set wherever a cell has any state but 0."""
    mask = bits & PLANE
    while bits := bits >> PLANE_BITS:
        mask |= bits & PLANE
    return mask


def cell(x: int, y: int, state: int) -> int:
    """A leaf that holds one cell."""
    planes = state if state < 2 else stack_planes([state >> plane & 1 for plane in range(PLANES)])
    return planes << STRIDE * y + x


def states(bits: int) -> bytes:
    """One byte a cell, with cell (x, y) at index `STRIDE * y + x`."""
    size = STRIDE * SIDE
    total = plane = 0
    while bits:
        digits = f"{bits & PLANE:b}".encode()
        total |= int.from_bytes(digits.translate(_DIGIT_VALUES), "big") << plane
        bits >>= PLANE_BITS
        plane += 1
    return total.to_bytes(size, "little")


def planes_of(cells: bytes) -> list[int]:
    """The bit planes of a run of states, first cell lowest, without trailing empty planes."""
    backwards = cells[::-1]
    beyond_two = cells.translate(None, b"\0\1")
    count = max(beyond_two).bit_length() if beyond_two else 1
    return [int(backwards.translate(_DIGITS[plane]), 2) for plane in range(count)]
