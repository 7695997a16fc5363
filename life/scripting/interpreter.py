"""Runs scripts and lines from the prompt, and says where they went wrong."""

import ast
import linecache
import traceback
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import life
from life.scripting import golly
from life.scripting.board import Board
from life.scripting.context import Cancelled, Exit, ScriptContext
from life.scripting.execution import execute, new_main, within

_PACKAGE = Path(life.__file__).parent


class Interpreter:
    """Keeps the names that the last script left, for the prompt."""

    def __init__(self, context: ScriptContext) -> None:
        self.context = context
        self._golly = golly.module(lambda: self.context)
        self._board = Board(lambda: self.context)
        self._main = new_main(self._board)
        self._entries = count(1)

    @property
    def names(self) -> dict[str, Any]:
        """What the prompt knows, which includes `g` until a script takes that name."""
        names = vars(self._main)
        names.setdefault("g", self._golly)
        return names

    def run_file(self, script: Path) -> None:
        """Raises what the script raises, but not for an early end that is no failure."""
        self._main = new_main(self._board)
        self._run(lambda: execute(script, self._main))

    def run_entry(self, source: str) -> None:
        """Run what was typed at the prompt, and print the value of a last expression."""
        name = f"<prompt {next(self._entries)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)

        def run() -> None:
            module = ast.parse(source, name)
            has_value = module.body and isinstance(module.body[-1], ast.Expr)
            shown = ast.Interactive([module.body.pop()] if has_value else [])
            for code in compile(module, name, "exec"), compile(shown, name, "single"):
                exec(code, self.names)  # noqa: S102

        self._run(run)

    def _run(self, code: Callable[[], None]) -> None:
        try:
            with within(self.context.folder, {"golly": self._golly, "__main__": self._main}):
                code()
        except Exit:
            pass
        except SystemExit as ending:
            if ending.code:
                raise
        if isinstance(self.context.ending, Cancelled):
            raise self.context.ending


def report(error: BaseException) -> traceback.TracebackException:
    """A traceback with only the user's own frames, and those of libraries that they called."""
    whole = traceback.TracebackException.from_exception(error)
    part: traceback.TracebackException | None = whole
    while part:
        part.stack[:] = [frame for frame in part.stack if not _is_ours(frame.filename)]
        part = part.__cause__ or part.__context__
    return whole


def _is_ours(filename: str) -> bool:
    # The page's bytecode knows its files by relative names.
    is_hidden = filename.startswith(("life/", "<frozen ")) or Path(filename).name == "ast.py"
    return is_hidden or Path(filename).is_relative_to(_PACKAGE)
