"""What a transformation has made of each node so far, which also lets it be done in slices.

Work that is broken off and started again finds all that it had done, and so goes on from there.
"""

from collections.abc import Callable, Hashable
from math import inf
from threading import local
from time import monotonic
from typing import Any

from life.quadtree.nodes import Node
from life.tasks import Job, T, Task, finish, freed, stage

_NODES_AT_A_TIME = 400
_SECONDS_AT_A_TIME = 0.008


class _BreakOff(BaseException):
    pass


class _Tally:
    def __init__(self, expected: float) -> None:
        self._expected, self._made = expected, 0

    def add_one(self) -> None:
        self._made += 1
        if self._made % _NODES_AT_A_TIME == 0:
            raise _BreakOff(self._made / max(self._expected, 1.05 * self._made))


class _Memo(dict[Any, Node]):
    tally: _Tally

    def __setitem__(self, key: Hashable, node: Node) -> None:
        super().__setitem__(key, node)
        self.tally.add_one()


class _Kept:
    def __init__(self, nodes: float) -> None:
        self.tally = _Tally(nodes)
        self.memos: dict[Hashable, _Memo] = {}
        self.jobs: dict[Hashable, Job[Any]] = {}


class _Thread(local):
    kept: _Kept | None = None
    """That of the slice that it is running, if any."""


_thread = _Thread()


def memo(*transformation: Hashable) -> dict[Any, Node]:
    """For a transformation with these parameters, whatever its tree."""
    if not (kept := _thread.kept):
        return {}
    found = kept.memos.setdefault(transformation, _Memo())
    found.tally = kept.tally
    return found


def resumed(key: Hashable, task: Callable[[], Task[T]]) -> T:
    """`finish(task())`, except that `in_slices` may break it off. Equal keys are the same task."""
    if not (kept := _thread.kept):
        return finish(task())
    if key not in kept.jobs:
        kept.jobs[key] = Job(task())
    job: Job[T] = kept.jobs[key]
    try:
        _thread.kept = None  # A generator that was broken off could not go on.
        is_finished = job.work(monotonic() + _SECONDS_AT_A_TIME)
    except BaseException:
        del kept.jobs[key]
        raise
    finally:
        _thread.kept = kept
    if not is_finished:
        raise _BreakOff(job.progress)
    return job.result


def in_slices(work: Callable[[], T], nodes: float = inf) -> Task[T]:
    """`work` is started again and again. So it must be safe to repeat, and spend its time in
    `resumed` tasks, or in transformations, which make about so many nodes."""
    kept, progress = _Kept(nodes), 0.0
    try:
        while True:
            outer = _thread.kept
            try:
                _thread.kept = kept
                result = work()
                break
            except _BreakOff as broken:
                progress = max(progress, broken.args[0])
            finally:
                _thread.kept = outer
            yield progress
        yield from stage(freed(*kept.memos.values()), progress, progress)
        return result
    finally:
        for each in kept.memos.values():
            each.clear()  # A recursive function is a cycle, which would keep its memo's nodes.
