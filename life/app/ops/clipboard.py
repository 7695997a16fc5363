"""Copying, and the cells that float over the board until they are put down.

The floating cells keep their own coordinates. The page moves them, and says by how much.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from life.app import remembered
from life.app.bitmap import Bitmap, part_in
from life.app.describe import Changed
from life.app.opening import opening_world
from life.app.ops.files import Opened, open_reading, use_rule_file
from life.app.protocol import Area, Timing, command, question
from life.app.remembered import NamedFile
from life.app.timeline import beginning
from life.app.wire import Big
from life.app.workspace import Floating
from life.editing import conversions
from life.editing.clip import Clip, PasteMode, evolved, on_board
from life.editing.notes import Carried, with_views_moved
from life.editing.seams import less_whole_laps, wrapped
from life.editing.symmetry import Turn
from life.engines.running import parse_generations, with_plain_minus
from life.errors import LifeError, Message
from life.formats import reading, writing
from life.formats.draft import Reading
from life.formats.pasting import next_paste
from life.formats.stretches import stretches_of_rows
from life.geometry import Rect
from life.pattern import Pattern
from life.quadtree.memos import in_slices
from life.rules.rule import definition_of
from life.tasks import Task, stage
from life.world import World, check_states

_SPACES = str.maketrans("", "", " \t\r\n")


class Pasted(NamedTuple):
    opened: Opened | None
    """None if the cells float."""
    notices: list[Message]
    rule_file: NamedFile | None


class Offset(NamedTuple):
    dx: Big
    dy: Big
    dt: Big


class Ops(Area):
    _copied: tuple[str, Rect] | None = None
    """The text that went to the system's clipboard, and the selection that it came from."""

    @command(reads_cells=True)
    def copy(self, cut: bool = False) -> Task[str]:
        clip, outside = yield from self.workspace.selected()
        world = conversions.alone(clip.pattern, self.workspace.loaded)
        marks = self.workspace.selected_marks()
        world = replace(world, comments=marks.copied().put_on(world))
        text = yield from writing.write(world, writing.suited_format(world.pattern))
        self._copied = (yield from stage(_without_spaces(text), 1, 1)), clip.box
        if cut:
            comments = marks.taken_from(self.workspace.loaded.comments)
            yield from self.workspace.put(outside, clip.box, comments)
        return text

    @command()
    def paste(
        self,
        data: str | bytes,
        may_open: bool = False,
        rules: remembered.Files | None = None,
        only_whole: bool = False,
    ) -> Task[Pasted]:
        """Let a pattern float, or with `may_open`, open it if it has nothing here to join."""
        workspace = self.workspace
        try:
            read = yield from self._read(data, rules)
        except reading.RuleFileAloneError as alone:
            opened = yield from use_rule_file(workspace, alone.rule)
            return Pasted(opened, [], opened.rule_file)
        copied, box = self._copied or ("", None)
        is_ours = False
        if box and isinstance(data, str):
            is_ours = copied == (yield from stage(_without_spaces(data), 1, 1))
        if may_open and not is_ours and self._is_better_opened(read):
            if only_whole:
                reading.check_whole(read)
            read = yield from in_slices(partial(self._in_this_setting, read))
            opened = yield from open_reading(workspace, read)
            return Pasted(opened, [], opened.rule_file)
        pattern, notices = read.world.pattern, list(read.notices)
        if read.names_rule and (theirs := read.world.rule) != (ours := workspace.loaded.rule):
            converted = partial(conversions.cells_under, pattern, theirs, ours)
            pattern, dropped = yield from in_slices(converted)
            notices += [*dropped, Message("notice.otherRule", theirs=theirs, ours=ours)]
        if _pastes_later(read):
            notices.append(Message("notice.pastesLeft"))
        if not (box := box if is_ours else pattern.bounds):
            raise LifeError("paste.empty")
        workspace.floating = Floating(Clip(pattern, box), marks=Carried.of(read.world).copied())
        return Pasted(None, notices, remembered.brought_by(read))

    def _read(self, data: str | bytes, rules: remembered.Files | None) -> Task[Reading]:
        """Text that names no rule may use all the states of the board's."""
        try:
            return (yield from reading.read(data, rules=remembered.finder(rules)))
        except LifeError as error:
            if error.message.key != "error.state.range":
                raise
            read = yield from reading.read(data, conversions.ANY_STATES)
            if read.names_rule or read.names_board:
                raise
            rule = self.workspace.loaded.rule
            yield from in_slices(lambda: check_states(read.world.pattern, rule))
            return read

    def _is_better_opened(self, read: Reading) -> bool:
        """It brings a board or states of its own, or there is no work here for it to join."""
        now, rule = self.workspace.now(), read.world.rule
        is_untouched = now.start.pattern == opening_world().pattern
        is_untouched &= now.record == beginning(now.start)
        is_untouched |= now.origin == "opening"  # A site may have an opening board of its own.
        has_board = read.format == "link" or not read.world.topology.is_infinite_plane
        has_other_states = rule != now.world.rule and definition_of(rule).states.is_arbitrary
        is_all_to_come = not read.world.pattern and _pastes_later(read)
        brings_its_own = has_board or has_other_states or is_all_to_come
        return brings_its_own or is_untouched or not now.world.pattern

    def _in_this_setting(self, read: Reading) -> Reading:
        """Text that names neither a rule nor a board keeps those that are here."""
        if read.names_rule or read.names_board or read.format == "link":
            return read
        here = self.workspace.loaded
        world, moved = conversions.with_topology(read.world, here.topology)
        return read._replace(world=replace(world, rule=here.rule), notices=(*read.notices, *moved))

    @command(reads_cells=True)
    def lift(self, copies: bool = False) -> Task[None]:
        (clip, _), marks = (yield from self.workspace.selected()), self.workspace.selected_marks()
        self.workspace.player.pause()
        floating = Floating(clip, None, marks.copied()) if copies else Floating(clip, clip, marks)
        self.workspace.floating = floating

    @command()
    def turn(self, how: Turn) -> Task[None]:
        floating = self._floating()
        clip, marks = yield from floating.clip.turning(
            floating.marks, how, self.workspace.loaded.rule
        )
        self.workspace.floating = floating._replace(clip=clip, marks=marks, before=None)

    @command()
    def step(self) -> Task[Big]:
        """Returns the ticks so far."""
        ticks = self._floating().ticks + 1 + definition_of(self.workspace.loaded.rule).alternates
        yield from self._go_to(ticks)
        return ticks

    @command()
    def offset(self, dx: str, dy: str, dt: str) -> Task[Offset]:
        """Read what was typed, and take the cells to that time. The page moves them."""
        typed = Offset(_signed(dx), _signed(dy), _signed(dt))
        if typed.dt % 2 and definition_of(self.workspace.loaded.rule).alternates:
            raise LifeError("offset.odd")
        yield from self._go_to(typed.dt)
        return typed

    def _go_to(self, ticks: int) -> Task[None]:
        floating, workspace = self._floating(), self.workspace
        before = floating.before or floating
        start = floating if floating.ticks <= ticks != before.ticks else before
        clip, by = start.clip, ticks - start.ticks
        world = conversions.alone(clip.pattern, workspace.loaded)
        world = replace(world, generation=workspace.engine.generation)
        if by:
            cells = yield from (evolved(world, by) if by > 0 else _rewound(world, -by))
            clip = Clip(cells, cells.bounds or clip.box)
        marks = start.marks.later(by)
        workspace.floating = floating._replace(clip=clip, marks=marks, ticks=ticks, before=before)

    @question(Timing.BETWEEN_STEPS)
    def picture(
        self, area: Rect, shrink: int, offset: tuple[Big, Big] | None = None
    ) -> Task[Bitmap]:
        """In the cells' own coordinates, or with an offset, as they would land."""
        floating, world = self._floating().clip, self.workspace.loaded

        def draw() -> Bitmap:
            clip, board = floating, world.topology
            clip = clip.shifted(*less_whole_laps(offset, clip.box, board)) if offset else clip
            lands = offset and on_board(clip.box, world)
            return part_in(area, wrapped(clip.pattern, board) if lands else clip.pattern, shrink)

        return in_slices(draw)

    @command(reads_cells=True)
    def land(self, dx: Big, dy: Big, mode: PasteMode, again: bool = False) -> Task[Changed]:
        """With `again`, the cells go on floating, to be stamped elsewhere too."""
        floating, workspace = self._floating(), self.workspace
        dx, dy = less_whole_laps((dx, dy), floating.clip.box, workspace.loaded.topology)
        world = workspace.engine.snapshot()
        clip = yield from floating.clip.worked_on(lambda: floating.clip.shifted(dx, dy))
        if not on_board(clip.box, world):
            raise LifeError("paste.outside")
        yield from in_slices(lambda: check_states(clip.pattern, world.rule))
        lifted = floating.lifted.pattern if floating.lifted else Pattern()
        under = yield from in_slices(lambda: world.pattern - lifted)
        comments = floating.marks.put_on(world, (dx, dy))
        if floating.lifted:
            comments = with_views_moved(comments, floating.lifted.box, (dx, dy))
        cells = yield from clip.worked_on(lambda: clip.pasted_on(under, mode, world.topology))
        lost = yield from workspace.put(cells, clip.box, comments)
        workspace.floating = _copy_of(floating) if again else None
        return Changed(lost)

    @command(Timing.BETWEEN_STEPS)
    def drop(self) -> None:
        self.workspace.floating = None

    def _floating(self) -> Floating:
        if not self.workspace.floating:
            raise LifeError("cancelled")
        return self.workspace.floating


def _rewound(world: World, generations: int) -> Task[Pattern]:
    from life.analysis.rewinding import rewound  # A paste comes sooner without.

    return (yield from rewound(world, generations)).pattern


def _copy_of(floating: Floating) -> Floating:
    before = floating.before and _copy_of(floating.before)
    return floating._replace(lifted=None, marks=floating.marks.copied(), before=before)


def _signed(text: str) -> int:
    """Such as `-43` or `1e6`. Nothing is 0."""
    plain = with_plain_minus(text) or "0"
    try:
        size = parse_generations(plain[1:] if plain[0] in "+-" else plain)
    except LifeError:
        raise LifeError("offset.syntax", text=text) from None
    return -size if plain[0] == "-" else size


def _pastes_later(read: Reading) -> bool:
    return next_paste(read.world, read.world.generation) is not None


def _without_spaces(text: str) -> Task[str]:
    """Systems change the line ends of what is on their clipboard."""
    parts = []
    for start, end in stretches_of_rows(text):
        if start:
            yield 0
        parts.append(text[start:end].translate(_SPACES))
    return "".join(parts)
