"""Changes to a board's notes. Each gives the comments that hold them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import floor
from typing import NamedTuple, TypeVar

from life import limits
from life.errors import LifeError
from life.formats import scripts
from life.geometry import Point, Rect
from life.notes import marks, tour
from life.notes.marks import MARKS, Mark, Spot, mark_of
from life.notes.script import Comments, Item, numbers
from life.notes.tour import LEAST_SCREEN, Waypoint
from life.world import World, has_script

T = TypeVar("T")

_STILL = (0, 0)
_LARGEST_SCREEN = 4096
"""The greatest WIDTH or HEIGHT that LifeViewer takes."""


class Framing(NamedTuple):
    """What a stop is to show."""

    middle: Spot
    zoom: float
    screen: tuple[int, int]
    """The width and height that its cells and marks take at that zoom."""


def checked(text: str) -> str:
    if len(text) > limits.NOTE_LETTERS:
        raise LifeError("limit.noteLetters", limit=limits.NOTE_LETTERS)
    return text


def _is_in_reach(*values: float) -> bool:
    return all(abs(value) < limits.NOTE_REACH for value in values)


def numbered(notes: list[T], number: int) -> T:
    """An undo may have taken it away since the page last looked."""
    if number >= len(notes):
        raise LifeError("cancelled")
    return notes[number]


def _with_marks(comments: Comments, items: list[Item]) -> Comments:
    if len(items) > max(limits.MARKS, len(MARKS.read(comments))):
        raise LifeError("limit.marks", limit=limits.MARKS)
    return MARKS.written(comments, items)


def with_mark(comments: Comments, item: Item) -> Comments:
    return _with_marks(comments, [*MARKS.read(comments), marks.checked(item)])


def with_mark_changed(
    comments: Comments, number: int, change: Callable[[Item, Spot], Item | None]
) -> Comments:
    """`change` is given the mark and the camera's speed. None takes the mark away."""
    items = MARKS.read(comments)
    changed = change(numbered(items, number), tour.track(comments))
    items[number : number + 1] = [marks.checked(changed)] if changed else []
    return MARKS.written(comments, items)


# Stops


def _framed(comments: Comments, waypoints: list[Waypoint], at: int, framing: Framing) -> Comments:
    (x, y), (dx, dy), now = framing.middle, tour.track(comments), waypoints[at].generation
    middle = x - dx * now, y - dy * now
    if not _is_in_reach(*middle, now):
        raise marks.out_of_reach()
    waypoints = tour.spelt_out(waypoints, at + 1)
    waypoints[at] = tour.with_view(waypoints[at], middle, framing.zoom)
    comments = tour.with_waypoints(comments, waypoints)
    for side, has, needs in zip(LEAST_SCREEN, tour.screen(comments), framing.screen, strict=True):
        if needs > has:
            comments = tour.with_setting(comments, side, (str(min(_LARGEST_SCREEN, needs)),))
    return comments


def with_stop(comments: Comments, generation: int, caption: str, framing: Framing) -> Comments:
    """After any others of its generation."""
    waypoints = tour.waypoints(comments)
    at = sum(each.generation <= generation for each in waypoints) - 1
    if waypoints[at].generation < generation or waypoints[at].caption:
        waypoints.insert(at := at + 1, Waypoint(generation, {}))
    waypoints[at] = tour.with_caption(waypoints[at], caption)
    return _framed(comments, waypoints, at, framing)


def with_stop_changed(
    comments: Comments, at: int, caption: str, framing: Framing | None
) -> Comments:
    """`at` is the number of its waypoint."""
    waypoints = tour.waypoints(comments)
    old = numbered(waypoints, at)
    waypoints[at] = tour.with_caption(old, caption or old.caption)
    if framing:
        return _framed(comments, waypoints, at, framing)
    return tour.with_waypoints(comments, waypoints)


def without_stop(comments: Comments, at: int) -> Comments:
    waypoints = tour.spelt_out(tour.waypoints(comments), at + 1)
    old = numbered(waypoints, at)
    waypoints[at : at + 1] = [] if at else [tour.emptied(old)]
    return tour.with_waypoints(comments, waypoints)


# Notes that go with cells


def _is_in(box: Rect, spot: Spot) -> bool:
    return box.holds(floor(spot[0] + 0.5), floor(spot[1] + 0.5))


class Carried(NamedTuple):
    """Marks that were taken up with some cells, as they were at a generation."""

    items: tuple[Item, ...] = ()
    generation: int = 0

    @staticmethod
    def of(world: World, box: Rect | None = None) -> "Carried":
        """Those that show within the box. With none, all that show now or later."""
        now, track, items = world.generation, tour.track(world.comments), []
        for item in MARKS.read(world.comments) if has_script(world) else ():
            mark = mark_of(item, track)
            spots = mark.at(now)
            if box and not (mark.shows_at(now) and all(_is_in(box, spot) for spot in spots)):
                continue
            if not all(_is_in_reach(*spot) for spot in spots):
                continue
            if "FIXED" not in item.words:  # Another board's camera must not take it along.
                item = marks.with_speed(item, *(f"{it:.10g}" for it in mark.speed))
            items.append(marks.placed(item, _STILL, spots, now))
        return Carried(tuple(items), now)

    def copied(self) -> "Carried":
        """To be added, and not put back in their places."""
        return self._replace(items=tuple(item._replace(place=None) for item in self.items))

    def marks(self) -> tuple[Mark, ...]:
        """Those that show, standing still."""
        found = (mark_of(item, _STILL) for item in self.items)
        return tuple(
            mark._replace(points=tuple(mark.at(self.generation)), speed=_STILL, first=0, last=None)
            for mark in found
            if mark.shows_at(self.generation)
        )

    def later(self, by: int) -> "Carried":
        """Going back, they only travel: they may have been written for generations from 0."""
        if by >= 0:
            return self._replace(generation=self.generation + by)
        then = ((item, mark_of(item, _STILL).at(self.generation + by)) for item in self.items)
        items = (marks.placed(item, _STILL, spots, self.generation) for item, spots in then)
        return self._replace(items=tuple(items))

    def moved(self, move: Callable[[Spot], Spot]) -> "Carried":
        items = (marks.moved(item, _STILL, self.generation, move) for item in self.items)
        return self._replace(items=tuple(items))

    def taken_from(self, comments: Comments) -> Comments:
        return self._in_place_of(comments, ())

    def alone_in(self, world: World) -> Comments:
        """Without the others that show now."""
        track, places = tour.track(world.comments), {item.place for item in self.items}
        kept = [
            item
            for item in MARKS.read(world.comments)
            if item.place in places or not mark_of(item, track).shows_at(world.generation)
        ]
        return MARKS.written(world.comments, kept)

    def put_on(self, world: World, by: Point = (0, 0)) -> Comments:
        later = world.generation - self.generation
        items = [it for item in self.items if (it := marks.shifted(item, _STILL, by, later))]
        return self._in_place_of(world.comments, map(marks.checked, items))

    def _in_place_of(self, comments: Comments, items: Iterable[Item]) -> Comments:
        if not self.items:
            return comments
        places = {item.place for item in self.items}
        others = [item for item in MARKS.read(comments) if item.place not in places]
        merged = sorted([*others, *items], key=lambda it: (it.place is None, it.place or 0))
        return _with_marks(comments, merged)


def with_views_moved(comments: Comments, box: Rect, by: Point) -> Comments:
    """The stops that look into the box look where its cells have gone."""
    waypoints = tour.waypoints(comments)
    for at, each in enumerate(waypoints):
        x, y = (numbers(each.given.get(name, ())) for name in "XY")
        if x and y and box.holds(floor(x[0]), floor(y[0])):
            if not _is_in_reach(x[0] + by[0], y[0] + by[1]):
                raise marks.out_of_reach()
            waypoints[at] = tour.with_middle_moved(each, by)
    return tour.with_waypoints(comments, waypoints)


def shifted(world: World, by: Point) -> World:
    """The cells, and all the notes with them."""
    comments = scripts.shifted(world.comments, by, by, by)
    return replace(world, pattern=world.pattern.shift(*by), comments=comments)
