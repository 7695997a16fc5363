"""What `life check` says of one solution."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import zip_longest
from typing import Any

from life.errors import catalogue, printable
from life.lesson.checker import Report
from life.lesson.matrices import Matrix

_MOST_LINES = 5


def say(key: str, /, **details: object) -> str:
    return catalogue("en")[f"learn.{key}"].format(**details)


@dataclass
class Verdict:
    file: str
    source: str
    report: Report
    name: str
    """The function's."""
    seconds: float

    def sentences(self) -> list[str]:
        """The finding, then its reasons, then what was repaired."""
        return [self._headline(), *self._reasons(), *self._notes()]

    def fault(self) -> str:
        """Where the code stopped, and Python's message."""
        line = self.report.line and say("line", line=self.report.line)
        return ": ".join(filter(None, [line or "", self.report.error]))

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self.report) | {"message": " ".join(self.sentences())}
        return {name: it for name, it in fields.items() if it or name not in ("repairs", "hint")}

    def to_text(self) -> str:
        # The code's own words must not steer the teacher's terminal.
        return printable("\n\n".join(self._paragraphs()), keep="\n\t")

    def _headline(self) -> str:
        if self.report.passed:
            return say("passed", count=f"{self.report.boards:,}")
        return say(f"problem.{self.report.problem}", seconds=f"{self.seconds:g}", name=self.name)

    def _reasons(self) -> Iterator[str]:
        report = self.report
        if hint := report.hint:
            yield say(f"hint.{hint['kind']}", **hint)
        if cell := report.cell:
            form = "one" if cell["count"] == 1 else "other"
            neighbours = say(f"neighbours.{form}", **cell)
            yield say(f"fate.{cell['fate']}", neighbours=neighbours, **cell)
            yield say("instead", **cell)
        for name in filter(None, [report.mistake, *report.also]):
            yield f"{say(f'mistake.{name}')} ({name}). {say(f'advice.{name}')}"

    def _notes(self) -> Iterator[str]:
        for kind, lines in self.report.repairs.items():
            listed = ", ".join(map(str, lines[:_MOST_LINES])) + ("…" if lines[_MOST_LINES:] else "")
            where = say("lines" if lines[1:] else "line", line=listed)
            yield f"{where}: {say(f'repair.{kind}')}"

    def _paragraphs(self) -> Iterator[str]:
        report, file = self.report, printable(self.file)
        headline, *rest = self.sentences()
        yield f"{'PASS' if report.passed else 'FAIL'} {file}: {headline}"
        if report.line:
            code = "".join(self.source.split("\n")[report.line - 1 : report.line]).strip()
            yield f"{file}:{report.line}: {code[:200]}"
        if report.error:
            yield report.error
        if report.board:
            shown = {"board": report.board, "expected": report.expected, "actual": report.actual}
            yield _side_by_side({title: rows for title, rows in shown.items() if rows is not None})
        yield from rest
        if report.output and not report.passed:
            yield "\n".join(["It printed:", *report.output.splitlines()[:20]])


def _side_by_side(matrices: dict[str, Matrix]) -> str:
    columns = [
        [title, *(" ".join(map(str, row)) for row in rows)] for title, rows in matrices.items()
    ]
    widths = [max(map(len, column)) + 4 for column in columns]
    return "\n".join(
        "  " + "".join(map(str.ljust, line, widths)).rstrip()
        for line in zip_longest(*columns, fillvalue="")
    )
