"""Facts about the board, and the engine that holds it."""

from typing import NamedTuple

from life.app import describe
from life.app.describe import Bounds
from life.app.protocol import Area, Timing, command, question
from life.engines import choice
from life.geometry import Rect


class Hello(NamedTuple):
    engines: list[str]


class About(NamedTuple):
    name: str
    comments: str
    cells: Rect | None


class Ops(Area):
    @question(Timing.AT_ONCE)
    def hello(self) -> Hello:
        return Hello(choice.available())

    @question(Timing.AT_ONCE, repeatable=True)
    def summary(self) -> dict[str, str]:
        return describe.summary(self.workspace)

    @question(Timing.AT_ONCE, repeatable=True)
    def bounds(self) -> Bounds:
        return describe.bounds(self.workspace)

    @question(Timing.AT_ONCE, repeatable=True)
    def about(self) -> About:
        world = self.workspace.loaded
        return About(world.name, "\n".join(world.comments), self.workspace.engine.bounds())

    @command()
    def set_engine(self, name: str) -> None:
        self.workspace.use_engine(name)
