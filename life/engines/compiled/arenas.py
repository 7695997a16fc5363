"""Keeping room in the arenas of nodes and leaves: growing their tables, and collecting garbage."""

from collections.abc import Callable, Iterator
from math import inf
from time import monotonic
from typing import TypeVar

from life.engines.compiled.machine import Arena, Machine, NoRoomError
from life.engines.kernels import layout as at
from life.tasks import Task, at_once, finish

T = TypeVar("T")

_FIRST_SLOTS = 2**16
_PIECE = 50_000
"""Records handled between two looks at the clock."""
_CLEARED_AT_ONCE = 2**23
_WORTH_COLLECTING = 2**20
"""An arena with fewer records than this just grows."""


class Arenas:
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
        for arena in self._both:
            for field in (at.ARENA_START, at.ARENA_CURSOR, at.ARENA_HIGH):
                machine[arena.header + field] = arena.start
            machine[arena.header + at.ARENA_RECORD] = arena.record_bytes
            machine[arena.header + at.ARENA_TABLE] = arena.table
            machine[arena.header + at.ARENA_COUNT] = 0
            self._chores = self._rehash(arena, _FIRST_SLOTS)
            self.tidy()

    def count(self, arena: Arena) -> int:
        return self._machine[arena.header + at.ARENA_COUNT]

    def span(self, arena: Arena) -> int:
        """The records up to the furthest that has been used."""
        end = max(self._machine[arena.header + it] for it in (at.ARENA_CURSOR, at.ARENA_HIGH))
        return (end - arena.start) // arena.record_bytes

    def _limit(self, arena: Arena) -> int:
        return self._machine[arena.header + at.ARENA_LIMIT]

    def _slots(self, arena: Arena) -> int:
        return self._machine[arena.header + at.ARENA_MASK] // 4 + 1

    def _full_arena(self) -> Arena:
        return max(self._both, key=lambda arena: self.count(arena) / self._limit(arena))

    @property
    def is_at_cap(self) -> bool:
        arena = self._full_arena()
        return self._limit(arena) == arena.capacity

    def tidy(self, deadline: float = inf) -> bool:
        """Work on pending chores. Nothing may be added to the arenas until this returns True."""
        was_sound, self.is_sound = self.is_sound, False
        is_done = all(monotonic() <= deadline for _ in self._chores)
        self.is_sound = was_sound
        return is_done

    def drop_chores(self) -> None:
        """For arenas that are not used again."""
        self._chores = iter(())

    def _tidied(self) -> Task[None]:
        while not self.tidy(deadline=0):
            yield 0

    def make_room(self, *, work_at_stake: bool = False, keep_futures: bool = True) -> None:
        """Queue what will make room in the full arena. A collection loses unfinished work, so with
        work at stake it is the last resort."""
        arena = self._full_arena()
        if self.is_at_cap or (self.count(arena) >= _WORTH_COLLECTING and not work_at_stake):
            self._chores = self._collect(keep_futures)
        else:
            self._chores = self._rehash(
                arena, self._slots(arena) * (2 if self.count(arena) > 2**20 else 4)
            )

    def reserve(self, nodes: int, leaves: int) -> Task[None]:
        """Grow ahead of a large addition, to spare it the restarts."""
        for arena, more in zip(self._both, (nodes, leaves), strict=True):
            wanted = self.count(arena) + more
            if wanted > self._limit(arena) and more > self._limit(arena) // 4:
                yield from self._tidied()
                self._chores = self._rehash(arena, 1 << (2 * wanted).bit_length())
                yield from self._tidied()

    def with_room(self, work: Callable[[], T]) -> T:
        """Do some work that adds to the arenas, starting it again whenever they fill."""
        return finish(self.in_slices(lambda: at_once(work)))

    def in_slices(self, work: Callable[[], Task[T]]) -> Task[T]:
        """The same for a task, which must end at once when a kernel has stopped."""
        has_tried_everything = False
        collections = self.collections
        while True:
            yield from self._tidied()
            result = yield from work()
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
            for arena in self._both:
                machine.call("start_marking", arena.header)
            machine.call("mark", self.root)
            while machine.call("go_on_marking", keep, _PIECE):
                yield
            if all(self.count(arena) <= arena.capacity // 2 for arena in self._both):
                break
        for arena in self._both:
            is_crowded = self.count(arena) > self._limit(arena) // 2
            yield from self._rehash(arena, self._slots(arena) * (2 if is_crowded else 1))

    def _rehash(self, arena: Arena, slots: int) -> Iterator[None]:
        machine, slots = self._machine, min(slots, arena.most_slots)
        self.most_slots = max(self.most_slots, slots)
        machine[arena.header + at.ARENA_MASK] = 4 * (slots - 1)
        machine[arena.header + at.ARENA_LIMIT] = min(arena.capacity, slots * 3 // 4)
        for done in range(0, 4 * slots, _CLEARED_AT_ONCE):
            machine.call(
                "clear_memory", arena.table + done, min(_CLEARED_AT_ONCE, 4 * slots - done)
            )
            yield
        record = arena.start
        while record := machine.call("rehash", arena.header, record, _PIECE):
            yield
