"""The icon as PNG, which home screens want: static/icon.svg, with room for any mask around it."""

import struct
import zlib
from math import hypot
from pathlib import Path

_GLIDER = (".O.", "..O", "OOO")
_BOARD, _CELL = (0x0D, 0x11, 0x17), (0x5E, 0xEA, 0xD4)


def write(folder: Path) -> None:
    for side in (192, 512):
        (folder / f"icon-{side}.png").write_bytes(_png(_picture(side)))


def _picture(side: int) -> list[bytes]:
    """Rows of how much of each pixel a cell covers, from 0 to 255."""
    pitch = side * 3 // 16
    margin = bytes((side - 3 * pitch) // 2)
    cell = [bytes(_cover(x, y, pitch) for x in range(pitch)) for y in range(pitch)]
    rows = [
        margin + b"".join(row if mark == "O" else bytes(pitch) for mark in marks) + margin
        for marks in _GLIDER
        for row in cell
    ]
    blank = [bytes(side)] * len(margin)
    return blank + rows + blank


def _cover(x: int, y: int, pitch: int) -> int:
    radius = pitch / 4
    beyond = [max(0, abs(at + 0.5 - pitch / 2) - pitch * 7 / 16 + radius) for at in (x, y)]
    return round(255 * min(1, max(0, radius + 0.5 - hypot(*beyond))))


def _png(rows: list[bytes]) -> bytes:
    palette = bytes(
        dark + (light - dark) * cover // 255
        for cover in range(256)
        for dark, light in zip(_BOARD, _CELL, strict=True)
    )
    chunks = [
        b"IHDR" + struct.pack(">2I5B", len(rows), len(rows), 8, 3, 0, 0, 0),
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
