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
from life.formats.stretches import contains
from life.quadtree.memos import resumed
from life.tasks import Task, finish

WINDOWS_CODE_PAGES = ("cp1252", "cp1251")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BEYOND_ASCII = re.compile(rb"[\x80-\xff](?:(?<=([A-Za-z]).))?[\x80-\xff][A-Za-z\x80-\xff]*")
"""A word from its first two bytes together beyond ASCII. Group 1 is the letter before them."""
_SAMPLE_WORDS = 2000
_BLOCK = 1 << 14
_AT_A_TIME = 1 << 19
"""Letters or bytes that a library gets through in a few milliseconds."""
_PACKED_AT_A_TIME = 1 << 20
_REST_OF_LINE_END = re.compile(r"\r*+\n?")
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
    return resumed((decoding, source), lambda: decoding(source))


def decoding(source: str | bytes) -> Task[str]:
    check_size(len(source))
    if isinstance(source, str):
        text = source
    else:
        data = yield from _unpacked(source)
        text = yield from _in_its_encoding(data, WINDOWS_CODE_PAGES)
    # Ctrl+Z ended files under DOS. Lone surrogates can come from JavaScript, but cannot be saved.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    may_have_surrogates = isinstance(source, str) and not text.isascii()
    if (yield from contains(text, "\0")):
        raise LifeError("file.binary")
    if not (may_have_surrogates or (yield from contains(text, "\r"))):
        return text
    parts, start = [], 0
    while start < len(text):
        line_end = _REST_OF_LINE_END.match(text, min(len(text), start + _AT_A_TIME))
        part = text[start : line_end.end() if line_end else len(text)]
        start += len(part)
        part = part.encode("utf-8", "replace").decode() if may_have_surrogates else part
        parts.append(part.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
        yield 0
    return "".join(parts)


def _unpacked(data: bytes) -> Task[bytes]:
    if data.startswith(b"PK\x03\x04"):
        raise LifeError("file.zip")
    # Twice, because servers sometimes compress a .gz file again.
    for _ in range(2):
        if data.startswith(b"\x1f\x8b"):
            file, content = gzip.GzipFile(fileobj=io.BytesIO(data)), io.BytesIO()
            try:
                while content.write(file.read(_AT_A_TIME)):
                    check_size(content.tell())
                    yield 0
            except EOFError:
                raise LifeError("gzip.truncated") from None
            except (OSError, zlib.error):
                raise LifeError("gzip.damaged") from None
            data = content.getvalue()
    return data


def inflated(packed: bytes, window_bits: int) -> Iterator[bytes]:
    """A deflate stream, in parts. Raises `zlib.error`, or `EOFError` if it is cut short."""
    inflater = zlib.decompressobj(window_bits)
    for start in range(0, len(packed), _PACKED_AT_A_TIME):
        rest = packed[start : start + _PACKED_AT_A_TIME]
        while True:
            yield (part := inflater.decompress(rest, _AT_A_TIME))
            if inflater.eof:
                return
            if not part:
                break
            rest = inflater.unconsumed_tail
    raise EOFError


def characters(data: bytes, code_pages: Sequence[str] = WINDOWS_CODE_PAGES) -> str:
    """Text in Unicode or one of these code pages. Nothing else chooses an encoding."""
    return finish(_in_its_encoding(data, code_pages))


def _in_its_encoding(data: bytes, code_pages: Sequence[str]) -> Task[str]:
    if not (sample := (yield from _sample(data))):
        return data.decode("ascii" if data.isascii() else code_pages[0], "replace")
    yield 0
    import chardet  # Here, because the page starts without it, and most files never need it.

    yield 0
    encoding = chardet.detect(
        sample,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding=code_pages[0],
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise LifeError("file.binary")
    yield 0
    return data.decode(encoding, "replace")


def _sample(data: bytes) -> Task[bytes]:
    """What chardet is to judge. It knows prose, and cells would drown a file's few words of that.

    Zero bytes tell by their places, so content that has them goes whole. A lone byte beyond ASCII
    is an accent, which only misleads it. The line end shows it that no letter was cut short.
    """
    if b"\0" in data.rstrip(b"\0"):
        return data * (1 + _LEAST_SAMPLE // len(data))
    words: list[bytes] = []
    start = 0
    while start < len(data) and len(words) < _SAMPLE_WORDS:
        end = data.find(b"\n", start + _BLOCK) + 1 or len(data)
        if not data[start:end].isascii():  # Far quicker than the expression, on a file's cells.
            found = islice(_BEYOND_ASCII.finditer(data, start, end), _SAMPLE_WORDS - len(words))
            words += [(word[1] or b"") + word[0] for word in found]
        if (start := end) < len(data):
            yield 0
    return b"".join([*words, b"\n"]) if words else b""
