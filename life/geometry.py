"""Points, rectangles and lines. x grows rightwards and y downwards."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[int, int]


class Rect(NamedTuple):
    """A rectangle of cells, given by its top-left cell and its size."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row below the rectangle."""
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def covers(self, other: "Rect") -> bool:
        return self.overlap(other) == other

    def overlap(self, other: "Rect") -> "Rect":
        """The cells in both rectangles; its area is 0 when there are none."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(0, right - x), max(0, bottom - y))

    def joined(self, other: "Rect") -> "Rect":
        """The smallest rectangle that covers both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def grown(self, margin: int) -> "Rect":
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )


def centred(width: int, height: int) -> Rect:
    """A rectangle about the origin, placed as Golly places a bounded board."""
    return Rect(-(width // 2), -(height // 2), width, height)


def line(start: Point, end: Point) -> Iterator[Point]:
    """The cells of a straight line, both ends included, each touching the one before."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    length = max(abs(dx), abs(dy))
    yield start
    for at in range(1, length + 1):
        yield x + (2 * dx * at + length) // (2 * length), y + (2 * dy * at + length) // (2 * length)
