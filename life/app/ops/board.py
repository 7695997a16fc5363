"""Facts about the board, and the engine that holds it."""

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced


class Ops(Area):
    @paced(Pace.AT_ONCE)
    def summary(self) -> Json:
        return describe.summary(self._workspace)

    @paced(Pace.AT_ONCE)
    def bounds(self) -> Json:
        return describe.bounds(self._workspace)

    @paced(Pace.AT_ONCE)
    def about(self) -> Json:
        world = self._workspace.loaded
        return describe.bounds(self._workspace) | {
            "name": world.name,
            "comments": "\n".join(world.comments),
        }

    @paced(Pace.AT_ONCE)
    def redraw(self) -> None:
        """Let the next frame bring its pixels, even though they are the same."""
        self._workspace.edition += 1

    def set_engine(self, name: str) -> None:
        self._workspace.use_engine(name)
