"""Runs the real `life/step.py` under a tracer, and says what each of its lines has done."""

from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any, TypedDict

from life import step
from life.lesson.fates import fate
from life.lesson.matrices import copied
from life.lesson.recording import Event, Place, Recording, TraceMoment, tracing
from life.listings import translated
from life.step import Board

MAKE, VISIT, COUNT, APPLY, COPY = range(5)

# The statements of step.py from top to bottom: how each begins, and its name. Links hold the names.
_STATEMENTS = (
    ("second = next_board", "ready"),
    ("for row", "copy-row"),
    ("for column", "copy-cell"),
    ("board[row][column] =", "copy"),
    ("_check", "check"),
    ("second = []", "empty"),
    ("for row", "new-row"),
    ("second.append", "zeros"),
    ("for row", "row"),
    ("for column", "cell"),
    ("neighbours =", "counted"),
    ("second[row][column] =", "write"),
    ("return second", "full"),
    ("count = 0", "zero"),
    ("for near_row", "near-row"),
    ("for near_column", "near"),
    ("if near_row == row", "self"),
    ("continue", "skip-self"),
    ("if not", "beyond"),
    ("continue", "skip-beyond"),
    ("if board", "look"),
    ("count += 1", "add"),
    ("return count", "total"),
    ("if cell == 1", "survival"),
    ("return 1", "survives"),
    ("if cell == 0", "birth"),
    ("return 1", "born"),
    ("return 0", "dead"),
)
_CALLS = {"ready": "start", "counted": "count", "write": "rule"}
"""A line that calls a function has a moment before the call too."""
_PART_FROM = {
    "start": MAKE,
    "row": VISIT,
    "cell": VISIT,
    "count": COUNT,
    "rule": APPLY,
    "full": COPY,
}
_LOOPS = {name for opening, name in _STATEMENTS if opening.startswith("for ")}
_CONDITIONS = {name for opening, name in _STATEMENTS if opening.startswith("if ")}
_TRACED = (step.gameOfLife, step.next_board, step.count_live_neighbours, step.next_cell)


@cache
def _source() -> list[str]:
    """The file down to its checks of the input, which the walkthrough steps over."""
    lines = Path(step.__file__).read_text("utf-8").split("\n")
    return list(takewhile(lambda line: not line.startswith("def _check"), lines))


@cache
def _names() -> dict[int, str]:
    lines = enumerate(_source(), 1)
    return {
        next(number for number, line in lines if line.lstrip().startswith(opening)): name
        for opening, name in _STATEMENTS
    }


class _Narrator:
    """Every number that it gives is read from the running function's own variables."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._part = MAKE
        self._cell: Place | None = None
        self._live: int | None = None
        self._counted = 0

    def hear(self, event: Event) -> None:
        name, local = _names()[event.line], event.frame.f_locals
        went_in = event.next_line == event.line + 1
        if name in _LOOPS and not went_in:
            return
        if event.is_calling:
            name = _CALLS[name]
        self._follow(name, local)

        say = f"{name}.{'yes' if went_in else 'no'}" if name in _CONDITIONS else name
        access, matrix, spot, value = "", "", None, None
        if name in ("write", "copy") and self._cell:
            access, matrix, spot = "write", "second" if name == "write" else "board", self._cell
            value = local[matrix][spot[0]][spot[1]]
            if name == "write":
                say = f"write.{fate(local['board'][spot[0]][spot[1]], local['neighbours'])}"
        elif name == "near-row":
            value = local["near_row"]
        elif "near_column" in local and name != "total":
            access, matrix, spot = "read", "board", (local["near_row"], local["near_column"])
        elif name in ("new-row", "zeros", "row", "copy-row"):
            value = local["row"]
        elif name in ("rule", "cell"):
            value = local["board"][local["row"]][local["column"]]
        elif "cell" in local:
            value = local["cell"]

        where = (event.line, self._part, say, self._cell)
        self._recording.moments.append(
            TraceMoment(*where, access, matrix, spot, self._live, self._counted, value)
        )
        if name in ("zeros", "write"):
            self._recording.see_matrix("second", local["second"])
        elif name in ("start", "copy"):
            self._recording.see_matrix("board", local["board"])

    def _follow(self, name: str, local: dict[str, Any]) -> None:
        self._part = _PART_FROM.get(name, self._part)
        if name in ("cell", "copy-cell", "row", "copy-row", "full"):
            self._cell = (local["row"], local["column"]) if name.endswith("cell") else None
            self._live, self._counted = None, 0
        self._live = local.get("count", self._live)
        if name == "add":
            down, right = local["near_row"] - local["row"], local["near_column"] - local["column"]
            self._counted |= 1 << (down + 1) * 3 + right + 1


def record(board: Board) -> Recording:
    recording = Recording(board)
    traced = {function.__code__ for function in _TRACED}
    with tracing(traced.__contains__, _Narrator(recording).hear):
        step.gameOfLife(copied(board))
    recording.moments.append(TraceMoment(step.gameOfLife.__code__.co_firstlineno, COPY, "done"))
    return recording


class Listing(TypedDict):
    source: str
    firstLine: int


def listing(language: str = "en") -> Listing:
    first = step.gameOfLife.__code__.co_firstlineno
    source = "\n".join(_source()[first - 1 :]).rstrip()
    return {"source": translated(source, language), "firstLine": first}
