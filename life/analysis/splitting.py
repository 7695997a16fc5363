"""Taking a component apart into the smallest objects that would do the same on their own.

Cells that touch, or descend from one another, form a piece. Pieces can still need each other: a
pulsar's quarters only keep each other from growing. So every empty cell that sees several pieces
is asked whether it would stay empty beside each alone. Pieces are joined until it would.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from life.analysis.orbits import AT_A_TIME, Cells, Thing, cells_in, orbit_of, period_unit
from life.geometry import Point
from life.rules.rule import Rule, definition_of
from life.tasks import Task, in_batches

_MOST_LOOKS = 2**25
_MOST_TRIES = 400

_Pieces: TypeAlias = dict[Point, int]


class _Gap(NamedTuple):
    """An empty cell that stays empty, and its neighbours as (dx, dy, state, piece)."""

    parity: int
    seen: tuple[tuple[int, int, int, int], ...]


class _Unions:
    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def root(self, item: int) -> int:
        parents = self._parents
        while item in parents:
            parents[item] = parents.get(parent := parents[item], parent)  # Halves the path.
            item = parents[item]
        return item

    def roots(self, pieces: _Pieces) -> Task[_Pieces]:
        found: _Pieces = {}
        for batch in in_batches(pieces, AT_A_TIME):
            found |= {cell: self.root(pieces[cell]) for cell in batch}
            yield 0
        return found

    def join(self, first: int, second: int) -> None:
        if (first := self.root(first)) != (second := self.root(second)):
            self._parents[max(first, second)] = min(first, second)


def split(component: Thing, rule: Rule) -> Task[list[Thing]]:
    orbit, now, unit = component.orbit, component.generation, period_unit(rule)
    # Where there is a choice of parts, it must not depend on the phase in which they were met.
    start = min(
        range(now, now - orbit.period, -1), key=lambda it: (it % unit, component.at(it).shape)
    )
    looks = orbit.period * component.at(start).shape.population * (2 * rule.radius + 1) ** 2
    if looks > _MOST_LOOKS:
        return [component]
    offsets = definition_of(rule).offsets
    frames = yield from _pieces(component, start, offsets)
    if not frames:
        return [component]

    gaps: dict[_Gap, None] = {}
    for age, pieces in enumerate(frames):
        cells, parity = (yield from cells_in(component.at(start + age))), (start + age) % unit
        gaps |= yield from _gaps(cells, pieces, offsets, parity)
    part_of = yield from _finest(set(frames[0].values()), list(gaps), rule)

    parts: defaultdict[int, Cells] = defaultdict(dict)
    for band in component.at(now).bands():
        for cell, state in band.cells().items():
            parts[part_of[frames[now - start][cell]]][cell] = state
        yield 0
    if len(parts) == 1:
        return [component]
    things = []
    for part in parts.values():
        if not (thing := (yield from orbit_of(part, rule, now, orbit.period))):
            return [component]
        things.append(thing)
    return things


def is_one_piece(component: Thing, rule: Rule) -> Task[bool]:
    return not (yield from _pieces(component, component.generation, definition_of(rule).offsets))


def _pieces(component: Thing, start: int, offsets: Sequence[Point]) -> Task[list[_Pieces]]:
    """The piece that each cell of each phase belongs to. Empty if there is just one."""
    orbit, unions, numbers = component.orbit, _Unions(), count()
    frames: list[_Pieces] = []
    around = [(0, 0), *offsets]
    for age in range(orbit.period + 1):
        before = frames[-1] if frames else {}
        occupied = yield from cells_in(component.at(start + age))
        frame = dict(zip(occupied, numbers, strict=False))
        for (x, y), piece in frame.items():
            near = {(x + dx, y + dy) for dx, dy in around}
            for cells in (frame, before):
                for at in cells.keys() & near:
                    unions.join(piece, cells[at])
            yield 0
        frames.append(frame)
        if len(set((yield from unions.roots(frames[0])).values())) == 1:
            return []
    for (x, y), piece in frames.pop().items():
        unions.join(piece, frames[0][x - orbit.dx, y - orbit.dy])
        yield 0
    for age, frame in enumerate(frames):
        frames[age] = yield from unions.roots(frame)
    return frames


def _gaps(
    cells: Cells, pieces: _Pieces, offsets: Sequence[Point], parity: int
) -> Task[dict[_Gap, None]]:
    """What each cell that sees more than one piece sees."""
    views = defaultdict(list)
    for (x, y), state in cells.items():
        for dx, dy in offsets:
            views[x - dx, y - dy].append((dx, dy, state, pieces[x, y]))
        yield 0
    gaps: dict[_Gap, None] = {}
    for batch in in_batches(views, AT_A_TIME):
        for seen in map(views.pop, batch):
            if len({piece for *_, piece in seen}) > 1:
                gaps[_Gap(parity, tuple(seen))] = None
        yield 0
    return gaps


def _rivals(gap: _Gap, part_of: dict[int, int], rule: Rule) -> tuple[int, set[int]] | None:
    """A part that would fill the gap if left alone, and the parts that keep it from that."""
    parts, radius = {part_of[piece] for *_, piece in gap.seen}, rule.radius
    for part in parts if len(parts) > 1 else ():
        square = [[0] * (2 * radius + 1) for _ in range(2 * radius + 1)]
        for dx, dy, state, piece in gap.seen:
            square[radius + dy][radius + dx] = state if part_of[piece] == part else 0
        if rule.next_state(square, gap.parity):
            return part, parts - {part}
    return None


def _finest(pieces: set[int], gaps: list[_Gap], rule: Rule) -> Task[dict[int, int]]:
    """A part for each piece. Where either of two neighbours would do, both are tried."""
    best = dict.fromkeys(pieces, 0)
    pending = [{piece: piece for piece in pieces}]
    for _ in range(_MOST_TRIES):
        if not pending:
            break
        part_of = pending.pop()
        while len(set(part_of.values())) > len(set(best.values())):
            conflicts: list[tuple[int, set[int]]] = []
            for gap in gaps:
                conflicts += filter(None, [_rivals(gap, part_of, rule)])
                yield 0
            if not conflicts:
                best = part_of
            elif forced := [(part, *others) for part, others in conflicts if len(others) == 1]:
                part_of = _joined(part_of, forced)
            else:
                part, others = conflicts[0]
                part_of, *choices = (_joined(part_of, [(part, other)]) for other in others)
                pending += choices
    return best


def _joined(part_of: dict[int, int], pairs: Sequence[tuple[int, ...]]) -> dict[int, int]:
    unions = _Unions()
    for pair in pairs:
        unions.join(*pair)
    return {piece: unions.root(part) for piece, part in part_of.items()}
