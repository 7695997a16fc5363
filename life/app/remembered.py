"""The rule files that the page remembers. Python keeps none: a request brings what it needs."""

from typing import NamedTuple, TypeAlias

from life.errors import LifeError
from life.formats import rule_files
from life.formats.draft import Reading
from life.rules.rule import Rule, file_text

Files: TypeAlias = dict[str, str | None]
"""Every remembered name. The text is sent only after a request has failed for want of it."""


class NamedFile(NamedTuple):
    """A rule file for the page to remember."""

    name: str
    text: str
    replaces: bool = True
    """Whether it takes the place of one that has its name."""


def finder(files: Files | None) -> rule_files.Finder:
    def load(text: str | None, name: str) -> Rule:
        if text is None:
            raise LifeError("rule.missing", rule=name)
        return rule_files.read(text, name)

    return rule_files.by_name(files or {}, load)


def brought_by(reading: Reading) -> NamedFile | None:
    rule = reading.world.rule
    if not reading.brought_rule or (reading.format == "link" and not _is_new_name(rule.name)):
        return None
    return file_of(rule, replaces=reading.format != "link")


def file_of(rule: Rule, *, replaces: bool = True) -> NamedFile | None:
    text = file_text(rule)
    return NamedFile(rule.name, text, replaces) if text else None


def _is_new_name(name: str) -> bool:
    """Following a link must not change what a name means, unless it is one of the rarer ones."""
    from life.rules import aliases  # The page starts sooner without.

    if aliases.notation_for(name):
        return True
    try:
        Rule(name)
    except LifeError:
        return True
    return False
