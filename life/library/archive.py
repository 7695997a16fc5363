"""The one zip reader: the files in a zip, each readable from its own few bytes.

The page keeps the archive and hands over one slice at a time, so the worker holds nothing between
requests. No size that an archive declares is trusted.
"""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from life import limits
from life.errors import LifeError
from life.formats.text import characters, check_size, inflated
from life.tasks import Task, finish

_HEADER = struct.Struct("<4s22xHH")
"""What stands before each file: a signature, and the lengths of its name and extra field."""
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DOS_CODE_PAGES = ("cp437", "cp866")
_BYTES_A_STEP = 1 << 19


class Member(NamedTuple):
    """A file whose packed bytes lie from `start` to `end` in its archive."""

    path: str
    start: int
    end: int
    size: int
    deflated: bool
    checksum: int

    def head(self, packed: bytes | memoryview, size: int) -> bytes:
        """At most `size` bytes from the start."""
        if not self.deflated:
            return bytes(packed[:size])
        try:
            return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, size)
        except zlib.error:
            raise LifeError("zip.member", file=self.path) from None

    def unpack(self, packed: bytes) -> bytes:
        return finish(self.unpacking(packed))

    def unpacking(self, packed: bytes) -> Task[bytes]:
        check_size(self.size)
        content, checksum = io.BytesIO(), 0
        for part in self._parts(packed):
            content.write(part)
            checksum = zlib.crc32(part, checksum)
            if content.tell() > self.size:
                break
            yield content.tell() / (self.size + 1)
        if content.tell() != self.size or checksum != self.checksum:
            raise LifeError("zip.member", file=self.path)
        return content.getvalue()

    def _parts(self, packed: bytes) -> Iterator[bytes]:
        if not self.deflated:
            for start in range(0, len(packed), _BYTES_A_STEP):
                yield packed[start : start + _BYTES_A_STEP]
            return
        try:
            with suppress(EOFError):  # The size and the checksum tell whether all is there.
                yield from inflated(packed, -zlib.MAX_WBITS)
        except zlib.error:
            raise LifeError("zip.member", file=self.path) from None


def check_archive(size: int, files: int) -> None:
    if size > limits.ZIP_BYTES:
        raise LifeError("zip.large", megabytes=limits.ZIP_BYTES >> 20)
    if files > limits.ZIP_FILES:
        raise LifeError("zip.crowded", limit=limits.ZIP_FILES)


def listing(archive: bytes) -> list[ZipInfo]:
    """Every file but the hidden ones, which systems add of their own accord.

    Each `filename` is the path as its author wrote it.
    """
    # Counted by their signature first, since zipfile makes an object for each however many.
    check_archive(len(archive), archive.count(b"PK\x01\x02"))
    try:
        with ZipFile(io.BytesIO(archive)) as opened:
            files = opened.infolist()
    except (BadZipFile, NotImplementedError, ValueError, OverflowError, struct.error):
        raise LifeError("zip.damaged") from None
    for info in files:
        info.filename = _path_of(info)
    return [info for info in files if not re.search(r"(^|/)(\.[^./]|__MACOSX/|$)", info.filename)]


def _path_of(info: ZipInfo) -> str:
    """Names that are not marked as UTF-8 are UTF-8 all the same, or in a DOS code page."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME and not name.isascii():
        # It cannot be encoded if zipfile has found the real name in an extra field.
        with suppress(UnicodeEncodeError):
            name = characters(name.encode("cp437"), _DOS_CODE_PAGES)
    return name.replace("\\", "/")


def obstacle(info: ZipInfo) -> str | None:
    """Why a file cannot be read as a `Member`, if that shows from the listing."""
    if info.flag_bits & _ENCRYPTED:
        return "encrypted"
    return None if info.compress_type in (ZIP_STORED, ZIP_DEFLATED) else "method"


def locate(archive: bytes, info: ZipInfo) -> Member:
    path, at = info.filename, info.header_offset
    if 0 <= at <= len(archive) - _HEADER.size:
        signature, *lengths = _HEADER.unpack_from(archive, at)
        start = at + _HEADER.size + sum(lengths)
        end = start + info.compress_size
        if signature == b"PK\x03\x04" and end <= len(archive):
            deflated = info.compress_type == ZIP_DEFLATED
            return Member(path, start, end, info.file_size, deflated, info.CRC)
    raise LifeError("zip.member", file=path)


def content(archive: bytes, info: ZipInfo) -> bytes:
    """A whole file, for a caller that holds the whole archive."""
    reason, is_rare = obstacle(info), info.compress_type in (ZIP_BZIP2, ZIP_LZMA)
    if reason == "encrypted":
        raise LifeError("zip.encrypted")
    if reason and not is_rare:
        raise LifeError("zip.method")
    member = locate(archive, info)
    packed = archive[member.start : member.end]
    return member.unpack(_decompressed(packed, info) if is_rare else packed)


def _decompressed(packed: bytes, info: ZipInfo) -> bytes:
    """From bzip2 or LZMA. zipfile would let such a file swell without limit."""
    import bz2  # Some Pythons lack these.
    import lzma

    check_size(info.file_size)
    try:
        if info.compress_type == ZIP_BZIP2:
            return bz2.BZ2Decompressor().decompress(packed, info.file_size)
        # After a version come the same five bytes that begin a .lzma file, but then no size.
        alone = packed[4:9] + b"\xff" * 8 + packed[9:]
        return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(alone, info.file_size)
    except (OSError, lzma.LZMAError):
        raise LifeError("zip.member", file=info.filename) from None
