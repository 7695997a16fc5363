"""Writing on the board. Marks go by their numbers in the status, and stops by their views'."""

from collections.abc import Callable
from dataclasses import replace
from math import dist, floor

from life import limits
from life.analysis.identify import identify
from life.analysis.orbits import Motion
from life.analysis.separation import connected_components
from life.app.protocol import Area, command
from life.app.workspace import Edit
from life.editing import notes
from life.editing.conversions import alone
from life.editing.notes import Framing
from life.engines import pool
from life.engines.running import parse_generations
from life.errors import LifeError
from life.geometry import Rect
from life.notes import marks
from life.notes.marks import MARKS, Spot, mark_of
from life.notes.script import Comments, Item
from life.notes.tour import track
from life.pattern import Pattern
from life.tasks import Task
from life.world import World

_REACH = 48
"""How many cells from a mark its spaceship is sought."""
_MOST_TRIED = 8
_LONGEST_PERIOD = 1_000


class Ops(Area):
    @property
    def _comments(self) -> Comments:
        return self.workspace.loaded.comments

    def _write(self, comments: Comments) -> None:
        self.workspace.apply(Edit(self.workspace.now().annotated(comments)))

    def _change(self, mark: int, change: Callable[[Item, Spot], Item | None]) -> None:
        self._write(notes.with_mark_changed(self._comments, mark, change))

    @command()
    def add(self, points: list[Spot], zoom: float, text: str | None) -> None:
        """A label, or with no text an arrow. It is the last of the marks."""
        item = marks.new(points, zoom, text and notes.checked(text))
        self._write(notes.with_mark(self._comments, item))

    @command()
    def move(self, mark: int, points: list[Spot]) -> None:
        now = self.workspace.engine.generation
        self._change(mark, lambda item, track: marks.placed(item, track, points, now))

    @command()
    def retype(self, mark: int, text: str) -> None:
        self._change(mark, lambda item, _: marks.with_text(item, notes.checked(text)))

    @command()
    def time(self, mark: int, first: str, last: str) -> None:
        """The generations at which it shows, as typed. Either may be empty."""
        start = parse_generations(first) if first.strip() else 0
        end = parse_generations(last) if last.strip() else None
        if end is not None and end < start:
            raise LifeError("notes.range", first=start, last=end)
        self._change(mark, lambda item, _: marks.with_range(item, start, end))

    @command()
    def follow(self, mark: int, travels: bool) -> Task[None]:
        """Let it travel with the nearest spaceship, or stand still. If the ship was not there at
        the start, the mark shows only from now on."""
        world, start = self.workspace.engine.snapshot(), self.workspace.document.start
        now, speed, is_new = world.generation, ("0", "0"), False
        item = notes.numbered(MARKS.read(world.comments), mark)
        old = mark_of(item, track(world.comments))
        if travels:
            ship, motion = yield from _ship_near(world, old.at(now)[-1])
            speed = f"{motion.dx}/{motion.period}", f"{motion.dy}/{motion.period}"
            is_new = not (yield from _was_there(ship, motion, start))
        item = marks.placed(marks.with_speed(item, *speed), (0, 0), old.at(now), now)
        if is_new and not old.first and old.shows_at(now):
            item = marks.with_range(item, now, old.last)
        self._change(mark, lambda *_: item)

    @command()
    def remove(self, mark: int) -> None:
        self._change(mark, lambda *_: None)

    @command()
    def add_stop(self, caption: str, framing: Framing) -> None:
        caption = notes.checked(caption).strip()
        self.workspace.player.pause()
        now = self.workspace.engine.generation
        self._write(notes.with_stop(self._comments, now, caption or str(now), framing))

    @command()
    def change_stop(self, view: int, caption: str = "", framing: Framing | None = None) -> None:
        caption = notes.checked(caption).strip()
        self._write(notes.with_stop_changed(self._comments, view, caption, framing))

    @command()
    def remove_stop(self, view: int) -> None:
        self._write(notes.without_stop(self._comments, view))


def _ship_near(world: World, spot: Spot) -> Task[tuple[World, Motion]]:
    """The nearest group of cells that is a spaceship, or else all that is near."""
    near = world.pattern.crop(Rect(floor(spot[0]), floor(spot[1]), 1, 1).grown(_REACH))
    if near.population <= limits.GLANCE_CELLS:
        groups = yield from connected_components(replace(world, pattern=near), near)
        groups.sort(key=lambda cells: min(dist(cell, spot) for cell in cells))
        for cells in [*map(Pattern, groups[:_MOST_TRIED]), near]:
            subject = replace(alone(cells, world), generation=world.generation)
            found = yield from identify(subject, generations=_LONGEST_PERIOD, seconds=1)
            if found.type == "spaceship":
                return subject, Motion(found.period or 1, found.dx, found.dy)
    raise LifeError("notes.noShip")


def _was_there(ship: World, motion: Motion, start: World) -> Task[bool]:
    periods, phase = divmod(start.generation - ship.generation, motion.period)
    then = (yield from pool.evolve(ship, phase)).pattern
    return not then.shift(periods * motion.dx, periods * motion.dy) - start.pattern
