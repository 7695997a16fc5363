"""The boards' way to the sandbox and back, and the Python panel's links and archives.

No script runs here. What comes from the sandbox is read like a stranger's file.
"""

from typing import NamedTuple

from life import limits
from life.app.document import Document
from life.app.layers import Layer
from life.app.ops.files import Address, rule_prepared
from life.app.protocol import Area, Timing, command, question
from life.app.wire import Base64
from life.app.workspace import Edit, Open, Switch
from life.editing.clip import on_board
from life.errors import LifeError
from life.formats import reading, writing
from life.formats.python import text_of
from life.geometry import Rect
from life.quadtree.memos import in_slices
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


def _version(document: Document) -> object:
    """It changes with any edit, but not with the generation or the selection."""
    return document.id, document.start, document.record


class Ops(Area):
    _written: dict[World, str] | None = None
    _given: tuple[tuple[Layer, Document], ...] = ()
    """What the script that is running started from."""
    _given_front: Layer | None = None
    _results: tuple[object, ...] = ()
    """The versions of the open boards that scripts made, and nobody has changed since."""

    @command(reads_cells=True)
    def board(self) -> Task[Boards]:
        self.workspace.player.pause()
        layers, documents = self.workspace.layers, self.workspace.documents()
        self._given, self._given_front = tuple(documents.items()), layers.front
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

    @property
    def _has_the_board(self) -> bool:
        """Whether the user has changed nothing since the script began."""
        now = [(layer, _version(layer.document)) for layer in self.workspace.layers.open]
        return now == [(layer, _version(document)) for layer, document in self._given]

    @command(Timing.IN_TURN)
    def preview(self, world: str) -> Task[None]:
        """A board that the user has changed or turned to meanwhile stays in sight."""
        if self._has_the_board and self.workspace.layers.front is self._given_front:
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
        yield from rule_prepared(self.workspace, world.rule)
        begun = (yield from reading.read(left.start)).world if left.start else None
        selection = on_board(left.selection, world)
        if begun or not base:
            new = Document.of(begun or world)
            return Open((yield from in_slices(lambda: new.edited(world, selection))))
        result = yield from in_slices(lambda: base.edited(world, selection))
        # What was made by hand, or has been cleared away, stays saved beside the result.
        goes_on = _version(base) in self._results and world.pattern
        return Edit(result if goes_on else result.forked())

    def _apply(self, boards: list[Left], changes: list[Open | Edit | None], front: int) -> None:
        workspace, layers = self.workspace, self.workspace.layers
        given, kept = [*layers.open], []
        comparison, was_front = workspace.comparison, layers.front
        workspace.player.pause()
        workspace.compare(None)  # Or each board that comes to the front would change the pair.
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
        if comparison:
            other = was_front if comparison.other is layers.front else comparison.other
            workspace.compare(comparison.turned_to(other) if other in kept else None)
        self._results = tuple(
            _version(layer.document)
            for layer, change in zip(kept, changes, strict=True)
            if change or _version(layer.document) in self._results
        )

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
        return Decoded(text_of(data))
