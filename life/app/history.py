"""Undo and redo. Old worlds are simply kept: they share nearly all of their nodes."""

from collections import deque
from typing import NamedTuple

from life import limits
from life.app.record import Record, beginning, nodes_apart, until
from life.geometry import Rect
from life.world import World


class Moment(NamedTuple):
    world: World
    start: World
    """Where Reset leads from here."""
    document: int
    """Counts the files and links that were opened. Edits and steps stay in the same document."""
    selection: Rect | None = None
    record: Record = ()
    """The way here. With none, the timeline begins at this world."""

    @property
    def is_unedited(self) -> bool:
        """Whether the rule alone leads from the start to the world."""
        return bool(self.record) and until(self.record, self.world.generation) == beginning(
            self.start
        )


def _nodes_beside(moment: Moment, later: Moment) -> int:
    """About how many nodes are kept for a moment that the one after it does not need."""
    own = {moment.world.pattern, moment.start.pattern} - {later.world.pattern, later.start.pattern}
    edits = {*moment.record} - {*later.record}
    return sum(nodes_apart(pattern, later.world.pattern) for pattern in own) + sum(
        edit.nodes for edit in edits
    )


class History:
    def __init__(self) -> None:
        self._past: deque[Moment] = deque()
        self._costs: deque[int] = deque()
        """For each past moment but the latest, which is always kept."""
        self._future: list[Moment] = []
        self._displaced_future: list[Moment] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before: Moment) -> None:
        self._push(before)
        self._displaced_future, self._future = self._future, []

    def retract(self) -> Moment:
        """Take back the last `record` as if it had never been."""
        self._future = self._displaced_future
        return self._pop()

    def undo(self, now: Moment) -> Moment:
        self._future.append(now)
        return self._pop()

    def redo(self, now: Moment) -> Moment:
        self._push(now)
        return self._future.pop()

    def _push(self, moment: Moment) -> None:
        if self._past:
            self._costs.append(_nodes_beside(self._past[-1], moment))
        self._past.append(moment)
        while len(self._past) > limits.UNDO_STEPS or sum(self._costs) > limits.HISTORY_NODES:
            self._past.popleft()
            self._costs.popleft()

    def _pop(self) -> Moment:
        if self._costs:
            self._costs.pop()
        return self._past.pop()
