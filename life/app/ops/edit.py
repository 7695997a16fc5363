"""Drawing, and changes to the whole board."""

from dataclasses import replace
from typing import NamedTuple

from life import limits
from life.app.document import Document
from life.app.protocol import Area, Timing, command, question
from life.app.wire import Big
from life.app.workspace import Open, Stroke, Undo
from life.editing.hexagons import symmetry_on_grid
from life.editing.soup import soup
from life.editing.strokes import cells_along
from life.errors import LifeError
from life.geometry import Rect, centred
from life.pattern import Pattern, with_states
from life.render.raster import Viewport
from life.tasks import Task
from life.world import World


class Mirroring(NamedTuple):
    """What a stroke is repeated about."""

    kind: str
    box: Rect


class Ops(Area):
    _stroke: int | None = None
    _ink = 0
    """The state that the latest stroke draws with."""

    @command(Timing.BETWEEN_STEPS)
    def draw(
        self,
        stroke: int,
        path: list[tuple[Big, Big]],
        state: int,
        toggle: bool,
        symmetry: Mirroring | None = None,
    ) -> Task[None]:
        """Draw straight lines through the points. All parts of one stroke are one undo step.

        With `toggle`, a stroke that starts on a cell of this state erases instead.
        """
        world = self.workspace.loaded
        if not 0 <= state < world.rule.states:
            highest = world.rule.states - 1
            raise LifeError("state.range", state=state, rule=world.rule, highest=highest)
        inked = cells_along(path)
        if symmetry:
            inked = symmetry_on_grid(symmetry.kind, world.rule).complete(inked, symmetry.box)
        if not (inked := inked.crop(world.topology.rect)):
            return
        yield from self.workspace.snapshot_prepared(stroke)
        if stroke != self._stroke:
            self._stroke = stroke
            self._ink = 0 if toggle and self.state(*path[0]) == state else state
        self.workspace.apply(Stroke(inked, with_states(inked, lambda _: self._ink), stroke))

    @command(Timing.BETWEEN_STEPS)
    def retract(self, stroke: int) -> None:
        self.workspace.apply(Undo("retract", stroke))

    @question(Timing.BETWEEN_STEPS)
    def state(self, x: Big, y: Big) -> int | None:
        """None off the board."""
        if not self.workspace.loaded.topology.rect.holds(x, y):
            return None
        return self.workspace.engine.raster(Viewport(x, y, 1, 1, 0))[0]

    @command()
    def clear(self) -> None:
        now = self.workspace.now()
        if (now.world, now.start) != (blank := self._with_only(Pattern()), blank):
            self.workspace.apply(Open(Document.of(blank)))
        self.workspace.player.pause()

    @command()
    def fill(self, area: Rect, density: float = 0.5, symmetry: str = "none") -> Task[None]:
        """A new soup, over a finite board or else over what is in view. Play goes on."""
        topology, player = self.workspace.loaded.topology, self.workspace.player
        box = topology.rect if topology.is_finite else area.overlap(topology.rect)
        if not box.area:
            box = centred(area.width, area.height).overlap(topology.rect)
        width, height = min(box.width, limits.SOUP_SIDE), min(box.height, limits.SOUP_SIDE)
        x, y = box.x + (box.width - width) // 2, box.y + (box.height - height) // 2
        rule = self.workspace.loaded.rule
        cells = yield from soup(Rect(x, y, width, height), density, symmetry, rule)
        world = self._with_only(cells)
        was_playing = player.is_playing
        self.workspace.apply(Open(Document.of(world)))
        if was_playing:
            player.play()

    def _with_only(self, pattern: Pattern) -> World:
        return World(pattern, self.workspace.loaded.rule, self.workspace.loaded.topology)

    @command()
    def rename(self, name: str) -> Task[None]:
        yield from self.workspace.convert(lambda world: (replace(world, name=name), []))
