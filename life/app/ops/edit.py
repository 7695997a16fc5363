"""Drawing, and changes to the whole board."""

from dataclasses import replace
from itertools import pairwise

from life import limits
from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.editing.soup import soup
from life.editing.symmetry import SYMMETRIES
from life.errors import LifeError
from life.geometry import Point, Rect, centred, line
from life.pattern import Pattern, with_states
from life.render.raster import Viewport
from life.world import World


def _cells_along(path: list[Point]) -> set[Point]:
    cells = {path[0]}
    for start, end in pairwise(path):
        if max(abs(end[0] - start[0]), abs(end[1] - start[1])) > limits.STROKE_CELLS:
            raise LifeError("limit.stroke", limit=limits.STROKE_CELLS)
        cells.update(line(start, end))
    return cells


class Ops(Area):
    _stroke: int | None = None
    _ink = 0
    """The state that the latest stroke draws with."""

    @paced(Pace.BETWEEN_STEPS)
    def draw(
        self,
        stroke: int,
        path: list[list[str]],
        state: int,
        toggle: bool,
        symmetry: Json | None = None,
    ) -> None:
        """Draw straight lines through the points. All parts of one stroke are one undo step.

        With `toggle`, a stroke that starts on a cell of this state erases instead.
        """
        world = self._workspace.loaded
        if not 0 <= state < world.rule.states:
            highest = world.rule.states - 1
            raise LifeError("state.range", state=state, rule=world.rule, highest=highest)
        points = [(int(x), int(y)) for x, y in path]
        inked = Pattern(_cells_along(points))
        if symmetry:
            box = describe.rect_from(symmetry["box"])
            inked = SYMMETRIES[symmetry["kind"]].complete(inked, box)
        if not (inked := inked.crop(world.topology.rect)):
            return
        if stroke != self._stroke:
            self._stroke = stroke
            self._ink = 0 if toggle and self._state_at(*points[0]) == state else state
        self._workspace.checkpoint(("stroke", stroke))
        self._workspace.patch(inked, with_states(inked, lambda _: self._ink))

    @paced(Pace.BETWEEN_STEPS)
    def retract(self, stroke: int) -> None:
        self._workspace.retract(("stroke", stroke))

    @paced(Pace.BETWEEN_STEPS)
    def state(self, x: str, y: str) -> Json:
        is_on_board = self._workspace.loaded.topology.rect.holds(int(x), int(y))
        return {"state": self._state_at(int(x), int(y)) if is_on_board else None}

    def _state_at(self, x: int, y: int) -> int:
        return self._workspace.engine.raster(Viewport(x, y, 1, 1, 0))[0]

    def clear(self) -> None:
        self._restart_with(Pattern())

    def fill(self, area: dict[str, str], density: float = 0.5, symmetry: str = "none") -> None:
        """A new soup, over a finite board or else over what is in view."""
        topology, in_view = self._workspace.loaded.topology, describe.rect_from(area)
        box = topology.rect if topology.is_finite else in_view.overlap(topology.rect)
        if not box.area:
            box = centred(in_view.width, in_view.height).overlap(topology.rect)
        width, height = min(box.width, limits.SOUP_SIDE), min(box.height, limits.SOUP_SIDE)
        x, y = box.x + (box.width - width) // 2, box.y + (box.height - height) // 2
        self._player.drop_step()
        self._restart_with(soup(Rect(x, y, width, height), density, symmetry))

    def _restart_with(self, pattern: Pattern) -> None:
        loaded = self._workspace.loaded
        self._workspace.restart_from(World(pattern, loaded.rule, loaded.topology))

    def rename(self, name: str) -> None:
        self._workspace.convert(lambda world: (replace(world, name=name), []))
