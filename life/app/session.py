"""The conversation with the page. docs/architecture.md describes it.

Every request gets exactly one reply. Long work is done in slices, between which frames are drawn
and Pause is heard.
"""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple, TypeAlias

from life.app import describe, protocol, wire
from life.app.autosave import Autosave, Saved
from life.app.describe import Status
from life.app.frames import Frames
from life.app.protocol import Area, Op, Timing, command, question
from life.app.wire import Json
from life.app.workspace import Workspace
from life.engines.running import SLICE_SECONDS
from life.errors import LifeError, Message
from life.geometry import Rect
from life.quadtree.memos import in_slices
from life.render.raster import Viewport, viewport_over
from life.tasks import Job, Task, finish

Send: TypeAlias = Callable[[Json, bytes | bytearray | None], None]
"""Delivers a message, and the bytes that go with it."""

_ADVANCE, _GO, _SAVE = "time.advance", "time.go", "storage.save"
_BACKGROUND_SECONDS = 0.5
"""While a request takes long, background work gets one slice in this time."""


class Progress(NamedTuple):
    op: str
    progress: float


class Frame(NamedTuple):
    view: Viewport
    bytes: bytearray | None
    """A byte a pixel, unless they are the same as in the last frame."""
    is_unfinished: bool
    """They are not the same, but are yet to come, so the page must ask again."""
    job: Progress | None
    background: dict[str, float]
    """The progress of each op that is at work there."""
    answers: dict[str, object]
    play_error: Message | None


@dataclass(eq=False)
class _Request:
    id: int | None
    """None for the session's own."""
    op: Op
    job: Job[object]


class Session:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._workspace = Workspace()
        self._autosave = Autosave(self._workspace, self._push)
        self._areas: dict[str, Area] = {}
        self._queue: list[_Request] = []
        self._background: list[_Request] = []
        self._background_due = 0.0
        self._trimming: Job[None] | None = None
        self._frames = Frames(self._workspace, self)
        self._play_error: Message | None = None

    # Scheduling

    def seconds_to_work(self) -> float | None:
        """How soon `work` has something to do, or None if it has not before the next request."""
        if self._queue or self._background or self._trimming or self._workspace.player.owed:
            return 0
        return self._autosave.seconds_to_wait(monotonic())

    def receive(self, request_id: int | None, name: str, parameters: dict[str, Json]) -> None:
        try:
            op = protocol.find(name)
            request = _Request(request_id, op, Job(self._task(op, parameters)))
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._send({"id": request_id, "error": _explained(error)}, None)
            return
        if op.timing is Timing.AT_ONCE:
            if not self._run(request):
                self._background.append(request)
        else:
            self._line_up(request)
        self._trim()

    def _line_up(self, request: _Request) -> None:
        for earlier in [each for each in self._background if each.op is request.op]:
            self._stop(earlier)
        if request.op.timing is Timing.INTERRUPTING:
            self._stop_stepping()
        if not self._queue:
            self._background_due = monotonic() + _BACKGROUND_SECONDS
        self._queue.append(request)
        if self._next() is request:
            self._take_turn(request)

    def work(self) -> None:
        """Do one slice of whatever is waiting."""
        self._work_on_requests()
        self._trim()

    def _trim(self) -> None:
        job, self._trimming = self._trimming or Job(in_slices(self._workspace.layers.trim)), None
        if not job.work(0):
            self._trimming = job

    def _work_on_requests(self) -> None:
        now = monotonic()
        is_held = self._frames.holds_steps
        if self._queue and not is_held:
            self._take_turn(self._next())
            if not self._queue or now < self._background_due:
                return
        elif not is_held:
            self.play_slice()
        self._background_due = now + _BACKGROUND_SECONDS
        self._start_saving(now)
        if self._background and not self._run(request := self._background.pop(0)):
            self._background.append(request)

    @property
    def has_requests(self) -> bool:
        return bool(self._queue)

    @property
    def is_stepping(self) -> bool:
        if self._queue:
            return self._next().op.name in (_ADVANCE, _GO)
        return bool(self._workspace.player.owed)

    def _start_saving(self, now: float) -> None:
        if any(each.op.name == _SAVE for each in self._queue + self._background):
            return
        # A board that is in the middle of a request is not worth a snapshot.
        if self._autosave.has_notes if self._queue else self._autosave.seconds_to_wait(now) == 0:
            job: Job[object] = Job(self._autosave.save(takes_note=not self._queue))
            self._background.append(_Request(None, protocol.find(_SAVE), job))

    def _owner(self, op: Op) -> object:
        if op.area and op.area not in self._areas:
            self._areas[op.area] = protocol.area_class(op.area)(self._workspace, self._autosave)
        return self._areas.get(op.area, self)

    def _task(self, op: Op, parameters: dict[str, Json]) -> Task[object]:
        """The op, after the slices that spare it a long wait for a large board."""
        if op.timing is Timing.INTERRUPTING:
            yield from self._workspace.other_prepared()
        if op.reads_cells:
            yield from self._workspace.tree_prepared()
        elif op.timing is Timing.INTERRUPTING:  # Its undo step is a snapshot.
            yield from self._workspace.snapshot_prepared()
        return (yield from op.call(self._owner(op), parameters))

    def _next(self) -> _Request:
        """The first in the queue, unless that is a step and another may pass it."""
        behind_steps = next((each for each in self._queue if each.op.name != _ADVANCE), None)
        if behind_steps and behind_steps.op.timing in (Timing.BETWEEN_STEPS, Timing.BACKGROUND):
            return behind_steps
        return self._queue[0]

    def _take_turn(self, request: _Request) -> None:
        if self._run(request):
            self._queue.remove(request)
        elif request.op.timing is Timing.BACKGROUND:
            self._queue.remove(request)
            self._background.append(request)

    def _run(self, request: _Request) -> bool:
        """Run a slice. If that ends the request, reply and return True."""
        deadline, waits = monotonic() + SLICE_SECONDS, request in self._queue
        try:
            if not request.job.work(deadline):
                return False
            if waits and request.op.is_command and not self._workspace.engine.catch_up(deadline):
                return False
            self._answer(request, request.job.result)
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._refuse(request, error)
        return True

    def play_slice(self) -> None:
        try:
            if self._workspace.player.owed:
                self._workspace.play_slice(monotonic() + SLICE_SECONDS)
        except Exception as error:  # noqa: BLE001 - told to the user with the next frame
            self._workspace.player.pause()
            self._play_error = _message_of(error)

    def _stop(self, request: _Request) -> None:
        (self._queue if request in self._queue else self._background).remove(request)
        request.job.close()
        # A stopped run keeps the generations that it made, so it has not failed.
        if request.op.name in (_ADVANCE, _GO):
            self._answer(request, describe.summary(self._workspace))
        elif request.job.is_finished:  # The change is made, and only the engine is still loading.
            self._answer(request, request.job.result)
        elif request.id is not None:
            self._refuse(request, LifeError("cancelled"))

    def _stop_stepping(self) -> None:
        for request in [each for each in self._queue if each.op.name in (_ADVANCE, _GO)]:
            self._stop(request)

    # Replies

    def _answer(self, request: _Request, result: object) -> None:
        reply = {"id": request.id, "result": wire.encode(request.op.result, result)}
        self._send(reply | self._news(request.op), getattr(result, "bytes", None))

    def _refuse(self, request: _Request, error: Exception) -> None:
        self._send({"id": request.id, "error": _explained(error)}, None)

    def _news(self, op: Op) -> Json:
        if not op.is_command:
            return {}
        status = describe.status(self._workspace, is_saved=self._autosave.is_saved)
        # Counting can scan the whole board, so the graph takes the status's count.
        if not self._workspace.previewed:
            self._workspace.timeline.note(status.generation, status.population)
        return {"status": wire.encode(Status, status)}

    def _push(self, saved: Saved) -> None:
        self._send({"id": None, "saved": wire.encode(Saved, saved)}, saved.bytes)

    # The session's own ops

    @question(Timing.AT_ONCE)
    def ping(self) -> None:
        """Its reply shows that the worker lives."""

    @command(Timing.AT_ONCE)
    def play(self) -> None:
        self._workspace.player.play()

    @command(Timing.AT_ONCE, repeatable=True)
    def pause(self) -> None:
        self._workspace.player.pause()
        self._stop_stepping()

    @command(Timing.AT_ONCE, repeatable=True)
    def speed(self, steps_per_second: int, power: int, times: int = 1) -> None:
        self._workspace.player.set_speed(steps_per_second, power, times)

    @command(Timing.AT_ONCE)
    def cancel(self, only: str | None = None) -> None:
        """Stop one op, or else the work in progress. What waits behind that still happens."""
        named = [each for each in self._queue + self._background if each.op.name == only]
        for request in named if only else self._queue[:1]:
            self._stop(request)

    @command(Timing.AT_ONCE)
    def redraw(self) -> None:
        """Let the next frame bring its pixels, even though they are the same."""
        self._frames.forget_shown()

    @command(Timing.AT_ONCE, repeatable=True)
    def frame(
        self, area: Rect, shrink: int, queries: dict[str, dict[str, object]] | None = None
    ) -> Task[Frame]:
        """Take a step if one is due, and draw. Queries are quick questions, by op, whose answers
        must be of the same generation as the pixels."""
        view = viewport_over(area, shrink)
        drawn = yield from self._frames.frame(view, lambda: self._answers(queries or {}))
        error, self._play_error = self._play_error, None
        job = next((Progress(each.op.name, each.job.progress) for each in self._queue), None)
        background = {each.op.name: each.job.progress for each in self._background}
        return Frame(view, drawn.pixels, drawn.is_unfinished, job, background, drawn.answers, error)

    def _answers(self, queries: dict[str, dict[str, Json]]) -> dict[str, object]:
        if not (queries and self._workspace.engine.catch_up(0)):
            return {}
        return {name: self._query(name, parameters) for name, parameters in queries.items()}

    def _query(self, name: str, parameters: dict[str, Json]) -> Json:
        op = protocol.find(name)
        return wire.encode(op.result, finish(op.call(self._owner(op), parameters)))


def _explained(error: Exception) -> Json:
    return wire.encode(Message, _message_of(error))


def _message_of(error: Exception) -> Message:
    if isinstance(error, LifeError):
        return error.message
    if isinstance(error, MemoryError):
        return Message("error.memory")
    traceback.print_exception(error)
    return Message("error.internal", cause=repr(error))
