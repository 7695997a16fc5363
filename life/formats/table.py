"""The rows of a matrix that has a line for each, as spreadsheets save it and pandas prints it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from life import limits
from life.errors import LifeError, Message
from life.formats.draft import BLANK, Draft
from life.formats.stretches import filled_lines

_CELL = r"(?:[01]++(?:[.,]0*+)?(?:e\+0++)?|true|false)(?![\w.])"
_MARKS = r"""(?:[^\S\n]|[\[\]{}(),;|"'])*+"""
# Cells to the end of the line, or two together at its start: "1 apple" and "1. Draw" are prose.
# A row's number, in R's brackets or not, may stand before them.
CELL_LINE = re.compile(
    rf"^{_MARKS}(?:[0-9]++,\]{BLANK})?{_CELL}{_MARKS}(?:$|{_CELL})", re.IGNORECASE | re.MULTILINE
)
_NUMBER = re.compile(r"[-+]?[0-9]++(?:[.,][0-9]*+)?(?:e[-+]?[0-9]{1,3})?", re.IGNORECASE)
_ONE_SLIP = re.compile(r"(?=.{4})[01]*+.[01]*+")
_ZERO_OR_ONE = re.compile(r"[-+]?(0)(?:[.,]0*+)?(?:e[-+]?0+)?|\+?(1)(?:[.,]0*+)?(?:e[-+]?0+)?")


class Row(NamedTuple):
    fields: Sequence[str]
    progress: float
    """How far through the text the row ends."""


class _Line(NamedTuple):
    number: int
    fields: Sequence[str]
    progress: float


def state_of(field: str) -> int | None:
    word = field.strip().strip("'\"").lower()
    found = _ZERO_OR_ONE.fullmatch({"false": "0", "true": "1"}.get(word, word))
    return int(found[1] or found[2]) if found else None


def check_length(row: str) -> None:
    """A row is split in one go, into many times its size."""
    if len(row) > limits.MATRIX_ROW:
        raise LifeError("limit.matrixRow", limit=limits.MATRIX_ROW)


def rows(text: str, draft: Draft) -> Iterator[Row]:
    lines = _lines(text)
    titles: Sequence[str] = ()
    for line in islice(lines, limits.TITLE_LINES + 1):
        if not line.fields:
            continue
        if not _is_title(line.fields):
            return _body(titles, line, lines, draft)
        # A row of cells with slips in it can look like a title, so never drop one silently.
        has_cells = any(state_of(field) is not None for field in line.fields)
        if has_cells and not _counts_up(_after_corner(line.fields)):
            draft.notices.append(Message("notice.title", line=line.number))
        titles = line.fields
    if any(lines):
        raise LifeError("limit.titles", limit=limits.TITLE_LINES)
    raise LifeError("file.unrecognised")


def _lines(text: str) -> Iterator[_Line]:
    first_cells = CELL_LINE.search(text)
    start = first_cells.start() if first_cells else 0
    sample = text[start : start + limits.MATRIX_ROW].partition("\n")[0].strip()
    separator = next((mark for mark in "\t;|," if mark in sample.rpartition(",]")[2]), None)
    for number, line, progress in filled_lines(text, keep="\t"):
        check_length(line)
        yield _Line(number, _split(line, separator), progress)


def _split(line: str, separator: str | None) -> Sequence[str]:
    line = line.strip(" ") if separator == "\t" else line.strip()
    if bracketed := re.fullmatch(r"[\[{(]([^\[\]]*)[\]})],?|\|(.*)\|", line):
        line = bracketed[1] or bracketed[2] or ""
    if not separator:
        return line if re.fullmatch(r"[01]++", line) else line.split()
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        fields = line.split(separator)
    while fields and not fields[-1].strip():
        fields.pop()
    return fields


def _is_title(fields: Sequence[str]) -> bool:
    words = [word for field in fields if (word := field.strip())]
    is_cell = [state_of(word) is not None or _is_slip(word) for word in words]
    if all(is_cell):
        return False
    has_text = not all(map(_NUMBER.fullmatch, words))
    return _counts_up(words) or (has_text and 2 * sum(is_cell) <= len(words) and not is_cell[0])


def _is_slip(word: str) -> bool:
    """Whether cells were meant: letters that look like 0 and 1, or digits with one stray."""
    return not word.strip("01OoIl") or bool(_ONE_SLIP.fullmatch(word))


def _after_corner(titles: Sequence[str]) -> Sequence[str]:
    """The titles after a blank one, which is how pandas saves a table with row numbers."""
    return () if titles[0].strip() else titles[1:]


def _counts_up(words: Sequence[str]) -> bool:
    """Whether these are the numbers of columns or rows."""
    return len(words) > 1 and any(
        all(word.strip("[,] ") == str(count) for count, word in enumerate(words, first))
        for first in (0, 1)
    )


def _body(
    titles: Sequence[str], first: _Line, rest: Iterator[_Line], draft: Draft
) -> Iterator[Row]:
    top = [first, *islice(rest, 2)]
    # A table need not start in the sheet's first column.
    margin = next(at for at, field in enumerate(first.fields) if field.strip())
    numbered = _has_row_numbers(titles, [line.fields for line in top if line.fields], margin)
    if numbered and len(titles) == len(first.fields) and titles[margin].strip():
        draft.notices.append(Message("notice.rowNumbers", title=titles[margin]))
    previous, spacing = None, set()
    for line in chain(top, rest):
        if line.fields:
            if "".join(line.fields[:margin]).strip():
                raise LifeError("matrix.blank", row=1, column=1)
            if previous:
                spacing.add(line.number - previous)
            previous = line.number
            yield Row(line.fields[margin + numbered :], line.progress)
    if len(spacing) > 1:
        draft.notices.append(Message("notice.gap"))


def _has_row_numbers(titles: Sequence[str], top: list[Sequence[str]], column: int) -> bool:
    numbers = ["".join(fields[column : column + 1]) for fields in top]
    if not (titles and _counts_up(numbers)):
        return False
    # 0 and 1 alone could be cells, unless the columns have numbers too and this one has none.
    named = [title for title in titles if title.strip()]
    is_unnamed = _counts_up(named) and len(named) == len(top[0]) - column - 1
    return is_unnamed or state_of(numbers[-1]) is None
