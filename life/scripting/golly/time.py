"""Commands on generations, steps, rules and algorithms."""

import re
from dataclasses import replace
from operator import index

from life.formats import rule_files
from life.pattern import highest_state, with_states
from life.rules.definition import LifeLike
from life.rules.rule import LIFE, Rule, definition_of
from life.rules.states import Generations, History
from life.scripting.golly.command import (
    change,
    command,
    in_range,
    one_of,
    read_number,
    write_number,
)
from life.scripting.session import Session
from life.topology import Topology

ALGORITHMS = (
    "QuickLife",
    "HashLife",
    "Generations",
    "Larger than Life",
    "JvN",
    "Super",
    "RuleLoader",
)
"""Only names: whichever is chosen, the fastest engine does the work."""

_TWO_STATE = ALGORITHMS[:2]
_COUNTING_IN_TENS = ("QuickLife", "Larger than Life")
_LARGEST_BASE = 2_000_000_000


@change
def run(session: Session, numgens: int) -> None:
    """As in Golly, no time passes on an empty board."""
    universe = session.universe
    if index(numgens) > 0 and universe.population():
        if universe.generation == universe.start.generation:
            session.at_start = session.view, session.settings.exponent
        universe.run(index(numgens))


@change
def step(session: Session) -> None:
    run(session, getbase(session) ** max(0, session.settings.exponent))


@change
def reset(session: Session) -> None:
    universe = session.universe
    if universe.generation != universe.start.generation:
        if universe.start.rule != universe.loaded.rule:
            session.colours = None
        universe.world = universe.start
        if session.at_start:
            session.view, session.settings.exponent = session.at_start


@command
def getgen(session: Session, sepchar: str = "") -> str:
    return write_number(session.universe.generation, sepchar)


@change
def setgen(session: Session, gen: str) -> None:
    """A leading + or - counts from the present generation."""
    universe = session.universe
    old, start = universe.generation, universe.start.generation
    new = max(0, read_number(gen) + old * str(gen).lstrip().startswith(("+", "-")))
    universe.world = replace(universe.world, generation=new)
    if old == start or new <= start:
        universe.start = universe.world


@command
def getpop(session: Session, sepchar: str = "") -> str:
    return write_number(session.universe.population(), sepchar)


@command
def getstep(session: Session) -> int:
    return session.settings.exponent


@command
def setstep(session: Session, exp: int) -> None:
    session.settings.exponent = index(exp)


@command
def getbase(session: Session) -> int:
    return session.settings.base or (10 if getalgo(session) in _COUNTING_IN_TENS else 8)


@command
def setbase(session: Session, base: int) -> None:
    session.settings.base = max(2, min(_LARGEST_BASE, index(base)))


@command
def getrule(session: Session) -> str:
    world = session.universe.loaded
    session.rules_seen[world.rule.name] = world.rule
    return world.notation


@change
def setrule(session: Session, string: str) -> None:
    """Cells off the new board go, and states that the new rule lacks become its highest."""
    rule, board = rule_files.parse_notation(string or LIFE.name, session.find_rule)
    topology, _ = rule_files.fit_board(rule, board or Topology())
    universe, algorithm = session.universe, getalgo(session)
    cells = universe.pattern.crop(topology.rect)
    if rule.states < universe.states and highest_state(cells) >= rule.states:
        cells = with_states(cells, lambda state: min(state, rule.states - 1))
    universe.world = replace(universe.world, pattern=cells, rule=rule, topology=topology)
    session.colours = None
    if getalgo(session) != algorithm:
        session.settings.reset_step()


@command
def numstates(session: Session) -> int:
    return session.universe.states


@command
def getwidth(session: Session) -> int:
    return session.universe.loaded.topology.width


@command
def getheight(session: Session) -> int:
    return session.universe.loaded.topology.height


@command
def numalgos(_: Session) -> int:
    return len(ALGORITHMS)


@command
def getalgo(session: Session, index: int | None = None) -> str:
    if index is not None:
        return ALGORITHMS[in_range(index, 0, len(ALGORITHMS) - 1)]
    rule, (chosen, chosen_under) = session.universe.loaded.rule, session.settings.algorithm
    able = _able_to_run(rule)
    return chosen if chosen in able or chosen_under == rule else able[0]


def _able_to_run(rule: Rule) -> tuple[str, ...]:
    definition = definition_of(rule)
    if not isinstance(definition, LifeLike):
        return ("Larger than Life",) if re.match(r"R\d+,", rule.name) else ("RuleLoader", "JvN")
    families: dict[type, tuple[str, ...]] = {
        Generations: ("Generations",),
        History: ("Super", "RuleLoader"),
    }
    return families.get(type(definition.states), _TWO_STATE)


@change
def setalgo(session: Session, string: str) -> None:
    """As in Golly, a two-state algorithm replaces a rule that it cannot run with Life."""
    name, old = one_of(string, ALGORITHMS), getalgo(session)
    if name in _TWO_STATE and name not in _able_to_run(session.universe.loaded.rule):
        setrule(session, "")
    session.settings.algorithm = name, session.universe.loaded.rule
    if name != old:
        session.settings.reset_step()
