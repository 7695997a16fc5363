"""The engine that others are tested against: every cell, one at a time.

Conway's rule goes through `life.step`, the code that the exercise is about, and any other rule
through `Rule.next_state`. To reach across an endless plane, the board is taken a tile at a time.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from math import inf
from time import monotonic

from life import limits, step
from life.engines.engine import Engine
from life.errors import LifeError
from life.geometry import Point, Rect
from life.pattern import pattern_of
from life.quadtree.builder import TreeBuilder
from life.rules.neighbourhood import OFFSETS
from life.rules.rule import LIFE, definition_of
from life.tasks import Job, Task
from life.topology import Topology
from life.world import World

_TILE = 8


class ReferenceEngine(Engine):
    name = "reference"

    def load(self, world: World) -> None:
        self._world = world
        self._unfinished: Job[World] | None = None
        self.generation = world.generation

    def snapshot(self) -> World:
        return self._world

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target:
            job, self._unfinished = self._unfinished or Job(_next_world(self._world)), None
            if job.work(deadline):
                self.load(job.result)
            else:
                self._unfinished = job
            if monotonic() > deadline:
                return


def _next_world(world: World) -> Task[World]:
    if world.pattern.population > limits.REFERENCE_CELLS:
        raise LifeError("limit.reference", limit=limits.REFERENCE_CELLS)
    topology, radius = world.topology, world.rule.radius
    side = max(_TILE, radius)
    cells: dict[Point | None, int] = {}
    tiles: set[Point] = set()
    for x, y, state in world.pattern.cells():
        cells[x, y] = state
        tiles.update(_tiles_that_see(x, y, topology, radius, side))
        yield 0
    if definition_of(world.rule).fills_empty_space:
        left, top, _, _ = board = topology.rect
        if board.area > limits.REFERENCE_CELLS:
            raise LifeError("limit.reference", limit=limits.REFERENCE_CELLS)
        tiles.update(
            (x // side, y // side)
            for x in range(left, board.right)
            for y in range(top, board.bottom)
        )

    builder = TreeBuilder()
    for column, row in tiles:
        tile = Rect(column * side, row * side, side, side).overlap(topology.rect)
        seen, rows = tile.grown(radius), []
        for y in range(seen.y, seen.bottom):
            rows.append([cells.get(topology.source(x, y), 0) for x in range(seen.x, seen.right)])
            yield 0
        for y, states in enumerate((yield from _next_interior(rows, world)), tile.y):
            builder.add_row(tile.x, y, bytes(states))
    root = yield from builder.build()
    return replace(world, pattern=pattern_of(root), generation=world.generation + 1)


def _tiles_that_see(x: int, y: int, topology: Topology, radius: int, side: int) -> Iterable[Point]:
    def tiles(offsets: Iterable[Point]) -> set[Point]:
        near = (topology.source(x + dx, y + dy) for dx, dy in offsets)
        return {(cell[0] // side, cell[1] // side) for cell in near if cell}

    if radius == 1:
        return tiles(OFFSETS.values())
    # Wider rules run only on boards whose rows and columns stay straight across the edges.
    reach = range(-radius, radius + 1)
    columns = {column for column, _ in tiles((dx, 0) for dx in reach)}
    return product(columns, {row for _, row in tiles((0, dy) for dy in reach)})


def _next_interior(board: step.Board, world: World) -> Task[step.Board]:
    """The next states of all but the outer cells, which are there only to be seen."""
    if world.rule == LIFE:
        step.gameOfLife(board)
        return [row[1:-1] for row in board[1:-1]]
    side = 2 * world.rule.radius + 1
    interior: step.Board = []
    for y in range(len(board) - side + 1):
        interior.append([])
        for x in range(len(board[0]) - side + 1):
            square = [row[x : x + side] for row in board[y : y + side]]
            interior[y].append(world.rule.next_state(square, world.generation))
            yield 0
    return interior
