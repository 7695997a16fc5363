"""Other words for the library's patterns and kinds, which the search takes for its own."""

import tomllib

from life.library.classics import DATA


def synonyms() -> dict[str, list[str]]:
    """By the library's own word.

    >>> synonyms()["планер"]
    ['глайдер']
    """
    return tomllib.loads((DATA / "synonyms.toml").read_text("utf-8"))
