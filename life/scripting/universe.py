"""The board as a script has it: cheap to step, to edit cell by cell, and to switch between them."""

from dataclasses import replace
from functools import cache

from life.engines import choice
from life.engines.engine import Engine
from life.engines.running import run_for
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern
from life.rules.rule import LIFE
from life.scripting.sketch import Sketch
from life.tasks import finish
from life.world import World

_SLIGHT_WORK = 1000
"""Cells times generations that plain Python finishes before a compiled engine has loaded them."""


@cache
def _engine(_purpose: str, name: str = choice.DEFAULT) -> Engine:
    """Engines are kept from run to run, since each one reserves a great deal of memory."""
    return choice.start(name, World())


def evolved(world: World, generations: int) -> Pattern:
    """A world's cells so much later, without disturbing the board's own engine."""
    is_slight = world.rule == LIFE and world.pattern.population * generations <= _SLIGHT_WORK
    engine = _engine("aside", "python" if is_slight else choice.DEFAULT)
    engine.load(world)
    finish(run_for(engine, generations))
    return engine.snapshot().pattern


def _is_edit(world: World, old: World) -> bool:
    """Whether it has the same cells, or else only adds some or takes some away."""
    cells = world.pattern
    if cells == old.pattern:
        return True
    is_alike = (world.generation, world.name) == (old.generation, old.name)
    shared = cells & old.pattern
    return is_alike and bool(shared) and shared in (cells, old.pattern)


class Universe:
    """Only one can be in use at a time."""

    loaded: World
    """Its cells and generation may be out of date."""
    _engine: Engine | None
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
            self.loaded, self._engine = replace(self.loaded, pattern=cells), None
        return self.loaded

    @world.setter
    def world(self, world: World) -> None:
        self.loaded = world
        self.states, self.limits = world.rule.states, world.topology.rect
        self.is_bounded = not world.topology.is_infinite_plane
        self._engine = self._sketch = None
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
        on_board = area and area.overlap(self.limits)
        self.selection = on_board if on_board and on_board.area else None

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

    def new_start(self) -> World | None:
        """Where Reset leads if this is a new document, or None if it goes on from the given one.

        Editing the start and then running makes a new one too, as the old start leads elsewhere.
        """
        start = self.world if self.generation == self.start.generation else self.start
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
            engine = _engine("board")
            engine.load(self.loaded)
            self._engine = engine
        finish(run_for(self._engine, generations))

    def check_cell(self, x: int, y: int) -> None:
        if self.is_bounded and not self.limits.holds(x, y):
            raise LifeError("script.cellOutside", x=x, y=y, board=self.loaded.topology)

    def check_state(self, state: int) -> None:
        if not 0 <= state < self.states:
            rule = self.loaded.rule
            raise LifeError("state.range", state=state, rule=rule, highest=rule.states - 1)
