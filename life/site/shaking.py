"""Of a package's modules, keeps only the definitions that some roots use.

It goes by names, so a method stays if any code that stays has an attribute of its name.
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cache

_UNUSED_HOOKS = {"__repr__", "__reduce__", "__array_interface__"}


def shaken(roots: Iterable[str], read: Callable[[str], ast.Module | None]) -> dict[str, ast.Module]:
    """Roots are such as `life.step.next_cell`. `read` gives None for a module that is not ours."""
    wanted, attributes = set(roots), set[str]()
    mentions = cache(_mentions)
    while True:
        before = len(wanted), len(attributes)
        trees = {name: read(name) for name in sorted({it.rpartition(".")[0] for it in wanted})}
        kept = {name: _kept(name, tree, wanted, attributes) for name, tree in trees.items() if tree}
        for name, tree in kept.items():
            nodes = [node for part in _parts(tree) for node in mentions(part)]
            wanted |= set(_used(name, nodes))
            attributes |= {it.attr for it in nodes if isinstance(it, ast.Attribute)}
        if before == (len(wanted), len(attributes)):
            return kept


def leave_out(tree: ast.Module, names: set[str]) -> None:
    """Make these definitions functions that do nothing, so that they keep nothing else."""
    if unknown := names.difference(*map(_bound, tree.body)):
        raise NameError(", ".join(unknown))
    tree.body = [it for it in tree.body if names.isdisjoint(_bound(it))]
    stubs = (f"{name} = lambda *_, **__: ()" for name in sorted(names))
    tree.body[:0] = ast.parse("\n".join(stubs)).body


def _bound(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
        case ast.Assign(targets=targets):
            return [it.id for each in targets for it in ast.walk(each) if isinstance(it, ast.Name)]
    return []


def _kept(module: str, tree: ast.Module, wanted: set[str], attributes: set[str]) -> ast.Module:
    def is_used(member: ast.stmt) -> bool:
        if not isinstance(member, ast.FunctionDef):
            return not isinstance(member, ast.Pass)
        is_hook = member.name.startswith("__") and member.name not in _UNUSED_HOOKS
        return is_hook or member.name in attributes

    body = [
        copy(it) for it in tree.body if any(f"{module}.{name}" in wanted for name in _bound(it))
    ]
    for statement in body:
        if isinstance(statement, ast.ClassDef):
            statement.body = list(filter(is_used, statement.body)) or [ast.Pass()]
    return ast.Module(body, [])


def _parts(tree: ast.Module) -> Iterator[ast.AST]:
    """What is kept or dropped whole."""
    for statement in tree.body:
        is_class = isinstance(statement, ast.ClassDef)
        yield from ast.iter_child_nodes(statement) if is_class else [statement]


def _mentions(part: ast.AST) -> list[ast.AST]:
    return [
        it for it in ast.walk(part) if isinstance(it, ast.Name | ast.Attribute | ast.ImportFrom)
    ]


def _used(module: str, nodes: list[ast.AST]) -> Iterator[str]:
    """Full names. Those that name nothing, such as a local variable's, do no harm."""
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    yield from imported.values()
    for node in nodes:
        match node:
            case ast.Name(id=name):
                yield f"{module}.{name}"
            case ast.Attribute(value=ast.Name(id=name), attr=attribute) if name in imported:
                yield f"{imported[name]}.{attribute}"
