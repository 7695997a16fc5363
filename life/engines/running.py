"""What the command and the page both ask of an engine."""

import re
from dataclasses import replace
from time import monotonic

from life import limits
from life.engines.engine import Engine
from life.engines.packed import PackedPattern
from life.errors import LifeError
from life.pattern import pattern_of, tree_of
from life.quadtree.memos import in_slices
from life.tasks import Task
from life.world import World, check_generation

SLICE_SECONDS = 0.012
"""How long an engine works before its caller gets to draw, listen or stop it."""


def parse_generations(text: str) -> int:
    """A count such as `1000`, `1,000`, `1e9` or `2^40`."""
    plain = re.sub(r"(?<=[0-9])[,_\s](?=[0-9]{3}(?![0-9]))", "", text.strip())
    found = re.fullmatch(rf"([0-9]{{1,{limits.DIGITS}}})(?:(e|E|\^|\*\*)\+?([0-9]{{1,3}}))?", plain)
    if not found:
        raise LifeError("generation.syntax", text=text)
    base, exponent = int(found[1]), int(found[3] or 1)
    count: int = base * 10**exponent if found[2] in ("e", "E") else base**exponent
    check_generation(count)
    return count


def with_plain_minus(text: str) -> str:
    """Pasted text may have a true minus sign, or a dash in its place."""
    return re.sub("[\u2212\u2013\u2014]", "-", text.strip())


def caught_up(engine: Engine) -> Task[None]:
    while not engine.catch_up(monotonic() + SLICE_SECONDS):
        yield 0


def snapshot_prepared(engine: Engine, *, wants_nodes: bool = False) -> Task[None]:
    while not engine.prepare_snapshot(monotonic() + SLICE_SECONDS, wants_nodes=wants_nodes):
        yield 0


def snapshot_of(engine: Engine) -> Task[World]:
    """With its nodes, for work that will look into the cells."""
    yield from snapshot_prepared(engine, wants_nodes=True)
    world = engine.snapshot()
    if not isinstance(world.pattern, PackedPattern):
        return world
    return replace(
        world, pattern=pattern_of((yield from in_slices(lambda: tree_of(world.pattern))))
    )


def run_for(engine: Engine, generations: int) -> Task[None]:
    start, target = engine.generation, engine.generation + generations
    check_generation(target)
    yield from caught_up(engine)
    while engine.generation < target:
        engine.advance(target - engine.generation, monotonic() + SLICE_SECONDS)
        if engine.generation < target:
            yield (engine.generation - start) / generations


def summary(engine: Engine, loaded: World) -> dict[str, int | str]:
    """The fields of `life run --json` and of `window.life.status()`."""
    bounds = engine.bounds()
    return {
        "generation": engine.generation,
        "population": engine.population(),
        "width": bounds.width if bounds else 0,
        "height": bounds.height if bounds else 0,
        "rule": loaded.notation,
        "engine": engine.name,
    }
