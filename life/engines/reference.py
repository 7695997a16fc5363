"""The engine that others are tested against: every cell, one at a time.

Conway's rule goes through `life.step`, the code that the exercise is about, and any other rule
through `Rule.next_state`. To reach across an endless plane, the board is taken a tile at a time.
"""

from dataclasses import replace
from math import inf
from time import monotonic

from life import limits, step
from life.engines.engine import Engine
from life.errors import LifeError
from life.geometry import Point, Rect
from life.pattern import pattern_of
from life.quadtree.builder import TreeBuilder
from life.rules.neighbourhood import OFFSETS
from life.rules.rule import LIFE
from life.tasks import Task
from life.world import World

_TILE = 8


class ReferenceEngine(Engine):
    name = "reference"

    def load(self, world: World) -> None:
        self._world = world
        self._unfinished: Task[World] | None = None
        self.generation = world.generation

    def snapshot(self) -> World:
        return self._world

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target:
            task, self._unfinished = self._unfinished or _next_world(self._world), None
            try:
                next(task)
                self._unfinished = task
            except StopIteration as finished:
                self.load(finished.value)
            if monotonic() > deadline:
                return


def _next_world(world: World) -> Task[World]:
    if world.pattern.population > limits.REFERENCE_CELLS:
        raise LifeError("limit.reference", limit=limits.REFERENCE_CELLS)
    source = world.topology.source
    cells: dict[Point | None, int] = {}
    tiles: set[Point] = set()
    for x, y, state in world.pattern.cells():
        cells[x, y] = state
        for dx, dy in OFFSETS.values():
            if near := source(x + dx, y + dy):
                tiles.add((near[0] // _TILE, near[1] // _TILE))
        yield 0

    builder = TreeBuilder()
    for column, row in tiles:
        tile = Rect(column * _TILE, row * _TILE, _TILE, _TILE).overlap(world.topology.rect)
        seen = tile.grown(1)
        board = [
            [cells.get(source(x, y), 0) for x in range(seen.x, seen.right)]
            for y in range(seen.y, seen.bottom)
        ]
        for y, states in enumerate(_next_interior(board, world), tile.y):
            builder.add_row(tile.x, y, bytes(states))
        yield 0
    root = yield from builder.build()
    return replace(world, pattern=pattern_of(root), generation=world.generation + 1)


def _next_interior(board: step.Board, world: World) -> step.Board:
    """The next states of all but the outermost cells, which are there only to be seen."""
    if world.rule == LIFE:
        step.gameOfLife(board)
        return [row[1:-1] for row in board[1:-1]]
    return [
        [
            world.rule.next_state([row[x : x + 3] for row in board[y : y + 3]], world.generation)
            for x in range(len(board[0]) - 2)
        ]
        for y in range(len(board) - 2)
    ]
