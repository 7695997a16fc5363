"""The three ways to step a block of cells, and which one a rule takes.

Most rules are a circuit. Larger than Life counts first, and its circuit then acts on the counts.
A rule file is looked up, unless it is simple enough to be a circuit too.
"""

from functools import lru_cache, reduce
from operator import and_, or_

from life.rules import wiring
from life.rules.circuit import Circuit, Op, Wire, record
from life.rules.definition import LifeLike
from life.rules.larger import LargerThanLife
from life.rules.rule import Rule, definition_of


def counted(rule: Rule) -> LargerThanLife | None:
    definition = definition_of(rule)
    return definition if isinstance(definition, LargerThanLife) else None


def is_looked_up(rule: Rule) -> bool:
    return not isinstance(definition_of(rule), LifeLike | LargerThanLife) and not circuits(rule)


def fills_empty_space(rule: Rule) -> bool:
    return bool((definition := counted(rule)) and definition.fills_empty_space)


@lru_cache(maxsize=32)
def circuits(rule: Rule) -> tuple[Circuit, ...]:
    """The circuit for all generations, one for the even and one for the odd, or none."""
    if isinstance(definition_of(rule), LifeLike):
        return wiring.circuits(rule)
    if counted(rule):
        return (_ageing(rule.states),)
    from life.engines.table_circuit import table_circuit  # Most visits start sooner without.

    return (circuit,) if (circuit := table_circuit(rule)) else ()


def _ageing(states: int) -> Circuit:
    """Two planes follow the state's: where the count suits a birth, and where it suits survival."""
    count = (states - 1).bit_length()
    *planes, born, survives = (Wire(Op.PLANE, amount=plane) for plane in range(count + 2))
    occupied = reduce(or_, planes)
    lives = born - occupied | reduce(Wire.__sub__, planes) & survives
    if states == 2:
        return record([lives])
    is_last = reduce(and_, (wire for bit, wire in enumerate(planes) if states - 1 >> bit & 1))
    older, carry = [], occupied
    for plane in planes:
        older.append((plane ^ carry) - (lives | is_last))
        carry &= plane
    return record([older[0] | lives, *older[1:]])
