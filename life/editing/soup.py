"""Random cells."""

import random

from life import limits
from life.editing.hexagons import HexagonalSymmetry, symmetry_on_grid
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern, pattern_of
from life.quadtree.memos import in_slices
from life.quadtree.sheet import Sheet
from life.rules.rule import LIFE, Rule
from life.tasks import Task

_DENSITY_BITS = 10


def soup(area: Rect, density: float, symmetry: str, rule: Rule = LIFE) -> Task[Pattern]:
    """Each cell of the area is alive with this probability. Some symmetries fill only a part."""
    if area.area > limits.SOUP_SIDE**2:
        raise LifeError("fill.tooLarge", side=limits.SOUP_SIDE)
    if isinstance(group := symmetry_on_grid(symmetry, rule), HexagonalSymmetry):
        return (yield from _hexagonal_soup(area, density, group))
    area = group.box_within(area)
    sheet = Sheet(area)
    cells = _random_bits(sheet.rect.area, density) & _one_copy(sheet, area, symmetry)
    one_copy = pattern_of((yield from sheet.growing([cells])))
    return (yield from in_slices(lambda: group.complete(one_copy, area)))


def _hexagonal_soup(area: Rect, density: float, symmetry: HexagonalSymmetry) -> Task[Pattern]:
    """With a digit for each cell of a sheet, any straight run of cells is a slice."""
    sheet = Sheet(area.grown(2))  # So that no slice ends before the first digit.
    digits = bytearray(b"0" * sheet.rect.area)
    for length, copies in symmetry.runs(area):
        run = f"{_random_bits(length, density) % 2**length:0{length}b}".encode()
        for first, (dx, dy) in copies:
            start, step = sheet.index(*first), dx + dy * sheet.rect.width
            digits[start : start + length * step : step] = run
        yield 0
    return pattern_of((yield from sheet.growing([int(digits[::-1], 2)])))


def _random_bits(count: int, density: float) -> int:
    """Each `or` with fair bits puts a 1 before the probability's binary digits, and `and` a 0."""
    odds: int = round(density * 2**_DENSITY_BITS)
    bits = -(odds >> _DENSITY_BITS)
    for digit in range(_DENSITY_BITS):
        if odds >> digit & 1:
            bits |= random.getrandbits(count)
        elif bits > 0:
            bits &= random.getrandbits(count)
    return bits


def _one_copy(sheet: Sheet, area: Rect, symmetry: str) -> int:
    """A mask with one cell of each set that the symmetry makes equal, so density is kept."""
    _, _, width, height = area
    half_width, half_height = (width + 1) // 2, (height + 1) // 2

    def row_length(y: int) -> int:
        is_above, is_middle = y < height // 2, height // 2 <= y < half_height
        return {
            "none": width,
            "leftRight": half_width,
            "upDown": width * (y < half_height),
            "mirrors": half_width * (y < half_height),
            "diagonal": y + 1,
            "halfTurn": width * is_above + half_width * is_middle,
            "quarterTurn": half_width * is_above,
            "eightfold": (y + 1) * (y < half_height),
        }[symmetry]

    rows = [(1 << row_length(y)) - 1 for y in range(height)]
    if symmetry == "quarterTurn" and height % 2:
        rows[height // 2] = 1 << width // 2
    data = b"".join(row.to_bytes(sheet.rect.width // 8, "little") for row in rows)
    return int.from_bytes(data, "little") << sheet.index(area.x, area.y)
