"""Small groups of cells, followed on their own until they repeat.

A shape is a few big integers, trimmed to its cells after every generation. So a dictionary of
shapes finds a repeat wherever it has moved to, and does so by comparing the cells themselves.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from life.engines.bigint import steppers
from life.geometry import Point, Rect
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree import leaves, scan
from life.quadtree.builder import TreeBuilder
from life.rules.rule import Rule, definition_of, plane_count
from life.tasks import Task, in_batches, stage
from life.world import World

Cells: TypeAlias = dict[Point, int]

LARGEST_AREA = 2**21
_ROOM_TO_GROW = 96
_REMEMBERED_BITS = 2**29
_BITS_BETWEEN_YIELDS = 2**15
_BITS_IN_A_BAND = 2**12
AT_A_TIME = 1024
"""Cells or things that a loop takes between two reports of progress."""


class Shape(NamedTuple):
    """Bit planes, row after row, with a cell in the first and the last row and column."""

    planes: tuple[int, ...]
    width: int
    height: int
    stride: int

    @property
    def population(self) -> int:
        return reduce(or_, self.planes).bit_count()


class Placed(NamedTuple):
    shape: Shape
    x: int
    y: int

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.shape.width, self.shape.height)

    def cells(self) -> Cells:
        cells: Cells = {}
        for bit, plane in enumerate(self.shape.planes):
            for found in re.finditer("1", f"{plane:b}"[::-1]):
                dy, dx = divmod(found.start(), self.shape.stride)
                cell = self.x + dx, self.y + dy
                cells[cell] = cells.get(cell, 0) | 1 << bit
        return cells

    def bands(self) -> Iterator["Placed"]:
        """A few rows at a time, which are not trimmed to their cells."""
        planes, width, height, stride = self.shape
        rows = max(1, _BITS_IN_A_BAND // stride)
        if height <= rows:
            yield self
            return
        mask = (1 << rows * stride) - 1
        for top in range(0, height, rows):
            band = tuple(plane >> top * stride & mask for plane in planes)
            yield Placed(Shape(band, width, rows, stride), self.x, self.y + top)


class Motion(NamedTuple):
    """How something repeats: after so many generations, and so far away."""

    period: int
    dx: int
    dy: int


class Orbit(NamedTuple):
    """One period of something that repeats. Its first phase is at the origin."""

    phases: tuple[Placed, ...]
    dx: int
    dy: int
    parity: int
    """Of the first phase's generation, in a rule that alternates."""

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def motion(self) -> Motion:
        return Motion(self.period, self.dx, self.dy)

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)


class Thing(NamedTuple):
    """An orbit, whose first phase is at this place in this generation."""

    orbit: Orbit
    x: int
    y: int
    generation: int

    def at(self, generation: int) -> Placed:
        """Where it is at any time, earlier or later, if nothing disturbs it."""
        orbit = self.orbit
        laps, phase = divmod(generation - self.generation, orbit.period)
        shape, x, y = orbit.phases[phase]
        return Placed(shape, self.x + x + laps * orbit.dx, self.y + y + laps * orbit.dy)


def period_unit(rule: Rule) -> int:
    """What every period is a multiple of: 2 where a B0 rule alternates, and otherwise 1."""
    return 2 if definition_of(rule).alternates else 1


def hull(rects: Sequence[Rect]) -> Rect:
    x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
    right, bottom = max(rect.right for rect in rects), max(rect.bottom for rect in rects)
    return Rect(x, y, right - x, bottom - y)


def place(cells: Cells, rule: Rule) -> Task[Placed | None]:
    """The cells as a shape, unless they are spread too widely for one."""
    batches, boxes = [*in_batches(cells, AT_A_TIME)], []
    for batch in batches:
        xs, ys = zip(*batch, strict=True)
        left, top = min(xs), min(ys)
        boxes.append(Rect(left, top, max(xs) - left + 1, max(ys) - top + 1))
        yield 0
    left, top, width, height = hull(boxes) if boxes[1:] else boxes[0]
    stride = _stride(width, rule)
    if stride * (height + 4 * rule.radius) > LARGEST_AREA:
        return None
    planes = [bytearray(stride * height // 8) for _ in range(plane_count(rule))]
    for batch in batches:
        for x, y in batch:
            state, (byte, bit) = cells[x, y], divmod((y - top) * stride + x - left, 8)
            for level, plane in enumerate(planes):
                plane[byte] |= (state >> level & 1) << bit
        yield 0
    numbers = tuple(int.from_bytes(plane, "little") for plane in planes)
    return Placed(Shape(numbers, width, height, stride), left, top)


def place_whole(pattern: Pattern, rule: Rule) -> Task[Placed | None]:
    """The same for a pattern, with no step for each cell. None if it is empty."""
    if not (box := pattern.bounds):
        return None
    stride = _stride(box.width, rule)
    if stride * (box.height + 4 * rule.radius) > LARGEST_AREA:
        return None
    states = bytearray(stride * box.height)
    for x, y, row in scan.rows(tree_of(pattern)):
        start = (y - box.y) * stride + x - box.x
        states[start : start + len(row)] = row
        yield 0
    planes = leaves.planes_of(bytes(states))
    planes += [0] * (plane_count(rule) - len(planes))
    return Placed(Shape(tuple(planes), box.width, box.height, stride), box.x, box.y)


def cells_in(placed: Placed) -> Task[Cells]:
    """`placed.cells()`, for a shape that may be large."""
    cells: Cells = {}
    for band in placed.bands():
        cells |= band.cells()
        yield 0
    return cells


def pattern_with(cells: Cells) -> Task[Pattern]:
    """`Pattern(cells)`."""
    batches = in_batches(cells, AT_A_TIME)
    return _built({cell: cells[cell] for cell in batch} for batch in batches)


def pattern_at(things: Iterable[Thing], generation: int) -> Task[Pattern]:
    return _built(band.cells() for thing in things for band in thing.at(generation).bands())


def _built(parts: Iterable[Cells]) -> Task[Pattern]:
    builder = TreeBuilder()
    for part in parts:
        for (x, y), state in part.items():
            builder.add_cell(x, y, state)
        yield 0
    return pattern_of((yield from stage(builder.build(), 0, 0)))


def population_at(things: Iterable[Thing], generation: int) -> Task[int]:
    total = 0
    for batch in in_batches(things, AT_A_TIME):
        total += sum(thing.at(generation).shape.population for thing in batch)
        yield 0
    return total


def _stride(width: int, rule: Rule) -> int:
    return (width + 4 * rule.radius + 31) // 32 * 32


@lru_cache(maxsize=64)
def _masks(stride: int, rows: int, radius: int) -> tuple[int, int]:
    """A whole block, and the part of it that a step gets right."""
    row = ((1 << stride - 2 * radius) - 1 << radius).to_bytes(stride // 8, "little")
    inside = int.from_bytes(row * (rows - 2 * radius), "little") << radius * stride
    return (1 << stride * rows) - 1, inside


def _trimmed(planes: Sequence[int], stride: int, x: int, y: int, rule: Rule) -> Placed | None:
    occupied = reduce(or_, planes)
    if not occupied:
        return None
    top = ((occupied & -occupied).bit_length() - 1) // stride
    height = (occupied.bit_length() - 1) // stride + 1 - top
    columns, rows = occupied >> top * stride, height
    while rows > 1:
        rows = (rows + 1) // 2
        columns = columns >> rows * stride | columns & (1 << rows * stride) - 1
    left = (columns & -columns).bit_length() - 1
    width = columns.bit_length() - left
    planes = [plane >> top * stride + left for plane in planes]
    if (fitting := _stride(width, rule)) != stride:
        planes = [_restrided(plane, height, stride // 8, fitting // 8) for plane in planes]
    return Placed(Shape(tuple(planes), width, height, fitting), x + left, y + top)


def _restrided(plane: int, rows: int, old: int, new: int) -> int:
    data = plane.to_bytes(rows * old, "little")
    cut = (data[at : at + min(old, new)].ljust(new, b"\0") for at in range(0, len(data), old))
    return int.from_bytes(b"".join(cut), "little")


def _generations(placed: Placed | None, rule: Rule, generation: int) -> Iterator[Placed]:
    step, radius = steppers(rule), rule.radius
    margin = 2 * radius
    while placed:
        yield placed
        (planes, _, height, stride), x, y = placed
        ones, inside = _masks(stride, height + 2 * margin, radius)
        padded = [plane << margin * (stride + 1) for plane in planes]
        stepped = [plane & inside for plane in step[generation % 2](padded, stride, ones)]
        placed = _trimmed(stepped, stride, x - margin, y - margin, rule)
        generation += 1


def follow(
    start: Placed, rule: Rule, generation: int, limit: int, room: Rect | None = None
) -> Task[Thing | int | None]:
    """What the cells turn into, or the generation in which they are gone.

    None if they spread far, leave the room, or do neither within `limit` generations.
    """
    if definition_of(rule).fills_empty_space:
        return None
    widest, tallest = (2 * side + _ROOM_TO_GROW * rule.radius for side in start.rect[2:])
    parities = period_unit(rule)
    seen: dict[tuple[Shape, int], int] = {}
    history: list[Placed] = []
    bits = 0
    for age, placed in enumerate(_generations(start, rule, generation)):
        shape, parity = placed.shape, (generation + age) % parities
        if room and not room.covers(placed.rect):
            return None
        if (first := seen.setdefault((shape, parity), age)) < age:
            _, x, y = history[first]
            phases = tuple(Placed(old.shape, old.x - x, old.y - y) for old in history[first:])
            return Thing(
                Orbit(phases, placed.x - x, placed.y - y, parity), x, y, generation + first
            )
        history.append(placed)
        before, bits = bits, bits + shape.stride * shape.height * len(shape.planes)
        if (
            age >= limit
            or bits > _REMEMBERED_BITS
            or shape.width > widest
            or shape.height > tallest
        ):
            return None
        if bits // _BITS_BETWEEN_YIELDS > before // _BITS_BETWEEN_YIELDS:
            yield 0
    return generation + len(history)


def orbit_of(cells: Cells, rule: Rule, generation: int, limit: int) -> Task[Thing | None]:
    """The cells as a thing, if they come back just as they are."""
    return (yield from _orbit((yield from place(cells, rule)), rule, generation, limit))


def orbit_of_whole(world: World, limit: int) -> Task[Thing | None]:
    """The same for all of a world's cells, as if they were on the plane."""
    placed = yield from place_whole(world.pattern, world.rule)
    return (yield from _orbit(placed, world.rule, world.generation, limit))


def _orbit(placed: Placed | None, rule: Rule, generation: int, limit: int) -> Task[Thing | None]:
    found = placed and (yield from follow(placed, rule, generation, limit))
    return found if isinstance(found, Thing) and found.generation == generation else None
