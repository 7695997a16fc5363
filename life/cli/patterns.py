"""`life run` and `life link`."""

import gzip
import json
import sys
from argparse import Namespace
from pathlib import Path

from life import api, limits
from life.cli import site, source
from life.cli.arguments import Commands
from life.cli.progress import finish_showing
from life.engines import choice
from life.engines.running import parse_generations, run_for, summary
from life.errors import LifeError, Message
from life.formats import writing
from life.formats.runs import can_list
from life.rules.rule import file_text


def register(commands: Commands) -> None:
    running = commands.add_parser("run", help="advance a pattern, or convert it")
    source.add_arguments(running)
    running.add_argument(
        "-g", "--generations", default="1", metavar="N", help="such as 100, 1e9 or 2^40; default: 1"
    )
    running.add_argument(
        "--rule", metavar="R", help="in place of the file's, such as B36/S23:T64,64"
    )
    running.add_argument(
        "--engine", default=choice.DEFAULT, metavar="E", help=f"one of {', '.join(choice.ENGINES)}"
    )
    running.add_argument("-o", "--output", metavar="OUT", help="write a file, by its extension")
    running.add_argument("--to", metavar="FORMAT", help=f"one of {', '.join(writing.WRITERS)}")
    running.add_argument(
        "--json", action="store_true", help="print a summary in place of the pattern"
    )
    running.set_defaults(command=run)

    linking = commands.add_parser("link", help="print a share link")
    source.add_arguments(linking)
    linking.add_argument(
        "--base-url", default=site.LOCAL_URL, metavar="URL", help="default: %(default)s"
    )
    linking.set_defaults(command=link)


def run(options: Namespace) -> None:
    generations = parse_generations(options.generations)
    output = Path(options.output) if options.output not in (None, "-") else None
    asked_format = options.to or (output and _format_of(output))
    if asked_format:
        writing.check_format(asked_format)
    opened = source.read(options, options.rule)

    engine = choice.start(options.engine, opened.world)
    finish_showing("Running", run_for(engine, generations))

    if output or not options.json:
        world = engine.snapshot()
        fallback = "rle" if can_list(world.pattern) else "mc"
        same_format = opened.format if opened.format in writing.WRITERS else fallback
        name = asked_format or same_format
        text = finish_showing("Writing", writing.write(world, name))
        if name in writing.CELLS_ONLY and file_text(world.rule):
            source.warn(Message("notice.ruleNotKept", rule=world.rule))
        if output:
            data = text.encode()
            output.write_bytes(gzip.compress(data) if output.suffix.lower() == ".gz" else data)
        else:
            sys.stdout.buffer.write(text.encode())
    if options.json:
        print(json.dumps(summary(engine, opened.world)))


def link(options: Namespace) -> None:
    url = api.share_link(source.read(options).world, options.base_url)
    if len(url) > limits.COMFORTABLE_LINK:
        source.warn(Message("notice.longLink", length=len(url)))
    print(url)


def _format_of(path: Path) -> str:
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    if extension not in writing.EXTENSIONS:
        raise LifeError("export.extension", file=path, known=", ".join(writing.EXTENSIONS))
    return writing.EXTENSIONS[extension]
