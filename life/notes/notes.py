"""All that a script says about showing a board, worked out for whoever draws it."""

from collections.abc import Iterable
from functools import lru_cache
from math import floor
from typing import NamedTuple

from life import limits
from life.geometry import Rect
from life.notes import tour
from life.notes.marks import MARKS, Mark, Spot, mark_of
from life.notes.script import Comments, Words, as_zoom, numbers
from life.world import World

_USUAL_MAJOR = 10
_FULL_RATE = 60


class View(NamedTuple):
    """Where the camera is at a waypoint, and how fast the board plays on the way there."""

    generation: int
    x: float
    y: float
    """The middle, from the top-left corner of cell 0, 0."""
    zoom: float | None
    """Pixels a cell."""
    fits: bool
    """It keeps the whole pattern in sight instead."""
    pace: tuple[int, int] | None
    """Steps a second, and the generations in each."""


class Stop(NamedTuple):
    generation: int
    caption: str
    view: int | None
    """Its number among the views, and so among the waypoints."""


class Notes(NamedTuple):
    marks: tuple[Mark, ...]
    stops: tuple[Stop, ...]
    views: tuple[View, ...]
    steers: bool
    """Whether the views say anything about the camera."""
    track: Spot
    """The cells a generation that are added to them."""
    screen: tuple[float, float]
    """The width and height of the smallest screen that has room for them, in pixels."""
    plays: bool
    loop: int | None
    """The generation at which play goes back to the start."""
    grid: bool | None
    major: int
    """Cells between the stronger lines of the grid."""


def marks_of(comments: Comments) -> tuple[Mark, ...]:
    track = tour.track(comments)
    return tuple(mark_of(item, track) for item in MARKS.read(comments)[: limits.MARKS])


def cells_under(marks: Iterable[Mark], generation: int) -> list[Rect]:
    """A cell for each point of those that show."""
    spots = [spot for mark in marks if mark.shows_at(generation) for spot in mark.at(generation)]
    return [Rect(floor(x + 0.5), floor(y + 0.5), 1, 1) for x, y in spots]


@lru_cache(maxsize=1)
def notes_of(comments: Comments, start: World) -> Notes:
    """Unless a script says where to look, it means the middle of the cells at the start."""
    given, track = tour.settings(comments), tour.track(comments)
    waypoints = tour.waypoints(comments)
    stops = [Stop(it.generation, it.caption, at) for at, it in enumerate(waypoints) if it.caption]
    for generation in map(int, numbers(given.get("STOP", ()))):
        if all(stop.generation != generation for stop in stops):
            stops.append(Stop(generation, "", None))
    stops.sort(key=lambda stop: (stop.generation, stop.view or 0))
    loop = numbers(given.get("LOOP") or given.get("TRACKLOOP", ()))
    grid = not given["GRID"] if "GRID" in given else None
    views = _views(waypoints, start, track, fits="TRACKBOX" in given)
    # Further out, a float cannot tell one cell from the next.
    is_near = all(max(abs(view.x), abs(view.y)) < limits.NOTE_REACH for view in views)
    named = {name for each in waypoints for name in each.given} | set(given)
    return Notes(
        marks_of(comments),
        tuple(stops),
        views,
        is_near and bool(named & {"X", "Y", "ZOOM", "AUTOFIT", "TRACK", "TRACKLOOP", "TRACKBOX"}),
        track,
        tour.screen(comments),
        given.get("AUTOSTART") == (),
        start.generation + max(1, int(loop[0])) if loop else None,
        grid,
        int([*numbers(given.get("GRIDMAJOR", ())), _USUAL_MAJOR if grid else 0][0]),
    )


def _views(
    waypoints: list[tour.Waypoint], start: World, track: Spot, *, fits: bool
) -> tuple[View, ...]:
    left, top, width, height = start.pattern.bounds or (0, 0, 0, 0)
    x = left + width / 2 - track[0] * start.generation
    y = top + height / 2 - track[1] * start.generation
    views: list[View] = []
    given: dict[str, Words] = {}
    for waypoint in waypoints:
        given.update(waypoint.given)
        if "AUTOFIT" in waypoint.given:
            fits = not given["AUTOFIT"]
        elif views and any(name in waypoint.given for name in ("X", "Y", "ZOOM")):
            fits = False
        x, y = [*numbers(given.get("X", ())), x][0], [*numbers(given.get("Y", ())), y][0]
        rate = min(_FULL_RATE, int([*numbers(given.get("GPS", ())), _FULL_RATE][0]))
        step = int([*numbers(given.get("STEP", ())), 1][0])
        pace = (max(1, rate), max(1, step)) if "GPS" in given or "STEP" in given else None
        zoom = as_zoom(given["ZOOM"][0]) if "ZOOM" in given else None
        views.append(View(waypoint.generation, x, y, zoom, fits, pace))
    return tuple(views)
