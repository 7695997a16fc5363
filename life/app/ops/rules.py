"""The rule and the shape of the board."""

from life.app import conversions, describe, describe_rule
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.errors import Message
from life.topology import Topology
from life.world import World, parse_notation


class Ops(Area):
    def set_rule(self, notation: str) -> Json:
        rule, topology = parse_notation(notation)

        def edit(world: World) -> tuple[World, list[Message]]:
            world, about_states = conversions.with_rule(world, rule)
            world, about_board = conversions.with_topology(world, topology or world.topology)
            return world, about_states + about_board

        notices = self._workspace.convert(edit)
        return describe.bounds(self._workspace) | {"notices": describe.messages(notices)}

    def set_board(self, notation: str) -> Json:
        topology = Topology(notation)
        notices = self._workspace.convert(lambda world: conversions.with_topology(world, topology))
        return describe.bounds(self._workspace) | {"notices": describe.messages(notices)}

    @paced(Pace.AT_ONCE)
    def explain_rule(self, notation: str) -> Json:
        rule, _ = parse_notation(notation)
        return describe_rule.rule(rule) | describe_rule.rule_counts(rule)
