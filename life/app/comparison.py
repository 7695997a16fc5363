"""A second board, shown beside the one in front or as their difference."""

from dataclasses import replace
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
from life.formats.pasting import next_paste
from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.render.raster import Viewport, rasterise
from life.tasks import Job, Task
from life.world import World


class Comparison:
    """With time linked, an engine of its own takes the other board along its timeline to the
    front's generation. Its document stays as it is until `release`."""

    def __init__(self, other: Layer, *, is_difference: bool, links_time: bool) -> None:
        self.other = other
        self.is_difference = is_difference
        self.links_time = links_time
        self._engine: Engine | None = None
        self._seeking: Job[None] | None = None
        self._target = 0
        self.followed_id = ""
        self._followed_generation = 0
        self.has_run = False
        """A document in front has changed its generation, so this was more than a look."""

    @property
    def is_behind(self) -> bool:
        return self._seeking is not None

    @property
    def generation(self) -> int:
        return (self._engine or self.other.document.world).generation

    @property
    def world(self) -> World:
        return self._engine.snapshot() if self._engine else self.other.document.world

    def population(self) -> int:
        return self._engine.population() if self._engine else self.world.pattern.population

    def raster(self, view: Viewport) -> bytearray:
        if self._engine:
            return self._engine.raster(view)
        return rasterise(tree_of(self.world.pattern), view)

    def difference(self, front: World) -> Difference:
        return between(front, self.world)

    def follow(self, front: Engine, document_id: str, deadline: float) -> None:
        timeline, like = self.other.timeline, self.other.document.world
        target = max(front.generation, timeline.first)
        if document_id == self.followed_id and front.generation != self._followed_generation:
            self.has_run = True
        self.followed_id, self._followed_generation = document_id, front.generation
        if target < self._target:
            self._stop_seeking()
        while self.links_time and (self._seeking or self.generation != target):
            if not self._seeking:
                self._engine = self._engine or pool.take(like, front.chosen_as)
                self._seeking, self._target = Job(timeline.seek(self._engine, like, target)), target
            if not self._seeking.work(deadline):
                return
            self._seeking = None

    def _stop_seeking(self) -> None:
        if self._seeking:
            self._seeking.close()
        self._seeking = None

    def release(self) -> None:
        """Leave the other board at the generation that it shows, as one of its undo steps."""
        before, engine = self.other.document, self._engine
        # In the middle of a seek, the edits of the engine's generation may be yet to come.
        if engine and not self.is_behind and engine.generation != before.world.generation:
            self.other.undo_stack.record(before, is_time=True)
            self.other.document = replace(before, world=engine.snapshot())
        self.abandon()

    def turned_to(self, other: Layer) -> "Comparison":
        return Comparison(other, is_difference=self.is_difference, links_time=self.links_time)

    def abandon(self) -> None:
        engine = self._engine
        self._stop_seeking()
        self._engine = None
        if engine:
            pool.give_back(engine)


class Place(NamedTuple):
    generation: Big
    cells: Big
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
            cells = between(first.snapshot(), second.snapshot()).cells
            if box := (beyond := cells - seed).bounds:
                place = Place(generation, beyond.population, box)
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
            yield 1 - looks / limits.PARTING_GENERATIONS
    return Parting(since, generation, parts, None, stays_alike=False)


def _next_chance(one: Document, other: Document, generation: int) -> int | None:
    """The first generation after this one at which boards that are now the same could differ."""
    if not runs_alike(one.world, other.world):
        return generation + 1
    times = [edit.generation for edit in one.record + other.record]
    if one.world.comments != other.world.comments:
        times += filter(None, (next_paste(each.world, generation) for each in (one, other)))
    return min((time for time in times if time > generation), default=None)
