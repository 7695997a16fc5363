"""Why a cell will live or die. These are asked with frames, so that they match the picture."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from life import limits
from life.analysis.explain import Reason, explain
from life.analysis.forecast import aliveness, forecast, seen_in
from life.app.protocol import Area, Timing, question
from life.app.wire import Base64, Big
from life.geometry import Rect
from life.rules.rule import definition_of

_WIDEST_DRAWN = 50
_WIDEST_WEIGHED = 4
_MOST_MARKED = 2**19


@dataclass(frozen=True)
class DrawnReason(Reason):
    radius: int
    neighbours: list[tuple[int, int, int]]
    """dx, dy and state."""
    weights: list[tuple[int, int, int]]
    """dx, dy and weight, where few enough to read. Empty if none differs from 1."""
    on_board: tuple[int, int, int, int]
    """The part of the neighbourhood that is on the board: dx, dy, width and height."""
    edge: Literal["wall", "joined"] | None


class Why(NamedTuple):
    stamp: str
    x: Big
    y: Big
    reason: DrawnReason | None = None


class Marks(NamedTuple):
    stamp: str
    is_wide: bool
    area: Rect | None = None
    marks: Base64 = b""
    """A byte a cell: see life/analysis/forecast.py."""
    counts: list[int] | None = None
    filled: Base64 = b""
    """With the counts, likewise: the cells that are drawn bright."""


class Ops(Area):
    def _stamp(self, *asked: object) -> str:
        """Stands for an answer, so that one which the page already has is not worked out again."""
        workspace = self.workspace
        is_previewed = bool(workspace.previewed)
        return repr((workspace.edition, workspace.engine.generation, is_previewed, *asked))

    @question(Timing.AT_ONCE)
    def cell(self, x: Big, y: Big, known: str = "") -> Why | None:
        if (stamp := self._stamp(x, y)) == known:
            return None
        workspace, place = self.workspace, Rect(x, y, 1, 1)
        rule, topology = workspace.loaded.rule, workspace.loaded.topology
        if workspace.previewed or not topology.rect.covers(place):
            return Why(stamp, x, y)
        around = place.grown(rule.radius)
        square = seen_in(around, workspace.raster, topology)
        drawn = definition_of(rule).looked_at if rule.radius <= _WIDEST_DRAWN else ()
        weights = definition_of(rule).weights if rule.radius <= _WIDEST_WEIGHED else {}
        is_weighted = any(weight != 1 for weight in weights.values())
        inside = around.overlap(topology.rect)
        reason = DrawnReason(
            **vars(explain(rule, square, workspace.engine.generation)),
            radius=rule.radius,
            neighbours=[(dx, dy, square[rule.radius + dy][rule.radius + dx]) for dx, dy in drawn],
            weights=[(dx, dy, weight) for (dx, dy), weight in weights.items() if is_weighted],
            on_board=(inside.x - x, inside.y - y, inside.width, inside.height),
            edge=None if inside == around else "wall" if topology.kind == "P" else "joined",
        )
        return Why(stamp, x, y, reason)

    @question(Timing.AT_ONCE)
    def marks(self, area: Rect, counts: bool, known: str = "") -> Marks | None:
        workspace = self.workspace
        rule, topology = workspace.loaded.rule, workspace.loaded.topology
        rect = area.overlap(topology.rect)
        if (stamp := self._stamp(rect, counts)) == known:
            return None
        is_wide = rule.radius > limits.MARKED_RANGE
        if workspace.previewed or is_wide or not 0 < rect.area <= _MOST_MARKED:
            return Marks(stamp, is_wide)
        seen = seen_in(rect.grown(rule.radius), workspace.raster, topology)
        marks, numbers = forecast(seen, rule, workspace.engine.generation, counts=counts)
        inner = slice(rule.radius, -rule.radius)
        rows = [row[inner] for row in seen[inner]] if numbers else []
        return Marks(
            stamp, is_wide, rect, marks, numbers, b"".join(rows).translate(aliveness(rule))
        )
