"""Sharing out a search's soups, and adding up what comes back.

Finds are added in the order of their soups. So the totals are always those of the first so many,
however the batches were cut and whichever ended first, and a search resumes from that number alone.
"""

from life import limits
from life.soups.batches import LARGEST_BATCH, Batch, Finds
from life.soups.results import Search, joined, unstarted

_BATCH_SECONDS = 0.3


class Schedule:
    def __init__(self, found: Search, goal: int, workers: int) -> None:
        self.found, self.goal, self.workers = found, goal, workers
        self._next = found.soups
        self._size = 1
        self._early: dict[int, Search] = {}

    @property
    def is_done(self) -> bool:
        return self.found.soups >= self.goal

    def next_batch(self) -> Batch | None:
        """None once all are given out. The last ones are small, so that workers end together."""
        if (left := self.goal - self._next) <= 0:
            return None
        first, lifespans = self._next, [*self.found.longest.values()]
        self._next += min(self._size, -(-left // self.workers))
        shortest = min(lifespans) if len(lifespans) == limits.LONGEST_SOUPS else -1
        return Batch(unstarted(self.found), first, self._next - first, shortest)

    def add(self, finds: Finds) -> None:
        fitting = int(finds.found.soups * _BATCH_SECONDS / max(finds.seconds, 1e-3))
        # One slow soup, or a few quick ones, say little about the next.
        self._size = max(1, self._size // 2, min(fitting, 4 * self._size, LARGEST_BATCH))
        self._early[finds.first] = finds.found
        while following := self._early.pop(self.found.soups, None):
            self.found = joined(self.found, following)
