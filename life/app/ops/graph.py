"""The population along the timeline."""

from dataclasses import replace
from time import monotonic

from life import limits
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.app.record import Record
from life.app.timeline import replay
from life.engines import choice
from life.tasks import Task
from life.world import World

_POINTS = 400
_SURVEY_SECONDS = 1.5
"""The graph is filled in for this long. What stays unknown is drawn as a straight line."""
_LARGEST_SURVEY = 200_000
"""Loading more cells than this into a second engine would be felt."""


def _marks(first: int, last: int, most: int) -> list[int]:
    """Evenly spaced generations, and the last."""
    stride = max(1, -((first - last) // most))
    return [first + step * stride for step in range(-((first - last) // stride))] + [last]


def _count(like: World, record: Record, marks: list[int], found: dict[int, int]) -> Task[None]:
    """On an engine of its own, so that the board stays where it is."""
    origin = replace(like, pattern=record[0].draw, generation=record[0].generation)
    engine = choice.start(choice.DEFAULT, origin)
    for mark in marks:
        for _ in replay(engine, like, record, mark):
            yield len(found) / len(marks)
        found[mark] = engine.population()
        yield len(found) / len(marks)


class Ops(Area):
    @paced(Pace.AT_ONCE)
    def points(self) -> Json:
        """Each point is how far along the timeline it lies, from 0 to 1, and its population."""
        timeline = self._workspace.timeline
        first, last = timeline.first, max(timeline.last, self._workspace.engine.generation)
        span = max(1, last - first)
        known = sorted(timeline.populations.items())
        spread = {(at - first) * _POINTS // span: (at, count) for at, count in known if at >= first}
        return {
            "first": str(first),
            "last": str(last),
            "points": [[(at - first) / span, float(count)] for at, count in spread.values()],
            "edits": sorted({(edit.generation - first) / span for edit in timeline.record[1:]}),
            "hasGaps": len(spread) < min(last - first, _POINTS) / 2,
        }

    @paced(Pace.ASIDE)
    def survey(self) -> Task[None]:
        """Fill in the generations that jumps have passed over."""
        timeline = self._workspace.timeline
        record, found = timeline.record, dict[int, int]()
        if record[0].draw.population > _LARGEST_SURVEY:
            return
        marks = _marks(timeline.first, timeline.last, _POINTS)
        deadline = monotonic() + _SURVEY_SECONDS
        for progress in _count(self._workspace.loaded, record, marks, found):
            yield progress
            if monotonic() > deadline:
                break
        if timeline.record is record:
            for generation, population in found.items():
                timeline.note(generation, population)

    def csv(self) -> Task[Json]:
        timeline, found = self._workspace.timeline, dict[int, int]()
        last = max(timeline.last, self._workspace.engine.generation)
        marks = _marks(timeline.first, last, limits.GRAPH_ROWS)
        yield from _count(self._workspace.loaded, timeline.record, marks, found)
        rows = "".join(f"{generation},{count}\n" for generation, count in found.items())
        return {"format": "csv", "text": f"generation,population\n{rows}"}
