"""The board that the user is working on. `Workspace.apply` is the only way to change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from time import monotonic, time_ns
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from life.app import timeline
from life.app.document import Document, runs_alike
from life.app.layers import Layer, Layers
from life.app.player import Player
from life.app.timeline import Timeline
from life.app.undo import UndoStack
from life.editing.clip import Clip, on_board, split
from life.editing.notes import Carried
from life.engines import choice, pool
from life.engines.running import SLICE_SECONDS, snapshot_of
from life.errors import LifeError, Message
from life.formats import pasting
from life.formats.draft import keep_on_board
from life.geometry import Rect
from life.notes.notes import Notes, notes_of
from life.notes.script import Comments
from life.pattern import Pattern, tree_of
from life.quadtree.memos import in_slices
from life.render.raster import Viewport, rasterise
from life.tasks import Task, stage
from life.world import World, check_generation, has_script

if TYPE_CHECKING:
    from life.app.comparison import Comparison

Gesture: TypeAlias = int | None
"""The page's number for a stroke, a scrub or a held key. All changes of one are one undo step."""


class Open(NamedTuple):
    """Another document takes the board's place."""

    document: Document
    is_first: bool = False
    """There is nothing to undo to."""


class Edit(NamedTuple):
    """The board becomes what one of `Document`'s methods has made of it. Play goes on."""

    document: Document


class Stroke(NamedTuple):
    """An edit of a few cells, which the engine makes in place."""

    erase: Pattern
    draw: Pattern
    gesture: Gesture


class Time(NamedTuple):
    """The generation changes: at once for a reset, and otherwise as the engine then works."""

    how: Literal["play", "step", "seek", "reset"]
    gesture: Gesture = None


class Undo(NamedTuple):
    """To retract is to take back a gesture that turned out to be the start of another."""

    how: Literal["undo", "redo", "retract"]
    gesture: Gesture = None


class Switch(NamedTuple):
    """Another of the open boards comes to the front. That is no undo step of either."""

    layer: Layer


Change: TypeAlias = Open | Edit | Stroke | Time | Undo | Switch


class Floating(NamedTuple):
    """Cells that hover over the board until they are put down."""

    clip: Clip
    lifted: Clip | None = None
    """The cells of the board that they were, which stay there until these land."""
    marks: Carried = Carried()
    ticks: int = 0
    """The generations by which they have been moved in time."""
    before: "Floating | None" = None
    """As they were before that, or when last turned. Not all cells can be rewound to it."""


class Workspace:
    def __init__(self, engine_name: str = choice.DEFAULT) -> None:
        self.layers = Layers(Document.of(World(), "opening"))
        self.comparison: Comparison | None = None
        self.engine = pool.take(self.document.world, engine_name)
        self.player = Player()
        self.edition = time_ns() // 1000
        """Goes up with every change but the passing of generations. It starts from the clock, so
        that a restarted worker repeats no number that the page has seen."""
        self.floating: Floating | None = None
        self.previewed: World | None = None
        """What frames show in place of the board, while a script runs."""
        self.on_leave: Callable[[Document], None] = lambda _: None
        """Is given a document that gives way to another, as it should stay saved."""
        self.on_run: Callable[[Document], None] = lambda _: None
        """Is given the board before time passes, when a snapshot of it costs nothing more."""
        self._gesture: Gesture = None
        self._holds = 0
        """How many are waiting for a snapshot, which play would spoil."""
        self._run = 0
        """The player's latest run that has begun."""

    @property
    def document(self) -> Document:
        """Its cells and generation may be out of date, as the engine has them. `now` is exact."""
        return self.layers.front.document

    @property
    def timeline(self) -> Timeline:
        return self.layers.front.timeline

    @property
    def undo_stack(self) -> UndoStack:
        return self.layers.front.undo_stack

    @property
    def loaded(self) -> World:
        """The rule, the board and the name."""
        return self.document.world

    @property
    def notes(self) -> Notes | None:
        return notes_in(self.document)

    def now(self) -> Document:
        self.engine.prepare_snapshot(inf)
        return replace(self.document, world=self.engine.snapshot())

    def snapshot_prepared(self, gesture: Gesture = None) -> Task[None]:
        """Make `now` quick, unless a gesture is going on, which will not call for it."""
        if gesture is not None and gesture == self._gesture:
            return
        with self._holding_play():
            yield from self._preparing(wants_nodes=False)

    def tree_prepared(self) -> Task[None]:
        """The same for work that will look into its cells."""
        with self._holding_play():
            yield from self._preparing(wants_nodes=True)
            yield from snapshot_of(self.engine)

    def _preparing(self, *, wants_nodes: bool) -> Task[None]:
        """Between the slices of background work, another engine may take the board."""
        while not self.engine.prepare_snapshot(
            monotonic() + SLICE_SECONDS, wants_nodes=wants_nodes
        ):
            yield 0

    def other_prepared(self) -> Task[None]:
        """The same for letting go of a board whose time is linked."""
        while self.comparison and not self.comparison.prepare_release(monotonic() + SLICE_SECONDS):
            yield 0

    @contextmanager
    def _holding_play(self) -> Iterator[None]:
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1

    # Changes

    def apply(self, change: Change) -> None:
        """Pause where the change calls for it, record undo, and keep the timeline."""
        match change:
            case Open(document, is_first):
                self.player.pause()
                self._replace(document)
                self.layers.front.timeline, self.floating = Timeline(self.document.record), None
                if is_first:
                    self.layers.front.undo_stack = UndoStack()
            case Edit(document):
                if document.world.generation > self.engine.generation:
                    self.timeline.leaps.add(document.world.generation)
                self._replace(document)
            case Stroke():
                self._stroke(change)
            case Time("reset"):
                self.player.pause()
                self._replace(self.now().reset())
            case Time():
                self._begin_time(change)
            case Undo():
                self._undo(change)
            case Switch(layer):
                self._switch(layer)
        self.previewed = None
        if self.floating and self.floating.lifted:
            self.floating = None  # The cells that it would take away may be others now.

    def _replace(self, after: Document) -> None:
        before = self.now()
        if (after.id, after.world, after.start) == (before.id, before.world, before.start):
            self.select(after.selection)
        else:
            self._show(after, before)
            self.undo_stack.record(before)

    def _stroke(self, stroke: Stroke) -> None:
        self._checkpoint(stroke.gesture)
        edit = timeline.patch(self.engine.generation, stroke.erase, stroke.draw)
        if after := self.document.patched(edit):
            self.engine.patch(stroke.erase, stroke.draw)
            self._become(after, self.document)
        else:
            before = self.now()
            self.engine.patch(stroke.erase, stroke.draw)
            self._become(before.edited(self.now().world, before.selection), before)

    def _begin_time(self, time: Time) -> None:
        if time.how != "play":
            self.player.pause()
        if not (before := self._checkpoint(time.gesture, is_time=True)):
            return
        self.on_run(before)
        after = before if time.how == "seek" else before.without_future()
        if after.id != before.id:
            self._become(after, before)
        elif before.origin == "linked" or (before.origin == "opening" and time.how != "play"):
            self.layers.front.document = replace(before, origin="opened")

    def _undo(self, undo: Undo) -> None:
        stack = self.undo_stack
        if undo.how == "retract":
            if undo.gesture is not None and undo.gesture == self._gesture:
                self._show(stack.retract(), self.now())
            return
        self.player.pause()
        if undo.how == "redo" and stack.can_redo:
            self._show(stack.redo(now := self.now()), now)
        # In the middle of a move, it is the move that Undo takes back.
        elif undo.how == "undo" and stack.can_undo and not (self.floating and self.floating.lifted):
            earlier = stack.undo(now := self.now())
            self._show(earlier, stack.furthest(now))

    def _switch(self, layer: Layer) -> None:
        front, comparison = self.layers.front, self.comparison
        if layer is front:
            return
        self.player.pause()
        before = self.now()
        if comparison and layer is comparison.other:
            comparison.release()
        self._load(layer.document, before)
        if comparison and layer is comparison.other:
            self.comparison = comparison.turned_to(front)
        if layer.document.world.rule != before.world.rule:
            self.floating = None  # Its states may mean nothing there.
        front.document = _as_one_of_several(before)
        self.on_leave(front.document)
        layer.document = _as_one_of_several(layer.document)
        self.layers.front, self._gesture = layer, None
        self.edition += 1

    def _checkpoint(self, gesture: Gesture, *, is_time: bool = False) -> Document | None:
        """Let undo come back to the board as it is now, unless this gesture is still going on."""
        if gesture is not None and gesture == self._gesture:
            return None
        before, self._gesture = self.now(), gesture
        self.undo_stack.record(before, is_time=is_time)
        self.timeline.keep(before.world)
        return before

    def _load(self, after: Document, before: Document) -> None:
        try:
            self.engine.start_loading(after.world)
        except LifeError:  # In the browser, what another rule needs may fail to download.
            self.engine.start_loading(before.world)
            raise

    def _show(self, after: Document, before: Document) -> None:
        self._load(after, before)
        self._become(after, before)
        self.timeline.keep(after.world)
        self._gesture = None

    def _become(self, after: Document, before: Document) -> None:
        if after.id != before.id:
            self.on_leave(before)
        elif before.origin != "opening":
            after = _as_work(after)  # What has been undone may have been saved.
        front = self.layers.front
        if not runs_alike(after.world, self.loaded):
            front.timeline = Timeline(after.record)
        front.timeline.follow(after.record)
        front.document = _as_one_of_several(after) if len(self.layers.open) > 1 else after
        front.ids.add(after.id)
        self.edition += 1

    # The other boards

    def close(self, layer: Layer) -> None:
        others = [each for each in self.layers.open if each is not layer]
        if not others:
            raise LifeError("cancelled")
        if self.comparison and layer in (self.comparison.other, self.layers.front):
            self.compare(None)
        if layer is self.layers.front:
            self.apply(Switch(others[max(0, self.layers.open.index(layer) - 1)]))
        self.layers.close(layer)

    def compare(self, comparison: "Comparison | None") -> None:
        if self.comparison and not self.comparison.has_run:
            self.comparison.abandon()
        self._release_other()
        self.comparison = comparison

    def _release_other(self) -> None:
        if comparison := self.comparison:
            before = comparison.other.document
            comparison.release()
            if comparison.other.document is not before:
                self.on_leave(comparison.other.document)

    def documents(self) -> dict[Layer, Document]:
        """Each of the open boards, as it is shown."""
        self._release_other()
        return {each: each.document for each in self.layers.open} | {self.layers.front: self.now()}

    def follow(self, deadline: float) -> None:
        """Bring a board whose time is linked to the front's generation."""
        old = self.comparison
        if old and old.has_run and old.followed_id != self.document.id:
            self.compare(old.turned_to(old.other))  # It keeps what it has run with the last one.
        try:
            if self.comparison:
                self.comparison.follow(self.engine, self.document.id, deadline)
        except Exception:
            self.compare(None)  # Or every frame would fail.
            raise

    # Time

    def advance(self, generations: int, gesture: Gesture = None) -> Task[None]:
        check_generation(self.engine.generation + generations)
        if not generations:
            self.player.pause()
            return
        yield from self.snapshot_prepared(gesture)
        self.apply(Time("step", gesture))
        run = pasting.run_for(self.engine, self.loaded, generations)
        yield from self.timeline.watching(self.engine, run)

    def seek(self, generation: int, gesture: Gesture = None) -> Task[None]:
        """Go to a generation of the timeline, or past its end."""
        if generation < self.timeline.first:
            raise LifeError("time.before", generation=generation, first=self.timeline.first)
        check_generation(generation)
        self.player.pause()
        if generation != self.engine.generation:
            yield from self.snapshot_prepared(gesture)
            self.apply(Time("seek", gesture))
            yield from self.timeline.seek(self.engine, self.loaded, generation)

    def _begin_run(self) -> None:
        if self._run != self.player.runs:
            self._run = self.player.runs
            self.apply(Time("play"))

    def play_to(self, generation: int) -> Task[None]:
        """As if the player had got there."""
        self._begin_run()
        if generation < self.engine.generation:
            self._loop()
        left = max(0, generation - self.engine.generation)
        return pasting.run_for(self.engine, self.loaded, left)

    def _loop(self) -> None:
        """Back to the start, unless the user's edits would be left behind."""
        start = self.document.start
        if self.document.record == timeline.beginning(start):
            self.engine.start_loading(
                replace(self.loaded, pattern=start.pattern, generation=start.generation)
            )

    def play_slice(self, deadline: float) -> None:
        """Work on the step that the player owes."""
        engine, player, notes = self.engine, self.player, self.notes
        if self._holds or (self._run != player.runs and not engine.prepare_snapshot(deadline)):
            return
        self._begin_run()
        if not self.timeline.catch_up(engine, deadline):
            return
        if player.must_loop(engine.generation, notes):  # It had stopped there.
            self._loop()
        before, started = engine.generation, monotonic()
        pasting.advance(engine, self.loaded, player.allowance(before, notes), deadline)
        player.went(before, engine.generation, notes)
        self.timeline.worked(monotonic() - started)
        if player.must_loop(engine.generation, notes):
            self._loop()

    # What the ops share

    def select(self, box: Rect | None) -> None:
        self.layers.front.document = replace(self.document, selection=on_board(box, self.loaded))

    def selected(self) -> Task[tuple[Clip, Pattern]]:
        """The selection with its cells, and the cells outside it."""
        if not (box := self.document.selection):
            raise LifeError("selection.none")
        pattern = self.engine.snapshot().pattern
        return (yield from in_slices(lambda: split(pattern, box)))

    def selected_marks(self) -> Carried:
        box = self.document.selection
        return Carried.of(self.engine.snapshot(), box) if box else Carried()

    def put(
        self, pattern: Pattern, selection: Rect | None, comments: Comments | None = None
    ) -> Task[list[Message]]:
        """Edit the board to have these cells and notes, and say if some cells lay outside it."""
        before = self.now()
        comments = before.world.comments if comments is None else comments
        world = replace(before.world, pattern=pattern, comments=comments)
        after, lost = yield from stage(in_slices(lambda: _edited(before, world, selection)), 1, 1)
        self.apply(Edit(after))
        return lost

    def convert(
        self, convert: Callable[[World], tuple[World, list[Message]]]
    ) -> Task[list[Message]]:
        """`convert` is run `in_slices`."""
        before = self.now()
        after, notices = yield from in_slices(lambda: before.converted(convert))
        self.apply(Edit(after))
        return notices

    def use_engine(self, name: str) -> None:
        old, self.engine = self.engine, pool.take(self.now().world, name)
        pool.give_back(old)

    def raster(self, view: Viewport) -> bytearray:
        if self.previewed:
            return rasterise(tree_of(self.previewed.pattern), view)
        return self.engine.raster(view)


def notes_in(document: Document) -> Notes | None:
    world = document.world
    return notes_of(world.comments, document.start) if has_script(world) else None


def _edited(
    before: Document, world: World, selection: Rect | None
) -> tuple[Document, list[Message]]:
    world, lost = keep_on_board(world)
    selection = on_board(selection, world)
    if world == before.world:
        return replace(before, selection=selection), lost
    if world.pattern == before.world.pattern:
        return replace(before.annotated(world.comments), selection=selection), lost
    after = before.edited(world, selection)
    # To empty the board is to clear it, however that is done.
    return after if world.pattern else replace(after.forked(), origin="opened"), lost


def _as_work(document: Document) -> Document:
    """The opening board is not saved, until the user has made something of it."""
    return replace(document, origin="opened") if document.origin == "opening" else document


def _as_one_of_several(document: Document) -> Document:
    """Even a link that was only looked at must be one that the next visit can start on."""
    return document if document.origin == "edited" else replace(document, origin="opened")
