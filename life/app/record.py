"""How a board came to be: a first pattern, and the edits made as it ran. Replay needs no more."""

from typing import NamedTuple, TypeAlias

from life import limits
from life.pattern import Pattern, tree_of
from life.quadtree.scan import count_apart
from life.world import World


class Edit(NamedTuple):
    generation: int
    draw: Pattern
    erase: Pattern | None = None
    """None stands for the whole board."""
    nodes: int = 0
    """What keeping this costs."""


Record: TypeAlias = tuple[Edit, ...]
"""In order of time. The first edit replaces the whole board."""


def beginning(world: World) -> Record:
    return (Edit(world.generation, world.pattern),)


def until(record: Record, generation: int) -> Record:
    """Without the later edits, which belong to a future that is being left."""
    if record[-1].generation <= generation:
        return record
    return tuple(edit for edit in record if edit.generation <= generation)


def is_full(record: Record) -> bool:
    nodes = sum(edit.nodes for edit in record)
    return len(record) > limits.TIMELINE_EDITS or nodes > limits.HISTORY_NODES


def nodes_apart(pattern: Pattern, other: Pattern) -> int:
    return count_apart(tree_of(pattern), tree_of(other))


def first_difference(one: Record, other: Record) -> int | None:
    """The first generation that the two may give differently."""
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    return min((edit.generation for edit in one[same:] + other[same:]), default=None)
