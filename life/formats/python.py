"""Python source as people save it."""

import re

from life.errors import LifeError
from life.formats.text import WINDOWS_CODE_PAGES, characters

_CODING = re.compile(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)", re.ASCII)


def text_of(data: bytes) -> str | None:
    """A script or one of its files as the editor holds it, or None if it is not text."""
    declared = _CODING.match(data.decode("latin-1"))
    code_pages = [declared[2]] if declared and "utf" not in declared[2].lower() else None
    try:
        text = characters(data, code_pages or WINDOWS_CODE_PAGES)
    except LifeError:
        return None
    except (ValueError, LookupError):  # What it declares is not the name of an encoding.
        return text_of(_CODING.sub(r"\1utf-8", data.decode("latin-1")).encode("latin-1"))
    # It will be saved as UTF-8, so it must no longer claim to be anything else.
    return None if "\0" in text else _CODING.sub(r"\1utf-8", re.sub(r"\r\n?", "\n", text))
