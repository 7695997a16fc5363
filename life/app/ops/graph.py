"""The population along the timeline."""

from contextlib import closing
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from life import limits
from life.app.ops.files import Exported
from life.app.protocol import Area, Timing, question
from life.app.timeline import Record, latest_whole, replay
from life.app.wire import Big
from life.engines import pool
from life.notes.notes import Stop
from life.tasks import Job, Task
from life.world import World

_POINTS = 400
_SURVEY_SECONDS = 1.5
"""The graph is filled in for this long. What stays unknown is drawn as a straight line."""
_LARGEST_SURVEY = 200_000
"""Loading more cells than this into a second engine would be felt."""


class Graph(NamedTuple):
    first: Big
    last: Big
    points: list[tuple[float, float]]
    """How far along the timeline each lies, from 0 to 1, and its population."""
    edits: list[float]
    stops: list[float]
    has_gaps: bool


def _marks(first: int, last: int, most: int) -> list[int]:
    """Evenly spaced generations, and the last."""
    stride = max(1, -((first - last) // most))
    return [first + step * stride for step in range(-((first - last) // stride))] + [last]


def _count(like: World, record: Record, marks: list[int], found: dict[int, int]) -> Task[None]:
    """On an engine of its own, so that the board stays where it is."""
    generation, pattern = latest_whole(record, record[0].generation)
    with pool.borrow(replace(like, pattern=pattern, generation=generation)) as engine:
        for mark in marks:
            for _ in replay(engine, like, record, mark):
                yield len(found) / len(marks)
            found[mark] = engine.population()
            yield len(found) / len(marks)


class Ops(Area):
    def _span(self) -> tuple[int, int]:
        """It takes in the whole of a tour."""
        timeline = self.workspace.timeline
        tour = [stop.generation for stop in self._stops() if stop.caption]
        return timeline.first, max(timeline.last, self.workspace.engine.generation, *tour)

    def _stops(self) -> tuple[Stop, ...]:
        return notes.stops if (notes := self.workspace.notes) else ()

    @question(Timing.AT_ONCE)
    def points(self) -> Graph:
        timeline, (first, last) = self.workspace.timeline, self._span()
        span = max(1, last - first)
        known = sorted(timeline.populations.items())
        spread = {(at - first) * _POINTS // span: (at, count) for at, count in known if at >= first}
        return Graph(
            first,
            last,
            points=[((at - first) / span, float(count)) for at, count in spread.values()],
            edits=sorted({(edit.generation - first) / span for edit in timeline.record[1:]}),
            stops=[
                (it.generation - first) / span
                for it in self._stops()
                if first <= it.generation <= last
            ],
            has_gaps=len(spread) < min(last - first, _POINTS) / 2,
        )

    @question(Timing.BACKGROUND)
    def survey(self) -> Task[None]:
        """Fill in the generations that jumps have passed over."""
        timeline = self.workspace.timeline
        record, found = timeline.record, dict[int, int]()
        if record[0].draw.population > _LARGEST_SURVEY:
            return
        job = Job(_count(self.workspace.loaded, record, _marks(*self._span(), _POINTS), found))
        with closing(job):
            end = monotonic() + _SURVEY_SECONDS
            while not job.work(0) and monotonic() < end:
                yield job.progress
        if timeline.record is record:
            for generation, population in found.items():
                timeline.note(generation, population)

    @question()
    def csv(self) -> Task[Exported]:
        marks, found = _marks(*self._span(), limits.GRAPH_ROWS), dict[int, int]()
        yield from _count(self.workspace.loaded, self.workspace.timeline.record, marks, found)
        rows = "".join(f"{generation},{count}\n" for generation, count in found.items())
        return Exported("csv", f"generation,population\n{rows}", [])
