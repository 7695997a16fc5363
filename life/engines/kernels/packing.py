"""A large tree to and from plain arrays, a level at a time. See `life.engines.packed`.

The tiles' list of changes is idle between passes, and serves as a table: from a record to its
number on the way out, and from a number to its record on the way in.
"""

from life.engines.kernels.arenas import intern_leaf, join
from life.engines.kernels.layout import (
    ARENA_RECORD,
    ARENA_START,
    BUFFER,
    CANVAS,
    CHANGES,
    LEAF_BYTES,
    NEW_LEAF,
)
from life.wasm.language import i64, u32, v128


def number_quarters(count: int, arena: int, numbered: int) -> int:
    """Replace the nodes in the buffer by their quarters' numbers, which count from 1 in the order
    of meeting. Those met for the first time are listed on the canvas. Returns how many."""
    fresh = 0
    for done in range(count):
        index = count - 1 - done
        v128[BUFFER + 16 * index] = v128[u32[BUFFER + 4 * index]]
    for at in range(BUFFER, BUFFER + 16 * count, 4):
        record = u32[at]
        if record:
            place = (record - i64[arena + ARENA_START]) // i64[arena + ARENA_RECORD]
            entry = i64[CHANGES] + 4 * place
            if not u32[entry]:
                u32[CANVAS + 4 * fresh] = record
                fresh += 1
                u32[entry] = numbered + fresh
            u32[at] = u32[entry]
    return fresh


def copy_leaves(count: int) -> None:
    """Replace the leaves' addresses in the buffer by their cells."""
    for done in range(count):
        index = count - 1 - done
        leaf = u32[BUFFER + 4 * index]
        for part in range(0, LEAF_BYTES, 16):
            v128[BUFFER + LEAF_BYTES * index + part] = v128[leaf + part]


def intern_leaves(count: int) -> None:
    """The reverse."""
    for index in range(count):
        for part in range(0, LEAF_BYTES, 16):
            v128[NEW_LEAF + part] = v128[BUFFER + LEAF_BYTES * index + part]
        u32[BUFFER + 4 * index] = intern_leaf()


def join_numbered(count: int) -> None:
    """Replace each four numbers in the buffer by the node of those quarters."""
    for at in range(BUFFER, BUFFER + 16 * count, 4):
        u32[at] = u32[i64[CHANGES] + 4 * u32[at]]
    for index in range(count):
        at = BUFFER + 16 * index
        u32[BUFFER + 4 * index] = join(u32[at], u32[at + 4], u32[at + 8], u32[at + 12])
