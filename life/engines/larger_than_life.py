"""Larger than Life in plain Python: a generation at a time, in windows around the cells."""

from collections.abc import Iterable
from itertools import product

from life.engines.bigint import step_in_parts
from life.geometry import Point, Rect
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree import leaves, scan
from life.quadtree.sheet import Sheet
from life.rules.rule import definition_of, plane_count
from life.tasks import Task
from life.topology import Topology
from life.world import World

_WINDOW = 512


def next_pattern(world: World) -> Task[Pattern]:
    radius, board = world.rule.radius, world.topology.rect
    seen = _with_copies(world.pattern, world.topology, radius)
    side = max(_WINDOW, 2 * radius)
    result = Pattern()
    is_everywhere = definition_of(world.rule).fills_empty_space
    area = board if is_everywhere else _within_reach(seen, board, radius)
    if is_everywhere:
        columns, rows = range(-(-area.width // side)), range(-(-area.height // side))
        places: Iterable[Point] = ((column, row) for row in rows for column in columns)
    else:
        places = yield from _places_near(seen, area, side, radius)
    for column, row in places:
        window = Rect(area.x + column * side, area.y + row * side, side, side).overlap(area)
        if window != area and not is_everywhere:
            window = _within_reach(seen.crop(window.grown(radius)), window, radius)
        if window.area:
            result |= yield from _step(seen, window, world)
        yield 0
    return result


def _within_reach(cells: Pattern, rect: Rect, radius: int) -> Rect:
    return rect.overlap(cells.bounds.grown(radius)) if cells.bounds else Rect(0, 0, 0, 0)


def _with_copies(pattern: Pattern, topology: Topology, depth: int) -> Pattern:
    """Copies of a torus tile the plane. These are their cells within this depth of the board."""
    if topology.kind == "P":
        return pattern
    board = topology.rect
    for dx, dy in ((topology.width, 0), (0, topology.height)):
        original, laps = pattern, -(-depth // (dx + dy)) if dx + dy else 0
        for lap in (*range(-laps, 0), *range(1, laps + 1)):
            near = board._replace(x=board.x - lap * dx, y=board.y - lap * dy).grown(depth)
            if part := original.crop(near):
                pattern |= part.shift(lap * dx, lap * dy)
    return pattern


def _places_near(cells: Pattern, area: Rect, side: int, radius: int) -> Task[set[Point]]:
    """The columns and rows of the windows that may see a cell."""
    places: set[Point] = set()
    level = min(tree_of(cells).level, leaves.LEVEL + 3)

    def lines(start: int) -> range:
        return range((start - radius) // side, (start + (1 << level) + radius) // side + 1)

    for y, band in scan.bands(tree_of(cells), level):
        for x, _ in band:
            places.update(product(lines(x - area.x), lines(y - area.y)))
        yield 0
    return places


def _step(seen: Pattern, window: Rect, world: World) -> Task[Pattern]:
    sheet = Sheet(window.grown(world.rule.radius))
    planes = sheet.flatten(tree_of(seen), plane_count(world.rule))
    stride, ones = sheet.rect.width, sheet.mask(sheet.rect)
    stepped = yield from step_in_parts(world.rule, planes, stride, ones, world.generation)
    inside = sheet.mask(window)
    return pattern_of(sheet.tree([plane & inside for plane in stepped]))
