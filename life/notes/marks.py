"""Labels, arrows and outlines: what is drawn over the cells."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from life import limits
from life.errors import LifeError
from life.notes import script
from life.notes.script import Command, Family, Item, Words, as_zoom, numbers, spelt

Spot: TypeAlias = tuple[float, float]
"""A place on the board. Whole numbers are the middle of a cell."""
Kind: TypeAlias = Literal["label", "arrow", "outline", "area"]

FOREVER = 2**31 - 1
"""A range must have an end, and this is the latest that LifeViewer takes."""
_SEEN_WITHIN = 4
"""Unless it says otherwise, a mark shows from a quarter of its own zoom to four times that."""
_NEAREST = 1024
_SCREENS_DIFFER = 8
"""A monitor shows the same view at up to so many times the zoom of a phone."""

_KINDS: dict[str, Kind] = {
    "LABEL": "label",
    "ARROW": "arrow",
    "POLYLINE": "outline",
    "POLYFILL": "area",
}
_SHARED = {
    "T": ("[pz] [pz] [pz] |ALL ", ("ALL",)),
    "TRACK": ("n n |FIXED ", ("FIXED",)),
    "ALPHA": ("[pz] ", ("1",)),
    "ZOOMRANGE": ("[pm] [pm] |OFF ", ("OFF",)),
    "VIEWDIST": ("[pz] |OFF ", ("OFF",)),
    "SHADOW": ("(OFF )?", ()),
}
_SETTINGS = {
    "LABEL": {
        **_SHARED,
        "SIZE": ("p (FIXED )?", ("18",)),
        "ANGLE": ("n (FIXED )?", ("0",)),
        "ALIGN": ("(LEFT|RIGHT|CENTER) ", ("CENTER",)),
    },
    "ARROW": {**_SHARED, "SIZE": ("p [pz] ", ("2", "0.1"))},
    "POLY": {**_SHARED, "SIZE": ("p ", ("2",))},
}
"""Each with its shape and its first value."""


def _prefix(name: str) -> str:
    return "POLY" if name.startswith("POLY") else name


MARKS = Family(
    {
        "LABEL": "n n [pm] (FIXED )?q ",
        "ARROW": "n n n n [pm] (FIXED )?",
        **dict.fromkeys(("POLYLINE", "POLYFILL"), "(n n ){2,}[pm] (FIXED )?"),
        **{kind + key: it[0] for kind, table in _SETTINGS.items() for key, it in table.items()},
    },
    {
        name: {_prefix(name) + key: it[1] for key, it in _SETTINGS[_prefix(name)].items()}
        for name in _KINDS
    },
)


class Mark(NamedTuple):
    kind: Kind
    points: tuple[Spot, ...]
    """Where it is at generation 0, or would be if it showed then."""
    speed: Spot
    """Cells a generation."""
    text: str
    first: int
    last: int | None
    fade: int
    """The generations that it takes to appear, and to go."""
    size: float
    """Of its letters or its line, in pixels."""
    zoom: float | None
    """The pixels a cell at which it has that size. None if it always has."""
    zooms: tuple[float, float]
    """Between which it shows."""
    distance: float | None
    """It shows only so many cells from the middle of the view."""
    alpha: float
    angle: float
    """Degrees clockwise."""
    align: str
    """`left`, `center` or `right`, for a label's lines."""
    head: float
    """An arrow's, as a part of its length."""

    def shows_at(self, generation: int) -> bool:
        return self.first <= generation and (self.last is None or generation <= self.last)

    def at(self, generation: int) -> list[Spot]:
        dx, dy = self.speed
        return [(x + dx * generation, y + dy * generation) for x, y in self.points]


def _setting(item: Item, key: str) -> Words:
    return item.settings.get(_prefix(item.name) + key, ())


def mark_of(item: Item, track: Spot) -> Mark:
    """`track` is the camera's speed, which a mark shares unless it is FIXED."""
    *places, _ = numbers(item.words)
    first, last, fade = map(int, numbers(_setting(item, "T")) or (0, FOREVER, 0))
    dx, dy = numbers(_setting(item, "TRACK")) or (0, 0)
    carried = (0, 0) if "FIXED" in item.words else track
    size, *head = numbers(_setting(item, "SIZE"))
    zoom, scales = as_zoom(item.words[len(places)]), "FIXED" not in _setting(item, "SIZE")
    zooms = (zoom / _SEEN_WITHIN, zoom * _SEEN_WITHIN if scales else _NEAREST)
    if len(given := _setting(item, "ZOOMRANGE")) == 2:
        zooms = (as_zoom(given[0]), as_zoom(given[1]))
    points = [
        (places[at] - dx * first, places[at + 1] - dy * first) for at in range(0, len(places), 2)
    ]
    return Mark(
        _KINDS[item.name],
        tuple(points),
        (dx + carried[0], dy + carried[1]),
        script.unquoted(item.words[-1]) if item.name == "LABEL" else "",
        first,
        None if last == FOREVER else last,
        fade,
        size,
        zoom if scales else None,
        zooms,
        script.as_number(_setting(item, "VIEWDIST")[0]),
        min(1, numbers(_setting(item, "ALPHA"))[0]),
        (numbers(_setting(item, "ANGLE")) or [0])[0],
        (_setting(item, "ALIGN") or ("CENTER",))[0].lower(),
        head[0] if head else 0,
    )


def new(points: list[Spot], zoom: float, text: str | None = None) -> Item:
    """A label with this text, or else an arrow. It shows in this view on any screen."""
    name, look = ("ARROW", ("2", "0.2")) if text is None else ("LABEL", ("15", "FIXED"))
    places = [spelt(value) for point in points for value in point]
    words = (*places, script.spelt_zoom(zoom), "FIXED")
    zooms = (zoom / _SCREENS_DIFFER, zoom * _SCREENS_DIFFER if text is None else _NEAREST)
    own = {f"{name}SIZE": look, f"{name}ZOOMRANGE": tuple(map(script.spelt_zoom, zooms))}
    item = Item(name, words, {**MARKS.defaults[name], **own})
    return item if text is None else item._replace(words=(*words, script.quoted(text)))


def with_text(item: Item, text: str) -> Item:
    if item.name != "LABEL" or script.unquoted(item.words[-1]) == text:
        return item
    return item._replace(words=(*item.words[:-1], script.quoted(text)))


def _with_setting(item: Item, key: str, words: Words) -> Item:
    return item._replace(settings={**item.settings, _prefix(item.name) + key: words})


def out_of_reach() -> LifeError:
    return LifeError("limit.noteReach", bits=limits.NOTE_REACH.bit_length() - 1)


def checked(item: Item) -> Item:
    """A number that is too large would not be read back, and the mark would be lost."""
    said = (*item.settings.items(), item[:2])
    if not all(script.fits(Command(name, words, 0, 0), MARKS.shapes) for name, words in said):
        raise out_of_reach()
    return item


def _nudged(item: Item, moves: list[float]) -> Item:
    """By so much in each of its coordinates."""
    places = [
        spelt(old + move) if abs(move) > 1e-6 else word
        for word, old, move in zip(item.words, numbers(item.words), moves, strict=False)
    ]
    return item._replace(words=(*places, *item.words[len(places) :]))


def placed(item: Item, track: Spot, points: list[Spot], generation: int) -> Item:
    """So that it is at these points at this generation."""
    pairs = zip(points, mark_of(item, track).at(generation), strict=True)
    moves = [new - old for pair in pairs for new, old in zip(*pair, strict=True)]
    return checked(_nudged(item, moves))


def moved(item: Item, track: Spot, generation: int, move: Callable[[Spot], Spot]) -> Item:
    """Shifted, turned or mirrored as it is at this generation. Its course turns with it."""
    mark = mark_of(item, track)
    (x, y), (ahead_x, ahead_y) = move((0, 0)), move(mark.speed)
    if max(abs(ahead_x - x - mark.speed[0]), abs(ahead_y - y - mark.speed[1])) > 1e-3:
        item = with_speed(item, f"{ahead_x - x:.10g}", f"{ahead_y - y:.10g}")
    return placed(item, track, [move(point) for point in mark.at(generation)], generation)


def with_speed(item: Item, dx: str, dy: str) -> Item:
    """Which then owes nothing to the camera's. It has yet to be placed."""
    count = len(numbers(item.words))
    words = (*item.words[:count], "FIXED", *(it for it in item.words[count:] if it != "FIXED"))
    speed = (dx, dy) if any(numbers((dx, dy))) else ("FIXED",)
    return _with_setting(item._replace(words=words), "TRACK", speed)


def with_range(item: Item, first: int, last: int | None) -> Item:
    """It keeps its course."""
    return _retimed(item, (0, 0), (0, 0), 0, (first, last))


def shifted(item: Item, track: Spot, by: Spot, later: int) -> Item | None:
    """To other coordinates, in space and time. None if it would be over before generation 0."""
    mark = mark_of(item, track)
    first = max(0, mark.first + later) if mark.first else 0
    last = None if mark.last is None else mark.last + later
    return None if last and last < 0 else _retimed(item, track, by, later, (first, last))


def _retimed(item: Item, track: Spot, by: Spot, later: int, times: tuple[int, int | None]) -> Item:
    mark, (first, last) = mark_of(item, track), times
    # A script gives the place at which a mark sets out, at the first of its generations.
    moves = [
        move + own * (first - mark.first - later) - (whole - own) * later
        for move, own, whole in zip(by, mark_of(item, (0, 0)).speed, mark.speed, strict=True)
    ]
    item = _nudged(item, moves * len(mark.points))
    if times == (mark.first, mark.last):
        return item
    end = FOREVER if last is None else last
    words = tuple(map(str, (first, end, max(0, min(mark.fade, (end - first) // 2)))))
    return _with_setting(item, "T", words if first or last is not None else ("ALL",))
