"""A picture, planned: which generations it shows, through which windows, in which colours."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from life.engines.engine import Engine
from life.engines.running import run_for
from life.errors import Message
from life.geometry import Rect
from life.pattern import tree_of
from life.pictures.colours import SHADE_OF, palette_for
from life.pictures.options import Options
from life.pictures.paint import paint
from life.pictures.scale import Scale, frame_around, joined
from life.render.raster import Viewport, rasterise, viewport_over
from life.rules.rule import definition_of
from life.tasks import Task, stage
from life.world import World

Raster: TypeAlias = Callable[[Viewport], bytearray]

_USUAL_SIZE, _ROOMY_SIZE = 800, 4096
_EMPTY_PLANE = Rect(-8, -5, 16, 10)
_SMALL_BOARD = 256
_FEW_DOTS = 200
_PIXELS_AT_ONCE = 2**18


class Shot(NamedTuple):
    after: int
    """Generations from the start."""
    window: Rect


class Film:
    """A still picture is a film of one shot, and needs no engine."""

    def __init__(self, world: World, scale: Scale, theme: str, shots: list[Shot]) -> None:
        self.world, self.scale, self.shots = world, scale, shots
        self.palette = palette_for(world.rule, theme, is_far=scale.shrink > 0)
        self.period: int | None = None
        """The generations after which it loops without a seam, if it does."""
        self.engine: Engine | None = None

    def notes(self) -> list[Message]:
        """What the maker of the picture should know about it."""
        _, _, width, height = self.shots[0].window
        notes = [Message("picture.note.size", width=width, height=height)]
        if shrink := self.scale.shrink:
            side = 1 << shrink if shrink <= 16 else f"2^{shrink}"
            notes.append(Message("picture.note.far", side=side))
        if self.period == 1:
            notes.append(Message("picture.note.still"))
        elif self.period:
            notes.append(Message("picture.note.loop", frames=len(self.shots), period=self.period))
        elif self.engine:
            notes.append(Message("picture.note.frames", frames=len(self.shots)))
        return notes

    def pixels(self, index: int) -> Task[bytes]:
        """One shot, as a palette index for each pixel. They are quickest in order."""
        after, window = self.shots[index]
        if self.engine:
            yield from stage(wind(self.engine, self.world, after), 0, 0.5)
        lines, bands = max(self.scale.side, _PIXELS_AT_ONCE // window.width), []
        for top in range(0, window.height, lines):
            band = window._replace(y=window.y + top, height=min(lines, window.height - top))
            view = self.scale.viewport(band)
            bands.append(paint(self.dots(view), view, self.scale, band, self.palette.grid))
            yield 0.5 + top / window.height / 2
        return b"".join(bands)

    def dots(self, view: Viewport) -> bytes:
        """A palette index for each dot, at the generation that the film has reached."""
        dots = self.engine.raster(view) if self.engine else raster_of(self.world)(view)
        if view.shrink:
            dots = dots.translate(SHADE_OF)
        board = self.world.topology.rect
        if board.covers(view.rect):
            return bytes(dots)
        framed = bytearray([self.palette.grid]) * len(dots)
        if (seen := board.overlap(view.rect)).area:
            x, y, columns, rows, shrink = viewport_over(seen, view.shrink)
            first = (y - view.y >> shrink) * view.columns + (x - view.x >> shrink)
            for at in range(first, first + rows * view.columns, view.columns):
                framed[at : at + columns] = dots[at : at + columns]
        return bytes(framed)


def still(world: World, options: Options, frame: Rect | None) -> Film:
    """With no frame, a picture of the whole pattern."""
    frame = frame or roomy_frame(world, tight_frame(world, world.pattern.bounds, raster_of(world)))
    scale = scale_for(world, options, frame, _USUAL_SIZE, _ROOMY_SIZE)
    return Film(world, scale, options.theme, [Shot(0, scale.window(frame))])


def scale_for(world: World, options: Options, frame: Rect, usual: int, roomy: int) -> Scale:
    scale = options.scale(frame, usual, roomy, hexagonal=is_hexagonal(world))
    if not scale.shrink:
        return scale
    # From afar a sparse pattern is a few single pixels, which nobody would find: fatten them.
    fat = scale.shrunk_into(frame, options.size or usual, side=4)
    dots = raster_of(world)(fat.viewport(fat.window(frame)))
    return fat if len(dots) - dots.count(0) <= min(_FEW_DOTS, len(dots) // 100) else scale


def wind(engine: Engine, start: World, after: int) -> Task[None]:
    """Bring an engine that began with a world to this many generations after that."""
    if engine.generation > start.generation + after:
        engine.load(start)
    yield from run_for(engine, start.generation + after - engine.generation)


def is_hexagonal(world: World) -> bool:
    return definition_of(world.rule).hexagonal


def raster_of(world: World) -> Raster:
    return partial(rasterise, tree_of(world.pattern))


def tight_frame(world: World, bounds: Rect | None, raster: Raster) -> Rect | None:
    """Around the cells. Slanted bounds have empty corners, so there it looks at each row."""
    if not bounds or not is_hexagonal(world):
        return bounds
    view = viewport_over(bounds, (max(bounds[2:]) >> 8).bit_length())
    dots, side, rows = raster(view), 1 << view.shrink, []
    for row in range(view.rows):
        line = dots[row * view.columns : (row + 1) * view.columns].rstrip(b"\0")
        if length := len(line.lstrip(b"\0")):
            x, y = view.x + (len(line) - length) * side, view.y + row * side
            rows.append(frame_around(Rect(x, y, length * side, side), hexagonal=True))
    return joined(*rows)


def roomy_frame(world: World, cells: Rect | None) -> Rect:
    """A finite board, unless the cells would be lost on it. Otherwise the cells and a margin."""
    board, span = world.topology.rect, max(cells[2:]) if cells else None
    if world.topology.is_finite and (not span or max(board[2:]) <= max(_SMALL_BOARD, 2 * span)):
        return frame_around(board, hexagonal=is_hexagonal(world))
    return cells.grown(1 + max(cells[2:]) // 50) if cells else _EMPTY_PLANE
