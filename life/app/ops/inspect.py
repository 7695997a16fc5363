"""Identify and Census. Both work aside, on a snapshot, so that the board stays free."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from life import limits
from life.analysis.census import Survey, Tally, made_so_far, settling_time, survey
from life.analysis.fate import Fate, Periodic, clear_until
from life.analysis.growth import Growth
from life.analysis.identify import Identity, examine
from life.analysis.names import name_key_of
from life.analysis.runner import Budget
from life.app import past
from life.app.bitmap import Bitmap, thumbnail
from life.app.document import Document
from life.app.protocol import Area, Timing, question
from life.app.timeline import until
from life.app.wire import Big
from life.editing.conversions import alone
from life.formats.pasting import next_paste
from life.geometry import Rect
from life.quadtree.memos import in_slices
from life.tasks import Task, stage
from life.world import World

_GLANCE = Budget(generations=100_000, seconds=4, cells=10 * limits.GLANCE_CELLS)


def _budget(effort: int) -> Budget:
    """Each further effort looks four times as far, for four times as long."""
    more: int = 4 ** (effort - 1) if effort else 0
    return (
        Budget(
            limits.SEARCH_GENERATIONS * more,
            limits.SEARCH_SECONDS * more,
            limits.SEARCH_CELLS * more,
        )
        if more
        else _GLANCE
    )


def _lasts_until(found: Identity, fate: Fate | None, world: World) -> Task[int | None]:
    """When a pattern that is left alone stops being what it was found to be."""
    if found.type == "unknown":
        return max(found.looked, world.generation + 1)
    if found.type == "settles" and not found.emits:
        return found.generation  # Then it is an oscillator, say, with a name of its own.
    if found.type == "spaceship" and isinstance(fate, Periodic):
        return (yield from clear_until(fate))
    return None


class _Subject(NamedTuple):
    """What is looked at: the board, or the selected cells alone."""

    world: World
    is_selection: bool
    disturbed_at: int | None
    """The next generation that the rule alone may not decide: one with an edit or a paste, or
    for a selection any."""


def _subject_of(now: Document) -> _Subject:
    world, generation = now.world, now.world.generation
    if now.selection and not now.selection.covers(world.topology.rect):
        selected = alone(world.pattern.crop(now.selection), world)
        return _Subject(replace(selected, generation=generation), True, generation + 1)
    times = [*(edit.generation for edit in now.record), next_paste(world, generation) or 0]
    return _Subject(world, False, min((at for at in times if at > generation), default=None))


@dataclass
class Row:
    """One kind of object."""

    code: str
    count: int
    name_key: str | None
    type: str
    period: int
    speed: str | None
    picture: Bitmap


def rows_of(tallies: Sequence[Tally]) -> list[Row]:
    return [
        Row(
            it.code,
            it.count,
            name_key_of(it.name),
            it.type,
            it.period,
            it.speed,
            thumbnail(it.pattern),
        )
        for it in tallies
    ]


class Identified(NamedTuple):
    """An `Identity`, with the catalogue's keys for its names."""

    since: Big
    """The generation that was looked at."""
    until: Big | None
    """The first of which this may not be true."""
    is_selection: bool
    already_settled: bool
    """`generation` is then only the latest at which it can have settled."""
    type: str
    looked: Big
    period: Big | None
    dx: Big
    dy: Big
    speed: str | None
    generation: Big | None
    apgcode: str | None
    heat: float | None
    volatility: float | None
    population: tuple[int, int] | None
    lap: Big | None
    growth: float | None
    mod: int | None
    strict_volatility: float | None
    rules: tuple[str, str] | None
    catagolue: str | None
    name_key: str | None
    becomes_key: str | None
    emits: list[Row]


class Counted(NamedTuple):
    """A `Census`."""

    settled: bool
    generation: Big
    """When it settled, which may be before `since`, or else when it was counted."""
    already_settled: bool
    """`generation` is then only the latest at which it can have settled."""
    since: Big
    """The generation that was looked at."""
    until: Big | None
    """The first at which the board may have gone another way."""
    is_selection: bool
    unresolved: int
    total: int
    unlisted: int
    rows: list[Row]


class Ops(Area):
    _growth: Growth | None = None
    _survey: Survey | None = None

    def _subject(self) -> Task[tuple[_Subject, int]]:
        """With the edition that it is of."""
        yield from self.workspace.snapshot_prepared()
        now, edition = self.workspace.now(), self.workspace.edition
        return (yield from in_slices(lambda: _subject_of(now))), edition

    def _settled_at(self, subject: _Subject, edition: int) -> Task[int | None]:
        """When a board that was found settled became so, if its timeline tells."""
        workspace, now = self.workspace, subject.world.generation
        if not now:
            return 0
        if subject.is_selection or workspace.edition != edition:
            return None
        edited = until(workspace.document.record, now)[-1].generation
        if edited == now or (next_paste(subject.world, edited) or now + 1) <= now:
            return None
        start = yield from past.recalled(workspace, edited)
        if not start or start.pattern.population > _GLANCE.cells:
            return None
        settled = yield from settling_time(start, _GLANCE)
        # What was settled from the first may have been so for longer than the timeline knows.
        return (
            settled
            if settled is not None and settled <= now and (settled > edited or not edited)
            else None
        )

    @question(Timing.BACKGROUND)
    def identify(self, effort: int) -> Task[Identified | None]:
        """Effort 0 is the glance that the page takes by itself, and only at what is small."""
        workspace, self._growth = self.workspace, None
        most = limits.SEARCH_CELLS if workspace.document.selection else limits.GLANCE_CELLS
        if not effort and workspace.engine.population() > most:
            return None
        subject, edition = yield from self._subject()
        world = subject.world
        if not effort and world.pattern.population > limits.GLANCE_CELLS:
            return None
        yield 0
        found, fate = yield from examine(world, _budget(effort))
        self._growth = fate if isinstance(fate, Growth) else None
        ends = (subject.disturbed_at, (yield from _lasts_until(found, fate, world)))
        is_as_given = found.generation == world.generation
        settled = (
            (yield from stage(self._settled_at(subject, edition), 1, 1)) if is_as_given else None
        )
        if settled is not None:
            found = replace(found, generation=settled)
        fields: dict[str, Any] = vars(found) | {"emits": rows_of(found.emits)}
        keys: dict[str, Any] = {
            f"{name}_key": name_key_of(fields.pop(name)) for name in ("name", "becomes")
        }
        return Identified(
            since=world.generation,
            until=min((end for end in ends if end is not None), default=None),
            is_selection=subject.is_selection,
            already_settled=is_as_given and settled is None,
            **fields,
            **keys,
        )

    @question(Timing.BACKGROUND)
    def census(self, effort: int) -> Task[Counted]:
        subject, edition = yield from self._subject()
        yield 0
        surveyed = yield from survey(subject.world, _budget(effort))
        found = surveyed.census
        if found.already_settled:
            settled = yield from stage(self._settled_at(subject, edition), 1, 1)
            if settled is not None:
                found = replace(found, generation=settled, already_settled=False)
        return self._listed(surveyed._replace(census=found), subject)

    @question(Timing.BACKGROUND)
    def escaped(self) -> Task[Counted | None]:
        """What the gun or puffer that was last identified has made so far."""
        engine, growth = self.workspace.engine, self._growth
        if not growth or engine.population() > _GLANCE.cells:
            return None
        subject, _ = yield from self._subject()
        yield 0
        surveyed = yield from made_so_far(subject.world, growth, _GLANCE)
        return self._listed(surveyed, subject) if surveyed else None

    def _listed(self, surveyed: Survey, subject: _Subject) -> Counted:
        self._survey, found = surveyed, surveyed.census
        return Counted(
            found.settled,
            found.generation,
            found.already_settled,
            since=subject.world.generation,
            until=subject.disturbed_at,
            is_selection=subject.is_selection,
            unresolved=found.unresolved,
            total=sum(found.objects.values()),
            unlisted=len(found.tallies[limits.CENSUS_ROWS :]),
            rows=rows_of(found.tallies[: limits.CENSUS_ROWS]),
        )

    @question(Timing.BETWEEN_STEPS)
    def find(self, code: str, index: int) -> Rect | None:
        """Where one of the last census's objects is now."""
        things = self._survey.things.get(code) if self._survey else None
        if not things:
            return None
        topology = self.workspace.loaded.topology
        rect = things[index % len(things)].at(self.workspace.engine.generation).rect
        x, y = topology.source(rect.x, rect.y) or rect[:2]
        return rect._replace(x=x, y=y)
