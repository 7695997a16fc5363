"""The states that History, Super and Investigator add to a two-state rule. The numbers are Golly's.

Each scheme is a plain statement, from which the next state, its reason and the circuit all follow.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from life.rules.states import Clause, Scheme, States, Tint

Some: TypeAlias = frozenset[int]

_INK = ""


class Influence(NamedTuple):
    """What certain neighbours do to a cell. Of a list of these, only the first that fits counts."""

    key: str
    """Its sentence in the catalogue, under `why.`."""
    own: Some
    """The cell is in one of these states, which are never among those sought around it."""
    beside: Some
    """If there are any, some neighbour is in one of these."""
    unless: Some
    """No neighbour is in one of these."""
    result: int
    lives: bool | None = None
    """The verdict that it needs, if any."""


def _influence(
    key: str,
    own: Iterable[int],
    beside: Iterable[int],
    result: int,
    unless: Iterable[int] = (),
    lives: bool | None = None,
) -> Influence:
    return Influence(key, frozenset(own), frozenset(beside), frozenset(unless), result, lives)


@dataclass(frozen=True)
class ExtraStates(States):
    overrules: ClassVar[tuple[Influence, ...]] = ()
    """Their result, 1 or 0, says whether the cell lives, in place of the two-state rule."""
    changes: ClassVar[tuple[Influence, ...]] = ()
    """Their result is the next state, in place of what `after` gives."""

    golly_algorithms = ("Super", "RuleLoader")


_WALL = 6
_ODD = frozenset(range(1, 26, 2))


@dataclass(frozen=True)
class Walls(ExtraStates):
    """Odd states are alive, and 6 is a wall that kills its neighbours. With none but 1 and 6, this
    is what analysis makes of History and Super."""

    count: int = 7

    scheme: ClassVar[Scheme] = "history"
    overrules = (_influence("besideWall", _ODD, [_WALL], 0),)
    theme_colours = ("trail", "seam_down", "faded", "dying", "wall")

    def is_alive(self, state: int) -> bool:
        return state % 2 == 1

    def after(self, state: int, lives: bool) -> int:
        return state if state == _WALL else int(lives)

    def unmarked(self, state: int) -> int:
        return state if state == _WALL else state % 2

    def clauses(self, state: int) -> list[Clause]:
        return [Clause("wall", {})] if state == _WALL else []


@dataclass(frozen=True)
class History(Walls):
    """2 was once alive, 3 and 4 are marked, and 5 is the start."""

    leaves_trail = True

    def after(self, state: int, lives: bool) -> int:
        return ((0, 2, 2, 4, 4, 4, 6), (1, 1, 1, 3, 3, 5, 6))[lives][state]

    def nearest(self, old: States, state: int) -> int:
        if old.scheme != "super":
            return super().nearest(old, state)
        return (0, 1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2)[state] if state < 13 else state % 2


_TRACELESS = frozenset(range(13, 26, 2))
_LABELS = frozenset(range(14, 26, 2))
_UNMARKED = _LABELS | frozenset([0, 2, 10, 12])


def _inherited(colour: int) -> Influence:
    """A mark's live cell has no say, so a colour crosses the mark that suits its kind of trail."""
    parents = frozenset([colour, 3 if colour in _TRACELESS else 7])
    return _influence("super.inherits", _UNMARKED, [colour], colour, _ODD - parents, lives=True)


@dataclass(frozen=True)
class Super(History):
    """History's states, and then: 7 and 8, a mark that ends trails; 9 to 12, two more colours with
    their trails; the odd states from 13, colours without a trail; and the even ones, labels."""

    count: int = 26

    scheme = "super"
    changes = (
        _influence("super.wiped", _LABELS | frozenset([7, 8]), [_WALL], 0),
        *(_inherited(colour) for colour in range(9, 26, 2)),
        _influence("super.mixed", _UNMARKED, _TRACELESS | {7}, 13, [1, 3, 5, 9, 11], lives=True),
        _influence("super.mixed", _UNMARKED, range(7, 26, 2), 1, lives=True),
        _influence("super.vanishes", [14], [], 0, lives=False),
        _influence("super.removed", [16], _ODD | {14}, 14, lives=False),
        _influence("super.cycles", [18], [22], 22, lives=False),
        _influence("super.cycles", [20], [18], 18, lives=False),
        _influence("super.cycles", [22], [20], 20, lives=False),
        _influence("super.shown", [24], _ODD | {14, 18}, 18, lives=False),
    )
    tints = (
        Tint("ec4899"), Tint("a21caf", 0.5),
        Tint("0ea5e9"), Tint("06b6d4", 0.45), Tint("22c55e"), Tint("22c55e", 0.25),
        Tint(_INK), Tint("ef4444", 0.6), Tint("ef4444"), Tint("f43f5e", 0.35),
        Tint("ca8a04"), Tint("eab308", 0.45), Tint("8b5cf6"), Tint(_INK, 0.35),
        Tint("84cc16"), Tint("ec4899", 0.5), Tint("b45309"), Tint(_INK, 0.06), Tint("c026d3"),
    )  # fmt: skip

    def after(self, state: int, lives: bool) -> int:
        if state <= _WALL:
            return super().after(state, lives)
        if lives:
            return state if state % 2 else 7 if state == 8 else 1
        return 0 if state in _TRACELESS else state + state % 2

    def nearest(self, old: States, state: int) -> int:
        return state if old.scheme == "history" else int(old.is_alive(state))


_ON = frozenset([1, 2, 4, 6, 8, 10, 12, 15, 16])
_COUNTED = (_ON | {17, 19}, _ON | {18, 20})
_OTHER_PHASE = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}


@dataclass(frozen=True)
class Investigator(ExtraStates):
    """Only 0 and 1 follow the rule. The others stay where they are, and act on their neighbours."""

    count: int = 21

    scheme = "investigator"
    overrules = (
        _influence("investigator.killed", [1], [2, 3, 6, 7, 14, 16], 0),
        _influence("investigator.hatched", [0], [8, 9, 12, 13, 14], 1),
        _influence("investigator.catalyst", [0], [15, 16], 0, unless=[1]),
    )
    # A state that counts as dead is a paler shade of the one that counts as alive.
    tints = (
        Tint("ef4444"), Tint("ef4444", 0.45), Tint(_INK), Tint(_INK, 0.3),
        Tint("c026d3"), Tint("c026d3", 0.45), Tint("eab308"), Tint("eab308", 0.45),
        Tint("84cc16"), Tint("84cc16", 0.45), Tint("f97316"), Tint("f97316", 0.45),
        Tint("3b6cf6"), Tint(_INK, 0.55), Tint("b45309"), Tint("ec4899"), Tint("8b5cf6"),
        Tint("0ea5e9"), Tint("0ea5e9", 0.45),
    )  # fmt: skip

    def counts(self, neighbour: int, is_alive: bool) -> bool:
        return neighbour in _COUNTED[is_alive]

    def after(self, state: int, lives: bool) -> int:
        return int(lives) if state <= 1 else _OTHER_PHASE.get(state, state)

    def clauses(self, state: int) -> list[Clause]:
        if state <= 1:
            return []
        return [Clause("investigator." + ("blinks" if state in _OTHER_PHASE else "fixed"), {})]
