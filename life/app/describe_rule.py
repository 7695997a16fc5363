"""Rules and boards as JSON for the page."""

import zlib
from functools import lru_cache
from typing import Any

from life.rules.colours import state_colours
from life.rules.definition import LifeLike
from life.rules.neighbourhood import CENTRE, SQUARES
from life.rules.rule import Rule, definition_of
from life.rules.states import Arbitrary, Generations, History
from life.topology import Topology

_FAMILIES = {Generations: "generations", History: "history", Arbitrary: "file"}


@lru_cache(maxsize=4)
def rule(described: Rule) -> dict[str, Any]:
    """What goes with every frame."""
    definition = definition_of(described)
    fields = {
        "name": described.name,
        "states": described.states,
        "family": _FAMILIES.get(type(definition.states), "twoState"),
        "suffix": "H" * definition.hexagonal,
        "alternates": False,
    }
    if isinstance(definition, LifeLike):
        suffix = definition.neighbourhood.suffix
        return fields | {"suffix": suffix, "alternates": len(definition.tables) > 1}
    if isinstance(definition.states, Arbitrary):
        fields["version"] = zlib.crc32(definition.identity.encode())
        if state_colours(described, dark=True):
            themes = (state_colours(described, dark) for dark in (False, True))
            fields["colours"] = [b"".join(map(bytes, colours)).hex() for colours in themes]
    return fields


def details(described: Rule) -> dict[str, Any]:
    """What the rule picker shows besides."""
    from life.rules.larger import LargerThanLife

    definition = definition_of(described)
    if isinstance(definition, LifeLike):
        return {"counts": _counts(definition)}
    if isinstance(definition, LargerThanLife):
        names = ("radius", "shape", "middle", "size", "birth", "survival")
        return {"larger": {name: getattr(definition, name) for name in names}}
    return {"neighbours": len(definition.offsets)}


def _counts(definition: LifeLike) -> dict[str, list[str]]:
    """For birth and survival, whether each number of neighbours gives life: all, some or none."""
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
