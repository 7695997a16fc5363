"""Small pictures of patterns, as static/library/thumbnail.js draws them."""

from base64 import b64encode
from typing import NotRequired, TypedDict

from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.render.raster import rasterise, viewport_over


class Thumbnail(TypedDict):
    columns: int
    rows: int
    shrink: int
    dots: str
    """In base64, a byte a dot."""
    slide: NotRequired[tuple[float, float]]
    """How far right and down of the centre to draw it, in dots."""
    fills: NotRequired[bool]
    """It is cut from something larger, so it goes to the canvas's edges."""


_MOST_DOTS_A_SIDE = 128


def thumbnail(pattern: Pattern, window: Rect | None = None) -> Thumbnail:
    """The cells in a window, or all of them. A dot is a byte, as in `life.render.raster`.

    >>> thumbnail(Pattern([(0, 0), (2, 0)]))
    {'columns': 3, 'rows': 1, 'shrink': 0, 'dots': 'AQAB'}
    """
    window = window or pattern.bounds or Rect(0, 0, 1, 1)
    shrink = ((max(window.width, window.height) - 1) // _MOST_DOTS_A_SIDE).bit_length()
    view = viewport_over(window, shrink)
    dots = b64encode(rasterise(tree_of(pattern), view)).decode()
    return {"columns": view.columns, "rows": view.rows, "shrink": shrink, "dots": dots}
