"""Errors and notices. Each is a key into the catalogues, so the page can say it in any language."""

import json
import re
from functools import cache
from importlib import import_module
from operator import index
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = ("en", "ru")
_LONGEST_DETAIL = 120
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_EXACT_FLOATS = 2**53
"""Above this, a float is seldom the number that was written."""


@cache
def catalogue(language: str) -> dict[str, str]:
    """All the text of one language. Its folder has a file for each part of the product."""
    import_module("life.locales")  # In the browser, this fetches the folder.
    parts = [json.loads(path.read_text("utf-8")) for path in (LOCALES / language).glob("*.json")]
    return dict(sorted(entry for part in parts for entry in part.items()))


def printable(text: str, keep: str = "") -> str:
    """With an escape for each character that would not show as itself, except those to keep."""
    return "".join(c if c.isprintable() or c in keep else repr(c)[1:-1] for c in text)


def without_controls(text: str) -> str:
    """With escapes in place of the characters that steer a terminal. Tabs and lines stay."""
    return _CONTROL.sub(lambda found: printable(found[0]), text)


def _excerpt(detail: object) -> str:
    """Details often quote a stranger's file: keep them short and free of terminal controls."""
    text = str(detail)
    if len(text) > _LONGEST_DETAIL:
        text = text[:_LONGEST_DETAIL] + "…"
    return printable(text)


class Message:
    """A sentence from the catalogue, with the values for its blanks."""

    def __init__(self, key: str, /, **details: object) -> None:
        self.key = key
        self.details = {name: _excerpt(detail) for name, detail in details.items()}

    def __str__(self) -> str:
        return catalogue("en")[self.key].format(**self.details)


class LifeError(ValueError):
    """Bad input or a limit reached. `str(error)` names the cause in English."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        self.message = Message(f"error.{key}", **details)

    def __str__(self) -> str:
        return str(self.message)


class LifeWarning(UserWarning):
    """Something worth knowing about work that went ahead, such as cells left off a board."""


def whole_number(name: str, value: Any) -> int:
    """A caller's number as Python's own `int`, which grows where NumPy's would overflow.

    >>> whole_number("generations", 1e3)
    1000
    """
    try:
        return index(value)
    except TypeError:
        if not (hasattr(value, "is_integer") and value.is_integer()):
            raise TypeError(f"{name} must be a whole number, not {_excerpt(repr(value))}") from None
    if abs(value) > _EXACT_FLOATS:
        raise TypeError(f"{name} must be an int, such as 10**30: {value} is too large to be exact")
    return int(value)
