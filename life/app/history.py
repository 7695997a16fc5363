"""Undo and redo. Old worlds are simply kept: they share nearly all of their nodes."""

from collections import deque
from typing import NamedTuple

from life import limits
from life.geometry import Rect
from life.world import World


class Moment(NamedTuple):
    world: World
    start: World
    """Where Reset leads from here."""
    document: int
    """Counts the files and links that were opened. Edits and steps stay in the same document."""
    selection: Rect | None = None


class History:
    def __init__(self) -> None:
        self._past: deque[Moment] = deque(maxlen=limits.UNDO_STEPS)
        self._future: list[Moment] = []
        self._displaced_future: list[Moment] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before: Moment) -> None:
        self._past.append(before)
        self._displaced_future, self._future = self._future, []

    def retract(self) -> Moment:
        """Take back the last `record` as if it had never been."""
        self._future = self._displaced_future
        return self._past.pop()

    def undo(self, now: Moment) -> Moment:
        self._future.append(now)
        return self._past.pop()

    def redo(self, now: Moment) -> Moment:
        self._past.append(now)
        return self._future.pop()
