"""What the page can ask for. An op is an annotated method, marked as a command or a question.

The op `files.load` is the method `load` of the `Area` in life/app/ops/files.py. Its parameters
and its result travel as life/app/wire.py says, except for the parameter `data` and the result's
field `bytes`, which travel beside the JSON. An op that takes long is a task.

`python -m life.site.typescript` writes the page's side, and a test checks that it is up to date.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from life.app import wire
from life.app.autosave import Autosave
from life.app.wire import Json
from life.app.workspace import Workspace
from life.tasks import Task

AREAS = (
    "board",
    "classroom",
    "clipboard",
    "edit",
    "files",
    "graph",
    "inspect",
    "layers",
    "learn",
    "library",
    "measure",
    "notes",
    "pictures",
    "rules",
    "script",
    "search",
    "selection",
    "storage",
    "time",
    "why",
)
"""The modules of life/app/ops. Each is imported on first use, so that the page starts sooner."""

_Method = TypeVar("_Method", bound=Callable[..., object])


class Timing(Enum):
    """When an op runs."""

    AT_ONCE = auto()
    """For an op that takes no time and leaves the cells alone."""
    IN_TURN = auto()
    """After every op before it, and to its end before the next."""
    INTERRUPTING = auto()
    """In turn, but it first stops a long step, as Pause does."""
    BETWEEN_STEPS = auto()
    """In turn, but a long step lets it past and then goes on."""
    BACKGROUND = auto()
    """Starts like BETWEEN_STEPS, and after its first slice takes those that are left. So it must
    take what it needs of the workspace with no yield in between, and may find a later board than
    it was asked about if it first waits for a snapshot. Asking for it again cancels it."""


@dataclass
class Op:
    method: Callable[..., object]
    timing: Timing
    is_command: bool
    """It may change something, so its reply carries the new status."""
    is_repeatable: bool
    """If the worker dies meanwhile, the page may ask the next one."""
    reads_cells: bool
    """It looks into the board's cells, which on a large one takes some preparing."""

    @property
    def area(self) -> str:
        """Empty for the session's own ops."""
        package, _, module = self.method.__module__.rpartition(".")
        return module if package.endswith(".ops") else ""

    @cached_property
    def name(self) -> str:
        return f"{self.area}.{self.method.__name__}".lstrip(".")

    @cached_property
    def parameters(self) -> dict[str, Any]:
        hints = get_type_hints(self.method, include_extras=True)
        return {name: hint for name, hint in hints.items() if name != "return"}

    @cached_property
    def result(self) -> Any:
        hint = get_type_hints(self.method, include_extras=True)["return"]
        return get_args(hint)[2] if get_origin(hint) is Generator else hint

    def call(self, owner: object, sent: dict[str, Json]) -> Task[object]:
        names = {wire.camel_case(name): name for name in self.parameters}
        arguments = {
            names[key]: wire.decode(self.parameters[names[key]], value)
            for key, value in sent.items()
        }
        result = self.method(owner, **arguments)
        return (yield from result) if isinstance(result, Generator) else result


_OPS: dict[str, Op] = {}


def _declare(timing: Timing, *flags: bool) -> Callable[[_Method], _Method]:
    def declare(method: _Method) -> _Method:
        op = Op(method, timing, *flags)
        _OPS[op.name] = op
        return method

    return declare


def command(
    timing: Timing = Timing.INTERRUPTING, *, repeatable: bool = False, reads_cells: bool = False
) -> Callable[[_Method], _Method]:
    return _declare(timing, True, repeatable, reads_cells)


def question(
    timing: Timing = Timing.IN_TURN, *, repeatable: bool = False, reads_cells: bool = False
) -> Callable[[_Method], _Method]:
    return _declare(timing, False, repeatable, reads_cells)


class Area:
    """A group of ops, and what they remember between requests."""

    def __init__(self, workspace: Workspace, autosave: Autosave) -> None:
        self.workspace = workspace
        self.autosave = autosave


def area_class(area: str) -> type[Area]:
    found: type[Area] = import_module(f"life.app.ops.{area}").Ops
    return found


def find(name: str) -> Op:
    if name not in _OPS and (area := name.partition(".")[0]) in AREAS:
        area_class(area)
    return _OPS[name]


def all_ops() -> list[Op]:
    import_module("life.app.session")
    for area in AREAS:
        area_class(area)
    return [_OPS[name] for name in sorted(_OPS)]
