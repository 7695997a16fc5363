"""`life run` and `life link`."""

import atexit
import gc
import json
import os
from argparse import SUPPRESS, Namespace
from pathlib import Path

from life import api, limits
from life.cli import Commands, site, source
from life.cli.console import finish_showing, note
from life.engines import choice, pool
from life.engines.running import parse_generations, summary
from life.errors import LifeError, Message
from life.formats import pasting, rule_files, saving, writing
from life.formats.runs import can_list
from life.rules.rule import file_text
from life.world import World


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
        "--rule", action="append", default=[], metavar="R", help="in place of the file's"
    )
    # Programs rely on these as short for --rule-file, and --rule would make them ambiguous.
    linking.add_argument(
        "--r", "--ru", "--rul", dest="rule_file", action="append", type=Path, help=SUPPRESS
    )
    linking.add_argument(
        "--base-url",
        metavar="URL",
        help=f"default: the address in life-lab.toml, or else {site.LOCAL_URL}",
    )
    linking.set_defaults(command=link)


def run(options: Namespace) -> None:
    # Python's last collection would take a large board apart, for memory that is about to go.
    atexit.register(gc.freeze)
    generations = parse_generations(options.generations)
    output = Path(options.output) if options.output not in (None, "-") else None
    asked_format = options.to or (output and source.format_of(output))
    if asked_format:
        writing.check_format(asked_format)
    if output:
        saving.check_writable(output)
    opened = source.read(options, options.rule)

    def write(world: World) -> None:
        source.write(world, output, asked_format or _same_format(opened.format, world))

    if not (generations or options.json or _may_refuse(options.engine, opened.world)):
        write(opened.world)  # To start an engine takes longer than most conversions.
        return
    with pool.borrow(opened.world, options.engine) as engine:
        finish_showing("Running", pasting.run_for(engine, opened.world, generations))
        if output or not options.json:
            write(engine.snapshot())
        if options.json:
            print(json.dumps(summary(engine, opened.world)))


def _same_format(read_as: str, world: World) -> str:
    """Programs read this output, so it is RLE wherever that is possible, and not just suited."""
    if read_as in writing.WRITERS:
        return read_as
    return "rle" if can_list(world.pattern) else "mc"


def _may_refuse(engine: str, world: World) -> bool:
    """Whether loading could fail: a named engine may be missing, and a rule's table too large."""
    return engine != choice.DEFAULT or bool(file_text(world.rule))


def link(options: Namespace) -> None:
    notation = None
    for value in options.rule:
        if _is_rule_path(value):
            options.rule_file.append(Path(value))
        else:
            notation = value
    base_url = site.base_url() if options.base_url is None else options.base_url
    url = api.share_link(source.read(options, notation).world, base_url)
    if len(url) > limits.COMFORTABLE_LINK:
        note(Message("notice.longLink", length=len(url)))
    print(url)


def _is_rule_path(value: str) -> bool:
    """Programs give `life link --rule` a path too, as short for --rule-file."""
    try:
        rule_files.parse_notation(value)
    except LifeError:
        # Path would raise on a long notation.
        return value.endswith(".rule") or os.path.exists(value)  # noqa: PTH110
    return False
