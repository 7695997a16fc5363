"""The `tiles` engine: brute force where something is happening, on the plane and every board."""

from array import array
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic

from life.engines.compiled.machine import NoRoomError
from life.engines.compiled.resident import ResidentEngine
from life.engines.compiled.seams import LARGEST_LEVEL, REACH, describe_board, ghost_depth
from life.engines.compiled.selector import RateMeter
from life.engines.compiled.store import StoredTree
from life.engines.kernels import layout as at
from life.geometry import Rect
from life.pattern import Pattern, pattern_of, tree_of
from life.render.raster import Viewport
from life.rules.rule import definition_of
from life.tasks import Task, finish
from life.world import World, check_generation

_BUDGET = 24_000
"""Tiles stepped between two looks at the clock."""
_PIECES_AT_A_TIME = 20_000
_LEAVES_AT_A_TIME = 10_000
_MANY_AWAKE, _SAMPLE, _UNLIKE = 20_000, 1_000, 0.85
_GRACE = 0.04
"""Seconds that a trial may overrun to finish its first pass."""
_MOST_PASSES = 2**30
_FURTHEST_SHRINK = 20


class TilesEngine(ResidentEngine):
    name = "tiles"
    most_laid = 0
    is_cluttered = False
    """It must be laid afresh before the next pass or edit."""

    def adopt(self, world: World, tree: StoredTree, generation: int) -> None:
        finish(self.adopting(world, tree, generation))

    def adopting(self, world: World, tree: StoredTree, generation: int) -> Task[None]:
        self._world = world
        self.generation = generation
        self._alternates = definition_of(world.rule).alternates
        self._meter = RateMeter()
        self._pass_length = ghost_depth(world.topology, at.HALO)
        describe_board(self._machine, world.topology, self._pass_length)
        yield from self._rebuild(tree)

    def _rebuild(self, tree: StoredTree) -> Task[None]:
        """Lay the tiles afresh, which drops the empty ones. If they do not fit, the tree stands."""
        self._folded: StoredTree | None = self._hold(tree)
        self._folding: Task[StoredTree] | None = None
        self._is_laid, self.is_cluttered = False, True
        self._machine.call("clear_tiles")
        self._machine[at.LAYING] = 1
        yield from self._unfold(tree, erases=False)
        self._machine[at.LAYING] = 0
        yield 0
        self._machine.call("wake_all")
        self._check_room()
        self._is_laid, self.is_cluttered = True, False
        self._last_pass: tuple[int, int] | None = None
        self._plan_rebuild()

    def _plan_rebuild(self) -> None:
        count, capacity = self._count(), self._machine.tile_capacity
        self.most_laid = max(self.most_laid, count)
        self._rebuild_at = min(4 * count + 20_000, (count + capacity) // 2 + capacity // 4)

    def _unfold(self, tree: StoredTree, *, erases: bool) -> Task[None]:
        if tree.level > LARGEST_LEVEL:
            raise NoRoomError
        self._machine[at.PASS_DONE] = 0
        corner = at.ORIGIN - (1 << tree.level - 1)
        yield from self._unfold_square(*tree, corner, corner, erases)
        self._machine.call("refresh_ghosts")
        self._check_room()

    def _unfold_square(self, node: int, level: int, x: int, y: int, erases: bool) -> Task[None]:
        """As the kernel `unfold` does, which takes over where few leaves are left."""
        machine, half = self._machine, 1 << level - 1
        depth = level - at.LEAF_LEVEL
        if machine.call("occupied_squares", node, depth, _LEAVES_AT_A_TIME) <= _LEAVES_AT_A_TIME:
            machine.call("unfold", node, level, x, y, erases)
            return self._check_room()
        for i, quarter in enumerate(next(self._store.quarters([node]))):
            yield 0
            left, top = x + i % 2 * half, y + i // 2 * half
            yield from self._unfold_square(quarter, level - 1, left, top, erases)

    def _check_room(self) -> None:
        if self._machine.take_stop():
            raise NoRoomError

    def _count(self) -> int:
        return (self._machine[at.TILES_TOP] - self._machine[at.TILES]) // self._machine.tile_bytes

    @property
    def awake_area(self) -> int:
        return (self._machine[at.AWAKE_TOP] - self._machine[at.AWAKE]) // 4 * at.TILE_SIDE**2

    def is_chaotic(self) -> bool:
        """Whether many tiles are awake, and hardly two of them alike."""
        machine = self._machine
        start, end = machine[at.AWAKE], machine[at.AWAKE_TOP]
        if (count := (end - start) // 4) < _MANY_AWAKE:
            return False
        sample = array("I", machine.read(start, end - start))[:: count // _SAMPLE]
        size = machine.tile_bytes - at.TILE_CELLS
        cells = (bytes(machine.read(tile + at.TILE_CELLS, size)) for tile in sample)
        occupied = [each for each in cells if any(each)]
        return len(set(occupied)) > _UNLIKE * len(occupied)

    @property
    def rate(self) -> float:
        return self._meter.rate()

    def _fold(self, first: int, count: int) -> Task[StoredTree]:
        machine = self._machine
        machine[at.PASS_DONE] = 0  # The pieces are listed where its changes were.
        level = machine.call("list_pieces", first, count)
        corner = at.ORIGIN - (1 << level - 1)
        whole = (machine[at.CHANGES], machine[at.CHANGES_TOP], level, corner, corner)
        address = yield from self._store.arenas.in_slices(lambda: self._fold_square(*whole))
        return StoredTree(address, level)

    def _fold_square(self, start: int, end: int, level: int, x: int, y: int) -> Task[int]:
        """As the kernel `fold` does, which takes over where few pieces are left."""
        machine, half = self._machine, 1 << level - 1
        if end - start <= 4 * _PIECES_AT_A_TIME:
            return machine.call("fold", start, end, level, x, y)
        south = machine.call("partition", start, end, 1, y + half)
        yield 0
        quarters = []
        for top, first, last in ((y, start, south), (y + half, south, end)):
            east = machine.call("partition", first, last, 0, x + half)
            for left, begin, stop in ((x, first, east), (x + half, east, last)):
                yield 0
                quarters.append((yield from self._fold_square(begin, stop, level - 1, left, top)))
                if machine[at.STOPPED]:
                    return 0
        return machine.call("join", *quarters)

    def folded(self) -> Task[StoredTree]:
        """All who ask share one fold, since a second would overwrite its list."""
        while not self._folded:
            if not self._folding:
                self._store.arenas.root = 0
                self._folding = self._fold(0, self._count())
            folding, self._folding = self._folding, None  # One that fails is not taken up again.
            try:
                next(folding)
            except StopIteration as done:
                self._folded = self._hold(done.value)
            else:
                self._folding = folding
                yield 0
        return self._folded

    def drop_fold(self) -> None:
        self._folding = None

    def tree(self) -> StoredTree:
        return finish(self.folded())

    def snapshot(self) -> World:
        try:
            return self._world_at(self._world, self.tree())
        except NoRoomError:
            pattern = self._in_parts(0, self._count())
            return replace(self._world, pattern=pattern, generation=self.generation)

    def _in_parts(self, first: int, count: int) -> Pattern:
        """The way out for a board whose tree is too large for the store."""
        try:
            return pattern_of(self._store.download(finish(self._fold(first, count))))
        except NoRoomError:
            half = count // 2
            return self._in_parts(first, half) | self._in_parts(first + half, count - half)

    def population(self) -> int:
        if not self._is_laid:
            return self._store.population(self.tree())
        return self._machine.call("tiles_population", 0)

    def live_population(self) -> int:
        if not self._is_laid:
            return self._store.live_population(self.tree())
        return self._machine.call("tiles_population", 1)

    def bounds(self) -> Rect | None:
        if not self._is_laid:
            return self._store.bounds(self.tree())
        if not self.population():
            return None
        left, top, right, bottom = (
            sign * self._machine.call("tiles_edge", axis, sign)
            for sign in (1, -1)
            for axis in (0, 1)
        )
        return Rect(left + REACH.x, top + REACH.y, right - left + 1, bottom - top + 1)

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        if self.is_cluttered:
            finish(self.dropping_empty_tiles())
        store, self._folding = self._store, None
        for pattern, erases in ((erase, True), (draw, False)):
            tree = store.arenas.with_room(partial(store.upload, tree_of(pattern)))
            self._folded = None
            finish(self._unfold(tree, erases=erases))

    def raster(self, view: Viewport) -> bytearray:
        if view.shrink > _FURTHEST_SHRINK or not (self._is_laid and REACH.covers(view.rect)):
            return super().raster(view)

        def paint(stripe: Viewport) -> None:
            self._machine.call("paint_tiles", stripe.x - REACH.x, stripe.y - REACH.y)

        return self._picture(view, paint)

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        check_generation(target)
        while self.generation < target:
            if self.is_cluttered:
                finish(self.dropping_empty_tiles())
            self._run_passes(target - self.generation, _BUDGET)
            # Without room for a new tile, the cells are right but the next pass would not be.
            if (is_full := self._machine.take_stop()) or self._count() > self._rebuild_at:
                self._look_for_clutter(must=bool(is_full))
            if monotonic() > deadline or (self.is_cluttered and deadline < inf):
                return

    def dropping_empty_tiles(self) -> Task[None]:
        yield from self._rebuild((yield from self.folded()))

    def _look_for_clutter(self, *, must: bool) -> None:
        """Enough empty tiles to be worth the wait."""
        empty = 1 - self._machine.call("occupied_tiles") / self._count()
        if empty > (1 / 4 if must else 1 / 2):
            self.is_cluttered = True
        elif must:
            raise NoRoomError
        else:
            self._plan_rebuild()

    def try_out(self, generations: int, deadline: float) -> None:
        """Advance without touching the store, so that the tree it started from stays there. If not
        even one pass ends in good time, the rate stays 0."""
        target = self.generation + generations
        while True:
            self._run_passes(target - self.generation, _BUDGET // 6)
            self._check_room()
            if self.generation == target or monotonic() > deadline + _GRACE * (not self.rate):
                return

    def _run_passes(self, remaining: int, fuel: int) -> None:
        machine, started, self._folding = self._machine, monotonic(), None
        length = min(self._pass_length, remaining)
        parity = self.generation % 2 * self._alternates
        passes = 1 if self._alternates and length % 2 else remaining // length
        # A sleeping tile is known to stay the same only through the same kind of pass.
        if self._last_pass not in (None, (length, parity)):
            machine[at.PASS_DONE] = 0
            machine.call("wake_all")
            if machine[at.STOPPED]:
                return
        self._last_pass = length, parity
        done = machine.call("run_passes", min(passes, _MOST_PASSES), length, parity, fuel)
        is_settled = machine[at.AWAKE_TOP] == machine[at.AWAKE] and not machine[at.STOPPED]
        generations = length * (passes if is_settled else done)
        self._folded = None if done else self._folded
        self._meter.record(generations, monotonic() - started)
        self.generation += generations
