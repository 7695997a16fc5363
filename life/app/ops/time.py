"""Going forward and back."""

from collections.abc import Callable

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area
from life.engines import running
from life.tasks import Task


class Ops(Area):
    def advance(self, generations: str) -> Task[Json]:
        count = running.parse_generations(generations)
        self._player.pause()
        if count:
            self._workspace.checkpoint()
            self._workspace.leave_future()
            engine, timeline = self._workspace.engine, self._workspace.timeline
            for progress in running.run_for(engine, count):
                timeline.worked(engine, running.SLICE_SECONDS)
                yield progress
        return self._arrived()

    def go(self, to: str, gesture: int | None = None, at_most: bool = False) -> Task[Json]:
        """To a generation such as `1e9`, or by a signed number. One gesture is one undo step.

        With `at_most`, a step back stops where the timeline begins, and is no error.
        """
        text = to.strip().replace("\N{MINUS SIGN}", "-")
        sign = {"+": 1, "-": -1}.get(text[:1])
        count = running.parse_generations(text[1:] if sign else text)
        target = self._workspace.engine.generation + sign * count if sign else count
        if at_most:
            target = max(target, self._workspace.timeline.first)
        self._player.pause()
        yield from self._workspace.seek(target, gesture and ("scrub", gesture))
        return self._arrived()

    def _arrived(self) -> Json:
        summary = describe.summary(self._workspace)
        self._workspace.timeline.note(int(summary["generation"]), int(summary["population"]))
        return summary

    def reset(self) -> None:
        self._workspace.reset()

    def undo(self) -> Json:
        return self._travel(self._workspace.undo)

    def redo(self) -> Json:
        return self._travel(self._workspace.redo)

    def _travel(self, move: Callable[[], None]) -> Json:
        """Another document needs another view, so then the page is told where it lies."""
        document = self._workspace.document
        move()
        return {
            "elsewhere": describe.bounds(self._workspace)
            if self._workspace.document != document
            else None
        }
