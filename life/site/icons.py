"""The PNGs that stand for the site: icons for home screens, and the picture in a link's preview.

They are made without Pillow, which a clone may lack.
"""

import struct
import zlib
from math import hypot
from pathlib import Path

from life.geometry import Rect
from life.pictures.options import Options
from life.pictures.picture import still
from life.tasks import finish
from life.world import World

PREVIEW = "preview.png"
PREVIEW_SIZE = 1200, 630

_PREVIEW_MARGIN = 30
_GLIDER = (".O.", "..O", "OOO")
_BOARD, _CELL = (0x0D, 0x11, 0x17), (0x5E, 0xEA, 0xD4)


def write(folder: Path) -> None:
    """static/icon.svg, with room for any mask around it."""
    palette = bytes(
        dark + (light - dark) * cover // 255
        for cover in range(256)
        for dark, light in zip(_BOARD, _CELL, strict=True)
    )
    for side in (192, 512):
        (folder / f"icon-{side}.png").write_bytes(_png(_picture(side), palette))


def write_preview(site: Path, world: World) -> None:
    """The whole pattern, in the middle."""
    width, height = PREVIEW_SIZE
    for size in range(width - 2 * _PREVIEW_MARGIN, 0, -_PREVIEW_MARGIN):
        picture = still(world, Options(size=size, theme="dark", notes=False), None)
        if picture.window.height <= height - 2 * _PREVIEW_MARGIN:
            break
    x, y, across, down = picture.window
    picture.window = Rect(x + (across - width) // 2, y + (down - height) // 2, width, height)
    pixels = finish(picture.pixels(0))
    rows = [pixels[at : at + width] for at in range(0, len(pixels), width)]
    (site / PREVIEW).write_bytes(_png(rows, picture.palette.channels))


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


def _png(rows: list[bytes], palette: bytes) -> bytes:
    chunks = [
        b"IHDR" + struct.pack(">2I5B", len(rows[0]), len(rows), 8, 3, 0, 0, 0),
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
