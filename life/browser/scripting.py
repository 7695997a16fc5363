"""The Python panel's entry points in the sandbox."""

import sys
from collections.abc import Callable
from pathlib import Path

from life.browser import sandbox
from life.scripting.panel import Panel
from life.scripting.wire import Json

# Bytecode is judged by a file's size and second, and so could outlive a quick edit.
sys.dont_write_bytecode = True

_panel = Panel(Path.home())
# A package at the top of the panel's files serves scripts in any of its folders.
sys.path.append(str(_panel.folder.root))


def run(request: Json, send: Callable[[Json], None]) -> Json:
    return _panel.run(request, send, sandbox.ask if sandbox.can_ask() else None)


def complete(text: str, _send: object) -> list[Json]:
    return _panel.complete(text)
