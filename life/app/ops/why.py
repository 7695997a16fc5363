"""What has become of a cell, and what will. Asked with frames, so as to match the picture."""

from contextlib import closing
from dataclasses import dataclass
from typing import Literal, NamedTuple

from life import limits
from life.analysis.explain import Event, Reason, event_of, explain
from life.analysis.forecast import aliveness, forecast, seen_in
from life.app import past
from life.app.protocol import Area, Timing, question
from life.app.wire import Base64, Big
from life.formats.pasting import next_paste
from life.geometry import Rect
from life.pattern import tree_of
from life.render.raster import Viewport, rasterise
from life.rules.rule import definition_of
from life.tasks import Task
from life.world import World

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


class LastStep(NamedTuple):
    """How a cell came to be as it is."""

    generation: Big
    """The one before the board's."""
    event: Event
    reason: Reason
    overruled_by: Literal["edit", "paste"] | None
    """What has since given it another state than the rule did."""


class Why(NamedTuple):
    stamp: str
    x: Big
    y: Big
    reason: DrawnReason | None = None
    last_step: LastStep | None = None
    may_recall: bool = False
    """The last step is not known, but `recall` may find it."""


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
        if (stamp := self._stamp(x, y, self.workspace.player.is_playing)) == known:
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
        if not self._has_last_step():
            return Why(stamp, x, y, reason)
        if not (before := past.remembered(workspace, workspace.engine.generation - 1)):
            return Why(stamp, x, y, reason, may_recall=True)
        return Why(stamp, x, y, reason, self._last_step(before, around, reason.state))

    def _has_last_step(self) -> bool:
        """Whether the board stands still, and came here from the timeline's last generation."""
        workspace = self.workspace
        timeline, now = workspace.timeline, workspace.engine.generation
        if workspace.player.is_playing or now <= timeline.first:
            return False
        # A whole board may be a script's, unless this visit has seen it come from the last one.
        is_whole = any(edit.generation == now and edit.erase is None for edit in timeline.record)
        return not is_whole or (now - 1 in timeline.populations and now not in timeline.leaps)

    def _last_step(self, before: World, around: Rect, state: int) -> LastStep | None:
        def raster(view: Viewport) -> bytearray:
            return rasterise(tree_of(before.pattern.crop(view.rect)), view)

        square = seen_in(around, raster, before.topology)
        reason, now = explain(before.rule, square, before.generation), before.generation + 1
        step = LastStep(before.generation, event_of(reason, before.rule), reason, None)
        if reason.next_state == state:
            return step
        is_edited = any(edit.generation == now for edit in self.workspace.timeline.record)
        is_pasted = next_paste(before, before.generation) == now
        if is_edited == is_pasted:  # It cannot be told which it was.
            return None
        return step._replace(overruled_by="edit" if is_edited else "paste")

    @question(Timing.BACKGROUND)
    def recall(self) -> Task[None]:
        """Work out the generation before the board's, for as long as the board stands still."""
        workspace, stamp = self.workspace, self._stamp()
        if not self._has_last_step():
            return
        with closing(past.recalled(workspace, workspace.engine.generation - 1)) as recalling:
            for progress in recalling:
                yield progress
                if self._stamp() != stamp or workspace.player.is_playing:
                    return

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
