"""A picture, still or animated: a film seen through a window, at a scale and in colours."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from hashlib import blake2b
from math import isqrt
from typing import NamedTuple, TypeAlias

from life import limits
from life.analysis.orbits import Motion
from life.engines import pool
from life.engines.engine import Engine
from life.errors import LifeError, Message
from life.formats.pasting import next_paste
from life.geometry import Rect
from life.notes.marks import Mark
from life.notes.notes import Stop, cells_under, notes_of
from life.pattern import tree_of
from life.pictures import tour
from life.pictures.colours import INKS, SHADE_OF, palette_for, with_inks
from life.pictures.film import Film, find_motion, plan, spread
from life.pictures.options import Options
from life.pictures.overlay import Overlay, keep_time, lay_out
from life.pictures.paint import paint
from life.pictures.scale import Scale, scene_around
from life.render.raster import Viewport, rasterise, viewport_over
from life.rules.rule import definition_of
from life.tasks import Task, stage
from life.world import World, check_generation, has_script

Raster: TypeAlias = Callable[[Viewport], bytearray]

_USUAL_SIZE, _ROOMY_SIZE = 800, 4096
_USUAL_ANIMATED_SIZE, _ROOMY_ANIMATED_SIZE = 640, 1200
_USUAL_FRAMES = 120
_EMPTY_PLANE = Rect(-8, -5, 16, 10)
_SMALL_BOARD = 256
_FEW_DOTS = 200
_PIXELS_AT_ONCE = 2**18


class Picture:
    def __init__(self, film: Film, scale: Scale, scene: Rect, theme: str, overlay: Overlay) -> None:
        self.film, self.scale, self.overlay = film, scale, overlay
        self.window = scale.window(scene)
        """The pixels of the first frame's cells."""
        self.palette = palette_for(film.world.rule, theme, is_far=scale.shrink > 0)
        self.ink = INKS[theme]
        if self.has_notes:
            self.palette = with_inks(self.palette, theme)
        self._engine: Engine | None = None
        """Where the last frame left it, ready for the next."""

    @property
    def has_notes(self) -> bool:
        return bool(self.overlay.marks or self.overlay.band)

    @property
    def size(self) -> tuple[int, int]:
        return self.window.width, self.window.height + self.overlay.band

    def marks(self, index: int) -> list[Mark]:
        """What to draw over a frame's cells, in its pixels."""
        after = self.film.times[index]
        return self.overlay.marks_in(self.film, after, self.scale, self._window_at(after))

    def caption(self, index: int) -> Mark | None:
        """What to draw below them."""
        captions = self.film.captions
        return self.overlay.caption(captions[index], self.window) if captions else None

    def notes(self, *, is_animated: bool) -> list[Message]:
        """What the maker of the picture should know about it."""
        width, height = self.size
        notes = [Message("picture.note.size", width=width, height=height)]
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
        if any(self.film.captions) and not self.overlay.band:
            notes.append(Message("picture.note.noCaptions"))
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
        return self.film.window_at(after, self.scale, self.window)

    def _painted(self, raster: Raster, window: Rect) -> Task[bytes]:
        lines, bands = max(self.scale.side, _PIXELS_AT_ONCE // window.width), []
        for top in range(0, window.height, lines):
            band = window._replace(y=window.y + top, height=min(lines, window.height - top))
            view = self.scale.viewport(band)
            bands.append(paint(self.dots(raster, view), view, self.scale, band, self.palette.grid))
            yield 0.5 + top / window.height / 2
        return b"".join([*bands, bytes(window.width * self.overlay.band)])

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


class _Script(NamedTuple):
    """What a picture takes from a world's notes."""

    marks: Sequence[Mark] = ()
    stops: Sequence[Stop] = ()
    length: int | None = None
    """The generations of its LOOP."""


def _script(world: World, options: Options) -> _Script:
    if not (options.notes and has_script(world)):
        return _Script()
    notes = notes_of(world.comments, world)
    length = notes.loop - world.generation if notes.loop and not options.frames else None
    return _Script(notes.marks, tour.stops_ahead(notes.stops, world, length), length)


def still(world: World, options: Options, scene: Rect | None) -> Picture:
    """With no scene, a picture of the whole pattern and the notes about it."""
    script = _script(world, options)
    film = tour.captioned(Film(world), script.stops)
    cells = _tight_scene(world, world.pattern.bounds, raster_of(world))
    overlay, scale, scene = lay_out(
        script.marks,
        film,
        scene or _roomy_scene(world, cells or _marked_scene(world, script.marks)),
        partial(_scale, world, options, _USUAL_SIZE, _ROOMY_SIZE),
        options.size or _USUAL_SIZE,
        may_grow=not scene,
    )
    return Picture(film, scale, scene, options.theme, overlay)


def animation(world: World, options: Options, scene: Rect | None) -> Task[Picture]:
    """With no scene, the picture has room for all that happens."""
    script, hexagonal, is_whole = _script(world, options), is_hexagonal(world), not scene
    film = yield from stage(_film(world, options, script, scene), 0, 0.3)
    world, motion = film.world, film.motion

    # A scene drawn tightly round one phase would cut the others.
    first = _tight_scene(world, world.pattern.bounds, raster_of(world))
    may_repeat = (
        scene
        and not (motion or options.frames or script.length or film.holds)
        and next_paste(world, world.generation) is None
        and keep_time(script.marks, world.generation, Motion(1, 0, 0), scene, hexagonal=hexagonal)
    )
    if not scene or (motion and first and scene.covers(first)):
        watching = film.watch(lambda engine: _tight_scene(world, engine.bounds(), engine.raster))
        reach = film.reach((yield from stage(watching, 0.3, 1)), hexagonal=hexagonal)
        if scene:
            scene = scene.joined(reach or scene)
        else:
            scene = _roomy_scene(world, reach or _marked_scene(world, script.marks))

    overlay, scale, scene = lay_out(
        script.marks,
        film,
        scene,
        partial(_animated_scale, world, options, len(film.times)),
        options.size or _USUAL_ANIMATED_SIZE,
        may_grow=is_whole,
    )
    if may_repeat:
        film = yield from stage(
            _cut(film, scale.viewport(scale.window(scene)), options.step), 0.3, 1
        )
    return Picture(film, scale, scene, options.theme, overlay)


def _film(world: World, options: Options, script: _Script, scene: Rect | None) -> Task[Film]:
    marks, stops, length = script
    if options.frames:
        return tour.captioned(plan(world, None, options.step, options.frames), stops)
    if tour.is_tour(stops):
        return tour.plan(world, stops, length, options.step)
    start, motion = yield from _loop(world)
    scene = scene or _tight_scene(world, world.pattern.bounds, raster_of(world))
    if motion and keep_time(marks, world.generation, motion, scene, hexagonal=is_hexagonal(world)):
        laps, rest = divmod(length or motion.period, motion.period)
        if not rest:
            whole = Motion(*(laps * part for part in motion))
            return tour.captioned(plan(start, whole, options.step, _USUAL_FRAMES), stops)
    if not length:
        return tour.captioned(plan(world, None, options.step, _USUAL_FRAMES), stops)
    check_generation(world.generation + length)
    return tour.captioned(Film(world, spread(length, options.step)), stops)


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
    return (
        film._replace(times=film.times[:count], motion=Motion(count * step, 0, 0))
        if count
        else film
    )


def _animated_scale(world: World, options: Options, count: int, scene: Rect) -> Scale:
    most = isqrt(limits.GIF_PIXELS // count)
    sizes = min(_USUAL_ANIMATED_SIZE, most), min(_ROOMY_ANIMATED_SIZE, most)
    scale = _scale(world, options, *sizes, scene)
    if (window := scale.window(scene)).area * count > limits.GIF_PIXELS:
        raise LifeError("picture.tooLong", frames=count, width=window.width, height=window.height)
    return scale


def _scale(world: World, options: Options, usual: int, roomy: int, scene: Rect) -> Scale:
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


def _marked_scene(world: World, marks: Sequence[Mark]) -> Rect | None:
    """What there is to see of an empty plane."""
    if world.topology.is_finite or not (cells := cells_under(marks, world.generation)):
        return None
    return scene_around(reduce(Rect.joined, cells), hexagonal=is_hexagonal(world))


def _roomy_scene(world: World, cells: Rect | None) -> Rect:
    """A finite board, unless the cells would be lost on it. Otherwise the cells and a margin."""
    board, span = world.topology.rect, max(cells[2:]) if cells else None
    if world.topology.is_finite and (not span or max(board[2:]) <= max(_SMALL_BOARD, 2 * span)):
        return scene_around(board, hexagonal=is_hexagonal(world))
    return cells.grown(1 + max(cells[2:]) // 50) if cells else _EMPTY_PLANE
