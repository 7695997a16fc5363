"""What a transformation has made of each node so far, which also lets it be done in slices.

Work that is broken off and started again finds all that it had done, and so goes on from there.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from life.quadtree.nodes import Node
from life.tasks import Job, T, Task, finish

_NODES_AT_A_TIME = 400
_SECONDS_AT_A_TIME = 0.008


class _Kept(NamedTuple):
    memos: defaultdict[Hashable, dict[Any, Node]]
    jobs: dict[Hashable, Job[Any]]


_kept: list[_Kept | None] = [None]
"""The last is that of the slice that is running, if one is."""


class _BreakOff(BaseException):
    pass


def memo(*transformation: Hashable) -> dict[Any, Node]:
    """For a transformation with these parameters, whatever its tree."""
    return kept.memos[transformation] if (kept := _kept[-1]) else {}


def resumed(key: Hashable, task: Callable[[], Task[T]]) -> T:
    """`finish(task())`, except that `in_slices` may break it off. Equal keys are the same task."""
    if not (kept := _kept[-1]):
        return finish(task())
    if key not in kept.jobs:
        kept.jobs[key] = Job(task())
    job: Job[T] = kept.jobs[key]
    _kept.append(None)  # A generator that was broken off could not go on.
    try:
        is_finished = job.work(monotonic() + _SECONDS_AT_A_TIME)
    except BaseException:
        del kept.jobs[key]
        raise
    finally:
        _kept.pop()
    if not is_finished:
        raise _BreakOff(job.progress)
    return job.result


def in_slices(work: Callable[[], T], nodes: float = inf) -> Task[T]:
    """`work` is started again and again. So it must change nothing, and spend its time in `resumed`
    tasks, or in transformations, which make about so many nodes."""
    made, progress = 0, 0.0

    class Memo(dict[Any, Node]):
        def __setitem__(self, key: Hashable, node: Node) -> None:
            nonlocal made
            super().__setitem__(key, node)
            if (made := made + 1) % _NODES_AT_A_TIME == 0:
                raise _BreakOff(made / max(nodes, 1.05 * made))

    kept = _Kept(defaultdict(Memo), {})
    while True:
        _kept.append(kept)
        try:
            return work()
        except _BreakOff as broken:
            progress = max(progress, broken.args[0])
        finally:
            _kept.pop()
        yield progress
