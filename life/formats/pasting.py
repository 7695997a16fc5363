"""Running a world whose script pastes cells on it. An engine by itself knows only the rule."""

import re
from dataclasses import replace
from functools import lru_cache
from math import inf
from time import monotonic

from life import limits
from life.engines import choice, pool
from life.engines.engine import Engine
from life.engines.running import run_for as run_by_rule
from life.errors import LifeError
from life.formats.runs import RLE_ALPHABET, UnknownSymbolError, read_runs
from life.notes import pastes
from life.notes.pastes import COPY, Paste, Placing
from life.notes.script import TURNS, Comments
from life.pattern import ROTATIONS, Pattern, pattern_of, turned, with_states
from life.quadtree import transform
from life.rules.rule import Rule, definition_of
from life.tasks import Task, finish
from life.world import World, check_generation, check_states, has_script

_AXES = dict(
    zip(
        TURNS,
        ((), ("x", "y"), ("x",), ("y",), ("diagonal",), ("diagonal", "x", "y"), *ROTATIONS[1::2]),
        strict=True,
    )
)
_SOURCE = re.compile(r"([^\[]*+)(?:\[([0-9]{1,9})\])?")


class _Clips:
    """The cells of one script's pastes, each with the rectangle that it covers."""

    def __init__(self, comments: Comments, rule: Rule) -> None:
        self.pastes = pastes.read(comments)
        self._named, self._rule = pastes.named_cells(comments), rule
        self._made: dict[Placing, tuple[Pattern, Pattern] | None] = {}

    def of(self, paste: Paste) -> Task[tuple[Pattern, Pattern] | None]:
        """None if it cannot be made."""
        if paste.placing not in self._made:
            try:
                self._made[paste.placing] = yield from self._make(paste.placing)
            except (LifeError, UnknownSymbolError):
                self._made[paste.placing] = None
        return None if paste.mode is None else self._made[paste.placing]

    def _make(self, placing: Placing) -> Task[tuple[Pattern, Pattern] | None]:
        source = _SOURCE.fullmatch(placing.cells)
        if not source or (generations := int(source[2] or 0)) > limits.PASTE_GENERATIONS:
            return None
        first = self._named.get(source[1], Placing(source[1], (0, 0), TURNS[0]))
        runs = first.cells.partition("!")[0]
        cells = pattern_of((yield from read_runs(runs, RLE_ALPHABET, 0, 0)))
        check_states(cells, self._rule)
        spelt = yield from read_runs(re.sub("[b.]", "o", runs), RLE_ALPHABET, 0, 0)
        corner = pattern_of(spelt) | Pattern([(0, 0)])
        for _, at, turn in (first, placing):
            cells, corner = (turned(each, _AXES[turn], *at) for each in (cells, corner))
        if generations:
            corner = cells = (yield from pool.evolve(World(cells, self._rule), generations)).pattern
        return cells, pattern_of(transform.solid(corner.bounds, 1)) if corner.bounds else corner


_clips = lru_cache(maxsize=2)(_Clips)


def check(world: World) -> Task[list[str]]:
    """The pastes that cannot be made."""
    clips, failed = _clips(world.comments, world.rule), []
    for paste in clips.pastes:
        if not (yield from clips.of(paste)):
            failed.append(f"PASTE {paste.placing.cells}")
    return list(dict.fromkeys(failed))


def pasted(world: World) -> Pattern:
    """Its cells after the pastes of its generation, of which some may lie off the board."""
    clips, pattern, now = _clips(world.comments, world.rule), world.pattern, world.generation
    for paste in clips.pastes:
        if paste.next_after(now - 1) == now and (clip := finish(clips.of(paste))):
            cells, box = (each.shift(*paste.shift_at(now)) for each in clip)
            pattern = _combined(pattern, cells, box, paste.mode or 0, world.rule)
    return pattern


def _combined(board: Pattern, cells: Pattern, box: Pattern, mode: int, rule: Rule) -> Pattern:
    if mode == COPY:
        return board - box | cells
    theirs, states = board & box, definition_of(rule).states
    if states.leaves_trail:
        theirs, cells = (with_states(each, states.is_alive) for each in (theirs, cells))
    # Only the cells that the mode brings to life or kills are touched.
    born = [box - theirs - cells] * (mode >> 3) + [cells - theirs] * (mode >> 1 & 1)
    killed = [theirs - cells] * (~mode >> 2 & 1) + [theirs & cells] * (~mode & 1)
    for part in killed:
        board -= part
    for part in born:
        board |= part
    return board


def next_paste(like: World, generation: int) -> int | None:
    """The first generation after this one at which the world's script pastes something."""
    if not has_script(like):
        return None
    times = (paste.next_after(generation) for paste in _clips(like.comments, like.rule).pastes)
    return min((time for time in times if time is not None), default=None)


def _paste(engine: Engine) -> None:
    world = engine.snapshot()
    engine.load(replace(world, pattern=pasted(world).crop(world.topology.rect)))


def advance(engine: Engine, like: World, generations: int, deadline: float = inf) -> None:
    """As `Engine.advance`, for an engine that holds some generation of this world."""
    target = engine.generation + generations
    while (time := next_paste(like, engine.generation)) is not None and time <= target:
        engine.advance(time - engine.generation, deadline)
        if engine.generation == time:
            _paste(engine)
        if engine.generation < time or monotonic() > deadline:
            return
    engine.advance(target - engine.generation, deadline)


def run_for(engine: Engine, like: World, generations: int) -> Task[None]:
    """The same as a task."""
    start, target = engine.generation, engine.generation + generations
    check_generation(target)
    while engine.generation < target:
        time = next_paste(like, engine.generation)
        for _ in run_by_rule(engine, min(target, time or target) - engine.generation):
            yield (engine.generation - start) / generations
        if engine.generation == time:
            _paste(engine)
            yield (engine.generation - start) / generations


def evolve(world: World, generations: int, engine_name: str = choice.DEFAULT) -> Task[World]:
    """The world so many generations later."""
    if next_paste(world, world.generation) is None:
        return (yield from pool.evolve(world, generations, engine_name))
    with pool.borrow(world, engine_name) as engine:
        yield from run_for(engine, world, generations)
        return engine.snapshot()
