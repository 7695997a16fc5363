"""First light's engine: the rule's own circuit, on the smallest grid that holds the cells."""

from dataclasses import replace
from math import inf
from time import monotonic

from life.engines.engine import Engine
from life.geometry import Rect
from life.rules.rule import definition_of
from life.world import World

_LARGEST_AREA = 400**2
_MARGIN = 8
"""Room to grow on the plane, and so the most generations that one grid serves."""


class LightEngine(Engine):
    name = "python"

    def load(self, world: World) -> None:
        self._world = world
        self.generation = world.generation

    def snapshot(self) -> World:
        return self._world

    def _room(self) -> Rect | None:
        board, cells = self._world.topology.rect, self._world.pattern.bounds
        around = (cells or Rect(0, 0, 0, 0)).grown(_MARGIN)
        room = around if board.covers(around.grown(1)) else board
        return room if room.area <= _LARGEST_AREA else None

    @property
    def can_advance(self) -> bool:
        definition = definition_of(self._world.rule)
        is_plain = definition.states.is_plain and not definition.counting
        pastes = any("PASTE" in line for line in self._world.comments)
        return is_plain and not pastes and self._room() is not None

    def advance(self, generations: int, deadline: float = inf) -> None:
        """It also stops when the pattern has grown too large."""
        from life.engines.flat import FlatGrid  # The first picture comes sooner without.

        target = self.generation + generations
        while self.generation < target and (room := self._room()):
            grid, end = FlatGrid(self._world, room), min(target, self.generation + _MARGIN)
            for done in range(end - self.generation):
                grid.step(self.generation + done)
            self.load(replace(self._world, pattern=grid.pattern(), generation=end))
            if monotonic() > deadline:
                return
