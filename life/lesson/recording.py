"""A run of some code as a list of moments, which the page can show in any order."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeAlias

from life.lesson.matrices import Matrix, copied
from life.step import Board

Place: TypeAlias = tuple[int, int]


class TraceMoment(NamedTuple):
    """A line that has just had its effect. static/learn/trace.js reads the fields by position."""

    line: int
    part: int
    say: str
    """The sentence about it is the catalogue's `learn.say.<say>`."""
    cell: Place | None = None
    """The cell whose turn it is."""
    access: str = ""
    """Whether the line is to "read" or to "write" `matrix` at `spot`, which may be off its edge."""
    matrix: str = ""
    spot: Place | None = None
    live: int | None = None
    """The running count."""
    counted: int = 0
    """A bit for each neighbour in that count, over the 3 × 3 square in reading order."""
    value: int | str | None = None


class Event(NamedTuple):
    """A line has run, or has got as far as calling another traced function."""

    frame: FrameType
    line: int
    is_calling: bool = False
    next_line: int | None = None
    returned: object = None


@contextmanager
def tracing(
    is_wanted: Callable[[CodeType], bool], report: Callable[[Event], None]
) -> Iterator[None]:
    """Python announces a line before it runs. This reports it afterwards, when its effect shows."""
    running: dict[FrameType, int] = {}

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        if not is_wanted(frame.f_code):
            return None
        if (caller := frame.f_back) in running and caller and frame.f_code.co_name.isidentifier():
            report(Event(caller, running[caller], is_calling=True))
        return on_line

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            if frame in running:
                report(Event(frame, running[frame], next_line=frame.f_lineno))
            running[frame] = frame.f_lineno
        elif event == "return" and frame in running:
            report(Event(frame, running.pop(frame), returned=argument))
        return on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


class Recording:
    """Matrices and variables are kept as their changes, each stamped with its moment."""

    def __init__(self, board: Board) -> None:
        self.moments: list[TraceMoment] = []
        self.rows: list[tuple[int, str, int, list[int | str] | None]] = []
        """A row of a matrix has new values, or None when it has gone."""
        self.variables: list[tuple[int, str, str | None]] = []
        self._board = copied(board)
        self._matrices: dict[str, Matrix] = {}
        self._variables: dict[str, str] = {}

    @property
    def _now(self) -> int:
        return max(0, len(self.moments) - 1)

    def has_seen(self, name: str, value: object) -> bool:
        return self._matrices.get(name) == value

    def see_matrix(self, name: str, matrix: Matrix) -> None:
        rows = copied(matrix)
        for index, (old, new) in enumerate(zip_longest(self._matrices.get(name, []), rows)):
            if old != new:
                self.rows.append((self._now, name, index, new))
        self._matrices[name] = rows

    def see_variables(self, variables: dict[str, str]) -> None:
        old, self._variables = self._variables, variables
        now = self._now
        self.variables += [
            (now, name, variables.get(name))
            for name in old | variables
            if old.get(name) != variables.get(name)
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "board": self._board,
            "moments": self.moments,
            "rows": self.rows,
            "variables": self.variables,
        }
