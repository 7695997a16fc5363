"""How much room text takes. It is reckoned without a font, so that a picture has the same size and
the same line breaks in the page, from the command and as SVG."""

import re
from functools import lru_cache
from unicodedata import east_asian_width

LINE_HEIGHT = 1.25

_UNPRINTABLE = re.compile("[\0-\t\v-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDTHS = {
    **dict.fromkeys(" iIjl.,:;'!|", 0.28),
    **dict.fromkeys("frt1()[]/-", 0.41),
    **dict.fromkeys("mwM%жмфшщыюДФМ", 0.87),
    **dict.fromkeys("W@ЖШЩЫЮ№—…←→↔", 1.03),
}
"""In ems: about those of Inter's semibold."""


def drawable(text: str) -> str:
    """With a space for each control character but the line feed, and for all that XML refuses."""
    return _UNPRINTABLE.sub(" ", text)


@lru_cache(maxsize=1024)
def _letter_width(letter: str) -> float:
    usual = 1.2 if east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.61
    return _WIDTHS.get(letter, usual)


@lru_cache(maxsize=4096)
def measure(text: str) -> tuple[float, float]:
    """Its width and height, in ems."""
    lines = text.split("\n")
    return max(sum(map(_letter_width, line)) for line in lines), len(lines) * LINE_HEIGHT


def wrapped(text: str, ems: float) -> str:
    r"""With no line wider than this. Only a word that is wider by itself is broken.

    >>> wrapped("a glider gun\nfires", 4)
    'a glider\ngun\nfires'
    """
    lines = []
    for rest in text.split("\n"):
        while (count := _letters_within(rest, ems)) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end].rstrip(" "))
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return "\n".join(lines)


def _letters_within(line: str, ems: float) -> int:
    """One at least."""
    for count, letter in enumerate(line):
        if (ems := ems - _letter_width(letter)) < 0:
            return max(1, count)
    return len(line)
