"""`life check`."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from importlib.util import decode_source
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from life import limits
from life.cli import Commands
from life.errors import catalogue, printable

if TYPE_CHECKING:
    from life.lesson.checker import Report
    from life.lesson.matrices import Matrix

_LONGEST_TIME_LIMIT = 3600


def register(commands: Commands) -> None:
    parser = commands.add_parser("check", help="check a solution of the gameOfLife exercise")
    parser.add_argument("file", metavar="FILE", help="Python source, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=limits.CHECK_SECONDS,
        metavar="SECONDS",
        help="for all boards together; default: %(default)s",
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
    path = Path(options.file)
    data = sys.stdin.buffer.read() if options.file == "-" else path.read_bytes()
    report, source = _check(data, path, options.time_limit)
    sentences = list(_sentences(report, options.time_limit))
    if options.json:
        print(json.dumps(asdict(report) | {"message": " ".join(sentences)}))
    else:
        text = "\n\n".join(_paragraphs(report, sentences, source, printable(options.file)))
        # The code's own words must not steer the teacher's terminal.
        print(printable(text, keep="\n\t"))
    return 0 if report.passed else 1


def _check(data: bytes, path: Path, seconds: float) -> tuple["Report", str]:
    from life.lesson import checker
    from life.lesson.child import Child
    from life.lesson.solution import Problem

    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        problem = Problem("syntax-error", error=f"The file is not UTF-8 text: {error}")
        return checker.report_problem(problem), ""
    with Child(seconds) as child:
        return checker.check(child.load(source, path), child.run), source


def _say(key: str, /, **details: object) -> str:
    return catalogue("en")[f"learn.{key}"].format(**details)


def _sentences(report: "Report", seconds: float) -> Iterator[str]:
    if report.passed:
        yield _say("passed", count=f"{report.boards:,}")
        return
    yield _say(f"problem.{report.problem}", seconds=f"{seconds:g}")
    if cell := report.cell:
        form = "one" if cell["count"] == 1 else "other"
        neighbours = _say(f"neighbours.{form}", **cell)
        yield _say(f"fate.{cell['fate']}", neighbours=neighbours, **cell)
        yield _say("instead", **cell)
    for name in filter(None, [report.mistake, *report.also]):
        yield f"{_say(f'mistake.{name}')} ({name}). {_say(f'advice.{name}')}"


def _paragraphs(report: "Report", sentences: list[str], source: str, file: str) -> Iterator[str]:
    yield f"{'PASS' if report.passed else 'FAIL'} {file}: {sentences[0]}"
    if report.line:
        code = "".join(source.split("\n")[report.line - 1 : report.line]).strip()
        yield f"{file}:{report.line}: {code[:200]}"
    if report.error:
        yield report.error
    if report.board:
        shown = {"board": report.board, "expected": report.expected, "actual": report.actual}
        yield _side_by_side({title: rows for title, rows in shown.items() if rows is not None})
    yield from sentences[1:]
    if report.output and not report.passed:
        yield "\n".join(["It printed:", *report.output.splitlines()[:20]])


def _side_by_side(matrices: dict[str, "Matrix"]) -> str:
    columns = [
        [title, *(" ".join(map(str, row)) for row in rows)] for title, rows in matrices.items()
    ]
    widths = [max(map(len, column)) + 4 for column in columns]
    return "\n".join(
        "  " + "".join(map(str.ljust, line, widths)).rstrip()
        for line in zip_longest(*columns, fillvalue="")
    )
