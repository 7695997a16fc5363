"""Compiling statements, functions and files. Anything beyond the subset is refused by line."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from life.quadtree.memos import resumed
from life.tasks import Task
from life.wasm import binary as op
from life.wasm import language
from life.wasm.binary import INT, NOTHING, Function, unsigned
from life.wasm.expressions import TYPE_NAMES, Expressions, Formula, Signature, Value, constant

_TYPES = {name: kind for kind, name in TYPE_NAMES.items()}
_INSTRUCTIONS = {"int", "splat", *op.BIT_COUNTS}
_UNROLLED = 8
"""A `for` over a constant range this short is written out, which makes its variable a constant."""


class Program:
    """Kernel files that share one namespace. Their imports are only for type checkers.

    `overrides` replaces constants of the same names. `supplied` names the functions that the files
    call but do not define, with how many `int`s each takes: link them after the files' own, in
    this order.
    """

    def __init__(
        self, sources: Mapping[str, str], overrides: Mapping[str, int], supplied: Mapping[str, int]
    ) -> None:
        self._sources = sources
        self._overrides = overrides
        self._supplied = supplied

    def _definitions(self, namespace: dict[str, Any]) -> Iterator[tuple[str, ast.FunctionDef]]:
        """Each function, after the constants above it have been put in the namespace."""
        defined: set[str] = set()
        for file, source in self._sources.items():
            for node in ast.parse(source, file).body:
                for name in _names_defined(node):
                    if name in defined:
                        raise Expressions(file, {}, {}).error(node, f"`{name}` is defined twice")
                    defined.add(name)
                if isinstance(node, ast.FunctionDef):
                    yield file, node
                elif isinstance(node, ast.Assign):
                    _execute(node, file, namespace)
                    namespace.update(self._overrides)
                elif not isinstance(node, ast.ImportFrom | ast.AnnAssign | ast.Expr):
                    raise Expressions(file, {}, {}).unsupported(node)

    def interpret(self, supplied: Sequence[Callable[..., None]] = ()) -> dict[str, Any]:
        """The program as ordinary Python functions."""
        namespace = vars(language) | dict(zip(self._supplied, supplied, strict=True))
        for file, node in self._definitions(namespace):
            _execute(node, file, namespace)
        return namespace

    def compile(self) -> list[Function]:
        return resumed(self, self._compiling)

    def _compiling(self) -> Task[list[Function]]:
        constants: dict[str, Any] = {}
        definitions = []
        for definition in self._definitions(constants):
            definitions.append(definition)
            yield 0
        signatures: dict[str, Signature] = {}
        for file, node in definitions:
            context = Expressions(file, {}, {})
            signatures[node.name] = _signature(node, len(signatures), context)
        for name, count in self._supplied.items():
            signatures[name] = Signature(len(signatures), INT * count, NOTHING)
        functions = []
        for file, node in definitions:
            body = _Body(Expressions(file, constants, signatures), signatures[node.name])
            functions.append(body.compile(node))
            yield len(functions) / len(definitions)
        return functions


def _names_defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Assign):
        return [part.id for part in ast.walk(node.targets[0]) if isinstance(part, ast.Name)]
    return [node.name] if isinstance(node, ast.FunctionDef) else []


def _execute(node: ast.stmt, file: str, namespace: dict[str, Any]) -> None:
    exec(compile(ast.Module([node], []), file, "exec"), namespace)  # noqa: S102 - our own kernels


def _signature(node: ast.FunctionDef, number: int, context: Expressions) -> Signature:
    def kind(annotation: ast.expr | None) -> bytes:
        if not annotation or (name := ast.unparse(annotation)) not in _TYPES:
            raise context.error(node, f"`{node.name}` needs annotations of int, bool, Vec or None")
        return _TYPES[name]

    given = node.args
    if node.decorator_list or given.defaults or given.kwonlyargs or given.vararg or given.kwarg:
        raise context.unsupported(node)
    parameters = b"".join(kind(each.annotation) for each in given.args)
    return Signature(number, parameters, kind(node.returns), _formula(node))


def _formula(node: ast.FunctionDef) -> Formula | None:
    match node.body[1:] if ast.get_docstring(node) else node.body:
        case [ast.Return(ast.expr() as body)] if not _has_call(body):
            return Formula([each.arg for each in node.args.args], body)
    return None


class _Body:
    def __init__(self, names: Expressions, signature: Signature) -> None:
        self._names = names
        self._signature = signature
        self._labels: list[str] = []
        """The blocks that enclose the current statement, innermost last."""

    def compile(self, node: ast.FunctionDef) -> Function:
        _, parameters, result, _ = self._signature
        for index, argument in enumerate(node.args.args):
            self._names.constants.pop(argument.arg, None)
            self._names.declare(argument.arg, parameters[index : index + 1])
        code = self._statements(node.body) + (result and op.UNREACHABLE)
        types = b"".join(kind for kind, _ in self._names.variables.values())
        return Function(
            node.name, parameters, result, op.encode_body(types[len(parameters) :], code)
        )

    def _statements(self, nodes: Sequence[ast.stmt], *labels: str) -> bytes:
        outer = self._labels
        self._labels = [*outer, *labels]
        code = b"".join(map(self._statement, nodes))
        self._labels = outer
        return code

    def _statement(self, node: ast.stmt) -> bytes:
        names = self._names
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return b""
            case ast.Expr(call):
                value = names.value(call)
                return value.code + (value.type and op.DROP)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(sources)) if len(targets) == len(
                sources
            ):
                values = [names.value(source) for source in sources]
                held = [ast.Name(f"held {i} {value.type!r}") for i, value in enumerate(values)]
                code = b"".join(map(self._assign, held, values))
                return code + b"".join(map(self._assign, targets, map(names.value, held)))
            case ast.Assign([target], source):
                return self._assign(target, names.value(source))
            case ast.AugAssign(target, how, source) if not _has_call(target):
                # The target is evaluated twice, so it must have no effects.
                old, change = names.value(target), names.value(source)
                return self._assign(target, names.operate(type(how).__name__, old, change, node))
            case ast.Return(source):
                value = names.value(source) if source else Value(NOTHING, b"")
                return names.expect(self._signature.result, value, node).code + op.RETURN
            case ast.If(test, body, orelse):
                if (chosen := names.condition(test)).known is not None:
                    return self._statements(body if chosen.known else orelse)
                arms = self._statements(body, "if") + op.ELSE + self._statements(orelse, "if")
                return chosen.code + op.IF + op.VOID + arms + op.END
            case ast.While(test, body, []):
                return self._loop(names.condition(test), body, b"")
            case ast.For(ast.Name() as target, ast.Call(ast.Name("range"), limits, []), body, []):
                return self._for(target, limits, body)
            case ast.Break() | ast.Continue() if (label := type(node).__name__) in self._labels:
                return op.BRANCH + unsigned(self._labels[::-1].index(label))
        raise names.unsupported(node)

    def _assign(self, target: ast.expr, value: Value) -> bytes:
        names = self._names
        match target:
            case ast.Name(name) if name not in names.constants and value.type != NOTHING:
                index = names.declare(name, value.type)
                return names.expect(names.variables[name][0], value, target).code + op.SET + index
            case ast.Subscript(ast.Name(name), where) if name in op.ACCESSES:
                access, (base, offset) = op.ACCESSES[name], names.address(where)
                return base + names.expect(access.type, value, target).code + access.store + offset
        raise names.error(target, f"cannot assign this to `{ast.unparse(target)}`")

    def _loop(self, test: Value, body: Sequence[ast.stmt], before: bytes) -> bytes:
        leave = test.code + op.NOT_32 + op.BRANCH_IF + b"\1"
        turn = leave + before + self._statements(body, "Break", "Continue") + op.BRANCH + b"\0"
        return op.BLOCK + op.VOID + op.LOOP + op.VOID + turn + op.END + op.END

    def _for(self, target: ast.Name, limits: Sequence[ast.expr], body: Sequence[ast.stmt]) -> bytes:
        names = self._names
        values = [names.typed(INT, limit) for limit in limits[:2]]
        start, stop = [constant(0), *values][-2:]
        step = names.known(limits[2]) if limits[2:] else 1
        if step <= 0:
            raise names.error(target, "a range must count upwards")
        if start.known is not None and stop.known is not None:
            turns = range(start.known, stop.known, step)
            if len(turns) <= _UNROLLED:
                return self._unrolled(target.id, turns, body)

        # As in Python, the range is fixed on entry, whatever the body does to the variable.
        counter, end = (ast.Name(f"{part} {len(names.variables)}") for part in ("next", "end"))
        code = self._assign(counter, start) + self._assign(end, stop)
        now = names.value(counter)
        advance = self._assign(target, now)
        advance += self._assign(counter, names.operate("Add", now, constant(step), target))
        return code + self._loop(names.operate("Lt", now, names.value(end), target), body, advance)

    def _unrolled(self, name: str, turns: range, body: Sequence[ast.stmt]) -> bytes:
        code = b""
        for turn in turns:
            self._names.constants[name] = turn
            code += op.BLOCK + op.VOID + self._statements(body, "Break", "Continue") + op.END
            del self._names.constants[name]
        return op.BLOCK + op.VOID + code + op.END


def _has_call(node: ast.expr) -> bool:
    """Vectors' methods do not count, nor do the built-ins that are one instruction."""
    called = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    return any(isinstance(name, ast.Name) and name.id not in _INSTRUCTIONS for name in called)
