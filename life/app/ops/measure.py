"""Measuring for exact placement. Nothing here changes the board."""

import re
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from life import limits
from life.analysis.envelope import EnvelopeEngine
from life.analysis.lanes import Ship, course_of, ship_of
from life.analysis.motion import unsigned
from life.analysis.restoration import restoration
from life.app.bitmap import Bitmap, part_in
from life.app.envelope import Envelope, is_too_large
from life.app.protocol import Area, Timing, question
from life.app.wire import Big
from life.editing.seams import less_whole_laps, wrapped
from life.engines import choice
from life.engines.running import SLICE_SECONDS, parse_generations, run_for, snapshot_prepared
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern
from life.quadtree.memos import in_slices
from life.render.raster import Viewport, viewport_over
from life.rules.rule import Rule, definition_of
from life.tasks import Task, finish
from life.world import World, check_states

_GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
_LWSS = Pattern([(1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)])
_SLIGHT_WORK = 2_000
"""Cells times ticks for which plain Python has a path before an engine would be compiled."""


class ShipCourse(NamedTuple):
    dx: int
    dy: int
    """Its way in one period."""
    lane: Big
    timing: Big
    parity: int | None


class Distance(NamedTuple):
    cells: Big
    """Steps from one cell to a neighbour."""
    glider_ticks: Big | None
    """To the far end's column, if the rule has the glider and the line is nearly diagonal."""
    lanes: Big
    """By which that glider misses the far end."""
    lwss_ticks: Big | None
    """If the rule has the lightweight spaceship and the line is level or upright."""


class Ahead(NamedTuple):
    path: Bitmap
    ghost: Bitmap
    box: Rect | None
    """The ghost's bounds."""


class EnvelopeView(NamedTuple):
    stamp: str
    picture: Bitmap | None
    """None while a large one is being drawn."""
    generation: Big | None
    """How far it has come. None if the board is too large."""
    progress: float
    is_whole: bool
    has_given_up: bool


class Restored(NamedTuple):
    disturbances: int
    first: tuple[Big, Big | None] | None
    latest: tuple[Big, Big | None] | None
    """Where each begins, and where the cells are restored."""
    last: Big
    period: int


@lru_cache(maxsize=8)
def _ticks_a_cell(ship: Pattern, rule: Rule) -> int | None:
    """None if it does not fly in this rule."""
    found = finish(ship_of(ship, rule, longest=4))
    return found and found.motion.period // max(map(abs, found.motion[1:]))


class Ops(Area):
    _ship: tuple[object, Ship | None] = None, None
    """What was last looked at, and the ship there."""
    _ahead: tuple[object, Pattern, Pattern] = None, Pattern(), Pattern()
    """What was last run, its path and its ghost."""
    _envelope: Envelope | None = None

    @question(Timing.BACKGROUND)
    def ship(self, dx: Big, dy: Big) -> Task[ShipCourse | None]:
        """What floats, where it would land if moved so far, or else what is selected."""
        workspace, floating = self.workspace, self.workspace.floating
        world, generation = workspace.loaded, workspace.engine.generation
        cells = floating.clip.pattern if floating else self._selected_cells()
        if (subject := (cells, world.rule, self._parity())) != self._ship[0]:
            self._ship = subject, (yield from ship_of(*subject))
        if not (ship := self._ship[1]):
            return None
        ship = Ship(ship.motion, ship.x + dx, ship.y + dy, ship.generation + generation)
        return ShipCourse(ship.motion.dx, ship.motion.dy, *course_of(ship, world.topology))

    def _parity(self) -> int:
        workspace = self.workspace
        return workspace.engine.generation % 2 * definition_of(workspace.loaded.rule).alternates

    def _selected_cells(self) -> Pattern:
        """Nothing if they are too many. A snapshot would cost as much as the whole board."""
        workspace, box = self.workspace, self.workspace.document.selection
        if not box or max(box.width, box.height) > limits.SHIP_SELECTION:
            return Pattern()
        states = definition_of(workspace.loaded.rule).states
        unmarked = bytes(map(states.unmarked, range(limits.STATES)))
        dots = workspace.raster(viewport_over(box, 0)).translate(unmarked)
        if len(dots) - dots.count(0) > limits.SHIP_CELLS:
            return Pattern()
        places = (found.start() for found in re.finditer(b"[^\0]", dots))
        return Pattern(
            {(box.x + at % box.width, box.y + at // box.width): dots[at] for at in places}
        )

    @question(Timing.AT_ONCE)
    def distance(self, dx: Big, dy: Big) -> Distance:
        rule = self.workspace.loaded.rule
        far, near = unsigned(dx, dy, hexagonal=definition_of(rule).hexagonal)
        glider = _ticks_a_cell(_GLIDER, rule) if 0 < far <= 2 * near else None
        lwss = _ticks_a_cell(_LWSS, rule) if far and not near else None
        return Distance(far, glider and glider * abs(dx), far - near, lwss and lwss * far)

    @question(Timing.AT_ONCE)
    def ticks(self, text: str) -> Big:
        """Read how far ahead a float is to be shown."""
        if (ticks := parse_generations(text)) > limits.PATH_TICKS:
            raise LifeError("path.tooLong", limit=f"{limits.PATH_TICKS:,}")
        return ticks

    @question(Timing.BACKGROUND)
    def ahead(self, ticks: Big, dx: Big, dy: Big, area: Rect, shrink: int) -> Task[Ahead]:
        """The float's cells run alone on the board, from where they would land."""
        floating, like = self.workspace.floating, self.workspace.loaded
        if not floating:
            raise LifeError("cancelled")
        cells, board = floating.clip.pattern, like.topology
        yield from in_slices(lambda: check_states(floating.clip.pattern, like.rule))
        # On the plane every place is alike, so one run serves wherever the float is carried.
        if not board.is_infinite_plane:
            offset = less_whole_laps((dx, dy), floating.clip.box, board)
            cells, dx, dy = wrapped(cells.shift(*offset), board).crop(board.rect), 0, 0
        world = World(cells, like.rule, board, self._parity())
        if self._ahead[0] != (world, ticks):
            if is_too_large(cells):
                raise LifeError("path.tooLarge")
            name = "python" if cells.population * ticks <= _SLIGHT_WORK else choice.DEFAULT
            with closing(EnvelopeEngine(world, name=name)) as engine:
                yield from run_for(engine, ticks)
                yield from snapshot_prepared(engine, wants_nodes=True)
                last = yield from in_slices(engine.snapshot)
                self._ahead = (world, ticks), engine.envelope(), last.pattern
        run = self._ahead[1:]

        def draw() -> Ahead:
            path, ghost = (each.shift(dx, dy) for each in run)
            return Ahead(part_in(area, path, shrink), part_in(area, ghost, shrink), ghost.bounds)

        return (yield from in_slices(draw))

    @question(Timing.AT_ONCE)
    def envelope(self, area: Rect, shrink: int, known: str = "") -> EnvelopeView | None:
        """Asked with each frame, which gives it a slice to catch up in. None if it is as known."""
        workspace, target = self.workspace, self.workspace.engine.generation
        like = replace(workspace.loaded, pattern=Pattern(), generation=0, name="")
        if not self._envelope or self._envelope.like != like:
            self.forget_envelope()
            self._envelope = Envelope(like)
        envelope, first = self._envelope, workspace.timeline.first
        envelope.follow(workspace.timeline.record, target, monotonic() + SLICE_SECONDS)
        engine, is_hidden = envelope.engine, bool(workspace.previewed)
        reached = engine.generation if engine else None
        state = reached == target and envelope.is_at_rest, envelope.has_given_up
        if (stamp := repr((workspace.edition, reached, state, is_hidden, area, shrink))) == known:
            envelope.drop_picture()
            return None
        progress = ((reached or first) - first) / max(1, target - first)
        drawn: tuple[Viewport, bytearray] | None = Viewport(0, 0, 0, 0, shrink), bytearray()
        if is_hidden:
            envelope.drop_picture()
        else:
            drawn = envelope.picture(stamp, area, shrink, monotonic() + SLICE_SECONDS)
        if not drawn:
            return EnvelopeView("", None, reached, progress, is_whole=False, has_given_up=False)
        return EnvelopeView(stamp, Bitmap(*drawn[0], drawn[1]), reached, progress, *state)

    @question(Timing.AT_ONCE)
    def forget_envelope(self) -> None:
        """Give its engine back."""
        if self._envelope:
            self._envelope.close()
        self._envelope = None

    @question(Timing.BACKGROUND)
    def restored(self, effort: int) -> Task[Restored]:
        """Each effort after 0 looks ten times as far."""
        yield from self.workspace.snapshot_prepared()
        if not (box := self.workspace.document.selection):
            raise LifeError("selection.none")
        generations = limits.WATCHED_GENERATIONS * 10**effort
        found, last, period = yield from restoration(
            self.workspace.engine.snapshot(), box, generations
        )
        first, latest = (found[0], found[-1]) if found else (None, None)
        return Restored(len(found), first, latest, last, period)
