"""Going through a long text a stretch at a time, so that no search or copy holds up a slice."""

import re
from collections.abc import Callable, Iterator

from life.tasks import Task

_BLOCK = 1 << 14
_STRETCH = 1 << 16
"""Letters that even a slow expression gets through in a few milliseconds."""
_LONG_STRETCH = 1 << 19
"""The same for the libraries' own loops."""
_NEXT_FILLED_LINE = re.compile(r"[\s,;]{0,4096}.*+\n?")


def contains(text: str, word: str) -> Task[bool]:
    """`word in text`."""
    for start in range(0, len(text), _LONG_STRETCH):
        if start:
            yield 0
        end = start + _LONG_STRETCH
        # One letter is found many times as quickly as several.
        first = text.find(word[0], start, end)
        if first >= 0 and text.find(word, first, end + len(word)) >= 0:
            return True
    return False


def stretches(text: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where runs of whole lines start and end."""
    while start < len(text):
        end = text.find("\n", start + _STRETCH) + 1 or len(text)
        yield start, end
        start = end


def stretches_of_rows(text: str) -> Iterator[tuple[int, int]]:
    """The same, but a long line is cut too, just before a `$`."""
    for first, end in stretches(text):
        start = first
        while (cut := text.find("$", start + _LONG_STRETCH, end)) >= 0:
            yield start, cut
            start = cut
        yield start, end


def search(
    pattern: re.Pattern[str], text: str, start: int = 0, limit: int | None = None
) -> Task[re.Match[str] | None]:
    """The first match that starts before `limit`. The expression may look one letter back, and
    on to the next line that has more than spaces, commas and semicolons."""
    limit = len(text) if limit is None else limit
    for first, end in stretches(text, start):
        if first >= limit:
            break
        if first > start:
            yield 0
        if end == len(text):
            found = pattern.search(text, first)
            return found if found and found.start() < limit else None
        # First light's expressions take no end, so they get a copy.
        beyond, before = _NEXT_FILLED_LINE.match(text, end), max(0, first - 1)
        found = pattern.search(text[before : beyond.end() if beyond else end], first - before)
        if found and before + found.start() < min(end, limit):
            return pattern.match(text, before + found.start())
    return None


def run_end(pattern: re.Pattern[str], text: str, start: int = 0) -> Task[int]:
    """Where the match ends of an expression that repeats, and could stop after any line."""
    for first, end in stretches(text, start):
        if first > start:
            yield 0
        before = max(0, first - 1)
        found = pattern.match(text[before:end], first - before)
        if (reached := before + found.end() if found else first) < end:
            return reached
    return len(text)


def letters_end(pattern: re.Pattern[str], text: str, start: int = 0) -> Task[int]:
    """The same for one that could stop after any letter, and looks at most one letter on."""
    while True:
        found = pattern.match(text[start : start + _STRETCH + 1])
        length = found.end() if found else 0
        if length < _STRETCH:
            return start + length
        start += length
        yield 0


def substituted(
    pattern: re.Pattern[str],
    new: str | Callable[[re.Match[str]], str],
    text: str,
    cut: Callable[[str], Iterator[tuple[int, int]]] = stretches,
) -> Task[str]:
    """`pattern.sub(new, text)`, for an expression that keeps within the parts that `cut` gives."""
    parts, has_changed = [], False
    for start, end in cut(text):
        if len(text) > _STRETCH:
            yield 0
        parts.append(pattern.sub(new, part := text[start:end]))
        has_changed |= parts[-1] != part
    return "".join(parts) if has_changed else text


def blocks_of_lines(text: str) -> Iterator[tuple[str, float]]:
    """A few milliseconds' reading at a time, less its last line end, and how far through it is."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        yield text[start:end], end / len(text)
        start = end + 1


def filled_lines(text: str, keep: str = "") -> Iterator[tuple[int, str, float]]:
    """Each line that is not blank: its number, its stripped text, and how far through it lies.

    Spaces listed in `keep` are not stripped from the start.
    """
    number, last = 1, 0
    for found in re.finditer(rf"[\S{keep}].*", text):
        number += text.count("\n", last, found.start())
        last = found.end()
        yield number, found[0].rstrip(), last / len(text)


def joined_lines(lines: list[str]) -> Task[str]:
    """Each with a line end. The list is emptied, as to free a million at once would be a stall."""
    blocks = []
    while lines:
        blocks.append("\n".join(lines[-_BLOCK:]) + "\n")
        del lines[-_BLOCK:]
        yield 1
    return "".join(reversed(blocks))
