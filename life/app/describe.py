"""The workspace as JSON for the page. Numbers that can pass 2**53 travel as strings."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from life.app.workspace import Workspace
from life.errors import Message
from life.geometry import Rect
from life.render.raster import Viewport
from life.rules.neighbourhood import CENTRE, FULL, SQUARES
from life.rules.rule import Rule, definition_of
from life.rules.states import Generations, History
from life.topology import Topology

Json: TypeAlias = dict[str, Any]

_LONGEST_SHOWN_NAME = 200
"""The name goes with every frame, and a file can make it megabytes long."""


def message(said: Message) -> Json:
    return {"key": said.key, "details": said.details}


def messages(said: Iterable[Message]) -> list[Json]:
    return [message(each) for each in said]


def rect(area: Rect | None) -> Json | None:
    return {name: str(value) for name, value in area._asdict().items()} if area else None


def viewport(view: Viewport) -> Json:
    return view._asdict() | {"x": str(view.x), "y": str(view.y)}


def rule(described: Rule) -> Json:
    _, neighbourhood, table, states = definition_of(described)
    families = {Generations: "generations", History: "history"}
    return {
        "name": described.name,
        "states": states.count,
        "family": families.get(type(states), "twoState"),
        "suffix": neighbourhood.suffix,
        "alternates": table & 1 == 1 and not table >> FULL,
    }


def rule_counts(described: Rule) -> Json:
    """For birth and survival, whether each number of neighbours gives life: all, some or none."""
    _, neighbourhood, table, _ = definition_of(described)
    verdicts: dict[tuple[bool, int], set[int]] = {}
    for square in SQUARES:
        case = bool(square & CENTRE), (square & neighbourhood.cells).bit_count()
        verdicts.setdefault(case, set()).add(table >> square & 1)
    words = {(0,): "none", (1,): "all", (0, 1): "some"}
    return {
        name: [words[tuple(sorted(verdicts[alive, n]))] for n in range(neighbourhood.size + 1)]
        for name, alive in (("birth", False), ("survival", True))
    }


def board(topology: Topology) -> Json:
    return {
        "kind": topology.kind,
        "width": topology.width,
        "height": topology.height,
        "notation": str(topology),
    }


def status(workspace: Workspace) -> Json:
    engine, world = workspace.engine, workspace.loaded
    return {
        "generation": str(engine.generation),
        "population": str(engine.population()),
        "startGeneration": str(workspace.start_generation),
        "loads": workspace.loads,
        "name": world.name[:_LONGEST_SHOWN_NAME],
        "rule": rule(world.rule),
        "board": board(world.topology),
        "engineChoice": workspace.engine_name,
        "engine": engine.name,
        "canUndo": workspace.history.can_undo,
        "canRedo": workspace.history.can_redo,
    }
