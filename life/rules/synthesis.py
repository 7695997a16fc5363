"""Finding a small circuit for a truth table.

Every signal carries its own truth table, as an integer with one bit for each case, so "is this
the function I need?" is two ANDs. If no signal at hand fits, nor one gate on two of them, the cases
are split by a signal and each side is solved alone. Cases on the other side then do not matter,
which is what lets earlier gates be used again.
"""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from life.rules.circuit import GateOp, Wire


class Signal(NamedTuple):
    wire: Wire
    table: int

    def __and__(self, other: "Signal") -> "Signal":
        return Signal(self.wire & other.wire, self.table & other.table)

    def __sub__(self, other: "Signal") -> "Signal":
        return Signal(self.wire - other.wire, self.table & ~other.table)

    def __or__(self, other: "Signal") -> "Signal":
        return Signal(self.wire | other.wire, self.table | other.table)

    def __xor__(self, other: "Signal") -> "Signal":
        return Signal(self.wire ^ other.wire, self.table ^ other.table)

    def __invert__(self) -> "Signal":
        return Signal(~self.wire, ~self.table)


_ZERO = Signal(Wire(GateOp.ZERO), 0)


class Synthesiser:
    """`splits` must together tell apart any two cases that need different answers."""

    def __init__(self, splits: Sequence[Signal]) -> None:
        self._splits = splits
        self._signals = [_ZERO, *splits]

    def solve(self, on: int, off: int) -> Signal:
        """A signal that is 1 in the `on` cases and 0 in the `off` cases."""
        for signal in self._signals:
            if signal.table & (on | off) == on:
                return signal
        return self._keep(self._one_gate(on, off) or self._split(on, off))

    def _keep(self, signal: Signal) -> Signal:
        self._signals.append(signal)
        return signal

    def _one_gate(self, on: int, off: int) -> Signal | None:
        covering = [signal for signal in self._signals if signal.table & on == on]
        for a, b in combinations(covering, 2):
            if not a.table & b.table & off:
                return a & b
        harmless = [signal for signal in self._signals if not signal.table & off]
        for a, b in combinations(harmless, 2):
            if (a.table | b.table) & on == on:
                return a | b
        for a, b in product(
            covering, [signal for signal in self._signals if not signal.table & on]
        ):
            if not a.table & off & ~b.table:
                return a - b
        by_cases = {signal.table & (on | off): signal for signal in self._signals}
        for cases, a in by_cases.items():
            if cases ^ on in by_cases:
                return a ^ by_cases[cases ^ on]
        return ~by_cases[off] if off in by_cases else None

    def _split(self, on: int, off: int) -> Signal:
        cases = on | off
        useful = [signal for signal in self._splits if 0 != signal.table & cases != cases]
        for by in useful:
            if not on & by.table:
                return self.solve(on, off & ~by.table) - by
            if not on & ~by.table:
                return self.solve(on, off & by.table) & by
            if not off & by.table:
                return self.solve(on & ~by.table, off) | by
        by = useful[0]
        guess = self.solve(on & ~by.table, off & ~by.table)
        wrong = (guess.table ^ on) & cases
        return guess ^ self._keep(self.solve(wrong, cases & by.table & ~wrong) & by)
