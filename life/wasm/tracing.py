"""Compiling straight-line vector code by running it on stand-ins that write down what is done."""

from collections.abc import Callable
from typing import Any

from life.wasm import binary as op
from life.wasm.binary import INT, NOTHING, VEC, Function, signed, unsigned


class _Tape:
    """Stands in for `v128`, and keeps the code. Addresses count from the function's argument."""

    _BASE = op.GET + b"\0" + op.NARROW

    def __init__(self) -> None:
        self.code = bytearray()
        self.count = 0

    def record(self, code: bytes) -> "_Traced":
        self.count += 1
        index = unsigned(self.count)
        self.code += code + op.SET + index
        return _Traced(self, op.GET + index)

    def __getitem__(self, offset: int) -> "_Traced":
        return self.record(self._BASE + op.VIEWS["v128"].load + unsigned(offset))

    def __setitem__(self, offset: int, value: "_Traced") -> None:
        self.code += self._BASE + value.get + op.VIEWS["v128"].store + unsigned(offset)


def _operator(name: str) -> Callable[["_Traced", "_Traced"], "_Traced"]:
    return lambda left, right: left.tape.record(left.get + right.get + op.VEC_OPERATORS[name])


def _shift(name: str) -> Callable[["_Traced", int], "_Traced"]:
    return lambda vec, by: vec.tape.record(vec.get + op.CONST_32 + signed(by) + op.VEC_SHIFTS[name])


class _Traced:
    """Stands in for a `Vec`."""

    def __init__(self, tape: _Tape, get: bytes) -> None:
        self.tape = tape
        self.get = get

    __and__, __or__, __xor__, __sub__ = map(_operator, ("BitAnd", "BitOr", "BitXor", "Sub"))
    __lshift__, __rshift__ = map(_shift, ("LShift", "RShift"))

    def __invert__(self) -> "_Traced":
        return self.tape.record(self.get + op.VEC_NOT)

    def shuffle(self, other: "_Traced", picks: tuple[int, ...]) -> "_Traced":
        return self.tape.record(self.get + other.get + op.SHUFFLE + bytes(picks))


def trace(name: str, work: Callable[[Any, int], None]) -> Function:
    """Compile `work(v128, address)` to a function of the address."""
    tape = _Tape()
    work(tape, 0)
    return Function(name, INT, NOTHING, op.encode_body(VEC * tape.count, bytes(tape.code)))
