"""Commands on whole patterns and their files."""

import gzip
import os
import sys
from dataclasses import replace
from pathlib import Path

from life.errors import LifeError
from life.formats import reading, rule_files, saving, writing
from life.formats.draft import tagged_lines
from life.formats.text import file_content
from life.scripting.board import Board
from life.scripting.context import ScriptContext
from life.scripting.execution import execute, new_main, within
from life.scripting.golly import lists
from life.scripting.golly.command import change, command, one_of
from life.scripting.golly.lists import CellList
from life.tasks import finish
from life.world import World

_FOLDERS = ("app", "data", "temp", "rules", "files", "download")
_OLD_NAMES = {"patterns": "files", "scripts": "files"}


def _read(context: ScriptContext, filename: str) -> World:
    path = context.folder / filename
    try:
        data = file_content(path)
    except OSError as error:
        raise LifeError("script.unreadable", file=filename, cause=error.strerror) from None
    rules = rule_files.first_of(rule_files.at(path.parent), context.find_rule)
    result = finish(reading.read(data, rules=rules))
    for notice in result.notices:
        print(notice, file=sys.stderr)
    return result.world


def _write(context: ScriptContext, world: World, filename: str, format_name: str) -> None:
    data = finish(writing.write(world, format_name.removesuffix(".gz"))).encode()
    try:
        path = context.folder / filename
        saving.write_file(path, gzip.compress(data) if format_name.endswith(".gz") else data)
    except OSError as error:
        raise LifeError("script.unwritable", file=filename, cause=error.strerror) from None


def _begin(context: ScriptContext, world: World, file: Path | None) -> None:
    context.universe.open(world)
    if context.layer.own_name is not None:
        context.layer.own_name = world.name
    context.settings.reset_step()
    context.layer.view = context.layer.view.fitting(world.pattern.bounds)
    context.layer.pattern_file, context.layer.colours, context.layer.at_start = file, None, None


@change
def new(context: ScriptContext, title: str) -> None:
    old = context.universe.loaded
    _begin(context, World(rule=old.rule, topology=old.topology, name=title or old.name), None)


@change
def open_(context: ScriptContext, filename: str, remember: bool = False) -> None:
    """Open a pattern, or run a script."""
    path = context.folder / filename
    if path.suffix.lower() == ".py":
        _run(context, path)
    elif path.suffix.lower() in (".lua", ".zip", ".htm", ".html"):
        raise LifeError("script.fileKind", file=filename)
    else:
        world = _read(context, filename)
        _begin(context, replace(world, name=world.name or path.name), path)


def _run(context: ScriptContext, script: Path) -> None:
    main, outer = new_main(Board(lambda: context)), context.folder
    context.folder = script.parent
    try:
        with within(script.parent, {"__main__": main}):
            execute(script, main)
    finally:
        context.folder = outer


@command
def save(context: ScriptContext, filename: str, format: str, remember: bool = False) -> None:  # noqa: A002
    kind = one_of(format.lower(), ("rle", "rle.gz", "mc", "mc.gz"))
    _write(context, context.universe.world, filename, kind)
    context.layer.pattern_file = context.folder / filename


@command
def load(context: ScriptContext, filename: str) -> CellList:
    """A file's cells, with the top-left of their bounds at the origin."""
    world = _read(context, filename)
    x, y, *_ = world.pattern.bounds or (0, 0)
    return lists.from_pattern(world.pattern.shift(-x, -y), world.rule.states)


@command
def store(
    context: ScriptContext, cell_list: CellList, filename: str, comment: str | None = None
) -> None:
    board, cells = context.universe.loaded, lists.to_pattern(cell_list, context.universe)
    world = World(cells, board.rule, board.topology, comments=(comment,) if comment else ())
    _write(context, world, filename, "rle")


@command
def getdir(context: ScriptContext, dirname: str) -> str:
    folder = context.named_folder(_OLD_NAMES.get(dirname) or one_of(dirname, _FOLDERS))
    folder.mkdir(parents=True, exist_ok=True)
    return f"{folder}{os.sep}"


@command
def appdir(context: ScriptContext) -> str:
    return getdir(context, "app")


@command
def datadir(context: ScriptContext) -> str:
    return getdir(context, "data")


@command
def setdir(context: ScriptContext, dirname: str, dirpath: str) -> None:
    if not (context.folder / dirpath).is_dir():
        raise LifeError("script.noFolder", folder=dirpath)
    context.settings.folders[_OLD_NAMES.get(dirname) or one_of(dirname, _FOLDERS[3:])] = (
        context.folder / dirpath
    )


@command
def getpath(context: ScriptContext) -> str:
    return str(context.layer.pattern_file or "")


@command
def getinfo(context: ScriptContext) -> str:
    return "".join(f"{line}\n" for line in tagged_lines(context.universe.loaded))
