"""Rows of 0 and 1, as programs print them and spreadsheets save them.

A matrix is a bounded board of exactly its size, with dead cells beyond the edges.
"""

import re
from collections.abc import Iterator

from life.errors import LifeError, Message
from life.formats import table
from life.formats.cell_rows import write_rows
from life.formats.draft import Draft, Reading, line_at
from life.formats.stretches import (
    contains,
    joined_lines,
    letters_end,
    search,
    stretches,
    substituted,
)
from life.formats.table import Row
from life.geometry import centred
from life.quadtree import transform
from life.quadtree.builder import TreeBuilder
from life.quadtree.memos import in_slices
from life.tasks import Task, stage
from life.world import World

_OPEN, _CLOSE, _INSIDE = r"[\[{(]", r"[\]})]", r"[^\[\]{}()]*+"
_OPENING = re.compile(_OPEN)
_TRIES_AT_A_TIME = 4096
_VALUE = r"""\s*+(?:[-+'"]?[0-9]|(?i:true|false))"""
# The second row counts too, so that a slip at the start of the first is reported.
_NESTED = re.compile(rf"{_OPEN}\s*+(?={_OPEN}(?:{_INSIDE}{_CLOSE}[\s,]*+{_OPEN})?{_VALUE})")
_ROW = re.compile(rf"\s*+{_OPEN}({_INSIDE}){_CLOSE}\s*+,?")
_END = re.compile(rf"\s*+{_CLOSE}")
# One pair of brackets round several rows: MATLAB's `[0 1; 1 0]`, and C's flat arrays.
_FLAT = re.compile(r"[\[{](?=\s*+[0-9][^\[\]{}();\n]*+[;\n]\s*+[0-9])")
_NO_BRACKETS = re.compile(_INSIDE)
_STRINGS = re.compile(r"""\[((?:\s*+["'][01]{2,}+["']\s*+,?)++)\s*+\]""")
_NOTHING = re.compile(r"\s*+(?:\w++\s*+=\s*+)?\[(?:\s*+\[\s*+\]\s*+,?)*+\s*+\]\s*+")
# Comments (but not a spreadsheet's #N/A or #REF!), and the words that build a row or a number.
_SYNTAX = re.compile(
    r"#(?!N/A|[A-Z/0]{3,6}[!?]).*|//.*|/\*(?s:.*?)(?:\*/|\Z)"
    r"|new(?: \w*+ ?)?\[\]|vec!|(?:[a-z]{3,7}Array|array|list)Of|np\.\w++\(([\w.]*+)\)"
)


def looks_like(text: str) -> Task[bool]:
    text = yield from _without_syntax(text)
    if _NOTHING.fullmatch(text) or (yield from search(table.CELL_LINE, text)):
        return True
    return bool(
        (yield from _find(_NESTED, text)) or (yield from _flat(text)) or (yield from _strings(text))
    )


def _flat(text: str, start: int = 0) -> Task[tuple[int, int] | None]:
    """Where the rows start and end."""
    for opening in _matches(_FLAT, text, start):
        if opening:
            end = yield from letters_end(_NO_BRACKETS, text, opening.end())
            if text.startswith(("]", "}"), end):
                return opening.end(), end
        yield 0
    return None


def _strings(text: str, start: int = 0) -> Task[tuple[int, int] | None]:
    found = yield from _find(_STRINGS, text, start)
    return found and found.span(1)


def _find(form: re.Pattern[str], text: str, start: int = 0) -> Task[re.Match[str] | None]:
    """`form.search(text, start)`, for one that starts at a bracket and may take many lines."""
    for found in _matches(form, text, start):
        if found:
            return found
        yield 0
    return None


def _matches(form: re.Pattern[str], text: str, start: int) -> Iterator[re.Match[str] | None]:
    """Each that starts at a bracket, and None whenever the search should pause."""
    for first, end in stretches(text, start):
        # It spares a large table the expression.
        if any(text.find(bracket, first, end) >= 0 for bracket in "[{("):
            for count, opening in enumerate(_OPENING.finditer(text, first, end), 1):
                if (found := form.match(text, opening.start())) or count % _TRIES_AT_A_TIME == 0:
                    yield found
        yield None


def _without_syntax(text: str) -> Task[str]:
    def plain(found: re.Match[str]) -> str:
        return found[1] or "\n" * found[0].count("\n")

    # Searching for plain words is many times faster than the expression, and most files have none.
    for word in ("#", "/", "new", "vec!", "Of", "np."):
        if (yield from contains(text, word)):
            return (yield from substituted(_SYNTAX, plain, text, _outside_comments))
    return text


def _outside_comments(text: str) -> Iterator[tuple[int, int]]:
    """Stretches of lines that do not end within a `/* */`."""
    first, is_open = 0, False
    for start, end in stretches(text):
        if (opening := text.rfind("/*", start, end)) >= 0:
            is_open, start = True, opening + 2
        is_open = is_open and text.find("*/", start, end) < 0
        if not is_open or end == len(text):
            yield first, end
            first = end


class _States(dict[str, int]):
    """The state that a field spells, or a KeyError."""

    def __missing__(self, field: str) -> int:
        if (state := table.state_of(field)) is None:
            raise KeyError(field)
        self[field] = state
        return state


def read(text: str, draft: Draft) -> Task[Reading]:
    states, builder = _States(), TreeBuilder()
    width = height = 0
    text = yield from _without_syntax(text)
    for fields, progress in (yield from _rows(text, draft)):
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
    yield from draft.set_notation(f":P{width},{height}")
    root = yield from stage(builder.build(), 0.7, 0.9)
    left, top = centred(width, height)[:2]
    moved = yield from stage(in_slices(lambda: transform.shift(root, left, top)), 0.9, 1)
    return (yield from draft.finish(moved, "matrix"))


def _rows(text: str, draft: Draft) -> Task[Iterator[Row]]:
    if _NOTHING.fullmatch(text):
        return iter(())
    if nested := (yield from _find(_NESTED, text)):
        return _bracketed(text, nested, draft)
    for find, row_pattern in ((_flat, r"[^;\s][^;\n]*+"), (_strings, "[01]++")):
        if span := (yield from find(text)):
            if (yield from find(text, span[1])):
                draft.notices.append(Message("notice.several"))
            rows = re.compile(row_pattern).finditer(text, *span)
            return (Row(_fields(row[0]), row.end() / len(text)) for row in rows)
    return table.rows(text, draft)


def _bad_value(field: str, row: int, column: int) -> LifeError:
    if field.strip() in ("...", "…", ".."):
        return LifeError("matrix.shortened")
    key = "matrix.value" if field.strip() else "matrix.blank"
    return LifeError(key, value=field.strip(), row=row, column=column)


def _fields(row: str) -> list[str]:
    table.check_length(row)
    row = row.strip().removesuffix(",")
    if re.fullmatch("[01]++", row):
        return list(row)
    return row.split(",") if "," in row else row.split()


def _bracketed(text: str, opening: re.Match[str], draft: Draft) -> Iterator[Row]:
    """A literal such as `[[0, 1], [1, 0]]`, whatever stands before and after it."""
    if text[: opening.start()].rstrip().endswith(opening[0][0]):
        raise LifeError("matrix.deep")
    at = opening.end()
    while row := _ROW.match(text, at):
        at = row.end()
        yield Row(_fields(row[1]), at / len(text))
    closing = _END.match(text, at)
    # A doubled bracket ends the matrix early, and leaves rows behind.
    if not closing or re.compile(rf"\s*+,\s*+{_OPEN}{_VALUE}").match(text, closing.end()):
        rest = text[at:].lstrip()
        if rest.startswith(("...", "…")):
            raise LifeError("matrix.shortened")
        if not re.search(_CLOSE, rest):
            raise LifeError("matrix.truncated")
        line = line_at(text, len(text) - len(rest))
        raise LifeError("matrix.syntax", line=line, text=rest.partition("\n")[0])
    if _NESTED.search(text, at):
        draft.notices.append(Message("notice.several"))


def write(world: World) -> Task[str]:
    rows = yield from _with_commas(world)
    return "[" + ",\n ".join(f"[{row}]" for row in rows) + "]\n"


def write_csv(world: World) -> Task[str]:
    return (yield from joined_lines((yield from _with_commas(world))))


def _with_commas(world: World) -> Task[list[str]]:
    rows = yield from stage(write_rows(world, b"01"), 0, 0.5)
    for at, row in enumerate(rows):
        rows[at] = ",".join(row)
        yield 0.5 + at / len(rows) / 2
    return rows
