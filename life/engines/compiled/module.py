"""The WebAssembly module for a rule: its family's kernels, linked with its circuit."""

import marshal
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from life.engines import kernels
from life.engines.compiled.gates import step_block, step_strip
from life.rules.rule import LIFE, Rule, definition_of, plane_count
from life.tasks import Task, finish
from life.wasm import binary, language, tracing

if TYPE_CHECKING:
    from life.wasm.compiler import Program

_FOLDER = Path(kernels.__file__).parent

PRECOMPILED = _FOLDER / "precompiled.bin"
"""Like a .pyc file: the commonest kinds of kernels, and Conway's rule."""


class KernelConfig(NamedTuple):
    """All that the kernels depend on. The fields replace the constants of these names."""

    planes: int
    looks_up: int = 0
    counts: int = 0
    total_bytes: int = 2
    spacing: int = 1
    weighs_bands: int = 0
    weighs_states: int = 0
    settles: int = 0

    @property
    def files(self) -> list[str]:
        if self.settles:
            tiles = ["layout", "block", "grid", "evolving", "passes"]
            return [*tiles, "ash_layout", "clusters", "settling", "replaying"]
        files = ["layout", "block", "arenas", "tree", "packing", "grid", "painting"]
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


_COMMONEST = (
    KernelConfig(1),
    KernelConfig(2),
    KernelConfig(3, looks_up=1),
    KernelConfig(4, looks_up=1),
    KernelConfig(1, counts=1),
    KernelConfig(1, settles=1),
)


def config_for(rule: Rule) -> KernelConfig:
    definition = definition_of(rule)
    if not (counting := definition.counting):
        return KernelConfig(plane_count(rule), looks_up=int(definition.is_looked_up))
    # Larger than Life counts around 32 cells at once, and needs a bit for the sign.
    near = (2 * rule.radius + 1) * (2 * rule.radius + 32) * max(counting.state_weights, default=1)
    return KernelConfig(
        plane_count(rule),
        counts=1,
        total_bytes=2 if max(near, counting.spread + 1) < 2**15 else 4,
        spacing=counting.spacing,
        weighs_bands=int(any(band.weight != 1 for band in counting.bands)),
        weighs_states=int(bool(counting.state_weights)),
    )


@cache
def _program(config: KernelConfig) -> "Program":
    from life.wasm.compiler import Program  # The page seldom needs it, and starts sooner without.

    sources = {f"{name}.py": (_FOLDER / f"{name}.py").read_text("utf-8") for name in config.files}
    constants = {name.upper(): value for name, value in config._asdict().items()}
    return Program(sources, constants, config.supplied)


@cache
def _precompiled() -> dict[object, list[binary.Function]]:
    if not PRECOMPILED.is_file():
        return {}
    stored = marshal.loads(PRECOMPILED.read_bytes())  # noqa: S302 - written by `precompile`
    return {key: [binary.Function(*fields) for fields in stored[key]] for key in stored}


def precompile() -> None:
    parts: dict[Any, list[binary.Function]] = {
        tuple(config): _kernels(config) for config in _COMMONEST
    }
    parts[LIFE.name] = RuleModule(LIFE).traced_steps()
    PRECOMPILED.write_bytes(marshal.dumps({key: [*map(tuple, parts[key])] for key in parts}))


@cache
def _kernels(config: KernelConfig) -> list[binary.Function]:
    return _precompiled().get(config) or _program(config).compile()


def _step(rule: Rule, name: str) -> Callable[..., Task[None]]:
    """One of the supplied functions, still to be given `v128` or its stand-in."""
    circuits = definition_of(rule).circuits
    circuit = circuits[-1] if name.endswith("odd") else circuits[0]
    if name.startswith("step"):
        return partial(step_block, circuit)
    config = config_for(rule)
    return partial(step_strip, circuit, config.planes + 2 * config.counts)


def _idle(*_: object) -> None:
    """Stands for a supplied function that is never called."""


def _run(step: Callable[..., Task[None]], *arguments: int) -> None:
    finish(step(language.v128, *arguments))


class RuleModule:
    def __init__(self, rule: Rule, *, settles: bool = False) -> None:
        """The module that `settles` soups has those kernels in place of the engines'."""
        self._rule, self._config = rule, config_for(rule)._replace(settles=int(settles))

    @cached_property
    def _steps(self) -> dict[str, Callable[..., Task[None]]]:
        """Made once, so that a tracing that was broken off is known again."""
        return {name: _step(self._rule, name) for name in self._config.supplied}

    def traced_steps(self) -> list[binary.Function]:
        functions: list[binary.Function] = []
        for name, arguments in self._config.supplied.items():
            is_called = name.endswith("even") or definition_of(self._rule).alternates
            work = self._steps[name] if is_called else _idle
            functions.append(tracing.trace(name, work, arguments))
        return functions

    @cached_property
    def code(self) -> bytes:
        steps = _precompiled().get(LIFE.name) if self._rule == LIFE else None
        return binary.link([*_kernels(self._config), *(steps or self.traced_steps())])

    def interpreted(self) -> dict[str, Any]:
        steps = [partial(_run, step) for step in self._steps.values()]
        return _program(self._config).interpret(steps)


module_for = lru_cache(maxsize=64)(RuleModule)
