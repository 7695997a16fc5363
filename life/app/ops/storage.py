"""Saved boards. life/app/autosave.py makes them, and the page stores them."""

from dataclasses import replace

from life.app import describe, packing
from life.app.autosave import LONGEST_LISTED_NAME, Saved, saved
from life.app.document import Document, Origin
from life.app.ops.files import Exported, Opened, exported, rule_prepared
from life.app.protocol import Area, Timing, command, question
from life.app.workspace import Open, Switch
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
        """Go on with the stored document whose id is `resumes`, or else with a copy.

        If another of the open boards shows it, that comes to the front.
        """
        workspace = self.workspace
        if layer := workspace.layers.showing(resumes):
            yield from rule_prepared(workspace, layer.document.world.rule)
            workspace.apply(Switch(layer))
        else:
            document = yield from _unpacked(data, name)
            yield from rule_prepared(workspace, document.world.rule)
            if resumes and not workspace.layers.claim(resumes):
                resumes, origin = None, "opened"
            document = replace(document, id=resumes or document.id, origin=origin)
            workspace.apply(Open(document, first))
            # The next visit finds the open boards by the last that was saved.
            if resumes and len(workspace.layers.open) == 1:
                self.autosave.take_as_saved()
        return Opened(describe.bounds(workspace), [])

    @command(Timing.BETWEEN_STEPS)
    def open_behind(
        self, data: bytes, name: str, origin: Origin, resumes: str | None, at: int
    ) -> Task[str]:
        """The same, as one more of the open boards, which stays behind. Returns its id."""
        layers, document = self.workspace.layers, (yield from _unpacked(data, name))
        layers.check_room()
        if resumes and resumes not in layers.front.ids and layers.claim(resumes):
            document = replace(document, id=resumes, origin=origin)
        else:
            self.autosave.note(document)
        return layers.add(document, at).document.id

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
