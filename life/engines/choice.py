"""The one place that knows every engine. Get one from `life.engines.pool`."""

import gc
import warnings
from collections.abc import Callable

from life import limits
from life.engines.compiled.switching import SwitchingEngine
from life.engines.engine import Engine
from life.engines.python import PythonEngine
from life.engines.reference import ReferenceEngine
from life.errors import LifeError, LifeWarning, Message
from life.wasm import hosts
from life.world import World

_COMPILED = ("tiles", "hashlife")
_PLAIN: dict[str, Callable[[], Engine]] = {"python": PythonEngine, "reference": ReferenceEngine}

DEFAULT = "auto"
ENGINES = (DEFAULT, *_COMPILED, *_PLAIN)

_reported: set[str] = set()


def available() -> list[str]:
    return [name for name in ENGINES if name not in _COMPILED or hosts.best()]


def start(name: str, world: World, cap: int = limits.ENGINE_BYTES) -> Engine:
    """`cap` is the memory that a compiled engine may take."""
    engine = _create(name, cap)
    engine.chosen_as, engine.cap = name, cap
    engine.start_loading(world)
    return engine


def _create(name: str, cap: int) -> Engine:
    if name not in ENGINES:
        raise LifeError("engine.unknown", engine=name, known=", ".join(ENGINES))
    if name in _PLAIN:
        return _PLAIN[name]()
    if host := hosts.best():
        try:
            return _compiled(name, host, cap)
        except MemoryError as error:
            engine = _in_place_of(name, "noMemory", str(error))
            engine.is_stopgap = True
            return engine
    if failure := hosts.load_failure():
        return _in_place_of(name, "cannotLoad", failure)
    if name == DEFAULT:
        return PythonEngine()
    raise LifeError("engine.unavailable", engine=name)


def _compiled(name: str, host: type[hosts.Host], cap: int) -> Engine:
    try:
        return SwitchingEngine(name, host, cap)
    except MemoryError:
        if "noMemory" in _reported:  # Collecting has failed before, and is slow.
            raise
        gc.collect()  # Dropped engines may still hold their memory, in a reference cycle.
        return SwitchingEngine(name, host, cap)


def _in_place_of(name: str, problem: str, cause: str) -> Engine:
    """Only `auto` may turn to plain Python. Whoever names an engine gets it, or an error."""
    cause = " ".join(cause.split())
    if name != DEFAULT:
        raise LifeError(f"engine.{problem}", engine=name, cause=cause)
    if problem not in _reported:
        _reported.add(problem)
        notice = Message(f"notice.engine.{problem}", cause=cause)
        warnings.warn(str(notice), LifeWarning, stacklevel=2)
    return PythonEngine()
