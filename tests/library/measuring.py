"""Ways to watch a pattern that owe nothing to the library's own data."""

from functools import cache

import pytest

import life
from life import Pattern, Rule, World
from life.engines import choice
from life.library import entries

ENTRIES = {entry.id: entry for entry in entries()}


def each(wanted):
    chosen = [entry for entry in entries() if wanted(entry)]
    return pytest.mark.parametrize("entry", chosen, ids=[entry.id for entry in chosen])


def cells(name):
    return ENTRIES[name].cells


def drawn(rle):
    return life.read(rle).pattern


def as_world(start):
    """From an entry's id, or from cells under Conway's rule."""
    if isinstance(start, str):
        return ENTRIES[start].world
    return World(start) if isinstance(start, Pattern) else start


def after(start, generations):
    engine = "python" if generations < 1000 else "auto"
    return life.advance(as_world(start), generations, engine=engine).pattern


def phases(start, count):
    engine = choice.start("python", as_world(start))
    seen = []
    for _ in range(count):
        seen.append(engine.snapshot().pattern)
        engine.advance(1)
    return seen


def under(rule, pattern):
    return World(pattern, Rule(rule))


def shape(pattern):
    return pattern and pattern.shift(-pattern.bounds.x, -pattern.bounds.y)


def images(pattern):
    """Four turns, then four reflections."""
    return [shape(side.rotate(turns)) for side in (pattern, pattern.flip_x()) for turns in range(4)]


def symmetries(pattern):
    names = ("", "quarter", "half", "quarter", "upright", "diagonal", "level", "diagonal")
    same = [
        name for name, image in zip(names, images(pattern), strict=True) if image == shape(pattern)
    ]
    return sorted(same[1:])


def motion(start, longest):
    """The least period, and the shift that goes with it. None if there is none that short."""
    first, *rest = phases(start, longest + 1)
    for period, phase in enumerate(rest, 1):
        if phase.population == first.population and shape(phase) == shape(first):
            return period, phase.bounds.x - first.bounds.x, phase.bounds.y - first.bounds.y
    return None


@cache
def forms(name):
    """Every phase of a periodic entry, facing every way."""
    period = ENTRIES[name].facts.get("period", 1)
    return {image for phase in phases(name, period) for image in images(phase)}


def is_a(name, pattern):
    return shape(pattern) in forms(name)


def found(name, pattern):
    """The places where all the cells of an entry are on, in any of its forms."""
    live = set(pattern)
    places = []
    for form in forms(name):
        (left, top), *_ = points = list(form)
        moved = ({(a + x - left, b + y - top) for a, b in points} for x, y in live)
        places += [Pattern(copy) for copy in moved if copy <= live]
    return places


def pieces(pattern, reach=1):
    """The groups of cells that lie within reach of one another, in reading order."""
    left, groups = dict.fromkeys(pattern), []
    steps = range(-reach, reach + 1)
    while left:
        group = [next(iter(left))]
        del left[group[0]]
        for x, y in group:
            near = [(x + dx, y + dy) for dx in steps for dy in steps if (x + dx, y + dy) in left]
            group += near
            for cell in near:
                del left[cell]
        groups.append(Pattern(group))
    return groups


def count(name, pattern, reach=1):
    """How many of an entry stand apart in a pattern."""
    known = forms(name)
    return sum(shape(piece) in known for piece in pieces(pattern, reach))
