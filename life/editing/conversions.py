"""A world under another rule or on another board, with what had to be altered to fit."""

from dataclasses import replace

from life.errors import Message
from life.formats.draft import keep_on_board
from life.formats.rule_files import fit_board
from life.geometry import centred
from life.pattern import Pattern, highest_state, with_states
from life.rules.rule import LIFE, Rule, definition_of
from life.topology import Topology
from life.world import World

ANY_STATES = "/2/256"
"""A rule under which the cells of any other can be read."""


def alone(pattern: Pattern, like: World) -> World:
    """Cells by themselves under a world's rule: on the plane, unless the rule would fill it."""
    board = like.topology if definition_of(like.rule).fills_empty_space else Topology()
    return World(pattern.crop(board.rect), like.rule, board)


def cells_under(pattern: Pattern, old: Rule, new: Rule) -> tuple[Pattern, list[Message]]:
    """Where the new rule would give a state another meaning, only the live cells are kept."""
    states, highest = definition_of(old).states, highest_state(pattern)
    if highest > 1 and not definition_of(new).states.can_keep(states, highest):
        return with_states(pattern, states.is_alive), [Message("notice.statesDropped")]
    return pattern, []


def with_rule(
    world: World, rule: Rule, topology: Topology | None = None
) -> tuple[World, list[Message]]:
    pattern, notices = cells_under(world.pattern, world.rule, rule)
    board, enlarged = fit_board(rule, topology or world.topology)
    # Life runs on every board, which neither the old rule nor the new one need do.
    world, moved = with_topology(replace(world, rule=LIFE, pattern=pattern), board)
    return replace(world, rule=rule), notices + enlarged + moved


def with_topology(world: World, topology: Topology) -> tuple[World, list[Message]]:
    """A pattern that leaves the infinite plane is brought to the new board if it lies off it."""
    pattern = world.pattern
    topology, notices = fit_board(world.rule, topology)
    cells = pattern.bounds
    if cells and world.topology.is_infinite_plane and not topology.rect.covers(cells):
        middle = centred(cells.width, cells.height)
        pattern = pattern.shift(middle.x - cells.x, middle.y - cells.y)
        notices.append(Message("notice.centred"))
    world, lost = keep_on_board(replace(world, pattern=pattern, topology=topology))
    return world, notices + lost
