"""Identify and Census. Both work aside, on a snapshot, so that the board stays free."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from life import limits
from life.analysis.census import Survey, Tally, made_so_far, survey
from life.analysis.growth import Growth
from life.analysis.identify import examine
from life.analysis.names import name_key_of
from life.analysis.runner import Budget
from life.app.bitmap import Bitmap, thumbnail
from life.app.protocol import Area, Timing, question
from life.app.wire import Big
from life.editing.conversions import alone
from life.geometry import Rect
from life.tasks import Task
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
    unresolved: int
    total: int
    unlisted: int
    rows: list[Row]


class Ops(Area):
    _growth: Growth | None = None
    _survey: Survey | None = None

    def _subject(self) -> World:
        """The board, or the selected cells alone."""
        now = self.workspace.now()
        if not now.selection or now.selection.covers(now.world.topology.rect):
            return now.world
        selected = alone(now.world.pattern.crop(now.selection), now.world)
        return replace(selected, generation=now.world.generation)

    @question(Timing.BACKGROUND)
    def identify(self, effort: int) -> Task[Identified | None]:
        """Effort 0 is the glance that the page takes by itself, and only at what is small."""
        workspace, self._growth = self.workspace, None
        most = limits.SEARCH_CELLS if workspace.document.selection else limits.GLANCE_CELLS
        if not effort and workspace.engine.population() > most:
            return None
        world = self._subject()
        if not effort and world.pattern.population > limits.GLANCE_CELLS:
            return None
        yield 0
        found, fate = yield from examine(world, _budget(effort))
        self._growth = fate if isinstance(fate, Growth) else None
        fields: dict[str, Any] = vars(found) | {"emits": rows_of(found.emits)}
        keys: dict[str, Any] = {
            f"{name}_key": name_key_of(fields.pop(name)) for name in ("name", "becomes")
        }
        return Identified(world.generation, **fields, **keys)

    @question(Timing.BACKGROUND)
    def census(self, effort: int) -> Task[Counted | None]:
        world = self.workspace.engine.snapshot()
        yield 0
        return self._listed((yield from survey(world, _budget(effort))))

    @question(Timing.BACKGROUND)
    def escaped(self) -> Task[Counted | None]:
        """What the gun or puffer that was last identified has made so far."""
        engine, growth = self.workspace.engine, self._growth
        if not growth or engine.population() > _GLANCE.cells:
            return None
        world = engine.snapshot()
        yield 0
        return self._listed((yield from made_so_far(world, growth, _GLANCE)))

    def _listed(self, surveyed: Survey | None) -> Counted | None:
        if not surveyed:
            return None
        self._survey, found = surveyed, surveyed.census
        return Counted(
            found.settled,
            found.generation,
            found.unresolved,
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
