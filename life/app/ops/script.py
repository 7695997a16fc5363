"""The board's way to the sandbox and back, and the Python panel's links and archives.

No script runs here. What comes from the sandbox is read like a stranger's file.
"""

from base64 import b64encode

from life.app import describe
from life.app.describe import Json
from life.app.ops.area import Area
from life.formats import reading, writing
from life.scripting import bundle
from life.tasks import Task
from life.world import World


class Ops(Area):
    _written: dict[World, str] | None = None

    def board(self) -> Task[Json]:
        """Pause, and give the board with its start, if that is another."""
        self._player.pause()
        now = self._workspace.now()
        written: dict[World, str] = {}
        for world in {now.world, now.start}:
            known = (self._written or {}).get(world)
            written[world] = known or (yield from writing.write_whole(world))
        self._written = written
        return {
            "world": written[now.world],
            "start": written[now.start] if now.start != now.world else None,
            "selection": describe.rect(now.selection),
        }

    def preview(self, world: str) -> Task[None]:
        self._workspace.preview((yield from reading.read(world)).world)

    def end_preview(self) -> None:
        if self._workspace.previewed:
            self._workspace.preview(None)

    def finish(self, world: str | None, start: str | None, selection: Json | None) -> Task[Json]:
        """Take what a run has left, as one undo step. With a start, that is a new document."""
        workspace = self._workspace
        left = (yield from reading.read(world)).world if world else None
        begun = (yield from reading.read(start)).world if start else None
        board = (left or workspace.loaded).topology.rect
        area = describe.rect_from(selection).overlap(board) if selection else None
        area = area if area and area.area else None
        self.end_preview()
        if left:
            self._player.pause()
            if begun:
                workspace.open(left, begun if _may_lead_to(begun, left) else None)
            else:
                workspace.edit(left, area)
        workspace.selection = area
        return describe.bounds(workspace)

    def link(self, files: dict[str, str], script: str) -> Json:
        return {"fragment": bundle.write_link(files, script)}

    def read_link(self, fragment: str) -> Json:
        return {"files": list(bundle.read_link(fragment).items())}

    def unzip(self, data: bytes) -> Task[Json]:
        files = yield from bundle.read_zip(data)
        return {"files": [[name, b64encode(content).decode()] for name, content in files.items()]}


def _may_lead_to(start: World, world: World) -> bool:
    is_earlier = start.generation < world.generation
    return is_earlier and (start.rule, start.topology) == (world.rule, world.topology)
