"""A rectangle of cells taken off a board: what is selected, copied, or floating on its way back."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from life.editing.symmetry import TURNS, Turn, turned_box, turned_into
from life.engines import pool
from life.geometry import Rect
from life.pattern import Pattern, pattern_of
from life.quadtree import transform
from life.rules.rule import definition_of
from life.tasks import Task
from life.world import World

PasteMode: TypeAlias = Literal["or", "xor", "copy"]


class Clip(NamedTuple):
    pattern: Pattern
    box: Rect
    """Holds the cells, and the margin that a paste in copy mode clears."""

    def turned(self, how: Turn, new_box: Rect | None = None) -> "Clip":
        """About its centre, unless it is given the box to fill."""
        box = new_box or turned_box(self.box, TURNS[how])
        return Clip(turned_into(self.pattern, self.box, TURNS[how], box), box)

    def shifted(self, dx: int, dy: int) -> "Clip":
        box = self.box._replace(x=self.box.x + dx, y=self.box.y + dy)
        return Clip(self.pattern.shift(dx, dy), box)

    def inverted(self, state: int) -> "Clip":
        """Empty cells get this state, and all others are emptied."""
        return Clip(pattern_of(transform.solid(self.box, state)) - self.pattern, self.box)

    def pasted_on(self, pattern: Pattern, mode: PasteMode = "or") -> Pattern:
        if mode == "xor":
            return pattern ^ self.pattern
        return (split(pattern, self.box)[1] if mode == "copy" else pattern) | self.pattern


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
