"""A part of the plane as one byte a pixel.

Close up, a pixel is a cell and its byte is the state. Further out a pixel is a square of cells and
its byte is how full that is, from 1 (anything at all) to 255. The picture of each distinct node is
made once, so the cost follows the pixels and not the population.
"""

from functools import cache
from itertools import chain
from operator import add
from typing import NamedTuple, TypeAlias

from life.geometry import Rect
from life.quadtree import leaves, scan
from life.quadtree.memos import resumed
from life.quadtree.nodes import GRID_TOP, Node, expand_to
from life.tasks import Task

_TILE_LEVEL = 6
_Picture: TypeAlias = tuple[bytes, ...]


class Viewport(NamedTuple):
    """`columns` x `rows` pixels of side 2**shrink cells. (x, y) is the top-left cell."""

    x: int
    y: int
    columns: int
    rows: int
    shrink: int

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.columns << self.shrink, self.rows << self.shrink)


def viewport_over(rect: Rect, shrink: int) -> Viewport:
    """The pixels that cover a rectangle. They line up with the tree, so that each is one node."""
    x = rect.x >> shrink << shrink
    y = (rect.y - GRID_TOP >> shrink << shrink) + GRID_TOP
    return Viewport(x, y, -(x - rect.right >> shrink), -(y - rect.bottom >> shrink), shrink)


def viewport_within(rect: Rect, side: int) -> Viewport:
    """The same in about so many pixels a side at most."""
    return viewport_over(rect, ((max(rect.width, rect.height) - 1) // side).bit_length())


def shade(population: int, shrink: int) -> int:
    return -(-255 * population >> 2 * shrink)


def rasterise(root: Node, view: Viewport) -> bytearray:
    return resumed(("picture", root, view), lambda: rasterising(root, view))


def rasterising(root: Node, view: Viewport) -> Task[bytearray]:
    if not (pixels := bytearray(view.columns * view.rows)):
        return pixels
    pictures: dict[Node, _Picture] = {}

    def picture(node: Node) -> _Picture:
        if node not in pictures:
            side = 1 << node.level - view.shrink
            if not node.population:
                pictures[node] = (bytes(side),) * side
            elif side == 1:
                pictures[node] = (bytes([shade(node.population, view.shrink)]),)
            elif node.quarters:
                nw, ne, sw, se = node.quarters
                top, bottom = map(add, picture(nw), picture(ne)), map(add, picture(sw), picture(se))
                pictures[node] = tuple(chain(top, bottom))
            else:
                pictures[node] = _leaf_picture(node.bits, view.shrink)
        return pictures[node]

    level = view.shrink + _TILE_LEVEL
    try:
        for y, band in scan.bands(expand_to(root, level + 1), level, view.rect):
            top = y - view.y >> view.shrink
            for x, node in band:
                _paste(pixels, view, picture(node), x - view.x >> view.shrink, top)
                yield max(0, top) / view.rows
    finally:
        pictures.clear()  # `picture` is a cycle, which would keep them.
    return pixels


def _paste(pixels: bytearray, view: Viewport, picture: _Picture, left: int, top: int) -> None:
    first, last = max(0, -left), min(len(picture), view.columns - left)
    at = max(0, top) * view.columns + left
    for row in picture[max(0, -top) : view.rows - top]:
        pixels[at + first : at + last] = row[first:last]
        at += view.columns


@cache
def _shades(shrink: int) -> bytes:
    return bytes(min(255, shade(population, shrink)) for population in range(256))


def _leaf_picture(bits: int, shrink: int) -> _Picture:
    if shrink:
        # With a byte for each cell, adding shifted copies sums every square at once.
        sums = int.from_bytes(leaves.states(leaves.occupied(bits)), "little")
        for doubling in range(shrink):
            sums += sums >> (8 << doubling)
            sums += sums >> (8 * leaves.STRIDE << doubling)
        cells = sums.to_bytes(leaves.STRIDE * leaves.SIDE, "little").translate(_shades(shrink))
    else:
        cells = leaves.states(bits)
    step = 1 << shrink
    starts = range(0, len(cells), leaves.STRIDE * step)
    return tuple([cells[start : start + leaves.SIDE : step] for start in starts])
