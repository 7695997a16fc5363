"""Strokes and fills in the symmetries of a hexagonal grid, which shear its rows and columns."""

from typing import NamedTuple

from life.editing.symmetry import SYMMETRIES, Symmetry, Turn, hexagonal_turn
from life.errors import LifeError
from life.geometry import Point, Rect
from life.pattern import Pattern
from life.rules.rule import Rule, definition_of


class _Image(NamedTuple):
    """A turn or a reflection, by where it takes a step along a row and one down a column."""

    across: Point
    down: Point

    def of(self, x: int, y: int) -> Point:
        return x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]


class HexagonalSymmetry(NamedTuple):
    """About the middle cell of a box."""

    images: tuple[_Image, ...]
    """The original too."""

    def complete(self, pattern: Pattern, box: Rect) -> Pattern:
        left, top = _middle(box)
        cells = (image.of(x - left, y - top) for x, y in pattern for image in self.images)
        return Pattern((left + x, top + y) for x, y in cells)

    def runs(self, box: Rect) -> list[tuple[int, list[tuple[Point, Point]]]]:
        """The cells whose images all lie in the box, as straight runs: each length, with the first
        cell and the step of each image. No two runs share a cell."""
        left, top = _middle(box)
        # Each (a, b, c) says that a * x + b * y + c >= 0, counting from the middle.
        bounds = set()
        for (xx, xy), (yx, yy) in self.images:
            bounds |= {(xx, yx, left - box.x), (-xx, -yx, box.right - 1 - left)}
            bounds |= {(xy, yy, top - box.y), (-xy, -yy, box.bottom - 1 - top)}
            # Of a cell's images, the first in reading order stands for them all.
            bounds.add((xy * box.width + xx - 1, (yy - 1) * box.width + yx, 0))
        runs = []
        for y in range(box.y - top, box.bottom - top):
            first = max(-((b * y + c) // a) for a, b, c in bounds if a > 0)
            last = min((b * y + c) // -a for a, b, c in bounds if a < 0)
            if first <= last and all(b * y + c >= 0 for a, b, c in bounds if not a):
                starts = ((image.of(first, y), image.across) for image in self.images)
                copies = [((left + dx, top + dy), step) for (dx, dy), step in starts]
                runs.append((last - first + 1, copies))
        return runs


def _middle(box: Rect) -> Point:
    return box.x + box.width // 2, box.y + box.height // 2


_GENERATORS: dict[str, list[list[Turn]]] = {
    "leftRight": [["flipX"]],
    "upDown": [["flipY"]],
    "mirrors": [["flipX"], ["flipY"]],
    "thirdTurn": [["rotateRight", "rotateRight"]],
    "sixthTurn": [["rotateRight"]],
    "twelvefold": [["rotateRight"], ["flipX"]],
}
_OF_BOTH_GRIDS = ("none", "diagonal", "halfTurn")


def _generated(generators: list[list[Turn]]) -> HexagonalSymmetry:
    images = [_Image((1, 0), (0, 1))]
    for image in images:
        for turns in generators:
            steps = [*image]
            for how in turns:
                steps = [hexagonal_turn(how, (0, 0), step) for step in steps]
            if (found := _Image(*steps)) not in images:
                images.append(found)
    return HexagonalSymmetry(tuple(images))


def symmetry_on_grid(kind: str, rule: Rule) -> Symmetry | HexagonalSymmetry:
    is_hexagonal = definition_of(rule).hexagonal
    if is_hexagonal and kind in _GENERATORS:
        return _generated(_GENERATORS[kind])
    if kind not in (_OF_BOTH_GRIDS if is_hexagonal else SYMMETRIES):
        raise LifeError("symmetry.otherGrid", rule=rule)
    return SYMMETRIES[kind]
