"""The rule and the shape of the board."""

import random
from typing import NamedTuple

from life.app import describe, remembered
from life.app.describe import RuleFacts
from life.app.ops.files import Opened, rule_prepared
from life.app.protocol import Area, Timing, command, question
from life.app.remembered import NamedFile
from life.app.wire import Big
from life.editing import conversions
from life.errors import LifeError
from life.formats import enclosed, rule_files
from life.formats.text import decoding
from life.quadtree.memos import in_slices
from life.rules.definition import Details, Half
from life.rules.names import FEATURED
from life.rules.rule import Rule, definition_of, file_text
from life.rules.states import Scheme
from life.tasks import Task
from life.topology import Topology, from_fields, shift_notices

_NEARBY_TRIES = 5


class RuleSet(NamedTuple):
    opened: Opened
    is_reshaped: bool
    """The notation named a board, or the rule needed a larger one."""


class Explained(NamedTuple):
    rule: RuleFacts
    details: Details
    variants: dict[str, str]
    """Its names with two states, and with those of History and the like, by their schemes."""


class StateNames(NamedTuple):
    names: dict[int, str]
    built_in: str
    """The rule's name, if the page has its states' names in its own language."""


def _parsed(notation: str, files: remembered.Files | None) -> Task[tuple[Rule, Topology | None]]:
    return in_slices(lambda: rule_files.parse_notation(notation, remembered.finder(files)))


class Ops(Area):
    @command()
    def set_rule(self, notation: str, rules: remembered.Files | None = None) -> Task[RuleSet]:
        rule, topology = yield from _parsed(notation, rules)
        yield from rule_prepared(self.workspace, rule)
        workspace, before = self.workspace, self.workspace.loaded.topology
        notices = yield from workspace.convert(lambda it: conversions.with_rule(it, rule, topology))
        notices += shift_notices(notation.partition(":")[2])
        is_reshaped = topology is not None or before != workspace.loaded.topology
        return RuleSet(Opened(describe.bounds(workspace), notices), is_reshaped)

    @command()
    def convert(self, to: Scheme) -> Task[describe.Changed]:
        """Between a two-state rule and its History, Super and Investigator."""
        rule = conversions.variant(self.workspace.loaded.rule, to)
        yield from rule_prepared(self.workspace, rule)
        notices = yield from self.workspace.convert(lambda it: conversions.with_rule(it, rule))
        return describe.Changed(notices)

    @command()
    def set_board(self, kind: str, width: Big, height: Big, pair: int, shift: Big) -> Task[Opened]:
        topology = from_fields(kind, width, height, pair, shift)
        notices = yield from self.workspace.convert(
            lambda it: conversions.with_topology(it, topology)
        )
        return Opened(describe.bounds(self.workspace), notices)

    @question(Timing.AT_ONCE)
    def featured(self) -> dict[str, str]:
        """The picker's rules, by their keys in the catalogue."""
        return dict(FEATURED)

    @question(Timing.AT_ONCE)
    def explain(self, notation: str, rules: remembered.Files | None = None) -> Task[Explained]:
        rule, _ = yield from _parsed(notation, rules)
        definition = definition_of(rule)
        variants = {str(scheme): name for scheme, name in definition.variants.items()}
        return Explained(describe.rule(rule), definition.details(), variants)

    @question(Timing.AT_ONCE)
    def toggle(self, notation: str, half: Half, count: int, letter: str = "") -> str:
        """The rule's name with a count of neighbours, or one letter of it, switched on or off."""
        rule, _ = rule_files.parse_notation(notation, rule_files.no_files)
        return definition_of(rule).toggled(half, count, letter)

    @question(Timing.BACKGROUND)
    def nearby(self, notation: str) -> Task[str]:
        """A rule that is one switch away. Of a few, the first whose soups settle."""
        from life.soups.batches import soups_settle
        from life.soups.results import new_search, searched_rule

        rule, _ = rule_files.parse_notation(notation, rule_files.no_files)
        names = definition_of(rule).nearby() or [rule.name]
        *tried, last = random.choices(names, k=_NEARBY_TRIES)  # noqa: S311 - no secret
        for name in tried:
            search = new_search(Rule(name), "C1", "")
            # With more states, the trial would take too long to wait for.
            if searched_rule(search).states > 2 or (yield from soups_settle(search)):
                return name
        return last

    @question(Timing.AT_ONCE)
    def state_names(self) -> StateNames:
        rule = self.workspace.loaded.rule
        names = dict(definition_of(rule).state_names)
        return StateNames(names, "" if file_text(rule) else rule.name)

    @question(Timing.AT_ONCE)
    def current_file(self) -> NamedFile | None:
        return remembered.file_of(self.workspace.loaded.rule)

    @question(Timing.BETWEEN_STEPS)
    def read_file(self, data: str | bytes, name: str = "") -> Task[NamedFile]:
        """Check a rule file, or the first in a message. `name` is its file's, less `.rule`."""
        text = yield from decoding(data)
        files = (yield from enclosed.take_out(text))[1] if not name else {}
        if not (name or files):
            raise LifeError("ruleFile.none")
        read = next(iter(files.values())).rule if files else lambda: rule_files.read(text, name)
        rule = yield from in_slices(read)
        return NamedFile(rule.name, definition_of(rule).identity)
