"""A progress bar for work that takes a while, shown only on a terminal."""

import sys
from time import monotonic

from life.tasks import T, Task

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_WIDTH = 30


def finish_showing(label: str, task: Task[T]) -> T:
    is_watched = sys.stderr.isatty()
    next_draw = monotonic() + _QUIET_SECONDS
    shown = ""
    try:
        while True:
            done = next(task)
            if is_watched and monotonic() > next_draw:
                shown = f"{label} [{'#' * int(done * _WIDTH):<{_WIDTH}}] {done:4.0%}"
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
                next_draw = monotonic() + _REDRAW_SECONDS
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        if shown:
            print(f"\r{'':{len(shown) + 2}}\r", end="", file=sys.stderr, flush=True)
