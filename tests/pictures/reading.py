"""Getting the cells back out of a picture, with none of the renderer's help."""

import io
import re
from xml.etree import ElementTree

from PIL import Image, ImageDraw, ImageSequence


def frames_of(data):
    """A GIF's frames, or a PNG's only one."""
    with Image.open(io.BytesIO(data)) as image:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def dark_cells(image, side):
    """The squares of a black-on-white picture whose middles are black, counted from its corner."""
    return {
        (x // side, y // side)
        for y in range(side // 2, image.height, side)
        for x in range(side // 2, image.width, side)
        if image.getpixel((x, y)) == (0, 0, 0)
    }


def dark_box(image):
    return image.convert("L").point(lambda grey: 255 * (grey == 0)).getbbox()


def shape_in(image, side):
    """The black cells of a picture with grid lines, wherever they lie, moved to the origin."""
    return dark_cells(image.crop(dark_box(image)), side)


def shape_of(pattern):
    return set(pattern.shift(-pattern.bounds.x, -pattern.bounds.y))


def drawn_svg(text):
    """The background and the filled paths of an SVG picture, which have only straight lines."""
    root = ElementTree.fromstring(text)
    size = int(root.get("width")), int(root.get("height"))
    image = Image.new("RGB", size, root.find("{*}rect").get("fill"))
    for path in root.findall("{*}path[@fill]"):
        for outline in path.get("d").split("z")[:-1]:
            ImageDraw.Draw(image).polygon(list(_corners(outline)), path.get("fill"))
    return image


def _corners(outline):
    x = y = 0
    for command, digits in re.findall(r"([Mhvl])([^Mhvl]+)", outline):
        numbers = [int(number) for number in re.findall(r"-?\d+", digits)]
        numbers = {"h": [*numbers, 0], "v": [0, *numbers]}.get(command, numbers)
        for dx, dy in zip(numbers[::2], numbers[1::2], strict=True):
            x, y = x + dx, y + dy
            yield x, y
