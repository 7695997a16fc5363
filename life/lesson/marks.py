"""A class's marks as a table for a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from life.errors import printable
from life.formats.spreadsheet import as_text


class MarkedFile(NamedTuple):
    file: str
    passed: bool
    problem: str
    mistake: str
    message: str


def to_csv(files: Iterable[MarkedFile]) -> str:
    table = csv.writer(text := io.StringIO(), lineterminator="\n")
    table.writerow(MarkedFile._fields)
    for file, passed, *words in files:
        cells = (file, "true" if passed else "false", *words)
        table.writerow(as_text(printable(cell)) for cell in cells)
    return text.getvalue()
