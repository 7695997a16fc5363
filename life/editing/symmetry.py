"""Turning and mirroring within a rectangle, and the symmetries of fills and strokes."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from life.geometry import Point, Rect
from life.notes.marks import Spot
from life.pattern import ROTATIONS, Pattern, turned

Turn: TypeAlias = Literal["rotateRight", "rotateLeft", "flipX", "flipY"]
_Number = TypeVar("_Number", int, float)

TURNS: dict[Turn, tuple[str, ...]] = {
    "rotateRight": ROTATIONS[1],
    "rotateLeft": ROTATIONS[3],
    "flipX": ("x",),
    "flipY": ("y",),
}


def turned_box(box: Rect, axes: Sequence[str]) -> Rect:
    """About its centre. Half a cell is rounded so that turning back returns to the same place."""
    if "diagonal" not in axes:
        return box
    excess = box.width - box.height
    shift = abs(excess) // 2 * (1 if excess > 0 else -1)
    return Rect(box.x + shift, box.y - shift, box.height, box.width)


def turned_into(pattern: Pattern, box: Rect, axes: Sequence[str], new_box: Rect) -> Pattern:
    """The pattern, turned so that what lay in one box lies in the other."""
    x, y, width, height = box
    for axis in axes:
        x, y, width, height = {
            "x": (1 - x - width, y, width, height),
            "y": (x, 1 - y - height, width, height),
            "diagonal": (y, x, height, width),
        }[axis]
    return turned(pattern, axes, new_box.x - x, new_box.y - y)


def square_turn(how: Turn, box: Rect, new_box: Rect) -> Callable[[Spot], Spot]:
    """Where `turned_into` takes each point."""

    def move(spot: Spot) -> Spot:
        x, y, width, height = spot[0] - box.x, spot[1] - box.y, box.width, box.height
        for axis in TURNS[how]:
            x, y, width, height = {
                "x": (width - 1 - x, y, width, height),
                "y": (x, height - 1 - y, width, height),
                "diagonal": (y, x, height, width),
            }[axis]
        return new_box.x + x, new_box.y + y

    return move


def hexagonal_turn(
    how: Turn, centre: Point, place: tuple[_Number, _Number]
) -> tuple[_Number, _Number]:
    """By a sixth, or mirrored as on the screen, where each row lies half a cell to the left."""
    x, y = place[0] - centre[0], place[1] - centre[1]
    x, y = {
        "rotateRight": (x - y, x),
        "rotateLeft": (y, y - x),
        "flipX": (y - x, y),
        "flipY": (x - y, -y),
    }[how]
    return x + centre[0], y + centre[1]


class Symmetry(NamedTuple):
    images: tuple[tuple[str, ...], ...]
    """The mirrorings that give each copy, besides the original."""

    @property
    def needs_square(self) -> bool:
        return any("diagonal" in axes for axes in self.images)

    def box_within(self, box: Rect) -> Rect:
        if not self.needs_square:
            return box
        side = min(box.width, box.height)
        return Rect(box.x + (box.width - side) // 2, box.y + (box.height - side) // 2, side, side)

    def complete(self, pattern: Pattern, box: Rect) -> Pattern:
        """The pattern with its copies about the centre of the box."""
        box = self.box_within(box)
        return reduce(or_, (turned_into(pattern, box, axes, box) for axes in self.images), pattern)


_MIRRORS = (("x",), ("y",), ("x", "y"))
SYMMETRIES = {
    "none": Symmetry(()),
    "leftRight": Symmetry((("x",),)),
    "upDown": Symmetry((("y",),)),
    "mirrors": Symmetry(_MIRRORS),
    "diagonal": Symmetry((("diagonal",),)),
    "halfTurn": Symmetry((ROTATIONS[2],)),
    "quarterTurn": Symmetry(ROTATIONS[1:]),
    "eightfold": Symmetry((*_MIRRORS, *(("diagonal", *axes) for axes in ((), *_MIRRORS)))),
}
