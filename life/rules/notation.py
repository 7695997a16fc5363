"""From any usual spelling of a rule to its family, which reads it and gives it Golly's name."""

import re
from importlib import import_module

from life import limits
from life.errors import LifeError
from life.rules import names
from life.rules.definition import Definition

BUILT_IN = ("WireWorld", "Langtons-Ant")
"""The rule files that need no file."""

FAMILIES = {
    "builtin": f"(?:{'|'.join(BUILT_IN)})$",
    # The base64 of a whole MAP can end in such letters too.
    "extended": r"(?i)(?!map(?:.{6}|.{22}|.{86})$).*(?:History|Super|Investigator)$",
    "larger": r"[Rr]?[0-9]+,|(?:[Gg][0-9]+)?[Rr][0-9]+[Bb]",
    "life_like": "",
}
"""The first whose expression fits the start of a notation reads it, with its module's
`parse(text, notation)`. A module is imported only then, so that the page starts sooner."""


def parse(notation: str) -> Definition:
    if len(notation) > limits.RULE_LETTERS:
        raise LifeError("limit.rule", limit=limits.RULE_LETTERS)
    notation = notation.strip()
    return parse_text("".join(notation.split()), notation)


def parse_text(text: str, notation: str) -> Definition:
    """`notation` is what the user wrote, for errors."""
    try:
        return _by_family(names.notation_for(text) or text, notation)
    except LifeError:
        if not (alias := _last_resort(text, notation)):
            raise
    return _by_family(alias, notation)


def _last_resort(text: str, notation: str) -> str | None:
    """What a rarer name stands for. A rule of a family that is not run is refused as such."""
    from life.rules import aliases, refused  # The page starts sooner without.

    refused.check(text, notation)
    return aliases.notation_for(text)


def _by_family(text: str, notation: str) -> Definition:
    family = next(family for family, start in FAMILIES.items() if re.match(start, text))
    definition: Definition = import_module(f"life.rules.{family}").parse(text, notation)
    return definition
