"""Rules in which a table says who lives, given the live cells of a 3 x 3 square.

They are written as births and survivals (`B3/S23`, `345/2/4`), as a `MAP`, or as a Wolfram number.
"""

import base64
import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from life import limits
from life.errors import LifeError
from life.geometry import Point
from life.rules import conditions
from life.rules.circuit import Circuit
from life.rules.conditions import Condition
from life.rules.definition import (
    Arrangement,
    Definition,
    Details,
    Half,
    Square,
    Suffix,
    Verdicts,
    count_clause,
)
from life.rules.neighbourhood import (
    CENTRE,
    FULL,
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
    dead_background_tables,
    tabulate,
)  # fmt: skip
from life.rules.states import SUFFIXES, Clause, Generations, Scheme, States

# Any letter but b, s, g, h and v, which the rest of the notation uses, so a wrong one is named.
_HALF = r"(?:[0-9](?:-?[ac-fi-rt-uw-z]+)?)*"
_BIRTH, _SURVIVAL = rf"(?P<birth>{_HALF})", rf"(?P<survival>{_HALF})"
_STATES = r"(?:/[cg]?(?P<states>[0-9]+))?"
_FORMS = [
    re.compile(rf"{form}(?P<suffix>[hv]?)")
    for form in (
        rf"{_SURVIVAL}/{_BIRTH}{_STATES}",
        rf"b{_BIRTH}(?:(?:[/_]?s|/){_SURVIVAL}{_STATES})?",
        rf"s{_SURVIVAL}(?:(?:[/_]?b|/){_BIRTH}{_STATES})?",
        rf"{_BIRTH}/s{_SURVIVAL}{_STATES}",
        rf"{_SURVIVAL}/b{_BIRTH}{_STATES}",
        rf"g(?P<states>[0-9]+)/?b{_BIRTH}/?s{_SURVIVAL}",
    )
]

# The cells that spell a MAP's bit number, highest first, by the length of its base64.
_MAP_CELLS = {
    86: (Neighbourhood.MOORE, (NW, N, NE, W, CENTRE, E, SW, S, SE)),
    22: (Neighbourhood.HEXAGONAL, (NW, N, W, CENTRE, E, S, SE)),
    6: (Neighbourhood.VON_NEUMANN, (N, W, CENTRE, E, S)),
}
_TWO_STATE_HEXAGONAL_MAP = (S, SE, W, CENTRE, E, NW, N)


@dataclass(frozen=True, eq=False)
class LifeLike(Definition):
    neighbourhood: Neighbourhood
    table: int

    @cached_property
    def tables(self) -> tuple[int, ...]:
        return dead_background_tables(self.table)

    def next_state(self, square: Square, generation: int = 0) -> int:
        table = self.tables[generation % len(self.tables)]
        return self.states.after(square[1][1], bool(table >> self._live_cells(square) & 1))

    def _live_cells(self, square: Square) -> int:
        is_alive, live = self.states.is_alive, 0
        for bit, (dx, dy) in OFFSETS.items():
            if is_alive(square[1 + dy][1 + dx]):
                live |= bit
        return live

    @cached_property
    def offsets(self) -> Sequence[Point]:
        return tuple(offset for bit, offset in OFFSETS.items() if bit & self.neighbourhood.cells)

    @property
    def suffix(self) -> Suffix:
        return self.neighbourhood.suffix

    def is_symmetric_under(self, turn: Callable[[Point], Point]) -> bool:
        bit_at = {offset: bit for bit, offset in OFFSETS.items()}
        images = {bit_at[cell]: bit_at[turn(cell)] for cell in [(0, 0), *self.offsets]}
        return self.table == tabulate(
            lambda square: self.table >> sum(images[bit] for bit in images if square & bit) & 1
        )

    @property
    def circuits(self) -> tuple[Circuit, ...]:
        from life.rules import wiring  # Conway's rule comes to the page compiled.

        return wiring.life_like(self.states, self.neighbourhood, self.tables)

    @property
    def alternates(self) -> bool:
        return len(self.tables) > 1

    @property
    def golly_algorithms(self) -> tuple[str, ...]:
        return self.states.golly_algorithms

    def details(self) -> Details:
        return {"hasB0": bool(self.table & 1)}

    def clauses(self, square: Square, generation: int) -> list[Clause]:
        live = self._live_cells(square)
        if not self.table & 1:
            return [self._table_clause(live)]
        # With B0 the background comes alive, and whenever it is, the board is shown inverted.
        if self.alternates and generation % 2 == 0:
            return [self._table_clause(live), Clause("inverted.next", {})]
        live = FULL - live
        really = "inverted.alive" if live & CENTRE else "inverted.dead"
        return [
            Clause(really, {"count": (live & self.neighbourhood.cells).bit_count()}),
            self._table_clause(live),
            Clause("inverted.over" if self.alternates else "inverted.next", {}),
        ]

    @abstractmethod
    def _table_clause(self, live: int) -> Clause:
        """What the table says of a square with these live cells, in the notation's terms."""

    def _verdict(self, live: int) -> str:
        return "met" if self.table >> live & 1 else "unmet"

    @property
    def variants(self) -> dict[Scheme, str]:
        if not self.states.is_plain:
            return {}
        stem = "Life" if self.name == "B3/S23" else self.before_suffix.name
        names: dict[Scheme, str] = {"twoState": self.name}
        names.update({scheme: stem + suffix for scheme, suffix in SUFFIXES.items()})
        return names

    @property
    def before_suffix(self) -> "LifeLike":
        """The rule that this one's name means when a suffix follows it, and the other way round."""
        return self


@dataclass(frozen=True, eq=False)
class BirthSurvival(LifeLike):
    birth: Condition
    survival: Condition

    def details(self) -> Details:
        birth = conditions.verdicts(self.birth, self.neighbourhood)
        survival = conditions.verdicts(self.survival, self.neighbourhood)
        arrangements: list[Arrangement] = [
            {
                "count": count,
                "letter": letter,
                "cells": conditions.example(count, letter, self.neighbourhood),
                "birth": part <= self.birth,
                "survival": part <= self.survival,
            }
            for (count, letter), part in conditions.smallest_parts(self.neighbourhood).items()
            if letter
        ]
        counts: Verdicts = {"birth": birth, "survival": survival}
        return {**super().details(), "counts": counts, "arrangements": arrangements}

    def _table_clause(self, live: int) -> Clause:
        is_alive, shape = bool(live & CENTRE), self.neighbourhood
        spelling = conditions.spell(self.survival if is_alive else self.birth, shape)
        words, quote = re.findall(r"[0-9][-a-z]*", spelling), "BS"[is_alive] + spelling
        count = (live & shape.cells).bit_count()
        if any(word[0] == str(count) and word[1:] for word in words):
            arrangement = f"{count}{conditions.letter_of(live & shape.cells, shape)}"
            return Clause(f"letter.{self._verdict(live)}", {"arrangement": arrangement}, quote)
        spans = tuple((int(word[0]), int(word[0])) for word in words)
        return count_clause(is_alive, count, spans, words, quote)

    def toggled(self, half: Half, count: int, letter: str = "") -> str:
        """A count that has only some of its letters gets them all."""
        if not (part := conditions.named(count, letter, self.neighbourhood)):
            return super().toggled(half, count, letter)
        name = self._switched(half, part)
        return parse(name, name).name  # Which refuses B0 in Generations.

    def _switched(self, half: Half, part: Condition) -> str:
        halves = {"birth": self.birth, "survival": self.survival}
        halves[half] = conditions.toggled(halves[half], part)
        return _name(halves["birth"], halves["survival"], self.neighbourhood, self.states)

    def nearby(self) -> list[str]:
        parts = conditions.smallest_parts(self.neighbourhood)
        # With these, a pattern's edge advances at every step.
        births = [parts[key] for key in parts if key[0] > 1 and key != (2, "a")]
        names = [self._switched("birth", part) for part in births]
        return names + [self._switched("survival", part) for part in parts.values()]

    def cases_used(self, cells: Mapping[Point, int], generation: int) -> set[int]:
        squares: dict[Point, int] = {}
        for (x, y), state in cells.items():
            for bit, (dx, dy) in OFFSETS.items() if self.states.is_alive(state) else ():
                squares[x - dx, y - dy] = squares.get((x - dx, y - dy), 0) | bit
        # A dying cell goes on dying whatever it sees.
        seen = {0, *(squares[cell] for cell in squares if cells.get(cell, 0) <= 1)}
        is_inverted = self.table & 1 and (generation % 2 or not self.alternates)
        return {0, *(FULL - square for square in seen)} if is_inverted else seen

    def rule_range(self, cases: set[int]) -> tuple[str, str] | None:
        parts, free = conditions.smallest_parts(self.neighbourhood).values(), []
        for centre in (0, CENTRE):
            used = {square - centre for square in cases if square & CENTRE == centre}
            free.append(frozenset[int]().union(*(it for it in parts if it.isdisjoint(used))))
        rest = self.neighbourhood, self.states
        least = _name(self.birth - free[0], self.survival - free[1], *rest)
        return least, _name(self.birth | free[0], self.survival | free[1], *rest)

    @property
    def catagolue_name(self) -> str | None:
        is_known = self.states.is_plain and self.neighbourhood is Neighbourhood.MOORE
        return self.name.lower().replace("/", "") if is_known else None


class Map(LifeLike):
    @property
    def before_suffix(self) -> LifeLike:
        """Golly reads a hexagonal map in one order for two states, and in another for more."""
        if not self.hexagonal:
            return self
        cells, data = _MAP_CELLS[22][1], bytearray(16)
        for square in SQUARES:
            index = _map_index(square, cells)
            data[index // 8] |= (self.table >> square & 1) << 7 - index % 8
        digits = base64.b64encode(data).decode()[:22]
        return _map(digits, digits)

    def _table_clause(self, live: int) -> Clause:
        return Clause(f"map.{self._verdict(live)}", {})


@dataclass(frozen=True, eq=False)
class Wolfram(LifeLike):
    """One-dimensional: each row is born from the row above, and no cell ever dies."""

    number: int

    @property
    def looked_at(self) -> Sequence[Point]:
        return OFFSETS[NW], OFFSETS[N], OFFSETS[NE]

    def _table_clause(self, live: int) -> Clause:
        if live & CENTRE:
            return Clause("wolfram.stays", {})
        above, quote = live // NE, f"W{self.number} = {self.number:08b}"
        details: dict[str, object] = {"cells": f"{above:03b}", "bit": above}
        return Clause(f"wolfram.{self._verdict(live)}", details, quote)


def parse(text: str, notation: str) -> LifeLike:
    if re.match(r"MAP.|[Mm][Aa][Pp](?:.{6}|.{22}|.{86})(?:==|/|$)", text):
        return _map(text[3:], notation)
    text = text.lower()
    if wolfram := re.fullmatch(r"(?:w|rule)([0-9]+)", text):
        return _wolfram(int(wolfram[1]), notation)
    for form in _FORMS:
        if found := form.fullmatch(text):
            return _birth_survival(found.groupdict(""), notation)
    raise LifeError("rule.unknown", rule=notation)


def _birth_survival(parts: dict[str, str], notation: str) -> BirthSurvival:
    shape = next(shape for shape in Neighbourhood if shape.suffix == parts["suffix"].upper())
    birth = conditions.parse(parts["birth"], shape, notation)
    survival = conditions.parse(parts["survival"], shape, notation)
    table = tabulate(lambda square: square & ~CENTRE in (survival if square & CENTRE else birth))
    states = _states(parts["states"], table, notation)
    name = _name(birth, survival, shape, states)
    return BirthSurvival(name, states, shape, table, birth, survival)


def _name(birth: Condition, survival: Condition, shape: Neighbourhood, states: States) -> str:
    born, survives = conditions.spell(birth, shape), conditions.spell(survival, shape)
    if states.is_plain:
        return f"B{born}/S{survives}{shape.suffix}"
    return f"{survives}/{born}/{states.count}{shape.suffix}"


def _states(count: str | None, table: int, notation: str) -> States:
    """Naming a number of states, even 2, makes it a Generations rule."""
    if not count:
        return States()
    if not 2 <= int(count) <= limits.STATES:
        raise LifeError("rule.states", rule=notation, limit=limits.STATES)
    if table & 1:
        raise LifeError("rule.generationsB0", rule=notation)
    return Generations(int(count))


def _map(text: str, notation: str) -> Map:
    # "/" is base64 too, so only the length tells "/3" as data from "/3" as a number of states.
    for length in _MAP_CELLS:
        if found := re.fullmatch(
            rf"([A-Za-z0-9+/]{{{length}}})(?:==)?(?:/[CcGg]?([0-9]{{1,3}}))?", text
        ):
            break
    else:
        raise LifeError("rule.map", rule=notation)
    digits, count = found.groups()
    shape, cells = _MAP_CELLS[len(digits)]
    if shape is Neighbourhood.HEXAGONAL and not count:
        cells = _TWO_STATE_HEXAGONAL_MAP
    data = base64.b64decode(digits + "==")

    def lives(square: int) -> int:
        index = _map_index(square, cells)
        return data[index // 8] << index % 8 & 0x80

    table = tabulate(lives)
    states = _states(count, table, notation)
    return Map(f"MAP{digits}/{states.count}" if count else f"MAP{digits}", states, shape, table)


def _map_index(square: int, cells: Sequence[int]) -> int:
    return sum(1 << bit for bit, cell in enumerate(reversed(cells)) if square & cell)


def _wolfram(number: int, notation: str) -> Wolfram:
    if number % 2 or number > 254:
        raise LifeError("rule.wolfram", rule=notation)
    table = tabulate(lambda square: square & CENTRE or number >> (square // NE) & 1)
    return Wolfram(f"W{number}", States(), Neighbourhood.MOORE, table, number)
