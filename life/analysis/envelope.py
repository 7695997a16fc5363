"""A reaction's envelope: every cell that has been alive, in any generation."""

from dataclasses import replace
from math import inf
from time import monotonic
from typing import cast

from life.analysis.fate import without_history
from life.analysis.orbits import period_unit
from life.analysis.runner import MEMORY
from life.engines import choice, pool
from life.engines.engine import Engine
from life.engines.running import caught_up, snapshot_of
from life.geometry import Rect
from life.pattern import Pattern, tree_of, with_states
from life.quadtree.memos import in_slices
from life.render.raster import Viewport, rasterising, viewport_over
from life.rules.rule import Rule, definition_of
from life.tasks import Job, Task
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
        self._envelope, self._has_trail = envelope or Pattern(), False
        self._inner_name = name
        self._inner: Engine | None = None
        self._chore: Job[None] | None = None
        """Whoever needs the cells finishes it."""
        self.start_loading(world)

    def close(self) -> None:
        self._chore = None  # It is a cycle, which would keep its nodes.
        if self._inner:
            pool.give_back(self._inner)

    @property
    def _at_work(self) -> Engine:
        self.catch_up(inf)
        return cast("Engine", self._inner)

    @property
    def has_chore(self) -> bool:
        return bool(self._chore)

    def catch_up(self, deadline: float) -> bool:
        chore, self._chore = self._chore, None
        if chore and not chore.work(deadline):
            self._chore = chore
        return not self._chore

    def load(self, world: World) -> None:
        self.start_loading(world)
        self.catch_up(inf)

    def start_loading(self, world: World) -> None:
        self.catch_up(inf)
        self._rule, self.generation = world.rule, world.generation
        self._chore = Job(self._loading(world))

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        def patching(inner: Engine) -> Task[None]:
            held = yield from snapshot_of(inner)
            world = yield from in_slices(lambda: self._without_trail(held))
            cells = yield from in_slices(lambda: world.pattern - erase | draw)
            yield from self._loading(replace(world, pattern=cells))

        self._chore = Job(patching(self._at_work))

    def _loading(self, world: World) -> Task[None]:
        if self._inner and self._has_trail:
            self._envelope = (yield from snapshot_of(self._inner)).pattern
        entered = yield from in_slices(lambda: self._entered(world))
        if self._inner:
            self._inner.start_loading(entered)
        else:
            self._inner = pool.take(entered, self._inner_name, cap=MEMORY)
        yield from caught_up(self._inner)
        self._has_trail = not self._must_look

    def _entered(self, world: World) -> World:
        """Start from a world, and return what the inner engine is to hold."""
        world = without_history(world)
        definition = definition_of(world.rule)
        history = definition.variants.get("history") if definition.states.is_plain else None
        self._must_look = not history
        if history:
            trail = with_states(self._envelope, lambda _: _TRAIL)
            return replace(world, pattern=trail | world.pattern, rule=Rule(history))
        self._mark, self._marked_for = world, 1
        self._note(world)
        return world

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target and self.catch_up(deadline):
            inner = self._at_work
            inner.advance(1 if self._must_look else target - self.generation, deadline)
            if inner.generation > self.generation and self._must_look:
                self._chore = Job(self._looking(inner))
            self.generation = inner.generation
            if monotonic() > deadline:
                return

    def _note(self, world: World) -> None:
        """A dying cell has been alive, but a wall has not."""
        definition, cells = definition_of(world.rule), world.pattern
        if definition.base:
            cells = with_states(cells, definition.states.is_alive)
        self._envelope = cells | self._envelope

    def _looking(self, inner: Engine) -> Task[None]:
        """Brent's way of finding a cycle: the mark moves on at doubling intervals."""
        world = yield from snapshot_of(inner)
        yield from in_slices(lambda: self._note(world))
        age = world.generation - self._mark.generation
        self._must_look = world.pattern != self._mark.pattern or age % period_unit(world.rule) > 0
        if age >= self._marked_for:
            self._mark, self._marked_for = world, 2 * age

    def prepare_snapshot(self, deadline: float, *, wants_nodes: bool = False) -> bool:
        is_loaded = self.catch_up(deadline)
        return is_loaded and self._at_work.prepare_snapshot(deadline, wants_nodes=wants_nodes)

    def snapshot(self) -> World:
        return self._without_trail(self._at_work.snapshot())

    def _without_trail(self, world: World) -> World:
        cells = world.pattern
        if self._has_trail:
            cells = with_states(cells, lambda state: state != _TRAIL)
        return replace(world, pattern=cells, rule=self._rule)

    def envelope(self) -> Pattern:
        """Its states mean nothing."""
        inner = self._at_work
        return inner.snapshot().pattern if self._has_trail else self._envelope

    def envelope_within(self, area: Rect, shrink: int) -> Task[tuple[Viewport, bytearray]]:
        """No more of the area than the envelope takes up, which may be nothing."""
        yield from caught_up(self)
        inner, envelope = self._has_trail and self._inner, self._envelope
        bounds = inner.bounds() if inner else envelope.bounds
        view = viewport_over(area.overlap(bounds or Rect(0, 0, 0, 0)), shrink)
        if not view.rect.area:
            return view, bytearray()
        drawing = inner.rasterising(view) if inner else rasterising(tree_of(envelope), view)
        return view, (yield from drawing)
