"""The board's envelope, kept by an engine of its own that replays the timeline behind it."""

from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import NamedTuple

from life import limits
from life.analysis.envelope import EnvelopeEngine
from life.app.timeline import Record, latest_whole, replay, until
from life.engines.packed import has_more_nodes
from life.engines.running import caught_up, snapshot_prepared
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern
from life.quadtree.memos import in_slices
from life.render.raster import Viewport
from life.tasks import Job, LatestJob, Task
from life.world import World

_MOST_CHECKPOINTS = 24
_SECONDS_APART = 0.02
_WORK_PER_CHECKPOINT = 20
_RUN_UPS = (256, 16, 1)
"""Going back leaves checkpoints this far before the target, for the next step back or stroke."""


class _Checkpoint(NamedTuple):
    world: World
    envelope: Pattern
    record: Record
    """Up to its generation."""


def is_too_large(pattern: Pattern) -> bool:
    """Whether loading it into a second engine would hold up the board."""
    return has_more_nodes(pattern, limits.ENVELOPE_NODES)


class Envelope:
    """For one rule, board and script, and any record."""

    def __init__(self, like: World) -> None:
        self.like = like
        self.engine: EnvelopeEngine | None = None
        """None if the board is too large."""
        self._record: Record = ()
        self._target = 0
        self._job: Job[None] | None = None
        self._drawing = LatestJob[tuple[Viewport, bytearray]]()
        self._checkpoints: list[_Checkpoint] = []
        self._seconds_behind = 0.0
        self._seconds_to_checkpoint = _SECONDS_APART

    @property
    def has_given_up(self) -> bool:
        return not self.engine or self._seconds_behind > limits.ENVELOPE_SECONDS

    @property
    def is_at_rest(self) -> bool:
        return not self._job

    def close(self) -> None:
        if self._job:
            self._job.close()
        if self.engine:
            self.engine.close()
        self.engine = self._job = None
        self.drop_picture()

    def drop_picture(self) -> None:
        self._drawing = LatestJob()

    def picture(
        self, stamp: str, area: Rect, shrink: int, deadline: float
    ) -> tuple[Viewport, bytearray] | None:
        """None while it takes more slices. `follow` goes no further until it is done or dropped."""
        if not self.engine:
            return Viewport(0, 0, 0, 0, shrink), bytearray()
        drawing = partial(self.engine.envelope_within, area, shrink)
        try:
            return self._drawing.result(stamp, drawing, deadline)
        except (LifeError, MemoryError):  # It may be the one to finish the engine's chore.
            self._target = self.engine.generation
            self.close()
            return None

    def follow(self, record: Record, target: int, deadline: float) -> None:
        """Work towards a generation. The engine is never left with a cell that it should lack."""
        is_on_course = record is self._record or (
            self._record and until(record, self._target) == until(self._record, self._target)
        )
        if target < self._target or not is_on_course:
            self._go_back(record, target)
        self._record = record
        while (engine := self.engine) and not self.has_given_up:
            if not self._job and engine.generation == target:
                self._seconds_behind = 0
                return
            # Going on would start the picture afresh, so that play would never see one.
            if (is_held := self._drawing.is_under_way) and not engine.has_chore:
                return
            if not self._job:
                self._target, self._job = target, Job(self._run(engine, record, [target]))
            began = monotonic()
            try:
                if is_held:
                    engine.catch_up(deadline)
                is_done = not is_held and self._job.work(deadline)
            except (LifeError, MemoryError):  # The board's frames must go on without it.
                is_done, self._seconds_behind = False, inf
            self._seconds_to_checkpoint -= (seconds := monotonic() - began)
            if not is_done:
                self._seconds_behind += seconds
                if self.has_given_up:
                    # It is worth starting again only for a generation that it has reached.
                    self._target = engine.generation + 1
                return
            self._job = None

    def _go_back(self, record: Record, target: int) -> None:
        self.close()
        self._target, self._seconds_behind = target, 0
        self._checkpoints = [
            each
            for each in self._checkpoints
            if each.world.generation <= target
            and each.record == until(record, each.world.generation)
        ]
        if self._checkpoints:
            world, envelope, _ = self._checkpoints[-1]
        else:
            generation, pattern = latest_whole(record, record[0].generation)
            if is_too_large(pattern):
                return
            world, envelope = replace(self.like, pattern=pattern, generation=generation), Pattern()
        self.engine = EnvelopeEngine(world, envelope)
        stops = [target - run_up for run_up in _RUN_UPS if target - run_up > world.generation]
        self._job = Job(self._run(self.engine, record, [*stops, target]))

    def _run(self, engine: EnvelopeEngine, record: Record, stops: list[int]) -> Task[None]:
        for stop in stops:
            yield from replay(engine, self.like, record, stop)
            yield from caught_up(engine)
            # After a long way, each run-up is worth one, however little lies between them.
            if self._seconds_to_checkpoint < 0 or (self._seconds_behind and stop < stops[-1]):
                yield from self._keep(engine, record)

    def _keep(self, engine: EnvelopeEngine, record: Record) -> Task[None]:
        began = monotonic()
        yield from snapshot_prepared(engine, wants_nodes=True)
        if not is_too_large(engine.envelope()):  # Going back to it would hold up the board too.
            world = yield from in_slices(engine.snapshot)
            past = until(record, engine.generation)
            self._checkpoints.append(_Checkpoint(world, engine.envelope(), past))
        if len(self._checkpoints) > _MOST_CHECKPOINTS:
            del self._checkpoints[1 : _MOST_CHECKPOINTS // 2 : 2]
        cost = monotonic() - began
        self._seconds_to_checkpoint = max(_SECONDS_APART, _WORK_PER_CHECKPOINT * cost)
