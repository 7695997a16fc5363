"""What the page is told about the board."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from life.app.autosave import LONGEST_LISTED_NAME
from life.app.layers import Layer
from life.app.wire import Big
from life.app.workspace import Workspace
from life.engines import running
from life.engines.engine import Engine, live_population
from life.errors import Message
from life.geometry import Rect
from life.notes.marks import Mark
from life.notes.notes import Notes
from life.pictures.colours import page_colours
from life.rules import names
from life.rules.definition import Suffix
from life.rules.rule import Rule, definition_of, file_text
from life.rules.states import Scheme
from life.topology import Join, Topology, joins
from life.world import World

_NEAR, _LETTERS = 20, 2
"""In cells: how far beyond a pattern's own size Fit looks for marks, and the room for each."""


class RuleFacts(NamedTuple):
    name: str
    title: str
    """Its usual name in English, if it has one."""
    key: str
    """If it has one, the catalogue has its name in each language as `rules.KEY`."""
    states: int
    family: Scheme
    suffix: Suffix
    alternates: bool
    version: int
    """Tells apart rule files of one name."""
    colours: list[str] | None
    """For a light board and a dark one: six hex digits for each state from 1. None for a rule
    whose cells are just alive, which the page colours as the user chose."""


@lru_cache(maxsize=4)
def rule(described: Rule) -> RuleFacts:
    definition = definition_of(described)
    return RuleFacts(
        described.name,
        *names.known_as("" if file_text(described) else described.name),
        described.states,
        definition.states.scheme,
        definition.suffix,
        definition.alternates,
        zlib.crc32(definition.identity.encode()),
        page_colours(described),
    )


class TopologyFacts(NamedTuple):
    kind: str
    """Golly's letter, or nothing for the infinite plane."""
    width: int
    height: int
    joins: tuple[Join, Join]


def topology(board: Topology) -> TopologyFacts:
    kind = "" if board.is_infinite_plane else board.kind
    return TopologyFacts(kind, board.width, board.height, joins(board))


class LayerFacts(NamedTuple):
    key: int
    document: str
    name: str
    rule: str


class ComparisonFacts(NamedTuple):
    other: int
    is_difference: bool
    links_time: bool
    is_behind: bool
    """The other board is on its way to the front's generation, or their difference is being
    worked out. Frames do that work."""


class Status(NamedTuple):
    """Goes with every frame, and with the reply to every command."""

    document: str
    edition: int
    """Goes up with every change but the passing of generations."""
    generation: Big
    population: Big
    live: Big | None
    """Without trails, marks and dying cells. None in a rule that has no such states, and while a
    large board is loading."""
    start_generation: Big
    first_generation: Big
    """Where the timeline begins."""
    name: str
    rule: RuleFacts
    topology: TopologyFacts
    selection: Rect | None
    floating: Rect | None
    """Where the floating cells were, before the page moved them."""
    lifted: Rect | None
    """The selection that they came from."""
    notes: Notes | None
    carried: tuple[Mark, ...]
    """The marks that float with the cells."""
    is_playing: bool
    is_saved: bool
    can_undo: bool
    can_redo: bool
    engine_choice: str
    engine: str
    layers: list[LayerFacts]
    """The open boards, if there are several."""
    can_reopen: bool
    comparison: ComparisonFacts | None


def live_count(world: World, engine: Engine | None = None) -> int | None:
    """Of the engine's cells, if one is given, and otherwise of the world's."""
    if not definition_of(world.rule).states.have_dead:
        return None
    if engine:
        return engine.live_population() if engine.catch_up(0) else None
    return live_population(world)


def status(workspace: Workspace, *, is_saved: bool = True) -> Status:
    engine, document, previewed = workspace.engine, workspace.document, workspace.previewed
    world, floating, layers = previewed or document.world, workspace.floating, workspace.layers
    lifted = floating.lifted.box if floating and floating.lifted else None
    return Status(
        document=document.id,
        edition=workspace.edition,
        generation=(previewed or engine).generation,
        population=previewed.pattern.population if previewed else engine.population(),
        live=live_count(world, None if previewed else engine),
        start_generation=document.start.generation,
        first_generation=workspace.timeline.first,
        name=world.name[:LONGEST_LISTED_NAME],  # A file can make it megabytes long.
        rule=rule(world.rule),
        topology=topology(world.topology),
        selection=document.selection,
        floating=floating.clip.box if floating else None,
        lifted=lifted,
        notes=workspace.notes,
        carried=floating.marks.marks() if floating else (),
        is_playing=workspace.player.is_playing,
        is_saved=is_saved,
        can_undo=workspace.undo_stack.can_undo or lifted is not None,
        can_redo=workspace.undo_stack.can_redo,
        engine_choice=engine.chosen_as,
        engine=engine.name,
        layers=[*map(_layer, layers.open)] if len(layers.open) > 1 else [],
        can_reopen=bool(layers.closed),
        comparison=_comparison(workspace),
    )


def _layer(layer: Layer) -> LayerFacts:
    world = layer.document.world
    name, notation = world.name[:LONGEST_LISTED_NAME], world.notation[:LONGEST_LISTED_NAME]
    return LayerFacts(layer.key, layer.document.id, name, notation)


def _comparison(workspace: Workspace) -> ComparisonFacts | None:
    if not (it := workspace.comparison):
        return None
    return ComparisonFacts(it.other.key, it.is_difference, it.links_time, it.is_behind)


def summary(workspace: Workspace) -> dict[str, str]:
    """What `window.life.status()` gives."""
    fields = running.summary(workspace.engine, workspace.loaded)
    return {name: str(value) for name, value in fields.items()}


class Bounds(NamedTuple):
    """The rectangles that Fit chooses between, and how they are drawn."""

    cells: Rect | None
    board: Rect | None
    hexagonal: bool
    marked: Rect | None
    """The cells with the labels and arrows that are near them, if there are any."""


def bounds(workspace: Workspace) -> Bounds:
    return bounds_of(workspace.loaded, workspace.engine, workspace.notes)


def bounds_of(world: World, engine: Engine, notes: Notes | None) -> Bounds:
    board, cells = world.topology.rect if world.topology.is_finite else None, engine.bounds()
    marked = None
    if notes:
        from life.notes.notes import cells_under

        for cell in cells_under(notes.marks, engine.generation):
            if not cells or cells.grown(_NEAR + max(cells[2:])).covers(cell):
                marked = cell.grown(_LETTERS).joined(marked or cells or cell)
    return Bounds(cells, board, definition_of(world.rule).hexagonal, marked)


class Changed(NamedTuple):
    """What there is to say about an edit."""

    notices: list[Message]
