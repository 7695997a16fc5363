"""From bytes as people save them to text with plain line ends."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from life import limits
from life.errors import LifeError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(size: int) -> None:
    if size > limits.TEXT_BYTES:
        raise LifeError("limit.text", megabytes=limits.TEXT_BYTES >> 20)


def file_content(path: Path) -> bytes:
    """One byte past the limit is enough for `decode` to refuse it."""
    with path.open("rb") as file:
        return file.read(limits.TEXT_BYTES + 1)


def decode(source: str | bytes) -> str:
    check_size(len(source))
    text = source if isinstance(source, str) else _characters(_unpacked(source))
    # Ctrl+Z ended files under DOS. Lone surrogates can come from JavaScript, but cannot be saved.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not text.isascii():
        text = text.encode("utf-8", "replace").decode()
    if "\0" in text:
        raise LifeError("file.binary")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"PK\x03\x04"):
        raise LifeError("file.zip")
    # Twice, because servers sometimes compress a .gz file again.
    for _ in range(2):
        if data.startswith(b"\x1f\x8b"):
            try:
                data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.TEXT_BYTES + 1)
            except EOFError:
                raise LifeError("gzip.truncated") from None
            except (OSError, zlib.error):
                raise LifeError("gzip.damaged") from None
            check_size(len(data))
    return data


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if re.match(rb"[^\0]\0[^\0]\0", data):
        return data.decode("utf-16-le", "replace")
    if re.match(rb"\0[^\0]\0[^\0]", data):
        return data.decode("utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Only comments are at stake. Whole words of high bytes are Cyrillic; accents come singly.
        is_cyrillic = re.search(rb"[\xc0-\xff]{4}", data)
        return data.decode("cp1251" if is_cyrillic else "cp1252", "replace")


def filled_lines(text: str, keep: str = "") -> Iterator[tuple[int, str, float]]:
    """Each line that is not blank: its number, its stripped text, and how far through it lies.

    Spaces listed in `keep` are not stripped from the start.
    """
    number, last = 1, 0
    for found in re.finditer(rf"[\S{keep}].*", text):
        number += text.count("\n", last, found.start())
        last = found.end()
        yield number, found[0].rstrip(), last / len(text)
