"""What the compiled engines share: a board that lives in a `Store`."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import inf
from typing import cast

from life import limits
from life.engines.compiled import packer
from life.engines.compiled.machine import NoRoomError
from life.engines.compiled.store import Store, StoredTree
from life.engines.engine import Engine
from life.engines.kernels import layout as at
from life.engines.packed import OVERVIEW_PIXELS, PackedPattern
from life.geometry import Rect
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree.nodes import GRID_TOP
from life.render.raster import Viewport, viewport_within
from life.tasks import Task, at_once, finish
from life.world import World

_QUICKLY_DOWNLOADED = 3_000
_MOST_DOWNLOADED = 100_000
"""Beyond this, even nodes come sooner by way of a packed tree."""
_COVER_LEVEL = 12
"""A picture is painted from nodes 2**12 pixels wide, so that kernels see only small numbers."""


class ResidentEngine(Engine):
    _world: World

    def __init__(self, store: Store) -> None:
        self._store = store
        self._machine = store.machine

    @abstractmethod
    def adopt(self, world: World, tree: StoredTree, generation: int) -> None:
        """Carry on from a tree in the store. The world gives the rule, board and name."""

    @abstractmethod
    def tree(self) -> StoredTree:
        """The board as a tree in the store."""

    def folded(self) -> Task[StoredTree]:
        """The same in slices, between which the board must not change."""
        return at_once(self.tree)

    def adopting(self, world: World, tree: StoredTree, generation: int) -> Task[None]:
        """As `adopt`, in slices."""
        return at_once(lambda: self.adopt(world, tree, generation))

    def load(self, world: World) -> None:
        finish(self.loading(world))

    def loading(self, world: World) -> Task[None]:
        store, pattern = self._store, world.pattern
        # An interrupt may have come between a kernel's stop and the look at it.
        self._machine.take_stop()
        if isinstance(pattern, PackedPattern):
            tree = yield from store.arenas.in_slices(lambda: packer.upload(store, pattern.tree))
        else:
            tree = yield from store.arenas.in_slices(lambda: store.uploading(tree_of(pattern)))
        yield from self.adopting(world, tree, world.generation)

    def snapshotting(self, *, wants_nodes: bool = False) -> Task[World]:
        """Packed, if Python would have many nodes to make."""
        try:
            tree, population = (yield from self.folded()), self.population()
            is_large = population >= limits.PACKED_CELLS
            most = _MOST_DOWNLOADED if wants_nodes else _QUICKLY_DOWNLOADED
            if root := (yield from self._store.downloading(tree, most if is_large else inf)):
                return replace(self._world, pattern=pattern_of(root), generation=self.generation)
            packed = yield from packer.pack(self._store, tree)
        except NoRoomError:
            return self.snapshot()
        bounds = cast("Rect", self.bounds())
        yield 1
        view = viewport_within(bounds, OVERVIEW_PIXELS)
        pattern = PackedPattern(packed, population, bounds, (view, self.raster(view)))
        return replace(self._world, pattern=pattern, generation=self.generation)

    def _hold(self, tree: StoredTree) -> StoredTree:
        self._store.arenas.root = tree.address
        return tree

    def _world_at(self, world: World, tree: StoredTree) -> World:
        pattern = pattern_of(self._store.download(tree))
        return replace(world, pattern=pattern, generation=self.generation)

    def raster(self, view: Viewport) -> bytearray:
        return self._picture(view, self._paint_tree)

    def _picture(self, view: Viewport, paint: Callable[[Viewport], None]) -> bytearray:
        """A stripe at a time, each small enough to stay in the processor's cache."""
        pixels = bytearray()
        stripe_rows = at.CANVAS_PIXELS // view.columns - 1
        for top in range(0, view.rows, stripe_rows):
            rows = min(stripe_rows, view.rows - top)
            self._machine.call("start_picture", view.columns, rows, view.shrink)
            paint(view._replace(y=view.y + (top << view.shrink), rows=rows))
            self._machine.call("finish_picture")
            pixels += self._machine.read(at.CANVAS, view.columns * rows)
        return pixels

    def _paint_tree(self, view: Viewport) -> None:
        tree = self.tree()
        half = 1 << tree.level - 1
        nodes = {Rect(-half, GRID_TOP - half, 2 * half, 2 * half): tree.address}
        level, seen = tree.level, view.rect
        # The root's centre is a corner of four pixels, so its quarters are always taken apart.
        while level == tree.level or level > view.shrink + _COVER_LEVEL:
            level -= 1
            side = 1 << level
            quarters = zip(nodes, self._store.quarters(nodes.values()), strict=True)
            nodes = {
                square: part
                for (x, y, _, _), parts in quarters
                for i, part in enumerate(parts)
                if seen.overlap(
                    square := Rect(x + i % 2 * side, y + i // 2 * side, side, side)
                ).area
                and part
            }
        for (x, y, _, _), address in nodes.items():
            column, row = x - view.x >> view.shrink, y - view.y >> view.shrink
            self._machine.call("paint_node", address, level, column, row)


class TreeEngine(ResidentEngine):
    """An engine that steps from one tree to the next."""

    def _arrive(self, tree: StoredTree, generation: int) -> None:
        self._tree = self._hold(tree)
        self.generation = generation
        self._population = cache(partial(self._store.population, tree))
        self._live_population = cache(partial(self._store.live_population, tree))
        self._bounds = cache(partial(self._store.bounds, tree))

    def tree(self) -> StoredTree:
        return self._tree

    def snapshot(self) -> World:
        return self._world_at(self._world, self._tree)

    def population(self) -> int:
        return self._population()

    def live_population(self) -> int:
        return self._live_population()

    def bounds(self) -> Rect | None:
        return self._bounds()

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        store = self._store

        def patched() -> StoredTree:
            trees = [self._tree, store.upload(tree_of(erase)), store.upload(tree_of(draw))]
            level = max(tree.level for tree in trees)
            addresses = [store.expanded(tree, level).address for tree in trees]
            return StoredTree(self._machine.call("overlay", *addresses, level), level)

        self._arrive(store.arenas.with_room(patched), self.generation)
