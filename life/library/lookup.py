"""Finding a built-in pattern by its name."""

from difflib import get_close_matches
from functools import cache

from life.errors import LANGUAGES, LifeError
from life.library.classics import Entry, entries

_SUGGESTIONS = 4
_FORMER_NAMES = {
    "boatBit": "Лодочный бит",
    "longShip": "Длинный корабль",
    "ship": "Корабль",
    "shipSynthesis": "Синтез корабля",
    "shipTie": "Бант из кораблей",
    "tubstretcher": "Растягиватель бадьи",
    "xorGate": "«Исключающее ИЛИ» WireWorld",
}
"""Scripts may still ask for these."""


def entry_named(name: str) -> Entry:
    """By its id, or its name in any language. Case, spaces and punctuation do not count."""
    known, wanted = _by_name(), _plain(name)
    if wanted in known:
        return known[wanted]
    containing = sorted((key for key in known if wanted and wanted in key), key=len)
    keys = containing or get_close_matches(wanted, known, n=2 * _SUGGESTIONS)
    if not keys:
        raise LifeError("classic.unknown", name=name)
    language = "en" if wanted.isascii() else "ru"
    near = list(dict.fromkeys(known[key].name(language) for key in keys))
    raise LifeError("classic.near", name=name, near=", ".join(near[:_SUGGESTIONS]))


@cache
def _by_name() -> dict[str, Entry]:
    return {
        _plain(name): entry
        for entry in entries()
        for name in (entry.id, _FORMER_NAMES.get(entry.id, entry.id), *map(entry.name, LANGUAGES))
    }


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("ё", "е")))  # noqa: RUF001
