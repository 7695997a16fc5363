"""What a script pastes, where and when. life/formats/pasting.py puts the cells on the board.

In a world, the pastes up to its generation have been made.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from life import limits
from life.geometry import Point
from life.notes import script
from life.notes.script import TURNS, Command, Comments, Family, Item, Words, numbers

_MODES = {"ZERO": 0, "AND": 1, "X": 3, "COPY": 3, "DIFF": 4, "Y": 5, "XOR": 6, "OR": 7, "NOR": 8}
_MODES |= {"XNOR": 9, "NOTY": 10, "NOTX": 12, "NAND": 14, "ONE": 15}
_MODES |= {"0010": 2, "0100": 4, "1011": 11, "1101": 13} | {str(mode): mode for mode in range(16)}
ZERO, AND, COPY, KEEP, XOR, OR = (_MODES[name] for name in ("ZERO", "AND", "X", "Y", "XOR", "OR"))

_NAME = r"(?:[^\spzmqf]\S* )"
_CELLS = f"(?!RANDCELLS ){_NAME}+"
_PLACE = f"(n ){{0,2}}(({'|'.join(TURNS)}) )?"
_DEFINITIONS = {"RLE": rf"\S+ {_CELLS}{_PLACE}", "RECIPE": r"\S+ ([pz] )+"}
PASTES = Family(
    {
        "PASTE": f"{_CELLS}{_PLACE}([XY]T (n [pz] )+)?",
        "PASTET": f"[pz] ([pz] |{_NAME})*|EVERY p ([pz] ){{0,2}}",
        "PASTEMODE": r"\S+ ",
        "PASTEDELTA": "n n ",
    },
    {"PASTE": {"PASTET": ("0",), "PASTEMODE": ("OR",), "PASTEDELTA": ("0", "0")}},
)
SHAPES = PASTES.shapes | _DEFINITIONS


class Placing(NamedTuple):
    """Cells as a script spells or names them, turned about their corner and then shifted."""

    cells: str
    at: Point
    turn: str


class Paste(NamedTuple):
    placing: Placing
    mode: int | None
    """A truth table. From its highest bit: neither is alive, the board's cell, ours, both."""
    times: list[int]
    every: int = 0
    """If not 0, it is made again so many generations after its one time, up to `last`."""
    last: int | None = None
    drift: Point = (0, 0)
    """How much further on each repeat lies."""

    def next_after(self, generation: int) -> int | None:
        if not self.every or generation < self.times[0]:
            at = bisect_right(self.times, generation)
            return self.times[at] if at < len(self.times) else None
        time = generation + self.every - (generation - self.times[0]) % self.every
        return time if self.last is None or time <= self.last else None

    def shift_at(self, generation: int) -> Point:
        repeats = (generation - self.times[0]) // self.every if self.every else 0
        return self.drift[0] * repeats, self.drift[1] * repeats


def _placing(words: Words) -> Placing:
    count = next(
        (at for at, word in enumerate(words) if at and (word in TURNS or numbers((word,)))),
        len(words),
    )
    x, y, *_ = [*map(int, numbers(words[count:])), 0, 0]
    turn = next((word for word in words[count:] if word in TURNS), TURNS[0])
    return Placing("".join(words[:count]), (x, y), turn)


def _defined(comments: Comments, name: str) -> dict[str, Command]:
    """The first definition of a name is the one that counts."""
    found = [it for it in script.commands(comments) if it.name == name]
    return {it.words[0]: it for it in reversed(found) if script.fits(it, _DEFINITIONS)}


def named_cells(comments: Comments) -> dict[str, Placing]:
    return {name: _placing(it.words[1:]) for name, it in _defined(comments, "RLE").items()}


@lru_cache(maxsize=2)
def _singles(comments: Comments) -> list[tuple[Item, Paste]]:
    """`PASTE cells x y XT dx dt dx dt …` is several, and leaves the clock at the last of them."""
    recipes, commands = _defined(comments, "RECIPE"), script.commands(comments)
    found: list[tuple[Item, Paste]] = []
    delay, since, room = 0, 0, limits.PASTES
    for item in PASTES.read(comments):
        if any(command.name == "PASTET" for command in commands[since : item.place]):
            delay = 0
        since, words = item.place or 0, item.words
        count = next((at for at, word in enumerate(words) if word in ("XT", "YT")), len(words))
        paste = _paste(_placing(words[:count]), item.settings, recipes, delay, room)
        found.append((item, paste))
        time, room = paste.times[0], room - len(paste.times)
        (x, y), steps = paste.placing.at, [int(value) for value in numbers(words[count:])]
        for move, wait in zip(steps[::2], steps[1::2], strict=True):
            x, y = (x + move, y) if words[count] == "XT" else (x, y + move)
            delay, time, room = delay + wait, time + wait, room - 1
            mode = paste.mode if room >= 0 else None
            found.append((item, Paste(paste.placing._replace(at=(x, y)), mode, [time])))
    return found


def _paste(
    placing: Placing, settings: dict[str, Words], recipes: dict[str, Command], delay: int, room: int
) -> Paste:
    """One with more times than there is room for is not made."""
    mode, when = _MODES.get(settings["PASTEMODE"][0]), settings["PASTET"]
    mode = mode if room > 0 else None
    if when[0] == "EVERY":
        every, first, *last = [*map(int, numbers(when)), 0][: max(2, len(when) - 1)]
        dx, dy = map(int, numbers(settings["PASTEDELTA"]))
        mode = None if last and last[0] < first else mode
        return Paste(placing, mode, [first + delay], max(1, every), [*last, None][0], (dx, dy))
    spelt = (it for word in when for it in (recipes[word].words[1:] if word in recipes else [word]))
    waits = numbers(words := tuple(islice(spelt, max(0, room) + 1)))
    mode = mode if len(words) == len(waits) <= room else None
    return Paste(placing, mode, [time + delay for time in accumulate(map(int, waits))])


def read(comments: Comments) -> list[Paste]:
    """One whose mode or times make no sense, or are past `limits.PASTES`, has None for its mode."""
    return [paste for _, paste in _singles(comments)]


def _item(old: Item, paste: Paste) -> Item:
    (cells, at, turn), times = paste.placing, paste.times
    when: list[object] = [times[0], *(later - earlier for earlier, later in pairwise(times))]
    if paste.mode is None and old.settings["PASTET"][0] != "EVERY":
        # Its list may not have been read to the end.
        when = [times[0], *old.settings["PASTET"][1:]]
    repeats = ["EVERY", paste.every, times[0], *([] if paste.last is None else [paste.last])]
    settings = old.settings | {"PASTET": tuple(map(str, repeats if paste.every else when))}
    words = (cells, *map(str, at), *([turn] if turn != TURNS[0] else []))
    return old._replace(words=words, settings=settings)


def _after(paste: Paste, generation: int) -> Paste | None:
    """What is left of it."""
    if paste.mode is None:
        return paste if paste.times[0] > generation else None
    if (time := paste.next_after(generation)) is None:
        return None
    (x, y), (dx, dy) = paste.placing.at, paste.shift_at(time)
    paste = paste._replace(placing=paste.placing._replace(at=(x + dx, y + dy)))
    if paste.every and paste.next_after(time) is not None:
        return paste._replace(times=[time])
    times = [time, *(later for later in paste.times if later > time)]
    return paste._replace(times=times, every=0, last=None)


def to_come(comments: Comments, generation: int, can_make: Callable[[Paste], bool]) -> Comments:
    """Without the pastes up to this generation, and without their cells if no others are left.

    One of this very generation that cannot be made here is still to come for LifeViewer.
    """
    old = [(item, it, generation - (not can_make(it))) for item, it in _singles(comments)]
    if all(paste.times[0] > made for _, paste, made in old):
        return comments
    items = [_item(item, left) for item, paste, made in old if (left := _after(paste, made))]
    comments = PASTES.written(comments, items)
    commands = script.commands(comments)
    if any(command.name == "PASTE" for command in commands):
        return comments
    unused = [at for at, command in enumerate(commands) if script.fits(command, _DEFINITIONS)]
    return script.rewritten(comments, dict.fromkeys(unused, ""))


def shifted(comments: Comments, by: Point, later: int) -> Comments:
    """To other coordinates, in space and time."""

    def moved(paste: Paste) -> Paste:
        x, y = paste.placing.at
        return paste._replace(
            placing=paste.placing._replace(at=(x + by[0], y + by[1])),
            times=[time + later for time in paste.times],
            last=None if paste.last is None else paste.last + later,
        )

    if not (later or any(by)):
        return comments
    return PASTES.written(comments, [_item(it, moved(paste)) for it, paste in _singles(comments)])
