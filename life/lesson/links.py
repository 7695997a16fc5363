"""Links to the lesson, such as `learn=1&board=010-001-111-000&at=look.1.2.2.1`.

A moment is named by what happens in it, and not by its number, so a link outlives changes to
step.py and to the way Python reports lines. docs/learn.md describes the format.
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from life.errors import LifeError
from life.lesson.matrices import EXAMPLE, check_size
from life.lesson.recording import TraceMoment
from life.step import Board

PAGES = ("rule", "walkthrough", "second-matrix", "two-bits", "set", "bit-rows", "solution", "class")
_OF_A_ROW = ("new-row", "zeros", "row", "copy-row", "near-row")


class Link(NamedTuple):
    page: str
    board: Board
    at: str = ""


def name_of(moment: TraceMoment) -> str:
    """The statement, then the cell, then the row or the neighbour that it is about."""
    statement = moment.say.partition(".")[0]
    numbers: list[object] = [*(moment.cell or ())]
    if statement in _OF_A_ROW:
        numbers.append(moment.value)
    elif moment.access == "read":
        numbers += moment.spot or ()
    return ".".join(map(str, [statement, *numbers]))


def write(board: Board, at: str = "", page: str = "walkthrough") -> str:
    rows = "-".join("".join(map(str, row)) for row in board)
    return f"learn=1&board={rows}&" + (f"at={at}" if at else f"page={page}")


def read(fragment: str) -> Link:
    fields = dict(parse_qsl(fragment, keep_blank_values=True))
    if (version := fields.get("learn")) not in ("", "1"):
        if version and version.isdecimal():
            raise LifeError("learn.version", version=version)
        raise LifeError("learn.link", field="learn", value=version or fragment)
    at, text = fields.get("at", ""), fields.get("board")
    page = fields.get("page", "walkthrough" if at or text else "rule")
    if page not in PAGES:
        raise LifeError("learn.link", field="page", value=page)
    if text is None:
        return Link(page, EXAMPLE, at)
    rows = text.split("-")
    if not re.fullmatch("[01]+(-[01]+)*", text) or len(set(map(len, rows))) > 1:
        raise LifeError("learn.link", field="board", value=text)
    check_size(len(rows), len(rows[0]))
    return Link(page, [list(map(int, row)) for row in rows], at)
