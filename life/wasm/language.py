"""The subset, and what its built-in names do when a kernel runs as ordinary Python.

A kernel file holds constants and functions. Values are `int` (64 bits and signed: kernels must not
use bits that overflowed, nor give `//` and `%` anything negative), `bool` and `Vec`. Statements are
assignment, `if`, `while`, `for ... in range(...)`, `break`, `continue`, `return` and calls. All
state lives in memory, which `u8[address]`, `u16`, `u32`, `i64` and `v128` read and write.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass

_LANE = 2**32 - 1


@dataclass(slots=True)
class Vec:
    """128 bits, as four 32-bit lanes. `a - b` is "a and not b"."""

    bits: int

    def __and__(self, other: "Vec") -> "Vec":
        return Vec(self.bits & other.bits)

    def __or__(self, other: "Vec") -> "Vec":
        return Vec(self.bits | other.bits)

    def __xor__(self, other: "Vec") -> "Vec":
        return Vec(self.bits ^ other.bits)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.bits & ~other.bits)

    def __invert__(self) -> "Vec":
        return self ^ splat(_LANE)

    def __lshift__(self, count: int) -> "Vec":
        """Each lane by itself."""
        return Vec((self & splat(_LANE >> count)).bits << count)

    def __rshift__(self, count: int) -> "Vec":
        return Vec(self.bits >> count) & splat(_LANE >> count)

    def _each(self, how: Callable[[int, int], int], other: "Vec", size: int) -> "Vec":
        places, mask = range(0, 128, 8 * size), 256**size - 1
        return Vec(sum((how(self.bits >> at, other.bits >> at) & mask) << at for at in places))

    def plus(self, other: "Vec", size: int) -> "Vec":
        """In lanes of `size` bytes, a constant 2 or 4, and wrapping round, as do the next two."""
        return self._each(operator.add, other, size)

    def minus(self, other: "Vec", size: int) -> "Vec":
        return self._each(operator.sub, other, size)

    def times(self, other: "Vec", size: int) -> "Vec":
        return self._each(operator.mul, other, size)

    def signs(self, size: int) -> int:
        """Bit i is the top bit of lane i, in lanes of `size` bytes."""
        return sum((self.bits >> 8 * size * (i + 1) - 1 & 1) << i for i in range(16 // size))

    def find(self, byte: int) -> int:
        """Bit i says whether byte i is the low byte of this number."""
        found = (each == byte & 255 for each in self.bits.to_bytes(16, "little"))
        return sum(is_found << i for i, is_found in enumerate(found))

    def shuffle(self, other: "Vec", picks: tuple[int, ...]) -> "Vec":
        """Sixteen bytes chosen by constants: 0 to 15 from this vector, 16 to 31 from the other."""
        both = (other.bits << 128 | self.bits).to_bytes(32, "little")
        return Vec(int.from_bytes(bytes(both[pick] for pick in picks), "little"))

    def lane(self, index: int) -> int:
        """The index is a constant."""
        return self.bits >> 32 * index & _LANE

    def any(self) -> bool:
        return self.bits != 0


def splat(value: int) -> Vec:
    """The value's low 32 bits in every lane."""
    return Vec((value & _LANE) * (1 | 1 << 32 | 1 << 64 | 1 << 96))


def popcount(value: int) -> int:
    return (value % 2**64).bit_count()


def trailing_zeros(value: int) -> int:
    return (value & -value).bit_length() - 1 if value else 64


class Memory:
    """The memory that uncompiled kernels see. A host points `data` at its own before each call."""

    data = bytearray()


class IntMemory:
    def __init__(self, size: int, *, signed: bool = False) -> None:
        self._size, self._signed = size, signed

    def __getitem__(self, address: int) -> int:
        data = Memory.data[address : address + self._size]
        return int.from_bytes(data, "little", signed=self._signed)

    def __setitem__(self, address: int, value: int) -> None:
        data = (value % 256**self._size).to_bytes(self._size, "little")
        # A memoryview refuses to write past the end, where a bytearray would grow.
        memoryview(Memory.data)[address : address + self._size] = data


class VecMemory:
    _bits = IntMemory(16)

    def __getitem__(self, address: int) -> Vec:
        return Vec(self._bits[address])

    def __setitem__(self, address: int, value: Vec) -> None:
        self._bits[address] = value.bits


u8, u16, u32, i64, v128 = (
    IntMemory(1),
    IntMemory(2),
    IntMemory(4),
    IntMemory(8, signed=True),
    VecMemory(),
)


def clear(address: int, size: int) -> None:
    memoryview(Memory.data)[address : address + size] = bytes(size)
