"""Running a world whose script pastes cells on it. An engine by itself knows only the rule."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import inf
from operator import add, and_, or_, xor
from time import monotonic
from typing import NamedTuple

from life import limits
from life.engines import choice, pool
from life.engines.engine import Engine
from life.engines.running import caught_up, snapshot_of
from life.engines.running import run_for as run_by_rule
from life.errors import LifeError
from life.formats.runs import RLE_ALPHABET, TWO_STATE_ALPHABET, UnknownSymbolError, read_runs
from life.geometry import Point, Rect
from life.notes import pastes
from life.notes.pastes import AND, COPY, KEEP, OR, XOR, ZERO, Paste, Placing
from life.notes.script import TURNS, Comments
from life.pattern import ROTATIONS, Pattern, pattern_of, turned, with_states
from life.quadtree import transform
from life.quadtree.builder import TreeBuilder
from life.render.raster import viewport_over
from life.rules.rule import Rule, definition_of
from life.rules.states import States
from life.tasks import Task, finish, stage
from life.world import World, check_generation, check_states, has_script

_AXES = dict(
    zip(
        TURNS,
        ((), ("x", "y"), ("x",), ("y",), ("diagonal",), ("diagonal", "x", "y"), *ROTATIONS[1::2]),
        strict=True,
    )
)
_SOURCE = re.compile(r"([^\[]*+)(?:\[([0-9]{1,99})\])?")
_RUN = re.compile(r"([0-9]*+)(\$|[p-y][A-X]|.)")
_BITWISE: dict[int, Callable[[int, int], int]] = {AND: and_, XOR: xor, OR: or_}
_FOR_ANY_STATES = {ZERO, COPY, KEEP, *_BITWISE}
"""The other modes negate, which means little for a state beyond 0 and 1."""
_AREA_OF_A_LOOK = 20_000


class _Clip(NamedTuple):
    cells: Pattern
    box: Rect | None
    """What it covers, dead cells too."""


class _Clips:
    """One script's pastes by their times, and their cells."""

    def __init__(self, comments: Comments, rule: Rule) -> None:
        self.pastes = pastes.read(comments)
        self._named, self._rule = pastes.named_cells(comments), rule
        self._made: dict[tuple[str, str], _Clip | None] = {}
        self._repeated = [at for at, paste in enumerate(self.pastes) if paste.every]
        self._listed: dict[int, list[int]] = {}
        for at, paste in enumerate(self.pastes):
            for time in () if paste.every or paste.mode is None else set(paste.times):
                self._listed.setdefault(time, []).append(at)
        self._times = sorted(self._listed)

    def next_after(self, generation: int) -> int | None:
        at = bisect_right(self._times, generation)
        repeats = (self.pastes[each].next_after(generation) for each in self._repeated)
        times = [*self._times[at : at + 1], *(time for time in repeats if time is not None)]
        return min(times, default=None)

    def due(self, now: int) -> list[Paste]:
        repeats = [at for at in self._repeated if self.pastes[at].next_after(now - 1) == now]
        return [self.pastes[at] for at in sorted(self._listed.get(now, []) + repeats)]

    def of(self, paste: Paste) -> Task[_Clip | None]:
        """As it would lie at 0, 0. None if it cannot be made."""
        is_bitwise = _is_bitwise(definition_of(self._rule).states)
        if paste.mode is None or (is_bitwise and paste.mode not in _FOR_ANY_STATES):
            return None
        if (key := (paste.placing.cells, paste.placing.turn)) not in self._made:
            try:
                self._made[key] = yield from self._make(*key)
            except (LifeError, UnknownSymbolError):
                self._made[key] = None
        return self._made[key]

    def _make(self, spelt: str, turn: str) -> Task[_Clip | None]:
        source = _SOURCE.fullmatch(spelt)
        if not source or (generations := int(source[2] or 0)) > limits.PASTE_GENERATIONS:
            return None
        first = self._named.get(source[1], Placing(source[1], (0, 0), TURNS[0]))
        runs = first.cells.partition("!")[0].rstrip("0123456789")
        alphabet = TWO_STATE_ALPHABET if self._rule.states == 2 else RLE_ALPHABET
        cells = pattern_of((yield from read_runs([runs], alphabet, 0, 0)))
        check_states(cells, self._rule)
        corners = Pattern([(0, 0), _last_corner(runs)])
        for at, how in ((first.at, first.turn), ((0, 0), turn)):
            cells, corners = (turned(each, _AXES[how], *at) for each in (cells, corners))
        if generations:
            corners = cells = (
                yield from pool.evolve(World(cells, self._rule), generations)
            ).pattern
        return _Clip(cells, corners.bounds)


_clips = lru_cache(maxsize=2)(_Clips)


def _last_corner(runs: str) -> Point:
    x = y = width = 0
    for count, symbol in _RUN.findall(runs):
        x, y = (0, y + int(count or 1)) if symbol == "$" else (x + int(count or 1), y)
        width = max(width, x)
    return max(0, width - 1), y


def _is_bitwise(states: States) -> bool:
    """Whether LifeViewer combines such states as numbers, and not as dead or alive."""
    return states.count > 2 and not states.leaves_trail


def can_make(world: World, paste: Paste) -> bool:
    return bool(finish(_clips(world.comments, world.rule).of(paste)))


def failures(world: World) -> Task[list[Paste]]:
    """The pastes that cannot be made."""
    clips, failed = _clips(world.comments, world.rule), []
    for paste in clips.pastes:
        if not (yield from clips.of(paste)):
            failed.append(paste)
    return failed


def is_past_a_limit(world: World) -> bool:
    every = _clips(world.comments, world.rule).pastes
    sources = (_SOURCE.fullmatch(paste.placing.cells) for paste in every)
    runs_long = any(int(it[2] or 0) > limits.PASTE_GENERATIONS for it in sources if it)
    return runs_long or sum(len(paste.times) for paste in every) > limits.PASTES


def _due(like: World, now: int) -> Task[list[tuple[Pattern, Rect, int]]]:
    """The cells, box and mode of each paste of a generation."""
    clips, placed = _clips(like.comments, like.rule), []
    for paste in clips.due(now):
        if (clip := (yield from clips.of(paste))) and clip.box:
            x, y = map(add, paste.placing.at, paste.shift_at(now))
            box = clip.box._replace(x=clip.box.x + x, y=clip.box.y + y)
            placed.append((clip.cells.shift(x, y), box, paste.mode or 0))
            yield 0
    return placed


def pasted(world: World) -> Task[Pattern]:
    """Its cells after the pastes of its generation, of which some may lie off the board."""
    due = yield from _due(world, world.generation)
    return (yield from _with_all(world.pattern, due, world.rule))


def _with_all(board: Pattern, due: list[tuple[Pattern, Rect, int]], rule: Rule) -> Task[Pattern]:
    for placed in due:
        board = _combined(board, *placed, definition_of(rule).states)
        yield 0
    return board


def _combined(board: Pattern, cells: Pattern, box: Rect, mode: int, states: States) -> Pattern:
    theirs = board.crop(box)
    if mode == COPY or (not theirs and mode in (XOR, OR) and not states.leaves_trail):
        return (board - theirs if theirs else board) | cells
    if states.leaves_trail:
        theirs, cells = (with_states(each, states.is_alive) for each in (theirs, cells))
    # Only the cells that the mode brings to life or kills are touched.
    if not mode >> 2 & 1:
        board -= theirs - cells
    if mode >> 3:
        board |= pattern_of(transform.solid(box, 1)) - theirs - cells
    if mode >> 1 & 1:
        board |= cells - theirs
    both = theirs & cells
    if _is_bitwise(states) and mode in _BITWISE:
        return board - both | _merged(both, cells, mode, states)
    return board if mode & 1 else board - both


def _merged(theirs: Pattern, ours: Pattern, mode: int, states: States) -> Pattern:
    """Where both have a cell, LifeViewer works on the states' bits."""
    if states.scheme == "investigator" and mode == OR:
        return ours & theirs

    def numbered(state: int) -> int:
        """It counts Generations down from the live state."""
        return states.count - state if state and states.scheme == "generations" else state

    return Pattern(
        {
            (x, y): numbered(
                min(states.count - 1, _BITWISE[mode](numbered(state), numbered(ours[x, y])))
            )
            for x, y, state in theirs.cells()
        }
    )


def next_paste(like: World, generation: int) -> int | None:
    """The first generation after this one at which the world's script pastes something."""
    return _clips(like.comments, like.rule).next_after(generation) if has_script(like) else None


def _paste(engine: Engine, like: World) -> None:
    """In one go, so that nobody sees this generation without it."""
    board, due = like.topology.rect, finish(_due(like, engine.generation))
    # A snapshot costs as much as the whole board, and a look at one place as much as that place.
    if sum(box.area + _AREA_OF_A_LOOK for _, box, _ in due) > engine.population():
        world = engine.snapshot()
        after = finish(_with_all(world.pattern, due, like.rule))
        engine.start_loading(replace(world, pattern=after.crop(board)))
        return
    before = Pattern()
    for _, box, _ in due:
        if (area := box.overlap(board)).area:
            before |= _cells_in(engine, area)
    after = finish(_with_all(before, due, like.rule))
    # One patch, or an envelope would keep a cell that a later paste takes away.
    engine.patch(before, after.crop(board))


def _cells_in(engine: Engine, area: Rect) -> Pattern:
    builder, dots = TreeBuilder(), bytes(engine.raster(viewport_over(area, 0)))
    for row in range(area.height):
        builder.add_row(area.x, area.y + row, dots[row * area.width : (row + 1) * area.width])
    return pattern_of(finish(builder.build()))


def advance(engine: Engine, like: World, generations: int, deadline: float = inf) -> None:
    """As `Engine.advance`, for an engine that holds some generation of this world."""
    target = engine.generation + generations
    while (time := next_paste(like, engine.generation)) is not None and time <= target:
        engine.advance(time - engine.generation, deadline)
        if engine.generation == time:
            _paste(engine, like)
        if engine.generation < time or monotonic() > deadline:
            return
    engine.advance(target - engine.generation, deadline)


def run_for(engine: Engine, like: World, generations: int) -> Task[None]:
    """The same as a task."""
    start, target = engine.generation, engine.generation + generations
    check_generation(target)
    yield from caught_up(engine)
    while engine.generation < target:
        time = next_paste(like, engine.generation)
        for _ in run_by_rule(engine, min(target, time or target) - engine.generation):
            yield (engine.generation - start) / generations
        if engine.generation == time:
            _paste(engine, like)
            yield (engine.generation - start) / generations


def evolve(world: World, generations: int, engine_name: str = choice.DEFAULT) -> Task[World]:
    """The world so many generations later."""
    if next_paste(world, world.generation) is None:
        return (yield from pool.evolve(world, generations, engine_name))
    with pool.borrow(world, engine_name) as engine:
        yield from run_for(engine, world, generations)
        return (yield from stage(snapshot_of(engine), 1, 1))
