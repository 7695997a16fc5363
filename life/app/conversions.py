"""A world under another rule or on another board, with what had to be altered to fit."""

from dataclasses import replace

from life.errors import Message
from life.formats.draft import keep_on_board
from life.geometry import centred
from life.pattern import highest_state, with_states
from life.rules.rule import Rule, definition_of
from life.topology import Topology
from life.world import World


def with_rule(world: World, rule: Rule) -> tuple[World, list[Message]]:
    """Where the new rule would give a state another meaning, only the live cells are kept."""
    old, new = definition_of(world.rule).states, definition_of(rule).states
    highest = highest_state(world.pattern)
    if highest <= 1 or (type(old) is type(new) and highest < new.count):
        return replace(world, rule=rule), []
    pattern = with_states(world.pattern, old.is_alive)
    return replace(world, rule=rule, pattern=pattern), [Message("notice.statesDropped")]


def with_topology(world: World, topology: Topology) -> tuple[World, list[Message]]:
    """A pattern that leaves the infinite plane is brought to the new board if it lies off it."""
    pattern, notices = world.pattern, []
    cells = pattern.bounds
    if cells and world.topology.is_infinite_plane and not topology.rect.covers(cells):
        middle = centred(cells.width, cells.height)
        pattern = pattern.shift(middle.x - cells.x, middle.y - cells.y)
        notices.append(Message("notice.centred"))
    world, lost = keep_on_board(replace(world, pattern=pattern, topology=topology))
    return world, notices + lost
