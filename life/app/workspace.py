"""The board that the user is working on, with its engine and its history."""

from collections.abc import Callable, Sequence
from itertools import count, pairwise

from life import limits
from life.app.history import History, Moment
from life.engines import choice
from life.errors import LifeError, Message
from life.geometry import Point, Rect, line
from life.pattern import Pattern, tree_of
from life.render.raster import Viewport, rasterise
from life.world import World


class Workspace:
    def __init__(self, engine_name: str = choice.DEFAULT) -> None:
        self.loaded = World()
        """The world as last given to the engine. Only its cells and generation go out of date."""
        self.engine_name = engine_name
        self.engine = choice.start(engine_name, self.loaded)
        self.history = History()
        self.edition = 0
        """Goes up with every change that is not the passing of generations."""
        self.loads = 0
        """Goes up when the board is replaced, and so is no continuation of the last one."""
        self.document = 0
        self.selection: Rect | None = None
        self.previewed: World | None = None
        self._start = self.loaded
        self._documents = count(1)
        self._ink: dict[int, int] = {}
        """The state that the latest stroke draws with, under that stroke's number."""
        self._last_recorded_stroke: int | None = None

    @property
    def start_generation(self) -> int:
        return self._start.generation

    def now(self) -> Moment:
        world = self.engine.snapshot()
        # Edits made before the first step belong to the starting position.
        start = world if world.generation == self.start_generation else self._start
        return Moment(world, start, self.document, self.selection)

    def _show(self, moment: Moment) -> None:
        self.engine.load(moment.world)
        self.loaded, self._start, self.document, self.selection = moment
        self.previewed = None
        self.edition += 1
        self.loads += 1
        self._last_recorded_stroke = None

    def preview(self, world: World | None) -> None:
        """Let frames show another world in place of the board, until this is given None."""
        self.previewed = world
        self.edition += 1

    def raster(self, view: Viewport) -> bytearray:
        if self.previewed:
            return rasterise(tree_of(self.previewed.pattern), view)
        return self.engine.raster(view)

    def checkpoint(self) -> None:
        """Let undo come back to the board as it is now."""
        before = self.now()
        self._start = before.start
        self.history.record(before)
        self._last_recorded_stroke = None

    def change_to(self, moment: Moment) -> None:
        before = self.now()
        if (moment.world, moment.start) != (before.world, before.start):
            self._show(moment)
            self.history.record(before)

    def begin(self, world: World) -> None:
        """Start afresh, with nothing to undo."""
        self._show(Moment(world, world, next(self._documents)))
        self.history = History()

    def open(self, world: World) -> None:
        self.change_to(Moment(world, world, next(self._documents)))

    def restart_from(self, world: World) -> None:
        self.change_to(Moment(world, world, self.document))

    def edit(self, world: World, selection: Rect | None) -> None:
        """Go on from another world, as one undo step. Reset leads where it did, if that is past."""
        start = self.now().start
        is_later = world.generation > start.generation and world.notation == start.notation
        self.change_to(Moment(world, start if is_later else world, self.document, selection))
        self.selection = selection

    def reset(self) -> None:
        self.restart_from(self.now().start)

    def convert(self, edit: Callable[[World], tuple[World, list[Message]]]) -> list[Message]:
        """Change the starting position likewise, so Reset keeps the new rule, board or name."""
        before = self.now()
        world, notices = edit(before.world)
        start = world if before.start is before.world else edit(before.start)[0]
        self.change_to(Moment(world, start, self.document))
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

    def draw(self, stroke: int, path: Sequence[Point], state: int, *, toggle: bool) -> None:
        """Draw straight lines through the points. All parts of one stroke are one undo step.

        With `toggle`, a stroke that starts on a cell of this state erases instead.
        """
        if not 0 <= state < self.loaded.rule.states:
            rule = self.loaded.rule
            raise LifeError("state.range", state=state, rule=rule, highest=rule.states - 1)
        cells = {path[0]}
        for start, end in pairwise(path):
            if max(abs(end[0] - start[0]), abs(end[1] - start[1])) > limits.STROKE_CELLS:
                raise LifeError("limit.stroke", limit=limits.STROKE_CELLS)
            cells.update(line(start, end))
        board = self.loaded.topology.rect
        inked = [cell for cell in cells if board.holds(*cell)]
        if not inked:
            return
        if stroke not in self._ink:
            erases = toggle and self.engine.snapshot().pattern[path[0]] == state
            self._ink = {stroke: 0 if erases else state}
        if stroke != self._last_recorded_stroke:
            self.checkpoint()
            self._last_recorded_stroke = stroke
        self.engine.patch(Pattern(inked), Pattern(dict.fromkeys(inked, self._ink[stroke])))
        if self.engine.generation == self.start_generation:
            self._start = self.engine.snapshot()
        self.edition += 1

    def retract_stroke(self, stroke: int) -> None:
        """Remove a stroke that turned out to be the start of another gesture."""
        if stroke == self._last_recorded_stroke:
            self._show(self.history.retract())
