"""A two-state rule with more states laid over it: `LifeHistory`, `B36/S23Super` and the like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from life.errors import LifeError
from life.geometry import Point
from life.rules.circuit import Circuit
from life.rules.definition import Definition, Details, Half, Square, Suffix
from life.rules.extra_states import ExtraStates, History, Influence, Investigator, Super, Walls
from life.rules.life_like import LifeLike
from life.rules.notation import parse_text
from life.rules.states import SUFFIXES, Clause, Scheme

_SCHEMES = (History(), Super(), Investigator())
_STEMS = {"": "B3/S23", "lifeh": "B3/S23H", "lifev": "B3/S23V"}
_INVESTIGATOR_STEMS = {
    "state": "B3/S23",
    "leap": "B2n3/S23-q",
    "eight": "B3/S238",
    "pedestrian": "B38/S23",
    "merry": "B3-eq4ciqt5ky/S2-c3-k4yz5i8",
}
"""Of the rule files that came before the notation, and have its states."""


@dataclass(frozen=True, eq=False)
class Extended(Definition):
    states: ExtraStates
    base: LifeLike

    def next_state(self, square: Square, generation: int = 0) -> int:
        lives = self._lives(square, generation)
        change = self._first(self.states.changes, square, lives)
        return change.result if change else self.states.after(square[1][1], lives)

    def _lives(self, square: Square, generation: int) -> bool:
        if overrule := self._first(self.states.overrules, square):
            return bool(overrule.result)
        return bool(self.base.next_state(self._as_counted(square), generation))

    def _as_counted(self, square: Square) -> Square:
        """What the two-state rule sees."""
        is_alive = self.states.is_alive(square[1][1])
        return [[int(self.states.counts(state, is_alive)) for state in row] for row in square]

    def _first(
        self, influences: Sequence[Influence], square: Square, lives: bool | None = None
    ) -> Influence | None:
        around = {square[1 + dy][1 + dx] for dx, dy in self.offsets}
        for it in influences:
            suits = square[1][1] in it.own and it.lives in (None, lives)
            if suits and (around & it.beside or not it.beside) and not around & it.unless:
                return it
        return None

    @property
    def offsets(self) -> Sequence[Point]:
        return self.base.offsets

    @property
    def looked_at(self) -> Sequence[Point]:
        return self.base.looked_at

    @property
    def suffix(self) -> Suffix:
        return self.base.suffix

    @property
    def circuits(self) -> tuple[Circuit, ...]:
        from life.rules import extended_wiring  # First light only shows these rules.

        return extended_wiring.circuits(self.states, self.base)

    @property
    def alternates(self) -> bool:
        return self.base.alternates

    @property
    def unmarked(self) -> Definition:
        if not self.states.leaves_trail:
            return self
        return replace(self, name=f"{self.base.name} with walls", states=Walls())

    @property
    def golly_algorithms(self) -> tuple[str, ...]:
        return self.states.golly_algorithms

    def details(self) -> Details:
        return self.base.details()

    def live_neighbours(self, square: Square) -> int | None:
        return self.base.live_neighbours(self._as_counted(square))

    def clauses(self, square: Square, generation: int) -> list[Clause]:
        change = self._first(self.states.changes, square, self._lives(square, generation))
        afterwards = [Clause(change.key, {"next": change.result})] if change else []
        if change and change.lives is None:
            return afterwards
        if overrule := self._first(self.states.overrules, square):
            return [Clause(overrule.key, {}), *afterwards]
        return self.base.clauses(self._as_counted(square), generation) + afterwards

    @property
    def variants(self) -> dict[Scheme, str]:
        return self.base.variants

    def toggled(self, half: Half, count: int, letter: str = "") -> str:
        name = self.base.toggled(half, count, letter)
        return parse_text(name, name).variants[self.states.scheme]

    def nearby(self) -> list[str]:
        suffix = SUFFIXES[self.states.scheme]
        return [name + suffix for name in self.base.nearby()]


def parse(text: str, notation: str) -> Extended:
    states = next(it for it in _SCHEMES if re.search(f"(?i){SUFFIXES[it.scheme]}$", text))
    suffix = SUFFIXES[states.scheme]
    stem = text[: -len(suffix)]
    others = _INVESTIGATOR_STEMS if suffix == "Investigator" else {}
    base = parse_text(_STEMS.get(stem.lower()) or others.get(stem.lower(), stem), notation)
    if not (isinstance(base, LifeLike) and base.variants):
        raise LifeError("rule.historyBase", rule=notation, suffix=suffix)
    base = base.before_suffix
    return Extended(base.variants[states.scheme], states, base=base)
