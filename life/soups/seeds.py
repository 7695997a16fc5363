"""apgsearch's soups, so that Catagolue makes the same cells from the same seed.

The seed's SHA-256 fills a square of 16 x 16 cells, two bytes a row. A symmetry may fold that along
its diagonal, and lays mirror images of it above and to the left.
"""

from functools import cache, reduce
from hashlib import sha256
from operator import getitem, or_

from life.analysis.orbits import Placed, Shape
from life.errors import LifeError
from life.geometry import Point

STRIDE = 32
"""A soup is this many rows of as many bits, with the square in the last corner."""
_SIDE = 16

SYMMETRIES: dict[str, tuple[int | None, int | None]] = {
    "C1": (None, None),
    "C2_1": (0, 0), "C2_2": (-1, 0), "C2_4": (-1, -1),
    "C4_1": (0, 0), "C4_4": (-1, -1),
    "D2_+1": (None, 0), "D2_+2": (None, -1), "D2_x": (None, None),
    "D4_+1": (0, 0), "D4_+2": (-1, 0), "D4_+4": (-1, -1), "D4_x1": (0, 0), "D4_x4": (-1, -1),
    "D8_1": (0, 0), "D8_4": (-1, -1),
}  # fmt: skip
"""Where column 0 and row 0 are mirrored to: onto themselves, beside themselves, or nowhere."""


def symmetry_named(name: str) -> str:
    for known in SYMMETRIES:
        if known.lower() == name.strip().lower():
            return known
    raise LifeError("search.symmetry", symmetry=name, known=" ".join(SYMMETRIES))


def _places(x: int, y: int, symmetry: str) -> list[Point]:
    """The cells that one bit of the square fills."""
    own, transposed = [(x, y)], [(y, x)]
    if symmetry.startswith(("D2_x", "D4_x", "D8")):
        own = own + transposed if x >= y else []
    # What is mirrored once, and so lies beside the square.
    beside = [] if symmetry.startswith("C2") else transposed if symmetry.startswith("C4") else own
    if symmetry.startswith("D4_x"):
        beside = [(x, y), (y, x)] if x <= y else []
    left, above = SYMMETRIES[symmetry]
    if above is None:
        return own
    places = own + [(x, above - y) for x, y in beside]
    if left is None:
        return places
    return places + [(left - x, y) for x, y in beside] + [(left - x, above - y) for x, y in own]


@cache
def _bits_by_byte(symmetry: str, is_transposed: bool) -> list[list[int]]:
    """For each byte of the hash and each value of it, the soup's bits that it sets."""
    tables = []
    for byte in range(32):
        table = [0]
        for bit in range(8):
            x, y = byte % 2 * 8 + 7 - bit, byte // 2
            places = _places(y, x, symmetry) if is_transposed else _places(x, y, symmetry)
            bits = sum({1 << (y + _SIDE) * STRIDE + x + _SIDE for x, y in places})
            table += [others | bits for others in table]
        tables.append(table)
    return tables


def soup_bits(seed: str, symmetry: str) -> int:
    # One version of apgsearch, whose seeds begin so, had this symmetry the other way round.
    tables = _bits_by_byte(symmetry, symmetry == "C2_2" and not seed.startswith("l_"))
    bits: int = reduce(or_, map(getitem, tables, sha256(seed.encode()).digest()))
    return bits


def placed_soup(seed: str, symmetry: str) -> Placed:
    return Placed(Shape((soup_bits(seed, symmetry),), STRIDE, STRIDE, STRIDE), -_SIDE, -_SIDE)
