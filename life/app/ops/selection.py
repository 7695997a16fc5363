"""The selected rectangle, and changes to what is in it. Each change is one undo step."""

from dataclasses import replace

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Pace, paced
from life.app.ops.editing_area import EditingArea
from life.editing.clip import evolved
from life.editing.soup import soup
from life.editing.symmetry import SYMMETRIES, TURNS, Turn, turned_box, turned_into
from life.engines import running
from life.errors import Message
from life.pattern import pattern_of
from life.quadtree import transform
from life.tasks import Task


class Ops(EditingArea):
    @paced(Pace.BETWEEN_STEPS)
    def set(self, box: dict[str, str] | None) -> None:
        self._workspace.selection = self._on_board(describe.rect_from(box) if box else None)

    @paced(Pace.BETWEEN_STEPS)
    def all(self) -> None:
        topology = self._workspace.loaded.topology
        cells = self._workspace.engine.bounds()
        self._workspace.selection = cells or (topology.rect if topology.is_finite else None)

    def shrink(self) -> None:
        box, inside, _ = self._parts()
        self._workspace.selection = inside.bounds or box

    def clear(self, outside: bool) -> Json:
        box, inside, around = self._parts()
        return self._change(inside if outside else around, box)

    def turn(self, how: Turn) -> Json:
        box, inside, outside = self._parts()
        new_box = turned_box(box, TURNS[how])
        return self._change(outside | turned_into(inside, box, TURNS[how], new_box), new_box)

    def invert(self, state: int) -> Json:
        """Empty cells get this state, and all others are emptied."""
        box, inside, outside = self._parts()
        return self._change(outside | pattern_of(transform.solid(box, state)) - inside, box)

    def fill(self, density: float, symmetry: str) -> Json:
        box, _, outside = self._parts()
        filled = SYMMETRIES[symmetry].box_within(box)
        notices = [Message("notice.squareFill")] if filled != box else []
        return self._change(outside | soup(box, density, symmetry), box, *notices)

    def advance(self, generations: str) -> Task[Json]:
        """As if nothing else were on the board. The selection grows to hold the result."""
        self._player.pause()
        box, inside, outside = self._parts()
        alone = replace(self._workspace.engine.snapshot(), pattern=inside)
        later = yield from evolved(alone, running.parse_generations(generations))
        return self._change(outside | later, box.joined(later.bounds or box))
