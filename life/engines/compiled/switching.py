"""The engines as users choose them: `tiles`, `hashlife` and `auto`.

Each passes the board on when the engine at work cannot hold it, in the end to plain Python, unless
it is too large for that as well. `auto` also passes it on to go faster.
"""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import TypeVar

from life import limits
from life.engines.compiled.hashlife import HashLifeEngine
from life.engines.compiled.machine import Machine, NoRoomError, prepare
from life.engines.compiled.resident import ResidentEngine
from life.engines.compiled.seams import LARGEST_LEVEL
from life.engines.compiled.selector import TRIAL_SECONDS, EngineSelector
from life.engines.compiled.store import Store
from life.engines.compiled.tiles import TilesEngine
from life.engines.compiled.windows import REACH, WindowsEngine, applies
from life.engines.engine import Engine
from life.engines.packed import PackedPattern, has_more_nodes
from life.engines.python import PythonEngine
from life.errors import LifeError
from life.geometry import Rect
from life.pattern import Pattern, tree_of
from life.quadtree import leaves, scan
from life.quadtree.memos import in_slices
from life.render.raster import Viewport
from life.rules.rule import Rule, definition_of
from life.tasks import Job, Task, at_once
from life.wasm.hosts import Host
from life.world import World

T = TypeVar("T")

_AT_ONCE_SECONDS = 0.004
"""Enough to load a small board."""
_SECONDS_TO_LAY_A_TILE = 1e-6
_FEW_TILES = 20_000
_PATCH_LEVEL = 7
_GROWN = 1.25
_BUSY = 0.7
"""Windows are quicker than tiles when this share of the board is awake."""
_CALM = 0.25
"""Tiles are quicker again when the windows change no more than this share."""
_NOT_WORTH_A_HANDOVER = 0.03
"""Seconds of work left."""
_LIGHT_USE = 2**18
"""Table slots, or tiles. Pages that were once touched stay committed."""


def _leaves_of_a_soup(pattern: Pattern) -> Task[int]:
    """The pattern's leaves if they fill its bounds and hardly repeat, which would leave HashLife
    nothing to share. Otherwise 0."""
    area = pattern.bounds.area if pattern.bounds else 0
    if not 128**2 <= area <= 16 * pattern.population:
        return 0
    if isinstance(pattern, PackedPattern):
        count = pattern.tree.records(leaves.LEVEL)
    else:
        count = len((yield from scan.distinct_leaves(tree_of(pattern))))
    return count if 2 * count * leaves.SIDE**2 > area else 0


class SwitchingEngine(Engine):
    most_python_nodes = inf
    """A larger board is not passed to plain Python when memory is full. Browsers lower it."""

    def __init__(self, name: str, host: type[Host], cap: int = limits.ENGINE_BYTES) -> None:
        """Raises MemoryError if no memory can be reserved."""
        self.chosen_as = self.name = name
        self._host, self._machine = host, Machine(host, cap)
        self._store: Store | None = None
        self._was_large = False
        self._chore: Job[None] | None = None
        """A load or a handover that is under way. Whoever needs the cells finishes it, so it must
        not change them or the generation."""
        self._snapshot: World | None = None
        """Of the board as it is, if that is at hand."""
        self._packing: Job[World] | None = None
        self._is_trial_due = False
        """The tiles are laid, with the board as it is."""

    @property
    def _at_work(self) -> Engine:
        self.catch_up(inf)
        return self._engine

    @property
    def holds_much_memory(self) -> bool:
        return bool(self._chore) or self._has_been_large() or self._engine.holds_much_memory

    def _has_been_large(self) -> bool:
        most = max(self._store.arenas.most_slots, self._tiles.most_laid) if self._store else 0
        return self._was_large or most > _LIGHT_USE

    def close(self) -> None:
        self._chore = self._packing = None
        self._drop_store()

    def _drop_store(self) -> None:
        if self._store:
            self._tiles.drop_fold()
            self._store.arenas.drop_chores()
        self._was_large, self._store = self._has_been_large(), None

    def _set_rule(self, rule: Rule) -> None:
        """The engines share one store, which keeps what it has learnt until the rule changes."""
        if self._store and self._store.arenas.is_sound and self._machine.rule == rule:
            return
        self._drop_store()
        self._machine.use(rule)
        store = Store(self._machine)
        self._hashlife, self._tiles = HashLifeEngine(store), TilesEngine(store)
        self._windows = WindowsEngine(store)
        self._store = store

    def _use(self, engine: Engine) -> None:
        self._engine = engine
        self.name, self.generation = engine.name, engine.generation

    def load(self, world: World) -> None:
        self.start_loading(world)
        self.catch_up(inf)
        self._change()

    def start_loading(self, world: World) -> None:
        self._change()
        self._snapshot, self.generation = world, world.generation
        self._chore = Job(self._loading(world))
        self.catch_up(monotonic() + _AT_ONCE_SECONDS)

    def _loading(self, world: World) -> Task[None]:
        self._world, self._is_full, self._is_trial_due = world, False, False
        self._selector = EngineSelector()
        self._next_look: float = 0
        """The generation at which to ask again whether the tiles are busy."""
        self._able: list[ResidentEngine] = []
        with suppress(NoRoomError):
            self._able = yield from self._candidates(world)
        yield from self._start(world)

    def catch_up(self, deadline: float) -> bool:
        chore, self._chore = self._chore, None
        try:
            if chore and not chore.work(deadline):
                self._chore = chore
        except BaseException:
            if self._snapshot:  # The engine at work may hold another board, or part of this one.
                self._chore = Job(self._loading(self._snapshot))
            raise
        return not self._chore

    def _change(self) -> None:
        self._snapshot = self._packing = None
        self._is_trial_due = False

    def prepare_snapshot(self, deadline: float, *, wants_nodes: bool = False) -> bool:
        if not (self._snapshot or self.catch_up(deadline)):
            return False
        if self._snapshot or not isinstance(engine := self._engine, ResidentEngine):
            return True
        packing, self._packing = (
            self._packing or Job(engine.snapshotting(wants_nodes=wants_nodes)),
            None,
        )
        if packing.work(deadline):
            self._snapshot = packing.result
        else:
            self._packing = packing
        return not self._packing

    def _candidates(self, world: World) -> Task[list[ResidentEngine]]:
        if world.rule != self._machine.rule:
            yield from in_slices(lambda: prepare(world.rule, self._host))
        self._set_rule(world.rule)
        if definition_of(world.rule).counting:
            return [self._windows] if applies(world) else []
        on_plane = world.topology.is_infinite_plane
        engines: list[ResidentEngine] = [self._hashlife] * on_plane + [self._tiles]
        if self.chosen_as == "auto" and (count := (yield from _leaves_of_a_soup(world.pattern))):
            self._selector = EngineSelector(handover=count * _SECONDS_TO_LAY_A_TILE)
            return engines[::-1]
        return engines[::-1] if self.chosen_as == "tiles" else engines

    def _start(self, world: World, *, has_run_out: bool = False) -> Task[None]:
        while self._able:
            try:
                yield from self._able[0].loading(world)
                return self._use(self._able[0])
            except NoRoomError:
                del self._able[0]
                has_run_out = True
        if has_run_out and has_more_nodes(world.pattern, self.most_python_nodes):
            with suppress(NoRoomError):
                yield from self._hashlife.loading(world)  # It can show any board's tree.
                self._is_full = True
                return self._use(self._hashlife)
        fallback = PythonEngine()
        fallback.load(world)
        return self._use(fallback)

    def _give_up(self) -> Task[None]:
        failed = self._engine
        self._able = [engine for engine in self._able if engine is not failed]
        self._next_look = inf
        self._change()
        assert isinstance(failed, ResidentEngine)  # noqa: S101 - no other runs out of room
        self._snapshot = yield from failed.snapshotting()
        yield from self._start(self._snapshot, has_run_out=True)

    def _surely(self, work: Callable[[Engine], T]) -> T:
        """The work must be safe to do again."""
        while True:
            try:
                return work(self._at_work)
            except NoRoomError:
                self._refuse_if_full()
                self._chore = Job(self._give_up())

    def _refuse_if_full(self) -> None:
        if self._is_full:
            raise LifeError("engine.full", population=f"{self.population():,}")

    def snapshot(self) -> World:
        if self._packing:
            self.prepare_snapshot(inf)
        return self._snapshot or self._at_work.snapshot()

    def population(self) -> int:
        return self._snapshot.pattern.population if self._snapshot else self._engine.population()

    def live_population(self) -> int:
        return self._at_work.live_population()

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        self.catch_up(inf)
        self._change()
        self._surely(lambda engine: engine.patch(erase, draw))
        self._change()

    def bounds(self) -> Rect | None:
        return self._snapshot.pattern.bounds if self._snapshot else self._engine.bounds()

    def raster(self, view: Viewport) -> bytearray:
        return self._surely(lambda engine: engine.raster(view))

    def rasterising(self, view: Viewport) -> Task[bytearray]:
        if isinstance(engine := self._at_work, ResidentEngine):
            return at_once(lambda: self.raster(view))
        return engine.rasterising(view)

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target and self.catch_up(deadline):
            self._refuse_if_full()
            self._packing = None
            if not self._is_trial_due:
                self._chore = Job(self._choose(target - self.generation))
            if self.catch_up(deadline) and not self._is_full:
                if self._is_trial_due:
                    self._try_tiles(target - self.generation)
                self._take_turn(target, deadline)
            if monotonic() > deadline:
                return

    def _take_turn(self, target: int, deadline: float) -> None:
        engine, started = self._engine, monotonic()
        self._change()
        try:
            turn_ends = min(deadline, started + self._selector.turn_seconds)
            engine.advance(target - engine.generation, turn_ends)
        except NoRoomError:
            self._chore = Job(self._give_up())
        finally:
            self._use(engine)
        self._selector.spent(monotonic() - started)

    def _choose(self, remaining: int) -> Task[None]:
        try:
            if isinstance(engine := self._engine, TilesEngine) and engine.is_cluttered:
                yield from engine.dropping_empty_tiles()
            if self.chosen_as == "auto" and len(self._able) > 1:
                yield from self._reconsider(remaining)
            if self._able and not definition_of(self._world.rule).counting:
                yield from self._suit_brute_force(remaining)
        except NoRoomError:
            yield from self._give_up()

    def _hand_over(self, giver: ResidentEngine, taker: ResidentEngine) -> Task[None]:
        yield from taker.adopting(self._world, (yield from giver.folded()), giver.generation)
        self._use(taker)

    def _suit_brute_force(self, remaining: int) -> Task[None]:
        """Windows take a board from the tiles while most of it is busy."""
        tiles, windows = self._tiles, self._windows
        if self._engine is windows:
            is_nearly_over = remaining < windows.rate * _NOT_WORTH_A_HANDOVER
            if windows.short_passes > 2 or (windows.busy_share < _CALM and not is_nearly_over):
                yield from self._hand_over(windows, tiles)
        elif self._engine is tiles and remaining >= REACH and self.generation >= self._next_look:
            self._next_look = (
                self.generation + REACH + (self.generation - self._world.generation) // 2
            )
            awake = tiles.awake_area
            bounds = tiles.bounds() if awake > REACH**2 and applies(self._world) else None
            if bounds and awake > _BUSY * bounds.grown(REACH // 2).area:
                with suppress(NoRoomError):
                    yield from self._hand_over(tiles, windows)

    def _reconsider(self, remaining: int) -> Task[None]:
        hashlife, tiles, selector = self._hashlife, self._tiles, self._selector
        if self._engine is not hashlife:
            brute = tiles if self._engine is tiles else self._windows
            if not selector.should_return_to_hashlife(brute.rate, remaining):
                return
            if brute is tiles and self._is_exploding():
                selector.stay_on_tiles()
            else:
                yield from self._hand_over(brute, hashlife)
        elif selector.should_try_tiles(hashlife.rate, remaining) and selector.can_afford_trial(
            self._cost_of_tiles(), hashlife.rate
        ):
            with suppress(NoRoomError):
                yield from tiles.adopting(self._world, hashlife.tree(), hashlife.generation)
                self._is_trial_due = True

    def _is_exploding(self) -> bool:
        """That leaves HashLife nothing to share. A machine may be as varied, but keeps its size."""
        has_grown = self._tiles.population() > _GROWN * self._world.pattern.population
        return has_grown and self._tiles.is_chaotic()

    def _cost_of_tiles(self) -> float:
        """A rough guess at the seconds that laying the tiles would take."""
        (address, level), most = self._hashlife.tree(), 2 * self._machine.tile_capacity
        if level > LARGEST_LEVEL:
            return inf
        count = min(self._hashlife.population() // 4, 4**level // 1024)
        if count > _FEW_TILES:  # Dense patches far apart take far fewer.
            each = 4**_PATCH_LEVEL // 1024
            patches = self._machine.call(
                "occupied_squares", address, level - _PATCH_LEVEL, most // each
            )
            count = min(count, patches * each)
        return count * _SECONDS_TO_LAY_A_TILE if count < most else inf

    def _try_tiles(self, remaining: int) -> None:
        """If the tiles lose, their work is dropped: HashLife's memory suits the phase it is in."""
        hashlife, tiles = self._hashlife, self._tiles
        self._change()
        with suppress(NoRoomError):
            if self._is_exploding():
                self._selector.stay_on_tiles()
                self._use(tiles)
                return
            tiles.try_out(remaining, monotonic() + TRIAL_SECONDS)
            if self._selector.tiles_won(tiles.rate, hashlife.rate, remaining):
                self._use(tiles)
