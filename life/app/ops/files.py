"""Patterns coming in as files and links, and going out again."""

from dataclasses import replace

from life.app import describe, remembered
from life.app.describe import Json
from life.app.ops.area import Area
from life.editing import conversions
from life.errors import Message
from life.formats import link, reading, writing
from life.formats.draft import View
from life.formats.runs import can_list
from life.rules.rule import Rule
from life.tasks import Task


class Ops(Area):
    def load(
        self,
        data: bytes,
        name: str = "",
        first: bool = False,
        rules: remembered.Files | None = None,
    ) -> Task[Json]:
        """`name` serves when the pattern has none of its own. A rule file alone sets the rule."""
        try:
            result = yield from reading.read(data, rules=remembered.finder(rules))
        except reading.RuleFileAloneError as alone:
            return self._use(alone.rule)
        self._player.pause()
        world = replace(result.world, name=result.world.name or name)
        (self._workspace.begin if first else self._workspace.open)(world)
        view = result.view
        return describe.bounds(self._workspace) | {
            "notices": describe.messages(result.notices),
            "view": view and view._asdict() | {"x": str(view.x), "y": str(view.y)},
            **remembered.to_remember(result),
        }

    def _use(self, rule: Rule) -> Json:
        self._player.pause()
        notices = self._workspace.convert(lambda world: conversions.with_rule(world, rule))
        notices.insert(0, Message("notice.ruleFileUsed", rule=rule))
        outcome = describe.bounds(self._workspace) | remembered.file_of(rule)
        return outcome | {"notices": describe.messages(notices)}

    def export(self, format: str | None) -> Task[Json]:  # noqa: A002 - the request's word
        """With no format, RLE where the pattern allows it."""
        world = self._workspace.engine.snapshot()
        name = format or ("rle" if can_list(world.pattern) else "mc")
        return {"format": name, "text": (yield from writing.write(world, name))}

    def link(self, view: Json) -> Task[Json]:
        seen = View(int(view["x"]), int(view["y"]), view["zoom"], view["whole"])
        return {"fragment": (yield from link.write(self._workspace.engine.snapshot(), seen))}
