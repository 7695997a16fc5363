"""What the Python panel asks of the sandbox. static/script/runner.js is the other side."""

import builtins
import random
import sys
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any

from life.errors import Message
from life.scripting import completion, wire
from life.scripting.context import Cancelled, ScriptContext, Settings
from life.scripting.folder import Folder
from life.scripting.interpreter import Interpreter, report
from life.scripting.universe import Universe
from life.scripting.visitor import Visitor, looks
from life.scripting.wire import Json
from life.world import World


class Panel:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.folder = Folder(home / "scripts")
        self._settings = Settings()
        nobody = Visitor(lambda _: None, None, [])
        self._interpreter = Interpreter(self._context(nobody, Universe(World(), World(), None), ""))

    def _context(self, visitor: Visitor, universe: Universe, script: str) -> ScriptContext:
        folder = (self.folder.root / script).parent if script else self.folder.root
        context = ScriptContext(visitor, universe, folder, self._home / "data", self._home / "temp")
        context.settings = deepcopy(self._settings)
        return context

    def complete(self, text: str) -> list[Json]:
        return completion.options(text, self._interpreter.names)

    def run(
        self, request: Json, send: Callable[[Json], None], wait: Callable[[Json], Any] | None
    ) -> Json:
        """Run `entry` from the prompt if there is one, and otherwise the file `script`."""
        board, script, entry = request["board"], request["script"], request.get("entry")
        world = wire.read_world(board["world"])
        start = wire.read_world(board["start"]) if board["start"] else world
        visitor = Visitor(send, wait, request["answers"])
        universe = Universe(world, start, wire.read_rect(board["selection"]))
        context = self._interpreter.context = self._context(visitor, universe, script)
        context.view = wire.read_view(request["view"])
        context.colours = request["colours"] and [tuple(colour) for colour in request["colours"]]
        self.folder.lay_out(request["files"], afresh=entry is None)
        if not wait and entry is None:
            random.seed(request["seed"])  # So that a run made again takes the same way.

        real_input, builtins.input = builtins.input, lambda prompt="": context.ask(str(prompt))
        try:
            if entry is None:
                self._interpreter.run_file(self.folder.root / script)
            else:
                self._interpreter.run_entry(entry)
            new_start = universe.new_start()
            changed = (
                wire.write_world(universe.world) if new_start or universe.world != world else None
            )
        except Cancelled:
            return {"outcome": "cancelled"}
        except BaseException as error:  # noqa: BLE001 - the script's own mistake
            return {"outcome": "failed"} | self._failure(error, script)
        finally:
            builtins.input = real_input
            universe.release_engine()
            sys.stdout.flush()
            visitor.send_status()
        if visitor.is_unanswered:
            return {"outcome": "cancelled"}
        self._settings = context.settings
        return looks(context) | {
            "outcome": "done",
            "world": changed,
            "start": wire.write_world(new_start) if new_start else None,
            "selection": wire.write_rect(universe.selection),
            "copied": context.copied,
            "files": self.folder.written(),
        }

    def _failure(self, error: BaseException, script: str) -> Json:
        told = report(error)
        places = [(frame.filename, frame.lineno) for frame in told.stack]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        lines = [line for file, line in places if self.folder.name_of(file) == script]
        reason = getattr(error, "message", None)
        return {
            "traceback": "".join(told.format()).replace(f"{self.folder.root}/", ""),
            "line": lines[-1] if lines else None,
            "reason": vars(reason) if isinstance(reason, Message) else None,
        }
