"""Keeping room in the pools of nodes and leaves: growing their tables, and collecting garbage."""

from collections.abc import Callable, Iterator
from math import inf
from time import monotonic
from typing import TypeVar

from life.engines.compiled.machine import Machine, NoRoomError, Pool
from life.engines.kernels import layout as at

T = TypeVar("T")

_FIRST_SLOTS = 2**16
_PIECE = 50_000
"""Records handled between two looks at the clock."""
_CLEARED_AT_ONCE = 2**23
_WORTH_COLLECTING = 2**20
"""A pool with fewer records than this just grows."""


class Pools:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._both = (machine.nodes, machine.leaves)
        self._chores: Iterator[None] = iter(())
        self.root = 0
        """The one node that a collection must keep."""
        self.collections = 0
        self.most_slots = 0
        self.is_sound = True
        """False for good if an interrupt breaks off a chore."""
        for pool in self._both:
            for field in (at.POOL_START, at.POOL_CURSOR, at.POOL_HIGH):
                machine[pool.header + field] = pool.start
            machine[pool.header + at.POOL_RECORD] = pool.record_bytes
            machine[pool.header + at.POOL_TABLE] = pool.table
            machine[pool.header + at.POOL_COUNT] = 0
            self._chores = self._rehash(pool, _FIRST_SLOTS)
            self.tidy()

    def count(self, pool: Pool) -> int:
        return self._machine[pool.header + at.POOL_COUNT]

    def _limit(self, pool: Pool) -> int:
        return self._machine[pool.header + at.POOL_LIMIT]

    def _slots(self, pool: Pool) -> int:
        return self._machine[pool.header + at.POOL_MASK] // 4 + 1

    def _full_pool(self) -> Pool:
        return max(self._both, key=lambda pool: self.count(pool) / self._limit(pool))

    @property
    def is_at_cap(self) -> bool:
        pool = self._full_pool()
        return self._limit(pool) == pool.capacity

    def tidy(self, deadline: float = inf) -> bool:
        """Work on pending chores. Nothing may be added to the pools until this returns True."""
        was_sound, self.is_sound = self.is_sound, False
        is_done = all(monotonic() <= deadline for _ in self._chores)
        self.is_sound = was_sound
        return is_done

    def make_room(self, *, work_at_stake: bool = False, keep_futures: bool = True) -> None:
        """Queue what will make room in the full pool. A collection loses unfinished work, so with
        work at stake it is the last resort."""
        pool = self._full_pool()
        if self.is_at_cap or (self.count(pool) >= _WORTH_COLLECTING and not work_at_stake):
            self._chores = self._collect(keep_futures)
        else:
            self._chores = self._rehash(
                pool, self._slots(pool) * (2 if self.count(pool) > 2**20 else 4)
            )

    def reserve(self, nodes: int, leaves: int) -> None:
        """Grow ahead of a large addition, to spare it the restarts."""
        for pool, more in zip(self._both, (nodes, leaves), strict=True):
            wanted = self.count(pool) + more
            if wanted > self._limit(pool) and more > self._limit(pool) // 4:
                self.tidy()
                self._chores = self._rehash(pool, 1 << (2 * wanted).bit_length())
                self.tidy()

    def with_room(self, work: Callable[[], T]) -> T:
        """Do some work that adds to the pools, starting it again whenever they fill."""
        has_tried_everything = False
        collections = self.collections
        while True:
            self.tidy()
            result = work()
            if not self._machine.take_stop():
                return result
            if has_tried_everything and self.is_at_cap:
                raise NoRoomError
            has_tried_everything |= self.is_at_cap
            self.make_room(
                work_at_stake=self.collections > collections, keep_futures=not self.is_at_cap
            )

    def _collect(self, keep_futures: bool) -> Iterator[None]:
        machine = self._machine
        self.collections += 1
        for keep in (1, 0) if keep_futures else (0,):
            for pool in self._both:
                machine.call("start_marking", pool.header)
            machine.call("mark", self.root)
            while machine.call("go_on_marking", keep, _PIECE):
                yield
            if all(self.count(pool) <= pool.capacity // 2 for pool in self._both):
                break
        for pool in self._both:
            is_crowded = self.count(pool) > self._limit(pool) // 2
            yield from self._rehash(pool, self._slots(pool) * (2 if is_crowded else 1))

    def _rehash(self, pool: Pool, slots: int) -> Iterator[None]:
        machine, slots = self._machine, min(slots, pool.most_slots)
        self.most_slots = max(self.most_slots, slots)
        machine[pool.header + at.POOL_MASK] = 4 * (slots - 1)
        machine[pool.header + at.POOL_LIMIT] = min(pool.capacity, slots * 3 // 4)
        for done in range(0, 4 * slots, _CLEARED_AT_ONCE):
            machine.call("clear_memory", pool.table + done, min(_CLEARED_AT_ONCE, 4 * slots - done))
            yield
        record = pool.start
        while record := machine.call("rehash", pool.header, record, _PIECE):
            yield
