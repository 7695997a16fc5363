"""Patterns coming in as files and links, and going out again."""

from dataclasses import replace
from typing import NamedTuple

from life.app import describe, remembered
from life.app.describe import Bounds
from life.app.document import Document, Origin
from life.app.protocol import Area, command, question
from life.app.remembered import NamedFile
from life.app.workspace import Open, Workspace
from life.editing import conversions
from life.engines.compiled import machine
from life.errors import Message
from life.formats import link, reading, writing
from life.formats.draft import LinkView, Reading
from life.quadtree.memos import in_slices
from life.rules.rule import Rule, definition_of
from life.tasks import Task, stage
from life.wasm import hosts
from life.world import World


class Opened(NamedTuple):
    """A board that the page should now look at."""

    bounds: Bounds
    notices: list[Message]
    view: LinkView | None = None
    rule_file: NamedFile | None = None
    plays: bool = False
    """Its script asks for that."""


class Exported(NamedTuple):
    format: str
    text: str
    notices: list[Message]
    """What the format has no place for."""


class Address(NamedTuple):
    fragment: str
    """The part of the address after the `#`."""


def rule_prepared(workspace: Workspace, rule: Rule) -> Task[None]:
    """Do the slow part of a change of rule, while the board can still be left as it is."""
    engine = workspace.engine.chosen_as
    if rule == workspace.loaded.rule or engine == "reference":
        return
    # A rule file's circuits come from its tree or masks, which plain Python needs too.
    yield from stage(in_slices(lambda: definition_of(rule).circuits), 0, 0.8)
    if engine != "python" and (host := hosts.best()):
        yield from stage(in_slices(lambda: machine.prepare(rule, host)), 0.8, 1)


def open_reading(
    workspace: Workspace, read: Reading, origin: Origin = "opened", *, is_first: bool = False
) -> Task[Opened]:
    yield from rule_prepared(workspace, read.world.rule)
    workspace.apply(Open(Document.of(read.world, origin), is_first))
    brought = remembered.brought_by(read)
    plays = bool(workspace.notes and workspace.notes.plays)
    return Opened(describe.bounds(workspace), list(read.notices), read.view, brought, plays)


def use_rule_file(workspace: Workspace, rule: Rule) -> Task[Opened]:
    yield from rule_prepared(workspace, rule)
    notices = yield from workspace.convert(lambda world: conversions.with_rule(world, rule))
    workspace.player.pause()
    notices.insert(0, Message("notice.ruleFileUsed", rule=rule))
    return Opened(describe.bounds(workspace), notices, None, remembered.file_of(rule))


def exported(world: World, format_name: str | None = None) -> Task[Exported]:
    name = format_name or writing.suited_format(world.pattern)
    return Exported(name, (yield from writing.write(world, name)), writing.dropped(world, name))


class Ops(Area):
    @command()
    def load(
        self,
        data: str | bytes,
        name: str = "",
        first: bool = False,
        is_address: bool = False,
        rules: remembered.Files | None = None,
        only_whole: bool = False,
    ) -> Task[Opened]:
        """`name` serves when the pattern has none of its own. A rule file alone sets the rule."""
        try:
            read = yield from reading.read(data, rules=remembered.finder(rules))
        except reading.RuleFileAloneError as alone:
            return (yield from use_rule_file(self.workspace, alone.rule))
        if only_whole:
            reading.check_whole(read)
        read = read._replace(world=replace(read.world, name=read.world.name or name))
        origin: Origin = "linked" if is_address else "opened"
        return (yield from open_reading(self.workspace, read, origin, is_first=first))

    @command()
    def welcome(self, name: str, first: bool, data: str) -> Task[Opened]:
        """Show the site's opening board, whose link is `data`. `name` serves if it has none."""
        world = (yield from reading.read(data)).world
        read = Reading(replace(world, name=world.name or name), "link")
        return (yield from open_reading(self.workspace, read, "opening", is_first=first))

    @question(repeatable=True, reads_cells=True)
    def export(self, format: str | None) -> Task[Exported]:  # noqa: A002 - the request's word
        return exported(self.workspace.engine.snapshot(), format)

    @question(repeatable=True, reads_cells=True)
    def link(self, view: LinkView) -> Task[Address]:
        return Address((yield from link.write(self.workspace.engine.snapshot(), view)))
