"""Playing: steps of 2**power generations, so many a second."""

from time import monotonic

from life.app.workspace import Workspace
from life.engines.running import SLICE_SECONDS


class Player:
    """A step starts only when the page asks for a frame, so a hidden tab rests."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.playing = False
        self.steps_per_second = 15
        self.power = 0
        self._due = 0.0
        self._owed = 0
        self._has_checkpoint = False

    @property
    def is_mid_step(self) -> bool:
        return self._owed > 0

    def play(self) -> None:
        self._has_checkpoint &= self.playing
        self.playing = True

    def pause(self) -> None:
        self.playing = False
        self.drop_step()

    def drop_step(self) -> None:
        self._owed = 0
        self._due = 0

    def set_speed(self, steps_per_second: int, power: int) -> None:
        self.steps_per_second, self.power = steps_per_second, power
        self.drop_step()

    def start_step_if_due(self, now: float) -> None:
        interval = 1 / self.steps_per_second
        # Frames jitter, so one that comes a little early still counts.
        if self.playing and not self._owed and now >= self._due - 0.004:
            self._owed = 1 << self.power
            self._due = self._due + interval if now < self._due + interval else now + interval

    def work(self, now: float) -> None:
        if not self._has_checkpoint:
            self._workspace.checkpoint()
            self._has_checkpoint = True
        self._workspace.leave_future()
        engine = self._workspace.engine
        before, started = engine.generation, monotonic()
        engine.advance(self._owed, now + SLICE_SECONDS)
        self._owed -= engine.generation - before
        self._workspace.timeline.worked(engine, monotonic() - started)
