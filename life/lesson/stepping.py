"""Records a learner's own code for the walkthrough, however that code is written."""

import ast
import reprlib
import sys
from bisect import bisect_right
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, TypeAlias

from life import limits
from life.lesson import structure
from life.lesson.guards import Stopped
from life.lesson.matrices import LARGEST_NUMBER, as_cell, as_matrix, copied
from life.lesson.recording import Event, Place, Recording, TraceMoment, tracing
from life.lesson.solution import FILENAME, Outcome, Solution
from life.step import Board

MOMENTS_PER_CELL = 150
_MOST_MATRICES = 4
_WATCH = "__watch__"

_Position: TypeAlias = tuple[int | None, Place | None]
"""The part and the cell."""


class _Watched:
    """Stands for `matrix` in `matrix[row][column]`, and then for `matrix[row]`."""

    def __init__(self, matrix: Any, tell: Callable[[str, Any, Place], None]) -> None:
        self._matrix, self._tell = matrix, tell
        self._row: int | None = None

    def __getitem__(self, index: Any) -> Any:
        if self._row is None:
            if not isinstance(index, int):
                return self._matrix[index]
            self._row = index
            return self
        if isinstance(index, int):
            self._tell("read", self._matrix, (self._row, index))
        return self._matrix[self._row][index]

    def __setitem__(self, index: Any, value: object) -> None:
        try:
            self._matrix[self._row][index] = value
        finally:
            if isinstance(index, int) and self._row is not None:
                self._tell("write", self._matrix, (self._row, index))

    def __delitem__(self, index: Any) -> None:
        del self._matrix[self._row][index]


class _IndexWatcher(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.Subscript:
        self.generic_visit(node)
        if isinstance(row := node.value, ast.Subscript) and isinstance(row.value, ast.Name):
            watch = ast.Call(ast.Name(_WATCH, ast.Load()), [row.value], [])
            row.value = ast.copy_location(watch, row.value)
        return node


class Stepper:
    def __init__(self, solution: Solution, board: Board) -> None:
        self._solution = solution
        self.recording = Recording(board)
        self.board = copied(board)
        self._height, self._width = len(board), len(board[0])
        self._matrices: dict[str, Any] = {"board": self.board}
        self._parts: list[int] = []
        self._loops: list[structure.CellLoop] = []
        self._callers: dict[FrameType, _Position] = {}
        """What each running call's callers have decided, so that recursion is not walked anew."""
        self._has_spoken = False
        """Whether the running line has had a moment already, for touching a cell."""

    def record(self) -> Outcome:
        solution = self._solution
        solution.given[_WATCH] = self._watch
        self.recording.see_matrix("board", self.board)

        def call() -> None:
            function = solution.function()
            with tracing(_is_learners, self._hear):
                function(self.board)

        if (loading := solution.load(rewrite=self._study)).problem:
            return loading
        outcome = solution.attempt(call, self._height * self._width)
        for last in self.recording.moments[-1:]:
            line = outcome.problem and outcome.problem.line
            self.recording.moments.append(last._replace(line=line or last.line, say="own.end"))
        after = None if outcome.problem else as_matrix(self.board)
        return outcome._replace(after=after, repairs=loading.repairs)

    def _study(self, tree: ast.Module) -> ast.Module:
        self._parts = structure.part_starts(tree, self._solution.name) or self._parts
        self._loops += structure.cell_loops(tree)
        _IndexWatcher().visit(tree)
        return tree

    def _watch(self, value: object) -> object:
        return _Watched(value, self._touch) if self._name_of(value) else value

    def _name_of(self, value: object) -> str | None:
        for name, known in self._matrices.items():
            if known is value:
                return name
        return None

    def _touch(self, access: str, matrix: Any, spot: Place) -> None:
        try:
            say, value = f"own.{access}", as_cell(matrix[spot[0]][spot[1]])
            say += ".wrapped" if min(spot) < 0 else ""
        except (LookupError, TypeError):
            say, value = "own.beyond", None
        frame = sys._getframe(2)
        name = self._name_of(matrix) or ""
        moment = self._moment(frame, frame.f_lineno, say)
        self._add(frame, moment._replace(access=access, matrix=name, spot=spot, value=value))
        self._has_spoken = True

    def _hear(self, event: Event) -> None:
        frame = event.frame
        is_function = frame.f_code.co_name.isidentifier()
        moment = self._moment(frame, event.line, "own.line")
        if event.is_calling:
            moment = moment._replace(say="own.call")
        elif is_function and isinstance(event.returned, int):
            moment = moment._replace(say="own.return", value=as_cell(event.returned))

        last = self.recording.moments[-1:]
        is_more_of_the_same = self._has_spoken or (last and last[0].say == "own.line")
        if moment.say == "own.line" and is_more_of_the_same and last[0].line == event.line:
            self._observe(frame)
        else:
            self._add(frame, moment)
        self._has_spoken &= event.next_line in (event.line, None)
        if not event.is_calling and event.next_line is None:
            self._callers.pop(frame, None)

    def _moment(self, frame: FrameType, line: int, say: str) -> TraceMoment:
        part, cell = self._position(frame, line)
        return TraceMoment(line, part or 0, say, cell)

    def _position(self, frame: FrameType, line: int) -> _Position:
        """The outermost call decides the part and the cell: helpers loop over neighbours."""
        caller = frame.f_back
        if frame not in self._callers and caller and _is_learners(caller.f_code):
            self._callers[frame] = self._position(caller, caller.f_lineno)
        part, cell = self._callers.get(frame, (None, None))
        if part is None and frame.f_code.co_name == self._solution.name:
            part = bisect_right(self._parts, line)
        return part, cell or self._cell_of(frame, line)

    def _cell_of(self, frame: FrameType, line: int) -> Place | None:
        for loop in self._loops:
            if line in loop.lines:
                row, column = frame.f_locals.get(loop.row), frame.f_locals.get(loop.column)
                if type(row) is int and type(column) is int:
                    is_on_board = 0 <= row < self._height and 0 <= column < self._width
                    return (row, column) if is_on_board else None
        return None

    def _add(self, frame: FrameType, moment: TraceMoment) -> None:
        most = limits.STEPPED_MOMENTS + MOMENTS_PER_CELL * self._height * self._width
        if len(self.recording.moments) >= most:
            raise Stopped("too-long", moment.line)
        self.recording.moments.append(moment)
        self._observe(frame)

    def _observe(self, frame: FrameType) -> None:
        while not frame.f_code.co_name.isidentifier() and frame.f_back:
            frame = frame.f_back  # A comprehension belongs to its function.
        variables = {}
        for name, value in frame.f_locals.items():
            is_drawn = type(value) is list and (self._name_of(value) or self._adopt(name, value))
            if not (is_drawn or name == "self" or callable(value)):
                variables[name] = _brief(value)
        self.recording.see_variables(variables)
        for name, value in self._matrices.items():
            if not self._is_as_seen(name, value):
                self.recording.see_matrix(name, as_matrix(value) or [])

    def _is_as_seen(self, name: str, value: object) -> bool:
        try:
            return self.recording.has_seen(name, value)
        except ValueError:  # NumPy's rows have no single truth value.
            return False

    def _adopt(self, name: str, value: list[Any]) -> bool:
        """Draw a list of lists as a matrix, if it is about the size of the board."""
        name = "board (2)" if name == "board" else name
        sides = (self._height, self._width, self._width + 2)
        is_matrix = (
            0 < len(value) <= max(sides[:2]) + 2
            and all(isinstance(row, list) for row in value)
            and len(value[0]) in sides
        )
        if is_matrix and (name in self._matrices or len(self._matrices) < _MOST_MATRICES):
            self._matrices[name] = value
            return True
        return False


def _is_learners(code: CodeType) -> bool:
    return code.co_filename == FILENAME


def _brief(value: object) -> str:
    if type(value) is int and abs(value) < LARGEST_NUMBER:
        return str(value)
    if isinstance(value, set | frozenset | dict) and len(value) > 12:  # reprlib would sort it.
        return f"{type(value).__name__}(… {len(value)})"
    try:
        return reprlib.repr(value)[:80]
    except ValueError:  # An integer with too many digits to print.
        return "…"
