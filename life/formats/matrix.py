"""Rows of 0 and 1, as programs print them and spreadsheets save them.

A matrix is a bounded board of exactly its size, with dead cells beyond the edges.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from life.errors import LifeError, Message
from life.formats.draft import Draft, Reading, line_at
from life.formats.picture import write_rows
from life.formats.text import filled_lines
from life.geometry import centred
from life.quadtree import transform
from life.quadtree.builder import TreeBuilder
from life.tasks import Task, stage
from life.world import World

_OPEN, _CLOSE = r"[\[{(]", r"[\]})]"
_VALUE = r"""(?:[-+'"]?[0-9]|true|false|np\.)"""
_NESTED = re.compile(rf"{_OPEN}\s*+(?={_OPEN}\s*+{_VALUE})", re.IGNORECASE)
_ROW = re.compile(rf"\s*+{_OPEN}([^\[\]{{}}()]*+){_CLOSE}\s*+,?")
_END = re.compile(rf"\s*+{_CLOSE}")
_SOURCE_COMMENT = re.compile(r"(?:#|//).*")
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)")
_NUMBER = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]*)?(?:e[-+]?[0-9]{1,3})?", re.IGNORECASE)
_CELL_LINE = re.compile(
    r"""^[^\S\n]*[\[{(,;|"']?[^\S\n]*(?:[01]+(?:[.,]0*)?(?:e\+0+)?|true|false)(?![\w.])""",
    re.IGNORECASE | re.MULTILINE,
)
_NOTHING = re.compile(r"\s*(?:\w+\s*=\s*)?\[\s*(?:\[\s*\]\s*,?\s*)*\]\s*")

_Row = tuple[Sequence[str], float]
"""A row's fields, and how far through the text it ends."""


def looks_like(text: str) -> bool:
    return bool(
        _NOTHING.fullmatch(text)
        or _CELL_LINE.search(text)
        or _NESTED.search(_SOURCE_COMMENT.sub("", text))
    )


class _States(dict[str, int]):
    """The state that a field spells, or a KeyError."""

    def __missing__(self, field: str) -> int:
        word = field.strip().strip("'\"").lower()
        word = {"false": "0", "true": "1"}.get(word, word)
        if not _NUMBER.fullmatch(word) or (value := float(word.replace(",", "."))) not in (0, 1):
            raise KeyError(field)
        self[field] = int(value)
        return self[field]

    def accepts(self, field: str) -> bool:
        try:
            return self[field] >= 0
        except KeyError:
            return False


def read(text: str, draft: Draft) -> Task[Reading]:
    text = _NUMPY_SCALAR.sub(r"\1", _SOURCE_COMMENT.sub("", text))
    nested = _NESTED.search(text)
    rows = _bracketed(text, nested, draft) if nested else _delimited(text, draft)
    states, builder = _States(), TreeBuilder()
    width = height = 0
    for fields, progress in () if _NOTHING.fullmatch(text) else rows:
        height += 1
        try:
            cells = bytes(map(states.__getitem__, fields))
        except KeyError as error:
            raise _bad_value(error.args[0], height, fields.index(error.args[0]) + 1) from None
        if height > 1 and len(cells) != width:
            raise LifeError("matrix.ragged", row=height, length=len(cells), expected=width)
        width = len(cells)
        builder.add_row(0, height - 1, cells)
        yield 0.7 * progress
    draft.set_notation(f":P{width},{height}")
    root = yield from stage(builder.build(), 0.7, 0.9)
    return draft.finish(transform.shift(root, *centred(width, height)[:2]), "matrix")


def _bad_value(field: str, row: int, column: int) -> LifeError:
    if field.strip() in ("...", "…"):
        return LifeError("matrix.shortened")
    key = "matrix.value" if field.strip() else "matrix.blank"
    return LifeError(key, value=field.strip(), row=row, column=column)


def _fields(row: str) -> list[str]:
    row = row.strip().removesuffix(",")
    return row.split(",") if "," in row else row.split()


def _bracketed(text: str, opening: re.Match[str], draft: Draft) -> Iterator[_Row]:
    """A literal such as `[[0, 1], [1, 0]]`, whatever stands before and after it."""
    if text[: opening.start()].rstrip().endswith(opening[0][0]):
        raise LifeError("matrix.deep")
    at = opening.end()
    while row := _ROW.match(text, at):
        at = row.end()
        yield _fields(row[1]), at / len(text)
    if not _END.match(text, at):
        rest = text[at:].lstrip()
        if rest.startswith(("...", "…")):
            raise LifeError("matrix.shortened")
        if not re.search(_CLOSE, rest):
            raise LifeError("matrix.truncated")
        line = line_at(text, len(text) - len(rest))
        raise LifeError("matrix.syntax", line=line, text=rest.partition("\n")[0])
    if _NESTED.search(text, at):
        draft.notices.append(Message("notice.several"))


def _delimited(text: str, draft: Draft) -> Iterator[_Row]:
    """A row to a line, perhaps under titles, perhaps beside the row numbers that pandas adds."""
    first_cells = _CELL_LINE.search(text)
    sample = text[first_cells.start() :].lstrip().partition("\n")[0] if first_cells else ""
    separator = next((mark for mark in "\t;|," if mark in sample), None)
    states = _States()

    def split(line: str) -> list[str]:
        line = line.strip(" ") if separator else line.strip()
        if bracketed := re.fullmatch(rf"{_OPEN}(.*){_CLOSE},?|\|(.*)\|", line):
            line = bracketed[1] or bracketed[2] or ""
        if not separator:
            return list(line) if re.fullmatch(r"[01]+", line) else line.split()
        try:
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:
            fields = line.split(separator)
        while fields and not fields[-1].strip():
            fields.pop()
        return fields

    lines = (
        (number, fields, progress)
        for number, line, progress in filled_lines(text, keep="\t")
        if (fields := split(line))
    )
    numbered = False
    for number, fields, progress in lines:
        words = [field.strip() for field in fields]
        cell_count = sum(map(states.accepts, fields))
        counts_up = _counts_up(words[1:] if words[0] == "" else words) and cell_count < len(words)
        has_text = any(word and not _NUMBER.fullmatch(word) for word in words)
        if counts_up:
            numbered = words[0] == ""
        elif has_text and 2 * cell_count <= len(words) and not states.accepts(words[0]):
            if cell_count:
                draft.notices.append(Message("notice.title", line=number))
            numbered = words[0] == "" and len(words) > 2
        else:
            for _, row, fraction in chain([(number, fields, progress)], lines):
                yield row[numbered:], fraction
            return
    raise LifeError("file.unrecognised")


def _counts_up(words: Sequence[str]) -> bool:
    """Whether these are column numbers."""
    return any(list(words) == [str(first + i) for i in range(len(words))] for first in (0, 1))


def write(world: World) -> Task[str]:
    rows = yield from write_rows(world, b"01")
    return "[" + ",\n ".join(f"[{','.join(row)}]" for row in rows) + "]\n"


def write_csv(world: World) -> Task[str]:
    rows = yield from write_rows(world, b"01")
    return "".join(",".join(row) + "\n" for row in rows)
