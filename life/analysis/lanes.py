"""A spaceship's lane and timing, which last as it flies. docs/placing.md defines them."""

from math import gcd
from typing import NamedTuple

from life import limits
from life.analysis.fate import without_history
from life.analysis.orbits import Motion, Thing, orbit_of, period_unit
from life.analysis.separation import cells_of
from life.geometry import Point
from life.pattern import Pattern
from life.rules.rule import Rule, definition_of
from life.tasks import Task
from life.topology import Topology, is_plain_torus
from life.world import World


class Ship(NamedTuple):
    """Its leading cell is here in this generation, in which it has its reference phase."""

    motion: Motion
    x: int
    y: int
    generation: int


class Course(NamedTuple):
    lane: int
    timing: int
    parity: int | None
    """Tells apart the ships of one lane that would never pass through the same places. None for a
    ship like the glider, which has no such fellows."""


def ship_of(
    pattern: Pattern, rule: Rule, parity: int = 0, longest: int = limits.SHIP_PERIOD
) -> Task[Ship | None]:
    """If the cells alone are a spaceship. Its generation counts from theirs, of this parity."""
    world = without_history(World(pattern, rule))
    if not 0 < world.pattern.population <= limits.SHIP_CELLS:
        return None
    thing = yield from orbit_of((yield from cells_of(world.pattern)), world.rule, parity, longest)
    if not thing or not thing.orbit.moves:
        return None
    ship = _referred(thing, world.rule)
    return ship._replace(generation=ship.generation - parity)


def _referred(thing: Thing, rule: Rule) -> Ship:
    """The reference phase and its leading cell are chosen with the ship turned to a standard
    heading, so a rotated ship has the rotated phase and cell."""
    motion, is_hexagonal = thing.orbit.motion, definition_of(rule).hexagonal

    def turned(point: Point, times: int) -> Point:
        x, y = point
        for _ in range(times):
            x, y = (x - y if is_hexagonal else -y), x
        return x, y

    times = max(range(6 if is_hexagonal else 4), key=lambda it: turned(motion[1:], it))
    dx, dy = turned(motion[1:], times)

    def rank(generation: int) -> tuple[int, list[tuple[int, int, int]]]:
        cells = [(*turned(at, times), state) for at, state in thing.at(generation).cells().items()]
        left, top = (min(cell[axis] for cell in cells) for axis in (0, 1))
        return -len(cells), sorted((x - left, y - top, state) for x, y, state in cells)

    def lead(cell: Point) -> tuple[int, int, int]:
        x, y = turned(cell, times)
        return x * dx + y * dy, x, y

    # In a rule that alternates, only even generations show the cells the right way round.
    first = 2 * thing.generation
    generation = max(range(first, first + motion.period, period_unit(rule)), key=rank)
    return Ship(motion, *max(thing.at(generation).cells(), key=lead), generation)


def course_of(ship: Ship, board: Topology) -> Course:
    """On a plain torus they are remainders, which stay the same as the ship goes round."""
    (period, dx, dy), x, y, generation = ship
    width, height = (board.width, board.height) if is_plain_torus(board) else (0, 0)
    cells = gcd(dx, dy)
    a, b = max((dy // cells, -dx // cells), (-dy // cells, dx // cells))
    lane = _remainder(a * x + b * y, gcd(a * width, b * height))
    if abs(dy) > abs(dx):
        x, y, dx, dy, width, height = y, x, dy, dx, height, width
    periods, lap = _steps_back(x, dx, width)
    laps, cycle = _steps_back(y - periods * dy, lap * dy, height)
    timing = _remainder(generation - period * (periods + laps * lap), period * lap * cycle)
    return Course(lane, timing, x % gcd(dx, width) * cells // abs(dx) if cells > 1 else None)


def _remainder(number: int, modulus: int) -> int:
    return number % modulus if modulus else number


def _steps_back(place: int, step: int, side: int) -> tuple[int, int]:
    """The steps back that bring a coordinate nearest above 0, and those after which it is the same
    again: 0 for never. A side of 0 is endless."""
    if not step:
        return 0, 1
    unit = gcd(step, side)
    cycle = side // unit
    inverse = pow(step // unit, -1, cycle) if cycle else step // unit
    return _remainder(place // unit * inverse, cycle), cycle
