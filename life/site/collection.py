"""The folder of `--patterns`, as the site carries it: a zip, and an index to search."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from life.app import wire
from life.errors import LifeError, Message
from life.formats.text import check_size
from life.library import archive
from life.library.index import Index, index, is_wanted
from life.tasks import finish

_INDEX, _ARCHIVE = "patterns.json", "patterns.zip"


def write(site: Path, patterns: Path | None) -> None:
    """Add the patterns and rule files of a folder. Its other files are not published."""
    collection = None
    if patterns is not None:
        _pack(patterns, site / _ARCHIVE)
        found = finish(index((site / _ARCHIVE).read_bytes()))
        if not found["patterns"]:
            raise LifeError("patterns.none", folder=patterns)
        collection = {
            "name": _readable(patterns.resolve().name),
            "index": wire.encode(Index, found),
        }
    # Written even when empty, so that the page never asks for a file that is not there.
    (site / _INDEX).write_text(json.dumps(collection), "utf-8")


def _pack(folder: Path, target: Path) -> None:
    if not folder.is_dir():
        raise LifeError("patterns.folder", folder=folder)
    with ZipFile(target, "w") as packed:
        for path in _files(folder):
            for name, content in _contents(path, _readable(path.relative_to(folder).as_posix())):
                if is_wanted(name, content) and name not in packed.NameToInfo:
                    # With no date, so that the same folder always gives the same site.
                    packed.writestr(ZipInfo(name), content, ZIP_DEFLATED)
                    archive.check_archive(target.stat().st_size, len(packed.filelist))


def _contents(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    """A file, or the files in a zip. What cannot be read is named, and left out."""
    with _leaving_out(name):
        if path.suffix.lower() != ".zip":
            check_size(path.stat().st_size)
            yield name, path.read_bytes()
            return
        archive.check_archive(path.stat().st_size, 0)
        data = path.read_bytes()
        for info in archive.listing(data):
            with _leaving_out(inner := f"{name}/{info.filename}"):
                yield inner, archive.content(data, info)


@contextmanager
def _leaving_out(name: str) -> Iterator[None]:
    try:
        yield
    except LifeError as error:
        print(Message("library.leftOut", file=name, cause=error), file=sys.stderr)


def _files(folder: Path) -> list[Path]:
    """All but the hidden files and folders."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.is_file())


def _readable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return os.fsencode(name).decode("utf-8", "replace")
