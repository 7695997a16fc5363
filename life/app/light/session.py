"""Answers the ops that a newcomer's first half minute needs, as life/app/session.py would.

A result that has changed something names, as `change`, the request that brings the real session to
the same board and undo steps.
"""

from dataclasses import replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias

from life.app import describe
from life.app.document import Document
from life.app.light.engine import LightEngine
from life.app.player import Player
from life.app.undo import UndoStack
from life.engines import choice
from life.engines.running import parse_generations
from life.formats.draft import Draft, LinkView
from life.geometry import Rect
from life.pattern import Pattern, with_states
from life.render.raster import viewport_over
from life.tasks import finish
from life.world import World, has_script

if TYPE_CHECKING:
    from life.notes.notes import Notes

Json: TypeAlias = Any

_LONGEST_STEP = 64
"""In play. The full Python is needed for more at a time."""
_STEP_SECONDS = 2
_FRAME_SECONDS = 0.05


class TooMuchError(Exception):
    """The request has changed nothing, and must wait for the full Python."""


def _as_text(record: Any, *numbers: str) -> Json:
    """A record whose named numbers travel as text."""
    if record is None:
        return None
    fields = zip(record._fields, record, strict=True)
    return {name: str(value) if name in numbers else value for name, value in fields}


def _plain(value: Any) -> Json:
    """Records and tuples, however deep."""
    if hasattr(value, "_fields"):
        return {name: _plain(getattr(value, name)) for name in value._fields}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def _rect(rect: Rect | None) -> Json:
    return _as_text(rect, "x", "y", "width", "height")


class Session:
    def __init__(self) -> None:
        self._engine, self._player, self._undo = LightEngine(), Player(), UndoStack()
        self._edition = 0
        self._shown: object = None
        self._is_held = False
        """A change waits for the real session, so nothing more may change here."""
        self._gesture: int | None = None
        """That of the latest undo step."""
        self._run = 0
        """The player's latest run that has begun."""
        self._stroke: int | None = None
        self._ink = 0
        """The state that the latest stroke draws with."""
        self._read_notes: Notes | None = None
        self._sent_notes: Json = None
        self._can_rewind = True
        """The rule alone leads from the start to the board."""
        self.pixels: bytearray | None = None
        """Those of the last frame, if they were new."""

    @property
    def _notes(self) -> "Notes | None":
        """Only Clear changes them here."""
        return self._read_notes if self._start.comments else None

    def answer(self, op: str, parameters: dict[str, Json]) -> dict[str, Json]:
        looks: dict[str, Any] = {
            "show": self.show,
            "hold": self.hold,
            "redraw": self.redraw,
            "frame": self.frame,
            "board.bounds": self.bounds,
        }
        self.pixels = None
        result = looks[op](**parameters) if op in looks else self._change(op, parameters)
        return {"result": result, "status": self.status()}

    def _change(self, op: str, parameters: dict[str, Json]) -> Json:
        methods: dict[str, Any] = {
            "play": self._player.play,
            "pause": self._player.pause,
            "speed": self.speed,
            "time.advance": self.advance,
            "time.go": self.go,
            "time.play_to": self.play_to,
            "time.reset": self.reset,
            "time.undo": self.undo,
            "time.redo": self.redo,
            "edit.draw": self.draw,
            "edit.retract": self.retract,
            "edit.clear": self.clear,
        }
        was_held, self._is_held = self._is_held, True  # It stays so if this fails.
        if was_held or op not in methods:
            raise TooMuchError
        methods[op](**parameters)
        self._is_held = False
        return {"change": [op, parameters]}

    def status(self) -> Json:
        world = self._engine.snapshot()
        board, live = describe.topology(world.topology), describe.live_count(world)
        return {
            "document": "",
            "edition": self._edition,
            "generation": str(world.generation),
            "population": str(world.pattern.population),
            "live": None if live is None else str(live),
            "startGeneration": str(self._start.generation),
            "firstGeneration": str(self._start.generation),
            "name": world.name,
            "rule": _as_text(describe.rule(world.rule)),
            "topology": _as_text(board) | {"joins": [_as_text(join) for join in board.joins]},
            "selection": None,
            "floating": None,
            "lifted": None,
            "notes": self._sent_notes if self._notes else None,
            "carried": [],
            "isPlaying": self._player.is_playing,
            "isSaved": True,
            "canUndo": self._undo.can_undo,
            "canRedo": self._undo.can_redo,
            "engineChoice": choice.DEFAULT,
            "engine": self._engine.name,
            "layers": [],
            "canReopen": False,
            "comparison": None,
        }

    # Its own ops

    def show(self, data: str | bytes, name: str, changes: list[Json]) -> Json:
        """A link or a stored board, with the changes that were made to it before a reload.

        `name` is the stored board's, and serves a link that has none.
        """
        view: LinkView | None = None
        if isinstance(data, str):
            from life.formats import link

            read = finish(link.read(data, Draft()))
            world, self._start, view = read.world, read.world, read.view
            name = world.name or name
            if read.corner and has_script(world):  # It may paste cells.
                raise TooMuchError
        else:
            from life.app import packing

            stored = finish(packing.unpack(data))
            world, self._start = stored.world, stored.start
            self._can_rewind = len(stored.record) == 1
        self._start = replace(self._start, name=name)
        self._engine.load(replace(world, name=name))
        if has_script(world):
            from life.notes.notes import notes_of

            self._read_notes = notes_of(world.comments, self._start)
            self._sent_notes = _plain(self._read_notes)
        for op, parameters in changes:
            self._change(op, parameters)
        plays = isinstance(data, str) and not changes and self._notes and self._notes.plays
        shown = {"bounds": self.bounds(), "notices": [], "plays": bool(plays)}
        return {**shown, "view": _as_text(view, "x", "y")}

    def hold(self) -> None:
        """The real session makes the next change."""
        self._is_held = True

    # The real session's ops

    def speed(self, **speed: int) -> None:
        self._player.set_speed(speed["stepsPerSecond"], speed["power"], speed.get("times", 1))

    def redraw(self) -> None:
        self._shown = None

    def bounds(self) -> Json:
        found = describe.bounds_of(self._engine.snapshot(), self._engine, self._notes)
        rects = {name: _rect(getattr(found, name)) for name in ("cells", "board", "marked")}
        return {**rects, "hexagonal": found.hexagonal}

    def frame(self, area: Json, shrink: int, **_queries: Json) -> Json:
        engine, player = self._engine, self._player
        player.start_step_if_due(monotonic())
        is_stuck = player.is_playing and (player.owed > _LONGEST_STEP or not engine.can_advance)
        change = None
        if player.owed and not (self._is_held or is_stuck):
            self._begin_run()
            self._loop_if_due()
            before = engine.generation
            engine.advance(player.allowance(before, self._notes), monotonic() + _FRAME_SECONDS)
            player.went(before, engine.generation, self._notes)
            self._loop_if_due()
            change = ["time.play_to", {"generation": str(engine.generation)}]
        view = viewport_over(Rect(*[int(area[side]) for side in Rect._fields]), shrink)
        showing = (view, self._edition, engine.generation)
        if showing != self._shown:
            self.pixels, self._shown = engine.raster(view), showing
        return {
            "view": _as_text(view, "x", "y"),
            "job": None,
            "background": {},
            "answers": {},
            "playError": None,
            "isStuck": is_stuck,
            "change": change,
        }

    def advance(self, generations: str, gesture: int | None = None) -> None:
        target = self._engine.generation + parse_generations(generations)
        later = self._at(target, monotonic() + _STEP_SECONDS)
        self._player.pause()
        if later.generation != self._engine.generation:
            self._checkpoint(gesture, is_time=True)
            self._engine.load(later)

    def play_to(self, generation: str) -> None:
        later = self._at(int(generation), inf)
        self._begin_run()
        self._engine.load(later)

    def go(self, to: str, gesture: int | None = None, **how: bool) -> None:
        now = self._engine.generation
        target = now + int(to) if to[0] in "+-" else int(to)
        target = max(target, self._start.generation) if how.get("atMost") else target
        there = self._at(target, monotonic() + _STEP_SECONDS)
        self._player.pause()
        if target != now:
            self._checkpoint(gesture, is_time=True)
            self._engine.load(there)

    def _loop_if_due(self) -> None:
        if self._can_rewind and self._player.must_loop(self._engine.generation, self._notes):
            self._engine.load(self._start)

    def _at(self, generation: int, deadline: float) -> World:
        is_back = generation < self._engine.generation and self._can_rewind
        trial = LightEngine()
        trial.load(self._start if is_back else self._engine.snapshot())
        if trial.can_advance:
            trial.advance(generation - trial.generation, deadline)
        if trial.generation != generation:
            raise TooMuchError
        return trial.snapshot()

    def reset(self) -> None:
        self._replace(self._start)

    def clear(self) -> None:
        self._replace(World(Pattern(), self._start.rule, self._start.topology))

    def undo(self) -> None:
        self._player.pause()
        if self._undo.can_undo:
            self._become(self._undo.undo(self._now()))

    def redo(self) -> None:
        self._player.pause()
        if self._undo.can_redo:
            self._become(self._undo.redo(self._now()))

    def draw(self, **parameters: Json) -> None:
        from life.editing import strokes

        world, stroke, state = self._engine.snapshot(), parameters["stroke"], parameters["state"]
        if parameters.get("symmetry") or state >= world.rule.states:
            raise TooMuchError
        path = [(int(x), int(y)) for x, y in parameters["path"]]
        if not (inked := strokes.cells_along(path).crop(world.topology.rect)):
            return
        if stroke != self._stroke:
            self._stroke = stroke
            self._ink = 0 if parameters["toggle"] and world.pattern[path[0]] == state else state
        self._checkpoint(stroke)
        self._engine.patch(inked, with_states(inked, lambda _: self._ink))
        self._edition += 1
        if world.generation == self._start.generation:
            self._start = self._engine.snapshot()
        else:
            self._can_rewind = False

    def retract(self, stroke: int) -> None:
        if stroke == self._gesture:
            self._become(self._undo.retract())

    # Undo steps, which are those that life/app/workspace.py makes

    def _now(self) -> Document:
        return Document("", "opened", self._engine.snapshot(), self._start, ())

    def _checkpoint(self, gesture: int | None, *, is_time: bool = False) -> None:
        if gesture is None or gesture != self._gesture:
            self._undo.record(self._now(), is_time=is_time)
            self._gesture = gesture

    def _begin_run(self) -> None:
        if self._run != self._player.runs:
            self._run = self._player.runs
            self._checkpoint(None, is_time=True)

    def _replace(self, start: World) -> None:
        self._player.pause()
        now = self._now()
        if (now.world, now.start) != (start, start):
            self._undo.record(now)
            self._become(replace(now, world=start, start=start))

    def _become(self, document: Document) -> None:
        self._engine.load(document.world)
        self._start, self._gesture = document.start, None
        self._edition += 1
