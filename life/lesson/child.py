"""A solution in a process of its own. That process only steps boards: this one judges them."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

from life import limits
from life.lesson.solution import Outcome, Problem, Solution
from life.step import Board

_LONGEST_REPLY = 1 << 22
_START = "import sys; sys.path.insert(0, sys.argv[1]); from life.lesson.child import serve; serve()"


class Child:
    """Ends the process when the `with` block ends, or when it has had its seconds."""

    def __init__(self, seconds: float) -> None:
        # -P keeps a learner's own life.py or random.py from standing in for the real one.
        command = [sys.executable, "-P", "-B", "-c", _START, str(Path(__file__).parents[2])]
        self._process = subprocess.Popen(  # noqa: S603 - our own interpreter and module
            [*command, str(seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._is_late = False
        self._timer = threading.Timer(seconds, self._time_out)
        self._timer.daemon = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self._kill()
        with suppress(OSError), self._process:
            pass  # Leaving a process's block closes its pipes and waits for it.

    def load(self, source: str, path: Path) -> Outcome:
        self._ask(None)  # Python's own start is not charged to the solution.
        self._timer.start()
        return self._ask({"source": source, "path": str(path.absolute())})

    def run(self, board: Board) -> Outcome:
        return self._ask(board)

    def _ask(self, request: object) -> Outcome:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies  # noqa: S101, PT018 - for the type checker
        try:
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            problem, output, after, elsewhere = json.loads(replies.readline(_LONGEST_REPLY))
            return Outcome(problem and Problem(*problem), output, after, tuple(elsewhere))
        except (OSError, ValueError, TypeError):
            return Outcome(Problem("time-limit" if self._is_late else "crash"))

    def _time_out(self) -> None:
        self._is_late = True
        self._kill()

    def _kill(self) -> None:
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

    solution = Solution()
    for request in map(json.loads, requests):
        if isinstance(request, dict):
            sys.path.append(str(Path(request["path"]).parent))
            solution.given["__file__"] = request["path"]
            outcome = solution.load(request["source"])
        else:
            outcome = solution.run(request) if request else Outcome()
        replies.write(json.dumps(outcome).encode() + b"\n")
        replies.flush()


def _limit_resources(seconds: float) -> None:
    if sys.platform == "linux":
        import resource

        # The limit on processor time ends a runaway whose parent has been killed.
        processor = int(seconds * (os.cpu_count() or 1)) + 5
        caps = {
            resource.RLIMIT_DATA: limits.CHECK_BYTES,
            resource.RLIMIT_CPU: processor,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in caps.items():
            with suppress(ValueError):  # A lower limit is already in force.
                resource.setrlimit(kind, (most, most))
