"""`life render`."""

import re
from argparse import Namespace
from pathlib import Path

from life.cli import Commands, source
from life.cli.console import finish_showing
from life.engines.running import parse_generations
from life.errors import LifeError, printable
from life.formats import pasting, saving
from life.geometry import Rect


def register(commands: Commands) -> None:
    parser = commands.add_parser("render", help="draw a pattern as PNG, SVG or animated GIF")
    source.add_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="OUT", help="a .png, .svg or .gif file")
    add("-g", "--generations", default="0", metavar="N", help="advance this far first; default: 0")
    add("--rule", metavar="R", help="in place of the file's, such as B36/S23:T64,64")
    add("--area", metavar="X,Y,W,H", help="these cells only; write --area=-5,-5,10,10 if X < 0")
    add("--size", type=int, metavar="PIXELS", help="the longer side, at most")
    add("--cell-size", type=int, metavar="PIXELS", help="in place of --size")
    add("--theme", default="light", metavar="T", help="light (the default), dark or print")
    add("--no-grid", dest="grid", action="store_false", help="leave out the lines between cells")
    add("--no-notes", dest="notes", action="store_false", help="leave out labels and captions")
    add("--frames", type=int, metavar="N", help="of a GIF; default: one period, or else 120")
    add("--step", default="1", metavar="N", help="generations a frame; default: 1")
    add("--fps", type=float, default=10, metavar="N", help="frames a second; default: 10")
    parser.set_defaults(command=render)


def render(options: Namespace) -> None:
    from life.pictures import files
    from life.pictures.options import FORMATS, Options

    output = Path(options.output)
    format_name = output.suffix.lower()[1:]
    if format_name not in FORMATS:
        known = ", ".join(f".{name}" for name in FORMATS)
        raise LifeError("picture.extension", file=output, known=known)
    names = ("size", "cell_size", "theme", "grid", "notes", "frames", "fps")
    chosen = {name: getattr(options, name) for name in names}
    look = Options(**chosen, step=parse_generations(options.step))
    area = None if options.area is None else _parse_area(options.area)
    generations = parse_generations(options.generations)
    saving.check_writable(output)

    world = source.read(options, options.rule).world
    if generations:
        world = finish_showing("Running", pasting.evolve(world, generations))
    picture = finish_showing("Drawing", files.render(world, format_name, look, area))
    saving.write_file(output, picture.data)
    print(f"{printable(str(output))}: {'; '.join(map(str, picture.notes))}")


def _parse_area(text: str) -> Rect:
    if not re.fullmatch(r"(?:\s*-?[0-9]{1,100}\s*,){4}", text + ","):
        raise LifeError("picture.area", area=text)
    return Rect(*map(int, text.split(",")))
