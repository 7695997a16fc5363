"""Copying, and the pattern that floats over the board until it is put down.

The floating pattern keeps its own coordinates. The page moves it, and says by how much.
"""

from life.app import describe, remembered
from life.app.describe import Json
from life.app.opening import opening_world
from life.app.ops.area import Pace, paced
from life.app.ops.editing_area import EditingArea
from life.editing import conversions
from life.editing.clip import Clip, PasteMode, evolved
from life.editing.symmetry import Turn
from life.engines.families import fills_empty_space
from life.errors import LifeError, Message
from life.formats import reading, writing
from life.formats.draft import Reading
from life.formats.runs import can_list
from life.geometry import Rect
from life.pattern import tree_of
from life.render.raster import rasterise, viewport_over
from life.rules.rule import definition_of
from life.rules.states import Arbitrary
from life.tasks import Task
from life.topology import Topology
from life.world import World, check_states

_LARGEST_RLE = 1_000_000
"""Above this population the clipboard gets macrocell, which Golly pastes too."""


class Ops(EditingArea):
    _copied: tuple[bytes, Rect] | None = None
    """The text that went to the system's clipboard, and the selection that it came from."""
    _floating: Clip | None = None
    _is_lifted = False
    """Whether the floating cells came from the selection, and so leave it when they land."""

    def copy(self, cut: bool = False) -> Task[Json]:
        box, inside, outside = self._parts()
        is_small = inside.population <= _LARGEST_RLE and can_list(inside)
        world = World(inside, self._workspace.loaded.rule, self._board_for_clips())
        text = yield from writing.write(world, "rle" if is_small else "mc")
        self._copied = b"".join(text.encode().split()), box
        if cut:
            self._change(outside, box)
        return {"text": text}

    def take(
        self, data: bytes, may_open: bool = False, rules: remembered.Files | None = None
    ) -> Task[Json]:
        """Let a pattern float, or say that it is better opened as a board."""
        try:
            result = yield from reading.read(data, rules=remembered.finder(rules))
        except reading.RuleFileAloneError:
            return {"floating": None}
        # Systems change the line ends of what is on their clipboard.
        is_ours = self._copied is not None and self._copied[0] == b"".join(data.split())
        if may_open and not is_ours and self._is_better_opened(result):
            return {"floating": None}
        rule = self._workspace.loaded.rule
        world, notices = conversions.with_rule(result.world, rule, self._board_for_clips())
        if result.world.rule != rule:
            notices.append(Message("notice.otherRule", theirs=result.world.rule, ours=rule))
        box = self._copied[1] if self._copied and is_ours else world.pattern.bounds
        if not box:
            raise LifeError("paste.empty")
        self._is_lifted = False
        return self._float(
            Clip(world.pattern, box), *result.notices, *notices
        ) | remembered.to_remember(result)

    def _is_better_opened(self, result: Reading) -> bool:
        """It brings a board or states of its own, or there is no work here for it to join."""
        now = self._workspace.now()
        is_untouched = now.is_unedited and now.start.pattern == opening_world().pattern
        has_board = result.format == "link" or not result.world.topology.is_infinite_plane
        rule = result.world.rule
        has_other_states = rule != now.world.rule and type(definition_of(rule).states) is Arbitrary
        return has_board or has_other_states or is_untouched or not now.world.pattern

    def lift(self) -> Json:
        self._player.pause()
        box, inside, _ = self._parts()
        self._is_lifted = True
        return self._float(Clip(inside, box))

    def turn(self, how: Turn) -> Json:
        return self._float(self._clip().turned(how))

    def step(self) -> Task[Json]:
        clip = self._clip()
        rule, board = self._workspace.loaded.rule, self._board_for_clips()
        world = World(clip.pattern.crop(board.rect), rule, board, self._workspace.engine.generation)
        later = yield from evolved(world, 1)
        return self._float(Clip(later, later.bounds or clip.box))

    @paced(Pace.BETWEEN_STEPS)
    def picture(self, area: dict[str, str], shrink: int) -> Json:
        clip = self._clip()
        view = viewport_over(describe.rect_from(area).overlap(clip.box), shrink)
        return {"view": describe.viewport(view), "bytes": rasterise(tree_of(clip.pattern), view)}

    def land(self, dx: str, dy: str, mode: PasteMode, again: bool = False) -> Json:
        """With `again`, the pattern goes on floating, to be stamped elsewhere too."""
        clip = self._clip().shifted(int(dx), int(dy))
        if not self._on_board(clip.box):
            raise LifeError("paste.outside")
        world = self._workspace.engine.snapshot()
        check_states(clip.pattern, world.rule)
        board = self._parts()[2] if self._is_lifted else world.pattern
        result = self._change(clip.pasted_on(board, mode), clip.box)
        self._is_lifted = False
        if not again:
            self.drop()
        return result

    def drop(self) -> None:
        self._floating = None

    def _board_for_clips(self) -> Topology:
        """The infinite plane, unless the rule would fill it."""
        world = self._workspace.loaded
        return world.topology if fills_empty_space(world.rule) else Topology()

    def _clip(self) -> Clip:
        if not self._floating:
            raise LifeError("cancelled")
        return self._floating

    def _float(self, clip: Clip, *notices: Message) -> Json:
        self._floating = clip
        return {"floating": describe.rect(clip.box), "notices": describe.messages(notices)}
