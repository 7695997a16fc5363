"""The command's standard streams, which may be closed, cut off, or a terminal in any encoding."""

import codecs
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import monotonic
from typing import Any, TextIO

from life.errors import LifeWarning, printable
from life.tasks import Job, T, Task

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 30
_USUAL_COLUMNS = 80
_IN_ASCII = str.maketrans({"×": "x", "“": '"', "”": '"', "…": "...", "–": "-"})


def prepare() -> None:
    """Make each stream one that either takes all that it is given or raises `OSError`."""
    codecs.register_error("life.ascii", _spell_in_ascii)
    sys.stdin = sys.stdin or _null_device(os.O_RDONLY, "r")
    # Not open for writing, since a result that nobody can get is a failure.
    sys.stdout = sys.stdout or _null_device(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _null_device(os.O_WRONLY, "w")
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, Python drops the rest of a write that only partly succeeds.
        buffer = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="life.ascii")


def _null_device(flags: int, mode: str) -> Any:
    return os.fdopen(os.open(os.devnull, flags), mode, encoding="utf-8", closefd=False)


def _spell_in_ascii(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end].translate(_IN_ASCII)
    return letters.encode("ascii", "backslashreplace"), error.end


def flush_or_drop(stream: TextIO) -> None:
    """Leave nothing that Python's own last flush could complain of."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(message: object) -> None:
    """One line on standard error. Work does not fail for want of somebody to tell."""
    try:
        print(printable(str(message)), file=sys.stderr, flush=True)
    except OSError:
        flush_or_drop(sys.stderr)


def note(notice: object) -> None:
    tell(f"life: note: {notice}")


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Show each distinct `LifeWarning` once, wherever it comes from."""
    noted: set[str] = set()
    show_others = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if not issubclass(category, LifeWarning):
            show_others(message, category, *where, **more)
        elif str(message) not in noted:
            noted.add(str(message))
            note(message)

    with warnings.catch_warnings(action="always", category=LifeWarning):
        warnings.showwarning = show
        yield


def finish_showing(label: str | Callable[[], str], task: Task[T]) -> T:
    """Run a task, with a progress bar on a terminal if it takes a while."""
    seconds, bar = _QUIET_SECONDS, ""
    try:
        with closing(Job(task)) as job:
            while not job.work(monotonic() + seconds):
                seconds = _REDRAW_SECONDS
                if sys.stderr.isatty():
                    words = label if isinstance(label, str) else label()
                    bar = _bar(words, job.progress).ljust(len(bar))
                    print(f"\r{bar}", end="", file=sys.stderr, flush=True)
            return job.result
    finally:
        if bar:
            print(f"\r{'':{len(bar) + 2}}\r", end="", file=sys.stderr, flush=True)


def _bar(words: str, progress: float) -> str:
    """A line that wrapped could not be drawn over. It leaves room for the terminal's `^C`."""
    try:
        columns = os.get_terminal_size(sys.stderr.fileno()).columns
    except OSError:
        columns = 0
    room = (columns or _USUAL_COLUMNS) - len("^C ")
    width = max(0, min(_BAR_WIDTH, room - len(f"{words} [] 100%")))
    return f"{words} [{'#' * int(progress * width):<{width}}] {progress:4.0%}"[:room]
