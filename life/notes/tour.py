"""How a board is shown: the camera's waypoints, the stops among them, the speed and the grid."""

from typing import NamedTuple

from life.notes import script
from life.notes.marks import Spot
from life.notes.script import CAPTION, Command, Comments, Words, numbers, said, spelt

_OF_A_WAYPOINT = {
    "X": "n ",
    "Y": "n ",
    "ZOOM": "[pm] ",
    "Z": "[pm] ",
    "AUTOFIT": "(OFF )?",
    "GPS": "p ",
    "STEP": "p ",
    CAPTION: "q ",
}
_NEXT_WAYPOINT = {"T": "[pz] ", "PAUSE": "[pz] "}
_OF_THE_WHOLE = {
    "AUTOSTART": "(OFF )?",
    "STOP": "p |OFF ",
    "LOOP": "p |OFF ",
    "TRACK": "n n ",
    "TRACKLOOP": "p n n ",
    "TRACKBOX": "n n n n ",
    "GRID": "(OFF )?",
    "GRIDMAJOR": "[pz] ",
    "WIDTH": "p ",
    "HEIGHT": "p ",
    "XOFFSET": "n ",
    "YOFFSET": "n ",
}
SHAPES = {**_OF_A_WAYPOINT, **_NEXT_WAYPOINT, **_OF_THE_WHOLE}
_CAMERA = ("X", "Y", "ZOOM", "AUTOFIT")
_LETTERS_A_SECOND = 15
"""LifeViewer has no Next, and holds a caption for as long as it takes to read."""
LEAST_SCREEN = {"WIDTH": 600, "HEIGHT": 360}
"""In pixels. LifeViewer is never narrower."""


class Waypoint(NamedTuple):
    """As it is written: whatever it does not give stays as at the one before."""

    generation: int
    given: dict[str, Words]
    pause: Words | None = None
    places: tuple[int, ...] = ()
    """The numbers of the commands that it was read from."""

    @property
    def caption(self) -> str:
        return script.unquoted(self.given.get(CAPTION, ('""',))[0]).strip()


def own_commands(comments: Comments) -> list[tuple[int, Command]]:
    """With their numbers. Those of a point of interest are its own, and are not followed."""
    found, is_aside = [], False
    for place, command in enumerate(script.commands(comments)):
        is_aside = command.name == "POI" or (is_aside and command.name not in _NEXT_WAYPOINT)
        is_theirs = is_aside and (
            command.name in _OF_A_WAYPOINT or command.name in ("STOP", "LOOP")
        )
        if script.fits(command, SHAPES) and not is_theirs:
            found.append((place, command))
    return found


def settings(comments: Comments) -> dict[str, Words]:
    return {it.name: it.words for _, it in own_commands(comments) if it.name in _OF_THE_WHOLE}


def screen(comments: Comments) -> tuple[float, float]:
    """The width and height that the views need, in pixels."""
    given = settings(comments)
    width, height = (
        max([LEAST_SCREEN[side], *numbers(given.get(side, ()))]) for side in ("WIDTH", "HEIGHT")
    )
    return width, height


def track(comments: Comments) -> Spot:
    """The camera's speed, in cells a generation."""
    given = settings(comments)
    dx, dy = numbers(given.get("TRACKLOOP") or given.get("TRACK") or ("0", "0"))[-2:]
    return dx, dy


def waypoints(comments: Comments) -> list[Waypoint]:
    """The first is where the board starts. A mere pause belongs to the waypoint before it."""
    found = [Waypoint(0, {})]
    for place, (name, words, _, _) in own_commands(comments):
        if name in _OF_THE_WHOLE:
            continue
        if name == "PAUSE":
            found.append(Waypoint(found[-1].generation, {}, words))
        elif name != "T":
            found[-1].given["ZOOM" if name == "Z" else name] = words
        elif generation := int(numbers(words)[0]):
            found.append(Waypoint(max(generation, found[-1].generation), {}))
        found[-1] = found[-1]._replace(places=(*found[-1].places, place))
    joined = found[:1]
    for each in found[1:]:
        last = joined[-1]
        if each.pause and not (last.pause or last.caption or set(each.given) - {CAPTION}):
            last.given.update(each.given)
            joined[-1] = last._replace(pause=each.pause, places=last.places + each.places)
        else:
            joined.append(each)
    return joined


def _said(waypoint: Waypoint, before: Waypoint | None) -> str:
    given = [said(name, words) for name, words in waypoint.given.items() if name != CAPTION]
    caption = list(waypoint.given.get(CAPTION, ()))
    if before and waypoint.generation == before.generation:
        return " ".join([said("PAUSE", waypoint.pause or ("0",)), *given, *caption])
    if before:
        # In LifeViewer a text stays until there is another.
        wiped = ['""'] if before.caption and (waypoint.pause or not caption) else []
        given = [f"T {waypoint.generation}", *given, *wiped]
    return " ".join(
        [*given, *([said("PAUSE", waypoint.pause)] if waypoint.pause else []), *caption]
    )


def with_waypoints(comments: Comments, wanted: list[Waypoint]) -> Comments:
    """One that was read stays where it stood, and a new one goes before the next of those."""
    if wanted == (old := waypoints(comments)):
        return comments
    commands, new = script.commands(comments), {place: "" for it in old for place in it.places}
    untouched = dict(zip((it.places for it in old), map(_said, old, [None, *old]), strict=True))
    waiting: list[str] = []
    for each, text in zip(wanted, map(_said, wanted, [None, *wanted]), strict=True):
        if each.places and text == untouched[each.places]:
            new |= {place: said(*commands[place][:2]) for place in each.places}
            text = new[each.places[0]]
        waiting += [text] * bool(text)
        if each.places:
            new[each.places[0]], waiting = " ]]\n[[ ".join(waiting), []
    aside = [at for at, it in enumerate(commands) if it.name == "POI"]
    if waiting and aside and not any(place > aside[0] for place in new):
        new[aside[0]], waiting = " ]]\n[[ ".join([*waiting, "POI"]), []
    return script.rewritten(comments, new, waiting)


def with_setting(comments: Comments, name: str, words: Words | None) -> Comments:
    """None takes it out."""
    if settings(comments).get(name) == words:
        return comments
    places = [place for place, command in own_commands(comments) if command.name == name]
    new, text = dict.fromkeys(places, ""), "" if words is None else said(name, words)
    if not places:
        return script.rewritten(comments, {}, [text])
    return script.rewritten(comments, {**new, places[-1]: text})


def with_caption(waypoint: Waypoint, caption: str) -> Waypoint:
    if caption == waypoint.caption:
        return waypoint
    seconds = 2 + len(caption) // _LETTERS_A_SECOND
    given = {**waypoint.given, CAPTION: (script.quoted(caption),)}
    return waypoint._replace(given=given, pause=(str(seconds),))


def with_view(waypoint: Waypoint, middle: Spot, zoom: float) -> Waypoint:
    rest = {name: words for name, words in waypoint.given.items() if name not in _CAMERA}
    view = {"X": (spelt(middle[0]),), "Y": (spelt(middle[1]),), "ZOOM": (script.spelt_zoom(zoom),)}
    return waypoint._replace(given={**view, **rest})


def with_middle_moved(waypoint: Waypoint, by: Spot) -> Waypoint:
    given = dict(waypoint.given)
    for name, move in zip("XY", by, strict=True):
        if name in given and move:
            given[name] = (spelt(numbers(given[name])[0] + move),)
    return waypoint._replace(given=given)


def _in_full(waypoints: list[Waypoint]) -> Waypoint:
    """The last, saying all that it takes from the others."""
    given: dict[str, Words] = {}
    for each in waypoints:
        given.pop(CAPTION, None)
        if any(name in each.given for name in _CAMERA):  # To give a view ends AUTOFIT.
            given.pop("AUTOFIT", None)
        given.update(each.given)
    return waypoints[-1]._replace(given=given)


def spelt_out(waypoints: list[Waypoint], at: int) -> list[Waypoint]:
    """With this one saying all that it takes from those before it, so that they can change."""
    return [
        _in_full(waypoints[: at + 1]) if number == at else each
        for number, each in enumerate(waypoints)
    ]


def emptied(waypoint: Waypoint) -> Waypoint:
    """With just its speed."""
    given = {name: words for name, words in waypoint.given.items() if name in ("GPS", "STEP")}
    return waypoint._replace(given=given, pause=None)


def _from(comments: Comments, generation: int) -> Comments:
    """Those of this generation become the first. They keep the view and speed of earlier ones."""
    old = waypoints(comments)
    past = [each for each in old if each.generation < generation]
    now = [each._replace(generation=0) for each in old if each.generation == generation]
    first, *rest = now or [Waypoint(0, {}, None, past[0].places)]
    return with_waypoints(comments, [_in_full([*past, first]), *rest, *old[len(past) + len(now) :]])


def shifted(comments: Comments, by: Spot, later: int) -> Comments:
    """To other coordinates, in space and time. What would come before generation 0 is dropped."""
    comments = _from(comments, -later) if later < 0 else comments
    moves = {
        name: move - speed * later
        for name, move, speed in zip("XY", by, track(comments), strict=True)
    }
    new = {}
    for place, (name, words, _, _) in own_commands(comments):
        value = sum(numbers(words))
        if moves.get(name):
            new[place] = f"{name} {spelt(value + moves[name])}"
        elif name in ("T", "STOP") and value and later:
            new[place] = f"{name} {int(value) + later}" if int(value) + later > 0 else ""
    comments = script.rewritten(comments, new) if new else comments
    old = waypoints(comments)
    if later <= 0 or not any(each.caption for each in old if not each.generation):
        return comments
    delayed = [each._replace(generation=each.generation or later) for each in old]
    return with_waypoints(comments, [Waypoint(0, {}), *delayed])
