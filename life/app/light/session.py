"""Answers the ops that a newcomer's first half minute needs, as life/app/session.py would.

It notes what it was asked to change, so that the real session can be brought to the same board.
"""

from dataclasses import replace
from time import monotonic
from typing import Any, TypeAlias

from life.app import describe
from life.app.light.engine import LightEngine
from life.app.player import Player
from life.engines import choice
from life.engines.running import parse_generations
from life.formats.draft import Draft, LinkView
from life.geometry import Rect
from life.pattern import with_states
from life.render.raster import viewport_over
from life.tasks import finish
from life.world import World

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


def _rect(rect: Rect | None) -> Json:
    return _as_text(rect, "x", "y", "width", "height")


class Session:
    def __init__(self) -> None:
        self._engine, self._player = LightEngine(), Player()
        self._edition = 0
        self._shown: object = None
        self._is_held = False
        """A change waits for the real session, so nothing more may change here."""
        self._changes: list[list[Json]] = []
        """The requests that bring the real session here, each as its op and its parameters."""
        self._stroke: tuple[int, int, World, World] | None = None
        """The latest stroke's number and ink, and the board and its start before it."""
        self.pixels: bytearray | None = None
        """Those of the last frame, if they were new."""

    def answer(self, op: str, parameters: dict[str, Json]) -> dict[str, Json]:
        looks: dict[str, Any] = {
            "show": self.show,
            "changes": self.changes,
            "redraw": self.redraw,
            "frame": self.frame,
            "board.bounds": self.bounds,
        }
        self.pixels = None
        if op not in looks:
            self._change(op, parameters)
        result = looks[op](**parameters) if op in looks else None
        return {"result": result, "status": self.status()}

    def _change(self, op: str, parameters: dict[str, Json]) -> None:
        methods: dict[str, Any] = {
            "play": self._player.play,
            "pause": self._player.pause,
            "speed": self.speed,
            "time.advance": self.advance,
            "time.play_to": self.play_to,
            "time.reset": self.reset,
            "edit.draw": self.draw,
            "edit.retract": self.retract,
        }
        if self._is_held or op not in methods:
            self._is_held = True
            raise TooMuchError
        self._is_held = True  # It stays so if this fails.
        methods[op](**parameters)
        self._is_held = False
        self._changes.append([op, parameters])

    def status(self) -> Json:
        world = self._engine.snapshot()
        board = describe.topology(world.topology)
        return {
            "document": "",
            "edition": self._edition,
            "generation": str(world.generation),
            "population": str(world.pattern.population),
            "startGeneration": str(self._start.generation),
            "firstGeneration": str(self._start.generation),
            "name": world.name,
            "rule": _as_text(describe.rule(world.rule)),
            "topology": _as_text(board) | {"joins": [_as_text(join) for join in board.joins]},
            "selection": None,
            "floating": None,
            "lifted": None,
            "isPlaying": self._player.is_playing,
            "isSaved": True,
            "canUndo": self._edition > 0,
            "canRedo": False,
            "engineChoice": choice.DEFAULT,
            "engine": self._engine.name,
        }

    # Its own ops

    def show(self, data: str | bytes, name: str) -> Json:
        """A link, or a stored board. `name` is the latter's, and serves a link that has none."""
        view: LinkView | None = None
        if isinstance(data, str):
            from life.formats import link

            read = finish(link.read(data, Draft()))
            world, self._start, view = read.world, read.world, read.view
            name = world.name or name
        else:
            from life.app import packing

            stored = finish(packing.unpack(data))
            world, self._start = stored.world, stored.start
        self._start = replace(self._start, name=name)
        self._engine.load(replace(world, name=name))
        return {"bounds": self.bounds(), "notices": [], "view": _as_text(view, "x", "y")}

    def changes(self, **parameters: bool) -> Json:
        """Those since it was last asked. After the last, the real session makes the next."""
        changes, self._changes = self._changes, []
        self._is_held = self._is_held or parameters["isLast"]
        return changes

    # The real session's ops

    def speed(self, **speed: int) -> None:
        self._player.set_speed(speed["stepsPerSecond"], speed["power"])

    def redraw(self) -> None:
        self._shown = None

    def bounds(self) -> Json:
        found = describe.bounds_of(self._engine.snapshot(), self._engine.bounds())
        return {"cells": _rect(found.cells), "board": _rect(found.board), "hexagonal": found[2]}

    def frame(self, area: Json, shrink: int, **_queries: Json) -> Json:
        engine, player = self._engine, self._player
        player.start_step_if_due(monotonic())
        is_stuck = player.is_playing and (player.owed > _LONGEST_STEP or not engine.can_advance)
        if player.owed and not (self._is_held or is_stuck):
            before = engine.generation
            engine.advance(player.owed, monotonic() + _FRAME_SECONDS)
            player.owed -= engine.generation - before
            if self._changes and self._changes[-1][0] == "time.play_to":
                self._changes.pop()
            self._changes.append(["time.play_to", {"generation": str(engine.generation)}])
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
        }

    def _become(self, world: World) -> None:
        self._engine.load(world)
        self._edition += 1

    def advance(self, **parameters: Json) -> None:
        self._run(parse_generations(parameters["generations"]))
        self._player.pause()
        self._stroke = None

    def play_to(self, generation: str) -> None:
        self._run(int(generation) - self._engine.generation)

    def _run(self, count: int) -> None:
        """All the way, or not at all."""
        trial = LightEngine()
        trial.load(self._engine.snapshot())
        if trial.can_advance:
            trial.advance(count, monotonic() + _STEP_SECONDS)
        if trial.generation != self._engine.generation + count:
            raise TooMuchError
        self._become(trial.snapshot())

    def reset(self) -> None:
        self._player.pause()
        self._become(self._start)
        self._stroke = None

    def draw(self, **parameters: Json) -> None:
        from life.editing import strokes

        world, stroke, state = self._engine.snapshot(), parameters["stroke"], parameters["state"]
        if parameters.get("symmetry") or state >= world.rule.states:
            raise TooMuchError
        path = [(int(x), int(y)) for x, y in parameters["path"]]
        if not (inked := strokes.cells_along(path).crop(world.topology.rect)):
            return
        if not self._stroke or self._stroke[0] != stroke:
            is_erasing = parameters["toggle"] and world.pattern[path[0]] == state
            self._stroke = stroke, 0 if is_erasing else state, world, self._start
        ink = self._stroke[1]
        self._engine.patch(inked, with_states(inked, lambda _: ink))
        self._edition += 1
        if world.generation == self._start.generation:
            self._start = self._engine.snapshot()

    def retract(self, stroke: int) -> None:
        if self._stroke and self._stroke[0] == stroke:
            _, _, world, self._start = self._stroke
            self._become(world)
            self._stroke = None
