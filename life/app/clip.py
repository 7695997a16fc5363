"""Cells that are off the board for a while: on the clipboard, or floating on their way back."""

from dataclasses import replace
from typing import NamedTuple

from life.app import describe_rule
from life.app.symmetry import TURNS, turned_box, turned_into
from life.engines import choice
from life.engines.running import run_for
from life.geometry import Rect
from life.pattern import Pattern
from life.tasks import Task
from life.world import World


class Clip(NamedTuple):
    pattern: Pattern
    box: Rect
    """Holds the cells, and the margin that a paste in copy mode clears."""

    def turned(self, how: str) -> "Clip":
        box = turned_box(self.box, TURNS[how])
        return Clip(turned_into(self.pattern, self.box, TURNS[how], box), box)

    def shifted(self, dx: int, dy: int) -> "Clip":
        box = self.box._replace(x=self.box.x + dx, y=self.box.y + dy)
        return Clip(self.pattern.shift(dx, dy), box)

    def pasted_on(self, board: Pattern, mode: str) -> Pattern:
        if mode == "xor":
            return board ^ self.pattern
        return (board - board.crop(self.box) if mode == "copy" else board) | self.pattern


def evolved(world: World, generations: int) -> Task[Pattern]:
    """The cells so much later, to be put back on a board whose generation has not moved."""
    # An odd generation of a rule that alternates is drawn inverted, and would not fit in.
    if describe_rule.rule(world.rule)["alternates"]:
        generations += generations % 2
    engine = choice.start(choice.DEFAULT, replace(world, generation=world.generation % 2))
    yield from run_for(engine, generations)
    return engine.snapshot().pattern
