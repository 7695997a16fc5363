"""Where things go: how fast, whether they will meet, and where a joined edge takes them."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, product
from math import ceil, floor, gcd, lcm
from typing import TypeAlias

from life.analysis.orbits import AT_A_TIME, Orbit, Thing, hull
from life.geometry import Point, Rect
from life.pattern import Pattern
from life.tasks import Task, in_batches
from life.topology import Topology, is_plain_torus

Velocity: TypeAlias = tuple[Fraction, Fraction]


def velocity(orbit: Orbit) -> Velocity:
    return Fraction(orbit.dx, orbit.period), Fraction(orbit.dy, orbit.period)


def unsigned(dx: int, dy: int, *, hexagonal: bool = False) -> tuple[int, int]:
    """A displacement without its direction: the same for every turn and reflection of the grid."""
    longest, *_, shortest = sorted(map(abs, [dx, dy, *[dx - dy] * hexagonal]), reverse=True)
    return longest, shortest


def speed_of(period: int, dx: int, dy: int, *, hexagonal: bool = False) -> str | None:
    """As Life's players write it, in terms of c: one cell a generation.

    >>> speed_of(4, 1, -1), speed_of(4, 0, 2), speed_of(6, -1, 2), speed_of(1, 1, 0)
    ('c/4 diagonal', 'c/2 orthogonal', '(2,1)c/6', 'c orthogonal')
    """
    far, near = unsigned(dx, dy, hexagonal=hexagonal)
    if not far:
        return None
    shared = gcd(period, far, near)
    far, near, period = far // shared, near // shared, period // shared
    rate = f"c/{period}" if period > 1 else "c"
    if near and far != (2 * near if hexagonal else near):
        return f"({far},{near}){rate}"
    return f"{far if far > 1 else ''}{rate} {'diagonal' if near else 'orthogonal'}"


def reach(orbit: Orbit) -> Rect:
    """A rectangle that holds every phase, as it glides along at the orbit's mean velocity."""
    vx, vy = velocity(orbit)
    return hull(
        [
            phase.rect._replace(x=phase.x - rounded(vx * age), y=phase.y - rounded(vy * age))
            for age, phase in enumerate(orbit.phases)
            for rounded in (floor, ceil)
        ]
    )


def _will_touch(first: Rect, second: Rect, closing: Point) -> bool:
    """Whether the first rectangle, going this way for ever, overlaps the second."""
    earliest, latest = 0.0, float("inf")
    for speed, near, far in (
        (closing[0], second.x - first.right, second.right - first.x),
        (closing[1], second.y - first.bottom, second.bottom - first.y),
    ):
        if speed:
            enters, leaves = sorted((near / speed, far / speed))
            earliest, latest = max(earliest, enters), min(latest, leaves)
        elif not near < 0 < far:
            return False
    return earliest < latest


def keep_apart(things: Sequence[Thing], radius: int) -> Task[bool]:
    """Whether things of one generation are sure never to come near any of another velocity."""
    reaches: dict[int, tuple[list[Rect], Rect]] = {}
    fleets: defaultdict[Velocity, list[Rect]] = defaultdict(list)
    for orbit, x, y, _ in things:
        if id(orbit) not in reaches:
            reaches[id(orbit)] = fleets[velocity(orbit)], reach(orbit).grown(radius)
        fleet, box = reaches[id(orbit)]
        fleet.append(box._replace(x=box.x + x, y=box.y + y))
        yield 0
    hulls = {}
    for speed, fleet in fleets.items():
        hulls[speed] = fleet[0]
        for batch in in_batches(fleet, AT_A_TIME):
            hulls[speed] = hull([hulls[speed], *batch])
            yield 0
    for mine, theirs in combinations(fleets, 2):
        vx, vy = mine[0] - theirs[0], mine[1] - theirs[1]
        closing = vx.numerator * vy.denominator, vy.numerator * vx.denominator
        others = yield from _in_the_way(hulls[mine], fleets[theirs], closing)
        # Seen from the others, it is this fleet that comes their way.
        for rect in (
            yield from _in_the_way(hulls[theirs], fleets[mine], (-closing[0], -closing[1]))
        ):
            if (yield from _in_the_way(rect, others, closing)):
                return False
    return True


def _in_the_way(moving: Rect, others: list[Rect], closing: Point) -> Task[list[Rect]]:
    found = []
    for batch in in_batches(others, AT_A_TIME):
        found += [other for other in batch if _will_touch(moving, other, closing)]
        yield 0
    return found


def moved(pattern: Pattern, dx: int, dy: int, topology: Topology) -> Pattern:
    """The pattern shifted, and on a torus brought round."""
    if topology.is_infinite_plane or not is_plain_torus(topology):
        return pattern.shift(dx, dy)
    across, down = (
        {shift % side, shift % side - side} if side else {shift}
        for shift, side in ((dx, topology.width), (dy, topology.height))
    )
    result = Pattern()
    for offset in product(across, down):
        result |= pattern.shift(*offset).crop(topology.rect)
    return result


def lap(period: int, dx: int, dy: int, topology: Topology) -> int | None:
    """The generations in which a spaceship goes round a torus and is back where it began."""
    sides = [
        (side, shift) for side, shift in ((topology.width, dx), (topology.height, dy)) if shift
    ]
    if not sides or not is_plain_torus(topology) or not all(side for side, _ in sides):
        return None
    return period * lcm(*(side // gcd(side, shift) for side, shift in sides))
