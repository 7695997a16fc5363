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
            yield from running.run_for(self._workspace.engine, count)
        return describe.summary(self._workspace)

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
