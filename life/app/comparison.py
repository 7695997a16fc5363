"""A second board, shown beside the one in front or as their difference."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from time import monotonic
from typing import NamedTuple

from life import limits
from life.analysis.difference import Difference, between
from life.app.document import Document, runs_alike
from life.app.layers import Layer
from life.app.timeline import Timeline, replay
from life.app.wire import Big
from life.engines import pool
from life.engines.engine import Engine
from life.engines.running import snapshot_of
from life.formats.pasting import next_paste
from life.geometry import Rect
from life.pattern import Pattern
from life.quadtree.memos import in_slices
from life.render.raster import Viewport
from life.tasks import Job, LatestJob, Task, stage
from life.world import World


class Comparison:
    """An engine of its own draws the other board, and with time linked takes it along its timeline
    to the front's generation. Its document stays as it is until `release`."""

    def __init__(self, other: Layer, *, is_difference: bool, links_time: bool) -> None:
        self.other = other
        self.is_difference = is_difference
        self.links_time = links_time
        self._engine: Engine | None = None
        self._is_loading = False
        self._seeking: Job[None] | None = None
        self._target = 0
        self._comparing, self._drawing = LatestJob[Difference](), LatestJob[bytearray]()
        self.differing: int | None = None
        """The cells in the last picture of the difference."""
        self.followed_id = ""
        self._followed_generation = 0
        self.has_run = False
        """A document in front has changed its generation, so this was more than a look."""

    @property
    def is_on_its_way(self) -> bool:
        return self._is_loading or self._seeking is not None

    @property
    def is_behind(self) -> bool:
        """It takes more frames to show what it should."""
        is_at_work = self._comparing.is_under_way or self._drawing.is_under_way
        return self.is_on_its_way or (self.is_difference and is_at_work)

    @property
    def generation(self) -> int:
        return (self._engine or self.other.document.world).generation

    def population(self) -> int:
        return (
            self._engine.population()
            if self._engine
            else self.other.document.world.pattern.population
        )

    def raster(self, view: Viewport) -> bytearray | None:
        return self._engine.raster(view) if self._engine and not self._is_loading else None

    def difference(
        self, front: Callable[[], Task[World]], moment: object, view: Viewport, deadline: float
    ) -> bytearray | None:
        """Its picture, once that is ready. `moment` changes whenever the front does."""
        if not (engine := self._engine) or self.is_on_its_way:
            return None

        def comparing() -> Task[Difference]:
            worlds = (yield from front()), (yield from snapshot_of(engine))
            return (yield from in_slices(lambda: between(*worlds)))

        subject = moment, engine, engine.generation
        if not (found := self._comparing.result(subject, comparing, deadline)):
            return None
        pixels = self._drawing.result(
            (subject, view), lambda: in_slices(lambda: found.raster(view)), deadline
        )
        if pixels is not None:
            self.differing = found.cells.population
        return pixels

    def follow(self, front: Engine, document_id: str, deadline: float) -> None:
        timeline, like = self.other.timeline, self.other.document.world
        target = max(front.generation, timeline.first)
        if document_id == self.followed_id and front.generation != self._followed_generation:
            self.has_run = True
        self.followed_id, self._followed_generation = document_id, front.generation
        if target < self._target:
            self._stop_seeking()
        engine = self._engine = self._engine or pool.take(like, front.chosen_as)
        while self.links_time and (self._seeking or engine.generation != target):
            if not self._seeking:
                self._seeking, self._target = Job(timeline.seek(engine, like, target)), target
            if not self._seeking.work(deadline):
                break
            self._seeking = None
        self._is_loading = not engine.catch_up(deadline)

    def _stop_seeking(self) -> None:
        if self._seeking:
            self._seeking.close()
        self._seeking = None

    def _moved_engine(self) -> Engine | None:
        """In the middle of a seek, the edits of its generation may be yet to come."""
        has_moved = not self._seeking and self.generation != self.other.document.world.generation
        return self._engine if has_moved else None

    def prepare_release(self, deadline: float) -> bool:
        """Return whether `release` is now quick."""
        return not (engine := self._moved_engine()) or engine.prepare_snapshot(deadline)

    def release(self) -> None:
        """Leave the other board at the generation that it shows, as one of its undo steps."""
        if engine := self._moved_engine():
            engine.prepare_snapshot(inf)
            self.other.undo_stack.record(before := self.other.document, is_time=True)
            self.other.document = replace(before, world=engine.snapshot())
        self.abandon()

    def turned_to(self, other: Layer) -> "Comparison":
        return Comparison(other, is_difference=self.is_difference, links_time=self.links_time)

    def abandon(self) -> None:
        engine = self._engine
        self._stop_seeking()
        self._engine, self._is_loading = None, False
        self._comparing, self._drawing = LatestJob(), LatestJob()
        if engine:
            pool.give_back(engine)


class Place(NamedTuple):
    generation: Big
    box: Rect


class Parting(NamedTuple):
    since: Big
    """The first generation that both boards have."""
    until: Big
    """The last that was looked at."""
    parts: Place | None
    spreads: Place | None
    """The first cells to differ beyond those."""
    stays_alike: bool
    """They are the same at `until`, and so for ever."""


def parting(one: Document, other: Document, *, to_the_spread: bool) -> Task[Parting]:
    """Run both along their timelines, edits and all, until they differ."""
    documents, ends_at = (one, other), monotonic() + limits.PARTING_SECONDS
    since = generation = max(each.record[0].generation for each in documents)
    parts, seed = None, Pattern()
    with pool.borrow(one.world) as first, pool.borrow(other.world) as second:
        runs = ((first, one), (second, other))
        for engine, document in runs:
            yield from Timeline(document.record).seek(engine, document.world, since)
        for looks in range(limits.PARTING_GENERATIONS, -1, -1):
            done = 1 - looks / limits.PARTING_GENERATIONS
            cells, box = yield from stage(_differing(first, second, seed), done, done)
            if box:
                place = Place(generation, box)
                if parts:
                    return Parting(since, generation, parts, place, stays_alike=False)
                parts, seed = place, cells
            later = generation + 1 if cells else _next_chance(one, other, generation)
            if later is None:
                return Parting(since, generation, parts, None, stays_alike=True)
            if (parts and not to_the_spread) or not looks or monotonic() > ends_at:
                break
            for engine, document in runs:
                yield from replay(engine, document.world, document.record, later)
            generation = later
            yield done
    return Parting(since, generation, parts, None, stays_alike=False)


def _differing(first: Engine, second: Engine, known: Pattern) -> Task[tuple[Pattern, Rect | None]]:
    """The cells that differ, and the bounds of those that are not known to."""
    worlds = (yield from snapshot_of(first)), (yield from snapshot_of(second))
    cells = (yield from in_slices(lambda: between(*worlds))).cells
    return cells, (yield from in_slices(lambda: cells - known)).bounds


def _next_chance(one: Document, other: Document, generation: int) -> int | None:
    """The first generation after this one at which boards that are now the same could differ."""
    if not runs_alike(one.world, other.world):
        return generation + 1
    times = [edit.generation for edit in one.record + other.record]
    if one.world.comments != other.world.comments:
        times += filter(None, (next_paste(each.world, generation) for each in (one, other)))
    return min((time for time in times if time > generation), default=None)
