"""The halves of a B/S rule, such as `23` or `2-a3`: counts, each with optional Hensel letters.

A condition is the set of arrangements of live neighbours that meet it.
"""

import re
from functools import cache
from typing import TypeAlias

from life.errors import LifeError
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
_EXAMPLES = {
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


def _symmetries(arrangement: int) -> Condition:
    bit_at = {offset: bit for bit, offset in OFFSETS.items()}
    cells = [offset for bit, offset in OFFSETS.items() if arrangement & bit]
    found = set()
    for _ in range(4):
        cells = [(-y, x) for x, y in cells]
        found.add(sum(bit_at[x, y] for x, y in cells))
        found.add(sum(bit_at[-x, y] for x, y in cells))
    return frozenset(found)


@cache
def _letters(count: int) -> dict[str, Condition]:
    # Above four, the letter for 8 - count gives the dead neighbours.
    flip = Neighbourhood.MOORE.cells if count > 4 else 0
    examples = _EXAMPLES.get(min(count, 8 - count), {})
    return {letter: _symmetries(example ^ flip) for letter, example in examples.items()}


def letter_of(arrangement: int) -> str:
    """The Hensel letter of some Moore neighbours. None and all eight have no letter."""
    letters = _letters(arrangement.bit_count())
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
        if letters and neighbourhood is not Neighbourhood.MOORE:
            raise LifeError("rule.lettersNeedMoore", rule=rule)
        named: set[int] = set()
        for letter in letters:
            if letter not in _letters(count):
                raise LifeError("rule.letter", rule=rule, letter=letter, count=count)
            named |= _letters(count)[letter]
        condition |= named if letters and not minus else _with_count(count, neighbourhood) - named
    return frozenset(condition)


def verdicts(condition: Condition, neighbourhood: Neighbourhood) -> list[Verdict]:
    """For each count, how many of its arrangements meet the condition."""
    by_count = (_with_count(count, neighbourhood) for count in range(neighbourhood.size + 1))
    return [
        "all" if every <= condition else "some" if every & condition else "none"
        for every in by_count
    ]


def toggled(condition: Condition, count: int, neighbourhood: Neighbourhood) -> Condition:
    every = _with_count(count, neighbourhood)
    return condition - every if every <= condition else condition | every


def spell(condition: Condition, neighbourhood: Neighbourhood) -> str:
    """Golly's canonical form: sorted, and negated only where that is shorter."""
    parts = []
    for count in range(neighbourhood.size + 1):
        if _with_count(count, neighbourhood) <= condition:
            parts.append(str(count))
        elif _with_count(count, neighbourhood) & condition:
            present = [letter for letter, cases in _letters(count).items() if cases <= condition]
            absent = [letter for letter in _letters(count) if letter not in present]
            letters = present if len(present) <= 1 + len(absent) else ["-", *absent]
            parts.append(str(count) + "".join(letters))
    return "".join(parts)
