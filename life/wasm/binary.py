"""WebAssembly's binary format: numbers, instructions, and a whole module."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

BOOL, INT, FLOAT, VEC, NOTHING = b"\x7f", b"\x7e", b"\x7c", b"\x7b", b""
"""Value types: i32, i64, f64 and v128."""

BLOCK, LOOP, IF, ELSE, END, VOID = b"\x02", b"\x03", b"\x04", b"\x05", b"\x0b", b"\x40"
UNREACHABLE, BRANCH, BRANCH_IF, RETURN, CALL = b"\x00", b"\x0c", b"\x0d", b"\x0f", b"\x10"
DROP, SELECT, GET, SET, TEE = b"\x1a", b"\x1b", b"\x20", b"\x21", b"\x22"
CONST_32, CONST_64, NOT_32 = b"\x41", b"\x42", b"\x45"
NARROW, WIDEN, TO_INT, TO_FLOAT = b"\xa7", b"\xad", b"\xb0", b"\xb9"
FILL = b"\xfc\x0b\0"
SHUFFLE, SPLAT, LANE = b"\xfd\x0d", b"\xfd\x11", b"\xfd\x1b"
VEC_NOT, VEC_ANY = b"\xfd\x4d", b"\xfd\x53"

# Operators, by the names that `ast` gives them.
INT_OPERATORS = {
    "Add": b"\x7c", "Sub": b"\x7d", "Mult": b"\x7e", "FloorDiv": b"\x80", "Mod": b"\x82",
    "BitAnd": b"\x83", "BitOr": b"\x84", "BitXor": b"\x85", "LShift": b"\x86", "RShift": b"\x87",
}  # fmt: skip
COMPARISONS = {
    "Eq": b"\x51", "NotEq": b"\x52", "Lt": b"\x53", "Gt": b"\x55", "LtE": b"\x57", "GtE": b"\x59",
}  # fmt: skip
BIT_COUNTS = {"trailing_zeros": b"\x7a", "popcount": b"\x7b"}
VEC_OPERATORS = {
    "BitAnd": b"\xfd\x4e",
    "Sub": b"\xfd\x4f",
    "BitOr": b"\xfd\x50",
    "BitXor": b"\xfd\x51",
}
FIND = b"\xfd\x0f\xfd\x23\xfd\x64"
"""i8x16.splat, i8x16.eq and i8x16.bitmask."""
LANE_METHODS = {
    "plus": {2: b"\xfd\x8e\x01", 4: b"\xfd\xae\x01"},
    "minus": {2: b"\xfd\x91\x01", 4: b"\xfd\xb1\x01"},
    "times": {2: b"\xfd\x95\x01", 4: b"\xfd\xb5\x01"},
    "signs": {2: b"\xfd\x84\x01", 4: b"\xfd\xa4\x01"},
}
"""By the bytes in a lane."""
VEC_SHIFTS = {"LShift": b"\xfd\xab\x01", "RShift": b"\xfd\xad\x01"}


class Access(NamedTuple):
    """The instructions end with an alignment hint, and are followed by an offset."""

    type: bytes
    load: bytes
    store: bytes


ACCESSES = {
    "u8": Access(INT, b"\x31\0", b"\x3c\0"),
    "u16": Access(INT, b"\x33\0", b"\x3d\0"),
    "u32": Access(INT, b"\x35\0", b"\x3e\0"),
    "i64": Access(INT, b"\x29\0", b"\x37\0"),
    "v128": Access(VEC, b"\xfd\x00\0", b"\xfd\x0b\0"),
}


class Function(NamedTuple):
    name: str
    parameters: bytes
    result: bytes
    body: bytes
    """The locals and the code, as `encode_body` gives them."""


def unsigned(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + unsigned(value >> 7)


def signed(value: int) -> bytes:
    if -0x40 <= value < 0x40:
        return bytes([value & 0x7F])
    return bytes([value & 0x7F | 0x80]) + signed(value >> 7)


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)


def encode_body(local_types: bytes, code: bytes) -> bytes:
    return _sized(_vector(bytes([1, kind]) for kind in local_types) + code + END)


def _entry_point(function: Function, index: int) -> Function:
    """Takes and gives floats, which every host passes as plain numbers. They hold 53 bits."""
    count = len(function.parameters)
    code = b"".join(GET + unsigned(i) + TO_INT for i in range(count)) + CALL + unsigned(index)
    result = function.result and FLOAT
    return Function(
        function.name, FLOAT * count, result, encode_body(b"", code + (result and TO_FLOAT))
    )


def link(functions: Sequence[Function]) -> bytes:
    """A module that imports its memory as `host.memory`. It exports each function that deals only
    in `int` and whose name has no leading underscore."""
    entry_points = [
        _entry_point(function, index)
        for index, function in enumerate(functions)
        if not (function.name.startswith("_") or (function.parameters + function.result).strip(INT))
    ]
    every = [*functions, *entry_points]
    sections = {
        1: [b"\x60" + _sized(each.parameters) + _sized(each.result) for each in every],
        2: [_sized(b"host") + _sized(b"memory") + b"\x02\0\0"],
        3: [unsigned(index) for index in range(len(every))],
        7: [
            _sized(each.name.encode()) + b"\0" + unsigned(index)
            for index, each in enumerate(entry_points, len(functions))
        ],
        10: [each.body for each in every],
    }
    # The names are for profilers and stack traces.
    names = _vector(unsigned(i) + _sized(each.name.encode()) for i, each in enumerate(functions))
    return b"".join(
        [
            b"\0asm\1\0\0\0",
            *(bytes([number]) + _sized(_vector(items)) for number, items in sections.items()),
            b"\0" + _sized(_sized(b"name") + b"\1" + _sized(names)),
        ]
    )
