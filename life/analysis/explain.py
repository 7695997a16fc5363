"""Why a cell does what it does.

The outcome is always `Rule.next_state`'s. The rule's definition only finds the words: the part of
it that applies to the cell.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from life.rules.definition import Square
from life.rules.rule import Rule, definition_of
from life.rules.states import Clause, Outcome

Event: TypeAlias = Literal[
    "born", "survived", "lonely", "crowded", "died", "stayedDead", "stayed", "changed"
]


@dataclass(frozen=True)
class Reason:
    state: int
    next_state: int
    fate: Outcome
    count: int | None
    """Live neighbours, in a rule that counts them."""
    clauses: list[Clause]


def explain(rule: Rule, square: Square, generation: int = 0) -> Reason:
    """The fate of the cell in the middle of a square, and the clauses that decide it.

    >>> reason = explain(Rule(), [[0, 1, 0], [0, 0, 1], [1, 0, 0]])
    >>> reason.fate, reason.count, reason.clauses[0].quote
    ('born', 3, 'B3')
    """
    definition = definition_of(rule)
    state, next_state = square[rule.radius][rule.radius], rule.next_state(square, generation)
    states = definition.states
    return Reason(
        state,
        next_state,
        states.outcome(state, next_state),
        definition.live_neighbours(square),
        states.clauses(state) or definition.clauses(square, generation),
    )


def event_of(reason: Reason, rule: Rule) -> Event:
    """The word for a fate that has come to pass.

    >>> event_of(explain(Rule(), [[0, 0, 0], [0, 1, 0], [1, 0, 0]]), Rule())
    'lonely'
    """
    keys = {clause.key for clause in reason.clauses}
    # A rule file has no births or deaths, and on an inverted board they are not what they seem.
    if definition_of(rule).states.is_arbitrary or any(key.startswith("inverted.") for key in keys):
        return "stayed" if reason.state == reason.next_state else "changed"
    match reason.fate:
        case "born":
            return "born"
        case "survives":
            return "survived"
        case "changes":
            return "changed"
        case "stays":
            return "stayed" if reason.state else "stayedDead"
    return "lonely" if "survival.few" in keys else "crowded" if "survival.many" in keys else "died"
