"""The library's names for what has been found. They are English, and lead to the catalogues."""

from functools import cache

from life.analysis.kinds import ObjectKind, kind_of, orientations, own_rule
from life.analysis.orbits import Cells, orbit_of
from life.errors import catalogue
from life.library import Entry, entries
from life.pattern import Pattern, highest_state
from life.rules.rule import Rule, file_text
from life.tasks import finish

_MOST_CELLS = 1_000


def _key(entry: Entry) -> str:
    return f"library.{entry.id}.name"


def _entries(rule: Rule) -> list[Entry]:
    return [entry for entry in entries() if entry.rule == rule.name and not file_text(rule)]


def _cells(pattern: Pattern) -> Cells:
    return {(x, y): state for x, y, state in pattern.cells()}


@cache
def _code(entry: Entry) -> str | None:
    """The code that `kind_of` gives an entry, if it repeats."""
    rule = entry.world.rule
    thing = finish(orbit_of(_cells(entry.cells), rule, 0, entry.facts["period"]))
    return thing and finish(kind_of(thing.orbit, rule)).code


def name_of(kind: ObjectKind, rule: Rule) -> str | None:
    """Of a still life, an oscillator or a spaceship, in any phase and orientation."""
    for entry in _entries(own_rule(rule, is_plain=highest_state(kind.pattern) == 1)):
        is_coded = entry.apgcode and kind.is_apgcode
        may_match = entry.facts.get("period") == kind.period
        if kind.code == (entry.apgcode if is_coded else may_match and _code(entry)):
            return entry.name()
    return None


def name_of_cells(pattern: Pattern, rule: Rule) -> str | None:
    """Of anything else, such as a gun, if it is the library's very cells, however turned."""
    if not 0 < pattern.population <= _MOST_CELLS:
        return None

    def outline(cells: Pattern) -> list[tuple[int, int, int]]:
        ways = map(sorted, orientations(_cells(cells), rule))
        return min([(x - way[0][0], y - way[0][1], state) for x, y, state in way] for way in ways)

    for entry in _entries(rule):
        is_likely = entry.facts.get("cells") == pattern.population
        if is_likely and outline(entry.cells) == outline(pattern):
            return entry.name()
    return None


def name_key_of(name: str | None) -> str | None:
    """Where the catalogues have one of these names in every language."""
    return next((key for key in map(_key, entries()) if catalogue("en")[key] == name), None)
