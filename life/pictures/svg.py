"""A still picture as SVG, in the same measures as its pixels."""

import re
from collections import defaultdict
from html import escape

from life import limits
from life.errors import LifeError
from life.geometry import Rect
from life.pictures.picture import Picture, raster_of
from life.pictures.scale import Scale
from life.tasks import Task

_RUN = re.compile(rb"([^\0])\1*+")
_NOT_XML = re.compile("[\0-\x1f\ufffe\uffff]")


def write(picture: Picture) -> Task[str]:
    scale, window = picture.scale, picture.window
    paths = yield from _paths(picture)
    size = f'width="{window.width}" height="{window.height}"'
    edges = "" if scale.has_hexagons else ' shape-rendering="crispEdges"'
    title = escape(_NOT_XML.sub(" ", picture.film.world.name) or picture.film.world.notation)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f' viewBox="0 0 {window.width} {window.height}" role="img"{edges}>',
        f"<title>{title}</title>",
        f'<rect {size} fill="{picture.palette.css(0)}"/>',
        *(f'<path fill="{picture.palette.css(dot)}" d="{"".join(paths[dot])}"/>' for dot in paths),
    ]
    if scale.has_grid:
        draw = _hexagon_grid if scale.hexagonal else _square_grid
        lines.append(draw(scale, window, picture.palette.css(picture.palette.grid)))
    return "\n".join([*lines, "</svg>\n"])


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
