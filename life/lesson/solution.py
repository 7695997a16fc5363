"""A learner's code, loaded and called so that whatever it does becomes plain data.

This is no protection against the code: it belongs in the sandbox or in a child process.
"""

import __future__

import ast
import builtins
import importlib
import inspect
import re
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, NamedTuple, Protocol, TypeAlias

from life.lesson import notebooks
from life.lesson.guards import Guards, Stopped
from life.lesson.matrices import Matrix, as_matrix, copied
from life.lesson.repairs import Repair, repaired
from life.lesson.scanning import masked
from life.step import Board

FILENAME = "<solution>"
FUNCTION = "gameOfLife"
_LONGEST_ERROR = 500
_TOP_LEVEL_CELLS = 1000
"""The top level has the allowance of a board of this size."""
_SLOW_LOAD_SECONDS = 1
"""A top level that takes longer, such as an animation, would use up the time if it ran again."""

# The puzzle site imports these for every solution, so code copied from there has no imports.
_OPENED_MODULES = ("math", "typing", "collections", "itertools", "functools", "copy")
_OTHER_MODULES = ("bisect", "heapq", "operator", "random", "re", "string", "sys")

_KINDS: dict[type[BaseException], str] = {
    RecursionError: "recursion",
    MemoryError: "memory",
    SystemExit: "exit",
    EOFError: "input",
}


class Problem(NamedTuple):
    """Why the code gave no answer. `error` is Python's own message."""

    kind: str
    line: int | None = None
    error: str | None = None


class Outcome(NamedTuple):
    """What came of loading the code, or of one call."""

    problem: Problem | None = None
    output: str = ""
    after: Matrix | None = None
    """The caller's board."""
    elsewhere: tuple[Matrix, ...] = ()
    """The matrix that was returned and, if the board is unchanged, those in local variables."""
    repairs: tuple[Repair, ...] = ()


class Runner(Protocol):
    """A solution, in this process or in another."""

    source: str
    name: str

    def load(self) -> Outcome: ...

    def restart(self) -> Outcome: ...

    def run(self, board: Board) -> Outcome: ...


_Rewrite: TypeAlias = Callable[[ast.Module], ast.Module]


def _given_names() -> dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in _OPENED_MODULES + _OTHER_MODULES}
    names: dict[str, Any] = {}
    for module in map(modules.__getitem__, _OPENED_MODULES):
        public = getattr(module, "__all__", None) or dir(module)
        names |= {name: value for name, value in vars(module).items() if name in public}
    return names | modules | vars(builtins)


class Solution:
    def __init__(self, source: str, name: str = FUNCTION) -> None:
        self.source, self.name = source, name
        self._guards = Guards()
        self._names: dict[str, Any] = {}
        self._futures = 0
        """The compiler's flags for what earlier cells have imported from `__future__`."""
        self._is_slow_to_load = False
        self.given = _given_names() | self._guards.names | {"__file__": "solution.py"}
        """What the code can use without defining it."""

    def load(self, *, as_main: bool = False, rewrite: _Rewrite | None = None) -> Outcome:
        """Run the code's top level afresh, and see that it has the function."""
        sys.modules["solution"] = module = ModuleType("solution")  # Dataclasses look it up.
        self._names = vars(module)
        self._names.update(__builtins__=self.given, __name__="__main__" if as_main else "solution")
        started = time.monotonic()
        problem, output, repairs = self._run_cells(rewrite)
        self._is_slow_to_load = time.monotonic() - started > _SLOW_LOAD_SECONDS
        if not problem:
            repairs += self._supply_class()
            problem, more, *_ = self.attempt(self._check_signature, _TOP_LEVEL_CELLS)
            output += more
        return Outcome(problem, output, repairs=tuple(repairs))

    def restart(self) -> Outcome:
        """Forget the calls so far. If there is a problem, the solution is left as it was."""
        if self._is_slow_to_load:
            return Outcome(Problem("time-limit"))
        before = self._names, sys.modules["solution"]
        if (loading := self.load()).problem:
            self._names, sys.modules["solution"] = before
        return loading

    def _run_cells(self, rewrite: _Rewrite | None) -> tuple[Problem | None, str, list[Repair]]:
        """As in a notebook, a cell that fails matters only if it was to give the function."""
        cells = list(notebooks.cells(self.source))
        fatal, output = None, ""
        repairs: list[Repair] = []
        for cell in cells:
            code, mended = repaired(cell)
            before = self._candidates()
            problem, printed, *_ = self._execute(code, rewrite)
            output, repairs = output + printed, repairs + mended
            # Until there is a function, a cell that names it and is not Python may be its own.
            is_garbled = problem and problem.kind == "syntax-error" and not any(before)
            start = r"\b" if is_garbled else r"\bdef\s+"
            if len(cells) == 1 or re.search(rf"{start}{re.escape(self.name)}\b", masked(code)):
                is_given = len(cells) > 1 and self._candidates() != before
                fatal = None if is_given else problem
            if problem and problem is not fatal:
                repairs.append(Repair("cell", problem.line or 1))
        return fatal, output, repairs

    def _candidates(self) -> list[object]:
        return [self._names.get(name) for name in (self.name, "Solution")]

    def _execute(self, source: str, rewrite: _Rewrite | None) -> Outcome:
        try:
            tree = self._guards.watch_loops(ast.parse(source, FILENAME))
            tree = ast.fix_missing_locations(rewrite(tree) if rewrite else tree)
            code = compile(tree, FILENAME, "exec", self._futures, dont_inherit=True)
            self._futures = code.co_flags & __future__.annotations.compiler_flag
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            text = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            return Outcome(Problem("syntax-error", getattr(error, "lineno", None), text))
        # Running it is the point.
        return self.attempt(lambda: exec(code, self._names), _TOP_LEVEL_CELLS)  # noqa: S102

    def _supply_class(self) -> list[Repair]:
        """For a method that was copied without its class. All else that was copied is in it too."""
        code = getattr(self._names.get(self.name), "__code__", None)
        is_method = code and code.co_argcount > 1 and code.co_varnames[0] == "self"
        if not code or not is_method or "Solution" in self._names:
            return []
        members = {name: it for name, it in self._names.items() if name != "__builtins__"}
        self._names["Solution"] = type("Solution", (), members)
        return [Repair("method", code.co_firstlineno)]

    def function(self) -> Callable[[Board], object]:
        holder = self._names.get("Solution")
        found = getattr(holder(), self.name, None) if isinstance(holder, type) else None
        function: Callable[[Board], object] | None = found or self._names.get(self.name)
        if not callable(function):
            raise Stopped("no-function")
        return function

    def _check_signature(self) -> None:
        function = self.function()
        try:
            inspect.signature(function).bind([])
        except TypeError:
            code = getattr(function, "__code__", None)
            raise Stopped("signature", code and code.co_firstlineno) from None

    def run(self, board: Board) -> Outcome:
        """Call the function on a copy of the board."""
        given = copied(board)
        frames: list[FrameType] = []
        results: list[object] = []

        # A frame that is held on to keeps its variables after the function has returned.
        def hold_frame(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_code.co_name == self.name:
                frames.append(frame)
                sys.setprofile(None)

        def call() -> None:
            function = self.function()
            sys.setprofile(hold_frame)
            try:
                results.append(function(given))
            finally:
                sys.setprofile(None)

        outcome = self.attempt(call, cells=len(board) * len(board[0]))
        if outcome.problem:
            return outcome
        if (after := as_matrix(given)) == board:
            results += [value for frame in frames for value in frame.f_locals.values()]
        found = [as_matrix(value) for value in results if value is not given]
        return outcome._replace(after=after, elsewhere=tuple(filter(None, found)))

    def attempt(self, work: Callable[[], object], cells: int) -> Outcome:
        """Do work that runs the learner's code, within the allowance for so many cells."""
        problem = None
        with self._guards.watching(cells):
            try:
                work()
            except BaseException as error:  # noqa: BLE001 - even sys.exit() is only a finding
                problem = _problem(error)
        if problem is None and self._guards.stopped:  # A bare `except:` swallowed it.
            problem = _problem(self._guards.stopped)
        return Outcome(problem, self._guards.output)


def _problem(error: BaseException) -> Problem:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
    line = lines[-1] if lines else None
    if isinstance(error, Stopped):
        return Problem(error.kind, error.line or line)
    text = "".join(traceback.format_exception_only(error)).strip()[:_LONGEST_ERROR]
    return Problem(_KINDS.get(type(error), "exception"), line, text)
