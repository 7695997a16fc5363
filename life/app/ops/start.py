"""What the page asks for as it starts, and as its address changes."""

from dataclasses import replace

from life import limits
from life.app import describe
from life.app.describe import Json
from life.app.history import Moment
from life.app.opening import opening_world
from life.app.ops.area import Area
from life.engines import choice


class Ops(Area):
    _home: Moment | None = None

    def hello(self) -> Json:
        return {
            "engines": choice.available(),
            "comfortableLink": limits.COMFORTABLE_LINK,
            "largestFile": limits.TEXT_BYTES,
        }

    def welcome(self, name: str, first: bool) -> Json:
        """Show the opening board, or the board that was there before a link was followed."""
        self._player.pause()
        world = replace(opening_world(), name=name)
        if first:
            self._workspace.begin(world)
        elif self._home:
            self._workspace.change_to(self._home)
        else:
            self._workspace.open(world)
        return describe.bounds(self._workspace)

    def leave_home(self) -> None:
        self._home = self._workspace.now()
