"""What a transformation has made of each node so far, which also lets it be done in slices.

Work that is broken off and started again finds all that it had done, and so goes on from there.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from life.quadtree.nodes import Node
from life.tasks import T, Task

_NODES_AT_A_TIME = 400

_kept: list[defaultdict[Hashable, dict[Any, Node]]] = []
"""The memos of the slice that is running, if one is."""


def memo(*transformation: Hashable) -> dict[Any, Node]:
    """For a transformation with these parameters, whatever its tree."""
    return _kept[-1][transformation] if _kept else {}


class _BreakOff(BaseException):
    pass


def in_slices(work: Callable[[], T], nodes: float = inf) -> Task[T]:
    """`work` transforms trees, making about so many nodes, and does nothing else of note."""
    made = 0

    class Memo(dict[Any, Node]):
        def __setitem__(self, key: Hashable, node: Node) -> None:
            nonlocal made
            super().__setitem__(key, node)
            if (made := made + 1) % _NODES_AT_A_TIME == 0:
                raise _BreakOff

    memos: defaultdict[Hashable, dict[Any, Node]] = defaultdict(Memo)
    while True:
        _kept.append(memos)
        try:
            return work()
        except _BreakOff:
            pass
        finally:
            _kept.pop()
        yield made / max(nodes, 1.05 * made)
