"""The one place that knows every engine."""

from collections.abc import Callable
from contextlib import suppress

from life import limits
from life.engines.compiled.switching import SwitchingEngine
from life.engines.engine import Engine
from life.engines.python import PythonEngine
from life.engines.reference import ReferenceEngine
from life.errors import LifeError
from life.wasm import hosts
from life.world import World

_COMPILED = ("tiles", "hashlife")
_PLAIN: dict[str, Callable[[], Engine]] = {"python": PythonEngine, "reference": ReferenceEngine}

DEFAULT = "auto"
ENGINES = (DEFAULT, *_COMPILED, *_PLAIN)


def available() -> list[str]:
    return [name for name in ENGINES if name not in _COMPILED or hosts.best()]


def start(name: str, world: World, cap: int = limits.ENGINE_BYTES) -> Engine:
    """`cap` is the memory that a compiled engine may take."""
    engine = _create(name, cap)
    engine.chosen_as = name
    engine.load(world)
    return engine


def _create(name: str, cap: int) -> Engine:
    if name not in ENGINES:
        raise LifeError("engine.unknown", engine=name, known=", ".join(ENGINES))
    if name in _PLAIN:
        return _PLAIN[name]()
    if host := hosts.best():
        with suppress(MemoryError):
            return SwitchingEngine(name, host, cap)
    if name == DEFAULT:
        return PythonEngine()
    raise LifeError("engine.unavailable", engine=name)
