"""A borrowed engine, and the budget that it works within."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import or_
from time import monotonic, process_time
from typing import NamedTuple

from life.engines import pool
from life.engines.engine import Engine
from life.engines.running import SLICE_SECONDS, snapshot_of
from life.pattern import Pattern
from life.quadtree.memos import in_slices
from life.tasks import Job, T, Task
from life.world import World

MEMORY = 2**28
"""A quarter of what the board's own engine may take beside it."""
_STINT_SECONDS = 0.002
_STEADY_REACH = 64
"""How far a steady run lets a pattern spread before it is counted again."""
_STEADY_WORK = 100_000_000
"""The cells times generations that a steady run takes for a second."""


class Budget(NamedTuple):
    generations: int
    seconds: float
    cells: int
    """The population up to which a growing pattern is followed."""


class OverBudgetError(Exception):
    pass


class Runner:
    """Takes any world of one run forward, and remembers how far the run has been seen."""

    def __init__(self, start: World, budget: Budget) -> None:
        self.start = start
        self.latest = start
        """The furthest world that has been examined."""
        self.looked = start.generation
        self.growth: Fraction | None = None
        """The steady rate, once that is known. It is the answer if time then runs out."""
        self.last = start.generation + budget.generations
        self.spent = 0.0
        """Seconds of the processor's time, so that a busy machine gives the same answers."""
        self._budget = budget
        self._engine: Engine | None = None
        self._holds: World | None = None

    def within_budget(self, task: Task[T]) -> Task[T | None]:
        """The task's result, or None if the budget ran out first."""
        job = Job(task)
        try:
            while self.spent < self._budget.seconds:
                began = process_time()
                if job.work(monotonic() + _STINT_SECONDS):
                    return job.result
                self._charge(process_time() - began)
                seen = (self.looked - self.start.generation) / (self._budget.generations or 1)
                yield min(1, max(seen, self.spent / self._budget.seconds))
        except OverBudgetError:
            pass
        finally:
            job.close()
            if self._engine:
                pool.give_back(self._engine)
            self._engine = self._holds = None
        return None

    def _charge(self, seconds: float) -> None:
        self.spent += seconds

    def _at(self, world: World) -> Engine:
        if not self._engine:
            self._engine = pool.take(world, cap=MEMORY)
        elif world is not self._holds:
            self._engine.start_loading(world)
        self._holds = None
        return self._engine

    def _advance(self, engine: Engine, target: int, patience: float = float("inf")) -> Task[None]:
        until = self.spent + patience
        while engine.generation < target and self.spent <= until:
            engine.advance(target - engine.generation, monotonic() + SLICE_SECONDS)
            self.looked = max(self.looked, engine.generation)
            yield 0

    def _snapshot(self, engine: Engine) -> Task[World]:
        if engine.population() > max(self._budget.cells, 2 * self.start.pattern.population):
            raise OverBudgetError
        self._holds = yield from snapshot_of(engine)
        return self._holds

    def after(self, world: World, generations: int, patience: float = float("inf")) -> Task[World]:
        """The world so many generations on, or as far as it gets in `patience` seconds."""
        engine = self._at(world)
        yield from self._advance(engine, world.generation + generations, patience)
        return (yield from self._snapshot(engine))

    def population_after(self, world: World, generations: int) -> Task[int]:
        engine = self._at(world)
        yield from self._advance(engine, world.generation + generations)
        return engine.population()

    def populations(self, world: World, generations: int) -> Task[tuple[list[int], World]]:
        """The population now and after each generation, and the world at the end."""
        engine, counts = self._at(world), [world.pattern.population]
        for _ in range(generations):
            yield from self._advance(engine, engine.generation + 1)
            counts.append(engine.population())
        return counts, (yield from self._snapshot(engine))

    def envelope(self, world: World, horizon: int) -> Task[tuple[World, Pattern]]:
        """The world `horizon` generations on, and every cell occupied that long before or after.

        The past links a spark to what made it, and the future links things that are about to meet.
        """
        middle, visited = world, world.pattern
        for age in range(1, 2 * horizon + 1):
            world = yield from self.after(world, 1)
            visited = yield from in_slices(partial(or_, visited, world.pattern))
            middle = world if age == horizon else middle
        return middle, visited

    def earliest(self, known: World, holds: Callable[[World], Task[bool]]) -> Task[World]:
        """The first world of the run for which something holds that, once true, stays so."""
        before = self.start
        if (yield from holds(before)):
            return before
        while known.generation - before.generation > 1:
            middle = yield from self.after(before, (known.generation - before.generation) // 2)
            before, known = (before, middle) if (yield from holds(middle)) else (middle, known)
        return known


class SteadyRunner(Runner):
    """Counts work in place of seconds, so that it gives up at the same point on every machine."""

    has_outgrown = False

    def _charge(self, seconds: float) -> None:
        pass

    def _advance(self, engine: Engine, target: int, patience: float = float("inf")) -> Task[None]:
        until, longest = self.spent + patience, max(1, _STEADY_REACH // self.start.rule.radius)
        while engine.generation < target and self.spent <= until:
            generations = min(longest, target - engine.generation)
            yield from super()._advance(engine, engine.generation + generations)
            population = engine.population()
            self.spent += generations * population / _STEADY_WORK
            self.has_outgrown = population > self._budget.cells
            if self.has_outgrown or self.spent >= self._budget.seconds:
                raise OverBudgetError
