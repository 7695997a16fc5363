"""The one form in which a small picture goes to the page. static/board/bitmap.js paints it."""

from typing import NamedTuple

from life.app.wire import Base64, Big
from life.engines.packed import PackedPattern
from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.render.raster import Viewport, rasterise, viewport_over, viewport_within


class Bitmap(NamedTuple):
    """A viewport and what it shows. Stored boards hold `columns`, `shrink` and `pixels`, and the
    oldest hold nothing else, so those three never change."""

    x: Big
    y: Big
    columns: int
    rows: int
    shrink: int
    pixels: Base64
    """A byte a dot, as in `life.render.raster`."""


def bitmap(pattern: Pattern, view: Viewport) -> Bitmap:
    if isinstance(pattern, PackedPattern) and view == pattern.overview[0]:
        return Bitmap(*view, pattern.overview[1])
    return Bitmap(*view, rasterise(tree_of(pattern), view))


def part_in(area: Rect, pattern: Pattern, shrink: int) -> Bitmap:
    """No more of the area than the cells take up, which may be nothing."""
    return bitmap(pattern, viewport_over(area.overlap(pattern.bounds or Rect(0, 0, 0, 0)), shrink))


def thumbnail(pattern: Pattern, window: Rect | None = None, *, side: int = 128) -> Bitmap:
    """The cells in a window, or all of them, in about `side` dots a side at most.

    >>> thumbnail(Pattern([(0, 0), (2, 0)]))
    Bitmap(x=0, y=0, columns=3, rows=1, shrink=0, pixels=bytearray(b'\\x01\\x00\\x01'))
    """
    return bitmap(pattern, viewport_within(window or pattern.bounds or Rect(0, 0, 1, 1), side))
