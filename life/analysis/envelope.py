"""A reaction's envelope: every cell that has been alive, in any generation."""

from dataclasses import replace
from math import inf
from time import monotonic

from life.analysis.fate import without_history
from life.analysis.orbits import period_unit
from life.analysis.runner import MEMORY
from life.engines import choice, pool
from life.engines.engine import Engine
from life.geometry import Rect
from life.pattern import Pattern, tree_of, with_states
from life.render.raster import Viewport, rasterise
from life.rules.rule import Rule, definition_of
from life.world import World

_TRAIL = 2
"""History's state for a cell that was once alive."""


class EnvelopeEngine(Engine):
    """Runs a world, less its trails and marks, and keeps its envelope. Loading another generation
    of the same rule and board adds to that, so edits can be replayed on it.

    Where it can, it lets the rule's History variant keep the envelope, so that HashLife can jump.
    Otherwise it looks at every generation, until the board repeats. Close it after use.
    """

    def __init__(
        self, world: World, envelope: Pattern | None = None, name: str = choice.DEFAULT
    ) -> None:
        self._envelope = envelope or Pattern()
        self._inner = pool.take(self._entered(world), name, cap=MEMORY)

    def close(self) -> None:
        pool.give_back(self._inner)

    def load(self, world: World) -> None:
        self._envelope = self.envelope()
        self._inner.start_loading(self._entered(world))

    def _entered(self, world: World) -> World:
        """Start from a world, and return what the inner engine is to hold."""
        self._rule, self.generation = world.rule, world.generation
        world = without_history(world)
        definition = definition_of(world.rule)
        history = definition.variants.get("history") if definition.states.is_plain else None
        self._has_trail, self._must_look = bool(history), not history
        if history:
            trail = with_states(self._envelope, lambda _: _TRAIL)
            return replace(world, pattern=trail | world.pattern, rule=Rule(history))
        self._mark, self._marked_for = world, 1
        self._note(world)
        return world

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target:
            self._inner.advance(1 if self._must_look else target - self.generation, deadline)
            if self._inner.generation > self.generation and self._must_look:
                self._look(self._inner.snapshot())
            self.generation = self._inner.generation
            if monotonic() > deadline:
                return

    def _note(self, world: World) -> None:
        """A dying cell has been alive, but a wall has not."""
        definition, cells = definition_of(world.rule), world.pattern
        if definition.base:
            cells = with_states(cells, definition.states.is_alive)
        self._envelope = cells | self._envelope

    def _look(self, world: World) -> None:
        """Brent's way of finding a cycle: the mark moves on at doubling intervals."""
        self._note(world)
        age = world.generation - self._mark.generation
        self._must_look = world.pattern != self._mark.pattern or age % period_unit(world.rule) > 0
        if age >= self._marked_for:
            self._mark, self._marked_for = world, 2 * age

    def prepare_snapshot(self, deadline: float, *, wants_nodes: bool = False) -> bool:
        return self._inner.prepare_snapshot(deadline, wants_nodes=wants_nodes)

    def snapshot(self) -> World:
        world = self._inner.snapshot()
        cells = world.pattern
        if self._has_trail:
            cells = with_states(cells, lambda state: state != _TRAIL)
        return replace(world, pattern=cells, rule=self._rule)

    def envelope(self) -> Pattern:
        """Its states mean nothing."""
        return self._inner.snapshot().pattern if self._has_trail else self._envelope

    def envelope_bounds(self) -> Rect | None:
        return self._inner.bounds() if self._has_trail else self._envelope.bounds

    def envelope_raster(self, view: Viewport) -> bytearray:
        if self._has_trail:
            return self._inner.raster(view)
        return rasterise(tree_of(self._envelope), view)
