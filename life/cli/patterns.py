"""`life run` and `life link`."""

import json
from argparse import Namespace
from pathlib import Path

from life import api, limits
from life.cli import site, source
from life.cli.arguments import Commands
from life.cli.progress import finish_showing
from life.engines import choice
from life.engines.running import parse_generations, run_for, summary
from life.errors import Message
from life.formats import writing
from life.formats.runs import can_list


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
    asked_format = options.to or (output and source.format_of(output))
    if asked_format:
        writing.check_format(asked_format)
    opened = source.read(options, options.rule)

    engine = choice.start(options.engine, opened.world)
    finish_showing("Running", run_for(engine, generations))

    if output or not options.json:
        world = engine.snapshot()
        fallback = "rle" if can_list(world.pattern) else "mc"
        same_format = opened.format if opened.format in writing.WRITERS else fallback
        source.write(world, output, asked_format or same_format)
    if options.json:
        print(json.dumps(summary(engine, opened.world)))


def link(options: Namespace) -> None:
    url = api.share_link(source.read(options).world, options.base_url)
    if len(url) > limits.COMFORTABLE_LINK:
        source.warn(Message("notice.longLink", length=len(url)))
    print(url)
