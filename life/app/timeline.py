"""How a board came to be, and any generation of that, replayed from the nearest snapshot."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from time import monotonic
from typing import NamedTuple, TypeAlias

from life import limits
from life.engines.engine import Engine
from life.engines.packed import packed_size
from life.engines.running import SLICE_SECONDS, snapshot_prepared
from life.formats.pasting import run_for
from life.pattern import Pattern, tree_of
from life.quadtree.scan import count_apart
from life.tasks import Task
from life.world import World

_MOST_SNAPSHOTS = 256
_MOST_SAMPLES = 4_000
_SECONDS_APART = 2.0
"""Work between snapshots, and so about the longest wait for a first step back."""
_WORK_PER_SNAPSHOT = 20
"""Snapshots of a big board take time too: at most one part in this many."""
_RUN_UPS = (256, 16)
"""A slow replay leaves snapshots this far before its target, as the next target is often there."""
_SLOW_SECONDS = 0.03
_PACKED_IN_A_NODE = 10


class Placement(NamedTuple):
    """Cells that were put on the board at a generation."""

    generation: int
    draw: Pattern
    erase: Pattern | None = None
    """None stands for the whole board."""
    nodes: int = 0
    """What keeping this costs."""


Record: TypeAlias = tuple[Placement, ...]
"""The whole board where the timeline begins, and then the edits in order of time."""


def beginning(world: World) -> Record:
    return (Placement(world.generation, world.pattern),)


def until(record: Record, generation: int) -> Record:
    """Without the later edits."""
    if record[-1].generation <= generation:
        return record
    return tuple(entry for entry in record if entry.generation <= generation)


def with_edit(record: Record, edit: Placement) -> Record:
    """In place of any later edits. Those of one generation are joined where that costs little."""
    first, *edits = until(record, edit.generation)
    last = edits[-1] if edits and edits[-1].generation == edit.generation else None
    if edit.erase is None:
        edits = [entry for entry in edits if entry.generation < edit.generation]
    elif last and last.erase is not None:
        edits.pop()
        edit = patch(edit.generation, last.erase | edit.erase, last.draw - edit.erase | edit.draw)
    return (first, *edits, edit)


def patch(generation: int, erase: Pattern, draw: Pattern) -> Placement:
    return Placement(generation, draw, erase, nodes_apart(erase, Pattern()))


def latest_whole(record: Record, target: int) -> tuple[int, Pattern]:
    """The last generation up to the target whose board the record gives, and that board."""
    entries = until(record, target)
    index = max(at for at, entry in enumerate(entries) if entry.erase is None)
    generation, pattern = entries[index][:2]
    for entry in entries[index + 1 :]:
        if entry.generation == generation and entry.erase:
            pattern = pattern - entry.erase | entry.draw
    return generation, pattern


def is_full(record: Record) -> bool:
    nodes = sum(entry.nodes for entry in record)
    return len(record) > limits.TIMELINE_EDITS or nodes > limits.HISTORY_NODES


def nodes_apart(pattern: Pattern, other: Pattern) -> int:
    """What it costs to keep the pattern beside the other, in nodes of Python's."""
    if size := packed_size(pattern):
        return 0 if pattern is other else size // _PACKED_IN_A_NODE
    return count_apart(tree_of(pattern), tree_of(Pattern() if packed_size(other) else other))


def _first_difference(one: Record, other: Record) -> int | None:
    """The first generation that the two may give differently."""
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    return min((entry.generation for entry in one[same:] + other[same:]), default=None)


class Timeline:
    """The snapshots and populations that are known along one record."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.populations: dict[int, int] = {}
        self.leaps: set[int] = set()
        """The generations at which a script has left the board, by a way that is not on record."""
        self._snapshots: dict[int, Pattern] = {}
        """By generation, after that generation's edits."""
        self._costs: dict[int, int] = {}
        """The nodes that each takes, as far as `trim` has counted them."""
        self._latest_kept: int | None = None
        """None once it has trimmed."""
        self._seconds_to_snapshot = _SECONDS_APART
        self._snapshot_cost = 0.0

    @property
    def first(self) -> int:
        return self.record[0].generation

    @property
    def last(self) -> int:
        return max(self.record[-1].generation, max(self.populations, default=0))

    def follow(self, record: Record) -> None:
        """Change to another record, and forget what does not hold for it."""
        if record is not self.record:
            if (changed := _first_difference(self.record, record)) is not None:
                self._forget_from(changed)
            self.record = record

    def learn_from(self, other: "Timeline") -> None:
        """Take what is known along the same record."""
        self.populations, self._snapshots = dict(other.populations), dict(other._snapshots)
        self._costs = dict(other._costs)

    def _forget_from(self, generation: int) -> None:
        self._snapshots = {at: kept for at, kept in self._snapshots.items() if at < generation}
        self._costs = {at: cost for at, cost in self._costs.items() if at < generation}
        self.populations = {at: count for at, count in self.populations.items() if at < generation}

    def note(self, generation: int, population: int) -> None:
        self.populations[generation] = population
        if len(self.populations) > _MOST_SAMPLES:
            first, last = self.first, self.last
            spread = {
                (at - first) * (_MOST_SAMPLES // 2) // (last - first): at
                for at in sorted(self.populations)
            }
            self.populations = {at: self.populations[at] for at in spread.values()}

    def keep(self, world: World) -> None:
        self.note(world.generation, world.pattern.population)
        if world.generation not in self._snapshots and world.generation != self.first:
            self._snapshots[world.generation], self._latest_kept = world.pattern, world.generation

    def trim(self) -> None:
        """Thin the snapshots to their limits. Counting takes long, so it may be run `in_slices`."""
        while self._latest_kept is not None:
            for at in self._snapshots.keys() - self._costs.keys():
                generation, earlier = latest_whole(self.record, at)
                if generation < at:
                    _, earlier = self.nearest(at - 1)
                self._costs[at] = nodes_apart(self._snapshots[at], earlier)
            if len(self._snapshots) > _MOST_SNAPSHOTS or self.nodes > limits.HISTORY_NODES:
                self._thin(self._latest_kept)
            else:
                self._latest_kept = None

    @property
    def nodes(self) -> int:
        return sum(self._costs.values())

    def _thin(self, now: int) -> None:
        """Drop the snapshot that leaves the smallest gap for its distance from now."""
        times = [self.first, *sorted(self._snapshots)]
        times.append(2 * times[-1] + 1)
        index = min(
            range(1, len(times) - 1),
            key=lambda i: (times[i + 1] - times[i - 1]) / (abs(now - times[i]) + 1e-3),
        )
        del self._snapshots[times[index]], self._costs[times[index]]
        self._costs.pop(times[index + 1], None)

    def nearest(self, target: int) -> tuple[int, Pattern]:
        """The latest known board that is not after the target."""
        generation, pattern = latest_whole(self.record, target)
        latest = max((at for at in self._snapshots if at <= target), default=-1)
        return (latest, self._snapshots[latest]) if latest >= generation else (generation, pattern)

    def worked(self, seconds: float) -> None:
        """Called as the board runs, which makes a snapshot due now and then."""
        self._seconds_to_snapshot -= seconds

    def catch_up(self, engine: Engine, deadline: float) -> bool:
        """Work on a snapshot that is due. Returns whether the board may run on."""
        if self._seconds_to_snapshot >= 0:
            return True
        started = monotonic()
        if is_ready := engine.prepare_snapshot(deadline):
            self.keep(engine.snapshot())
        self._snapshot_cost += monotonic() - started
        if is_ready:
            rest, self._snapshot_cost = _WORK_PER_SNAPSHOT * self._snapshot_cost, 0
            self._seconds_to_snapshot = max(_SECONDS_APART, rest)
        return is_ready

    def watching(self, engine: Engine, run: Task[None]) -> Task[None]:
        """The run, with snapshots on its way."""
        for progress in run:
            self.worked(SLICE_SECONDS)
            yield progress
            while not self.catch_up(engine, monotonic() + SLICE_SECONDS):
                yield progress

    def seek(self, engine: Engine, like: World, target: int) -> Task[None]:
        """Bring an engine that is somewhere on this timeline to the target."""
        start, pattern = self.nearest(target)
        if not start <= engine.generation <= target:
            engine.start_loading(replace(like, pattern=pattern, generation=start))
        start, started = engine.generation, monotonic()
        for stop in (*(target - run_up for run_up in _RUN_UPS), target):
            for _ in self.watching(engine, replay(engine, like, self.record, stop)):
                yield (engine.generation - start) / (target - start)
            if start < stop < target and monotonic() - started > _SLOW_SECONDS:
                for _ in snapshot_prepared(engine):
                    yield (engine.generation - start) / (target - start)
                self.keep(engine.snapshot())


def replay(engine: Engine, like: World, record: Record, target: int) -> Task[None]:
    """Run on to the target, making the recorded edits on the way."""
    times = [edit.generation for edit in record]
    while engine.generation < target:
        next_edit = bisect_right(times, engine.generation)
        stop = min([target, *times[next_edit : next_edit + 1]])
        yield from run_for(engine, like, stop - engine.generation)
        for edit in record[bisect_left(times, stop) : bisect_right(times, stop)]:
            if edit.erase is None:
                engine.start_loading(replace(like, pattern=edit.draw, generation=stop))
            else:
                engine.patch(edit.erase, edit.draw)
        if stop < target:
            yield 0
