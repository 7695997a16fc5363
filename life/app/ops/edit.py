"""Drawing, and changes to the whole board."""

import random
from dataclasses import replace

from life.app import describe, edits
from life.app.ops.area import Area, Pace, paced

_chance = random.Random()  # noqa: S311 - soups are no secret


class Ops(Area):
    @paced(Pace.BETWEEN_STEPS)
    def draw(self, stroke: int, path: list[list[str]], state: int, toggle: bool) -> None:
        points = [(int(x), int(y)) for x, y in path]
        self._workspace.draw(stroke, points, state, toggle=toggle)

    @paced(Pace.BETWEEN_STEPS)
    def retract(self, stroke: int) -> None:
        self._workspace.retract_stroke(stroke)

    def clear(self) -> None:
        self._workspace.restart_from(edits.cleared(self._workspace.loaded))

    def fill(self, area: dict[str, str]) -> None:
        in_view = describe.rect_from(area)
        self._player.drop_step()
        soup = edits.random_fill(self._workspace.loaded, in_view, _chance)
        self._workspace.restart_from(soup)

    def rename(self, name: str) -> None:
        self._workspace.convert(lambda world: (replace(world, name=name), []))
