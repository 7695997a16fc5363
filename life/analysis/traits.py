"""What collectors note of an object besides its period: its mod, its rotor and its rules."""

from typing import NamedTuple

from life.analysis.kinds import orientations
from life.analysis.orbits import Cells, Thing, period_unit, place
from life.rules.rule import Rule, definition_of
from life.tasks import Task

_MOST_CELLS = 2**19
"""In all the phases together."""
_CATAGOLUE = "https://catagolue.hatsya.com/object"


class Traits(NamedTuple):
    mod: int | None = None
    strict_volatility: float | None = None
    rules: tuple[str, str] | None = None


def traits_of(thing: Thing, rule: Rule) -> Task[Traits]:
    orbit, definition = thing.orbit, definition_of(rule)
    if sum(phase.shape.population for phase in orbit.phases) > _MOST_CELLS:
        return Traits()
    phases, cases = [], set()
    for age, phase in enumerate(orbit.phases):
        phases.append(phase.cells())
        cases |= definition.cases_used(phases[-1], thing.generation + age)
        yield 0
    divisors = [part for part in range(1, orbit.period) if orbit.period % part == 0]
    turned = []
    for way in orientations(phases[0], rule):
        turned += [(yield from place({(x, y): state for x, y, state in way}, rule))]
    shapes, unit = {placed.shape for placed in turned if placed}, period_unit(rule)
    mods = (part for part in divisors if part % unit == 0 and orbit.phases[part].shape in shapes)
    strict = (yield from _strict_share(phases, divisors)) if divisors and not orbit.moves else None
    return Traits(next(mods, orbit.period), strict, definition.rule_range(cases))


def _strict_share(phases: list[Cells], divisors: list[int]) -> Task[float]:
    """Of the cells that are ever occupied, those that repeat no sooner than the whole."""
    ever = strict = {cell for phase in phases for cell in phase}
    for part in divisors:
        differing = set()
        for age, phase in enumerate(phases):
            differing |= {cell for cell, _ in phase.items() ^ phases[age - part].items()}
            yield 0
        strict = strict & differing
    return len(strict) / len(ever)


def catagolue_page(apgcode: str | None, rule: Rule) -> str | None:
    name = definition_of(rule).catagolue_name
    return f"{_CATAGOLUE}/{apgcode}/{name}" if apgcode and name else None
