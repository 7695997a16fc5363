"""Arguments, and the turning of errors into one line and an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from life.cli import patterns, site
from life.engines import choice
from life.errors import LifeError
from life.formats.writing import WRITERS

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """A wrong argument is bad input like any other: one line, and exit 1."""
        self.exit(1, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="life", description="Life Lab: Conway's Game of Life and its relatives.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    source_help = "a pattern file, a share link, or - for standard input"

    serve = commands.add_parser("serve", help="open the app on this computer")
    serve.add_argument("--port", type=int, metavar="N", help="default: 8000, or any free port")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    serve.set_defaults(command=site.serve)

    build = commands.add_parser("build", help="write the static site")
    build.add_argument("directory", metavar="DIR")
    build.set_defaults(command=site.build)

    run = commands.add_parser("run", help="advance a pattern, or convert it")
    run.add_argument("file", metavar="FILE", help=source_help)
    run.add_argument(
        "-g", "--generations", default="1", metavar="N", help="such as 100, 1e9 or 2^40; default: 1"
    )
    run.add_argument("--rule", metavar="R", help="in place of the file's, such as B36/S23:T64,64")
    run.add_argument(
        "--engine", default=choice.DEFAULT, metavar="E", help=f"one of {', '.join(choice.ENGINES)}"
    )
    run.add_argument("-o", "--output", metavar="OUT", help="write a file, by its extension")
    run.add_argument("--to", metavar="FORMAT", help=f"one of {', '.join(WRITERS)}")
    run.add_argument("--json", action="store_true", help="print a summary in place of the pattern")
    run.set_defaults(command=patterns.run)

    link = commands.add_parser("link", help="print a share link")
    link.add_argument("file", metavar="FILE", help=source_help)
    link.add_argument(
        "--base-url", default=site.LOCAL_URL, metavar="URL", help="default: %(default)s"
    )
    link.set_defaults(command=patterns.link)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep Python's last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except LifeError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _fail(str(LifeError("memory")))
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    return 0


def _fail(message: str, status: int = 1) -> int:
    print(f"life: {message}", file=sys.stderr)
    return status
