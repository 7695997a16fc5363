"""The board's way to the sandbox and back, and the Python panel's links and archives.

No script runs here. What comes from the sandbox is read like a stranger's file.
"""

from dataclasses import replace
from typing import NamedTuple

from life.app.document import Document
from life.app.ops.files import Address
from life.app.protocol import Area, Timing, command, question
from life.app.wire import Base64
from life.app.workspace import Edit, Open
from life.editing.clip import on_board
from life.formats import reading, writing
from life.geometry import Rect
from life.scripting import bundle
from life.tasks import Task
from life.world import World


class Lent(NamedTuple):
    """The board as files, for a script."""

    world: str
    start: str | None
    """None if it is the same."""
    selection: Rect | None


class Texts(NamedTuple):
    files: list[tuple[str, str]]


class Unzipped(NamedTuple):
    files: list[tuple[str, Base64]]


class Decoded(NamedTuple):
    text: str | None
    """None for a file that is not text."""


class Ops(Area):
    _written: dict[World, str] | None = None
    _base: Document | None = None
    """What the script that is running started from."""
    _edition = 0
    """The workspace's at that time."""
    _result_edition = 0
    """The workspace's when the last script had finished."""

    @command()
    def board(self) -> Task[Lent]:
        self.workspace.player.pause()
        self._base = now = self.workspace.now()
        self._edition = self.workspace.edition
        written: dict[World, str] = {}
        for world in {now.world, now.start}:
            known = (self._written or {}).get(world)
            written[world] = known or (yield from writing.write_whole(world))
        self._written = written
        start = written[now.start] if now.start != now.world else None
        return Lent(written[now.world], start, now.selection)

    @property
    def _has_the_board(self) -> bool:
        """Whether the user has changed nothing since the script began."""
        return self._base is not None and self._edition == self.workspace.edition

    @command(Timing.IN_TURN)
    def preview(self, world: str) -> Task[None]:
        """A board that the user has changed meanwhile stays in sight."""
        if self._has_the_board:
            self.workspace.previewed = (yield from reading.read(world)).world

    @command(Timing.IN_TURN)
    def abandon(self) -> None:
        self._base = self.workspace.previewed = None

    @command()
    def finish(self, world: str | None, start: str | None, selection: Rect | None) -> Task[bool]:
        """Take what a run has left, as one undo step. With a start, that is a new document.

        Returns whether it is on the board. If the user has changed that meanwhile, their work
        stays, and the script's goes to My boards.
        """
        workspace, base, has_the_board = self.workspace, self._base, self._has_the_board
        left = (yield from reading.read(world)).world if world else None
        begun = (yield from reading.read(start)).world if start else None
        self.abandon()
        if not left:
            if has_the_board:
                workspace.select(selection)
            return has_the_board
        if begun or not base:
            result = Document.of(begun or left).edited(left, None)
        elif self._edition == self._result_edition and left.pattern:
            result = base.edited(left, None)
        else:
            # What was made by hand, or has been cleared away, stays saved beside the result.
            result = base.edited(left, None).forked()
        result = replace(result, selection=on_board(selection, left))
        if has_the_board:
            workspace.player.pause()
            workspace.apply(Open(result) if begun else Edit(result))
            self._result_edition = workspace.edition
        else:
            self.autosave.note(result.forked())
        return has_the_board

    @question()
    def link(self, files: dict[str, str], script: str) -> Address:
        return Address(bundle.write_link(files, script))

    @question()
    def read_link(self, fragment: str) -> Texts:
        return Texts(list(bundle.read_link(fragment).items()))

    @question()
    def unzip(self, data: bytes) -> Task[Unzipped]:
        return Unzipped(list((yield from bundle.read_zip(data)).items()))

    @question()
    def decode(self, data: bytes) -> Decoded:
        return Decoded(bundle.text_of(data))
