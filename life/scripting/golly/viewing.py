"""Commands on the view, the name and the colours."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor
from operator import index

from life.errors import LifeError
from life.pictures.colours import palette_for
from life.scripting.golly.command import (
    change,
    command,
    in_range,
    read_number,
    rect_from,
    selected,
    write_number,
)
from life.scripting.session import Colour, Session


@command
def update(session: Session) -> None:
    session.user.see(session)


@command
def autoupdate(session: Session, on: bool) -> None:
    session.updates_itself = bool(on)


@change
def fit(session: Session) -> None:
    session.view = session.view.fitting(session.universe.bounds())


@change
def fitsel(session: Session) -> None:
    session.view = session.view.fitting(selected(session))


@command
def visrect(session: Session, rect_list: Sequence[int]) -> bool:
    return session.view.shows(rect_from(session, rect_list))


@command
def getpos(session: Session, sepchar: str = "") -> tuple[str, str]:
    return write_number(session.view.x, sepchar), write_number(session.view.y, sepchar)


@change
def setpos(session: Session, x: str, y: str) -> None:
    middle = read_number(x), read_number(y)
    session.universe.check_cell(*middle)
    if middle != (session.view.x, session.view.y):
        session.view = session.view.moved(*middle)


@command
def getmag(session: Session) -> int:
    return floor(session.view.zoom)


@change
def setmag(session: Session, mag: int) -> None:
    session.view = session.view.zoomed(index(mag))


@command
def getview(session: Session, index: int = -1) -> tuple[int, int]:
    _check_layer(max(0, index))
    return session.view.width, session.view.height


@command
def getname(session: Session, index: int = 0) -> str:
    _check_layer(index)
    return session.universe.loaded.name or "untitled"


@change
def setname(session: Session, string: str, index: int = 0) -> None:
    _check_layer(index)
    if string:
        universe = session.universe
        universe.world = replace(universe.world, name=string)
        universe.start = replace(universe.start, name=string)


def _check_layer(index: int) -> None:
    if index:
        raise LifeError("script.no.layers")


def _usual_colours(session: Session) -> list[Colour]:
    rule = session.universe.loaded.rule
    return palette_for(rule, "dark", is_far=False).colours[: rule.states]


@command
def getcolors(session: Session, state: int = -1) -> list[int]:
    colours = session.colours or _usual_colours(session)
    wanted = range(len(colours)) if in_range(state, -1, len(colours) - 1) < 0 else [state]
    return [number for each in wanted for number in (each, *colours[each])]


@change
def setcolors(session: Session, color_list: Sequence[int]) -> None:
    """`[state, r, g, b, ...]`, with -1 for all live states; a gradient's two ends; or `[]`."""
    numbers, usual = list(color_list), _usual_colours(session)
    colours = [*(session.colours or usual)] if numbers else usual
    live = range(1, len(colours))
    if len(numbers) == 6:
        ends = list(zip(rgb(*numbers[:3]), rgb(*numbers[3:]), strict=True))
        for state in live:
            share = (state - 1) / max(1, len(live) - 1)
            colours[state] = tuple(round(first + (last - first) * share) for first, last in ends)
    elif len(numbers) % 4:
        raise LifeError("script.colours", length=len(numbers))
    else:
        for at in range(0, len(numbers), 4):
            listed = in_range(numbers[at], -1, len(live))
            for state in live if listed < 0 else [listed]:
                colours[state] = rgb(*numbers[at + 1 : at + 4])
    # Colours that were saved and put back leave the page free to follow its theme.
    session.colours = None if colours == usual else colours


def rgb(*channels: int) -> Colour:
    return tuple(in_range(channel, 0, 255) for channel in channels)
