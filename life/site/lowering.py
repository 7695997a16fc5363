"""Turns a module of this package into one that MicroPython can run.

Types and docstrings go. Syntax that MicroPython lacks is spelt another way, and what its library
lacks comes from life/app/light/missing.py. Only what first light uses is covered: tests/light
runs the result, and compares it with the real thing.
"""

import ast
from collections.abc import Sequence
from types import FunctionType

from life.app.light import missing

_MISSING = missing.__name__
_ALIAS = "_missing"
_METHOD = "method_"
_METHODS = {name.removeprefix(_METHOD) for name in vars(missing) if name.startswith(_METHOD)}
_STAND_INS = {
    name
    for name, value in vars(missing).items()
    if isinstance(value, FunctionType | type) and value.__module__ == _MISSING
}
_MODULES = {"re": "life.app.light.regex", "zlib": "life.app.light.inflate"}
_ONLY_FOR_TYPES = {"ABC", "Generic", "Protocol", "TypedDict"}


def lowered(source: str) -> ast.Module:
    tree: ast.Module = _Lowering().visit(ast.parse(source))
    package, _, name = _MISSING.rpartition(".")
    tree.body.insert(0, ast.ImportFrom(package, [ast.alias(name, _ALIAS)], 0))
    return ast.fix_missing_locations(tree)


def _missing(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(_ALIAS), name)


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(_missing(name), list(arguments), [])


def _is_dict(node: ast.expr) -> bool:
    return isinstance(node, ast.Dict | ast.DictComp) or ast.unparse(node).startswith("dict.")


def _spread(items: Sequence[ast.expr]) -> ast.expr:
    """`[*a, b]` as `list(a) + [b]`."""
    first, *rest = (
        ast.Call(ast.Name("list"), [item.value], [])
        if isinstance(item, ast.Starred)
        else ast.List([item])
        for item in items
    )
    return ast.BinOp(first, ast.Add(), _spread(items[1:])) if rest else first


class _Lowering(ast.NodeTransformer):
    # Types and docstrings

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_arguments(self, node: ast.arguments) -> ast.AST:
        node.args, node.posonlyargs = node.posonlyargs + node.args, []
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return ast.Pass()
        return ast.Assign([self.visit(node.target)], self.visit(node.value))

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """MicroPython keeps no annotations and has no metaclasses, so decorators do that work."""
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        names = [ast.unparse(base) for base in bases]
        fields = [
            ast.unparse(line.target)
            for line in node.body
            if isinstance(line, ast.AnnAssign) and "ClassVar" not in ast.unparse(line.annotation)
        ]
        if "Enum" in names:
            fields = [ast.unparse(it.targets[0]) for it in node.body if isinstance(it, ast.Assign)]
        made_by = {"NamedTuple": "named_tuple", "Enum": "enumeration"}
        node.bases = [
            base
            for base, name in zip(bases, names, strict=True)
            if name not in _ONLY_FOR_TYPES and name not in made_by
        ]
        if any(getattr(line, "name", "") == "__missing__" for line in node.body):
            node.bases = [_missing("FillingDict")]
        self.generic_visit(node)
        node.decorator_list += [_missing(made_by[name]) for name in names if name in made_by]
        if node.decorator_list:
            node.body += ast.parse(f"_own_fields = {tuple(fields)}").body
        return node

    # The library

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        def one(alias: ast.alias) -> ast.stmt:
            package, _, name = _MODULES.get(alias.name, "").rpartition(".")
            stand_in = ast.ImportFrom(package, [ast.alias(name, alias.name)], 0)
            return stand_in if name else ast.Import([alias])

        return [one(alias) for alias in node.names]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        """One name a statement, so that each can be left out alone."""
        is_ours = (node.module or "").partition(".")[0] == "life"
        return [
            ast.ImportFrom(
                _MISSING if alias.name in _STAND_INS and not is_ours else node.module, [alias], 0
            )
            for alias in node.names
        ]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        if isinstance(function, ast.Attribute) and function.attr in _METHODS:
            node.func, node.args = _missing(_METHOD + function.attr), [function.value, *node.args]
        match function:
            case ast.Name("vars"):
                node.func = _missing("Attributes")
            case ast.Name("enumerate") if len(node.args) == 2:
                node.func = _missing("numbered")
            case ast.Name("slice"):
                node.func = ast.Name("range")
            case ast.Name("zip"):
                node.keywords = []
        return self.generic_visit(node)

    # Syntax

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        node.cause = None
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        template, values = "", []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                spec = ast.unparse(part.format_spec)[2:-1] if part.format_spec else ""
                conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
                template += "{" + conversion + (spec and ":" + spec) + "}"
                values.append(self.visit(part.value))
            elif isinstance(part, ast.Constant):
                template += str(part.value).replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(ast.Constant(template), "format"), values, [])

    def _display(self, node: ast.List | ast.Tuple | ast.Set, kind: str) -> ast.AST:
        self.generic_visit(node)
        is_target = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_target or not any(isinstance(item, ast.Starred) for item in node.elts):
            return node
        return ast.Call(ast.Name(kind), [_spread(node.elts)], [])

    def visit_List(self, node: ast.List) -> ast.AST:
        return self._display(node, "list")

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        return self._display(node, "tuple")

    def visit_Set(self, node: ast.Set) -> ast.AST:
        return self._display(node, "set")

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        """MicroPython's own dictionaries keep no order."""
        self.generic_visit(node)
        if len(node.keys) < 2:
            return node
        parts = [
            ast.List([ast.Tuple([key, value])]) if key else value
            for key, value in zip(node.keys, node.values, strict=True)
        ]
        if all(node.keys):
            parts = [
                ast.List([pair for it in parts if isinstance(it, ast.List) for pair in it.elts])
            ]
        return _call("merged", *parts)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        is_merge = isinstance(node.op, ast.BitOr) and any(map(_is_dict, (node.left, node.right)))
        self.generic_visit(node)
        return _call("merged", node.left, node.right) if is_merge else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        cut = node.slice
        if isinstance(cut, ast.Slice) and cut.step and isinstance(node.ctx, ast.Load):
            part = ast.Subscript(node.value, ast.Slice(cut.lower, cut.upper))
            return _call("stepped", part if cut.lower or cut.upper else node.value, cut.step)
        return node
