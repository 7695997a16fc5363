"""The `hashlife` engine, for the infinite plane.

When memory fills during a jump, the garbage is collected and the jump starts again. If that is
not enough, the jumps get shorter.
"""

from math import inf
from time import monotonic

from life.engines.compiled.machine import NoRoomError
from life.engines.compiled.resident import TreeEngine
from life.engines.compiled.selector import RateMeter
from life.engines.compiled.store import StoredTree
from life.engines.kernels import layout as at
from life.quadtree.nodes import check_level
from life.rules.rule import definition_of
from life.world import World, check_generation

_FUEL = 4_000
"""The fewest futures worked out between two looks at the clock."""


class HashLifeEngine(TreeEngine):
    name = "hashlife"

    def adopt(self, world: World, tree: StoredTree, generation: int) -> None:
        self._world = world
        self._alternates = definition_of(world.rule).alternates
        self._meter = RateMeter()
        self._covered = 0
        self._ceiling: float = inf
        self._arrive(tree, generation)

    def _arrive(self, tree: StoredTree, generation: int) -> None:
        super()._arrive(tree, generation)
        self._begin_jump(0)

    def _begin_jump(self, power: int) -> None:
        self._power = power
        self._seconds = 0.0
        self._work = 0
        self._setbacks = 0
        self._paused_at: int | None = None
        """How many collections there had been when the jump paused. One more, and it restarts."""

    @property
    def rate(self) -> float:
        return self._meter.rate(1 << self._power, self._seconds)

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        check_generation(target)
        while self.generation < target:
            if not self._tree.address:
                self.generation = target
                return
            # No jump is longer than the way already come, so progress shows from the start.
            longest = min(target - self.generation, max(self._covered, 8))
            power = int(min(longest.bit_length() - 1, self._ceiling))
            if power != self._power:
                self._begin_jump(power)
            self._work_on_jump(deadline)
            if monotonic() > deadline:
                return

    def _work_on_jump(self, deadline: float) -> None:
        store, machine, power = self._store, self._machine, self._power
        if not store.arenas.tidy(deadline):
            return
        started = monotonic()
        level = max(self._tree.level, power + 1) + 2
        paused_at, self._paused_at = self._paused_at, None
        if paused_at != store.arenas.collections:
            machine.call("start_jump", store.expanded(self._tree, level).address)
        parity = self.generation % 2 * self._alternates
        fuel = self._fuel_for(deadline - started)
        is_unfinished = machine.call("go_on_jumping", level, power, parity, fuel)
        self._work += fuel if is_unfinished else fuel - machine[at.FUEL]
        self._seconds += monotonic() - started
        if is_unfinished:
            self._paused_at = store.arenas.collections
        elif machine.take_stop():
            self._make_room()
        else:
            tree = store.trimmed(StoredTree(machine[at.JUMPER], level - 1))
            check_level(tree.level)
            self._finish_jump(tree)

    def _fuel_for(self, seconds: float) -> int:
        """Each return to Python is slow, as the kernels have pushed it out of the cache."""
        if self._work < _FUEL or seconds <= 0:
            return _FUEL
        return _FUEL + int(min(8 * _FUEL, seconds / (self._seconds + 1e-4) * self._work))

    def _finish_jump(self, tree: StoredTree) -> None:
        generations = 1 << self._power
        self._meter.record(generations, self._seconds)
        self._covered += generations
        if self._power == self._ceiling and self._work < self._machine.leaves.capacity // 8:
            self._ceiling += 1
        self._arrive(tree, self.generation + generations)

    def _make_room(self) -> None:
        arenas = self._store.arenas
        if arenas.is_at_cap:
            self._setbacks += 1
            if self._setbacks > 2 and not self._power:
                raise NoRoomError
            if self._setbacks > 1 and self._power:
                self._ceiling = self._power - 1
        # While jumps still double, each builds on all that the last ones learnt.
        is_speeding_up = self._covered < 8 << self._power
        arenas.make_room(
            work_at_stake=is_speeding_up or self._work > arenas.count(self._machine.nodes) // 16,
            keep_futures=self._setbacks < 2 or self._power > 0,
        )
