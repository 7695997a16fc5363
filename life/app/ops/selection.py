"""The selected rectangle, and changes to what is in it. Each change is one undo step."""

from dataclasses import replace

from life.app.describe import Changed
from life.app.protocol import Area, Timing, command
from life.editing.clip import evolved
from life.editing.hexagons import HexagonalSymmetry, symmetry_on_grid
from life.editing.soup import soup
from life.editing.symmetry import Turn
from life.engines import running
from life.errors import Message
from life.geometry import Rect
from life.notes.notes import cells_under
from life.quadtree.memos import in_slices
from life.tasks import Task


class Ops(Area):
    @command(Timing.BETWEEN_STEPS)
    def set(self, box: Rect | None) -> None:
        self.workspace.select(box)

    @command(Timing.BETWEEN_STEPS)
    def all(self) -> None:
        topology = self.workspace.loaded.topology
        engine, notes = self.workspace.engine, self.workspace.notes
        cells = engine.bounds()
        for cell in cells_under(notes.marks if notes else (), engine.generation):
            cells = cell.joined(cells or cell)
        self.workspace.select(cells or (topology.rect if topology.is_finite else None))

    @command(reads_cells=True)
    def shrink(self) -> Task[None]:
        clip, _ = yield from self.workspace.selected()
        self.workspace.select(clip.pattern.bounds or clip.box)

    @command(reads_cells=True)
    def clear(self, outside: bool) -> Task[Changed]:
        clip, around = yield from self.workspace.selected()
        marks, world = self.workspace.selected_marks(), self.workspace.engine.snapshot()
        comments = marks.alone_in(world) if outside else marks.taken_from(world.comments)
        return Changed(
            (yield from self.workspace.put(clip.pattern if outside else around, clip.box, comments))
        )

    @command(reads_cells=True)
    def turn(self, how: Turn) -> Task[Changed]:
        clip, outside = yield from self.workspace.selected()
        world = self.workspace.engine.snapshot()
        turned, marks = yield from clip.turning(self.workspace.selected_marks(), how, world.rule)
        cells = yield from clip.worked_on(lambda: turned.pasted_on(outside, board=world.topology))
        return Changed((yield from self.workspace.put(cells, turned.box, marks.put_on(world))))

    @command(reads_cells=True)
    def invert(self, state: int) -> Task[Changed]:
        clip, outside = yield from self.workspace.selected()
        cells = yield from clip.worked_on(lambda: clip.inverted(state).pasted_on(outside))
        return Changed((yield from self.workspace.put(cells, clip.box)))

    @command(reads_cells=True)
    def fill(self, density: float, symmetry: str) -> Task[Changed]:
        (_, box), outside = yield from self.workspace.selected()
        rule = self.workspace.loaded.rule
        if isinstance(group := symmetry_on_grid(symmetry, rule), HexagonalSymmetry):
            notices = [Message("notice.hexagonalFill")]
        else:
            notices = [Message("notice.squareFill")] * (group.box_within(box) != box)
        filled = yield from soup(box, density, symmetry, rule)
        cells = yield from in_slices(lambda: outside | filled)
        return Changed(notices + (yield from self.workspace.put(cells, box)))

    @command(reads_cells=True)
    def advance(self, generations: str) -> Task[Changed]:
        """As if nothing else were on the board. The selection grows to hold the result."""
        self.workspace.player.pause()
        (inside, box), outside = yield from self.workspace.selected()
        alone = replace(self.workspace.engine.snapshot(), pattern=inside)
        later = yield from evolved(alone, running.parse_generations(generations))
        cells = yield from in_slices(lambda: outside | later)
        return Changed((yield from self.workspace.put(cells, box.joined(later.bounds or box))))
