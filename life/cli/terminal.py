"""Runs a script for `life script`, with the terminal in place of the page."""

import os
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from life.cli import source
from life.errors import LifeError, without_controls
from life.formats import saving
from life.geometry import Rect
from life.scripting.context import Cancelled, ScriptContext, ScriptLayer, User
from life.scripting.interpreter import Interpreter, report
from life.scripting.universe import Universe
from life.scripting.view import ScriptView
from life.world import World


class Terminal(User):
    def show(self, text: str) -> None:
        if text:
            print(without_controls(text), flush=True)

    def confirm(self, text: str, *, may_cancel: bool) -> bool:
        return True

    def ask(self, prompt: str, initial: str, title: str) -> str | None:
        """An empty line accepts the suggestion, as Enter does in Golly."""
        sys.stdout.flush()
        end = " " if sys.stdin.isatty() else "\n"
        question = f"{prompt} [{initial}]" if initial else prompt
        print(without_controls(question), end=end, file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        return line.rstrip("\r\n") or initial if line else None

    def clipboard(self) -> str:
        return ""

    def see(self, context: ScriptContext) -> None:
        pass


def run_script(options: Namespace) -> int:
    script = Path(options.script).absolute()
    script.open("rb").close()
    output = Path(options.output).absolute() if options.output not in (None, "-") else None
    output_format = source.format_of(output) if output else "rle"
    if output:
        saving.check_writable(output)
    world = source.read(options).world if options.file else World()
    universe = Universe(world, world, _selection(options.select, world))
    layer = ScriptLayer(universe, ScriptView().fitting(world.pattern.bounds))

    with tempfile.TemporaryDirectory(prefix="life-script-") as temporary:
        context = ScriptContext(Terminal(), layer, script.parent, _data_folder(), Path(temporary))
        context.given_rules = source.rule_finder(options)
        if options.file and os.path.isfile(options.file):  # noqa: PTH113 - Path raises on a long link
            layer.pattern_file = Path(options.file).absolute()
        if status := _run(context, script):
            return status
    if options.output:
        source.write(context.layer.world, output, output_format)
    return 0


def _run(context: ScriptContext, script: Path) -> int:
    arguments, sys.argv = sys.argv, [str(script)]
    try:
        Interpreter(context).run_file(script)
    except Cancelled:
        raise LifeError("script.noAnswer") from None
    except BrokenPipeError:
        raise
    except SystemExit as ending:
        if isinstance(ending.code, int):
            return ending.code
        print(without_controls(str(ending.code)), file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001 - the script's own mistake
        sys.stdout.flush()
        sys.stderr.writelines(map(without_controls, report(error).format()))
        return 1
    finally:
        sys.argv = arguments
    return 0


def _selection(text: str | None, world: World) -> Rect | None:
    if not text:
        return None
    return world.pattern.bounds if text == "all" else Rect(*map(int, text.split(",")))


def _data_folder() -> Path:
    shared = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(shared, "life-lab").absolute()
