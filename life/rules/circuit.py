"""Boolean circuits that step every cell of a board at once.

Write the arithmetic with `Wire`s and it records itself. A back end then runs the gates on whatever
holds one bit for each of many cells: Python's big integers, or SIMD registers.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class GateOp(Enum):
    PLANE = auto()
    """Bit plane number `amount` of the cells' states."""
    ZERO = auto()
    ACROSS = auto()
    """The input as it is `amount` cells to the right."""
    DOWN = auto()
    """The input as it is `amount` cells below."""
    NOT = auto()
    AND = auto()
    AND_NOT = auto()
    OR = auto()
    XOR = auto()


class Wire:
    """One bit for every cell."""

    def __init__(self, op: GateOp, *inputs: "Wire", amount: int = 0) -> None:
        self.op = op
        self.inputs = inputs
        self.amount = amount

    def __and__(self, other: "Wire") -> "Wire":
        return Wire(GateOp.AND, self, other)

    def __sub__(self, other: "Wire") -> "Wire":
        return Wire(GateOp.AND_NOT, self, other)

    def __or__(self, other: "Wire") -> "Wire":
        return Wire(GateOp.OR, self, other)

    def __xor__(self, other: "Wire") -> "Wire":
        return Wire(GateOp.XOR, self, other)

    def __invert__(self) -> "Wire":
        return Wire(GateOp.NOT, self)

    def at(self, dx: int, dy: int) -> "Wire":
        """This wire's value in the cell at an offset."""
        wire = Wire(GateOp.ACROSS, self, amount=dx) if dx else self
        return Wire(GateOp.DOWN, wire, amount=dy) if dy else wire


class Gate(NamedTuple):
    op: GateOp
    inputs: tuple[int, ...]
    """Positions of earlier gates."""
    amount: int


class Circuit(NamedTuple):
    gates: tuple[Gate, ...]
    outputs: tuple[int, ...]
    """The gate that gives each bit plane of the next generation."""


def record(outputs: Sequence[Wire]) -> Circuit:
    """The gates that the outputs need, in working order, none of them twice."""
    positions: dict[Gate, int] = {}
    placed: dict[Wire, int] = {}

    def place(wire: Wire) -> int:
        if wire not in placed:
            inputs = [place(source) for source in wire.inputs]
            if wire.op is not GateOp.AND_NOT:
                inputs.sort()
            gate = Gate(wire.op, tuple(inputs), wire.amount)
            placed[wire] = positions.setdefault(gate, len(positions))
        return placed[wire]

    ends = tuple(place(wire) for wire in outputs)
    return Circuit(tuple(sorted(positions, key=lambda gate: positions[gate])), ends)
