"""Arguments, and the turning of errors into one line and an exit status."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from life import __version__
from life.cli import analysis, check, console, patterns, pictures, script, search, site
from life.errors import LifeError

_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """A wrong argument is bad input like any other: one line, and exit 1."""
        console.tell(f"{self.prog}: {message} (see {self.prog} --help)")
        self.exit(1)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()  # Help that could not be printed is a failure too.
        super().exit(status, message)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="life", description="Life Lab: Conway's Game of Life and its relatives.")
    parser.add_argument("--version", action="version", version=f"life {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (site, patterns, analysis, search, pictures, check, script):
        module.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    console.prepare()
    try:
        options = _parser().parse_args(arguments)
        with console.warnings_as_notes():
            status: int | None = options.command(options)
        sys.stdout.flush()
    except BrokenPipeError:
        return 1  # The reader, such as `head`, has had enough.
    except LifeError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _fail(str(LifeError("memory")))
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    finally:
        console.flush_or_drop(sys.stdout)
    return status or 0


def _fail(message: str, status: int = 1) -> int:
    console.tell(f"life: {message}")
    return status
