"""The solutions among the files that a class has handed in."""

import keyword
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import Self

from life import limits
from life.errors import LifeError, Message
from life.formats.python import text_of
from life.lesson import notebooks
from life.library import archive
from life.tasks import Task

_CLUTTER = re.compile(r"(^|/)(\.[^./]|(__pycache__|__MACOSX|site-packages|venv)(/|$))")
_CODE, _WORDS = (".py", ".ipynb"), (".txt", ".md")
_NESTED_ZIPS = 2
"""A course's zip may hold a zip from each learner."""


@dataclass
class Submission:
    file: str
    source: str | None = None
    fault: Message | None = None
    """Why it could not be read."""

    @classmethod
    def unreadable(cls, file: str, error: OSError) -> Self:
        return cls(file, fault=Message("error.learn.unreadable", cause=error.strerror))

    @property
    def is_solution(self) -> bool:
        return self.source is not None or self.fault is not None


def check_name(function: str) -> None:
    if not function.isidentifier() or keyword.iskeyword(function):
        raise LifeError("learn.name", name=function)


def check_amount(files: int, letters: int) -> None:
    if files > limits.CLASS_FILES or letters > limits.CLASS_LETTERS:
        most, megabytes = limits.CLASS_FILES, limits.CLASS_LETTERS >> 20
        raise LifeError("learn.tooMany", most=most, megabytes=megabytes)


def place(file: str) -> str:
    """Sorts names as a register does: whatever the case, with 2 before 10, and yo among ye."""
    name = unicodedata.normalize("NFC", file).casefold().replace("\u0451", "\u0435")
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def gathered(submissions: Iterable[Submission]) -> Task[list[Submission]]:
    found, letters = [], 0
    for submission in submissions:
        found.append(submission)
        letters += len(submission.source or "")
        check_amount(len(found), letters)
        yield 0
    return sorted(found, key=lambda it: place(it.file))


def may_hold_code(file: str) -> bool:
    return file.lower().endswith((*_CODE, *_WORDS, ".zip"))


def is_clutter(path: str) -> bool:
    """What systems and tools leave in a folder of their own accord."""
    return bool(_CLUTTER.search(path))


def is_zip(file: str) -> bool:
    return file.lower().endswith(".zip")


def source_in(file: str, data: bytes) -> str:
    if len(data) > limits.SCRIPT_BYTES:
        raise LifeError("learn.tooLong", megabytes=limits.SCRIPT_BYTES >> 20)
    if (text := text_of(data)) is None:
        raise LifeError("learn.notText")
    return notebooks.source_of(text) if file.lower().endswith(".ipynb") else text


def found_in(
    file: str, read: Callable[[], bytes], *, is_chosen: bool = False, zips: int = _NESTED_ZIPS
) -> Iterator[Submission]:
    """A file's own solution, or those in a zip. One that `is_chosen` may have any name."""
    suffix = PurePosixPath(file).suffix.lower()
    try:
        if is_zip(file) and zips:
            listed = archive.listing(data := read())
            for info in listed:
                if not is_clutter(info.filename):
                    member = partial(archive.content, data, info)
                    yield from found_in(f"{file}/{info.filename}", member, zips=zips - 1)
        elif is_chosen or suffix in _CODE:
            yield Submission(file, source_in(file, read()))
        elif suffix in _WORDS and re.search(r"\bdef\s+\w+\s*\(", text := source_in(file, read())):
            yield Submission(file, text)
        else:
            yield Submission(file)
    except LifeError as error:
        yield Submission(file, fault=error.message)
    except OSError as error:
        yield Submission.unreadable(file, error)
