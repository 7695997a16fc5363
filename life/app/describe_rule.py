"""Rules and boards as JSON for the page."""

from typing import Any

from life.rules.definition import LifeLike
from life.rules.neighbourhood import CENTRE, SQUARES
from life.rules.rule import Rule, definition_of
from life.rules.states import Generations, History
from life.topology import Topology


def rule(described: Rule) -> dict[str, Any]:
    definition = definition_of(described)
    states = definition.states
    families = {Generations: "generations", History: "history"}
    return {
        "name": described.name,
        "states": states.count,
        "family": families.get(type(states), "twoState"),
        "suffix": definition.neighbourhood.suffix
        if isinstance(definition, LifeLike)
        else "H" * definition.hexagonal,
        "alternates": isinstance(definition, LifeLike) and len(definition.tables) > 1,
    }


def rule_counts(described: Rule) -> dict[str, Any]:
    """For birth and survival, whether each number of neighbours gives life: all, some or none."""
    definition = definition_of(described)
    if not isinstance(definition, LifeLike):
        return {"birth": [], "survival": []}
    neighbourhood, table = definition.neighbourhood, definition.table
    verdicts: dict[tuple[bool, int], set[int]] = {}
    for square in SQUARES:
        case = bool(square & CENTRE), (square & neighbourhood.cells).bit_count()
        verdicts.setdefault(case, set()).add(table >> square & 1)
    words = {(0,): "none", (1,): "all", (0, 1): "some"}
    return {
        name: [words[tuple(sorted(verdicts[alive, n]))] for n in range(neighbourhood.size + 1)]
        for name, alive in (("birth", False), ("survival", True))
    }


def board(topology: Topology) -> dict[str, Any]:
    return {
        "kind": topology.kind,
        "width": topology.width,
        "height": topology.height,
        "notation": str(topology),
    }
