"""Stops endless `while` loops and floods of output early, so that their line can be named.

Whatever gets past these guards is ended from outside, by the time limit.
"""

import ast
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from life import limits

TURNS_PER_CELL = 1_000
PRINTED_PER_CELL, SHOWN = 10_000, 10_000


class Stopped(BaseException):
    """Not an Exception, so that the learner's `except Exception:` lets it through."""

    def __init__(self, kind: str, line: int | None = None) -> None:
        self.kind, self.line = kind, line


class _LoopWatcher(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        def call(name: str) -> ast.stmt:
            statement = ast.parse(f"{name}({loop.lineno})").body[0]
            for node in ast.walk(statement):
                ast.copy_location(node, loop.test)
            return statement

        self.generic_visit(loop)
        loop.body.insert(0, call("__loop_turns__"))
        return [call("__loop_starts__"), loop]


class _Sink(io.RawIOBase):
    def __init__(self, guards: "Guards") -> None:
        self._guards = guards

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._guards.take_output(data)
        return len(data)


class Guards:
    def __init__(self) -> None:
        self.stopped: Stopped | None = None
        self.names = {"__loop_starts__": self._start_loop, "__loop_turns__": self._turn_loop}
        """What watched code calls."""
        self._turns: dict[int, int] = {}
        self._cells = self._printed = 0
        self._shown = bytearray()
        self._depth = limits.RECURSION_FRAMES

    @staticmethod
    def watch_loops(tree: ast.Module) -> ast.Module:
        _LoopWatcher().visit(tree)
        return tree

    @contextmanager
    def watching(self, cells: int) -> Iterator[None]:
        """Start the counts afresh, allow for recursion, and stand in for the standard streams."""
        self.stopped, self._cells, self._printed, self._shown = None, cells, 0, bytearray()
        streams = sys.stdin, sys.stdout, sys.stderr
        sink: Any = _Sink(self)
        sys.stdin = io.StringIO()
        sys.stdout = sys.stderr = io.TextIOWrapper(
            sink, "utf-8", "backslashreplace", newline="\n", write_through=True
        )
        usual_depth = sys.getrecursionlimit()
        sys.setrecursionlimit(self._depth)
        try:
            yield
        finally:
            self._depth = max(self._depth, sys.getrecursionlimit())  # The code may ask for more.
            sys.setrecursionlimit(usual_depth)
            sys.stdin, sys.stdout, sys.stderr = streams

    @property
    def output(self) -> str:
        return self._shown.decode(errors="replace") + ("…" if self._printed > SHOWN else "")

    def take_output(self, data: bytes) -> None:
        self._shown += data[: SHOWN - len(self._shown)]
        self._printed += len(data)
        if self._printed > limits.PRINTED_BYTES + PRINTED_PER_CELL * self._cells:
            self._stop("too-much-output")

    def _start_loop(self, line: int) -> None:
        self._turns[line] = 0

    def _turn_loop(self, line: int) -> None:
        self._turns[line] += 1
        if self._turns[line] > limits.LOOP_TURNS + TURNS_PER_CELL * self._cells:
            self._stop(
                "too-much-output" if self._printed > limits.PRINTED_BYTES else "endless-loop", line
            )

    def _stop(self, kind: str, line: int | None = None) -> NoReturn:
        self.stopped = Stopped(kind, line)
        raise self.stopped
