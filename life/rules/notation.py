"""From any usual spelling of a rule to its definition and Golly's canonical name."""

import base64
import re

from life import limits
from life.errors import LifeError
from life.rules import conditions, names
from life.rules.definition import Definition, LifeLike
from life.rules.neighbourhood import (
    CENTRE,
    NE,
    NW,
    SE,
    SW,
    E,
    N,
    Neighbourhood,
    S,
    W,
    tabulate,
)  # fmt: skip
from life.rules.states import Generations, History, States

BUILT_IN = ("WireWorld", "Langtons-Ant")
"""The rule files that need no file."""

# Any letter but b, s, g, h and v, which the rest of the notation uses, so a wrong one is named.
_HALF = r"(?:[0-9](?:-?[ac-fi-rt-uw-z]+)?)*"
_BIRTH, _SURVIVAL = rf"(?P<birth>{_HALF})", rf"(?P<survival>{_HALF})"
_STATES = r"(?:/[cg]?(?P<states>[0-9]+))?"
_LIFE_LIKE = [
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


def parse(notation: str) -> Definition:
    if len(notation) > limits.RULE_LETTERS:
        raise LifeError("rule.unknown", rule=notation)
    notation = notation.strip()
    text = "".join(notation.split())
    if base := re.fullmatch(r"(?i)(.+)history", text):
        return _history(_base(base[1], notation), notation)
    return _base(text, notation)


def _base(text: str, notation: str) -> Definition:
    text = names.notation_for(text) or text
    # The other families are imported on first use, which keeps them out of the page's start.
    if text in BUILT_IN:
        from life.rules import builtin

        return builtin.definition(text)
    if re.match(r"[Rr]?[0-9]+,", text):
        from life.rules import larger

        return larger.parse(text, notation)
    if re.match(r"MAP.|(?i:map)(?:.{6}|.{22}|.{86})(?:==|/|$)", text):
        return _map(text[3:], notation)
    text = text.lower()
    if wolfram := re.fullmatch(r"(?:w|rule)([0-9]+)", text):
        return _wolfram(int(wolfram[1]), notation)
    for form in _LIFE_LIKE:
        if found := form.fullmatch(text):
            return _life_like(found.groupdict(""), notation)
    raise LifeError("rule.unknown", rule=notation)


def _life_like(parts: dict[str, str], notation: str) -> Definition:
    shape = next(shape for shape in Neighbourhood if shape.suffix == parts["suffix"].upper())
    birth = conditions.parse(parts["birth"], shape, notation)
    survival = conditions.parse(parts["survival"], shape, notation)
    table = tabulate(lambda square: square & ~CENTRE in (survival if square & CENTRE else birth))
    born, survives = conditions.spell(birth, shape), conditions.spell(survival, shape)
    if not parts["states"]:
        return LifeLike(f"B{born}/S{survives}{shape.suffix}", States(), shape, table)
    states = _generations(int(parts["states"]), table, notation)
    return LifeLike(f"{survives}/{born}/{states.count}{shape.suffix}", states, shape, table)


def _generations(count: int, table: int, notation: str) -> Generations:
    if not 2 <= count <= limits.STATES:
        raise LifeError("rule.states", rule=notation, limit=limits.STATES)
    if table & 1:
        raise LifeError("rule.generationsB0", rule=notation)
    return Generations(count)


def _map(text: str, notation: str) -> Definition:
    # "/" is base64 too, so only the length tells "/3" as data from "/3" as a number of states.
    for length in _MAP_CELLS:
        if found := re.fullmatch(rf"([A-Za-z0-9+/]{{{length}}})(?:==)?(?:/([0-9]{{1,3}}))?", text):
            break
    else:
        raise LifeError("rule.map", rule=notation)
    digits, count = found.groups()
    shape, cells = _MAP_CELLS[len(digits)]
    if shape is Neighbourhood.HEXAGONAL and not count:
        cells = _TWO_STATE_HEXAGONAL_MAP
    data = base64.b64decode(digits + "==")

    def lives(square: int) -> int:
        index = sum(1 << bit for bit, cell in enumerate(reversed(cells)) if square & cell)
        return data[index // 8] << index % 8 & 0x80

    table = tabulate(lives)
    if not count:
        return LifeLike(f"MAP{digits}", States(), shape, table)
    states = _generations(int(count), table, notation)
    return LifeLike(f"MAP{digits}/{states.count}", states, shape, table)


def _wolfram(number: int, notation: str) -> Definition:
    if number % 2 or number > 254:
        raise LifeError("rule.wolfram", rule=notation)
    table = tabulate(lambda square: square & CENTRE or number >> (square // NE) & 1)
    return LifeLike(f"W{number}", States(), Neighbourhood.MOORE, table)


def _history(base: Definition, notation: str) -> Definition:
    if not isinstance(base, LifeLike) or isinstance(base.states, Generations):
        raise LifeError("rule.historyBase", rule=notation)
    name = "Life" if base.name == "B3/S23" else base.name
    return LifeLike(f"{name}History", History(), base.neighbourhood, base.table)
