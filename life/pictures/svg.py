"""A still picture as SVG, in the same measures as its pixels."""

import re
from collections import defaultdict
from html import escape

from life import limits
from life.errors import LifeError
from life.geometry import Rect
from life.notes.marks import Mark
from life.notes.script import spelt
from life.pictures import shapes
from life.pictures.colours import Ink
from life.pictures.lettering import drawable, measure
from life.pictures.picture import Picture, raster_of
from life.pictures.scale import Scale
from life.tasks import Task

_RUN = re.compile(rb"([^\0])\1*+")
_FONT = 'font-family="Inter, Helvetica, Arial, sans-serif" font-weight="600"'
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def write(picture: Picture) -> Task[str]:
    scale, window = picture.scale, picture.window
    paths = yield from _paths(picture)
    width, height = picture.size
    size = f'width="{width}" height="{height}"'
    edges = "" if scale.has_hexagons else ' shape-rendering="crispEdges"'
    title = escape(
        drawable(picture.film.world.name).replace("\n", " ") or picture.film.world.notation
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f' viewBox="0 0 {width} {height}" role="img"{edges}>',
        f"<title>{title}</title>",
        f'<rect {size} fill="{picture.palette.css(0)}"/>',
        *(f'<path fill="{picture.palette.css(dot)}" d="{"".join(paths[dot])}"/>' for dot in paths),
    ]
    if scale.has_grid:
        draw = _hexagon_grid if scale.hexagonal else _square_grid
        lines.append(draw(scale, window, picture.palette.css(picture.palette.grid)))
    return "\n".join([*lines, *_notes(picture), "</svg>\n"])


def _notes(picture: Picture) -> list[str]:
    ink, ratio, (_, _, width, top) = picture.ink, picture.overlay.ratio, picture.window
    parts = [_mark(mark, ink, ratio) for mark in picture.marks(0)]
    if caption := picture.caption(0):
        band = (
            f'<rect y="{top}" width="{width}" height="{picture.overlay.band}" fill="{ink.halo}"/>'
        )
        parts += [band, _mark(caption, ink, ratio)]
    style = f'{_FONT} stroke-linecap="round" stroke-linejoin="round" shape-rendering="auto"'
    return [f"<g {style}>", *parts, "</g>"] if parts else []


def _mark(mark: Mark, ink: Ink, ratio: float) -> str:
    halo = shapes.HALO * ratio
    opacity = f' opacity="{spelt(mark.alpha)}"' * (mark.alpha < 1)
    if mark.kind == "label":
        [(x, y)] = mark.points
        texts = (
            f'<text x="{spelt(across)}" y="{spelt(down)}" xml:space="preserve">'
            f"{escape(text)}</text>"
            for text, across, down in shapes.lines(mark, measure(mark.text)[0] * mark.size)
        )
        return (
            f'<g transform="translate({spelt(x)} {spelt(y)}) rotate({spelt(mark.angle)})"{opacity}'
            f' font-size="{spelt(mark.size)}" text-anchor="{_ANCHORS[mark.align]}"'
            f' fill="{ink.text}" stroke="{ink.halo}" stroke-width="{spelt(2 * halo)}"'
            f' paint-order="stroke">{"".join(texts)}</g>'
        )
    path = "".join(
        "M" + " ".join(spelt(value) for point in stroke for value in point)
        for stroke in shapes.strokes(mark, ratio)
    )
    if mark.kind == "area":
        return f'<path fill="{ink.line}"{opacity} d="{path}z"/>'
    lines = (
        f'<path stroke="{colour}" stroke-width="{spelt(width)}" d="{path}"/>'
        for colour, width in ((ink.halo, mark.size + halo), (ink.line, mark.size))
    )
    return f'<g fill="none"{opacity}>{"".join(lines)}</g>'


def _paths(picture: Picture) -> Task[dict[int, list[str]]]:
    scale, window = picture.scale, picture.window
    view = scale.viewport(window)
    dots = picture.dots(raster_of(picture.film.world), view)
    paths: defaultdict[int, list[str]] = defaultdict(list)
    for row in range(view.rows):
        left, top = scale.corner(view, row)
        left, top = left - window.x, top - window.y
        for run in _RUN.finditer(dots[row * view.columns : (row + 1) * view.columns]):
            start, end = left + run.start() * scale.side, left + run.end() * scale.side
            if end > 0 and start < window.width - scale.has_grid:
                paths[run[1][0]].append(_outline(scale, start, top, len(run[0])))
        if sum(map(len, paths.values())) > limits.SVG_SHAPES:
            raise LifeError("picture.shapes", most=limits.SVG_SHAPES)
        yield row / view.rows
    return paths


def _outline(scale: Scale, x: int, y: int, count: int) -> str:
    """Dots side by side, from their top-left corner."""
    if not scale.has_hexagons:
        return f"M{x} {y}h{count * scale.side}v{scale.side}h-{count * scale.side}z"
    half, tip = scale.side // 2, scale.tip
    roofs, floors = f"l{half}-{tip} {half} {tip}" * count, f"l-{half} {tip}-{half}-{tip}" * count
    return f"M{x} {y + tip}{roofs}v{scale.pitch - tip}{floors}z"


def _square_grid(scale: Scale, window: Rect, colour: str) -> str:
    down = (f"M{x}.5 0v{window.height}" for x in range(0, window.width, scale.side))
    across = (f"M0 {y}.5h{window.width}" for y in range(0, window.height, scale.side))
    return f'<path stroke="{colour}" d="{"".join([*down, *across])}"/>'


def _hexagon_grid(scale: Scale, window: Rect, colour: str) -> str:
    side, pitch = scale.side, scale.pitch
    rows = "".join(_outline(scale, -(row % 2) * side // 2, row * pitch, 1) for row in (-1, 0, 1))
    x, y = -window.x % side, -window.y % (2 * pitch)
    # Pictures that share a web page share its ids, so equal ids must mean equal tiles.
    name = f"grid-{side}-{x}-{y}-{colour[1:]}"
    return (
        f'<pattern id="{name}" x="{x}" y="{y}" width="{side}" height="{2 * pitch}"'
        f' patternUnits="userSpaceOnUse"><path fill="none" stroke="{colour}"'
        f' d="{rows}{_outline(scale, side // 2, pitch, 1)}"/></pattern>\n'
        f'<rect width="{window.width}" height="{window.height}" fill="url(#{name})"/>'
    )
