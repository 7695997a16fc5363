"""A rule's circuit, run on big integers.

Lay a board out row after row in one integer. Shifting it by 1 lines every cell up with the one
beside it, shifting by a row's length with the one below, and each `&`, `|` or `^` then works on
all cells at once. Rows run into each other, so the outermost cells come out wrong: callers keep
a margin, and each generation eats as much of it as a cell can see.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from life.engines.counting import verdicts
from life.rules.circuit import Circuit, Gate, GateOp
from life.rules.rule import Rule, definition_of
from life.tasks import Task, finish

Stepper: TypeAlias = Callable[[Sequence[int], int, int], Sequence[int]]
"""(bit planes, row length, a plane of all ones) -> the next generation's planes."""

_EXPRESSIONS = {
    GateOp.PLANE: "planes[{amount}]",
    GateOp.ZERO: "0",
    GateOp.ACROSS: "{0} {towards} {distance}",
    GateOp.DOWN: "{0} {towards} {distance} * stride",
    GateOp.NOT: "{0} ^ ones",
    GateOp.AND: "{0} & {1}",
    GateOp.AND_NOT: "{0} ^ {0} & {1}",  # `~` would make a negative number, which is slow.
    GateOp.OR: "{0} | {1}",
    GateOp.XOR: "{0} ^ {1}",
}


@lru_cache(maxsize=32)
def steppers(rule: Rule) -> tuple[Stepper, Stepper]:
    """The functions that step from an even generation and from an odd one."""
    if definition_of(rule).is_looked_up:
        from life.engines.tables import TableStepper  # Most visits start sooner without.

        return (TableStepper(rule),) * 2
    if definition_of(rule).counting:
        return _counted(rule, 0), _counted(rule, 1)
    return _gates(rule)[0], _gates(rule)[-1]


def _counted(rule: Rule, parity: int) -> Stepper:
    return lambda planes, stride, ones: finish(step_in_parts(rule, planes, stride, ones, parity))


def step_in_parts(
    rule: Rule, planes: Sequence[int], stride: int, ones: int, generation: int
) -> Task[Sequence[int]]:
    """A generation of Larger than Life, which at a wide range is too long to do in one go."""
    if counting := definition_of(rule).counting:
        planes = [*planes, *(yield from verdicts(counting, planes, stride, ones, generation))]
    return _gates(rule)[0](planes, stride, ones)


@lru_cache(maxsize=32)
def _gates(rule: Rule) -> list[Stepper]:
    return [_compile(circuit) for circuit in definition_of(rule).circuits]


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
