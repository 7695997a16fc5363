"""The board that the user is working on, with its engine and its history."""

from collections.abc import Callable, Hashable
from itertools import count

from life.app.history import History, Moment
from life.app.record import Edit, Record, beginning, is_full, nodes_apart, until
from life.app.timeline import Timeline
from life.engines import choice
from life.errors import LifeError, Message
from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.render.raster import Viewport, rasterise
from life.tasks import Task
from life.world import World, check_generation


def _runs_alike(one: World, other: World) -> bool:
    return (one.rule, one.topology) == (other.rule, other.topology)


class Workspace:
    def __init__(self, engine_name: str = choice.DEFAULT) -> None:
        self.loaded = World()
        """The world as last given to the engine. Only its cells and generation go out of date."""
        self.engine_name = engine_name
        self.engine = choice.start(engine_name, self.loaded)
        self.history = History()
        self.timeline = Timeline()
        self.edition = 0
        """Goes up with every change that is not the passing of generations."""
        self.loads = 0
        """Goes up when the board is replaced, and so is no continuation of the last one."""
        self.changes = 0
        """Goes up when the world changes other than by stepping."""
        self.document = 0
        self.on_switch: Callable[[Moment], None] = lambda _: None
        """Called before the board gives way to another document."""
        self.selection: Rect | None = None
        self.previewed: World | None = None
        self._start = self.loaded
        self._documents = count(1)
        self._gesture: Hashable = None
        """What made the latest undo step, if more of it may follow."""

    @property
    def start_generation(self) -> int:
        return self._start.generation

    def now(self) -> Moment:
        world = self.engine.snapshot()
        # Edits made before the first step belong to the starting position.
        start = world if world.generation == self.start_generation else self._start
        return Moment(world, start, self.document, self.selection, self.timeline.record)

    def _show(self, moment: Moment) -> None:
        if moment.document != self.document:
            self.on_switch(moment)
        self.engine.load(moment.world)
        if moment.document != self.document or not _runs_alike(moment.world, self.loaded):
            self.timeline = Timeline()
        self.loaded, self._start, self.document, self.selection, record = moment
        self.timeline.follow(record or beginning(moment.world))
        self.timeline.keep(moment.world)
        self.previewed = None
        self.edition += 1
        self.loads += 1
        self.changes += 1
        self._gesture = None

    def preview(self, world: World | None) -> None:
        """Let frames show another world in place of the board, until this is given None."""
        self.previewed = world
        self.edition += 1

    def raster(self, view: Viewport) -> bytearray:
        if self.previewed:
            return rasterise(tree_of(self.previewed.pattern), view)
        return self.engine.raster(view)

    def checkpoint(self, gesture: Hashable = None) -> None:
        """Let undo come back to the board as it is now, unless this gesture is still going on."""
        if gesture is None or gesture != self._gesture:
            before = self.now()
            self._start = before.start
            self.history.record(before)
            self.timeline.keep(before.world)
        self._gesture = gesture

    def retract(self, gesture: Hashable) -> None:
        """Take back a gesture that turned out to be the start of another."""
        if gesture == self._gesture:
            self._show(self.history.retract())

    def change_to(self, moment: Moment) -> None:
        before = self.now()
        if (moment.world, moment.start) != (before.world, before.start):
            self._show(moment)
            self.history.record(before)

    def count_from(self, number: int) -> None:
        """A restarted worker must not repeat numbers that the page has already seen."""
        self.edition = self.loads = number
        self._documents = count(number)

    def begin(self, world: World, start: World | None = None, *, unedited: bool = False) -> None:
        """Like `open`, but with nothing to undo."""
        self._show(self._new_document(world, start or world, unedited))
        self.history = History()

    def open(self, world: World, start: World | None = None, *, unedited: bool = False) -> None:
        """`unedited` says that the rule alone led from the start to this world."""
        self.change_to(self._new_document(world, start or world, unedited))

    def _new_document(self, world: World, start: World, unedited: bool) -> Moment:
        record = beginning(start if unedited else world)
        return Moment(world, start, next(self._documents), None, record)

    def restart_from(self, world: World) -> None:
        self.change_to(Moment(world, world, self.document))

    def edit(self, world: World, selection: Rect | None) -> None:
        """Go on from another world, as one undo step. Reset leads where it did, if that is past."""
        before = self.now()
        is_later = world.generation > before.start.generation
        start = before.start if is_later and _runs_alike(world, before.world) else world
        record: Record = ()
        if start is not world and world.generation >= before.world.generation:
            nodes = nodes_apart(world.pattern, before.world.pattern)
            past = until(before.record, before.world.generation)
            record = (*past, Edit(world.generation, world.pattern, None, nodes))
        record = () if is_full(record) else record
        self.change_to(Moment(world, start, self.document, selection, record))
        self.selection = selection

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        """Change a few cells, after a checkpoint."""
        engine = self.engine
        engine.patch(erase, draw)
        edit = Edit(engine.generation, draw, erase, nodes_apart(erase, Pattern()))
        record = (*until(self.timeline.record, engine.generation), edit)
        if engine.generation == self.start_generation:
            self._start = engine.snapshot()
        if engine.generation == self.timeline.first or is_full(record):
            record = beginning(engine.snapshot())
        self.timeline.follow(record)
        self.edition += 1
        self.changes += 1

    def leave_future(self) -> None:
        """Before stepping: the rule alone decides what comes next, not edits once made there."""
        self.timeline.follow(until(self.timeline.record, self.engine.generation))

    def seek(self, generation: int, gesture: Hashable = None) -> Task[None]:
        """Go to a generation of the timeline, or past its end."""
        if generation < self.timeline.first:
            raise LifeError("time.before", generation=generation, first=self.timeline.first)
        check_generation(generation)
        if generation != self.engine.generation:
            self.checkpoint(gesture)
            self.loads += 1
            yield from self.timeline.seek(self.engine, self.loaded, generation)

    def reset(self) -> None:
        start = self.now().start
        self.change_to(Moment(start, start, self.document, self.selection))

    def convert(self, edit: Callable[[World], tuple[World, list[Message]]]) -> list[Message]:
        """Change the starting position likewise, so Reset keeps the new rule, board or name."""
        before = self.now()
        world, notices = edit(before.world)
        start = world if before.start is before.world else edit(before.start)[0]
        kept = (before.selection, before.record) if _runs_alike(world, before.world) else (None, ())
        self.change_to(Moment(world, start, self.document, *kept))
        return notices

    def undo(self) -> None:
        if self.history.can_undo:
            self._show(self.history.undo(self.now()))

    def redo(self) -> None:
        if self.history.can_redo:
            self._show(self.history.redo(self.now()))

    def use_engine(self, name: str) -> None:
        self.engine = choice.start(name, self.engine.snapshot())
        self.engine_name = name
