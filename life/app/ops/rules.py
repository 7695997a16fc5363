"""The rule and the shape of the board."""

from life.app import describe, describe_rule, remembered
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.editing import conversions
from life.errors import LifeError
from life.formats import enclosed, rule_files
from life.formats.text import decode
from life.rules.rule import definition_of, file_text
from life.topology import Topology


class Ops(Area):
    def set_rule(self, notation: str, rules: remembered.Files | None = None) -> Json:
        rule, topology = rule_files.parse_notation(notation, remembered.finder(rules))
        board = self._workspace.loaded.topology
        notices = self._workspace.convert(
            lambda world: conversions.with_rule(world, rule, topology)
        )
        return describe.bounds(self._workspace) | {
            "notices": describe.messages(notices),
            "reshaped": board != self._workspace.loaded.topology,
        }

    def set_board(self, notation: str) -> Json:
        topology = Topology(notation)
        notices = self._workspace.convert(lambda world: conversions.with_topology(world, topology))
        return describe.bounds(self._workspace) | {"notices": describe.messages(notices)}

    @paced(Pace.AT_ONCE)
    def explain_rule(self, notation: str, rules: remembered.Files | None = None) -> Json:
        rule, _ = rule_files.parse_notation(notation, remembered.finder(rules))
        return describe_rule.rule(rule) | describe_rule.details(rule)

    @paced(Pace.AT_ONCE)
    def state_names(self) -> Json:
        """The page has the names of built-in states in its own language."""
        rule = self._workspace.loaded.rule
        names = dict(definition_of(rule).state_names)
        return {"names": names, "builtIn": "" if file_text(rule) else rule.name}

    @paced(Pace.AT_ONCE)
    def current_file(self) -> Json:
        return remembered.file_of(self._workspace.loaded.rule)

    @paced(Pace.BETWEEN_STEPS)
    def read_file(self, data: bytes, name: str = "") -> Json:
        """Check a rule file, or the first in a message. `name` is its file's, less `.rule`."""
        text = decode(data)
        files = enclosed.take_out(text)[1] if not name else {}
        if not (name or files):
            raise LifeError("ruleFile.none")
        rule = next(iter(files.values())).rule() if files else rule_files.read(text, name)
        return {"name": rule.name, "text": definition_of(rule).identity}
