"""Imports modules straight from the site's archives, each of which is read when first needed.

It goes into the standard library as `life_parts`, since the package itself comes from an archive.
life/site/precompile.py says what is in each.
"""

import io
import json
import lzma
import marshal
import random
import sys
from collections.abc import Collection
from functools import cache
from importlib import import_module, reload
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from types import CodeType
from zipfile import BadZipFile, ZipFile

OURS = ("life/", "chardet/")
"""These read the files beside their modules, which are therefore put on the disk."""

FOLDER = "/lib/python{}.{}/site-packages".format(*sys.version_info)
WHOLE = "whole.zip.xz"
_HEADER_BYTES = 16


def _read(part: str) -> bytes:
    import js
    from pyodide.ffi import JsException

    try:
        return bytes(js.readPart(part).to_bytes())
    except JsException as error:
        raise OSError(error.message) from None


def unwrapped(data: bytes) -> ZipFile:
    """An archive may be compressed whole, inside another, which makes it much smaller."""
    archive = ZipFile(io.BytesIO(data))
    if archive.namelist() != [WHOLE]:
        return archive
    return ZipFile(io.BytesIO(lzma.decompress(archive.read(WHOLE))))


@cache
def _archive(part: str) -> ZipFile:
    """A failure is not remembered, so the next import tries again."""
    try:
        return unwrapped(_read(part))
    except (OSError, BadZipFile) as error:
        if "life.errors" not in sys.modules:
            raise ImportError(f"{part}: {error}") from None
        from life.errors import LifeError

        raise LifeError("part.download", file=part, cause=error) from None


@cache
def open_part(part: str) -> ZipFile:
    """With its data on the disk, which takes longer than all the rest."""
    archive = _archive(part)
    ours = [name for name in archive.namelist() if name.startswith(OURS)]
    archive.extractall(FOLDER, [name for name in ours if not name.endswith(".pyc")])
    return archive


class _Loader(SourceFileLoader):
    def __init__(self, name: str, part: str, member: str) -> None:
        super().__init__(name, f"{FOLDER}/{member.removesuffix('c')}")
        self._part, self._member = part, member

    def get_code(self, fullname: str) -> CodeType:
        archive = (open_part if self._member.startswith(OURS) else _archive)(self._part)
        try:
            data = archive.read(self._member)
        except KeyError:
            raise ModuleNotFoundError(f"No module named {fullname!r}", name=fullname) from None
        if self._member.endswith(".py"):
            return self.source_to_code(data, self.path)
        code: CodeType = marshal.loads(data[_HEADER_BYTES:])  # noqa: S302 - the build wrote it
        return code


class _Finder:
    def __init__(self, places: dict[str, tuple[str, str]]) -> None:
        self._places = places

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in self._places:
            return None
        loader = _Loader(name, *self._places[name])
        return spec_from_file_location(name, loader.path, loader=loader)


def _module_name(member: str) -> str:
    return member.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def install(index: str, only: Collection[str] = ("",)) -> None:
    """`index` is JSON: the modules' files by their archives. `only` limits them to some folders."""
    places = {
        _module_name(member): (part, member)
        for part, members in json.loads(index).items()
        for member in members
        if member.startswith(tuple(only))
    }
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(places))


def prepare(index: str, first: str) -> None:
    """All of the worker's start that a snapshot of Python's memory can stand in for."""
    install(index)
    for member in open_part(first).namelist():
        if member.endswith(".pyc"):
            import_module(_module_name(member))


def resume(*parts: str) -> None:
    """A snapshot holds no files, and would repeat its random numbers."""
    open_part.cache_clear()
    for part in parts:
        open_part(part)
    random.seed()
    reload(sys.modules["sitecustomize"])  # What it teaches the browser is not in Python's memory.
