"""The WebAssembly module for a rule: its family's kernels, linked with its circuit."""

import marshal
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from life.engines import kernels
from life.engines.compiled.gates import step_block, step_strip
from life.rules.rule import LIFE, Rule, definition_of, plane_count
from life.wasm import binary, language, tracing

if TYPE_CHECKING:
    from life.wasm.compiler import Program

_FOLDER = Path(kernels.__file__).parent

PRECOMPILED = _FOLDER / "precompiled.bin"
"""Like a .pyc file: the commonest kinds of kernels, and Conway's rule."""


class Kind(NamedTuple):
    """All that the kernels depend on. The fields replace the constants of these names."""

    planes: int
    looks_up: int = 0
    counts: int = 0
    total_bytes: int = 2

    @property
    def files(self) -> list[str]:
        files = ["layout", "block", "pools", "tree", "grid", "painting"]
        if not self.counts:
            files += ["evolving", "futures", "passes", "folding"]
        if not self.looks_up:
            files += ["sheet", "windows"]
        return files + ["lookup"] * self.looks_up + ["counting"] * self.counts

    @property
    def supplied(self) -> dict[str, int]:
        """The functions that the circuit becomes, with their numbers of arguments."""
        blocks = {} if self.counts else {"step_even": 1, "step_odd": 1}
        return {} if self.looks_up else blocks | {"strip_even": 3, "strip_odd": 3}


_COMMONEST = (Kind(1), Kind(2), Kind(3, looks_up=1), Kind(4, looks_up=1), Kind(1, counts=1))


def kind_of(rule: Rule) -> Kind:
    # Larger than Life counts around 32 cells at once, and needs a bit for the sign.
    is_wide = (2 * rule.radius + 1) * (2 * rule.radius + 32) >= 2**15
    return Kind(
        plane_count(rule),
        int(definition_of(rule).is_looked_up),
        int(bool(definition_of(rule).counting)),
        4 if is_wide else 2,
    )


def _program(kind: Kind) -> "Program":
    from life.wasm.compiler import Program  # The page seldom needs it, and starts sooner without.

    sources = {f"{name}.py": (_FOLDER / f"{name}.py").read_text("utf-8") for name in kind.files}
    constants = {name.upper(): value for name, value in kind._asdict().items()}
    return Program(sources, constants, kind.supplied)


@cache
def _precompiled() -> dict[object, list[binary.Function]]:
    if not PRECOMPILED.is_file():
        return {}
    stored = marshal.loads(PRECOMPILED.read_bytes())  # noqa: S302 - written by `precompile`
    return {key: [binary.Function(*fields) for fields in stored[key]] for key in stored}


def precompile() -> None:
    parts: dict[Any, list[binary.Function]] = {tuple(kind): _kernels(kind) for kind in _COMMONEST}
    parts[LIFE.name] = _traced_steps(LIFE)
    PRECOMPILED.write_bytes(marshal.dumps({key: [*map(tuple, parts[key])] for key in parts}))


@cache
def _kernels(kind: Kind) -> list[binary.Function]:
    return _precompiled().get(kind) or _program(kind).compile()


def _step(rule: Rule, name: str) -> Callable[..., None]:
    """One of the supplied functions, still to be given `v128` or its stand-in."""
    circuit = definition_of(rule).circuits[-name.endswith("odd")]
    if name.startswith("step"):
        return partial(step_block, circuit)
    kind = kind_of(rule)
    return partial(step_strip, circuit, kind.planes + 2 * kind.counts)


def _traced_steps(rule: Rule) -> list[binary.Function]:
    functions: list[binary.Function] = []
    for name, arguments in kind_of(rule).supplied.items():
        is_called = name.endswith("even") or len(definition_of(rule).circuits) > 1
        work = _step(rule, name) if is_called else lambda *_: None
        functions.append(tracing.trace(name, work, arguments))
    return functions


class RuleModule:
    def __init__(self, rule: Rule) -> None:
        self._rule, self._kind = rule, kind_of(rule)

    @cached_property
    def code(self) -> bytes:
        steps = _precompiled().get(LIFE.name) if self._rule == LIFE else None
        return binary.link([*_kernels(self._kind), *(steps or _traced_steps(self._rule))])

    def interpreted(self) -> dict[str, Any]:
        steps = [partial(_step(self._rule, name), language.v128) for name in self._kind.supplied]
        return _program(self._kind).interpret(steps)


module_for = lru_cache(maxsize=64)(RuleModule)
