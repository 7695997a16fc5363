"""Dots to pixels, a byte each: what every PNG and GIF is made from, in the page and outside it.

A line of pixels is one big integer, so a cell's shape is cut from a whole row of dots by one `&`.
"""

from functools import lru_cache

from life.geometry import Rect
from life.pictures.scale import Scale
from life.render.raster import Viewport


def paint(dots: bytes, view: Viewport, scale: Scale, window: Rect, grid: int) -> bytes:
    """`dots` fill `view`, which is the scale's viewport for the window. `grid` is a colour."""
    # Exclusive-or with the grid's colour, before and after, gives it to whatever no dot covers.
    swap = bytes(colour ^ grid for colour in range(256))
    dots = dots.translate(swap)
    side, lines = scale.side, [0] * window.height
    wide = bytearray(view.columns * side)
    for row in range(view.rows):
        row_dots = dots[row * view.columns : (row + 1) * view.columns]
        for offset in range(side):
            wide[offset::side] = row_dots
        left, top = scale.corner(view, row)
        skipped = window.x - left
        strip = int.from_bytes(wide[skipped : skipped + window.width])
        for y, mask in enumerate(_masks(scale, skipped % side, window.width), top - window.y):
            if 0 <= y < window.height:
                lines[y] |= strip & mask
    return b"".join([line.to_bytes(window.width) for line in lines]).translate(swap)


@lru_cache(maxsize=2)
def _masks(scale: Scale, phase: int, width: int) -> list[int]:
    """For each line of a row of dots, the pixels that they cover."""
    shape = _hexagon(scale) if scale.has_hexagons else [(0, scale.side)] * scale.side
    if scale.has_grid:  # A dot gives up the pixels of its top and left edges.
        above = [(0, 0), *shape]
        shape = [
            (max(start + 1, over_start), min(end, over_end))
            for (start, end), (over_start, over_end) in zip(shape, above, strict=False)
        ]
    masks = {}
    for start, end in set(shape):
        one = (bytes(start) + b"\xff" * (end - start)).ljust(scale.side, b"\0")
        masks[start, end] = int.from_bytes((one * (width // scale.side + 2))[phase : phase + width])
    return [masks[span] for span in shape]


def _hexagon(scale: Scale) -> list[tuple[int, int]]:
    """Where each line of a hexagon starts and ends. Its foot is what the tips below leave free."""
    side, half = scale.side, scale.side // 2
    reaches = [round((line + 0.5) * half / scale.tip) for line in range(scale.tip)]
    return [
        *((half - reach, half + reach) for reach in reaches),
        *[(0, side)] * (scale.pitch - scale.tip),
        *((reach, side - reach) for reach in reaches),
    ]
