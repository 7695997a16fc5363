"""The engines as users choose them: `tiles`, `hashlife` and `auto`.

Each passes the board on when the engine at work cannot hold it, in the end to plain Python, whose
only limit is the computer's. `auto` also passes it on to go faster.
"""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import TypeVar

from life import limits
from life.engines.compiled.hashlife import HashLifeEngine
from life.engines.compiled.machine import Machine, NoRoomError
from life.engines.compiled.referee import TRIAL_SECONDS, Referee
from life.engines.compiled.resident import ResidentEngine
from life.engines.compiled.seams import LARGEST_LEVEL
from life.engines.compiled.store import Store
from life.engines.compiled.tiles import TilesEngine
from life.engines.compiled.windows import WindowsEngine, applies
from life.engines.engine import Engine
from life.engines.families import counted
from life.engines.python import PythonEngine
from life.geometry import Rect
from life.pattern import Pattern
from life.render.raster import Viewport
from life.wasm.hosts import Host
from life.world import World

T = TypeVar("T")

_SECONDS_TO_LAY_A_TILE = 1e-6


class SwitchingEngine(Engine):
    def __init__(self, wish: str, host: type[Host], cap: int = limits.ENGINE_BYTES) -> None:
        self._wish = wish
        self._machine = Machine(host, cap)

    def _use(self, engine: Engine) -> None:
        self._at_work = engine
        self.name, self.generation = engine.name, engine.generation

    def load(self, world: World) -> None:
        self._world = world
        self._referee = Referee()
        self._able: list[ResidentEngine] = []
        with suppress(NoRoomError):
            self._able = self._candidates(world)
        self._start(world)

    def _candidates(self, world: World) -> list[ResidentEngine]:
        if self._machine.rule != world.rule:
            self._machine.use(world.rule)
            store = Store(self._machine)
            self._hashlife, self._tiles = HashLifeEngine(store), TilesEngine(store)
            self._windows = WindowsEngine(store)
        if counted(world.rule):
            return [self._windows] if applies(world) else []
        on_plane = world.topology.is_infinite_plane
        engines: list[ResidentEngine] = [self._hashlife] * on_plane + [self._tiles]
        return engines[::-1] if self._wish == "tiles" else engines

    def _start(self, world: World) -> None:
        while self._able:
            try:
                self._able[0].load(world)
                return self._use(self._able[0])
            except NoRoomError:
                del self._able[0]
        fallback = PythonEngine()
        fallback.load(world)
        return self._use(fallback)

    def _give_up(self) -> None:
        failed = self._at_work
        self._able = [engine for engine in self._able if engine is not failed]
        self._start(failed.snapshot())

    def _surely(self, work: Callable[[Engine], T]) -> T:
        """The work must be safe to do again."""
        while True:
            try:
                return work(self._at_work)
            except NoRoomError:
                self._give_up()

    def snapshot(self) -> World:
        return self._at_work.snapshot()

    def population(self) -> int:
        return self._at_work.population()

    def patch(self, erase: Pattern, draw: Pattern) -> None:
        self._surely(lambda engine: engine.patch(erase, draw))

    def bounds(self) -> Rect | None:
        return self._at_work.bounds()

    def raster(self, view: Viewport) -> bytearray:
        return self._surely(lambda engine: engine.raster(view))

    def advance(self, generations: int, deadline: float = inf) -> None:
        target = self.generation + generations
        while self.generation < target:
            try:
                self._take_turn(target, deadline)
            except NoRoomError:
                self._give_up()
            finally:
                self._use(self._at_work)
            if monotonic() > deadline:
                return

    def _take_turn(self, target: int, deadline: float) -> None:
        if self._wish != "auto" or len(self._able) < 2:
            self._at_work.advance(target - self.generation, deadline)
            return
        self._reconsider(target)
        engine, started = self._at_work, monotonic()
        engine.advance(
            target - engine.generation, min(deadline, started + self._referee.turn_seconds)
        )
        self._referee.spent(monotonic() - started)

    def _reconsider(self, target: int) -> None:
        hashlife, tiles, referee = self._hashlife, self._tiles, self._referee
        remaining = target - self.generation
        if self._at_work is tiles:
            if referee.should_return_to_hashlife(tiles.rate, remaining):
                hashlife.adopt(self._world, tiles.tree(), tiles.generation)
                self._use(hashlife)
        elif (
            referee.should_try_tiles(hashlife.rate, remaining)
            and referee.can_afford_trial(self._cost_of_tiles(), hashlife.rate)
            and self._try_tiles(remaining)
        ):
            self._use(tiles)

    def _cost_of_tiles(self) -> float:
        """A rough guess at the seconds that laying the tiles would take."""
        hashlife = self._hashlife
        if hashlife.tree().level > LARGEST_LEVEL:
            return inf
        count = min(hashlife.population() // 4, 4 ** hashlife.tree().level // 1024)
        return count * _SECONDS_TO_LAY_A_TILE if count < 2 * self._machine.tile_capacity else inf

    def _try_tiles(self, remaining: int) -> bool:
        """If the tiles lose, their work is dropped: HashLife's memory suits the phase it is in."""
        hashlife, tiles = self._hashlife, self._tiles
        try:
            tiles.adopt(self._world, hashlife.tree(), hashlife.generation)
            tiles.try_out(remaining, monotonic() + TRIAL_SECONDS)
        except NoRoomError:
            return False
        return self._referee.tiles_won(tiles.rate, hashlife.rate, remaining)
