"""Brute force through windows (see `kernels.windows`), on the plane, bounded planes and tori.

It is the only way for Larger than Life. For a circuit it does a third of the work of tiles for each
cell, but nothing sleeps, so it suits boards that are busy all over. Users know both as `tiles`.
"""

from math import inf, isqrt
from time import monotonic

from life.engines.compiled.machine import NoRoomError
from life.engines.compiled.resident import TreeEngine
from life.engines.compiled.seams import LARGEST_LEVEL, describe_board, ghost_depth
from life.engines.compiled.selector import RateMeter
from life.engines.compiled.store import StoredTree
from life.engines.kernels import layout as at
from life.rules.rule import definition_of
from life.world import World, check_generation

REACH = 64
"""How far a circuit's cells get between spreading a window and gathering it."""
_COUNTED_REACH = 32
_FUEL = 2**33
"""Work between two looks at the clock, and the most in one window, in gates times cells."""
_GATES_FOR_A_BAND = 400
_MOST_PASSES = 256
_LARGEST_WINDOW = 2048
_SMALLEST_WINDOW = 128


def applies(world: World) -> bool:
    depth = world.rule.radius if definition_of(world.rule).counting else REACH
    is_straight = world.topology.kind in "PT" and ghost_depth(world.topology, depth) == depth
    return is_straight and not definition_of(world.rule).is_looked_up


class WindowsEngine(TreeEngine):
    name = "tiles"

    def adopt(self, world: World, tree: StoredTree, generation: int) -> None:
        rule, machine = world.rule, self._machine
        self._world = world
        self._alternates = definition_of(rule).alternates
        self._meter = RateMeter()
        self.busy_share = 1.0
        """How much of the area that it steps has been changing."""
        self.short_passes = 0
        """How many in a row were cut short, which makes them cost more than they gain."""
        if counting := definition_of(rule).counting:
            self._pass_length = max(1, ghost_depth(world.topology, _COUNTED_REACH) // rule.radius)
            gates = _GATES_FOR_A_BAND * (2 + len(counting.bands))
            # Small windows skip more empty space, but each has a margin as deep as the range.
            side = min(_LARGEST_WINDOW, 8 << (max(_COUNTED_REACH, rule.radius) - 1).bit_length())
        else:
            self._pass_length, side = REACH, _LARGEST_WINDOW
            gates = len(definition_of(rule).circuits[0].gates)
        self._cost = self._pass_length * gates
        reach = self._pass_length * rule.radius
        while side > _SMALLEST_WINDOW and side > isqrt(_FUEL // self._cost):
            side //= 2
        while self._bytes_for(side, reach) > machine.sheet_bytes:
            if (side := side // 2) < 16:
                raise NoRoomError
        machine[at.WINDOW_SIDE], machine[at.RADIUS] = side, rule.radius
        machine[at.CHANGED] = machine[at.SWEPT] = 0
        machine[at.FILLS_EMPTY_SPACE] = definition_of(rule).fills_empty_space
        describe_board(machine, world.topology, reach)
        # A root this large holds the board, and all that the passes of one call can reach.
        widest = max(world.topology.width, world.topology.height, 2 * reach * _MOST_PASSES)
        self._least_level = widest.bit_length() + 1
        self._setbacks = 0
        self._unfinished: object = None
        self._arrive(tree, generation)

    def _bytes_for(self, side: int, reach: int) -> int:
        """Two sheets, with the margins that the kernel gives them, and the ring of totals."""
        is_counted = bool(definition_of(self._world.rule).counting)
        columns, rows = side + 2 * reach + 320, side + 2 * reach + 80
        sheet = columns // 8 * rows * (self._machine.planes + 2 * is_counted)
        return 2 * sheet + is_counted * 4 * columns * (2 * self._world.rule.radius + 3)

    @property
    def rate(self) -> float:
        return self._meter.rate()

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        check_generation(target)
        while self.generation < target:
            if self._store.arenas.tidy(deadline):
                self._run_passes(target - self.generation)
            if monotonic() > deadline:
                return

    def _run_passes(self, remaining: int) -> None:
        store, machine, started = self._store, self._machine, monotonic()
        length = min(self._pass_length, remaining)
        parity = self.generation % 2 * self._alternates
        passes = 1 if self._alternates and length % 2 else remaining // length
        if self._tree.level >= LARGEST_LEVEL:
            raise NoRoomError
        root = store.expanded(self._tree, max(self._tree.level + 1, self._least_level))
        work = (root, length, parity, store.arenas.collections)
        if work != self._unfinished:
            machine.call("clear_memory", at.QUARTERS_DONE, at.SEAMS - at.QUARTERS_DONE)
        machine[at.ROOT], machine[at.ROOT_LEVEL] = root
        fuel = _FUEL // self._cost
        done = machine.call("run_windows", min(passes, _MOST_PASSES), length, parity, fuel)
        stop = machine.take_stop()
        self._unfinished = None if done else work
        generations = length * (passes if done < 0 else done)
        self._meter.record(generations, monotonic() - started)
        if done:
            self.short_passes = self.short_passes + 1 if length < REACH // 4 else 0
            self.busy_share = machine[at.CHANGED] / (machine[at.SWEPT] or inf)
            machine[at.CHANGED] = machine[at.SWEPT] = self._setbacks = 0
            self._arrive(
                store.trimmed(StoredTree(machine[at.ROOT], root.level)),
                self.generation + generations,
            )
        if stop == at.OUT_OF_ROOM:
            self._setbacks += store.arenas.is_at_cap
            if self._setbacks > 1:
                raise NoRoomError
            store.arenas.make_room(work_at_stake=not done, keep_futures=not self._setbacks)
