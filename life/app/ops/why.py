"""Why a cell will live or die. These answers ride in frames, so that they match the picture."""

from base64 import b64encode

from life import limits
from life.analysis.explain import explain, looked_at
from life.analysis.forecast import aliveness, forecast, seen_in
from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.geometry import Rect
from life.rules.rule import definition_of

_WIDEST_DRAWN = 50
_MOST_MARKED = 2**19


class Ops(Area):
    def _stamp(self, *question: object) -> str:
        """Stands for an answer, so that one which the page already has is not worked out again."""
        return repr((self._workspace.edition, self._workspace.engine.generation, *question))

    @paced(Pace.AT_ONCE)
    def cell(self, x: str, y: str, known: str = "") -> Json | None:
        if (stamp := self._stamp(x, y)) == known:
            return None
        workspace, place = self._workspace, Rect(int(x), int(y), 1, 1)
        rule, topology = workspace.loaded.rule, workspace.loaded.topology
        reply: Json = {"stamp": stamp, "x": x, "y": y, "reason": None}
        if workspace.previewed or not topology.rect.covers(place):
            return reply
        around = place.grown(rule.radius)
        square = seen_in(around, workspace.raster, topology)
        reason = explain(rule, square, workspace.engine.generation)
        is_drawn = rule.radius <= _WIDEST_DRAWN
        inside = around.overlap(topology.rect)
        reply["reason"] = vars(reason) | {
            "clauses": [clause._asdict() for clause in reason.clauses],
            "radius": rule.radius,
            "neighbours": [
                [dx, dy, square[rule.radius + dy][rule.radius + dx]]
                for dx, dy in (looked_at(definition_of(rule)) if is_drawn else ())
            ],
            "onBoard": [inside.x - place.x, inside.y - place.y, inside.width, inside.height],
            "edge": None if inside == around else "wall" if topology.kind == "P" else "joined",
        }
        return reply

    @paced(Pace.AT_ONCE)
    def marks(self, area: dict[str, str], counts: bool, known: str = "") -> Json | None:
        workspace = self._workspace
        rule, topology = workspace.loaded.rule, workspace.loaded.topology
        rect = describe.rect_from(area).overlap(topology.rect)
        if (stamp := self._stamp(rect, counts)) == known:
            return None
        is_wide = rule.radius > limits.MARKED_RANGE
        reply: Json = {"stamp": stamp, "area": None, "marks": "", "counts": None, "isWide": is_wide}
        if workspace.previewed or is_wide or not 0 < rect.area <= _MOST_MARKED:
            return reply
        seen = seen_in(rect.grown(rule.radius), workspace.raster, topology)
        marks, numbers = forecast(seen, rule, workspace.engine.generation, counts=counts)
        found = {"area": describe.rect(rect), "marks": b64encode(marks).decode(), "counts": numbers}
        if numbers:
            inner = slice(rule.radius, -rule.radius)
            cells = b"".join(row[inner] for row in seen[inner]).translate(aliveness(rule))
            reply["filled"] = b64encode(cells).decode()
        return reply | found
