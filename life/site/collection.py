"""Collections of patterns as the site carries them: a zip, an index, and each file by itself."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from life.app import wire
from life.errors import LifeError, Message
from life.formats import rule_files
from life.formats.text import check_size
from life.library import archive
from life.library.archive import Member
from life.library.index import Index, index, is_wanted, rule_named_in
from life.tasks import finish

_LIST, _FOLDER, _OWN = "collections.json", "collections", "patterns"
ON_DEMAND = (f"{_FOLDER}/", f"{_OWN}.json", f"{_OWN}.zip")
"""How the paths begin that are fetched only when wanted, and stay out of the offline copy."""

File: TypeAlias = tuple[str, bytes]
"""A path within a collection, and the content."""


class Collection(NamedTuple):
    id: str
    name: str
    folder: Path
    files: Iterable[File]
    licence: str = ""
    """Its credits and terms, if it is somebody else's work."""


def of_folder(folder: Path) -> Collection:
    """The site's own collection."""
    if not folder.is_dir():
        raise LifeError("patterns.folder", folder=folder)
    return Collection("site", _readable(folder.resolve().name), folder, files_in(folder))


def write(site: Path, collections: Iterable[Collection]) -> None:
    """static/library/types.d.ts describes the list and the indexes."""
    listed = [_publish(site, collection) for collection in collections]
    # Written even when empty, so that the page never asks for a file that is not there.
    (site / _LIST).write_text(json.dumps(listed), "utf-8")


def _publish(site: Path, collection: Collection) -> dict[str, str]:
    stem = _OWN if collection.id == "site" else f"{_FOLDER}/{collection.id}"
    places = {"index": f"{stem}.json", "zip": f"{stem}.zip"}
    (site / _FOLDER).mkdir(exist_ok=True)
    rule_names = _pack(collection.files, site / places["zip"])
    data = (site / places["zip"]).read_bytes()
    found = finish(index(data))
    if not found["patterns"]:
        raise LifeError("patterns.none", folder=collection.folder)

    members = [pattern["member"] for pattern in found["patterns"]]
    needs = {
        member.path: rule
        for member in members
        if (rule := _rule_file(member, rule_names[member.path], found["rules"]))
    }
    contents = {
        "name": collection.name,
        "index": wire.encode(Index, found),
        "addresses": {it.path: _write_packed(site, data, it) for it in members + found["rules"]},
        "ruleFiles": needs,
    }
    (site / places["index"]).write_text(json.dumps(contents), "utf-8")
    if collection.licence:
        places["licence"] = f"{stem}-licence.txt"
        (site / places["licence"]).write_text(collection.licence, "utf-8")
        with ZipFile(site / places["zip"], "a") as packed:
            packed.writestr(ZipInfo("LICENCE.txt"), collection.licence, ZIP_DEFLATED)
    return {"id": collection.id, "name": collection.name, **places}


def _pack(files: Iterable[File], target: Path) -> dict[str, str]:
    """Zip the patterns and rule files, and no others. Returns the rule that each one names."""
    rule_names = {}
    with ZipFile(target, "w") as packed:
        for name, content in files:
            if is_wanted(name, content) and name not in rule_names:
                rule_names[name] = rule_named_in(content)
                # With no date, so that the same folder always gives the same site.
                packed.writestr(ZipInfo(name), content, ZIP_DEFLATED)
                archive.check_archive(target.stat().st_size, len(packed.filelist))
    return rule_names


def _rule_file(pattern: Member, rule: str, rules: list[Member]) -> str | None:
    """Of several files with the rule's name, the one that is nearest to the pattern."""

    def nearness(file: Member) -> tuple[int, int]:
        folders = PurePosixPath(file.path).parents
        return sum(map(PurePosixPath(pattern.path).is_relative_to, folders)), -len(folders)

    by_name = {PurePosixPath(file.path).stem: file.path for file in sorted(rules, key=nearness)}
    found = rule_files.pick(rule, by_name)
    return found[1] if found else None


def _write_packed(site: Path, data: bytes, member: Member) -> str:
    """Named by its content, so that an index never leads to a file of another version."""
    packed = data[member.start : member.end]
    address = f"{_FOLDER}/{hashlib.sha256(packed).hexdigest()[:16]}.bin"
    (site / address).write_bytes(packed)
    return address


def files_in(folder: Path) -> Iterator[File]:
    """With the files of any zips in it."""
    for path in _visible(folder):
        yield from _contents(path, _readable(path.relative_to(folder).as_posix()))


def _contents(path: Path, name: str) -> Iterator[File]:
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


def _visible(folder: Path) -> list[Path]:
    """All but the hidden files and folders."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.is_file())


def _readable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return os.fsencode(name).decode("utf-8", "replace")
