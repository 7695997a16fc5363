"""The code that the page shows, with its comments and strings in the reader's language.

There is one copy of the code, in English. `life/locales/code/` has a table for each other language.
"""

import re
import tomllib
from functools import cache
from importlib import import_module

from life.errors import LOCALES

# Enough for our own formatted sources, whose strings have double quotes.
_COMMENT_OR_STRING = re.compile(r'(# ?)(.*)|("""|")((?s:\\.|.)*?)\3')


@cache
def translations(language: str) -> dict[str, str]:
    """By the English text of a comment's line or of a string. Empty for English."""
    import_module("life.locales")  # In the browser, this fetches the folder.
    path = LOCALES / "code" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def translated(source: str, language: str) -> str:
    """Every line keeps its number.

    >>> translated('board.show("Press Play.")', "ru")
    'board.show("Нажмите «Пуск».")'
    """
    table = translations(language)

    def translate(found: re.Match[str]) -> str:
        sign, comment, quote, string = found.groups()
        if sign:
            return sign + table.get(comment, comment)
        return quote + table.get(string, string) + quote

    return _COMMENT_OR_STRING.sub(translate, source)
