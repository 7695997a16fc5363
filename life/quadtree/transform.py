"""New trees from old. Each distinct node is worked on once, so size hardly matters."""

from collections.abc import Sequence
from functools import reduce

from life.geometry import Rect
from life.quadtree import leaves
from life.quadtree.memos import memo
from life.quadtree.nodes import Node, assemble, check_level, empty, expand_to, extent, join, leaf
from life.tasks import finish


def merge(first: Node, second: Node, *, only_first: bool, only_second: bool, both: int) -> Node:
    """Combine two roots cell by cell.

    The flags say whether cells found in just one root are kept. A cell found in both takes its
    state from the first (`both=1`), from the second (2), or is dropped (0).
    """
    done = memo("merge", only_first, only_second, both)

    def merged(a: Node, b: Node) -> Node:
        if not b.population:
            return a if only_first else b
        if not a.population:
            return b if only_second else a
        if a is b:
            return a if both else empty(a.level)
        if not a.quarters:
            shared = (leaves.occupied(a.bits) & leaves.occupied(b.bits)) * leaves.EVERY_PLANE
            alone = (a.bits if only_first else 0) | (b.bits if only_second else 0)
            return leaf(alone & ~shared | (0, a.bits, b.bits)[both] & shared)
        if (a, b) not in done:
            done[a, b] = join(*[merged(a.quarters[i], b.quarters[i]) for i in range(4)])
        return done[a, b]

    level = max(first.level, second.level)
    return merged(expand_to(first, level), expand_to(second, level))


def unlike(first: Node, second: Node) -> Node:
    """The cells of the first root that the second lacks, or has in another state."""
    done = memo("unlike")

    def left(a: Node, b: Node) -> Node:
        if a is b:
            return empty(a.level)
        if not (a.population and b.population):
            return a
        if not a.quarters:
            return leaf(a.bits & leaves.occupied(a.bits ^ b.bits) * leaves.EVERY_PLANE)
        if (a, b) not in done:
            done[a, b] = join(*map(left, a.quarters, b.quarters))
        return done[a, b]

    level = max(first.level, second.level)
    return left(expand_to(first, level), expand_to(second, level))


def crop(root: Node, keep: Rect) -> Node:
    done = memo("crop")

    def cropped(node: Node, x: int, y: int) -> Node:
        side = 1 << node.level
        part = Rect(0, 0, side, side).overlap(keep._replace(x=keep.x - x, y=keep.y - y))
        if not node.population or part.area == side * side:
            return node
        if not part.area:
            return empty(node.level)
        if not node.quarters:
            return leaf(node.bits & leaves.rectangle(*part) * leaves.EVERY_PLANE)
        if (node, part) not in done:
            half = side // 2
            done[node, part] = join(
                *[cropped(node.quarters[i], x + i % 2 * half, y + i // 2 * half) for i in range(4)]
            )
        return done[node, part]

    return cropped(root, *extent(root)[:2])


def solid(rect: Rect, state: int) -> Node:
    """A root in which a rectangle of any size is full."""
    node = leaf(leaves.cell(0, 0, state) * leaves.PLANE)
    while not (node.quarters and extent(node).covers(rect)):
        check_level(node.level)
        node = join(node, node, node, node)
    return crop(node, rect)


def shift(root: Node, dx: int, dy: int) -> Node:
    """The root's cells, moved.

    Each block of the result is a window on four blocks of the original, and at a given level
    every window has the same offset.
    """
    done = memo("shift", dx, dy)

    def window(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
        side = 1 << nw.level
        x, y = -dx % side, -dy % side
        if x == y == 0 or not (nw.population or ne.population or sw.population or se.population):
            return nw
        if not nw.quarters:
            return leaf(leaves.cut(leaves.block(nw.bits, ne.bits, sw.bits, se.bits), x, y))
        key = (nw, ne, sw, se)
        if key not in done:
            grid = [
                part
                for left, right in ((nw, ne), (sw, se))
                for row in (0, 2)
                for part in left.quarters[row : row + 2] + right.quarters[row : row + 2]
            ]
            first = 2 * x // side + 4 * (2 * y // side)
            corners = (first, first + 1, first + 4, first + 5)
            done[key] = join(
                *[window(grid[i], grid[i + 1], grid[i + 4], grid[i + 5]) for i in corners]
            )
        return done[key]

    level = root.level - 1
    old = dict(zip(((-1, -1), (0, -1), (-1, 0), (0, 0)), root.quarters, strict=True))
    new = {
        (column - (-dx >> level), row - (-dy >> level)): window(
            *[old.get((column + i % 2, row + i // 2), empty(level)) for i in range(4)]
        )
        for column in (-2, -1, 0)
        for row in (-2, -1, 0)
    }
    return finish(assemble({at: node for at, node in new.items() if node.population}, level))


_MIRRORED_QUARTERS = {"x": (1, 0, 3, 2), "y": (2, 3, 0, 1), "diagonal": (0, 2, 1, 3)}


def mirror(root: Node, axes: Sequence[str]) -> Node:
    """The root, mirrored within its own extent in each of these ways in turn."""
    order = [0, 1, 2, 3]
    for axis in axes:
        order = [order[i] for i in _MIRRORED_QUARTERS[axis]]
    a, b, c, d = order
    done = memo("mirror", *axes)

    def mirrored(node: Node) -> Node:
        if not node.population:
            return node
        if node not in done:
            if q := node.quarters:
                done[node] = join(mirrored(q[a]), mirrored(q[b]), mirrored(q[c]), mirrored(q[d]))
            else:
                done[node] = leaf(reduce(leaves.mirrored, axes, node.bits))
        return done[node]

    return mirrored(root)


def change_states(root: Node, table: bytes) -> Node:
    """Each state becomes the table's entry for it. That for 0 is 0."""
    done = memo("states", table)

    def change(bits: int) -> int:
        return leaves.stack_planes(leaves.planes_of(leaves.states(bits).translate(table)))

    def changed(node: Node) -> Node:
        if node.population and node not in done:
            parts = [changed(quarter) for quarter in node.quarters]
            done[node] = join(*parts) if parts else leaf(change(node.bits))
        return done.get(node, node)

    return changed(root)
