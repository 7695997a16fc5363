"""Several boards: opening, closing and comparing them."""

from typing import NamedTuple

from life.app import describe
from life.app.bitmap import Bitmap
from life.app.comparison import Comparison, Parting, parting
from life.app.describe import RuleFacts, TopologyFacts
from life.app.document import Document
from life.app.ops.files import rule_prepared
from life.app.protocol import Area, Timing, command, question
from life.app.wire import Big
from life.app.workspace import Switch, notes_in
from life.errors import LifeError
from life.geometry import Rect
from life.notes.notes import Notes
from life.render.raster import viewport_over
from life.tasks import Task
from life.world import World


class Other(NamedTuple):
    """The board that the front is compared with."""

    document: str
    generation: Big
    population: Big
    rule: RuleFacts
    topology: TopologyFacts
    notes: Notes | None
    picture: Bitmap | None
    """Beside the front, unless it is the same as the last."""
    differing: Big | None
    """The cells, in a picture of the difference."""


class Ops(Area):
    _shown: tuple[object, ...] = ()
    """The last picture's view, document and generation."""

    @command()
    def add(self) -> None:
        """An empty board with the rule, size and edges of the one in front."""
        like = self.workspace.loaded
        self._add(Document.of(World(rule=like.rule, topology=like.topology)))

    @command()
    def duplicate(self) -> None:
        timeline = self.workspace.timeline
        self._add(self.workspace.now().forked())
        self.workspace.timeline.learn_from(timeline)

    def _add(self, document: Document) -> None:
        layers = self.workspace.layers
        layers.check_room()
        self.workspace.apply(Switch(layers.add(document, layers.beside_front)))

    @command()
    def switch(self, key: int) -> Task[None]:
        layer = self.workspace.layers[key]
        yield from rule_prepared(self.workspace, layer.document.world.rule)
        self.workspace.apply(Switch(layer))

    @question(Timing.AT_ONCE)
    def holding(self, document: str) -> int | None:
        layer = self.workspace.layers.holding(document)
        return layer.key if layer else None

    @command(Timing.BETWEEN_STEPS)
    def move(self, key: int, to: int) -> None:
        self.workspace.layers.move(self.workspace.layers[key], to)

    @command()
    def close(self, key: int) -> None:
        self.workspace.close(self.workspace.layers[key])

    @command()
    def reopen(self) -> None:
        self.workspace.apply(Switch(self.workspace.layers.reopen()))

    @command(Timing.BETWEEN_STEPS)
    def compare(
        self, key: int | None, is_difference: bool = False, links_time: bool = True
    ) -> Task[None]:
        """With no key, the front is shown alone again."""
        workspace = self.workspace
        yield from workspace.other_prepared()
        other = workspace.layers[key] if key else None
        if other is workspace.layers.front:
            raise LifeError("cancelled")
        if other:
            yield from rule_prepared(workspace, other.document.world.rule)
        self._shown = ()
        if not other:
            workspace.compare(None)
        elif (old := workspace.comparison) and (old.other, old.links_time) == (other, links_time):
            old.is_difference = is_difference
        else:
            workspace.compare(Comparison(other, is_difference=is_difference, links_time=links_time))

    @question(Timing.AT_ONCE)
    def other(self, area: Rect, shrink: int) -> Other | None:
        """It goes with each frame."""
        workspace, view = self.workspace, viewport_over(area, shrink)
        if not (comparison := workspace.comparison):
            return None
        document, picture, is_on_its_way = comparison.other.document, None, comparison.is_on_its_way
        # The generations on its way to the front's are not worth seeing.
        showing = (view, document, None if is_on_its_way else comparison.generation)
        is_known = showing == self._shown or (is_on_its_way and showing[:1] == self._shown[:1])
        if not (comparison.is_difference or is_known) and (pixels := comparison.raster(view)):
            picture, self._shown = Bitmap(*view, pixels), showing
        # In play the next picture is begun at once, so the last one's count stays with it.
        is_awaited = is_on_its_way if workspace.player.is_playing else comparison.is_behind
        is_counted = comparison.is_difference and not is_awaited
        world = document.world
        return Other(
            document.id,
            comparison.generation,
            comparison.population(),
            describe.rule(world.rule),
            describe.topology(world.topology),
            notes_in(document),
            picture,
            comparison.differing if is_counted else None,
        )

    @question(Timing.BACKGROUND)
    def parting(self, to_the_spread: bool) -> Task[Parting]:
        yield from self.workspace.snapshot_prepared()
        if not (comparison := self.workspace.comparison):
            raise LifeError("cancelled")
        boards = self.workspace.now(), comparison.other.document
        return (yield from parting(*boards, to_the_spread=to_the_spread))
