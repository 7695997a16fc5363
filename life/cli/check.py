"""`life check`."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from life import limits
from life.cli import Commands
from life.errors import LifeError

_LONGEST_TIME_LIMIT = 3600


def register(commands: Commands) -> None:
    parser = commands.add_parser("check", help="check solutions of the gameOfLife exercise")
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="Python source, a notebook, a folder, a zip, or - for standard input",
    )
    parser.add_argument(
        "--function",
        default="gameOfLife",
        metavar="NAME",
        help="the function to check; default: %(default)s",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the report as JSON")
    form.add_argument("--csv", action="store_true", help="print a table for a spreadsheet")
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=limits.CHECK_SECONDS,
        metavar="SECONDS",
        help="processor time for each solution; default: %(default)s",
    )
    parser.set_defaults(command=check)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= _LONGEST_TIME_LIMIT:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number above 0 and up to {_LONGEST_TIME_LIMIT}")


def check(options: Namespace) -> int:
    from life.cli import classroom
    from life.lesson.submissions import check_name, is_zip

    check_name(options.function)
    file, *others = options.files
    if others or options.csv or is_zip(file) or (file != "-" and Path(file).is_dir()):
        return classroom.mark(options)
    return _check_one(file, options)


def _check_one(file: str, options: Namespace) -> int:
    from life.cli.verdicts import Verdict
    from life.lesson import checker
    from life.lesson.child import Child
    from life.lesson.submissions import source_in

    name, seconds = options.function, options.time_limit
    data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    try:
        source = source_in(file, data)
    except LifeError as error:
        source, report = "", checker.Report(problem="syntax-error", error=str(error))
    else:
        with Child(source, name, seconds, Path(file)) as child:
            report = checker.check(child)
    verdict = Verdict(file, source, report, name, seconds)
    print(json.dumps(verdict.to_json()) if options.json else verdict.to_text())
    return 0 if report.passed else 1
