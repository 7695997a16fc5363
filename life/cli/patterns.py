"""`life run` and `life link`."""

import gzip
import json
import sys
from argparse import Namespace
from pathlib import Path

from life import api, limits
from life.cli.progress import finish_showing
from life.engines import choice
from life.engines.running import parse_generations, run_for, summary
from life.errors import LifeError, Message
from life.formats import reading, writing
from life.formats.draft import Reading
from life.formats.link import fragment_in
from life.formats.runs import can_list


def run(options: Namespace) -> None:
    generations = parse_generations(options.generations)
    output = Path(options.output) if options.output not in (None, "-") else None
    asked_format = options.to or (output and _format_of(output))
    if asked_format:
        writing.check_format(asked_format)
    source = _read(options.file, options.rule)

    engine = choice.start(options.engine, source.world)
    finish_showing("Running", run_for(engine, generations))

    if output or not options.json:
        world = engine.snapshot()
        fallback = "rle" if can_list(world.pattern) else "mc"
        same_format = source.format if source.format in writing.WRITERS else fallback
        text = finish_showing("Writing", writing.write(world, asked_format or same_format))
        if output:
            data = text.encode()
            output.write_bytes(gzip.compress(data) if output.suffix.lower() == ".gz" else data)
        else:
            sys.stdout.buffer.write(text.encode())
    if options.json:
        print(json.dumps(summary(engine, source.world)))


def link(options: Namespace) -> None:
    url = api.share_link(_read(options.file).world, options.base_url)
    if len(url) > limits.COMFORTABLE_LINK:
        _warn(Message("notice.longLink", length=len(url)))
    print(url)


def _format_of(path: Path) -> str:
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if extension not in writing.EXTENSIONS:
        raise LifeError("export.extension", file=path, known=", ".join(writing.EXTENSIONS))
    return writing.EXTENSIONS[extension]


def _read(name: str, notation: str | None = None) -> Reading:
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
        _warn(notice)
    return result


def _warn(notice: Message) -> None:
    print(f"life: note: {notice}", file=sys.stderr)
