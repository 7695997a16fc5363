"""Compiled code must do what the same source does as Python."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life.wasm import binary, language, tracing
from life.wasm.compiler import Program
from life.wasm.expressions import CompileError
from life.wasm.hosts import PythonHost, Wasmtime


class Sample:
    def __init__(self, source, overrides=None, traced=None):
        self.program = Program(
            {"sample.py": source}, overrides or {}, {"traced": 1} if traced else {}
        )
        self.traced = [traced] * bool(traced)

    @property
    def code(self):
        supplied = [tracing.trace("traced", work, 1) for work in self.traced]
        return binary.link([*self.program.compile(), *supplied])

    def interpreted(self):
        supplied = [lambda at, work=work: work(language.v128, at) for work in self.traced]
        return self.program.interpret(supplied)

    def run(self, *arguments, memory=b""):
        """The result of `main` and the start of memory, checked to be the same on both hosts."""
        outcomes = []
        for host in (PythonHost(1), Wasmtime(1)):
            host.write(0, memory)
            result = host.instantiate(self)("main")(*map(float, arguments))
            outcomes.append((result and int(result), bytes(host.read(0, 256))))
        assert outcomes[0][0] == outcomes[1][0]
        assert outcomes[0][1] == outcomes[1][1]
        return outcomes[1]


def main_of(*lines):
    return "def main(a: int, b: int) -> int:\n" + "".join(f"    {line}\n" for line in lines)


numbers = st.sampled_from(["a", "b", "0", "1", "7", "300", "-5"])
FORMS = [
    "({} + {})", "({} - {})", "({} * {} & 0xFFFFF)", "({} & {})", "({} | {})", "({} ^ {})",
    "(({} & 1023) << ({} & 7))", "({} >> ({} & 15))", "(({} & 4095) // (({} & 15) + 1))",
    "(({} & 4095) % (({} & 15) + 1))", "min({}, {})", "max({}, {})", "(-{} + ~{})",
    "int({} < {})", "int({} >= {})", "int(not {} == {})", "int({} > 0 and {} <= 7)",
    "int({} != 1 or {} > b)", "({} if a > b else {})", "(a if {} and {} else b)",
    "(popcount({}) + trailing_zeros({}))",
]  # fmt: skip
expressions = st.recursive(
    numbers, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=8
)


@given(expressions, st.integers(-999, 999), st.integers(-999, 999))
def test_integer_expressions(expression, a, b):
    result, _ = Sample(main_of(f"return {expression}")).run(a, b)
    assert result == eval(expression, vars(language) | {"a": a, "b": b})


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a, b = b, a + b", "return 100 * a + b"], 1013),
        (["for i in range(b):", "    a += i", "return a"], 48),
        (["for i in range(a, b, 3):", "    b += 1", "    i += 50", "return b"], 13),
        (["for i in range(4):", "    a = 10 * a + i", "return a"], 30123),
        (["for i in range(8):", "    if i == a:", "        break", "    b += 1", "return b"], 13),
        (
            ["for i in range(8):", "    if i == a:", "        continue", "    b += 1", "return b"],
            17,
        ),
        (
            ["for i in range(99):", "    if i > a:", "        continue", "    b += 1", "return b"],
            14,
        ),
        (["while True:", "    a *= 2", "    if a > b:", "        break", "return a"], 12),
        (["if a > b:", "    return 1", "elif a == 3:", "    return 2", "else:", "    return 3"], 2),
        (["return b if a == 0 else main(a - 1, 2 * b)"], 80),
        (["u8[a] = 0x1FF", "u16[a + 1] = 2", "u32[a + 1] += 1", "return u32[a]"], 0x3FF),
        (["i64[b + 8] = -a", "clear(b + 9, 7)", "return i64[b + 8]"], 253),
        (["u32[4] = 9", "return u32[b + -6]"], 9),
    ],
)
def test_statements(lines, expected):
    assert Sample(main_of(*lines)).run(3, 10)[0] == expected


def test_and_or_do_not_evaluate_what_python_would_not():
    source = "def _mark() -> bool:\n    u8[0] += 1\n    return True\n" + main_of(
        "if a and _mark() or _mark():", "    pass", "if b or _mark():", "    pass", "return u8[0]"
    )
    assert Sample(source).run(0, 1)[0] == 1


def test_a_formula_is_written_out_with_its_own_names_and_each_argument_evaluated_once():
    source = (
        "N, i = 7, 100\n"
        "def _count() -> int:\n    u8[0] += 1\n    return u8[0]\n"
        "def _formula(b: int, N: int) -> int:\n    return b * b + N + i\n"
    ) + main_of("for i in range(2):", "    a += _formula(_count(), _formula(b, i))", "return a + N")
    sample = Sample(source)
    assert sample.run(3, 10)[0] == 3 + (1 + 200 + 100) + (4 + 201 + 100) + 7
    assert binary.CALL + binary.unsigned(1) not in sample.program.compile()[2].body


def test_overrides_reach_the_constants_that_depend_on_them():
    source = "N = 1\nTABLE = (5, 2 * N)\n" + main_of("return TABLE[1] + N")
    assert Sample(source, {"N": 7}).run(0, 0)[0] == 21


def mangle(v128, at):
    x, y = v128[at], v128[at + 16]
    v128[at + 32] = (x & y | ~x >> 3) ^ (y << 5) - x.shuffle(y, tuple(range(9, 25)))


@given(st.binary(min_size=32, max_size=32))
def test_vectors_compiled_and_traced(data):
    source = "PICKS = tuple(range(9, 25))\n" + main_of(
        "x, y = v128[0], v128[16]",
        "v128[64] = (x & y | ~x >> 3) ^ (y << 5) - x.shuffle(y, PICKS)",
        "traced(0)",
        "return (x ^ splat(a)).lane(2) + int(y.any())",
    )
    result, memory = Sample(source, traced=mangle).run(-1, 0, memory=data)
    assert memory[32:48] == memory[64:80]
    assert result == (int.from_bytes(data[8:12], "little") ^ 0xFFFFFFFF) + any(data[16:])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("a = [b]", "not in the subset"),
        ("a = a / b", "not in the subset"),
        ("a = print(b)", "not in the subset"),
        ("a = 0 < a < b", "not in the subset"),
        ("a = a or b", "expected bool, found int"),
        ("a = splat(b)", "expected int, found Vec"),
        ("a = c", "`c` is not defined"),
        ("a = main(b)", "takes 2 arguments"),
        ("a = splat(b).lane(a)", "must be a constant"),
        ("u8[main(a, b)] += 1", "not in the subset"),
        ("for i in range(9, 0, -1): pass", "must count upwards"),
        ("with a: pass", "not in the subset"),
        ("return", "expected int, found None"),
    ],
)
def test_anything_else_is_refused_by_line(line, problem):
    with pytest.raises(CompileError, match=f"sample.py, line 3: .*{problem}"):
        Sample(main_of("pass", line, "return 0")).program.compile()


@pytest.mark.parametrize("source", ["def main(a): pass", "class Kernel: pass", "import os"])
def test_definitions_outside_the_subset_are_refused(source):
    with pytest.raises(CompileError, match="line 1"):
        Sample(source).program.compile()


@given(st.binary(min_size=32, max_size=32), st.sampled_from([2, 4]))
def test_lanes_add_subtract_and_multiply_apart_from_each_other(memory, size):
    source = main_of(
        f"v128[32], v128[48] = v128[0].plus(v128[16], {size}), v128[0].minus(v128[16], {size})",
        f"v128[64] = v128[0].times(v128[16], {size})",
        f"return v128[48].signs({size})",
    )
    signs, after = Sample(source).run(0, 0, memory=memory)
    lanes = struct.iter_unpack("<8H" if size == 2 else "<4I", after[:80])
    first, second, sums, differences, products = lanes
    for i in range(16 // size):
        assert sums[i] == (first[i] + second[i]) % 256**size
        assert products[i] == first[i] * second[i] % 256**size
        assert differences[i] == (first[i] - second[i]) % 256**size
        assert int(signs) >> i & 1 == differences[i] >> 8 * size - 1


@pytest.mark.parametrize(
    ("byte", "places"), [(7, 0x8003), (0x107, 0x8003), (200, 4), (0, 0x7FF8), (1, 0)]
)
def test_a_vector_finds_every_place_of_a_byte(byte, places):
    memory = bytes([7, 7, 200, *[0] * 12, 7])
    assert Sample(main_of("return v128[0].find(a)")).run(byte, 0, memory=memory)[0] == places


def test_two_files_may_not_define_one_constant():
    program = Program({"a.py": "X, Y = 1, 2", "b.py": "\nY = 3"}, {}, {})
    with pytest.raises(CompileError, match=r"b\.py, line 2: `Y` is defined twice"):
        program.compile()
