"""Keeps Python's own memory management from holding up a slice.

The collector of cycles walks every node in one go, which takes a second on a large board. Nodes
make no cycles. So while there are many, it looks only at what is new since the last slice.
"""

import gc

from life.quadtree import nodes

_MANY_NODES = 20_000
_SWEPT_AT_A_TIME = 5_000


def tidy() -> bool:
    """Call it after each slice. Returns whether it has nothing more to do."""
    is_swept = nodes.sweep(_SWEPT_AT_A_TIME)
    if nodes.count() < _MANY_NODES:
        gc.enable()
    else:
        gc.disable()
        gc.collect(0)
    return is_swept
