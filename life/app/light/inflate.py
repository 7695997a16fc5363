"""Stands in for `zlib`, as far as reading goes."""

from binascii import crc32
from io import BytesIO

__all__ = ["MAX_WBITS", "crc32", "decompressobj", "error"]

MAX_WBITS = 15
error = OSError
_MOST_BYTES = 1 << 20
"""More than any small board has."""


def _decompress(data: bytes, window_bits: int) -> bytes:
    deflate = __import__("deflate")  # Only MicroPython has it.
    kind = deflate.ZLIB if window_bits > 0 else deflate.RAW
    whole: bytes = deflate.DeflateIO(BytesIO(data), kind, MAX_WBITS).read(_MOST_BYTES)
    if len(whole) == _MOST_BYTES:
        raise MemoryError
    return whole


class _Inflater:
    eof = True

    def __init__(self, window_bits: int) -> None:
        self._window_bits = window_bits

    def decompress(self, data: bytes, _most: int) -> bytes:
        return _decompress(data, self._window_bits)


decompressobj = _Inflater
