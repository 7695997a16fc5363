"""A picture, still or animated: a film seen through a window, at a scale and in colours."""

from collections.abc import Callable
from functools import partial, reduce
from hashlib import blake2b
from math import isqrt
from typing import TypeAlias

from life import limits
from life.analysis.orbits import Motion
from life.engines import pool
from life.engines.engine import Engine
from life.errors import LifeError, Message
from life.geometry import Rect
from life.pattern import tree_of
from life.pictures.colours import SHADE_OF, palette_for
from life.pictures.film import Film, find_motion, plan
from life.pictures.options import Options
from life.pictures.paint import paint
from life.pictures.scale import Scale, scene_around
from life.render.raster import Viewport, rasterise, viewport_over
from life.rules.rule import definition_of
from life.tasks import Task, stage
from life.world import World

Raster: TypeAlias = Callable[[Viewport], bytearray]

_USUAL_SIZE, _ROOMY_SIZE = 800, 4096
_USUAL_ANIMATED_SIZE, _ROOMY_ANIMATED_SIZE = 640, 1200
_USUAL_FRAMES = 120
_EMPTY_PLANE = Rect(-8, -5, 16, 10)
_SMALL_BOARD = 256
_FEW_DOTS = 200
_PIXELS_AT_ONCE = 2**18


class Picture:
    def __init__(self, film: Film, scale: Scale, scene: Rect, theme: str) -> None:
        self.film, self.scale = film, scale
        self.window = scale.window(scene)
        """The pixels of the first frame."""
        self.palette = palette_for(film.world.rule, theme, is_far=scale.shrink > 0)
        self._engine: Engine | None = None
        """Where the last frame left it, ready for the next."""

    def notes(self, *, is_animated: bool) -> list[Message]:
        """What the maker of the picture should know about it."""
        notes = [Message("picture.note.size", width=self.window.width, height=self.window.height)]
        if shrink := self.scale.shrink:
            side = 1 << shrink if shrink <= 16 else f"2^{shrink}"
            notes.append(Message("picture.note.far", side=side))
        frames, motion = len(self.film.times), self.film.motion
        if motion and motion.period == 1:
            notes.append(Message("picture.note.still"))
        elif motion:
            notes.append(Message("picture.note.loop", frames=frames, period=motion.period))
        elif is_animated:
            notes.append(Message("picture.note.frames", frames=frames))
        return notes

    def pixels(self, after: int) -> Task[bytes]:
        """The frame so many generations from the start, as a palette index for each pixel.
        They are quickest in order. `close` the picture after the last."""
        if not after:
            return (yield from self._painted(raster_of(self.film.world), self.window))
        # The engine is this task's alone while it works, whatever is asked meanwhile.
        engine, self._engine = self._engine or pool.take(self.film.world), None
        try:
            yield from stage(self.film.wind(engine, after), 0, 0.5)
            return (yield from self._painted(engine.raster, self._window_at(after)))
        finally:
            self._engine = engine

    def close(self) -> None:
        if self._engine:
            pool.give_back(self._engine)
        self._engine = None

    def _window_at(self, after: int) -> Rect:
        scale, window = self.scale, self.window
        x, y = self.film.camera(after, scale.side, scale.pitch, hexagonal=scale.hexagonal)
        return window._replace(x=window.x + (x >> scale.shrink), y=window.y + (y >> scale.shrink))

    def _painted(self, raster: Raster, window: Rect) -> Task[bytes]:
        lines, bands = max(self.scale.side, _PIXELS_AT_ONCE // window.width), []
        for top in range(0, window.height, lines):
            band = window._replace(y=window.y + top, height=min(lines, window.height - top))
            view = self.scale.viewport(band)
            bands.append(paint(self.dots(raster, view), view, self.scale, band, self.palette.grid))
            yield 0.5 + top / window.height / 2
        return b"".join(bands)

    def dots(self, raster: Raster, view: Viewport) -> bytes:
        """A palette index for each dot."""
        dots = raster(view)
        if view.shrink:
            dots = dots.translate(SHADE_OF)
        board = self.film.world.topology.rect
        if board.covers(view.rect):
            return bytes(dots)
        framed = bytearray([self.palette.grid]) * len(dots)
        if (seen := board.overlap(view.rect)).area:
            x, y, columns, rows, shrink = viewport_over(seen, view.shrink)
            first = (y - view.y >> shrink) * view.columns + (x - view.x >> shrink)
            for at in range(first, first + rows * view.columns, view.columns):
                framed[at : at + columns] = dots[at : at + columns]
        return bytes(framed)


def still(world: World, options: Options, scene: Rect | None) -> Picture:
    """With no scene, a picture of the whole pattern."""
    scene = scene or _roomy_scene(
        world, _tight_scene(world, world.pattern.bounds, raster_of(world))
    )
    scale = _scale(world, options, scene, _USUAL_SIZE, _ROOMY_SIZE)
    return Picture(Film(world), scale, scene, options.theme)


def animation(world: World, options: Options, scene: Rect | None) -> Task[Picture]:
    """With no scene, the picture has room for all that happens."""
    motion = None
    if not options.frames:
        world, motion = yield from stage(_loop(world), 0, 0.3)
    film = plan(world, motion, options.step, options.frames or _USUAL_FRAMES)

    # A scene drawn tightly round one phase would cut the others.
    first = _tight_scene(world, world.pattern.bounds, raster_of(world))
    may_repeat = scene and not (motion or options.frames)
    if not scene or (motion and first and scene.covers(first)):
        watching = film.watch(lambda engine: _tight_scene(world, engine.bounds(), engine.raster))
        reach = film.reach((yield from stage(watching, 0.3, 1)), hexagonal=is_hexagonal(world))
        scene = scene.joined(reach or scene) if scene else _roomy_scene(world, reach)

    scale = _animated_scale(world, options, scene, len(film.times))
    if may_repeat:
        film = yield from stage(
            _cut(film, scale.viewport(scale.window(scene)), options.step), 0.3, 1
        )
    return Picture(film, scale, scene, options.theme)


def _loop(world: World) -> Task[tuple[World, Motion | None]]:
    """The world to start from, and how it repeats."""
    motion = yield from find_motion(world)
    if not (motion and definition_of(world.rule).states.leaves_trail):
        return world, motion
    # An oscillator's trail is whole only after one period. A spaceship's never ends, and labels
    # keep a time of their own.
    later = yield from stage(pool.evolve(world, motion.period), 1, 1)
    again = yield from stage(pool.evolve(later, motion.period), 1, 1)
    repeats = again.pattern == later.pattern.shift(motion.dx, motion.dy)
    return (later, motion) if repeats else (world, None)


def _cut(film: Film, view: Viewport, step: int) -> Task[Film]:
    """To one period, if what the view shows keeps repeating for twice the film's length."""
    most, seen = len(film.times), []
    with pool.borrow(film.world) as engine:
        for index in range(2 * most):
            yield from stage(film.wind(engine, index * step), *[index / most / 2] * 2)
            seen.append(blake2b(engine.raster(view)).digest())
            if index == most and seen[0] not in seen[1:]:
                return film
            yield index / most / 2
    count = next((count for count in range(1, most + 1) if seen[count:] == seen[:-count]), None)
    return Film(film.world, film.times[:count], Motion(count * step, 0, 0)) if count else film


def _animated_scale(world: World, options: Options, scene: Rect, count: int) -> Scale:
    most = isqrt(limits.GIF_PIXELS // count)
    sizes = min(_USUAL_ANIMATED_SIZE, most), min(_ROOMY_ANIMATED_SIZE, most)
    scale = _scale(world, options, scene, *sizes)
    if (window := scale.window(scene)).area * count > limits.GIF_PIXELS:
        raise LifeError("picture.tooLong", frames=count, width=window.width, height=window.height)
    return scale


def _scale(world: World, options: Options, scene: Rect, usual: int, roomy: int) -> Scale:
    scale = options.scale(scene, usual, roomy, hexagonal=is_hexagonal(world))
    if not scale.shrink:
        return scale
    # From afar a sparse pattern is a few single pixels, which nobody would find: fatten them.
    fat = scale.shrunk_into(scene, options.size or usual, side=4)
    dots = raster_of(world)(fat.viewport(fat.window(scene)))
    return fat if len(dots) - dots.count(0) <= min(_FEW_DOTS, len(dots) // 100) else scale


def is_hexagonal(world: World) -> bool:
    return definition_of(world.rule).hexagonal


def raster_of(world: World) -> Raster:
    return partial(rasterise, tree_of(world.pattern))


def _tight_scene(world: World, bounds: Rect | None, raster: Raster) -> Rect | None:
    """Around the cells. Slanted bounds have empty corners, so there it looks at each row."""
    if not bounds or not is_hexagonal(world):
        return bounds
    view = viewport_over(bounds, (max(bounds[2:]) >> 8).bit_length())
    dots, side, rows = raster(view), 1 << view.shrink, []
    for row in range(view.rows):
        line = dots[row * view.columns : (row + 1) * view.columns].rstrip(b"\0")
        if length := len(line.lstrip(b"\0")):
            x, y = view.x + (len(line) - length) * side, view.y + row * side
            rows.append(scene_around(Rect(x, y, length * side, side), hexagonal=True))
    return reduce(Rect.joined, rows)


def _roomy_scene(world: World, cells: Rect | None) -> Rect:
    """A finite board, unless the cells would be lost on it. Otherwise the cells and a margin."""
    board, span = world.topology.rect, max(cells[2:]) if cells else None
    if world.topology.is_finite and (not span or max(board[2:]) <= max(_SMALL_BOARD, 2 * span)):
        return scene_around(board, hexagonal=is_hexagonal(world))
    return cells.grown(1 + max(cells[2:]) // 50) if cells else _EMPTY_PLANE
