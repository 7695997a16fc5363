"""A rectangle of cells as text, with its empty margins."""

import re

from life.errors import LifeError
from life.formats import reading, rle, rule_files
from life.formats.runs import write_runs
from life.geometry import Rect
from life.pattern import Pattern
from life.tasks import finish
from life.world import World

_PLACEMENT = re.compile(r"^#CXRLE.*|(?<=\w):[PTKCS][0-9*+,-]++$", re.MULTILINE | re.IGNORECASE)


def write(world: World, area: Rect) -> str:
    cells, is_two_state = world.pattern.crop(area), world.rule.states == 2
    data, dead = finish(write_runs(cells, two_state=is_two_state)), "b" if is_two_state else "."

    def run(length: int, symbol: str) -> str:
        return f"{length if length > 1 else ''}{symbol}" if length else ""

    if bounds := cells.bounds:
        margin = bounds.x - area.x
        data = run(bounds.y - area.y, "$") + re.sub(
            rf"(^|\$)(?:([0-9]*)([{dead}]))?",
            lambda row: row[1] + run(margin + int(row[2] or bool(row[3])), dead),
            data,
        )
    return f"x = {area.width}, y = {area.height}, rule = {world.notation}\n{data}!\n"


def read(text: str, rules: rule_files.Finder) -> tuple[Pattern, Rect, int]:
    """The cells, their rectangle at the origin, and the number of states in their rule."""
    if not text.strip():
        raise LifeError("script.noClipboard")
    result = finish(reading.read(_PLACEMENT.sub("", text), rules=rules))
    cells = result.world.pattern
    box = cells.bounds or Rect(0, 0, 0, 0)
    if result.format == "rle" and (header := rle.HEADER.search(text)):
        box = Rect(0, 0, max(box.right, int(header[1])), max(box.bottom, int(header[2])))
    return cells.shift(-box.x, -box.y), box._replace(x=0, y=0), result.world.rule.states
