"""A rule's circuit, run on big integers.

Lay a board out row after row in one integer. Shifting it by 1 lines every cell up with the one
beside it, shifting by a row's length with the one below, and each `&`, `|` or `^` then works on
all cells at once. Rows run into each other, so the outermost cells come out wrong: callers keep
a margin, and each generation eats one cell of it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from life.rules.circuit import Circuit, Gate, Op
from life.rules.rule import Rule
from life.rules.wiring import circuits

Stepper: TypeAlias = Callable[[Sequence[int], int, int], Sequence[int]]
"""(bit planes, row length, a plane of all ones) -> the next generation's planes."""

_EXPRESSIONS = {
    Op.PLANE: "planes[{amount}]",
    Op.ZERO: "0",
    Op.ACROSS: "{0} {towards} {distance}",
    Op.DOWN: "{0} {towards} {distance} * stride",
    Op.NOT: "{0} ^ ones",
    Op.AND: "{0} & {1}",
    Op.AND_NOT: "{0} ^ {0} & {1}",  # `~` would make a negative number, which is slow.
    Op.OR: "{0} | {1}",
    Op.XOR: "{0} ^ {1}",
}


@lru_cache(maxsize=32)
def steppers(rule: Rule) -> tuple[Stepper, Stepper]:
    """The functions that step from an even generation and from an odd one."""
    compiled = [_compile(circuit) for circuit in circuits(rule)]
    return compiled[0], compiled[-1]


def _expression(gate: Gate, names: Sequence[str]) -> str:
    return _EXPRESSIONS[gate.op].format(
        *(names[source] for source in gate.inputs),
        amount=gate.amount,
        towards=">>" if gate.amount > 0 else "<<",
        distance=abs(gate.amount),
    )


def _compile(circuit: Circuit) -> Stepper:
    last_use = {source: at for at, gate in enumerate(circuit.gates) for source in gate.inputs}
    lines = ["def step(planes, stride, ones):"]
    names: list[str] = []
    free: list[str] = []
    for at, gate in enumerate(circuit.gates):
        # Each value can be megabytes, so a name is used again as soon as its value is done with.
        free += [
            names[source]
            for source in set(gate.inputs)
            if last_use[source] == at and source not in circuit.outputs
        ]
        names.append(free.pop() if free else f"wire{at}")
        lines.append(f"    {names[at]} = {_expression(gate, names)}")
    lines.append(f"    return [{', '.join(names[output] for output in circuit.outputs)}]")
    scope: dict[str, Any] = {}
    exec("\n".join(lines), scope)  # noqa: S102 - built from gates, never from a user's text
    stepper: Stepper = scope["step"]
    return stepper
