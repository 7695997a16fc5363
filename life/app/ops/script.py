"""The boards' way to the sandbox and back, and the Python panel's links and archives.

No script runs here. What comes from the sandbox is read like a stranger's file.
"""

from typing import NamedTuple

from life import limits
from life.app.document import Document
from life.app.layers import Layer
from life.app.ops.files import Address
from life.app.protocol import Area, Timing, command, question
from life.app.wire import Base64
from life.app.workspace import Edit, Open, Switch
from life.editing.clip import on_board
from life.errors import LifeError
from life.formats import reading, writing
from life.geometry import Rect
from life.scripting import bundle
from life.tasks import Task
from life.world import World


class Lent(NamedTuple):
    """A board as files, for a script."""

    world: str
    start: str | None
    """None if it is the same."""
    selection: Rect | None


class Boards(NamedTuple):
    boards: list[Lent]
    front: int


class Left(NamedTuple):
    """A board as a script has left it."""

    given_as: int | None
    """Its place among those that were lent. None for one that the script has added."""
    world: str | None
    """None if it is unchanged."""
    start: str | None
    """With a start, it is a new document."""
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
    _given: tuple[tuple[Layer, Document], ...] = ()
    """What the script that is running started from."""
    _state: object = None
    """The workspace's at that time."""
    _result_state: object = None
    """The workspace's when the last script had finished."""

    @command()
    def board(self) -> Task[Boards]:
        self.workspace.player.pause()
        layers, documents = self.workspace.layers, self.workspace.documents()
        self._given, self._state = tuple(documents.items()), self._present_state()
        written: dict[World, str] = {}
        for world in {world for it in documents.values() for world in (it.world, it.start)}:
            known = (self._written or {}).get(world)
            written[world] = known or (yield from writing.write_whole(world))
        self._written = written
        lent = [
            Lent(
                written[it.world], None if it.start == it.world else written[it.start], it.selection
            )
            for it in documents.values()
        ]
        return Boards(lent, layers.open.index(layers.front))

    def _present_state(self) -> object:
        return self.workspace.edition, [*self.workspace.layers.open]

    @property
    def _has_the_board(self) -> bool:
        """Whether the user has changed nothing since the script began."""
        return bool(self._given) and self._state == self._present_state()

    @command(Timing.IN_TURN)
    def preview(self, world: str) -> Task[None]:
        """A board that the user has changed meanwhile stays in sight."""
        if self._has_the_board:
            self.workspace.previewed = (yield from reading.read(world)).world

    @command(Timing.IN_TURN)
    def abandon(self) -> None:
        self._given, self.workspace.previewed = (), None

    @command()
    def finish(self, boards: list[Left], front: int) -> Task[bool]:
        """Take what a run has left, as one undo step of each board that it has changed.

        Returns whether it is on the boards. If the user has changed those meanwhile, their work
        stays, and the script's goes to My boards.
        """
        given, has_the_board = self._given, self._has_the_board
        places = [each.given_as for each in boards if each.given_as is not None]
        is_sound = len({*places} & {*range(len(given))}) == len(places)
        if not (is_sound and 0 <= front < len(boards) <= limits.OPEN_BOARDS):
            raise LifeError("script.layersDamaged")
        changes = []
        for left in boards:
            base = None if left.given_as is None else given[left.given_as][1]
            changes.append((yield from self._change(left, base)))
        self.abandon()
        if has_the_board:
            self._apply(boards, changes, front)
        else:
            for change in filter(None, changes):
                self.autosave.note(change.document.forked())
        return has_the_board

    def _change(self, left: Left, base: Document | None) -> Task[Open | Edit | None]:
        if base and not left.world:
            return None
        world = (yield from reading.read(left.world or "")).world
        begun = (yield from reading.read(left.start)).world if left.start else None
        selection = on_board(left.selection, world)
        if begun or not base:
            return Open(Document.of(begun or world).edited(world, selection))
        result = base.edited(world, selection)
        # What was made by hand, or has been cleared away, stays saved beside the result.
        goes_on = self._state == self._result_state and world.pattern
        return Edit(result if goes_on else result.forked())

    def _apply(self, boards: list[Left], changes: list[Open | Edit | None], front: int) -> None:
        workspace, layers = self.workspace, self.workspace.layers
        given, kept = [*layers.open], []
        workspace.player.pause()
        for left, change in zip(boards, changes, strict=True):
            if left.given_as is None and change:
                layer = layers.add(change.document, len(layers.open))
                self.autosave.note(change.document)
            else:
                layer = given[left.given_as or 0]
                if change or left.selection != layer.document.selection:
                    workspace.apply(Switch(layer))
                    workspace.apply(change) if change else workspace.select(left.selection)
            kept.append(layer)
        workspace.apply(Switch(kept[front]))
        for layer in given:
            if layer not in kept:
                workspace.close(layer)
        layers.open = kept
        if any(changes):
            self._result_state = self._present_state()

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
