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
        """Show the opening board."""
        self._player.pause()
        world = replace(opening_world(), name=name)
        (self._workspace.begin if first else self._workspace.open)(world)
        return describe.bounds(self._workspace) | {"document": self._workspace.document}

    def leave_home(self) -> None:
        self._home = self._workspace.now()

    def come_home(self) -> Json:
        """Show the board that was there before a link was followed, if this worker saw it."""
        if self._home:
            self._player.pause()
            self._workspace.change_to(self._home)
        return {"home": self._home and describe.bounds(self._workspace)}
