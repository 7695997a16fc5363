"""The pattern that a command works on, and the one that it writes."""

import gzip
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from life import limits
from life.cli.console import finish_showing, note
from life.errors import LifeError, without_controls
from life.formats import reading, rule_files, saving, writing
from life.formats.draft import Reading
from life.formats.link import fragment_in
from life.formats.text import file_content
from life.world import World


def add_arguments(parser: ArgumentParser, name: str = "FILE", *, optional: bool = False) -> None:
    what = "a pattern file, a share link, or - for standard input"
    parser.add_argument("file", metavar=name, nargs="?" if optional else None, help=what)
    add_rule_files(parser)


def add_rule_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rule-file",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="a .rule file, or a folder of them, for the rule that the pattern names",
    )


def rule_finder(options: Namespace) -> rule_files.Finder:
    return rule_files.first_of(*map(rule_files.at, options.rule_file))


@contextmanager
def missing_rule_explained() -> Iterator[None]:
    try:
        yield
    except LifeError as error:
        if error.message.key == "error.rule.missing":
            raise LifeError("rule.missingOption", rule=error.message.details["rule"]) from None
        raise


def read(options: Namespace, notation: str | None = None) -> Reading:
    name: str = options.file
    source: str | bytes
    if fragment_in(name) or name.startswith(("http://", "https://", "catagolue.hatsya.com/")):
        source = name
    elif name == "-":
        source = sys.stdin.buffer.read(limits.TEXT_BYTES + 1)
    else:
        source = file_content(Path(name))
    with missing_rule_explained():
        result = finish_showing("Reading", reading.read(source, notation, rule_finder(options)))
    for notice in result.notices:
        note(notice)
    return result


def format_of(path: Path) -> str:
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if extension not in writing.EXTENSIONS:
        raise LifeError("export.extension", file=path, known=", ".join(writing.EXTENSIONS))
    return writing.EXTENSIONS[extension]


def write(world: World, output: Path | None, format_name: str) -> None:
    """With no path, to standard output."""
    text = finish_showing("Writing", writing.write(world, format_name))
    for notice in writing.dropped(world, format_name, with_generation=False):
        note(notice)
    # Comments are a stranger's text, and a pipe often ends at a terminal.
    if not output or output.is_char_device() or output.is_fifo():
        text = without_controls(text)
    data = text.encode()
    if output:
        saving.write_file(output, gzip.compress(data) if output.suffix.lower() == ".gz" else data)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
