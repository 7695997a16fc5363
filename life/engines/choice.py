"""The one place that knows every engine."""

from collections.abc import Callable

from life.engines.engine import Engine
from life.engines.python import PythonEngine
from life.engines.reference import ReferenceEngine
from life.errors import LifeError
from life.world import World

ENGINES: dict[str, Callable[[], Engine]] = {"python": PythonEngine, "reference": ReferenceEngine}
DEFAULT = "python"


def start(name: str, world: World) -> Engine:
    if name not in ENGINES:
        raise LifeError("engine.unknown", engine=name, known=", ".join(ENGINES))
    engine = ENGINES[name]()
    engine.load(world)
    return engine
