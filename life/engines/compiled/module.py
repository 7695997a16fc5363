"""The WebAssembly module for a rule: the kernels, linked with the rule's circuit."""

import marshal
import operator
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from life.engines import kernels
from life.rules.circuit import Circuit, Op
from life.rules.rule import Rule
from life.rules.wiring import circuits, plane_count
from life.wasm import binary, language, tracing

_FOLDER = Path(kernels.__file__).parent
_FILES = ("layout", "block", "pools", "tree", "futures", "grid", "passes", "folding", "painting")
_STEPS = ("step_even", "step_odd")

PRECOMPILED = _FOLDER / "two_state.bin"
"""Like a .pyc file: the site carries the two-state kernels compiled, and links in the rule."""

_VECTORS = 8
_ROWS_UP = (*range(4, 16), *range(4))
_ROWS_DOWN = (*range(12, 16), *range(12))
_OPERATORS: dict[Op, Callable[..., Any]] = {
    Op.NOT: operator.invert,
    Op.AND: operator.and_,
    Op.AND_NOT: operator.sub,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
}


def step_block(circuit: Circuit, v128: Any, block: int) -> None:
    """Advance a block (see `kernels.block`) by one generation. This can be run, or traced."""

    @cache
    def wire(position: int, vector: int) -> Any:
        op, inputs, amount = circuit.gates[position]
        if op is Op.PLANE:
            return v128[block + 128 * amount + 16 * vector]
        if op is Op.ZERO:
            return v128[block] ^ v128[block]
        if op is Op.ACROSS:
            cells = wire(inputs[0], vector)
            return cells >> amount if amount > 0 else cells << -amount
        if op is Op.DOWN:
            # Past the last vector come the first one's rows again, a lane further on.
            lanes, source = divmod(vector + amount, _VECTORS)
            cells = wire(inputs[0], source)
            return cells.shuffle(cells, _ROWS_UP if lanes > 0 else _ROWS_DOWN) if lanes else cells
        return _OPERATORS[op](*[wire(source, vector) for source in inputs])

    results = [[wire(output, vector) for output in circuit.outputs] for vector in range(_VECTORS)]
    for vector, planes in enumerate(results):
        for plane, cells in enumerate(planes):
            v128[block + 128 * plane + 16 * vector] = cells


def _program(planes: int) -> Any:
    from life.wasm.compiler import Program  # The page seldom needs it, and starts sooner without.

    sources = {f"{name}.py": (_FOLDER / f"{name}.py").read_text("utf-8") for name in _FILES}
    return Program(sources, {"PLANES": planes}, _STEPS)


@cache
def _kernels(planes: int) -> list[binary.Function]:
    if planes == 1 and PRECOMPILED.is_file():
        listed = marshal.loads(PRECOMPILED.read_bytes())  # noqa: S302 - written by `precompiled`
        return [binary.Function(*fields) for fields in listed]
    functions: list[binary.Function] = _program(planes).compile()
    return functions


def precompiled() -> bytes:
    """The content of PRECOMPILED."""
    return marshal.dumps([tuple(function) for function in _kernels(1)])


class RuleModule:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def _steps(self) -> list[Callable[[Any, int], None]]:
        phases = circuits(self._rule)
        return [partial(step_block, circuit) for circuit in phases]

    @cached_property
    def _binary(self) -> bytes:
        traced = [
            tracing.trace(name, step) for name, step in zip(_STEPS, self._steps(), strict=False)
        ]
        steps = [traced[0], traced[-1]._replace(name=_STEPS[1])]
        return binary.link([*_kernels(plane_count(self._rule)), *steps])

    def binary(self) -> bytes:
        return self._binary

    def interpreted(self) -> dict[str, Any]:
        steps = [partial(step, language.v128) for step in self._steps()]
        functions: dict[str, Any] = _program(plane_count(self._rule)).interpret(
            [steps[0], steps[-1]]
        )
        return functions


module_for = lru_cache(maxsize=32)(RuleModule)
