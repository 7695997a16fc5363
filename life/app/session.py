"""The conversation with the page. docs/architecture.md describes it.

Every request gets exactly one reply. Long work is done in slices, between which frames are drawn
and Pause is heard.
"""

import traceback
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass
from time import monotonic
from typing import TypeAlias

from life.app import describe
from life.app.commands import Commands
from life.app.describe import Json
from life.app.player import Player
from life.app.workspace import Workspace
from life.engines.running import SLICE_SECONDS
from life.errors import LifeError, Message
from life.geometry import Rect
from life.render.raster import viewport_over
from life.tasks import Task

Send: TypeAlias = Callable[[Json, bytearray | None], None]
"""Delivers a reply, and the pixels if it is a frame."""

_QUESTIONS = {"summary", "bounds", "about", "explain_rule"}
"""These change nothing and take no time, so they never wait."""
_STROKES = {"draw", "retract"}
"""These wait for a load, but not for a long step."""


@dataclass
class _Job:
    id: int
    op: str
    task: Task[Json | None]
    progress: float = 0


class Session:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._workspace = Workspace()
        self._player = Player(self._workspace)
        self._commands = Commands(self._workspace, self._player)
        self._jobs: deque[_Job] = deque()
        self._shown: object = None
        self._play_error: Message | None = None

    @property
    def is_busy(self) -> bool:
        """Whether `work` has something to do."""
        return bool(self._jobs) or self._player.is_mid_step

    def receive(self, request: Json) -> None:
        arguments = dict(request)
        request_id, op = arguments.pop("id"), arguments.pop("op")
        if op == "frame":
            self._frame(request_id, **arguments)
            return
        controls: dict[str, Callable[..., None]] = {
            "play": self._player.play,
            "pause": self._pause,
            "cancel": self._cancel,
            "speed": self._player.set_speed,
        }
        job = _Job(request_id, op, self._call(controls.get(op), op, arguments))
        only_stepping = all(waiting.op == "advance" for waiting in self._jobs)
        if op in controls or op in _QUESTIONS or (op in _STROKES and only_stepping):
            self._run(job)
        else:
            self._jobs.append(job)
            self.work()

    def _call(
        self, control: Callable[..., None] | None, op: str, arguments: Json
    ) -> Task[Json | None]:
        result = (control or getattr(self._commands, op))(**arguments)
        return (yield from result) if isinstance(result, Generator) else result

    def work(self) -> None:
        """Do one slice of whatever is waiting."""
        if self._jobs:
            if self._run(self._jobs[0]):
                self._jobs.popleft()
        elif self._player.is_mid_step:
            try:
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
            self._send({"id": job.id, "result": finished.value or {}}, None)
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._send({"id": job.id, "error": describe.message(_explain(error))}, None)
        else:
            return False
        return True

    def _pause(self) -> None:
        self._player.pause()
        self._stop_jobs(lambda job: job.op == "advance")

    def _cancel(self) -> None:
        """Stop the work in progress. What waits behind it, such as a stroke, still happens."""
        if self._jobs:
            current = self._jobs[0]
            self._stop_jobs(lambda job: job is current)

    def _stop_jobs(self, should_stop: Callable[[_Job], bool]) -> None:
        for job in [job for job in self._jobs if should_stop(job)]:
            self._jobs.remove(job)
            # A stopped run keeps the generations that it made, so it has not failed.
            if job.op == "advance":
                self._send({"id": job.id, "result": self._commands.summary()}, None)
            else:
                cancelled = describe.message(Message("error.cancelled"))
                self._send({"id": job.id, "error": cancelled}, None)

    def _frame(self, request_id: int, area: dict[str, str], shrink: int) -> None:
        if not self._jobs:
            self._player.start_step_if_due(monotonic())
            self.work()
        try:
            result, pixels = self._picture(Rect(*(int(area[key]) for key in Rect._fields)), shrink)
        except Exception as error:  # noqa: BLE001 - every request must get its reply
            self._player.pause()
            self._send({"id": request_id, "error": describe.message(_explain(error))}, None)
        else:
            self._send({"id": request_id, "result": result}, pixels)

    def _picture(self, area: Rect, shrink: int) -> tuple[Json, bytearray | None]:
        """The state of things, with pixels only if they differ from the last that were sent."""
        workspace, view = self._workspace, viewport_over(area, shrink)
        showing = (view, workspace.edition, workspace.engine.generation)
        pixels = workspace.engine.raster(view) if showing != self._shown else None
        self._shown = showing
        error, self._play_error = self._play_error, None
        job = self._jobs[0] if self._jobs else None
        return {
            "view": describe.viewport(view),
            "status": describe.status(workspace),
            "playing": self._player.playing,
            "job": job and {"op": job.op, "progress": job.progress},
            "playError": error and describe.message(error),
        }, pixels


def _explain(error: Exception) -> Message:
    if isinstance(error, LifeError):
        return error.message
    if isinstance(error, MemoryError):
        return Message("error.memory")
    traceback.print_exception(error)
    return Message("error.internal", cause=repr(error))
