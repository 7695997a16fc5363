"""Arguments, and the turning of errors into one line and an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from life.cli import analysis, check, patterns, pictures, script, site
from life.errors import LifeError

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """A wrong argument is bad input like any other: one line, and exit 1."""
        self.exit(1, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="life", description="Life Lab: Conway's Game of Life and its relatives.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (site, patterns, analysis, pictures, check, script):
        module.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        status: int | None = options.command(options)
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
    return status or 0


def _fail(message: str, status: int = 1) -> int:
    print(f"life: {message}", file=sys.stderr)
    return status
