"""From a board to the objects on it.

Over a number of generations, the cells visit a set of places: their envelope. Parts of it that
are too far apart to share a neighbour have not affected each other. Each such connected component
is followed alone, and if it repeats it is split into its objects. Equal ones are worked on once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from life.analysis.orbits import Cells, Placed, Shape, Thing, follow, period_unit, place
from life.analysis.splitting import split
from life.geometry import Point
from life.pattern import Pattern
from life.rules.rule import Rule
from life.tasks import Task, freed, stage
from life.topology import Topology
from life.world import World

_NEAR = [step for step in product(range(-2, 3), repeat=2) if step != (0, 0)]
_CELLS_BETWEEN_YIELDS = 256


class Separated(NamedTuple):
    things: list[Thing]
    rest: int
    """The cells that are in no object."""


def cells_of(pattern: Pattern) -> Task[Cells]:
    cells: Cells = {}
    for x, y, state in pattern.cells():
        cells[x, y] = state
        if len(cells) % _CELLS_BETWEEN_YIELDS == 0:
            yield 0
    return cells


def connected_components(
    world: World, envelope: Pattern, seeds: Iterable[Point] | None = None
) -> Task[list[Cells]]:
    """The world's cells, by parts of the envelope: all of those, or the ones that hold a seed.

    A component that lies across a joined edge comes whole.
    """
    # A rule that sees further is treated as one of radius 1 on coarser squares.
    scale = world.rule.radius
    squares: defaultdict[Point, list[tuple[int, int, int]]] = defaultdict(list)
    for count, (x, y, state) in enumerate(world.pattern.cells(), 1):
        squares[x // scale, y // scale].append((x % scale, y % scale, state))
        if count % _CELLS_BETWEEN_YIELDS == 0:
            yield 0
    unseen = set()
    for count, (x, y) in enumerate(envelope, 1):
        unseen.add((x // scale, y // scale))
        if count % _CELLS_BETWEEN_YIELDS == 0:
            yield 0
    topology = world.topology if scale == 1 else Topology()

    # Both are used up on the way, since to free a million entries at once would be a stall.
    found = []
    for count, seed in enumerate(world.pattern if seeds is None else seeds, 1):
        if (first := (seed[0] // scale, seed[1] // scale)) in unseen:
            component: Cells = {}
            for steps, ((x, y), square) in enumerate(_flood(first, unseen, topology)):
                for dx, dy, state in squares.pop(square, ()):
                    component[x * scale + dx, y * scale + dy] = state
                if steps % _CELLS_BETWEEN_YIELDS == 0:
                    yield 0
            found += [component] if component else []
        elif count % _CELLS_BETWEEN_YIELDS == 0:
            yield 0
    return found


def _flood(first: Point, unseen: set[Point], topology: Topology) -> Iterator[tuple[Point, Point]]:
    """Each linked place, as it lies from the first and as it lies on the board."""
    inland = topology.rect.grown(-2) if topology.kind != "P" else None
    unseen.remove(first)
    pending = [(first, first)]
    while pending:
        yield (reached := pending.pop())
        x, y = reached[0]
        near = [(x + dx, y + dy) for dx, dy in _NEAR]
        if inland is None or inland.holds(x, y):
            linked = unseen.intersection(near)
            unseen -= linked
            pending += zip(linked, linked, strict=True)
            continue
        for at in near:
            if (source := topology.source(*at)) and source in unseen:
                unseen.remove(source)
                pending.append((at, source))


class Separator:
    """Remembers what each component that it has met turned out to be."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._objects: dict[tuple[Shape, int], list[Thing]] = {}
        self._tried_for: dict[tuple[Shape, int], int] = {}

    def separate(
        self, found: list[Cells], generation: int, longest: int, *, or_nothing: bool = False
    ) -> Task[Separated]:
        """The objects with periods up to `longest`. `or_nothing` stops at the first failure.

        It uses `found` up, as to free all of that at once would be a stall.
        """
        things: list[Thing] = []
        rest = 0
        found.reverse()
        while found:
            component = found.pop()
            placed = yield from place(component, self._rule)
            objects = placed and (yield from self._objects_in(placed.shape, generation, longest))
            if placed and objects:
                things += (
                    Thing(orbit, placed.x + x, placed.y + y, generation)
                    for orbit, x, y, _ in objects
                )
            elif or_nothing:
                yield from stage(freed(found), 0, 0)
                return Separated([], len(component))
            else:
                rest += len(component)
        return Separated(things, rest)

    def _objects_in(self, shape: Shape, generation: int, longest: int) -> Task[list[Thing]]:
        parity = generation % period_unit(self._rule)
        key = shape, parity
        if key not in self._objects and self._tried_for.get(key, 0) < longest:
            end = yield from follow(Placed(shape, 0, 0), self._rule, parity, longest)
            if isinstance(end, Thing) and end.generation == parity:
                self._objects[key] = yield from split(end, self._rule)
            elif end is None:
                self._tried_for[key] = longest
            else:
                self._objects[key] = []
        return self._objects.get(key, [])
