"""Square blocks of cells, each stored once.

Equal blocks are the same object, so comparing two patterns is one pointer test, and a pattern of
10^12 cells that repeats itself takes a few thousand nodes. A node dies with its last user, but its
quarters live until `sweep` comes to it, since a large tree takes a second to free.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from threading import Lock
from weakref import ref

from life import limits
from life.errors import LifeError
from life.geometry import Point, Rect
from life.quadtree import leaves
from life.tasks import Task, stage

GRID_TOP = 1
"""Blocks line up on x = 0 and y = 1, as in Golly, so macrocell files load without a shift."""

SMALLEST_ROOT = leaves.LEVEL + 1
_FEW_SQUARES = 16


class Node:
    """A square of side 2**level: a leaf's `bits`, or four `quarters` (NW, NE, SW, SE)."""

    __slots__ = ("__weakref__", "bits", "level", "population", "quarters")

    def __init__(
        self, level: int, population: int, quarters: tuple["Node", ...] = (), bits: int = 0
    ) -> None:
        self.level = level
        self.population = population
        self.quarters = quarters
        self.bits = bits

    def __reduce__(self) -> tuple[Callable[..., "Node"], tuple[object, ...]]:
        """Copies and pickles go through the table too, or they would equal nothing."""
        return (join, self.quarters) if self.quarters else (leaf, (self.bits,))


class _Entry(ref):  # type: ignore[type-arg]
    __slots__ = ("key",)
    key: Hashable


_TABLES = 61
_known: list[dict[Hashable, _Entry]] = [{} for _ in range(_TABLES)]
"""One table of a million nodes would take a quarter of a second to grow."""
_dead: list[_Entry] = []
_note_death = _dead.append
_changing = Lock()


def _intern(key: Hashable, node: Node) -> Node:
    entry = _Entry(node, _note_death)
    entry.key = key
    if _dead:
        sweep(2)  # So the dead never pile up, whether or not anybody else sweeps.
    table = _known[hash(key) % _TABLES]
    with _changing:
        if (other := table.setdefault(key, entry)()) is None:
            table[key] = entry
    return other or node


def sweep(most: int) -> bool:
    """Forget so many dead nodes, and return whether that was all of them."""
    with _changing:
        while _dead and most:
            entry, most = _dead.pop(), most - 1
            if (table := _known[hash(entry.key) % _TABLES]).get(entry.key) is entry:
                del table[entry.key]
            del entry  # Its quarters may die now, and are then the next.
    return not _dead


def count() -> int:
    """The nodes that take up memory."""
    return sum(map(len, _known))


def leaf(bits: int) -> Node:
    # An integer's own hash folds rows onto each other, so sparse leaves would collide.
    key = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    return ((entry := _known[hash(key) % _TABLES].get(key)) and entry()) or _intern(
        key, Node(leaves.LEVEL, leaves.occupied(bits).bit_count(), bits=bits)
    )


def join(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    key = (nw, ne, sw, se)
    return ((entry := _known[hash(key) % _TABLES].get(key)) and entry()) or _intern(
        key, Node(nw.level + 1, nw.population + ne.population + sw.population + se.population, key)
    )


@cache
def empty(level: int) -> Node:
    node = leaf(0)
    for _ in range(leaves.LEVEL, level):
        node = join(node, node, node, node)
    return node


def extent(root: Node) -> Rect:
    """The cells that a root covers. Roots are centred where the blocks line up."""
    side = 1 << root.level
    return Rect(-side // 2, GRID_TOP - side // 2, side, side)


def expand(node: Node) -> Node:
    """The node in the middle of one twice as wide."""
    nw, ne, sw, se = node.quarters
    o = empty(node.level - 1)
    return join(join(o, o, o, nw), join(o, o, ne, o), join(o, sw, o, o), join(se, o, o, o))


def expand_to(node: Node, level: int) -> Node:
    while node.level < level:
        node = expand(node)
    return node


def middle(node: Node) -> Node:
    """The half-size square at the centre of a node."""
    nw, ne, sw, se = node.quarters
    if nw.quarters:
        return join(nw.quarters[3], ne.quarters[2], sw.quarters[1], se.quarters[0])
    half = leaves.SIDE // 2
    return leaf(leaves.cut(leaves.block(nw.bits, ne.bits, sw.bits, se.bits), half, half))


def trim(root: Node) -> Node:
    """The smallest root with the same cells, which makes equal patterns the same node."""
    while root.level > SMALLEST_ROOT and (inner := middle(root)).population == root.population:
        root = inner
    check_level(root.level)
    return root


def check_level(level: int) -> None:
    if level > limits.PLANE_LEVEL:
        raise LifeError("limit.plane", level=limits.PLANE_LEVEL)


def check_node_count(count: int) -> None:
    if count > limits.TREE_NODES:
        raise LifeError("limit.scattered", limit=limits.TREE_NODES)


def parents_of(squares: Mapping[Point, Node], level: int) -> Task[dict[Point, Node]]:
    """The nodes above some of one level. Both are keyed by column and row in their level's grid."""
    o, get = empty(level), squares.get
    parents: dict[Point, Node] = {}
    for column, row in squares:
        x, y = column & -2, row & -2
        if (key := (x >> 1, y >> 1)) in parents:
            continue
        parents[key] = join(
            get((x, y), o), get((x + 1, y), o), get((x, y + 1), o), get((x + 1, y + 1), o)
        )
        if len(parents) % 1024 == 0:
            yield 0
    return parents


def assemble(squares: Mapping[Point, Node], level: int = leaves.LEVEL) -> Task[Node]:
    """A root made from nodes of one level, keyed by column and row in the grid of such nodes."""
    joined = 0
    first_count = len(squares)
    while any(not (-1 <= column <= 0 and -1 <= row <= 0) for column, row in squares):
        check_level(level + 2)
        done = 1 - len(squares) / first_count
        squares = yield from stage(parents_of(squares, level), done, done)
        level, joined = level + 1, joined + len(squares)
        check_node_count(joined)
        if len(squares) > _FEW_SQUARES:  # A few, far apart, climb hundreds of quick levels.
            yield done
    return join(*(squares.get((x, y), empty(level)) for y in (-1, 0) for x in (-1, 0)))
