"""The fast engine in plain Python: brute force where cells are dense, HashLife elsewhere."""

from dataclasses import replace
from math import inf
from time import monotonic

from life import limits
from life.engines import edges, larger_than_life
from life.engines.engine import Engine
from life.engines.flat import FlatGrid
from life.engines.hashlife import HashLife, OutOfRoomError, OutOfTimeError
from life.geometry import Rect, centred
from life.pattern import Pattern, pattern_of, tree_of
from life.rules.rule import definition_of
from life.tasks import Job
from life.world import World, check_generation

_LARGEST_FLAT = 2100**2
"""Beyond this area, one generation or one picture would keep Pause waiting."""
_LARGEST_LOOKED_UP = 200**2
"""The same for a rule file, whose cells are taken one by one."""
_ALWAYS_FLAT = 600**2
"""A finite board up to this area is stepped whole, however few its cells."""
_DENSE = 200
"""A pattern is dense when its bounding box has at most this many cells for each live one."""
_MARGIN = 64
"""Room to grow around a dense pattern on the plane, and so the generations it runs there."""
_PLANE = centred(2**limits.PLANE_LEVEL, 2**limits.PLANE_LEVEL)
_LONG_RUN = 2**13
"""Runs this long go to HashLife even when dense, in the hope that the pattern repeats."""
_FEW_RESULTS = 20_000


class PythonEngine(Engine):
    name = "python"

    def __init__(self, capacity: int = 1_500_000) -> None:
        """`capacity` is the most results that HashLife may remember, at about 500 bytes each."""
        self._capacity = capacity
        self._hashlife: HashLife | None = None

    @property
    def holds_much_memory(self) -> bool:
        return self._hashlife is not None and self._hashlife.result_count > _FEW_RESULTS

    def load(self, world: World) -> None:
        self._world = world
        self.generation = world.generation
        self._flat: FlatGrid | None = None
        self._flat_until: float = 0
        self._reach = 0
        self._unfinished: Job[Pattern] | None = None

    def snapshot(self) -> World:
        if self._flat and self._world.generation != self.generation:
            self._arrive(self._flat.pattern(), self.generation)
        return self._world

    def population(self) -> int:
        return self._flat.population() if self._flat else self._world.pattern.population

    def bounds(self) -> Rect | None:
        return self._flat.bounds() if self._flat else self._world.pattern.bounds

    def _arrive(self, pattern: Pattern, generation: int) -> None:
        self._world = replace(self._world, pattern=pattern, generation=generation)
        self.generation = generation

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        check_generation(target)
        while self.generation < target:
            if definition_of(self._world.rule).counting:
                self._count(target, deadline)
            else:
                self._step_or_jump(target - self.generation, deadline)
            if monotonic() > deadline:
                return

    def _count(self, target: int, deadline: float) -> None:
        """One generation of Larger than Life, or a part of one."""
        job = self._unfinished or Job(larger_than_life.next_pattern(self._world))
        self._unfinished = None
        if job.work(deadline):
            alternates = definition_of(self._world.rule).alternates
            is_still = job.result == self._world.pattern and not (alternates and job.result)
            self._arrive(job.result, target if is_still else self.generation + 1)
        else:
            self._unfinished = job

    def _step_or_jump(self, remaining: int, deadline: float) -> None:
        if self.generation >= self._flat_until:
            self._choose(remaining)
        if self._flat:
            self._flat.step(self.generation)
            self.generation += 1
        else:
            self._jump(remaining, deadline)

    def _choose(self, remaining: int) -> None:
        world = self.snapshot()
        self._flat = None
        board, cells = world.topology.rect, world.pattern.bounds
        if not cells:
            return

        room = board.overlap(_PLANE)
        largest = _LARGEST_FLAT
        if definition_of(world.rule).is_looked_up:
            # Looking up is so slow that on the plane, remembering always pays.
            largest = _LARGEST_LOOKED_UP if world.topology.is_finite else 0

        def is_dense(rect: Rect) -> bool:
            return rect.area <= min(largest, _DENSE * world.pattern.population)

        if world.topology.is_finite and (
            board.area <= min(largest, _ALWAYS_FLAT) or is_dense(board)
        ):
            self._flat, self._flat_until = FlatGrid(world, board), inf
        elif remaining < _LONG_RUN and is_dense(cells) and room.covers(cells.grown(_MARGIN + 1)):
            self._flat = FlatGrid(world, cells.grown(_MARGIN))
            self._flat_until = self.generation + _MARGIN

    def _jump(self, remaining: int, deadline: float) -> None:
        """One HashLife jump. Each success doubles the next, so progress shows from the start."""
        world = self._world
        pattern, topology = world.pattern, world.topology
        if not pattern:
            self._arrive(pattern, self.generation + remaining)
            return
        if not self._hashlife or self._hashlife.rule != world.rule:
            self._hashlife = HashLife(world.rule, self._capacity)
        safe = remaining if topology.is_infinite_plane else edges.clearance(pattern, topology)
        if not safe:
            pattern = edges.with_ghosts(pattern, topology)
        power = min(self._reach, min(remaining, safe or 1).bit_length() - 1)
        try:
            root = self._hashlife.jump(tree_of(pattern), power, self.generation, deadline)
        except OutOfTimeError:
            return
        except OutOfRoomError:
            self._reach = max(0, power - 2)
            return
        pattern = pattern_of(root)
        self._arrive(
            pattern if safe else pattern.crop(topology.rect), self.generation + (1 << power)
        )
        self._reach = max(self._reach, power + 1)
