"""Reads a class's files, and writes its marks. The solutions themselves run in the sandbox."""

from typing import NamedTuple

from life import limits
from life.app.protocol import Area, Timing, question
from life.lesson import marks, submissions
from life.lesson.submissions import Submission
from life.tasks import Task


class Sifted(NamedTuple):
    wanted: list[str]
    others: list[str]
    most_bytes: int
    """No more of a file need be read."""


class Ops(Area):
    @question(Timing.AT_ONCE)
    def sift(self, files: list[str], function: str) -> Sifted:
        """Which files are worth reading, in the order of their rows."""
        submissions.check_name(function)
        kept = sorted((it for it in files if not submissions.is_clutter(it)), key=submissions.place)
        submissions.check_amount(len(kept), 0)
        wanted = [file for file in kept if submissions.may_hold_code(file)]
        others = [file for file in kept if not submissions.may_hold_code(file)]
        return Sifted(wanted, others, limits.ZIP_BYTES + 1)

    @question(Timing.BETWEEN_STEPS)
    def read(self, file: str, data: bytes) -> Task[list[Submission]]:
        return (yield from submissions.gathered(submissions.found_in(file, lambda: data)))

    @question(Timing.AT_ONCE)
    def csv(self, rows: list[marks.MarkedFile]) -> str:
        return marks.to_csv(rows)
