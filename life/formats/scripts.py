"""A script on its way between a world and a file that LifeViewer reads.

There it counts generations from the file's own, and places the camera from the middle of the
cells. On a bounded board it is pastes that count from the cells, and all else from the middle.
"""

from dataclasses import replace
from functools import partial

from life import limits
from life.errors import Message
from life.formats import pasting
from life.formats.draft import Reading, keep_on_board
from life.geometry import Point
from life.notes import marks, pastes, script, tour
from life.notes.marks import MARKS
from life.notes.script import CAPTION, Comments
from life.tasks import Task
from life.world import World

_CHANGING_CELLS = {"RANDOMIZE", "RANDOMIZE2", "KILLGLIDERS", "DELETERANGE", *pastes.PASTES.shapes}


def shifted(
    comments: Comments, of_marks: Point, of_pastes: Point, of_views: Point, later: int = 0
) -> Comments:
    """The script in other coordinates, in space and time."""
    track = tour.track(comments)
    items = [marks.shifted(item, track, of_marks, later) for item in MARKS.read(comments)]
    comments = MARKS.written(comments, [item for item in items if item])
    return pastes.shifted(tour.shifted(comments, of_views, later), of_pastes, later)


def _origins(world: World, corner: Point, gone: Point = (0, 0)) -> tuple[Point, Point, Point]:
    """Where a file's marks, pastes and views count from.

    `corner` is where its first cell lies, and `gone` the position that it fails to keep.
    """
    cells = world.pattern.bounds
    half = ((cells.right - corner[0]) // 2, (cells.bottom - corner[1]) // 2) if cells else (0, 0)
    if not world.topology.is_infinite_plane:
        return (0, 0), (-half[0], -half[1]), (0, 0)
    given = tour.settings(world.comments)
    dx, dy = (int(sum(script.numbers(given.get(name, ())))) for name in ("XOFFSET", "YOFFSET"))
    x, y = gone[0] - dx, gone[1] - dy
    return (x, y), (x, y), (x + half[0], y + half[1])


def opened(reading: Reading, corner: Point) -> Task[Reading]:
    """With the pastes that are due at once, and a word on whatever will not be done."""
    world = reading.world
    comments = shifted(world.comments, *_origins(world, corner), world.generation)
    world = replace(world, comments=comments)
    failures = yield from pasting.failures(world)
    failed = list(dict.fromkeys(f"PASTE {paste.placing.cells}" for paste in failures))
    world, lost = keep_on_board(replace(world, pattern=(yield from pasting.pasted(world))))
    return reading._replace(
        world=world, notices=(*reading.notices, *lost, *_notices(world, failed))
    )


def _notices(world: World, failed: list[str]) -> list[Message]:
    commands, shapes = script.commands(world.comments), MARKS.shapes | pastes.SHAPES
    followed = {place for place, _ in tour.own_commands(world.comments)}
    ignored = dict.fromkeys(
        command.name
        for place, command in enumerate(commands)
        if place not in followed
        and not script.fits(command, shapes)
        and not (command.name == CAPTION or script.fits(command, tour.SHAPES))
    )
    changing = [*(name for name in ignored if name in _CHANGING_CELLS), *failed]
    harmless = [name for name in ignored if name not in _CHANGING_CELLS]
    notices = [
        Message(key, commands=", ".join(names))
        for key, names in (("notice.scriptCells", changing), ("notice.scriptIgnored", harmless))
        if names
    ]
    if failed and pasting.is_past_a_limit(world):
        notices.append(
            Message(
                "notice.pasteLimits", pastes=limits.PASTES, generations=limits.PASTE_GENERATIONS
            )
        )
    if len(MARKS.read(world.comments)) > limits.MARKS:
        notices.append(Message("notice.manyMarks", limit=limits.MARKS))
    return notices


def posted(world: World, corner: Point, *, keeps_position: bool) -> World:
    """With its script as the file must have it. A paste that has been made is left out."""
    origins = _origins(world, corner, (0, 0) if keeps_position else corner)
    of_marks, of_pastes, of_views = ((-x, -y) for x, y in origins)
    comments = pastes.to_come(world.comments, world.generation, partial(pasting.can_make, world))
    comments = shifted(comments, of_marks, of_pastes, of_views, -world.generation)
    return replace(world, comments=comments)


def dropped(world: World) -> list[Message]:
    """A file starts at the world's generation, and so has no place for what came before."""
    stops = [it.generation for it in tour.waypoints(world.comments) if it.caption]
    track = tour.track(world.comments)
    ends = [marks.mark_of(item, track).last for item in MARKS.read(world.comments)]
    is_past = any(time is not None and time < world.generation for time in [*stops, *ends])
    return [Message("notice.notesNotKept", generation=world.generation)] if is_past else []
