"""What the Python panel asks of the sandbox. static/script/runner.js is the other side."""

import builtins
import random
import sys
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from life.errors import Message
from life.scripting import completion, wire
from life.scripting.context import Cancelled, ScriptContext, ScriptLayer, Settings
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
        nothing = ScriptLayer(Universe(World(), World(), None))
        self._interpreter = Interpreter(self._context(nobody, nothing, ""))

    def _context(self, visitor: Visitor, layer: ScriptLayer, script: str) -> ScriptContext:
        folder = (self.folder.root / script).parent if script else self.folder.root
        context = ScriptContext(visitor, layer, folder, self._home / "data", self._home / "temp")
        context.settings = deepcopy(self._settings)
        return context

    def complete(self, text: str) -> list[Json]:
        return completion.options(text, self._interpreter.names)

    def run(
        self, request: Json, send: Callable[[Json], None], wait: Callable[[Json], Any] | None
    ) -> Json:
        """Run `entry` from the prompt if there is one, and otherwise the file `script`."""
        script, entry = request["script"], request.get("entry")
        visitor = Visitor(send, wait, request["answers"])
        layers = [_layer(board, at) for at, board in enumerate(request["boards"])]
        given = [each.world for each in layers]
        context = self._context(visitor, layers[request["front"]], script)
        context.layers, self._interpreter.context = layers, context
        context.layer.colours = request["colours"] and [
            tuple(colour) for colour in request["colours"]
        ]
        self.folder.lay_out(request["files"], afresh=entry is None)
        if not wait and entry is None:
            random.seed(request["seed"])  # So that a run made again takes the same way.

        real_input, builtins.input = builtins.input, lambda prompt="": context.ask(str(prompt))
        try:
            if entry is None:
                self._interpreter.run_file(self.folder.root / script)
            else:
                self._interpreter.run_entry(entry)
            boards = [_left(each, given) for each in context.layers]
        except Cancelled:
            return {"outcome": "cancelled"}
        except BaseException as error:  # noqa: BLE001 - the script's own mistake
            return {"outcome": "failed"} | self._failure(error, script)
        finally:
            builtins.input = real_input
            context.universe.release_engine()
            sys.stdout.flush()
            visitor.send_status()
        if visitor.is_unanswered:
            return {"outcome": "cancelled"}
        self._settings = context.settings
        return looks(context) | {
            "outcome": "done",
            "boards": boards,
            "front": context.layers.index(context.layer),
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


def _layer(board: Json, index: int) -> ScriptLayer:
    world = wire.read_world(board["world"])
    start = wire.read_world(board["start"]) if board["start"] else world
    universe = Universe(world, start, wire.read_rect(board["selection"]))
    return ScriptLayer(universe, wire.read_view(board["view"]), index)


def _left(layer: ScriptLayer, given: list[World]) -> Json:
    """`Left` of life/app/ops/script.py, with its view."""
    universe, is_new = layer.universe, layer.given_as is None
    start = universe.present_start() if is_new else universe.new_start()
    is_same = layer.given_as is not None and not start and layer.world == given[layer.given_as]
    return {
        "givenAs": layer.given_as,
        "world": None if is_same else wire.write_world(layer.world),
        "start": wire.write_world(replace(start, name=layer.own_name or start.name))
        if start
        else None,
        "selection": wire.write_rect(universe.selection),
        "view": wire.write_view(layer.view),
    }
