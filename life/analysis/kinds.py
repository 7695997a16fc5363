"""Telling objects apart, whatever their place, phase and orientation: apgcodes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from life import limits
from life.analysis.motion import unsigned
from life.analysis.orbits import Cells, Orbit, Thing, cells_in, orbit_of, pattern_with, period_unit
from life.errors import LifeError
from life.formats.apgcode import columns
from life.geometry import Point
from life.pattern import Pattern
from life.rules.rule import Rule, definition_of, plane_count, rule_of
from life.tasks import Task

CODE = re.compile(r"x[spq][0-9]{1,9}(?:_[0-9a-z]+)+")
_LARGEST_SIDE = 40
_STRIP_HEIGHT = 5
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_LONGEST_GAP = 4 + len(_DIGITS) - 1


@dataclass(frozen=True)
class ObjectKind:
    code: str
    """An apgcode, or one made in the same way for an object that has none."""
    period: int = field(compare=False)
    dx: int = field(compare=False)
    """Without its sign, and no less than dy."""
    dy: int = field(compare=False)
    pattern: Pattern = field(compare=False)
    is_apgcode: bool = field(compare=False)


def _gap(zeros: re.Match[str]) -> str:
    whole, rest = divmod(len(zeros[0]), _LONGEST_GAP)
    return "yz" * whole + (("", "0", "w", "x")[rest] if rest < 4 else f"y{_DIGITS[rest - 4]}")


def _spelt(cells: Sequence[tuple[int, int, int]], planes: int) -> str:
    """Strips five cells tall, a digit a column. Each bit plane of the states is spelt in turn."""
    xs, ys, _ = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    width, count = max(xs) - left + 1, (max(ys) - top) // _STRIP_HEIGHT + 1
    words = []
    for plane in range(planes):
        strips = [[0] * width for _ in range(count)]
        for x, y, state in cells:
            strip, row = divmod(y - top, _STRIP_HEIGHT)
            strips[strip][x - left] |= (state >> plane & 1) << row
        lines = ("".join([_DIGITS[column] for column in strip]).rstrip("0") for strip in strips)
        words.append(re.sub("00+", _gap, "z".join(lines).rstrip("z")) or "0")
    return "_".join(words)


class _Turn(NamedTuple):
    """A turn or reflection of the grid, by where it takes a step east and a step south."""

    east: Point
    south: Point

    def of(self, cell: Point) -> Point:
        (x, y), east, south = cell, self.east, self.south
        return x * east[0] + y * south[0], x * east[1] + y * south[1]


@lru_cache(maxsize=4)
def _symmetries(rule: Rule) -> list[_Turn]:
    definition = definition_of(rule)
    step = _Turn((1, 1) if definition.hexagonal else (0, 1), (-1, 0))
    turn, turns = _Turn((1, 0), (0, 1)), []
    for _ in range(6 if definition.hexagonal else 4):
        turns += [turn, _Turn(turn.south, turn.east)]
        turn = _Turn(step.of(turn.east), step.of(turn.south))
    return [turn for turn in turns if definition.is_symmetric_under(turn.of)]


def orientations(cells: Cells, rule: Rule) -> Iterator[list[tuple[int, int, int]]]:
    """Those in which the rule treats the cells alike. The first is the one that they have."""
    for (a, c), (b, d) in _symmetries(rule):
        yield [(a * x + b * y, c * x + d * y, state) for (x, y), state in cells.items()]


def own_rule(rule: Rule, *, is_plain: bool) -> Rule:
    """An object that has only live cells is one of the two-state rule, whatever walls stand by."""
    base = definition_of(rule).base
    return rule_of(base) if base and is_plain else rule


def kind_of(orbit: Orbit, rule: Rule) -> Task[ObjectKind]:
    """The shortest spelling of any phase in any orientation names it, then the first in order."""
    hexagonal = definition_of(rule).hexagonal
    rule = own_rule(rule, is_plain=not any(any(it.shape.planes[1:]) for it in orbit.phases))
    # In a rule that alternates, only even generations show the cells the right way round.
    phases = orbit.phases[orbit.parity :: period_unit(rule)]
    small = [phase for phase in phases if max(phase.rect[2:]) <= _LARGEST_SIDE]
    fewest = min(phase.shape.population for phase in phases)
    spellings = []
    for phase in small or [phase for phase in phases if phase.shape.population == fewest]:
        for cells in orientations((yield from cells_in(phase)), rule):
            spelling = _spelt(cells, plane_count(rule))
            spellings.append((len(spelling), spelling))
            yield 0
    prefix = "q" if orbit.moves else "p" if orbit.period > 1 else "s"
    shown = next(phase for phase in phases if phase.shape.population == fewest)
    dx, dy = unsigned(orbit.dx, orbit.dy, hexagonal=hexagonal)
    is_plain = rule.states == 2 and not hexagonal and len(_symmetries(rule)) == 8
    return ObjectKind(
        f"x{prefix}{fewest if prefix == 's' else orbit.period}_{min(spellings)[1]}",
        orbit.period,
        dx,
        dy,
        (yield from pattern_with((yield from cells_in(shown._replace(x=0, y=0))))),
        is_apgcode=bool(small) and is_plain,
    )


def kind_coded(code: str, rule: Rule) -> Task[ObjectKind]:
    """The object that `kind_of` gave this code."""
    cells: Cells = {}
    prefix, *words = code.split("_")
    for plane, word in enumerate(words[: plane_count(rule)]):
        for _, column in columns(word, code):
            cells |= {cell: cells.get(cell, 0) | 1 << plane for cell in column}
    period = 1 if prefix.startswith("xs") else min(int(prefix[2:]), limits.SOUP_GENERATIONS)
    # A rule file is taken to be symmetric. If it is not, only some way round will work.
    for way in (
        orientations(cells, rule) if 0 < max(cells.values(), default=0) < rule.states else ()
    ):
        thing = yield from orbit_of({(x, y): state for x, y, state in way}, rule, 0, period)
        if thing and (kind := (yield from kind_of(thing.orbit, rule))).code == code:
            return kind
    raise LifeError("search.code", code=code, rule=rule)


def kinds_of(things: Sequence[Thing], rule: Rule) -> Task[list[ObjectKind]]:
    known: dict[int, ObjectKind] = {}
    for thing in things:
        if id(thing.orbit) not in known:
            known[id(thing.orbit)] = yield from kind_of(thing.orbit, rule)
    return [known[id(thing.orbit)] for thing in things]
