"""A rule's circuit as vector code, for a block and for a strip. Both can be run, or traced."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from life.engines.kernels.layout import STRIP_ROWS
from life.rules.circuit import Circuit, GateOp
from life.tasks import Task

_VECTORS = 8
_ROWS_UP = (*range(4, 16), *range(4))
_ROWS_DOWN = (*range(12, 16), *range(12))
_OPERATORS: dict[GateOp, Callable[..., Any]] = {
    GateOp.NOT: operator.invert,
    GateOp.AND: operator.and_,
    GateOp.AND_NOT: operator.sub,
    GateOp.OR: operator.or_,
    GateOp.XOR: operator.xor,
}


def step_block(circuit: Circuit, v128: Any, block: int) -> Task[None]:
    """Advance a block (see `kernels.block`) by one generation."""

    @cache
    def wire(position: int, vector: int) -> Any:
        op, inputs, amount = circuit.gates[position]
        if op is GateOp.PLANE:
            return v128[block + 128 * amount + 16 * vector]
        if op is GateOp.ZERO:
            return v128[block] ^ v128[block]
        if op is GateOp.ACROSS:
            cells = wire(inputs[0], vector)
            return cells >> amount if amount > 0 else cells << -amount
        if op is GateOp.DOWN:
            # Past the last vector come the first one's rows again, a lane further on.
            lanes, source = divmod(vector + amount, _VECTORS)
            cells = wire(inputs[0], source)
            return cells.shuffle(cells, _ROWS_UP if lanes > 0 else _ROWS_DOWN) if lanes else cells
        return _OPERATORS[op](*[wire(source, vector) for source in inputs])

    # Storing each result at once frees its register, but the old cells must be read first.
    loads = [position for position, gate in enumerate(circuit.gates) if gate.op is GateOp.PLANE]
    for vector in range(_VECTORS):
        results = [wire(position, vector) for position in (*circuit.outputs, *loads)]
        for plane, cells in enumerate(results[: len(circuit.outputs)]):
            v128[block + 128 * plane + 16 * vector] = cells
        yield vector / _VECTORS


def step_strip(
    circuit: Circuit, planes: int, v128: Any, corner: int, future: int, line: int
) -> Task[None]:
    """Write the next generation of a strip of a sheet (see `kernels.windows`)."""

    @cache
    def wire(position: int, row: int, lane: int) -> Any:
        op, inputs, amount = circuit.gates[position]
        if op is GateOp.PLANE:
            return v128[corner + line * (row * planes + amount) + 4 * lane]
        if op is GateOp.ZERO:
            return v128[corner] ^ v128[corner]
        if op is GateOp.ACROSS:
            cells, beside = wire(inputs[0], row, lane), wire(inputs[0], row, lane + amount)
            return cells >> 1 | beside << 31 if amount > 0 else cells << 1 | beside >> 31
        if op is GateOp.DOWN:
            return wire(inputs[0], row + amount, lane)
        return _OPERATORS[op](*[wire(source, row, lane) for source in inputs])

    for row in range(STRIP_ROWS):
        for plane, position in enumerate(circuit.outputs):
            v128[future + line * (row * planes + plane)] = wire(position, row + 1, 1)
        yield row / STRIP_ROWS
