"""What the ops on the selection and the clipboard share."""

from dataclasses import replace

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area
from life.errors import LifeError, Message
from life.formats.draft import keep_on_board
from life.geometry import Rect
from life.pattern import Pattern


class EditingArea(Area):
    def _parts(self) -> tuple[Rect, Pattern, Pattern]:
        """The selection, the cells inside it and the cells outside."""
        if not (box := self._workspace.selection):
            raise LifeError("selection.none")
        pattern = self._workspace.engine.snapshot().pattern
        inside = pattern.crop(box)
        return box, inside, pattern - inside

    def _on_board(self, box: Rect | None) -> Rect | None:
        part = box and box.overlap(self._workspace.loaded.topology.rect)
        return part if part and part.area else None

    def _change(self, pattern: Pattern, box: Rect | None, *notices: Message) -> Json:
        world, lost = keep_on_board(replace(self._workspace.engine.snapshot(), pattern=pattern))
        self._workspace.edit(world, self._on_board(box))
        return {"notices": describe.messages([*notices, *lost])}
