"""Compiling expressions. What is known at compile time is worked out then."""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from life.wasm import binary as op
from life.wasm.binary import BOOL, INT, NOTHING, VEC, signed, unsigned

TYPE_NAMES = {INT: "int", BOOL: "bool", VEC: "Vec", NOTHING: "None"}

_FOLDS: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add, "Sub": operator.sub, "Mult": operator.mul, "FloorDiv": operator.floordiv,
    "Mod": operator.mod, "BitAnd": operator.and_, "BitOr": operator.or_, "BitXor": operator.xor,
    "LShift": operator.lshift, "RShift": operator.rshift, "Eq": operator.eq, "NotEq": operator.ne,
    "Lt": operator.lt, "Gt": operator.gt, "LtE": operator.le, "GtE": operator.ge,
}  # fmt: skip


class CompileError(Exception):
    """The source goes beyond the subset."""


class Value(NamedTuple):
    type: bytes
    code: bytes
    known: int | None = None
    split: tuple[bytes, int] | None = None
    """For `x + constant`: the code for x, and the constant, which an address can take for free."""


class Formula(NamedTuple):
    """A function that is one `return` and calls no other. It is written out where it is used."""

    names: list[str]
    body: ast.expr


class Signature(NamedTuple):
    number: int
    parameters: bytes
    result: bytes
    formula: Formula | None = None


def constant(value: int) -> Value:
    if isinstance(value, bool):
        return Value(BOOL, op.CONST_32 + signed(value), value)
    return Value(INT, op.CONST_64 + signed(value), value)


class Expressions:
    """The names in one function, and the code for expressions over them."""

    def __init__(
        self, file: str, constants: Mapping[str, Any], functions: Mapping[str, Signature]
    ) -> None:
        self._file = file
        self._functions = functions
        self._shared = constants
        self.constants = dict(constants)
        self.variables: dict[str, tuple[bytes, bytes]] = {}
        """Each variable's type and encoded index."""

    def error(self, node: ast.AST, problem: str) -> CompileError:
        return CompileError(f"{self._file}, line {getattr(node, 'lineno', '?')}: {problem}")

    def unsupported(self, node: ast.AST) -> CompileError:
        return self.error(node, f"`{ast.unparse(node).splitlines()[0]}` is not in the subset")

    def declare(self, name: str, kind: bytes) -> bytes:
        return self.variables.setdefault(name, (kind, unsigned(len(self.variables))))[1]

    def expect(self, kind: bytes, value: Value, node: ast.AST) -> Value:
        if value.type != kind:
            raise self.error(node, f"expected {TYPE_NAMES[kind]}, found {TYPE_NAMES[value.type]}")
        return value

    def typed(self, kind: bytes, node: ast.expr) -> Value:
        return self.expect(kind, self.value(node), node)

    def known(self, node: ast.expr) -> int:
        if (known := self.typed(INT, node).known) is None:
            raise self.error(node, f"`{ast.unparse(node)}` must be a constant")
        return known

    def condition(self, node: ast.expr) -> Value:
        match node:
            case ast.BoolOp(kind, [first, *rest]):
                code = self.condition(first).code
                for part in rest:
                    tested, settled = self.condition(part).code, constant(isinstance(kind, ast.Or))
                    arms = (settled.code, tested) if settled.known else (tested, settled.code)
                    code += op.IF + BOOL + arms[0] + op.ELSE + arms[1] + op.END
                return Value(BOOL, code)
        value = self.value(node)
        if value.type == INT:
            return self.operate("NotEq", value, constant(0), node)
        return self.expect(BOOL, value, node)

    def address(self, node: ast.expr) -> tuple[bytes, bytes]:
        """The code for a 32-bit base, and the encoded offset to add to it."""
        value = self.typed(INT, node)
        if value.known is not None:
            return op.CONST_32 + b"\0", unsigned(value.known)
        base, offset = value.split if value.split and value.split[1] >= 0 else (value.code, 0)
        return base + op.NARROW, unsigned(offset)

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int(number)):
                return constant(number)
            case ast.Name(name) if isinstance(self.constants.get(name), int):
                return constant(self.constants[name])
            case ast.Name(name) if name in self.variables:
                kind, index = self.variables[name]
                return Value(kind, op.GET + index)
            case ast.Name(name):
                raise self.error(node, f"`{name}` is not defined")
            case ast.BinOp(left, how, right) | ast.Compare(left, [how], [right]):
                return self.operate(type(how).__name__, self.value(left), self.value(right), node)
            case ast.BoolOp(_, parts):
                for part in parts:  # Between numbers, Python's `or` would give a number.
                    self.typed(BOOL, part)
                return self.condition(node)
            case ast.UnaryOp(ast.Not(), operand):
                return Value(BOOL, self.condition(operand).code + op.NOT_32)
            case ast.UnaryOp(ast.USub(), operand):
                return self.operate("Sub", constant(0), self.value(operand), node)
            case ast.UnaryOp(ast.Invert(), operand):
                if (value := self.value(operand)).type == VEC:
                    return Value(VEC, value.code + op.VEC_NOT)
                return self.operate("BitXor", value, constant(-1), node)
            case ast.IfExp(test, body, orelse):
                chosen, yes = self.condition(test), self.value(body)
                no = self.typed(yes.type, orelse)
                if chosen.known is not None:
                    return yes if chosen.known else no
                arms = yes.code + op.ELSE + no.code
                return Value(yes.type, chosen.code + op.IF + yes.type + arms + op.END)
            case ast.Subscript(ast.Name(name), index) if name in op.ACCESSES:
                base, offset = self.address(index)
                return Value(op.ACCESSES[name].type, base + op.ACCESSES[name].load + offset)
            case ast.Subscript(ast.Name(name), index) if name in self.constants:
                return constant(self.constants[name][self.known(index)])
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments, node)
            case ast.Call(ast.Attribute(target, name), arguments, []):
                return self._method(self.typed(VEC, target).code, name, arguments, node)
        raise self.unsupported(node)

    def operate(self, name: str, left: Value, right: Value, node: ast.AST) -> Value:
        if left.type == VEC and name in op.VEC_OPERATORS:
            return Value(
                VEC, left.code + self.expect(VEC, right, node).code + op.VEC_OPERATORS[name]
            )
        self.expect(INT, right, node)
        if left.type == VEC and name in op.VEC_SHIFTS:
            return Value(VEC, left.code + right.code + op.NARROW + op.VEC_SHIFTS[name])
        self.expect(INT, left, node)
        if name not in _FOLDS:
            raise self.unsupported(node)
        if left.known is not None and right.known is not None:
            return constant(_FOLDS[name](left.known, right.known))
        if name in op.COMPARISONS:
            return Value(BOOL, left.code + right.code + op.COMPARISONS[name])
        split = None
        if name == "Add" and right.known is not None:
            base, offset = left.split or (left.code, 0)
            split = base, offset + right.known
        return Value(INT, left.code + right.code + op.INT_OPERATORS[name], split=split)

    def _call(self, name: str, arguments: Sequence[ast.expr], node: ast.expr) -> Value:
        def narrowed() -> list[bytes]:
            return [self.typed(INT, argument).code + op.NARROW for argument in arguments]

        match name, arguments:
            case "int", [test]:
                return Value(INT, self.typed(BOOL, test).code + op.WIDEN)
            case "popcount" | "trailing_zeros", [bits]:
                return Value(INT, self.typed(INT, bits).code + op.BIT_COUNTS[name])
            case "min" | "max", [first, second]:
                a, b = (self.declare(f"{name} {len(self.variables)}", INT) for _ in range(2))
                code = self.typed(INT, first).code + op.TEE + a
                code += self.typed(INT, second).code + op.TEE + b + op.GET + a + op.GET + b
                return Value(
                    INT, code + op.COMPARISONS["Lt" if name == "min" else "Gt"] + op.SELECT
                )
            case "splat", [_]:
                return Value(VEC, narrowed()[0] + op.SPLAT)
            case "clear", [_, _]:
                return Value(NOTHING, (op.CONST_32 + b"\0").join(narrowed()) + op.FILL)
        if name not in self._functions:
            raise self.unsupported(node)
        number, parameters, result, formula = self._functions[name]
        if len(arguments) != len(parameters):
            raise self.error(node, f"`{name}` takes {len(parameters)} arguments")
        pushes = [self.typed(parameters[i : i + 1], each) for i, each in enumerate(arguments)]
        if formula:
            return self._written_out(formula, pushes)
        return Value(result, b"".join(each.code for each in pushes) + op.CALL + unsigned(number))

    def _written_out(self, formula: Formula, arguments: Sequence[Value]) -> Value:
        inner = Expressions(self._file, self._shared, self._functions)
        code = b""
        for name, argument in zip(formula.names, arguments, strict=True):
            index = self.declare(f"{name} {len(self.variables)}", argument.type)
            inner.constants.pop(name, None)
            inner.variables[name] = argument.type, index
            code += argument.code + op.SET + index
        value = inner.value(formula.body)
        return Value(value.type, code + value.code)

    def _method(
        self, vec: bytes, name: str, arguments: Sequence[ast.expr], node: ast.expr
    ) -> Value:
        match name, arguments:
            case "any", []:
                return Value(BOOL, vec + op.VEC_ANY)
            case "signs", [size] if code := op.LANE_METHODS[name].get(self.known(size)):
                return Value(INT, vec + code + op.WIDEN)
            case "plus" | "minus" | "times", [other, size] if code := op.LANE_METHODS[name].get(
                self.known(size)
            ):
                return Value(VEC, vec + self.typed(VEC, other).code + code)
            case "find", [byte]:
                wanted = self.typed(INT, byte).code + op.NARROW
                return Value(INT, vec + wanted + op.FIND + op.WIDEN)
            case "lane", [index]:
                return Value(INT, vec + op.LANE + bytes([self.known(index)]) + op.WIDEN)
            case "shuffle", [other, ast.Name(picks)] if picks in self.constants:
                both = vec + self.typed(VEC, other).code
                return Value(VEC, both + op.SHUFFLE + bytes(self.constants[picks]))
        raise self.unsupported(node)
