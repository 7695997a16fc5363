"""Earlier generations of the board, worked out aside from it along its timeline."""

from dataclasses import replace

from life.analysis.runner import MEMORY, Budget, Runner
from life.app.timeline import replay
from life.app.workspace import Workspace
from life.engines import pool
from life.engines.running import snapshot_of
from life.tasks import Task
from life.world import World

_REPLAY = Budget(generations=0, seconds=3, cells=1_000_000)
"""The timeline's snapshots are about two seconds of work apart."""


def remembered(workspace: Workspace, generation: int) -> World | None:
    """The board at a generation of its timeline, if that takes no work."""
    at, pattern = workspace.timeline.nearest(generation)
    return replace(workspace.loaded, pattern=pattern, generation=at) if at == generation else None


def recalled(workspace: Workspace, generation: int) -> Task[World | None]:
    """The same at the cost of a replay, unless that is long, or the board is edited meanwhile."""
    if known := remembered(workspace, generation):
        return known
    timeline, edition = workspace.timeline, workspace.edition
    at, pattern = timeline.nearest(generation)
    start = replace(workspace.loaded, pattern=pattern, generation=at)
    if max(pattern.population, workspace.engine.population()) > _REPLAY.cells:
        return None
    engine, record = pool.take(start, cap=MEMORY), timeline.record

    def replayed() -> Task[World]:
        yield from replay(engine, start, record, generation)
        return (yield from snapshot_of(engine))

    try:
        world = yield from Runner(start, _REPLAY).within_budget(replayed())
    finally:
        pool.give_back(engine)
    if not world or workspace.edition != edition:
        return None
    timeline.keep(world)
    return world
