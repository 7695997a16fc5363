"""From bytes as people save them to text with plain line ends."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from life import limits
from life.errors import LifeError
from life.tasks import Task

WINDOWS_CODE_PAGES = ("cp1252", "cp1251")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff](?:(?<=([A-Za-z]).))?[\x80-\xff][A-Za-z\x80-\xff]*")
"""A word from its first two bytes together beyond ASCII. Group 1 is the letter before them."""
_SAMPLE_WORDS = 2000
_BLOCK = 1 << 14
_LEAST_SAMPLE = 16
"""Bytes. With fewer, chardet does not look for UTF-16."""


def check_size(size: int) -> None:
    if size > limits.TEXT_BYTES:
        raise LifeError("limit.text", megabytes=limits.TEXT_BYTES >> 20)


def file_content(path: Path) -> bytes:
    """One byte past the limit is enough for `decode` to refuse it."""
    with path.open("rb") as file:
        return file.read(limits.TEXT_BYTES + 1)


def decode(source: str | bytes) -> str:
    check_size(len(source))
    text = source if isinstance(source, str) else characters(_unpacked(source))
    # Ctrl+Z ended files under DOS. Lone surrogates can come from JavaScript, but cannot be saved.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if isinstance(source, str) and not text.isascii():
        text = text.encode("utf-8", "replace").decode()
    if "\0" in text:
        raise LifeError("file.binary")
    if "\r" not in text:
        return text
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


def characters(data: bytes, code_pages: Sequence[str] = WINDOWS_CODE_PAGES) -> str:
    """Text in Unicode or one of these code pages. Nothing else chooses an encoding."""
    if not (sample := _sample(data)):
        return data.decode("ascii" if data.isascii() else code_pages[0], "replace")
    import chardet  # Here, because the page starts without it, and most files never need it.

    encoding = chardet.detect(
        sample,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise LifeError("file.binary")
    return data.decode(encoding, "replace")


def _sample(data: bytes) -> bytes:
    """What chardet is to judge. It knows prose, and cells would drown a file's few words of that.

    Zero bytes tell by their places, so content that has them goes whole. A lone byte beyond ASCII
    is an accent, which only misleads it. The line end shows it that no letter was cut short.
    """
    if b"\0" in data.rstrip(b"\0"):
        return data * (1 + _LEAST_SAMPLE // len(data))
    words = islice(_words_beyond_ascii(data), _SAMPLE_WORDS)
    sample = b"".join((word[1] or b"") + word[0] for word in words)
    return sample and sample + b"\n"


def _words_beyond_ascii(data: bytes) -> Iterator[re.Match[bytes]]:
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _BLOCK) + 1 or len(data)
        if not data[start:end].isascii():  # Far quicker than the expression, on a file's cells.
            yield from _BEYOND_ASCII.finditer(data, start, end)
        start = end


def blocks_of_lines(text: str) -> Iterator[tuple[str, float]]:
    """A few milliseconds' reading at a time, less its last line end, and how far through it is."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        yield text[start:end], end / len(text)
        start = end + 1


def filled_lines(text: str, keep: str = "") -> Iterator[tuple[int, str, float]]:
    """Each line that is not blank: its number, its stripped text, and how far through it lies.

    Spaces listed in `keep` are not stripped from the start.
    """
    number, last = 1, 0
    for found in re.finditer(rf"[\S{keep}].*", text):
        number += text.count("\n", last, found.start())
        last = found.end()
        yield number, found[0].rstrip(), last / len(text)


def joined_lines(lines: list[str]) -> Task[str]:
    """Each with a line end. The list is emptied, as to free a million at once would be a stall."""
    blocks = []
    while lines:
        blocks.append("\n".join(lines[-_BLOCK:]) + "\n")
        del lines[-_BLOCK:]
        yield 1
    return "".join(reversed(blocks))
