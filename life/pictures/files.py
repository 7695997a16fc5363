"""Pictures as files, outside the page. The page has the canvas and gifenc in place of Pillow."""

import io
from contextlib import closing
from typing import NamedTuple

from life.errors import LifeError, Message
from life.geometry import Rect
from life.pictures import svg
from life.pictures.options import Options, check_format
from life.pictures.picture import Picture, animation, is_hexagonal, still
from life.pictures.scale import scene_around
from life.tasks import Task, stage
from life.world import World


class PictureFile(NamedTuple):
    data: bytes
    notes: list[Message]


def render(
    world: World, format_name: str, options: Options, area: Rect | None
) -> Task[PictureFile]:
    check_format(format_name)
    if area and min(area.width, area.height) < 1:
        raise LifeError("picture.area", area=",".join(map(str, area)))
    scene = area and scene_around(area, hexagonal=is_hexagonal(world))
    if format_name == "gif":
        picture = yield from stage(animation(world, options, scene), 0, 0.4)
        duration = picture.film.delays(options.delay) if picture.film.holds else options.delay
        data = yield from stage(_encode(picture, "gif", duration=duration, loop=0), 0.4, 1)
    elif format_name == "png":
        data = yield from _encode(picture := still(world, options, scene), "png")
    else:
        data = (yield from svg.write(picture := still(world, options, scene))).encode()
    return PictureFile(data, picture.notes(is_animated=format_name == "gif"))


def _encode(picture: Picture, format_name: str, **settings: object) -> Task[bytes]:
    try:
        from PIL import Image

        from life.pictures import pillow_notes
    except ImportError:
        raise LifeError("picture.noPillow") from None
    images, count = [], len(picture.film.times)
    with closing(picture):
        for index, after in enumerate(picture.film.times):
            pixels = yield from stage(picture.pixels(after), index / count, (index + 1) / count)
            image = cells = Image.frombytes("P", picture.size, pixels)
            cells.putpalette(picture.palette.channels)
            if picture.has_notes:
                image = pillow_notes.with_notes(cells, picture, index)
                image = pillow_notes.in_colours_of(cells, image) if format_name == "gif" else image
            images.append(image)
    file = io.BytesIO()
    images[0].save(file, format_name, save_all=count > 1, append_images=images[1:], **settings)
    return file.getvalue()
