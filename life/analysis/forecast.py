"""A piece of the board as its cells see it, and what the next generation will do to it."""

from array import array
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from operator import getitem
from typing import NamedTuple, TypeAlias

from life.engines.bigint import steppers
from life.geometry import Rect
from life.quadtree import leaves
from life.render.raster import Viewport
from life.rules.rule import Rule, definition_of, plane_count
from life.topology import Topology, is_plain_torus

Raster: TypeAlias = Callable[[Viewport], bytearray]

UNCHANGED, BORN, DIES, CHANGES = range(4)

_WIDEST_COUNTED = 20
_HALFWAY = 2**31
_TILE = 64
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class Forecast(NamedTuple):
    """A value for each cell of a rectangle, row by row."""

    marks: bytes
    counts: list[int] | None
    """What the rule counts, if it does and they were asked for."""


def seen_in(rect: Rect, raster: Raster, topology: Topology) -> list[bytearray]:
    """The rows of a rectangle, which beyond the board's edge hold what is seen there."""
    board = topology.rect
    rows = [bytearray(rect.width) for _ in range(rect.height)]
    sides = (topology.width, topology.height) if is_plain_torus(topology) else (0, 0)
    for dx, dy in product(*({-side, 0, side} for side in sides)):
        x, y, width, height = rect.overlap(board._replace(x=board.x + dx, y=board.y + dy))
        if width and height:
            cells = raster(Viewport(x - dx, y - dy, width, height, 0))
            for row, start in zip(rows[y - rect.y :], range(0, len(cells), width), strict=False):
                row[x - rect.x : x - rect.x + width] = cells[start : start + width]
    if topology.kind == "P" or any(sides):
        return rows

    @cache
    def tile(column: int, row: int) -> bytearray:
        return raster(Viewport(column * _TILE, row * _TILE, _TILE, _TILE, 0))

    ring = rect.overlap(board.grown(1))
    for y in range(ring.y, ring.bottom):
        is_beside = board.y <= y < board.bottom
        for x in (ring.x, ring.right - 1) if is_beside else range(ring.x, ring.right):
            if not board.holds(x, y) and (source := topology.source(x, y)):
                (column, dx), (line, dy) = divmod(source[0], _TILE), divmod(source[1], _TILE)
                rows[y - rect.y][x - rect.x] = tile(column, line)[dy * _TILE + dx]
    return rows


@lru_cache(maxsize=4)
def aliveness(rule: Rule, *, to_live: bool = False) -> bytes:
    """1 for each state that looks alive to a dead neighbour, or to a live one."""
    return bytes(definition_of(rule).states.counts(state, to_live) for state in range(256))


def forecast(seen: list[bytearray], rule: Rule, generation: int, *, counts: bool) -> Forecast:
    """For all but the outermost cells, as deep as the rule's radius, which are only to be seen."""
    radius, definition = rule.radius, definition_of(rule)
    width, stride = len(seen[0]) - 2 * radius, -(-len(seen[0]) // leaves.SIDE) * leaves.SIDE
    cells = b"".join(row.ljust(stride, b"\0") for row in seen)
    starts = range(radius * (stride + 1), (len(seen) - radius) * stride, stride)

    planes = leaves.planes_of(cells)
    planes += [0] * (plane_count(rule) - len(planes))
    ones, stepped = (1 << len(cells)) - 1, 0
    for bit, plane in enumerate(steppers(rule)[generation % 2](planes, stride, ones)):
        stepped |= int.from_bytes(f"{plane & ones:b}".encode().translate(_DIGIT_VALUES)) << bit
    later = stepped.to_bytes(len(cells), "little")

    # Ageing goes without saying, but in a rule file any change is news.
    changes = CHANGES if definition.states.is_arbitrary else UNCHANGED
    by_outcome = {"born": BORN, "dies": DIES, "changes": changes}

    @cache
    def mark(state: int, next_state: int) -> int:
        return by_outcome.get(definition.states.outcome(state, next_state), UNCHANGED)

    marks = b"".join(
        bytes(width) if now == then else bytes(map(mark, now, then))
        for now, then in ((cells[at : at + width], later[at : at + width]) for at in starts)
    )
    if not counts or radius > _WIDEST_COUNTED or not (weights := definition.weights):
        return Forecast(marks, None)

    def counted(by_state: bytes) -> list[int]:
        lanes = int.from_bytes(array("I", iter(cells.translate(by_state))), "little")
        first = radius * (stride + 1)
        # Each lane starts halfway up, so that a negative count borrows nothing from the next.
        total = int.from_bytes(array("I", [_HALFWAY]) * len(cells), "little")
        for (dx, dy), weight in weights.items():
            total += weight * (lanes >> 32 * (first + dy * stride + dx))
        sums = array("I", total.to_bytes(4 * len(cells), "little"))
        rows = (sums[at - first : at - first + width] for at in starts)
        return [count - _HALFWAY for row in rows for count in row]

    if definition.state_weights:
        return Forecast(marks, counted(bytes(definition.state_weights).ljust(256, b"\0")))
    for_birth, for_survival = aliveness(rule), aliveness(rule, to_live=True)
    if for_birth == for_survival:
        return Forecast(marks, counted(for_birth))
    alive = map(definition.states.is_alive, b"".join(cells[at : at + width] for at in starts))
    either = zip(counted(for_birth), counted(for_survival), strict=True)
    return Forecast(marks, list(map(getitem, either, alive)))
