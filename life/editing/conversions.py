"""A world under another rule or on another board, with what had to be altered to fit."""

from dataclasses import replace

from life.errors import Message
from life.formats.draft import keep_on_board
from life.formats.rule_files import fit_board
from life.geometry import centred
from life.pattern import highest_state, with_states
from life.rules.rule import LIFE, Rule, definition_of
from life.topology import Topology
from life.world import World


def with_rule(
    world: World, rule: Rule, topology: Topology | None = None
) -> tuple[World, list[Message]]:
    """Where the new rule would give a state another meaning, only the live cells are kept."""
    old, new = definition_of(world.rule).states, definition_of(rule).states
    pattern, notices = world.pattern, []
    highest = highest_state(pattern)
    if highest > 1 and not (type(old) is type(new) and highest < new.count):
        pattern = with_states(pattern, old.is_alive)
        notices.append(Message("notice.statesDropped"))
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
