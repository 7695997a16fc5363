"""The board as a script has it: cheap to step, to edit cell by cell, and to switch between them."""

from dataclasses import replace

from life.editing.clip import on_board
from life.engines import pool
from life.engines.engine import Engine
from life.errors import LifeError
from life.formats.pasting import run_for
from life.geometry import Rect
from life.pattern import Pattern
from life.scripting.sketch import Sketch
from life.tasks import finish
from life.world import World


def _is_edit(world: World, old: World) -> bool:
    """Whether it has the same cells, or else only adds some or takes some away."""
    cells = world.pattern
    if cells == old.pattern:
        return True
    is_alike = (world.generation, world.name) == (old.generation, old.name)
    shared = cells & old.pattern
    return is_alike and bool(shared) and shared in (cells, old.pattern)


class Universe:
    loaded: World
    """Its cells and generation may be out of date."""
    _engine: Engine | None = None
    _sketch: Sketch | None

    def __init__(self, world: World, start: World, selection: Rect | None) -> None:
        self._given, self._given_start = world, start
        self._is_replaced = False
        self.start = start
        """Where `reset` leads, once the board has left that generation."""
        self.selection = selection
        self.world = world

    @property
    def world(self) -> World:
        if self._engine and self._engine.generation != self.loaded.generation:
            self.loaded = self._engine.snapshot()
        if self._sketch and (cells := self._sketch.pattern()) != self.loaded.pattern:
            self.loaded = replace(self.loaded, pattern=cells)
            self.release_engine()
        return self.loaded

    @world.setter
    def world(self, world: World) -> None:
        self.loaded = world
        self.states, self.limits = world.rule.states, world.topology.rect
        self.is_bounded = not world.topology.is_infinite_plane
        self._sketch = None
        self.release_engine()
        self.select(self.selection)

    @property
    def pattern(self) -> Pattern:
        return self.world.pattern

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        self.world = replace(self.loaded, pattern=pattern, generation=self.generation)

    @property
    def generation(self) -> int:
        return (self._engine or self.loaded).generation

    @property
    def sketch(self) -> Sketch:
        if not self._sketch:
            self._sketch = Sketch(self.pattern)
        return self._sketch

    def population(self) -> int:
        if self._engine and not self._sketch:
            return self._engine.population()
        return self.pattern.population

    def bounds(self) -> Rect | None:
        return self._engine.bounds() if self._engine and not self._sketch else self.pattern.bounds

    def select(self, area: Rect | None) -> None:
        self.selection = on_board(area, self.loaded)

    def open(self, world: World) -> None:
        self.selection = None
        self.world = self.start = world
        self._is_replaced = True

    def assign(self, world: World) -> None:
        """Go on from a world that the script has made: as an edit, or else as a new document."""
        if world == self._given:
            self.start, self._is_replaced = self._given_start, False
        elif world != self.start and not _is_edit(world, self.world):
            self.start, self._is_replaced = world, True
        elif world.generation < self.start.generation:
            self.start = world
        self.world = world

    def present_start(self) -> World:
        return self.world if self.generation == self.start.generation else self.start

    def new_start(self) -> World | None:
        """Where Reset leads if this is a new document, or None if it goes on from the given one.

        Editing the start and then running makes a new one too, as the old start leads elsewhere.
        """
        start = self.present_start()
        if (self.world, start) == (self._given, self._given_start):
            return None
        has_other_past = start != self._given_start and self.generation > start.generation
        return start if self._is_replaced or has_other_past else None

    def run(self, generations: int) -> None:
        if self.generation == self.start.generation:
            self.start = self.world  # Edits made before the first step belong to the start.
        elif self._sketch:
            self.loaded = self.world
        self._sketch = None
        if not self._engine:
            self._engine = pool.take(self.loaded)
        finish(run_for(self._engine, self.loaded, generations))

    def rest(self) -> None:
        """Keep all that has been run, and no engine."""
        self.loaded = self.world
        self.release_engine()

    def release_engine(self) -> None:
        """Generations that have been run since `world` was last read go with it."""
        if self._engine:
            pool.give_back(self._engine)
        self._engine = None

    def check_cell(self, x: int, y: int) -> None:
        if self.is_bounded and not self.limits.holds(x, y):
            raise LifeError("script.cellOutside", x=x, y=y, board=self.loaded.topology)

    def check_state(self, state: int) -> None:
        if not 0 <= state < self.states:
            rule = self.loaded.rule
            raise LifeError("state.range", state=state, rule=rule, highest=rule.states - 1)
