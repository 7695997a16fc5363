"""The lines of a rule file, which keep their numbers for the sake of errors."""

from typing import NamedTuple

from life import limits
from life.errors import LifeError


class Line(NamedTuple):
    rule: str
    number: int
    text: str

    def error(self, key: str, /, **details: object) -> LifeError:
        return LifeError(f"ruleFile.{key}", rule=self.rule, line=self.number, **details)

    def whole_number(self, word: str) -> int:
        if not is_number(word):
            raise self.error("number", word=word)
        return int(word)

    def state(self, word: str, states: int) -> int:
        if (state := self.whole_number(word)) >= states:
            raise self.error("state", state=state, highest=states - 1)
        return state

    def state_count(self, word: str) -> int:
        if not 2 <= (count := self.whole_number(word)) <= limits.STATES:
            raise self.error("states", limit=limits.STATES)
        return count


class Section(NamedTuple):
    heading: Line
    lines: list[Line]
    """Without comments and blank lines."""


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10
