"""The Python side of static/sandbox/: calls a function of this package on the page's behalf."""

import io
import json
import pkgutil
import sys
from collections.abc import Callable
from typing import Any

from pyodide.ffi import can_run_sync, run_sync

from life.browser import device

_LONGEST_PIECE = 8192

_post: Callable[[str, str], None]
_ask: Callable[[str], Any]


class _Stream(io.TextIOBase):
    """Sends each line as it ends, since the next one may never come."""

    encoding = "utf-8"

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._line = ""

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self._line += text
        if "\n" in text or len(self._line) > _LONGEST_PIECE:
            self.flush()
        return len(text)

    def flush(self) -> None:
        line, self._line = self._line, ""
        for start in range(0, len(line), _LONGEST_PIECE):
            _post(self._kind, line[start : start + _LONGEST_PIECE])


def connect(post: Callable[[str, str], None], ask: Callable[[str], Any]) -> Callable[[str], None]:
    global _post, _ask
    _post, _ask = post, ask
    device.prepare()
    return _run


def _run(text: str) -> None:
    request = json.loads(text)
    streams = sys.stdout, sys.stderr = _Stream("out"), _Stream("err")
    try:
        result = pkgutil.resolve_name(request["name"])(request["payload"], _send)
    finally:
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        for stream in streams:
            stream.flush()
    _post("result", json.dumps(result))


def _send(message: object) -> None:
    _post("message", json.dumps(message))


def can_ask() -> bool:
    """Whether this browser lets Python wait for the page (JSPI)."""
    return bool(can_run_sync())


def ask(question: object) -> Any:
    return json.loads(run_sync(_ask(json.dumps(question))))
