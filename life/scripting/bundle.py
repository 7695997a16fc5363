"""Scripts that travel together: in a link, or in a zip file. Nothing here runs them."""

import ast
import json
import posixpath
import re
import warnings
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from life import limits
from life.errors import LifeError
from life.library import archive
from life.tasks import Task

_LINK = re.compile(r"py([0-9]+)=([\w-]*)", re.ASCII)


def write_link(files: dict[str, str], script: str) -> str:
    """`py1=`, then base64url of zlib of a JSON object from names to texts, the script first."""
    folder = script.removesuffix(posixpath.basename(script))
    above = (f"{it}/" for it in PurePosixPath(folder).parents if f"{it}/glife/__init__.py" in files)
    files = _from_within(next(above, ""), files) | files | _from_within(folder, files)
    script = script[len(folder) :]
    travelling = {name: files[name] for name in _needed(files, script)}
    data = json.dumps(travelling, ensure_ascii=False, separators=(",", ":")).encode(
        "utf-8", "replace"
    )
    _check_size(len(travelling), len(data))
    return "py1=" + urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def _from_within(folder: str, files: dict[str, str]) -> dict[str, str]:
    return {name[len(folder) :]: text for name, text in files.items() if name.startswith(folder)}


def read_link(fragment: str) -> dict[str, str]:
    found = _LINK.match(fragment)
    if found and found[1] != "1":
        raise LifeError("script.linkVersion")
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(
            urlsafe_b64decode(f"{found and found[2]}=="), limits.SCRIPT_BYTES + 1
        )
        files = json.loads(data) if inflater.eof else None
    except (ValueError, RecursionError, zlib.error):
        raise LifeError("script.linkDamaged") from None
    _check_size(len(files) if isinstance(files, dict) else 0, len(data))
    if not (isinstance(files, dict) and files and all(map(_is_file, files.items()))):
        raise LifeError("script.linkDamaged")
    return files


def _is_file(entry: tuple[str, object]) -> bool:
    return is_plain_name(entry[0]) and isinstance(entry[1], str)


def is_plain_name(name: str) -> bool:
    """Whether it stays inside its folder, and shows as what it is."""
    parts = name.split("/")
    return len(name) <= 200 and name.isprintable() and not {"", ".", ".."}.intersection(parts)


def _check_size(count: int, size: int) -> None:
    if count > limits.SCRIPT_FILES or size > limits.SCRIPT_BYTES:
        raise LifeError(
            "script.tooMuch", files=limits.SCRIPT_FILES, megabytes=limits.SCRIPT_BYTES >> 20
        )


def _needed(files: dict[str, str], script: str) -> list[str]:
    """The script, the modules that it imports, theirs in turn, and the files that they name."""
    needed = [script]
    for name in needed:
        for mention in _mentioned(name, files[name]):
            if (path := posixpath.normpath(mention)) in files and path not in needed:
                needed.append(path)
    return needed


def _mentioned(name: str, text: str) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text))) if name.endswith(".py") else []
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
            yield node.value.partition(":")[0] + ".rule"
        elif isinstance(node, ast.Import):
            for alias in node.names:
                yield from _module_files("", alias.name)
        elif isinstance(node, ast.ImportFrom):
            base = posixpath.join(name, *[".."] * node.level) if node.level else ""
            for alias in node.names:
                yield from _module_files(base, f"{node.module or ''}.{alias.name}")


def _module_files(folder: str, module: str) -> Iterator[str]:
    for part in filter(None, module.split(".")):
        folder = posixpath.join(folder, part)
        yield from (f"{folder}.py", f"{folder}/__init__.py")


def read_zip(data: bytes) -> Task[dict[str, bytes]]:
    with _as_script_error():
        listed = [info for info in archive.listing(data) if is_plain_name(info.filename)]
    _check_size(len(listed), sum(info.file_size for info in listed))
    files = {}
    with _as_script_error():
        for info in listed:
            files[info.filename] = archive.content(data, info)
            yield len(files) / len(listed)
    return files


@contextmanager
def _as_script_error() -> Iterator[None]:
    try:
        yield
    except LifeError as error:
        raise LifeError("script.zip", cause=error) from None
