"""The halves of a B/S rule, such as `23` or `2-a3`: counts, each with optional letters.

A condition is the set of arrangements of live neighbours that meet it.
"""

import re
from functools import cache
from typing import TypeAlias

from life.errors import LifeError
from life.geometry import Point
from life.rules.definition import Verdict
from life.rules.neighbourhood import (
    CENTRE,
    NE,
    NW,
    OFFSETS,
    SE,
    SQUARES,
    SW,
    E,
    N,
    Neighbourhood,
    S,
    W,
)  # fmt: skip

Condition: TypeAlias = frozenset[int]

# One arrangement for each letter. The letter covers its rotations and reflections too.
_HENSEL = {
    1: {"c": NE, "e": N},
    2: {"a": N | NE, "c": NE | SE, "e": N | E, "i": N | S, "k": N | SE, "n": NE | SW},
    3: {
        "a": N | NE | E, "c": NE | SE | SW, "e": N | E | S, "i": N | NE | NW, "j": N | NE | W,
        "k": N | E | SW, "n": N | NE | SE, "q": N | NE | SW, "r": N | NE | S, "y": N | SE | SW,
    },
    4: {
        "a": N | NE | E | SE, "c": NE | SE | SW | NW, "e": N | E | S | W, "i": N | NE | SE | S,
        "j": N | NE | S | W, "k": N | NE | SE | W, "n": N | NE | SE | NW, "q": N | NE | E | SW,
        "r": N | NE | E | S, "t": N | NE | S | NW, "w": N | NE | SW | W, "y": N | NE | SE | SW,
        "z": N | NE | S | SW,
    },
}  # fmt: skip
# Ortho, meta and para, as chemists name the places on a benzene ring.
_HEXAGONAL = {
    2: {"o": N | E, "m": N | SE, "p": N | S},
    3: {"o": N | E | SE, "m": N | E | S, "p": N | SE | W},
}
_EXAMPLES = {Neighbourhood.MOORE: _HENSEL, Neighbourhood.HEXAGONAL: _HEXAGONAL}


def _symmetries(arrangement: int, neighbourhood: Neighbourhood) -> Condition:
    """With all that the cells outside the neighbourhood could be."""
    bit_at = {offset: bit for bit, offset in OFFSETS.items()}
    cells = [offset for bit, offset in OFFSETS.items() if arrangement & bit]
    is_hexagonal, found = neighbourhood is Neighbourhood.HEXAGONAL, set()
    for _ in range(6 if is_hexagonal else 4):
        cells = [(x - y if is_hexagonal else -y, x) for x, y in cells]
        found.add(sum(bit_at[x, y] for x, y in cells))
        found.add(sum(bit_at[y, x] for x, y in cells))
    ignored = (0, NE, SW, NE | SW) if is_hexagonal else (0,)
    return frozenset(turned | others for turned in found for others in ignored)


@cache
def _letters(count: int, neighbourhood: Neighbourhood) -> dict[str, Condition]:
    # Where most neighbours are alive, a letter gives the dead ones.
    dead = neighbourhood.size - count
    flip = neighbourhood.cells if dead < count else 0
    examples = _EXAMPLES.get(neighbourhood, {}).get(min(count, dead), {})
    return {letter: _symmetries(cells ^ flip, neighbourhood) for letter, cells in examples.items()}


def letter_of(arrangement: int, neighbourhood: Neighbourhood) -> str:
    """The letter of some neighbours. A count that has only one arrangement has no letter."""
    letters = _letters(arrangement.bit_count(), neighbourhood)
    return next((letter for letter in letters if arrangement in letters[letter]), "")


@cache
def _with_count(count: int, neighbourhood: Neighbourhood) -> Condition:
    return frozenset(
        square
        for square in SQUARES
        if not square & CENTRE and (square & neighbourhood.cells).bit_count() == count
    )


def parse(text: str, neighbourhood: Neighbourhood, rule: str) -> Condition:
    """`rule` is the whole notation, for errors."""
    condition: set[int] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        count = int(digit)
        if count > neighbourhood.size:
            raise LifeError("rule.count", rule=rule, count=count, most=neighbourhood.size)
        known = _letters(count, neighbourhood)
        listed: set[int] = set()
        for letter in letters:
            if letter not in known:
                raise _wrong_letter(letter, count, neighbourhood, rule)
            listed |= known[letter]
        every = _with_count(count, neighbourhood)
        condition |= listed if letters and not minus else every - listed
    return frozenset(condition)


def _wrong_letter(letter: str, count: int, neighbourhood: Neighbourhood, rule: str) -> LifeError:
    if neighbourhood is not Neighbourhood.MOORE and letter not in _letters(2, neighbourhood):
        return LifeError("rule.lettersNeedMoore", rule=rule)
    return LifeError("rule.letter", rule=rule, letter=letter, count=count)


def verdicts(condition: Condition, neighbourhood: Neighbourhood) -> list[Verdict]:
    """For each count, how many of its arrangements meet the condition."""
    by_count = (_with_count(count, neighbourhood) for count in range(neighbourhood.size + 1))
    return [
        "all" if every <= condition else "some" if every & condition else "none"
        for every in by_count
    ]


def toggled(condition: Condition, every: Condition) -> Condition:
    return condition - every if every <= condition else condition | every


def named(count: int, letter: str, neighbourhood: Neighbourhood) -> Condition:
    """The arrangements of a count, or of one of its letters. Empty if there is no such."""
    if letter:
        return _letters(count, neighbourhood).get(letter, frozenset())
    return _with_count(count, neighbourhood)


@cache
def smallest_parts(neighbourhood: Neighbourhood) -> dict[tuple[int, str], Condition]:
    """All that the notation can tell apart, by count and letter."""
    return {
        (count, letter): named(count, letter, neighbourhood)
        for count in range(neighbourhood.size + 1)
        for letter in sorted(_letters(count, neighbourhood)) or [""]
    }


def example(count: int, letter: str, neighbourhood: Neighbourhood) -> list[Point]:
    cells = max(it for it in named(count, letter, neighbourhood) if it & neighbourhood.cells == it)
    return [offset for bit, offset in OFFSETS.items() if cells & bit]


def spell(condition: Condition, neighbourhood: Neighbourhood) -> str:
    """Golly's canonical form: sorted, and negated only where that is shorter. Hexagonal letters,
    which Golly lacks, are negated on a tie too, as in LifeViewer."""
    parts, minus = [], int(neighbourhood is Neighbourhood.MOORE)
    for count in range(neighbourhood.size + 1):
        if _with_count(count, neighbourhood) <= condition:
            parts.append(str(count))
        elif _with_count(count, neighbourhood) & condition:
            known = _letters(count, neighbourhood)
            present = [letter for letter in sorted(known) if known[letter] <= condition]
            absent = [letter for letter in sorted(known) if letter not in present]
            letters = present if len(present) <= minus + len(absent) else ["-", *absent]
            parts.append(str(count) + "".join(letters))
    return "".join(parts)
