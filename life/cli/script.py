"""`life script`."""

import re
from argparse import ArgumentTypeError, Namespace

from life.cli import Commands, source


def register(commands: Commands) -> None:
    scripting = commands.add_parser("script", help="run a Python script, Golly's kind included")
    scripting.add_argument("script", metavar="FILE.py")
    source.add_arguments(scripting, "PATTERN", optional=True)
    scripting.add_argument(
        "-o", "--output", metavar="OUT", help="write the final board: a file, or - to print it"
    )
    scripting.add_argument(
        "--select",
        type=_selection,
        metavar="AREA",
        help="start with a selection: all, or as in --select=-5,-5,20,10 (x, y, width, height)",
    )
    scripting.set_defaults(command=script)


def _selection(text: str) -> str:
    if not re.fullmatch(r"all|(-?\d+,){2}[1-9]\d*,[1-9]\d*", text):
        raise ArgumentTypeError("must be all, or X,Y,WIDTH,HEIGHT")
    return text


def script(options: Namespace) -> int:
    from life.cli import terminal

    return terminal.run_script(options)
