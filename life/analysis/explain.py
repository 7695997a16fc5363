"""Why a cell does what it does.

The outcome is always `Rule.next_state`'s. The rule's definition only finds the words: the part of
it that applies to the cell.
"""

from dataclasses import dataclass

from life.rules.definition import Square
from life.rules.rule import Rule, definition_of
from life.rules.states import Clause, Outcome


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
