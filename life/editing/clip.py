"""A rectangle of cells taken off a board: what is selected, copied, or floating on its way back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from life import limits
from life.editing.notes import Carried
from life.editing.seams import wrapped
from life.editing.symmetry import TURNS, Turn, hexagonal_turn, square_turn, turned_box, turned_into
from life.engines import pool
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern, pattern_of
from life.quadtree import transform
from life.quadtree.memos import in_slices
from life.rules.rule import Rule, definition_of
from life.tasks import T, Task
from life.topology import Topology
from life.world import World

PasteMode: TypeAlias = Literal["or", "xor", "copy"]
_PLANE = Topology()
_CELLS_A_NODE = 256


class Clip(NamedTuple):
    pattern: Pattern
    box: Rect
    """Holds the cells, and the margin that a paste in copy mode clears."""

    def turned(self, how: Turn, new_box: Rect | None = None) -> "Clip":
        """About its centre, unless it is given the box to fill."""
        box = new_box or turned_box(self.box, TURNS[how])
        return Clip(turned_into(self.pattern, self.box, TURNS[how], box), box)

    def worked_on(self, work: Callable[[], T], passes: int = 1) -> Task[T]:
        """Transformations that go over these cells so many times, done in slices."""
        nodes = min(self.pattern.population, self.box.area // _CELLS_A_NODE)
        return in_slices(work, passes * nodes)

    def turning(self, marks: Carried, how: Turn, rule: Rule) -> Task[tuple["Clip", Carried]]:
        return self.worked_on(lambda: turned_on_grid(self, marks, how, rule), passes=2)

    def shifted(self, dx: int, dy: int) -> "Clip":
        box = self.box._replace(x=self.box.x + dx, y=self.box.y + dy)
        return Clip(self.pattern.shift(dx, dy), box)

    def inverted(self, state: int) -> "Clip":
        """Empty cells get this state, and all others are emptied."""
        return Clip(pattern_of(transform.solid(self.box, state)) - self.pattern, self.box)

    def pasted_on(
        self, pattern: Pattern, mode: PasteMode = "or", board: Topology = _PLANE
    ) -> Pattern:
        """On a board with joined edges, it goes round them."""
        cells = wrapped(self.pattern, board)
        if mode == "copy" and board.kind == "P":
            pattern = split(pattern, self.box)[1]
        elif mode == "copy":
            pattern -= wrapped(pattern_of(transform.solid(self.box, 1)), board)
        return pattern ^ cells if mode == "xor" else pattern | cells


def turned_on_grid(clip: Clip, marks: Carried, how: Turn, rule: Rule) -> tuple[Clip, Carried]:
    """By one of the symmetries of the rule's grid, so that the cells go on working."""
    box = clip.box
    if not definition_of(rule).hexagonal:
        turned = clip.turned(how)
        return turned, marks.moved(square_turn(how, box, turned.box))
    if clip.pattern.population > limits.TURNED_HEXAGONS:
        raise LifeError("turn.tooLarge", limit=f"{limits.TURNED_HEXAGONS:,}")
    centre = left, top = box.x + box.width // 2, box.y + box.height // 2
    cells = {hexagonal_turn(how, centre, (x, y)): state for x, y, state in clip.pattern.cells()}
    # The box keeps its middle cell, so that turning back returns to the same place.
    across, down = (
        max((abs(it[axis] - centre[axis]) for it in cells), default=0) for axis in (0, 1)
    )
    box = Rect(left - across, top - down, 2 * across + 1, 2 * down + 1) if cells else box
    return Clip(Pattern(cells), box), marks.moved(lambda spot: hexagonal_turn(how, centre, spot))


def split(pattern: Pattern, box: Rect) -> tuple[Clip, Pattern]:
    """What is inside the box, and what is outside."""
    inside = pattern.crop(box)
    return Clip(inside, box), pattern - inside


def on_board(box: Rect | None, world: World) -> Rect | None:
    """The part of a box that lies on the world's board, if any does."""
    part = box and box.overlap(world.topology.rect)
    return part if part and part.area else None


def evolved(world: World, generations: int) -> Task[Pattern]:
    """The cells so much later, to be put back on a board whose generation has not moved."""
    # An odd generation of a rule that alternates is drawn inverted, and would not fit in.
    if definition_of(world.rule).alternates:
        generations += generations % 2
    phase = replace(world, generation=world.generation % 2)
    return (yield from pool.evolve(phase, generations)).pattern
