"""The pattern that a command works on."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from life import limits
from life.cli.progress import finish_showing
from life.errors import Message
from life.formats import reading
from life.formats.draft import Reading
from life.formats.link import fragment_in


def add_arguments(parser: ArgumentParser, name: str = "FILE", *, optional: bool = False) -> None:
    what = "a pattern file, a share link, or - for standard input"
    parser.add_argument("file", metavar=name, nargs="?" if optional else None, help=what)


def read(options: Namespace, notation: str | None = None) -> Reading:
    name: str = options.file
    source: str | bytes
    if fragment_in(name) or name.startswith(("http://", "https://")):
        source = name
    elif name == "-":
        source = sys.stdin.buffer.read(limits.TEXT_BYTES + 1)
    else:
        with Path(name).open("rb") as file:
            source = file.read(limits.TEXT_BYTES + 1)
    result = finish_showing("Reading", reading.read(source, notation))
    for notice in result.notices:
        warn(notice)
    return result


def warn(notice: Message) -> None:
    print(f"life: note: {notice}", file=sys.stderr)
