"""The `board` that every script is given. Its members are public."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import index

from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern
from life.scripting.context import ScriptContext
from life.world import World, check_cells


def _expect(value: object, kind: type, name: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"board.{name} must be a life.{kind.__name__}, not {type(value).__name__}")


class Board:
    __slots__ = ("_context",)  # A misspelt assignment must not pass for a change to the board.

    def __init__(self, context: Callable[[], ScriptContext]) -> None:
        self._context = context

    @property
    def world(self) -> World:
        """The cells with their rule, board, generation and name."""
        return self._context().universe.world

    @world.setter
    def world(self, world: World) -> None:
        _expect(world, World, "world")
        check_cells(world)
        context = self._context()
        if world.rule != context.universe.loaded.rule:
            context.layer.colours = None
        context.universe.assign(world)

    @property
    def pattern(self) -> Pattern:
        """The cells alone."""
        return self.world.pattern

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        _expect(pattern, Pattern, "pattern")
        self.world = replace(self.world, pattern=pattern)

    @property
    def selection(self) -> Rect | None:
        return self._context().universe.selection

    @selection.setter
    def selection(self, area: Sequence[int] | None) -> None:
        self._context().universe.select(None if area is None else Rect(*map(index, area)))

    def run(self, generations: int = 1) -> None:
        """Advance the board."""
        if index(generations) < 0:
            raise LifeError("generation.negative")
        self._context().universe.run(generations)

    def fit(self) -> None:
        """Bring all of the cells into view."""
        context = self._context()
        context.layer.view = context.layer.view.fitting(context.universe.bounds())

    def show(self, message: object = None) -> None:
        """Draw the board now, and put a message on the status line."""
        context = self._context()
        if message is not None:
            context.user.show(str(message))
        context.user.see(context)

    def __repr__(self) -> str:
        world = self.world
        return (
            f"<board: {world.notation}, generation {world.generation},"
            f" population {world.pattern.population}>"
        )
