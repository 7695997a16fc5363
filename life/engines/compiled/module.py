"""The WebAssembly module for a rule: the kernels, linked with the rule's circuit."""

import marshal
import operator
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from life.engines import kernels
from life.rules.circuit import Circuit, Op
from life.rules.rule import LIFE, Rule
from life.rules.wiring import circuits, plane_count
from life.wasm import binary, language, tracing

if TYPE_CHECKING:
    from life.wasm.compiler import Program

_FOLDER = Path(kernels.__file__).parent
_FILES = ("layout", "block", "pools", "tree", "futures", "grid", "passes", "folding", "painting")
_STEPS = ("step_even", "step_odd")

PRECOMPILED = _FOLDER / "precompiled.bin"
"""Like a .pyc file: what every first visit needs, the two-state kernels and Conway's rule."""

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

    # Storing each result at once frees its register, but the old cells must be read first.
    loads = [position for position, gate in enumerate(circuit.gates) if gate.op is Op.PLANE]
    for vector in range(_VECTORS):
        results = [wire(position, vector) for position in (*circuit.outputs, *loads)]
        for plane, cells in enumerate(results[: len(circuit.outputs)]):
            v128[block + 128 * plane + 16 * vector] = cells


def _program(planes: int) -> "Program":
    from life.wasm.compiler import Program  # The page seldom needs it, and starts sooner without.

    sources = {f"{name}.py": (_FOLDER / f"{name}.py").read_text("utf-8") for name in _FILES}
    return Program(sources, {"PLANES": planes}, _STEPS)


@cache
def _precompiled() -> dict[str, list[binary.Function]]:
    if not PRECOMPILED.is_file():
        return {}
    stored = marshal.loads(PRECOMPILED.read_bytes())  # noqa: S302 - written by `precompile`
    return {key: [binary.Function(*fields) for fields in stored[key]] for key in stored}


def precompile() -> None:
    parts = {"1": _kernels(1), LIFE.name: _traced_steps(LIFE)}
    PRECOMPILED.write_bytes(marshal.dumps({key: [*map(tuple, parts[key])] for key in parts}))


@cache
def _kernels(planes: int) -> list[binary.Function]:
    return _precompiled().get(str(planes)) or _program(planes).compile()


def _traced_steps(rule: Rule) -> list[binary.Function]:
    even, *odd = (
        tracing.trace(name, partial(step_block, circuit))
        for name, circuit in zip(_STEPS, circuits(rule), strict=False)
    )
    return [even, *odd] if odd else [even, even._replace(name=_STEPS[1])]


class RuleModule:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    @cached_property
    def code(self) -> bytes:
        steps = _precompiled().get(self._rule.name) or _traced_steps(self._rule)
        return binary.link([*_kernels(plane_count(self._rule)), *steps])

    def interpreted(self) -> dict[str, Any]:
        steps = [partial(step_block, circuit, language.v128) for circuit in circuits(self._rule)]
        return _program(plane_count(self._rule)).interpret([steps[0], steps[-1]])


module_for = lru_cache(maxsize=32)(RuleModule)
