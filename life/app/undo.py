"""Undo and redo. Old documents are simply kept: they share nearly all of their nodes."""

from typing import NamedTuple

from life import limits
from life.app.document import Document
from life.app.timeline import nodes_apart


class _Step(NamedTuple):
    document: Document
    """The other end of the step from the present."""
    is_time: bool
    """Only the generation changed."""


def _nodes_beside(document: Document, later: Document) -> int:
    """About how many nodes are kept for a document that the one after it does not need."""
    own = {document.world.pattern, document.start.pattern}
    own -= {later.world.pattern, later.start.pattern}
    edits = {*document.record} - {*later.record}
    return sum(nodes_apart(pattern, later.world.pattern) for pattern in own) + sum(
        edit.nodes for edit in edits
    )


class UndoStack:
    def __init__(self) -> None:
        self._past: list[_Step] = []
        self._costs: list[int | None] = []
        """For each past step but the latest, which is always kept. None until `trim` counts it."""
        self._future: list[_Step] = []
        self._displaced_future: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, before: Document, *, is_time: bool = False) -> None:
        self._push(_Step(before, is_time))
        self._displaced_future, self._future = self._future, []

    def retract(self) -> Document:
        """Take back the last `record` as if it had never been."""
        self._future = self._displaced_future
        return self._pop().document

    def undo(self, now: Document) -> Document:
        step = self._pop()
        self._future.append(step._replace(document=now))
        return step.document

    def redo(self, now: Document) -> Document:
        step = self._future.pop()
        self._push(step._replace(document=now))
        return step.document

    def furthest(self, document: Document) -> Document:
        """The document with all that was undone in it made again."""
        redone = (step.document for step in self._future if step.document.id == document.id)
        return next(redone, document)

    def _push(self, step: _Step) -> None:
        if self._past:
            self._costs.append(None)
        self._past.append(step)
        if len(self._past) > limits.UNDO_STEPS:
            self._forget_one()

    def trim(self) -> None:
        """Forget steps that take too much memory. It may be run `in_slices`."""
        past, costs = self._past, self._costs
        while None in costs or sum(filter(None, costs)) > limits.HISTORY_NODES:
            if None in costs:
                at = costs.index(None)
                costs[at] = _nodes_beside(past[at].document, past[at + 1].document)
            else:
                self._forget_one()

    def _pop(self) -> _Step:
        if self._costs:
            self._costs.pop()
        return self._past.pop()

    def _forget_one(self) -> None:
        """Steps through time are joined first, so that no amount of them pushes out an edit."""
        past = self._past
        joinable = (
            at for at in range(1, len(past) - 1) if past[at - 1].is_time and past[at].is_time
        )
        at = next(joinable, 0)
        del past[at], self._costs[at]
        if at:
            self._costs[at - 1] = None
