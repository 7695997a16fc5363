"""A reaction's envelope: every cell that has been alive, in any generation."""

from dataclasses import replace
from math import inf
from time import monotonic

from life.analysis.orbits import period_unit
from life.analysis.runner import MEMORY
from life.engines import pool
from life.engines.engine import Engine
from life.geometry import Rect
from life.pattern import Pattern, tree_of, with_states
from life.render.raster import Viewport, rasterise
from life.rules.rule import Rule, definition_of
from life.world import World

_TRAIL = 2
"""History's state for a cell that was once alive."""


class EnvelopeEngine(Engine):
    """Runs a world as any engine does, and keeps its envelope. Loading another generation of the
    same rule and board adds to that, so edits can be replayed on it.

    This one looks at every generation, until the board repeats.
    """

    def __init__(self, world: World, envelope: Pattern) -> None:
        self._envelope = envelope
        self._inner = pool.take(self._entered(world), cap=MEMORY)
        self.generation = world.generation

    def close(self) -> None:
        pool.give_back(self._inner)

    def _entered(self, world: World) -> World:
        """Take note of a world's cells, and return what the inner engine is to hold."""
        self._mark, self._marked_for, self._must_look = world, 1, True
        self._note(world)
        return world

    def _note(self, world: World) -> None:
        states = definition_of(world.rule).states
        live = with_states(world.pattern, states.is_alive) if states.count > 2 else world.pattern
        self._envelope |= live

    def load(self, world: World) -> None:
        self._envelope = self.envelope()
        self._inner.load(self._entered(world))
        self.generation = world.generation

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target:
            self._inner.advance(1 if self._must_look else target - self.generation, deadline)
            if self._inner.generation > self.generation and self._must_look:
                self._look(self._inner.snapshot())
            self.generation = self._inner.generation
            if monotonic() > deadline:
                return

    def _look(self, world: World) -> None:
        """Brent's way of finding a cycle: the mark moves on at doubling intervals."""
        self._note(world)
        age = world.generation - self._mark.generation
        self._must_look = world.pattern != self._mark.pattern or age % period_unit(world.rule) > 0
        if age >= self._marked_for:
            self._mark, self._marked_for = world, 2 * age

    def snapshot(self) -> World:
        return self._inner.snapshot()

    def envelope(self) -> Pattern:
        return self._envelope

    def envelope_bounds(self) -> Rect | None:
        return self._envelope.bounds

    def envelope_raster(self, view: Viewport) -> bytearray:
        """Its bytes are 0 outside the envelope."""
        return rasterise(tree_of(self._envelope), view)


class _HistoryEngine(EnvelopeEngine):
    """Lets the rule's History variant keep the envelope, so that HashLife can jump."""

    def _entered(self, world: World) -> World:
        self._rule, self._must_look = world.rule, False
        history = Rule(definition_of(world.rule).variants["history"])
        trail = with_states(self._envelope, lambda _: _TRAIL)
        return replace(world, pattern=trail | world.pattern, rule=history)

    def snapshot(self) -> World:
        world = self._inner.snapshot()
        live = with_states(world.pattern, lambda state: state != _TRAIL)
        return replace(world, pattern=live, rule=self._rule)

    def envelope(self) -> Pattern:
        return with_states(self._inner.snapshot().pattern, bool)

    def envelope_bounds(self) -> Rect | None:
        return self._inner.bounds()

    def envelope_raster(self, view: Viewport) -> bytearray:
        return self._inner.raster(view)


def envelope_engine(world: World, envelope: Pattern | None = None) -> EnvelopeEngine:
    """It goes on from an earlier envelope, if one is given. Close it after use."""
    definition = definition_of(world.rule)
    has_history = definition.states.is_plain and "history" in definition.variants
    return (_HistoryEngine if has_history else EnvelopeEngine)(world, envelope or Pattern())
