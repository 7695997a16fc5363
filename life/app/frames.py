"""What a frame shows, and when play may go on to the next generation."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple, Protocol

from life.app.workspace import Workspace
from life.engines.running import SLICE_SECONDS, snapshot_of
from life.pattern import tree_of
from life.render.raster import Viewport, rasterising
from life.tasks import LatestJob, Task
from life.world import World

_DRAWING_SECONDS = 0.03
"""Plain Python draws most boards in this time, and so within one frame."""
_SLOW_DRAWING_SECONDS = 0.02


class Schedule(Protocol):
    """The session's other work."""

    @property
    def has_requests(self) -> bool: ...

    @property
    def is_stepping(self) -> bool: ...

    def play_slice(self) -> None: ...


class Drawn(NamedTuple):
    pixels: bytearray | None
    is_unfinished: bool
    answers: dict[str, object]


class Frames:
    def __init__(self, workspace: Workspace, schedule: Schedule) -> None:
        self._workspace, self._schedule = workspace, schedule
        self._drawing = LatestJob[bytearray]()
        self._drawing_seconds = 0.0
        self._shown: object = None
        self._latest_view: Viewport | None = None
        self._holds = 0

    def forget_shown(self) -> None:
        self._shown = None

    @property
    def holds_steps(self) -> bool:
        return bool(self._holds) and self._schedule.is_stepping

    def frame(self, view: Viewport, answer: Callable[[], dict[str, object]]) -> Task[Drawn]:
        """Take a step if one is due, draw, and call `answer` in the same generation."""
        workspace, schedule = self._workspace, self._schedule
        self._latest_view = view
        # Where drawing is slow, the step comes after it, in slices of its own.
        if steps_first := not (schedule.has_requests or self._draws_slowly):
            self._start_step_if_due()
            schedule.play_slice()
        # At rest there is nothing else to report, so the pixels are worth waiting for.
        while view == self._latest_view and not (
            schedule.has_requests or workspace.player.is_playing or self._is_ready_to_draw(view)
        ):
            yield 0
        began = monotonic()
        try:
            yield from self._drawing_within_a_step(view)
            if view != self._latest_view:  # Each would start the other's picture afresh.
                return Drawn(None, is_unfinished=False, answers={})
            workspace.follow(monotonic() + SLICE_SECONDS)
            showing = view, self._moment, workspace.comparison, self._shows_difference
            pixels = self._picture(view) if (is_new := showing != self._shown) else None
            answers = answer()
        except Exception:
            workspace.player.pause()
            raise
        if is_new:
            self._shown = None if pixels is None else showing
            self._drawing_seconds = monotonic() - began
        # If the next frame steps first, a step that was started now would never be seen.
        if self._draws_slowly and not (steps_first or schedule.has_requests):
            self._start_step_if_due()
        return Drawn(pixels, is_new and pixels is None, answers)

    # Pace

    @property
    def _draws_slowly(self) -> bool:
        return self._drawing_seconds >= _SLOW_DRAWING_SECONDS

    def _start_step_if_due(self) -> None:
        """Not while this generation has yet to be shown."""
        comparison = self._workspace.comparison
        is_drawing = self._drawing.is_under_way and not self._shows_difference
        if not (is_drawing or (comparison and comparison.is_behind)):
            self._workspace.player.start_step_if_due(monotonic())

    def _drawing_within_a_step(self, view: Viewport) -> Task[None]:
        """A long step waits, or each of its generations would start the picture afresh."""
        self._holds += 1
        try:
            while view == self._latest_view and self._schedule.is_stepping:
                if not self._workspace.engine.catch_up(0) or self._is_ready_to_draw(view):
                    return
                yield 0
        finally:
            self._holds -= 1

    # Pixels

    @property
    def _moment(self) -> object:
        """It changes whenever the front's cells do."""
        workspace = self._workspace
        return workspace.edition, workspace.engine, workspace.engine.generation, workspace.previewed

    @property
    def _shows_difference(self) -> bool:
        comparison = self._workspace.comparison
        return bool(comparison and comparison.is_difference)

    def _is_loaded(self) -> bool:
        """Give the engine a slice for its loading."""
        return self._workspace.engine.catch_up(monotonic() + SLICE_SECONDS)

    def _is_ready_to_draw(self, view: Viewport) -> bool:
        """Give a slice to what the front's own picture waits for."""
        return self._is_loaded() and (self._shows_difference or self._own_picture(view) is not None)

    def _picture(self, view: Viewport) -> bytearray | None:
        """None while it takes more slices."""
        if not self._is_loaded():
            return None
        if (comparison := self._workspace.comparison) and comparison.is_difference:
            deadline = monotonic() + SLICE_SECONDS
            return comparison.difference(self._front, self._moment, view, deadline)
        return self._own_picture(view)

    def _front(self) -> Task[World]:
        return self._workspace.previewed or (yield from snapshot_of(self._workspace.engine))

    def _own_picture(self, view: Viewport) -> bytearray | None:
        def drawing() -> Task[bytearray]:
            if previewed := self._workspace.previewed:
                return rasterising(tree_of(previewed.pattern), view)
            return self._workspace.engine.rasterising(view)

        return self._drawing.result((self._moment, view), drawing, monotonic() + _DRAWING_SECONDS)
