"""Where a script is looking."""

from dataclasses import dataclass, replace
from math import floor, log2

from life import limits
from life.geometry import Rect

NEAREST = 5
"""Golly's largest magnification: 32 pixels a cell."""


@dataclass(frozen=True)
class ScriptView:
    x: int = 0
    y: int = 0
    """The cell in the middle."""
    zoom: float = 0
    """log2 of a cell's side in pixels. Golly's magnification is its whole part."""
    width: int = 1000
    height: int = 700
    fitted: Rect | None = None
    """What the view was made to show. The page fits that its own way, around its controls."""

    def moved(self, x: int, y: int) -> "ScriptView":
        return replace(self, x=x, y=y, fitted=None)

    def zoomed(self, zoom: int) -> "ScriptView":
        return replace(self, zoom=max(-limits.PLANE_LEVEL, min(NEAREST, zoom)), fitted=None)

    def fitting(self, area: Rect | None) -> "ScriptView":
        if not area:
            return self.moved(0, 0).zoomed(NEAREST)
        room = min(self.width / (area.width + 2), self.height / (area.height + 2))
        centred = self.moved(area.x + area.width // 2, area.y + area.height // 2)
        return replace(centred.zoomed(floor(log2(room))), fitted=area)

    def shows(self, area: Rect) -> bool:
        columns, rows = (int(side / 2**self.zoom) for side in (self.width, self.height))
        return Rect(self.x - columns // 2, self.y - rows // 2, columns, rows).covers(area)
