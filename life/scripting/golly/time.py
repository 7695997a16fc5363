"""Commands on generations, steps, rules and algorithms."""

from dataclasses import replace
from operator import index

from life.formats import rule_files
from life.pattern import highest_state, with_states
from life.rules.rule import LIFE, Rule, definition_of
from life.scripting.context import ScriptContext
from life.scripting.golly.command import (
    change,
    command,
    in_range,
    one_of,
    read_number,
    write_number,
)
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

OLD_ALGORITHMS = {"RuleTable": "RuleLoader", "RuleTree": "RuleLoader"}
_TWO_STATE = ALGORITHMS[:2]
_COUNTING_IN_TENS = ("QuickLife", "Larger than Life")
_LARGEST_BASE = 2_000_000_000


@change
def run(context: ScriptContext, numgens: int) -> None:
    """As in Golly, no time passes on an empty board."""
    universe = context.universe
    if index(numgens) > 0 and universe.population():
        if universe.generation == universe.start.generation:
            context.layer.at_start = context.layer.view, context.settings.exponent
        universe.run(index(numgens))


@change
def step(context: ScriptContext) -> None:
    run(context, getbase(context) ** max(0, context.settings.exponent))


@change
def reset(context: ScriptContext) -> None:
    universe = context.universe
    if universe.generation != universe.start.generation:
        if universe.start.rule != universe.loaded.rule:
            context.layer.colours = None
        universe.world = universe.start
        if context.layer.at_start:
            context.layer.view, context.settings.exponent = context.layer.at_start


@command
def getgen(context: ScriptContext, sepchar: str | bytes = "") -> str:
    return write_number(context.universe.generation, sepchar)


@change
def setgen(context: ScriptContext, gen: str) -> None:
    """A leading + or - counts from the present generation."""
    universe = context.universe
    old, start = universe.generation, universe.start.generation
    new = max(0, read_number(gen) + old * str(gen).lstrip().startswith(("+", "-")))
    universe.world = replace(universe.world, generation=new)
    if old == start or new <= start:
        universe.start = universe.world


@command
def getpop(context: ScriptContext, sepchar: str | bytes = "") -> str:
    return write_number(context.universe.population(), sepchar)


@command
def getstep(context: ScriptContext) -> int:
    return context.settings.exponent


@command
def setstep(context: ScriptContext, exp: int) -> None:
    context.settings.exponent = index(exp)


@command
def getbase(context: ScriptContext) -> int:
    return context.settings.base or (10 if getalgo(context) in _COUNTING_IN_TENS else 8)


@command
def setbase(context: ScriptContext, base: int) -> None:
    context.settings.base = max(2, min(_LARGEST_BASE, index(base)))


@command
def getrule(context: ScriptContext) -> str:
    world = context.universe.loaded
    context.rules_seen[world.rule.name] = world.rule
    return world.notation


@change
def setrule(context: ScriptContext, string: str) -> None:
    """Cells off the new board go, and states that the new rule lacks become its highest."""
    rule, named = rule_files.parse_notation(string or LIFE.name, context.find_rule)
    topology, _ = rule_files.fit_board(rule, named or Topology())
    universe, algorithm = context.universe, getalgo(context)
    cells = universe.pattern.crop(topology.rect)
    if rule.states < universe.states and highest_state(cells) >= rule.states:
        cells = with_states(cells, lambda state: min(state, rule.states - 1))
    universe.world = replace(universe.world, pattern=cells, rule=rule, topology=topology)
    context.layer.colours = None
    if getalgo(context) != algorithm:
        context.settings.reset_step()


@command
def numstates(context: ScriptContext) -> int:
    return context.universe.states


@command
def getwidth(context: ScriptContext) -> int:
    return context.universe.loaded.topology.width


@command
def getheight(context: ScriptContext) -> int:
    return context.universe.loaded.topology.height


@command
def numalgos(_: ScriptContext) -> int:
    return len(ALGORITHMS)


@command
def getalgo(context: ScriptContext, index: int | None = None) -> str:
    if index is not None:
        return ALGORITHMS[in_range(index, 0, len(ALGORITHMS) - 1)]
    rule, (chosen, chosen_under) = context.universe.loaded.rule, context.settings.algorithm
    able = _able_to_run(rule)
    return chosen if chosen in able or chosen_under == rule else able[0]


def _able_to_run(rule: Rule) -> tuple[str, ...]:
    return definition_of(rule).golly_algorithms


@change
def setalgo(context: ScriptContext, string: str) -> None:
    """As in Golly, a two-state algorithm replaces a rule that it cannot run with Life."""
    name, old = OLD_ALGORITHMS.get(string) or one_of(string, ALGORITHMS), getalgo(context)
    if name in _TWO_STATE and name not in _able_to_run(context.universe.loaded.rule):
        setrule(context, "")
    context.settings.algorithm = name, context.universe.loaded.rule
    if name != old:
        context.settings.reset_step()
