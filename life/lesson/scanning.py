"""Finds its way through code that Python's own tokenizer would give up on."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

_TEXT = re.compile(r"""\#[^\n]*|('''|\"\"\")(?:\\.|[^\\])*?\1|(['"])(?:\\.|[^\\\n])*?\2""", re.S)
_STRUCTURE = re.compile(r"[][(){}]|\\\n|\n|\Z")


class Statement(NamedTuple):
    """What Python calls a logical line."""

    line: int
    indent: str
    code: str
    """Masked, and without its comment."""


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def masked(source: str) -> str:
    """Just as long, with strings blotted out by `"` and comments by `#`. Line ends stay."""

    def blot(found: re.Match[str]) -> str:
        return re.sub(".", "#" if found[0][0] == "#" else '"', found[0])

    return _TEXT.sub(blot, source)


def statements(source: str) -> Iterator[Statement]:
    # A line end within a string ends nothing.
    code = _TEXT.sub(lambda found: ("#" if found[0][0] == "#" else '"') * len(found[0]), source)
    start, line, depth = 0, 1, 0
    for mark in _STRUCTURE.finditer(code):
        if mark[0] in ("(", "[", "{"):
            depth += 1
        elif mark[0] in (")", "]", "}"):
            depth = max(0, depth - 1)
        elif mark[0] == "" or (mark[0] == "\n" and not depth):
            text = code[start : mark.start()].replace("#", "").rstrip()
            if text:
                yield Statement(line, text.removesuffix(text.lstrip()), text.lstrip())
            line += source.count("\n", start, mark.end())
            start = mark.end()
