"""What every engine offers."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import lru_cache
from math import inf

from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.quadtree import scan
from life.quadtree.memos import in_slices
from life.render.raster import Viewport, rasterise
from life.rules.rule import definition_of
from life.tasks import Task
from life.world import World


class Engine(ABC):
    """Holds one world and moves it forward. A step that fails or runs out of time loses nothing."""

    name: str
    """The engine at work."""
    chosen_as: str
    """The name that it was asked for by, which may be `auto`."""
    cap: int
    """The memory that it was told it may take."""
    is_stopgap = False
    """It stands in for a compiled engine whose memory could not be had at the time."""
    generation: int

    @property
    def holds_much_memory(self) -> bool:
        """Whether keeping it idle is costly."""
        return False

    def close(self) -> None:  # noqa: B027 - most have nothing to let go of
        """Drop any work under way, whose cycle would keep the memory. It is not used again."""

    @abstractmethod
    def load(self, world: World) -> None:
        """Replace the world. What was learnt about its rule may be kept."""

    @abstractmethod
    def advance(self, generations: int, deadline: float = inf) -> None:
        """Go forward by this many generations, or stop soon after `time.monotonic()` passes the
        deadline. `generation` tells how far it got. Work on an unfinished jump is kept, so
        repeated calls always arrive."""

    @abstractmethod
    def snapshot(self) -> World:
        """The world as it is now."""

    # For a caller that must never be held up. An engine that is quick enough ignores the deadlines.

    def start_loading(self, world: World) -> None:
        """As `load`, but it may leave work for `catch_up`, or for whatever needs the cells next."""
        self.load(world)

    def catch_up(self, deadline: float) -> bool:
        """Work on the loading, and return whether it is done."""
        return True

    def prepare_snapshot(self, deadline: float, *, wants_nodes: bool = False) -> bool:
        """Return whether `snapshot` is now quick. The work is lost if the board changes."""
        return True

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        """Change a few cells."""
        world = self.snapshot()
        self.load(replace(world, pattern=world.pattern - erase | draw))

    def population(self) -> int:
        return self.snapshot().pattern.population

    def live_population(self) -> int:
        """Only for a rule whose states `have_dead`."""
        return live_population(self.snapshot())

    def bounds(self) -> Rect | None:
        return self.snapshot().pattern.bounds

    def raster(self, view: Viewport) -> bytearray:
        return rasterise(tree_of(self.snapshot().pattern), view)

    def rasterising(self, view: Viewport) -> Task[bytearray]:
        """The same in slices, between which the board must not change."""
        return in_slices(lambda: self.raster(view))


def live_population(world: World) -> int:
    """Without trails, marks and dying cells. Only for a rule whose states `have_dead`."""
    return _count_live(tree_of(world.pattern), definition_of(world.rule).states.only_one_lives)


_count_live = lru_cache(maxsize=1)(scan.count_odd)
"""A paused board is asked about with every frame."""
