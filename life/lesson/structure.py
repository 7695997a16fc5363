"""Finds the passes and the loops over cells in a learner's code, so it can be stepped by them."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_LOOPS = (ast.For, ast.While)


class CellLoop(NamedTuple):
    """On these lines, the two variables say whose turn it is."""

    lines: range
    row: str
    column: str


def part_starts(tree: ast.Module, name: str) -> list[int]:
    """The lines at which the function enters or leaves one of its outermost loops."""
    return [
        statement.lineno
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef) and function.name == name
        for before, statement in pairwise(function.body)
        if isinstance(before, _LOOPS) or isinstance(statement, _LOOPS)
    ]


def cell_loops(node: ast.AST) -> Iterator[CellLoop]:
    """The outermost loops that run over two variables which look like a row and a column."""
    for child in ast.iter_child_nodes(node):
        found = _cell_loop(child) if isinstance(child, _LOOPS) else _cell_comprehension(child)
        yield from [found] if found else cell_loops(child)


def _cell_comprehension(node: ast.AST) -> CellLoop | None:
    match node:
        case ast.ListComp(
            ast.ListComp(_, [ast.comprehension(ast.Name(column))]) as inner,
            [ast.comprehension(ast.Name(row))],
        ) if row != column:
            return CellLoop(range(inner.lineno, (inner.end_lineno or 0) + 1), row, column)
    return None


def _cell_loop(outer: ast.For | ast.While) -> CellLoop | None:
    indices = list(_index_pairs(outer))
    candidates = [(outer, pair) for pair in indices if set(pair) <= set(_counters(outer))]
    for inner in (statement for statement in outer.body if isinstance(statement, _LOOPS)):
        first, second = _counters(outer), _counters(inner)
        pairs = [(a, b) for a in first for b in second] + [(b, a) for a in first for b in second]
        candidates += [(inner, pair) for pair in [p for p in pairs if p in indices] + pairs[:1]]
    if not candidates:
        return None
    loop, names = candidates[0]
    return CellLoop(range(loop.body[0].lineno, (loop.end_lineno or 0) + 1), *names)


def _counters(loop: ast.For | ast.While) -> list[str]:
    header = loop.target if isinstance(loop, ast.For) else loop.test
    return [node.id for node in ast.walk(header) if isinstance(node, ast.Name)]


def _index_pairs(node: ast.AST) -> Iterator[tuple[str, str]]:
    for child in ast.walk(node):
        match child:
            case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(column)) if row != column:
                yield row, column
