"""Why a cell does what it does.

The outcome is always `Rule.next_state`'s. This module only finds the words: the part of the rule's
own definition that applies to the cell.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from life.geometry import Point
from life.rules import conditions
from life.rules.definition import Definition, LifeLike, Square
from life.rules.larger import Counts, LargerThanLife, includes
from life.rules.neighbourhood import CENTRE, FULL, NE, OFFSETS, SQUARES, Neighbourhood
from life.rules.rule import Rule, definition_of
from life.rules.rulefile import RuleFile
from life.rules.states import Generations
from life.rules.table import Table

_ABOVE = ((-1, -1), (0, -1), (1, -1))


class Clause(NamedTuple):
    """A sentence of the catalogue, under `why.`, and what fills its blanks."""

    key: str
    details: dict[str, object]
    quote: str = ""
    """The words of the rule itself, such as `S23`."""


@dataclass(frozen=True)
class Reason:
    state: int
    next_state: int
    fate: str
    """born, survives, dies, stays or changes."""
    count: int | None
    """Live neighbours, in a rule that counts them."""
    clauses: list[Clause]


def looked_at(definition: Definition) -> list[Point]:
    """The neighbours that can matter."""
    return list(_ABOVE if _wolfram_number(definition) is not None else definition.offsets)


def fate_of(definition: Definition, state: int, next_state: int) -> str:
    is_alive = definition.states.is_alive
    if is_alive(state) != is_alive(next_state):
        return "born" if is_alive(next_state) else "dies"
    if state != next_state:
        return "changes"
    return "survives" if is_alive(state) and not isinstance(definition, RuleFile) else "stays"


def explain(rule: Rule, square: Square, generation: int = 0) -> Reason:
    """The fate of the cell in the middle of a square, and the clauses that decide it.

    >>> reason = explain(Rule(), [[0, 1, 0], [0, 0, 1], [1, 0, 0]])
    >>> reason.fate, reason.count, reason.clauses[0].quote
    ('born', 3, 'B3')
    """
    definition = definition_of(rule)
    state, next_state = square[rule.radius][rule.radius], rule.next_state(square, generation)
    count = None
    if isinstance(definition, LifeLike):
        is_alive = definition.states.is_alive
        count = sum(is_alive(square[1 + dy][1 + dx]) for dx, dy in looked_at(definition))
        clauses = _life_like(definition, square, generation)
    elif isinstance(definition, LargerThanLife):
        counted = definition.count(square)
        count = counted - (definition.middle and state == 1)
        clauses = _larger(definition, state, counted)
    else:
        assert isinstance(definition, RuleFile)  # noqa: S101 - there is no fourth family
        clauses = [_from_file(definition, square)]
    if isinstance(definition.states, Generations) and state > 1:
        clauses = [Clause("ages" if next_state else "aged", {"next": next_state})]
    return Reason(state, next_state, fate_of(definition, state, next_state), count, clauses)


def _by_count(is_alive: bool, count: int, spans: Counts, words: list[str], quote: str) -> Clause:
    if not words:
        verdict = "never"
    elif includes(spans, count):
        verdict = "met"
    elif is_alive and spans and not spans[0][0] <= count <= spans[-1][1]:
        verdict = "few" if count < spans[0][0] else "many"
    else:
        verdict = "unmet"
    return Clause(f"{'survival' if is_alive else 'birth'}.{verdict}", {"counts": words}, quote)


def _larger(definition: LargerThanLife, state: int, count: int) -> list[Clause]:
    spans = definition.survival if state == 1 else definition.birth
    words = [f"{low}–{high}" if low < high else str(low) for low, high in spans]
    clause = _by_count(state == 1, count, spans, words, "BS"[state == 1] + ",".join(words))
    return [Clause("countsItself", {"count": count})] * (definition.middle and state == 1) + [
        clause
    ]


def _from_file(definition: RuleFile, square: Square) -> Clause:
    if not isinstance(definition.transitions, Table):
        return Clause("tree", {})
    match = definition.match(square)
    return (
        Clause("table.met", {"line": match.line}, match.text) if match else Clause("table.none", {})
    )


def _wolfram_number(definition: Definition) -> int | None:
    found = isinstance(definition, LifeLike) and re.match(r"W([0-9]+)", definition.name)
    return int(found[1]) if found else None


def _life_like(definition: LifeLike, square: Square, generation: int) -> list[Clause]:
    states, state = definition.states, square[1][1]
    if state == states.wall:
        return [Clause("wall", {})]
    neighbours = [square[1 + dy][1 + dx] for dx, dy in definition.offsets]
    if states.is_alive(state) and states.wall in neighbours:
        return [Clause("besideWall", {})]

    live = sum(bit for bit, (dx, dy) in OFFSETS.items() if states.is_alive(square[1 + dy][1 + dx]))
    if not definition.table & 1:
        return [_from_table(definition, live)]
    # With B0 the background comes alive, and whenever it is, the board is shown inverted.
    alternates = len(definition.tables) > 1
    if alternates and generation % 2 == 0:
        return [_from_table(definition, live), Clause("inverted.next", {})]
    live = FULL - live
    really = "inverted.alive" if live & CENTRE else "inverted.dead"
    count = (live & definition.neighbourhood.cells).bit_count()
    return [
        Clause(really, {"count": count}),
        _from_table(definition, live),
        Clause("inverted.over" if alternates else "inverted.next", {}),
    ]


def _from_table(definition: LifeLike, live: int) -> Clause:
    is_alive, verdict = bool(live & CENTRE), "met" if definition.table >> live & 1 else "unmet"
    if (number := _wolfram_number(definition)) is not None:
        details: dict[str, object] = {"cells": f"{live // NE:03b}", "bit": live // NE}
        quote = f"W{number} = {number:08b}"
        return (
            Clause("wolfram.stays", {})
            if is_alive
            else Clause(f"wolfram.{verdict}", details, quote)
        )
    if definition.name.startswith("MAP"):
        return Clause(f"map.{verdict}", {})

    shape = definition.neighbourhood
    spelling = _spelt(definition.table, shape, is_alive)
    words, quote = re.findall(r"[0-9][-a-z]*", spelling), "BS"[is_alive] + spelling
    count = (live & shape.cells).bit_count()
    if any(word[0] == str(count) and word[1:] for word in words):
        arrangement = f"{count}{conditions.letter_of(live & shape.cells)}"
        return Clause(f"letter.{verdict}", {"arrangement": arrangement}, quote)
    spans = tuple((int(word[0]), int(word[0])) for word in words)
    return _by_count(is_alive, count, spans, words, quote)


@lru_cache(maxsize=8)
def _spelt(table: int, shape: Neighbourhood, is_alive: bool) -> str:
    """The birth or the survival half of a rule."""
    centre = CENTRE * is_alive
    around = (square for square in SQUARES if not square & CENTRE)
    return conditions.spell(frozenset(a for a in around if table >> (a | centre) & 1), shape)
