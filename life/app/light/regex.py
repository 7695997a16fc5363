"""Stands in for `re`. MicroPython's own knows too little, so the browser's RegExp does the work."""

import json
from collections.abc import Callable, Iterator
from typing import Any

IGNORECASE, MULTILINE, ASCII = 2, 8, 256

host: list[Callable[[str], str]] = []
"""Holds `findMatches` of static/light/regex.js."""


class Match:
    def __init__(self, pattern: "Pattern", found: list[Any]) -> None:
        self.re = pattern
        self._end, self._groups, self._starts, self._named = found

    def __getitem__(self, group: int) -> Any:
        return self._groups[group]

    def start(self, group: int = 0) -> int:
        start: int = self._starts[group]
        return start

    def end(self) -> int:
        end: int = self._end
        return end

    def span(self) -> tuple[int, int]:
        return self.start(), self.end()

    def groups(self, default: str | None = None) -> tuple[Any, ...]:
        return tuple(default if group is None else group for group in self._groups[1:])

    def groupdict(self, default: str) -> dict[str, str]:
        return {name: default if text is None else text for name, text in self._named.items()}


class Pattern:
    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    def _ask(self, how: str, text: str, start: int = 0) -> Any:
        return json.loads(host[0](json.dumps([self.pattern, self._flags, how, text, start])))

    def _first(self, how: str, text: str, start: int) -> Match | None:
        found = self._ask(how, text, start)
        return Match(self, found[0]) if found else None

    def match(self, text: str, start: int = 0) -> Match | None:
        return self._first("match", text, start)

    def fullmatch(self, text: str) -> Match | None:
        return self._first("fullmatch", text, 0)

    def search(self, text: str, start: int = 0) -> Match | None:
        return self._first("search", text, start)

    def finditer(self, text: str) -> Iterator[Match]:
        return (Match(self, found) for found in self._ask("finditer", text))

    def findall(self, text: str) -> Any:
        return self._ask("findall", text)

    def split(self, text: str) -> Any:
        return self._ask("split", text)

    def sub(self, replacement: str, text: str) -> str:
        """The replacement is plain text."""
        parts, at = [], 0
        for found in self.finditer(text):
            parts.append(text[at : found.start()])
            at = found.end()
        return replacement.join([*parts, text[at:]])


compile = Pattern  # noqa: A001 - as in `re`


def match(pattern: str, text: str, flags: int = 0) -> Match | None:
    return Pattern(pattern, flags).match(text)


def fullmatch(pattern: str, text: str, flags: int = 0) -> Match | None:
    return Pattern(pattern, flags).fullmatch(text)


def search(pattern: str, text: str, flags: int = 0) -> Match | None:
    return Pattern(pattern, flags).search(text)


def finditer(pattern: str, text: str, flags: int = 0) -> Iterator[Match]:
    return Pattern(pattern, flags).finditer(text)


def findall(pattern: str, text: str, flags: int = 0) -> Any:
    return Pattern(pattern, flags).findall(text)


def split(pattern: str, text: str) -> Any:
    return Pattern(pattern).split(text)


def sub(pattern: str, replacement: str, text: str) -> str:
    return Pattern(pattern).sub(replacement, text)
