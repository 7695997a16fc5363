"""Pictures as files, outside the page. The page has the canvas and gifenc in place of Pillow."""

import io
from typing import NamedTuple

from life.errors import LifeError, Message
from life.geometry import Rect
from life.pictures import svg
from life.pictures.film import Film, is_hexagonal, still
from life.pictures.motion import animation
from life.pictures.options import Options, check_format
from life.pictures.scale import frame_around
from life.tasks import Task, stage
from life.world import World


class Picture(NamedTuple):
    data: bytes
    notes: list[Message]


def render(world: World, format_name: str, options: Options, area: Rect | None) -> Task[Picture]:
    check_format(format_name)
    if area and min(area.width, area.height) < 1:
        raise LifeError("picture.area", area=",".join(map(str, area)))
    frame = area and frame_around(area, hexagonal=is_hexagonal(world))
    if format_name == "gif":
        film = yield from stage(animation(world, options, frame), 0, 0.4)
        data = yield from stage(_encode(film, "gif", duration=options.delay, loop=0), 0.4, 1)
    elif format_name == "png":
        data = yield from _encode(film := still(world, options, frame), "png")
    else:
        data = (yield from svg.write(film := still(world, options, frame))).encode()
    return Picture(data, film.notes())


def _encode(film: Film, format_name: str, **settings: int) -> Task[bytes]:
    try:
        from PIL import Image
    except ImportError:
        raise LifeError("picture.noPillow") from None
    images, count = [], len(film.shots)
    for index, shot in enumerate(film.shots):
        pixels = yield from stage(film.pixels(index), index / count, (index + 1) / count)
        images.append(Image.frombytes("P", (shot.window.width, shot.window.height), pixels))
        images[-1].putpalette(film.palette.channels)
    file = io.BytesIO()
    images[0].save(file, format_name, save_all=count > 1, append_images=images[1:], **settings)
    return file.getvalue()
