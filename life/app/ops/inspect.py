"""Identify and Census. Both work aside, on a snapshot, so that the board stays free."""

from dataclasses import replace

from life import limits
from life.analysis.census import Survey, Tally, made_so_far, survey
from life.analysis.growth import Growth
from life.analysis.identify import examine
from life.analysis.names import name_key_of
from life.analysis.runner import Budget
from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area, Pace, paced
from life.engines.families import fills_empty_space
from life.library.thumbnail import thumbnail
from life.tasks import Task
from life.topology import Topology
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


def _row(tally: Tally) -> Json:
    return {
        "code": tally.code,
        "count": tally.count,
        "nameKey": name_key_of(tally.name),
        "type": tally.type,
        "period": tally.period,
        "speed": tally.speed,
        "picture": thumbnail(tally.pattern),
    }


class Ops(Area):
    _growth: Growth | None = None
    _survey: Survey | None = None

    def _subject(self) -> World:
        """The board, or the selected cells alone on the plane."""
        world, selection = self._workspace.engine.snapshot(), self._workspace.selection
        if not selection or selection.covers(world.topology.rect):
            return world
        alone = world.topology if fills_empty_space(world.rule) else Topology()
        return replace(world, pattern=world.pattern.crop(selection), topology=alone)

    @paced(Pace.ASIDE)
    def identify(self, effort: int) -> Task[Json]:
        """Effort 0 is the glance that the page takes by itself, and only at what is small."""
        workspace, self._growth = self._workspace, None
        most = limits.SEARCH_CELLS if workspace.selection else limits.GLANCE_CELLS
        if not effort and workspace.engine.population() > most:
            return {"identity": None}
        world = self._subject()
        if not effort and world.pattern.population > limits.GLANCE_CELLS:
            return {"identity": None}
        yield 0
        found, fate = yield from examine(world, _budget(effort))
        self._growth = fate if isinstance(fate, Growth) else None
        counts = ("looked", "period", "generation", "lap", "dx", "dy")
        fields = vars(found) | {
            name: str(value) for name in counts if (value := getattr(found, name)) is not None
        }
        fields |= {
            "nameKey": name_key_of(found.name),
            "becomesKey": name_key_of(found.becomes),
            "emits": list(map(_row, found.emits)),
        }
        return {"identity": fields, "from": str(world.generation)}

    @paced(Pace.ASIDE)
    def census(self, effort: int) -> Task[Json]:
        world = self._workspace.engine.snapshot()
        yield 0
        return self._listed((yield from survey(world, _budget(effort))))

    @paced(Pace.ASIDE)
    def escaped(self) -> Task[Json]:
        """What the gun or puffer that was last identified has made so far."""
        engine, growth = self._workspace.engine, self._growth
        if not growth or engine.population() > _GLANCE.cells:
            return {"census": None}
        world = engine.snapshot()
        yield 0
        return self._listed((yield from made_so_far(world, growth, _GLANCE)))

    def _listed(self, surveyed: Survey | None) -> Json:
        if not surveyed:
            return {"census": None}
        self._survey, found = surveyed, surveyed.census
        fields = {
            "settled": found.settled,
            "generation": str(found.generation),
            "unresolved": found.unresolved,
            "total": sum(found.objects.values()),
            "unlisted": len(found.tallies[limits.CENSUS_ROWS :]),
            "rows": list(map(_row, found.tallies[: limits.CENSUS_ROWS])),
        }
        return {"census": fields}

    @paced(Pace.BETWEEN_STEPS)
    def find(self, code: str, index: int) -> Json:
        """Where one of the last census's objects is now."""
        things = self._survey.things.get(code) if self._survey else None
        if not things:
            return {"place": None}
        topology = self._workspace.loaded.topology
        rect = things[index % len(things)].at(self._workspace.engine.generation).rect
        x, y = topology.source(rect.x, rect.y) or rect[:2]
        return {"place": describe.rect(rect._replace(x=x, y=y))}
