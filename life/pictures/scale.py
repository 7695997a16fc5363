"""Where cells fall in a picture.

A dot is a cell, or from afar a square of cells. At a given scale every dot has a fixed place on an
endless plane of pixels, and a picture is a window on that plane.

In a hexagonal rule each row sits half a cell left of the one above, so a rectangle of cells looks
slanted. A `scene` is a rectangle as it looks, measured in cells: upright in any rule.
"""

from itertools import count
from typing import NamedTuple

from life.geometry import Rect
from life.notes.marks import Spot
from life.quadtree.nodes import GRID_TOP
from life.render.raster import Viewport

_GRID_FROM = 5
_HEXAGONS_FROM = 8


class Scale(NamedTuple):
    side: int
    """Pixels across a dot."""
    shrink: int = 0
    """A dot is 2**shrink cells a side."""
    hexagonal: bool = False
    wants_grid: bool = True

    @property
    def has_hexagons(self) -> bool:
        """Smaller ones are drawn as bricks."""
        return self.hexagonal and self.side >= _HEXAGONS_FROM

    @property
    def has_grid(self) -> bool:
        return self.wants_grid and self.side >= (_HEXAGONS_FROM if self.hexagonal else _GRID_FROM)

    @property
    def pitch(self) -> int:
        """Pixels from one row to the next."""
        return round(self.side * 0.866) if self.has_hexagons else self.side

    @property
    def tip(self) -> int:
        """How far a hexagon reaches into the row below."""
        return round(self.pitch / 3) if self.has_hexagons else 0

    @property
    def cell_width(self) -> float:
        return self.side / (1 << self.shrink)

    def place(self, spot: Spot) -> Spot:
        """Where a point of the board is on the plane of pixels."""
        x, rows = spot[0] + 0.5, spot[1] - GRID_TOP
        line = self.has_grid / 2
        return (
            (x - self.hexagonal * rows / 2) * self.cell_width + line,
            (rows + 0.5) * self.pitch / (1 << self.shrink) + self.tip / 2 + line,
        )

    def columns(self, pixels: int) -> int:
        """The cells across that take so many pixels, or just more."""
        return -(-pixels // self.side) << self.shrink

    def rows(self, pixels: int) -> int:
        return -(-pixels // self.pitch) << self.shrink

    def corner(self, view: Viewport, row: int) -> tuple[int, int]:
        """The top-left pixel of the first dot in a row of a viewport."""
        row += view.y - GRID_TOP >> self.shrink
        return (view.x >> self.shrink) * self.side - self._slant(row), row * self.pitch

    def _slant(self, row: int) -> int:
        return row * self.side // 2 if self.hexagonal else 0

    def window(self, scene: Rect) -> Rect:
        """The pixels that show a scene, with the grid lines on all four sides."""
        left, top = scene.x >> self.shrink, scene.y - GRID_TOP >> self.shrink
        columns = -(-scene.right >> self.shrink) - left
        rows = -(GRID_TOP - scene.bottom >> self.shrink) - top
        width, height = columns * self.side, rows * self.pitch + self.tip
        return Rect(
            left * self.side, top * self.pitch, width + self.has_grid, height + self.has_grid
        )

    def fits(self, scene: Rect, size: int) -> bool:
        return max(self.window(scene)[2:]) <= size

    def shrunk_into(self, scene: Rect, size: int, side: int = 1) -> "Scale":
        """The nearest view from afar that shows a scene in this many pixels."""
        scales = (self._replace(side=side, shrink=shrink) for shrink in count(1))
        return next(scale for scale in scales if scale.fits(scene, size))

    def viewport(self, window: Rect) -> Viewport:
        """The dots that touch a window."""
        top, bottom = (window.y - self.tip) // self.pitch, (window.bottom - 1) // self.pitch
        left = (window.x + self._slant(top)) // self.side
        right = (window.right - 1 + self._slant(bottom)) // self.side
        x, y = left << self.shrink, (top << self.shrink) + GRID_TOP
        return Viewport(x, y, right - left + 1, bottom - top + 1, self.shrink)


def scene_around(cells: Rect, *, hexagonal: bool) -> Rect:
    """The smallest scene that shows all of a rectangle of cells."""
    if not hexagonal:
        return cells
    left = cells.x - (cells.bottom - GRID_TOP) // 2
    right = cells.right - (cells.y - GRID_TOP) // 2
    return Rect(left, cells.y, right - left, cells.height)


def scene_across(cells: Rect, *, hexagonal: bool) -> Rect:
    """The scene from a rectangle's first cell to its last, which is how a screen's is given."""
    if not hexagonal:
        return cells
    left = cells.x - (cells.y - GRID_TOP) // 2
    return Rect(left, cells.y, max(1, cells.width - cells.height // 2), cells.height)
