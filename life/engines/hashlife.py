"""HashLife, in plain Python.

Nothing travels faster than one cell a generation, so a square of side 4n alone decides its middle
2n x 2n square for the next n generations. That future is put together from the futures of smaller
squares, and is remembered. Equal squares are one node, so whatever a pattern repeats, in space or
in time, is worked out once: a glider gun goes 2**100 generations in a blink.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
from time import monotonic

from life.engines.bigint import steppers
from life.quadtree import leaves
from life.quadtree.nodes import Node, expand, expand_to, join, leaf, middle
from life.rules.rule import Rule, plane_count

_ONES = (1 << leaves.PLANE_BITS) - 1
_CHECK_EVERY = 16


class OutOfTimeError(Exception):
    """The jump is unfinished. Its parts are remembered, so trying again carries on."""


class OutOfRoomError(Exception):
    """The jump needs more results than may be kept. They are forgotten: try a smaller one."""


class HashLife:
    def __init__(self, rule: Rule, capacity: int) -> None:
        self.rule = rule
        self._capacity = capacity
        self._steppers = steppers(rule)
        self._plane_count = plane_count(rule)
        self._alternates = self._steppers[0] is not self._steppers[1]
        # Keyed by the power of two of the jump, and by the parity of the generation it starts on.
        self._futures: defaultdict[tuple[int, int], dict[Node, Node]] = defaultdict(dict)
        self.result_count = 0

    def jump(self, root: Node, power: int, generation: int, deadline: float = inf) -> Node:
        """The root, 2**power generations on."""
        self._deadline = deadline
        self._parity = generation % 2 if self._alternates else 0
        # A single generation cannot be split, so it may take whatever room it needs.
        self._room = self._capacity if power else inf
        if self.result_count > self._capacity:
            self._forget()
        return self._future(expand(expand(expand_to(root, power + 1))), power)

    def _forget(self) -> None:
        self._futures.clear()
        self.result_count = 0

    def _future(self, node: Node, power: int) -> Node:
        """The middle of the node, 2**power generations on, or as far as its size allows."""
        if not node.population:
            return node.quarters[0]
        power = min(power, node.level - 2)
        known = self._futures[power, self._parity]
        future = known.get(node)
        if future is None:
            smallest = node.level == leaves.LEVEL + 1
            future = known[node] = (self._step_block if smallest else self._combine)(node, power)
            self.result_count += 1
            if self.result_count % _CHECK_EVERY == 0:
                self._check_budgets()
        return future

    def _check_budgets(self) -> None:
        if self.result_count > self._room:
            self._forget()
            raise OutOfRoomError
        if monotonic() > self._deadline:
            raise OutOfTimeError

    def _combine(self, node: Node, power: int) -> Node:
        nw, ne, sw, se = node.quarters
        _, b, e, f = nw.quarters  # . b c .
        c, _, g, h = ne.quarters  # e f g h
        i, j, _, n = sw.quarters  # i j k m
        k, m, o, _ = se.quarters  # . n o .
        nine = (
            nw, join(b, c, f, g), ne,
            join(e, f, i, j), join(f, g, j, k), join(g, h, k, m),
            sw, join(j, k, n, o), se,
        )  # fmt: skip
        # A full jump is two halves. A shorter one stands still for the first of them.
        is_full = power == node.level - 2
        grid = [self._future(square, power) if is_full else middle(square) for square in nine]
        return join(
            self._future(join(grid[0], grid[1], grid[3], grid[4]), power),
            self._future(join(grid[1], grid[2], grid[4], grid[5]), power),
            self._future(join(grid[3], grid[4], grid[6], grid[7]), power),
            self._future(join(grid[4], grid[5], grid[7], grid[8]), power),
        )

    def _step_block(self, node: Node, power: int) -> Node:
        nw, ne, sw, se = node.quarters
        planes: Sequence[int] = leaves.split_planes(
            leaves.block(nw.bits, ne.bits, sw.bits, se.bits), self._plane_count
        )
        for generation in range(self._parity, self._parity + (1 << power)):
            planes = self._steppers[generation % 2](planes, leaves.STRIDE, _ONES)
        half = leaves.SIDE // 2
        return leaf(leaves.cut(leaves.stack_planes(planes), half, half))
