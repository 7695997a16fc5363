"""Engines on loan. Everything that runs a world gets its engine here.

A compiled engine reserves a large memory, of which Chromium grants about 120, and takes a while
to set up, so a few idle ones are kept. No two borrowers ever hold the same, even across threads.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from life import limits
from life.engines import choice
from life.engines.engine import Engine
from life.engines.running import run_for, snapshot_of
from life.rules.rule import LIFE
from life.tasks import Task, stage
from life.world import World

_MOST_IDLE = 3
_SLIGHT_WORK = 1000
"""Cells times generations that plain Python finishes before a compiled engine has loaded them."""

_idle: list[Engine] = []
"""The most recently used is last. It has no lock, since the garbage collector may close a
borrowing generator at any point."""


def take(world: World, name: str = choice.DEFAULT, cap: int = limits.ENGINE_BYTES) -> Engine:
    """An engine that holds the world, or is loading it, for a borrower that outlives any one `with`
    block."""
    for engine in _idle[::-1]:
        if (engine.chosen_as, engine.cap) == (name, cap) and _remove(engine):
            engine.start_loading(world)
            return engine
    return choice.start(name, world, cap)


def give_back(engine: Engine) -> None:
    """The borrower must not touch it again. An engine that is never given back is just freed."""
    if engine.is_stopgap:
        return
    for age, other in enumerate(_idle[::-1], start=1):
        # A large engine stays only while it is the latest, as when a script edits between runs.
        if age >= _MOST_IDLE or other.holds_much_memory:
            _drop(other)
    _idle.append(engine)


def clear() -> None:
    """Free the idle engines."""
    for engine in _idle[:]:
        _drop(engine)


def _drop(engine: Engine) -> None:
    if _remove(engine):
        engine.close()


def _remove(engine: Engine) -> bool:
    """False if another thread was quicker."""
    with suppress(ValueError):
        _idle.remove(engine)
        return True
    return False


@contextmanager
def borrow(world: World, name: str = choice.DEFAULT) -> Iterator[Engine]:
    engine = take(world, name)
    try:
        yield engine
    finally:
        give_back(engine)


def evolve(world: World, generations: int, name: str = choice.DEFAULT) -> Task[World]:
    """The world so many generations later."""
    is_slight = world.rule == LIFE and world.pattern.population * generations <= _SLIGHT_WORK
    with borrow(world, "python" if is_slight and name == choice.DEFAULT else name) as engine:
        yield from run_for(engine, generations)
        return (yield from stage(snapshot_of(engine), 1, 1))
