"""Commands on whole patterns and their files."""

import gzip
import os
import sys
from dataclasses import replace
from pathlib import Path

from life.errors import LifeError
from life.formats import reading, rule_files, writing
from life.formats.draft import tagged_lines
from life.formats.text import file_content
from life.scripting.board import Board
from life.scripting.execution import execute, new_main, within
from life.scripting.golly import lists
from life.scripting.golly.command import change, command, one_of
from life.scripting.golly.lists import CellList
from life.scripting.session import Session
from life.tasks import finish
from life.world import World

_FOLDERS = ("app", "data", "temp", "rules", "files", "download")


def _read(session: Session, filename: str) -> World:
    path = session.folder / filename
    try:
        data = file_content(path)
    except OSError as error:
        raise LifeError("script.unreadable", file=filename, cause=error.strerror) from None
    rules = rule_files.first_of(rule_files.at(path.parent), session.find_rule)
    result = finish(reading.read(data, rules=rules))
    for notice in result.notices:
        print(notice, file=sys.stderr)
    return result.world


def _write(session: Session, world: World, filename: str, format_name: str) -> None:
    data = finish(writing.write(world, format_name.removesuffix(".gz"))).encode()
    try:
        path = session.folder / filename
        path.write_bytes(gzip.compress(data) if format_name.endswith(".gz") else data)
    except OSError as error:
        raise LifeError("script.unwritable", file=filename, cause=error.strerror) from None


def _begin(session: Session, world: World, file: Path | None) -> None:
    session.universe.open(world)
    session.settings.reset_step()
    session.view = session.view.fitting(world.pattern.bounds)
    session.pattern_file, session.colours, session.at_start = file, None, None


@change
def new(session: Session, title: str) -> None:
    old = session.universe.loaded
    _begin(session, World(rule=old.rule, topology=old.topology, name=title or old.name), None)


@change
def open_(session: Session, filename: str, remember: bool = False) -> None:
    """Open a pattern, or run a script."""
    path = session.folder / filename
    if path.suffix.lower() == ".py":
        _run(session, path)
    elif path.suffix.lower() in (".lua", ".zip", ".htm", ".html"):
        raise LifeError("script.fileKind", file=filename)
    else:
        world = _read(session, filename)
        _begin(session, replace(world, name=world.name or path.name), path)


def _run(session: Session, script: Path) -> None:
    main, outer = new_main(Board(lambda: session)), session.folder
    session.folder = script.parent
    try:
        with within(script.parent, {"__main__": main}):
            execute(script, main)
    finally:
        session.folder = outer


@command
def save(session: Session, filename: str, format: str, remember: bool = False) -> None:  # noqa: A002
    kind = one_of(format.lower(), ("rle", "rle.gz", "mc", "mc.gz"))
    _write(session, session.universe.world, filename, kind)
    session.pattern_file = session.folder / filename


@command
def load(session: Session, filename: str) -> CellList:
    """A file's cells, with the top-left of their bounds at the origin."""
    world = _read(session, filename)
    x, y, *_ = world.pattern.bounds or (0, 0)
    return lists.from_pattern(world.pattern.shift(-x, -y), world.rule.states)


@command
def store(session: Session, cell_list: CellList, filename: str, comment: str | None = None) -> None:
    board, cells = session.universe.loaded, lists.to_pattern(cell_list, session.universe)
    world = World(cells, board.rule, board.topology, comments=(comment,) if comment else ())
    _write(session, world, filename, "rle")


@command
def getdir(session: Session, dirname: str) -> str:
    folder = session.named_folder(one_of(dirname, _FOLDERS))
    folder.mkdir(parents=True, exist_ok=True)
    return f"{folder}{os.sep}"


@command
def setdir(session: Session, dirname: str, dirpath: str) -> None:
    if not (session.folder / dirpath).is_dir():
        raise LifeError("script.noFolder", folder=dirpath)
    session.settings.folders[one_of(dirname, _FOLDERS[3:])] = session.folder / dirpath


@command
def getpath(session: Session) -> str:
    return str(session.pattern_file or "")


@command
def getinfo(session: Session) -> str:
    return "".join(f"{line}\n" for line in tagged_lines(session.universe.loaded))
