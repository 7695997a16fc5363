"""Saved boards. life/app/autosave.py makes them, and the page stores them."""

from dataclasses import replace

from life.app import describe, packing
from life.app.autosave import LONGEST_LISTED_NAME, Saved, saved
from life.app.document import Document, Origin
from life.app.ops.files import Exported, Opened, exported
from life.app.protocol import Area, Timing, command, question
from life.app.workspace import Open
from life.tasks import Task


class Ops(Area):
    @command(Timing.AT_ONCE)
    def watch(self) -> None:
        """From now on, send the page each document as it changes and as it is left."""
        self.autosave.turn_on()

    @command(Timing.BETWEEN_STEPS)
    def save(self) -> Task[None]:
        """Send all that is unsaved, without waiting for a better moment."""
        return self.autosave.save()

    @question()
    def pack(self) -> Task[Saved]:
        """The board as it is now, for the page to keep a copy."""
        return saved(self.workspace.now())

    @command()
    def open(
        self, data: bytes, name: str, origin: Origin, resumes: str | None, first: bool
    ) -> Task[Opened]:
        """Go on with the stored document whose id is `resumes`, or else with a copy."""
        document = yield from _unpacked(data, name)
        self.workspace.apply(
            Open(replace(document, id=resumes or document.id, origin=origin), first)
        )
        if resumes:
            self.autosave.take_as_saved()
        return Opened(describe.bounds(self.workspace), [])

    @question()
    def export(self, data: bytes, name: str) -> Task[Exported]:
        document = yield from _unpacked(data, name)
        return (yield from exported(document.last_alive()))


def _unpacked(data: bytes, name: str) -> Task[Document]:
    """`name` is the one in the list of boards, which the user may have changed."""
    document = yield from packing.unpack(data)
    if document.world.name[:LONGEST_LISTED_NAME] == name:
        return document
    world, start = (replace(each, name=name) for each in (document.world, document.start))
    return replace(document, world=world, start=start)
