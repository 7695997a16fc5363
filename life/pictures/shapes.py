"""The lines and letters of a mark whose points and size are in pixels, for SVG and Pillow alike.

static/notes/marks.js draws the same on a canvas.
"""

from collections.abc import Iterator
from math import atan2, cos, dist, pi, radians, sin

from life.notes.marks import Mark, Spot
from life.pictures.lettering import LINE_HEIGHT, measure

HALO = 2.5
"""This and the next are multiplied by a picture's ratio."""
_LONGEST_HEAD = 18
_HEAD_ANGLE = pi / 7
_BASELINE = 0.3
"""Ems below the middle of a line."""
SPARE = 1.1
"""For a font that is wider than was reckoned."""


def strokes(mark: Mark, ratio: float) -> list[list[Spot]]:
    """Lines through points: the mark's own, and an arrow's head."""
    if mark.kind != "arrow":
        return [list(mark.points)]
    tail, (x, y) = mark.points
    back = atan2(tail[1] - y, tail[0] - x)
    head = min(mark.head * dist(tail, (x, y)), _LONGEST_HEAD * ratio)
    left, right = (
        (x + head * cos(back + turn), y + head * sin(back + turn))
        for turn in (-_HEAD_ANGLE, _HEAD_ANGLE)
    )
    return [[tail, (x, y)], [left, (x, y), right]]


def lines(label: Mark, width: float) -> Iterator[tuple[str, float, float]]:
    """Each with the point of its baseline that it is aligned on, counted from the label's middle
    before that is turned. `width` is the longest line's."""
    texts = label.text.split("\n")
    x = {"left": -width / 2, "right": width / 2}.get(label.align, 0)
    for row, text in enumerate(texts):
        yield text, x, ((row + 0.5 - len(texts) / 2) * LINE_HEIGHT + _BASELINE) * label.size


def extent(mark: Mark, ratio: float) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, with the halo."""
    across = down = mark.size / 2
    if mark.kind == "label":
        width, height = measure(mark.text)
        level, upright = abs(cos(radians(mark.angle))), abs(sin(radians(mark.angle)))
        across *= width * SPARE * level + height * upright
        down *= width * SPARE * upright + height * level
    xs, ys = zip(*(point for stroke in strokes(mark, ratio) for point in stroke), strict=True)
    across, down = across + HALO * ratio, down + HALO * ratio
    return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down
