"""Notes drawn by Pillow. It has no smooth lines, so they are drawn large and then reduced."""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, isqrt

from PIL import Image, ImageChops, ImageDraw, ImageFont

from life.errors import LifeError
from life.geometry import Rect
from life.notes.marks import Mark, Spot
from life.pictures import shapes
from life.pictures.colours import Ink
from life.pictures.lettering import measure
from life.pictures.picture import Picture

_FINEST = 4
_MOST_FINE_PIXELS = 2**24
_ANCHORS = {"left": "ls", "center": "ms", "right": "rs"}
_FIRA_GO_BOLD = "figbo"
"""Pillow's own font has no Cyrillic."""


def with_notes(cells: Image.Image, picture: Picture, index: int) -> Image.Image:
    """A frame in full colour. `cells` is as the picture painted it."""
    image, ratio = cells.convert("RGB"), picture.overlay.ratio
    above_band = image.crop((0, 0, picture.window.width, picture.window.height))
    for mark in picture.marks(index):
        _draw(above_band, mark, picture.ink, ratio)
    image.paste(above_band)
    if caption := picture.caption(index):
        _draw(image, caption, picture.ink, ratio)
    return image


def in_colours_of(cells: Image.Image, image: Image.Image) -> Image.Image:
    """The image in the palette of the cells, which stay exact wherever it has not changed them."""
    changed = ImageChops.difference(cells.convert("RGB"), image).point(lambda it: 255 * bool(it))
    nearest, frame = image.quantize(palette=cells, dither=Image.Dither.NONE), cells.copy()
    frame.paste(nearest, mask=changed.convert("L").point(lambda it: 255 * bool(it)))
    return frame


def _draw(image: Image.Image, mark: Mark, ink: Ink, ratio: float) -> None:
    halo = shapes.HALO * ratio
    if mark.kind == "label":
        [(x, y)] = mark.points
        masks = _letters(mark._replace(points=(), alpha=1), halo)
        corner = round(x - masks[0].width / 2), round(y - masks[0].height / 2)
        colours = [ink.halo, ink.text]
    else:
        left, top, right, bottom = map(int, shapes.extent(mark, ratio))
        box = Rect(left, top, right - left, bottom - top).grown(1).overlap(Rect(0, 0, *image.size))
        is_filled, corner = mark.kind == "area", box[:2]
        widths = [0] if is_filled else [mark.size + halo, mark.size]
        masks = [_lines(shapes.strokes(mark, ratio), width, box) for width in widths]
        colours = [ink.line] if is_filled else [ink.halo, ink.line]
    for colour, mask in zip(colours, masks, strict=True):
        image.paste(colour, corner, mask.point(lambda cover: round(cover * mark.alpha)))


@lru_cache(maxsize=16)
def _font(size: float) -> ImageFont.FreeTypeFont:
    try:
        from pymupdf_fonts import myfont
    except ImportError:
        raise LifeError("picture.noFont") from None
    return ImageFont.truetype(io.BytesIO(myfont(_FIRA_GO_BOLD)), size)


@lru_cache(maxsize=64)
def _letters(label: Mark, halo: float) -> list[Image.Image]:
    """What the halo covers, and what the letters do, each about the label's middle."""
    fine = _fineness(label.size**2 * max(measure(label.text)) ** 2)
    label, halo = label._replace(size=label.size * fine), halo * fine
    font = _font(label.size)
    width = max(map(font.getlength, label.text.split("\n")))
    across, down = (
        2 * fine * ceil((side / 2 + halo + label.size / 2) / fine)
        for side in (width, measure(label.text)[1] * label.size)
    )
    masks = []
    for outline in (round(halo), 0):
        pen = ImageDraw.Draw(mask := Image.new("L", (across, down)))
        for text, x, y in shapes.lines(label, width):
            place = across / 2 + x, down / 2 + y
            pen.text(place, text, 255, font, _ANCHORS[label.align], stroke_width=outline)
        masks.append(mask.rotate(-label.angle, Image.Resampling.BICUBIC, expand=True).reduce(fine))
    return masks


def _lines(strokes: list[list[Spot]], width: float, box: Rect) -> Image.Image:
    """What they cover of the box. With no width, what they enclose."""
    fine = _fineness(box.area)
    pen = ImageDraw.Draw(mask := Image.new("L", (box.width * fine, box.height * fine)))
    radius = width * fine / 2
    for stroke in strokes:
        for part in pairwise(stroke) if width else [stroke]:
            inside = _clipped(part, box.grown(ceil(width)))
            points = [((x - box.x) * fine - 0.5, (y - box.y) * fine - 0.5) for x, y in inside]
            if points and not width:
                pen.polygon(points, 255)
            elif points:
                pen.line([min(points), max(points)], 255, round(2 * radius))
                for x, y in (min(points), max(points)):
                    pen.ellipse((x - radius + 0.5, y - radius + 0.5, x + radius, y + radius), 255)
    return mask.reduce(fine)


def _fineness(pixels: float) -> int:
    return max(1, min(_FINEST, isqrt(int(_MOST_FINE_PIXELS / max(1, pixels)))))


def _clipped(polygon: Sequence[Spot], box: Rect) -> Sequence[Spot]:
    """By Sutherland and Hodgman's method. Pillow cannot take a point that is very far away."""
    edges = (0, box.x, 1), (0, box.right, -1), (1, box.y, 1), (1, box.bottom, -1)
    for axis, edge, inwards in edges:
        polygon = list(_cut(polygon, [(point[axis] - edge) * inwards for point in polygon]))
    return polygon


def _cut(polygon: Sequence[Spot], depths: list[float]) -> Iterator[Spot]:
    """The part that has a depth of 0 or more."""
    for at, ((x, y), depth) in enumerate(zip(polygon, depths, strict=True)):
        (last_x, last_y), last_depth = polygon[at - 1], depths[at - 1]
        if (depth < 0) != (last_depth < 0):
            share = depth / (depth - last_depth)
            yield x + (last_x - x) * share, y + (last_y - y) * share
        if depth >= 0:
            yield x, y
