"""A world under another rule or on another board, with what had to be altered to fit."""

from dataclasses import replace

from life.editing import notes
from life.errors import LifeError, Message
from life.formats.draft import keep_on_board
from life.formats.rule_files import fit_board
from life.geometry import centred
from life.pattern import Pattern, highest_state, with_states
from life.rules.rule import LIFE, Rule, definition_of
from life.rules.states import Scheme
from life.topology import Topology
from life.world import World

ANY_STATES = "/2/256"
"""A rule under which the cells of any other can be read."""


def alone(pattern: Pattern, like: World) -> World:
    """Cells by themselves under a world's rule: on the plane, unless the rule would fill it."""
    board = like.topology if definition_of(like.rule).fills_empty_space else Topology()
    return World(pattern.crop(board.rect), like.rule, board)


def cells_under(pattern: Pattern, old: Rule, new: Rule) -> tuple[Pattern, list[Message]]:
    """Where the new rule would give a state another meaning, it becomes the nearest there."""
    before, after = definition_of(old).states, definition_of(new).states
    highest = highest_state(pattern) if before.count > 2 else 1
    if highest <= 1 or after.can_keep(before, highest):
        return pattern, []
    converted = with_states(pattern, lambda state: after.nearest(before, state))
    if converted == pattern:
        return pattern, []
    is_merged = highest_state(converted) > 1
    return converted, [Message("notice.statesMerged" if is_merged else "notice.statesDropped")]


def with_rule(
    world: World, rule: Rule, topology: Topology | None = None
) -> tuple[World, list[Message]]:
    pattern, notices = cells_under(world.pattern, world.rule, rule)
    board, enlarged = fit_board(rule, topology or world.topology)
    # Life runs on every board, which neither the old rule nor the new one need do.
    world, moved = with_topology(replace(world, rule=LIFE, pattern=pattern), board)
    return replace(world, rule=rule), notices + enlarged + moved


def variant(rule: Rule, scheme: Scheme) -> Rule:
    """The same births and survivals with the states of History, say, or with just two."""
    if not (name := definition_of(rule).variants.get(scheme)):
        raise LifeError("rule.noVariants", rule=rule)
    return Rule(name)


def with_topology(world: World, topology: Topology) -> tuple[World, list[Message]]:
    """A pattern that leaves the infinite plane is brought to the new board if it lies off it."""
    topology, notices = fit_board(world.rule, topology)
    cells = world.pattern.bounds
    if cells and world.topology.is_infinite_plane and not topology.rect.covers(cells):
        middle = centred(cells.width, cells.height)
        world = notes.shifted(world, (middle.x - cells.x, middle.y - cells.y))
        notices.append(Message("notice.centred"))
    world, lost = keep_on_board(replace(world, topology=topology))
    return world, notices + lost
