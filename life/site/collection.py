"""The folder of `--patterns`, as the site carries it: a zip, and an index to search."""

import json
import os
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from life import limits
from life.errors import LifeError, Message
from life.library.archive import check_archive
from life.library.index import index, is_wanted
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
        collection = {"name": _readable(patterns.resolve().name), "index": found}
    # Written even when empty, so that the page never asks for a file that is not there.
    (site / _INDEX).write_text(json.dumps(collection), "utf-8")


def _pack(folder: Path, target: Path) -> None:
    if not folder.is_dir():
        raise LifeError("patterns.folder", folder=folder)
    with ZipFile(target, "w") as archive:
        for path in _files(folder):
            name = _readable(path.relative_to(folder).as_posix())
            if path.stat().st_size > limits.TEXT_BYTES:
                print(Message("library.leftOut", file=name), file=sys.stderr)
            elif is_wanted(name, content := path.read_bytes()):
                # With no date, so that the same folder always gives the same site.
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
                check_archive(target.stat().st_size, len(archive.filelist))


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
