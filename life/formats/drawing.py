"""Pictures that Golly opens and plaintext does not allow, spelt again in `.` and `O`."""

import re

from life.errors import Message
from life.formats.draft import BLANK, number
from life.formats.stretches import run_end, stretches, substituted
from life.formats.text import check_size
from life.tasks import Task

_DOLLAR = 10
"""The dead cells that Golly reads for a `$`."""
_COUNT = re.compile(r"([1-9][0-9]*+)([.O*])")
# Such as "5k10h@", with which dblife moves its cursor.
_COMMANDS = re.compile(rf"^{BLANK}(?:[0-9]*+[hjkl])*+@!?", re.MULTILINE)
_FIRST_COMMENT = re.compile(r"\s*+!.*+")
_COUNTED = re.compile(r"(?:\s++|(?<=\s)(?:[!#].*+|(?:(?:[1-9][0-9]*+)?[.O*])++))++")
_ROW = re.compile(rf"^(?!{BLANK}!).++", re.MULTILINE)
_ROW_AMID_COMMENTS = re.compile(rf"^(?!{BLANK}[!#]).++", re.MULTILINE)
# These rule off a paragraph, end a sentence, or are dead in RLE. No one draws in them.
_NOT_DRAWN = frozenset("!?-=_b123456789")


def spellings(text: str) -> Task[list[tuple[str, list[Message]]]]:
    """What the picture may mean, the likelier first, each with a word on what was guessed."""
    found: list[tuple[str, list[Message]]] = []
    counted = yield from substituted(_COMMANDS, "", text)
    comment = _FIRST_COMMENT.match(counted)
    if comment and (yield from run_end(_COUNTED, counted, comment.end())) == len(counted):
        found.append(((yield from _without_counts(counted)), []))
    for row in (_ROW, _ROW_AMID_COMMENTS):
        symbols, count = yield from _symbols(row, text)
        if mark := _only_mark(symbols, count):
            notices = [Message("notice.drawing", symbol=mark)]
            letters = {ord(","): ".", ord("$"): "." * _DOLLAR, ord(mark): "O"}
            if "." in symbols:  # Then spaces may only set the cells apart.
                found.append(((yield from _translated(row, text, letters)), notices))
            letters |= dict.fromkeys(b" \xa0", ".")
            return [*found, ((yield from _translated(row, text, letters)), notices)]
    return found


def _without_counts(text: str) -> Task[str]:
    """David Bell's dblife writes `3.2O` for `...OO`."""
    cells = 0
    for start, end in stretches(text):
        rows = "\n".join(_ROW_AMID_COMMENTS.findall(text, start, end))
        cells += sum(number(run[1]) for run in _COUNT.finditer(rows))
        yield 0
    check_size(cells)

    def spelt_out(row: re.Match[str]) -> str:
        return _COUNT.sub(lambda run: run[2] * int(run[1]), row[0])

    return (yield from substituted(_ROW_AMID_COMMENTS, spelt_out, text))


def _symbols(row: re.Pattern[str], text: str) -> Task[tuple[set[str], int]]:
    """Those in the rows that are not blank, and the number of such rows."""
    symbols, count = set(""), 0
    for start, end in stretches(text):
        rows = [line for line in row.findall(text, start, end) if line.strip()]
        symbols.update(*rows)
        count += len(rows)
        yield 0
    return symbols, count


def _only_mark(symbols: set[str], rows: int) -> str | None:
    """Golly takes all that is not blank for alive. Where two such marks differ, one is dead."""
    marks = {symbol for symbol in symbols if not symbol.isspace()} - set(".,$")
    if len(marks) != 1 or marks & _NOT_DRAWN:
        return None
    (mark,) = marks
    is_word = mark.isalpha() and len(symbols) == 1
    return mark if (rows > 1 or {".", "$"} <= symbols) and not is_word else None


def _translated(row: re.Pattern[str], text: str, letters: dict[int, str]) -> Task[str]:
    check_size(len(text) + _DOLLAR * text.count("$"))
    return substituted(row, lambda found: found[0].rstrip().translate(letters), text)
