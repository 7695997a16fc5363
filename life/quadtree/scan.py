"""Reading a tree without visiting more of it than the question needs."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import TypeAlias

from life.geometry import Rect
from life.quadtree import leaves
from life.quadtree.memos import resumed
from life.quadtree.nodes import Node, empty, expand_to, extent
from life.tasks import Task, in_batches

_AT_A_TIME = 1_024

Band: TypeAlias = list[tuple[int, Node]]
"""The occupied nodes in one row of equal nodes, left to right, each with its x."""


def bands(
    root: Node, level: int = leaves.LEVEL, within: Rect | None = None
) -> Iterator[tuple[int, Band]]:
    """The occupied nodes of one level that touch a rectangle, as (y, band) from the top down."""
    whole = extent(root)
    within = within or whole
    left, right, top, bottom = within.x, within.right, within.y, within.bottom
    pending = [(whole.y, [(whole.x, root)])] if root.population else []
    while pending:
        y, band = pending.pop()
        side = 1 << band[0][1].level
        if y + side <= top or y >= bottom:
            continue
        if side <= 1 << level:
            yield y, band
            continue
        half = side // 2
        for first, half_y in ((2, y + half), (0, y)):
            halves = [
                (quarter_x, quarter)
                for x, node in band
                for quarter_x, quarter in zip((x, x + half), node.quarters[first:], strict=False)
                if quarter.population and left - half < quarter_x < right
            ]
            if halves:
                pending.append((half_y, halves))


def rows(root: Node) -> Iterator[tuple[int, int, bytes]]:
    """Stretches of cells as (x, y, states) in reading order. Each starts and ends non-zero."""
    for y, band in bands(root):
        stretches: list[tuple[int, list[bytes]]] = []
        end = None
        for x, node in band:
            if x != end:
                stretches.append((x, []))
            stretches[-1][1].append(leaves.states(node.bits))
            end = x + leaves.SIDE
        for row in range(leaves.SIDE):
            cut = slice(row * leaves.STRIDE, row * leaves.STRIDE + leaves.SIDE)
            for x, pictures in stretches:
                cells = b"".join([picture[cut] for picture in pictures]).rstrip(b"\0")
                if live := cells.lstrip(b"\0"):
                    yield x + len(cells) - len(live), y + row, live


def state_at(root: Node, x: int, y: int) -> int:
    for top, band in bands(root, within=Rect(x, y, 1, 1)):
        left, node = band[0]
        return leaves.states(node.bits)[(y - top) * leaves.STRIDE + x - left]
    return 0


def below(nodes: Iterable[Node]) -> Task[set[Node]]:
    """Their distinct quarters."""
    found: set[Node] = set()
    for batch in in_batches(nodes, _AT_A_TIME):
        found.update([quarter for node in batch for quarter in node.quarters])
        yield 0
    return found


def distinct_leaves(root: Node) -> Task[set[Node]]:
    nodes = {root}
    for _ in range(root.level - leaves.LEVEL):
        nodes = yield from below(nodes)
    return nodes


def highest_state(root: Node) -> int:
    def searching() -> Task[int]:
        highest = min(1, root.population)
        for batch in in_batches((yield from distinct_leaves(root)), _AT_A_TIME):
            for node in batch:
                # Most leaves lack the planes for a state that would be news.
                if node.bits >> leaves.PLANE_BITS * ((highest + 1).bit_length() - 1):
                    highest = max(highest, max(leaves.states(node.bits)))
            yield 0
        return highest

    return resumed(("highest", root), searching)


def children_first(root: Node) -> list[Node]:
    """Each distinct occupied node, depth first, so that relatives stay close together."""
    order: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if node.population and node not in order:
            for quarter in node.quarters:
                visit(quarter)
            order[node] = None

    visit(root)
    return list(order)


def count_apart(root: Node, other: Node, most: float = inf) -> int:
    """At most how many nodes a root keeps alive beside another. Shared parts are not visited,
    and counting stops soon after `most`."""
    return resumed(("apart", root, other, most), lambda: _counting_apart(root, other, most))


def _counting_apart(root: Node, other: Node, most: float) -> Task[int]:
    top = max(root.level, other.level)
    mine, theirs, count = {expand_to(root, top)}, {expand_to(other, top)}, 0
    for level in range(top, leaves.LEVEL - 1, -1):
        shared = mine & theirs
        mine -= shared
        theirs -= shared
        mine.discard(empty(level))
        count += len(mine)
        if not mine or count > most or level == leaves.LEVEL:
            break
        mine = yield from below(mine)
        theirs = yield from below(theirs)
    return count


_COLUMNS = [leaves.rectangle(x, 0, 1, leaves.SIDE) for x in range(leaves.SIDE)]
_ROWS = [leaves.rectangle(0, y, leaves.SIDE, 1) for y in range(leaves.SIDE)]


def bounds(root: Node) -> Rect | None:
    """The smallest rectangle that holds every cell."""
    if not root.population:
        return None
    left = _gap(root, (0, 2), _COLUMNS)
    right = _gap(root, (1, 3), _COLUMNS[::-1])
    top = _gap(root, (0, 1), _ROWS)
    bottom = _gap(root, (2, 3), _ROWS[::-1])
    x, y, side, _ = extent(root)
    return Rect(x + left, y + top, side - left - right, side - top - bottom)


def _gap(root: Node, near: tuple[int, int], lines: Sequence[int]) -> int:
    """The empty lines between one side of the root, where the `near` quarters lie, and a cell."""

    def occupied(nodes: set[Node], which: Iterable[int]) -> set[Node]:
        return {part for i in which for node in nodes if (part := node.quarters[i]).population}

    gap, front = 0, {root}
    for level in range(root.level - 1, leaves.LEVEL - 1, -1):
        if nearer := occupied(front, near):
            front = nearer
        else:
            front = occupied(front, range(4))
            gap += 1 << level
    bits = 0
    for node in front:
        bits |= node.bits
    bits = leaves.occupied(bits)
    return gap + next(index for index, mask in enumerate(lines) if bits & mask)


def _leaf_copies(root: Node) -> dict[Node, int]:
    """How often each occupied leaf occurs."""

    def counting() -> Task[dict[Node, int]]:
        copies = {root: 1}
        for _ in range(root.level - leaves.LEVEL):
            parents, copies = copies, {}
            for batch in in_batches(parents, _AT_A_TIME):
                for node in batch:
                    for quarter in node.quarters:
                        if quarter.population:
                            copies[quarter] = copies.get(quarter, 0) + parents[node]
                yield 0
        return copies

    return resumed(("copies", root), counting)


def count_leaves(root: Node) -> int:
    """How many occupied leaves the tree would have if none were shared."""
    return sum(_leaf_copies(root).values())


def count_odd(root: Node, only_one: bool) -> int:
    """The cells whose state is odd, or just those in state 1."""
    total = 0
    for node, count in _leaf_copies(root).items():
        high = leaves.occupied(node.bits >> leaves.PLANE_BITS) if only_one else 0
        total += count * (node.bits & (leaves.PLANE ^ high)).bit_count()
    return total
