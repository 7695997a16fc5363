"""Compiling straight-line vector code by running it on stand-ins that write down what is done."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from life.quadtree.memos import resumed
from life.tasks import Task
from life.wasm import binary as op
from life.wasm.binary import INT, NOTHING, VEC, Function, signed, unsigned


@dataclass(slots=True)
class _Address:
    """Stands in for an `int`: a sum of the function's arguments, and a constant."""

    code: bytes
    offset: int = 0

    def __add__(self, other: Any) -> "_Address":
        if isinstance(other, int):
            return _Address(self.code, self.offset + other)
        return _Address(
            self.code + other.code + op.INT_OPERATORS["Add"], self.offset + other.offset
        )

    def __mul__(self, factor: int) -> "_Address":
        code = self.code + op.CONST_64 + signed(factor) + op.INT_OPERATORS["Mult"]
        return _Address(code, self.offset * factor)


class _Tape:
    """Stands in for `v128`, and keeps the code."""

    def __init__(self, arguments: int) -> None:
        self.code = bytearray()
        self.count = arguments

    def record(self, code: bytes) -> "_Traced":
        index = unsigned(self.count)
        self.count += 1
        self.code += code + op.SET + index
        return _Traced(self, op.GET + index)

    def __getitem__(self, at: _Address) -> "_Traced":
        return self.record(at.code + op.NARROW + op.ACCESSES["v128"].load + unsigned(at.offset))

    def __setitem__(self, at: _Address, value: "_Traced") -> None:
        self.code += (
            at.code + op.NARROW + value.get + op.ACCESSES["v128"].store + unsigned(at.offset)
        )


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


def trace(name: str, work: Callable[..., Task[None] | None], arguments: int) -> Function:
    """Compile `work(v128, *numbers)` to a function of the numbers, which only make addresses."""
    return resumed((name, work), lambda: _tracing(name, work, arguments))


def _tracing(name: str, work: Callable[..., Task[None] | None], arguments: int) -> Task[Function]:
    tape = _Tape(arguments)
    numbers = [_Address(op.GET + unsigned(index)) for index in range(arguments)]
    yield from work(tape, *numbers) or ()
    body = op.encode_body(VEC * (tape.count - arguments), bytes(tape.code))
    return Function(name, INT * arguments, NOTHING, body)
