"""Saved boards. The page stores them, and decides when there is time to make one."""

from base64 import b64encode
from dataclasses import replace
from math import inf
from time import monotonic

from life.app import describe, packing
from life.app.describe import Json
from life.app.history import Moment
from life.app.ops.area import Area, Pace, paced
from life.app.packing import Saved
from life.app.player import Player
from life.app.workspace import Workspace
from life.formats import writing
from life.formats.runs import can_list
from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.render.raster import rasterise, viewport_over
from life.tasks import Task

_SMALL_POPULATION = 20_000
"""Up to this, a snapshot of the engine takes no time to speak of."""
_THUMBNAIL_PIXELS = 64
_LONGEST_LISTED_NAME = 200


class Ops(Area):
    """A save has two parts: noting the board, which is a snapshot, and packing it, in slices."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace, player)
        self._noted = self._state()
        self._changes_on_arrival = workspace.changes
        self._waiting: dict[int, Task[Json]] = {}
        """The latest note of each document that has not begun to be packed."""
        self._packing: Task[Json] | None = None

    def watch(self, first_number: int) -> None:
        """From now on, note each board as it is left, so that opening another loses nothing."""
        self._workspace.count_from(first_number)
        self._workspace.on_switch = self._leave

    @paced(Pace.BETWEEN_STEPS)
    def save(self, note: str, seconds: float | None) -> Json:
        """Note the board "always", "never" or "if cheap", then pack for a time, or to the end.

        The boards that were finished lie end to end in `bytes`.
        """
        started = monotonic()
        if note == "always" or (note == "if cheap" and self._is_cheap_to_note()):
            self._note()
        noted = monotonic()
        boards = self._pack_until(inf if seconds is None else noted + seconds)
        return {
            "boards": boards,
            "bytes": bytearray().join([board.pop("bytes") for board in boards]) or None,
            "document": self._workspace.document,
            "isPacking": bool(self._packing or self._waiting),
            "isBehind": self._state() != self._noted,
            "noteSeconds": noted - started,
        }

    def touch(self) -> None:
        """Count the board as edited and unsaved, even if it is only the opening one."""
        self._workspace.changes += 1

    def open(self, data: bytes, name: str, first: bool) -> Task[Json]:
        world, start, is_unedited = yield from _unpacked(data, name)
        self._player.pause()
        show = self._workspace.begin if first else self._workspace.open
        show(world, start, unedited=is_unedited)
        self._noted, self._changes_on_arrival = self._state(), self._workspace.changes
        return describe.bounds(self._workspace) | {"document": self._workspace.document}

    def export(self, data: bytes, name: str) -> Task[Json]:
        world = (yield from _unpacked(data, name)).world
        kind = "rle" if can_list(world.pattern) else "mc"
        return {"format": kind, "text": (yield from writing.write(world, kind))}

    def _state(self) -> tuple[int, int]:
        return self._workspace.changes, self._workspace.engine.generation

    def _is_cheap_to_note(self) -> bool:
        workspace = self._workspace
        if self._player.playing and workspace.changes == self._noted[0]:
            return False  # Each note would be cheap, but there is no end to them.
        has_run = workspace.engine.generation not in (self._noted[1], workspace.loaded.generation)
        return not has_run or workspace.engine.population() <= _SMALL_POPULATION

    def _leave(self, _coming: Moment) -> None:
        self._note()
        self._changes_on_arrival = self._workspace.changes + 1

    def _note(self) -> None:
        if (state := self._state()) != self._noted:
            moment = self._workspace.now()
            is_edited = self._workspace.changes != self._changes_on_arrival
            self._waiting.pop(moment.document, None)
            self._waiting[moment.document] = _saved(moment, is_edited)
            self._noted = state

    def _pack_until(self, deadline: float) -> list[Json]:
        boards = []
        while (self._packing or self._waiting) and monotonic() < deadline:
            task = self._packing or self._waiting.pop(next(iter(self._waiting)))
            self._packing = None  # A task that fails is not tried again.
            try:
                next(task)
                self._packing = task
            except StopIteration as finished:
                boards.append(finished.value)
        return boards


def _saved(moment: Moment, is_edited: bool) -> Task[Json]:
    world = moment.world
    data, nodes = yield from packing.pack(Saved(world, moment.start, moment.is_unedited))
    return {
        "bytes": data,
        "size": len(data),
        "nodes": nodes,
        "document": moment.document,
        "isEdited": is_edited,
        "hasRun": world.generation != moment.start.generation,
        "facts": {
            "name": world.name[:_LONGEST_LISTED_NAME],
            "rule": world.notation[:_LONGEST_LISTED_NAME],
            "generation": str(world.generation),
            "population": str(world.pattern.population),
            "thumbnail": _thumbnail(world.pattern),
        },
    }


def _thumbnail(pattern: Pattern) -> Json:
    bounds = pattern.bounds or Rect(0, 0, 1, 1)
    shrink = ((max(bounds.width, bounds.height) - 1) // _THUMBNAIL_PIXELS).bit_length()
    view = viewport_over(bounds, shrink)
    pixels = b64encode(rasterise(tree_of(pattern), view)).decode()
    return {"columns": view.columns, "shrink": shrink, "pixels": pixels}


def _unpacked(data: bytes, name: str) -> Task[Saved]:
    """`name` is the one in the list of boards, which the user may have changed."""
    world, start, is_unedited = yield from packing.unpack(data)
    if world.name[:_LONGEST_LISTED_NAME] != name:
        world, start = replace(world, name=name), replace(start, name=name)
    return Saved(world, start, is_unedited)
