"""The conversation with the page. docs/architecture.md describes it.

Every request gets exactly one reply. Long work is done in slices, between which frames are drawn
and Pause is heard.
"""

import traceback
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass
from importlib import import_module
from time import monotonic
from typing import Any, TypeAlias

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace
from life.app.player import Player
from life.app.workspace import Workspace
from life.engines.running import SLICE_SECONDS
from life.errors import LifeError, Message
from life.geometry import Rect
from life.render.raster import viewport_over
from life.tasks import Task

Send: TypeAlias = Callable[[Json, bytearray | None], None]
"""Delivers a reply, and the bytes that go with it."""

_ADVANCE = "time.advance"
_RUNS = (_ADVANCE, "time.go")


@dataclass
class _Job:
    id: int
    op: str
    pace: Pace
    task: Task[Json | None]
    progress: float = 0


class Session:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._workspace = Workspace()
        self._player = Player(self._workspace)
        self._areas: dict[str, Area] = {}
        self._jobs: deque[_Job] = deque()
        self._aside: deque[_Job] = deque()
        self._shown: object = None
        self._play_error: Message | None = None

    @property
    def is_busy(self) -> bool:
        """Whether `work` has something to do."""
        return bool(self._jobs or self._aside) or self._player.is_mid_step

    def receive(self, request: Json) -> None:
        arguments = dict(request)
        request_id, op = arguments.pop("id"), arguments.pop("op")
        if op == "frame":
            self._frame(request_id, **arguments)
            return
        try:
            method, pace = self._method(op)
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._refuse(request_id, _explain(error))
            return
        if pace is Pace.ASIDE:
            self._cancel(op)
        job = _Job(request_id, op, pace, _task(method, arguments))
        only_stepping = all(waiting.op == _ADVANCE for waiting in self._jobs)
        if pace is Pace.AT_ONCE or (pace is not Pace.IN_TURN and only_stepping):
            if not self._run(job):
                (self._aside if pace is Pace.ASIDE else self._jobs).append(job)
        else:
            self._jobs.append(job)
            self.work()

    def _method(self, op: str) -> tuple[Callable[..., object], Pace]:
        controls: dict[str, Callable[..., None]] = {
            "play": self._player.play,
            "pause": self._pause,
            "cancel": self._cancel,
            "speed": self._player.set_speed,
        }
        if op in controls:
            return controls[op], Pace.AT_ONCE
        area, _, name = op.partition(".")
        if area not in self._areas:  # Imported only now, so that the page starts sooner.
            ops = import_module(f"life.app.ops.{area}").Ops
            self._areas[area] = ops(self._workspace, self._player)
        method = getattr(self._areas[area], name)
        return method, getattr(method, "pace", Pace.IN_TURN)

    def work(self) -> None:
        """Do one slice of whatever is waiting."""
        if self._jobs:
            job = self._jobs[0]
            if self._run(job):
                self._jobs.popleft()
            elif job.pace is Pace.ASIDE:
                self._aside.append(self._jobs.popleft())
            return
        self._play()
        if self._aside and not self._run(job := self._aside.popleft()):
            self._aside.append(job)

    def _play(self) -> None:
        try:
            if self._player.is_mid_step:
                self._player.work(monotonic())
        except Exception as error:  # noqa: BLE001 - told to the user with the next frame
            self._player.pause()
            self._play_error = _explain(error)

    def _run(self, job: _Job) -> bool:
        """Run a slice of a job. If that ends it, reply and return True."""
        deadline = monotonic() + SLICE_SECONDS
        try:
            job.progress = next(job.task)
            while monotonic() < deadline:
                job.progress = next(job.task)
        except StopIteration as finished:
            result = finished.value or {}
            data = result.pop("bytes", None)
            self._send({"id": job.id, "result": result}, data)
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._refuse(job.id, _explain(error))
        else:
            return False
        return True

    def _refuse(self, request_id: int, reason: Message) -> None:
        self._send({"id": request_id, "error": describe.message(reason)}, None)

    def _pause(self) -> None:
        self._player.pause()
        for op in _RUNS:
            self._cancel(op)

    def _cancel(self, only: str | None = None) -> None:
        """Stop one op, or else the work in progress. What waits behind that still happens."""
        if only:
            stopped = [job for job in (*self._jobs, *self._aside) if job.op == only]
        else:
            stopped = list(self._jobs)[:1]
        for job in stopped:
            (self._jobs if job in self._jobs else self._aside).remove(job)
            job.task.close()
            # A stopped run keeps the generations that it made, so it has not failed.
            if job.op in _RUNS:
                self._send({"id": job.id, "result": describe.summary(self._workspace)}, None)
            else:
                self._refuse(job.id, Message("error.cancelled"))

    def _frame(
        self, request_id: int, area: dict[str, str], shrink: int, riders: Json | None = None
    ) -> None:
        """Riders are quick questions whose answers must be of the same generation as the pixels."""
        if not self._jobs:
            self._player.start_step_if_due(monotonic())
            self._play()
        try:
            result, pixels = self._picture(describe.rect_from(area), shrink)
            result["riders"] = {
                op: self._method(op)[0](**its) for op, its in (riders or {}).items()
            }
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._player.pause()
            self._refuse(request_id, _explain(error))
        else:
            self._send({"id": request_id, "result": result}, pixels)

    def _picture(self, area: Rect, shrink: int) -> tuple[Json, bytearray | None]:
        """The state of things, with pixels only if they differ from the last that were sent."""
        workspace, view = self._workspace, viewport_over(area, shrink)
        showing = (view, workspace.edition, workspace.engine.generation)
        pixels = workspace.raster(view) if showing != self._shown else None
        self._shown = showing
        status = describe.status(workspace)
        if not workspace.previewed:
            workspace.timeline.note(workspace.engine.generation, int(status["population"]))
        error, self._play_error = self._play_error, None
        job = self._jobs[0] if self._jobs else None
        return {
            "view": describe.viewport(view),
            "status": status,
            "playing": self._player.playing,
            "job": job and {"op": job.op, "progress": job.progress},
            "aside": {each.op: each.progress for each in self._aside},
            "playError": error and describe.message(error),
        }, pixels


def _task(method: Callable[..., Any], arguments: Json) -> Task[Json | None]:
    result = method(**arguments)
    reply: Json | None = (yield from result) if isinstance(result, Generator) else result
    return reply


def _explain(error: Exception) -> Message:
    if isinstance(error, LifeError):
        return error.message
    if isinstance(error, MemoryError):
        return Message("error.memory")
    traceback.print_exception(error)
    return Message("error.internal", cause=repr(error))
