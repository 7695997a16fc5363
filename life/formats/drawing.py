"""Pictures that Golly opens and plaintext does not allow, spelt again in `.` and `O`."""

import re
from collections.abc import Iterator

from life.errors import Message
from life.formats.draft import BLANK, number
from life.formats.text import check_size

_DOLLAR = 10
"""The dead cells that Golly reads for a `$`."""
_COUNT = re.compile(r"([1-9][0-9]*+)([.O*])")
# Such as "5k10h@", with which dblife moves its cursor.
_COMMANDS = re.compile(rf"^{BLANK}(?:[0-9]*+[hjkl])*+@!?", re.MULTILINE)
_COUNTED = re.compile(r"\s*+!.*+(?:\s++(?:[!#].*+|(?:(?:[1-9][0-9]*+)?[.O*])++))*+\s*+")
_ROW = re.compile(rf"^(?!{BLANK}!).++", re.MULTILINE)
_ROW_AMID_COMMENTS = re.compile(rf"^(?!{BLANK}[!#]).++", re.MULTILINE)
# These rule off a paragraph, end a sentence, or are dead in RLE. No one draws in them.
_NOT_DRAWN = frozenset("!?-=_b123456789")


def looks_like(text: str) -> bool:
    return any(spellings(text))


def spellings(text: str) -> Iterator[tuple[str, list[Message]]]:
    """What the picture may mean, the likelier first, each with a word on what was guessed."""
    if _COUNTED.fullmatch(counted := _COMMANDS.sub("", text)):
        yield _without_counts(counted), []
    for row in (_ROW, _ROW_AMID_COMMENTS):
        rows = [line for line in row.findall(text) if line.strip()]
        if mark := _only_mark(rows):
            notices = [Message("notice.drawing", symbol=mark)]
            letters = {ord(","): ".", ord("$"): "." * _DOLLAR, ord(mark): "O"}
            if any("." in line for line in rows):  # Then spaces may only set the cells apart.
                yield _translated(row, text, letters), notices
            yield _translated(row, text, letters | dict.fromkeys(b" \xa0", ".")), notices
            return


def _without_counts(text: str) -> str:
    """David Bell's dblife writes `3.2O` for `...OO`."""
    rows = "\n".join(_ROW_AMID_COMMENTS.findall(text))
    check_size(sum(number(run[1]) for run in _COUNT.finditer(rows)))
    return _ROW_AMID_COMMENTS.sub(
        lambda row: _COUNT.sub(lambda run: run[2] * int(run[1]), row[0]), text
    )


def _only_mark(rows: list[str]) -> str | None:
    """Golly takes all that is not blank for alive. Where two such marks differ, one is dead."""
    symbols = set().union(*rows)
    marks = {symbol for symbol in symbols if not symbol.isspace()} - set(".,$")
    if len(marks) != 1 or marks & _NOT_DRAWN:
        return None
    (mark,) = marks
    is_word = mark.isalpha() and len(symbols) == 1
    return mark if (len(rows) > 1 or {".", "$"} <= symbols) and not is_word else None


def _translated(row: re.Pattern[str], text: str, letters: dict[int, str]) -> str:
    check_size(len(text) + _DOLLAR * text.count("$"))
    return row.sub(lambda found: found[0].rstrip().translate(letters), text)
