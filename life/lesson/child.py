"""A solution in a process of its own. That process only steps boards: this one judges them."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import starmap
from pathlib import Path
from typing import Self

from life import limits
from life.lesson.repairs import Repair
from life.lesson.solution import Outcome, Problem, Solution
from life.step import Board

_LONGEST_REPLY = 1 << 22
_START = "import sys; sys.path.insert(0, sys.argv[1]); from life.lesson.child import serve; serve()"
_PATIENCE = 5
"""Code that waits uses no processor. It gets five times its seconds by the clock, and five more."""


class Child:
    """Ends the process when the `with` block ends, or when it has had its processor seconds.

    A solution with a `path` can import the modules beside it. It works in `folder`.
    """

    def __init__(
        self, source: str, name: str, seconds: float, path: Path | None, folder: str | None = None
    ) -> None:
        self.source, self.name = source, name
        self._path = path and str(path.absolute())
        # -P keeps a learner's own life.py or random.py from standing in for the real one.
        command = [sys.executable, "-P", "-B", "-c", _START, str(Path(__file__).parents[2])]
        self._process = subprocess.Popen(  # noqa: S603 - our own interpreter and module
            [*command, str(seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            start_new_session=True,
        )
        self._is_late = False
        self._timer = threading.Timer((seconds + 1) * _PATIENCE, self._time_out)
        self._timer.daemon = True

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self.kill()
        with suppress(OSError), self._process:
            pass  # Leaving a process's block closes its pipes and waits for it.

    def load(self) -> Outcome:
        return self._ask({"source": self.source, "name": self.name, "path": self._path})

    def restart(self) -> Outcome:
        return self._ask(None)

    def run(self, board: Board) -> Outcome:
        return self._ask(board)

    def _ask(self, request: object) -> Outcome:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies  # noqa: S101, PT018 - for the type checker
        try:
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            problem, output, after, elsewhere, repairs = json.loads(
                replies.readline(_LONGEST_REPLY)
            )
            return Outcome(
                problem and Problem(*problem),
                output,
                after,
                tuple(elsewhere),
                tuple(starmap(Repair, repairs)),
            )
        except (OSError, ValueError, TypeError):
            return Outcome(Problem("time-limit" if self._has_had_its_time() else "crash"))

    def _has_had_its_time(self) -> bool:
        self.kill()  # One that is ending already keeps its own status.
        status = self._process.wait()
        return self._is_late or (sys.platform != "win32" and status == -signal.SIGPROF)

    def _time_out(self) -> None:
        self._is_late = True
        self.kill()

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:  # With whatever it has started.
                os.killpg(self._process.pid, signal.SIGKILL)


def serve() -> None:
    """The child's side. Its pipes move to other descriptors, out of the solution's way."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _limit_resources(float(sys.argv[2]))
    del sys.argv[1:]

    for request in map(json.loads, requests):
        if isinstance(request, dict):
            solution = Solution(request["source"], request["name"])
            if path := request["path"]:
                sys.path.append(str(Path(path).parent))
                solution.given["__file__"] = path
            outcome = solution.load()
        elif request is None:
            outcome = solution.restart()
        else:
            outcome = solution.run(request)
        replies.write(json.dumps(outcome).encode() + b"\n")
        replies.flush()


def _limit_resources(seconds: float) -> None:
    if sys.platform != "win32":
        # Its signal ends the process even inside a loop of C's. Python's own start is not charged.
        signal.setitimer(signal.ITIMER_PROF, seconds)
    if sys.platform == "linux":
        import resource

        # Unlike the timer, the limit on processor time passes to the processes that it starts.
        processor = int(seconds * (os.cpu_count() or 1)) + 5
        caps = {
            resource.RLIMIT_DATA: limits.CHECK_BYTES,
            resource.RLIMIT_CPU: processor,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in caps.items():
            with suppress(ValueError):  # A lower limit is already in force.
                resource.setrlimit(kind, (most, most))
