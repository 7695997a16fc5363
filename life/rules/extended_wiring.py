"""The circuits of History, Super and Investigator, made from the statements of their states."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_, or_

from life.geometry import Point
from life.quadtree.memos import resumed
from life.rules import wiring
from life.rules.circuit import Circuit, Wire, record
from life.rules.extra_states import ExtraStates, Influence, Some
from life.rules.life_like import LifeLike
from life.tasks import Task


@lru_cache(maxsize=32)
def circuits(states: ExtraStates, base: LifeLike) -> tuple[Circuit, ...]:
    """One for each of the base's tables."""
    return resumed((states, base), lambda: _circuits(states, base))


def _circuits(states: ExtraStates, base: LifeLike) -> Task[tuple[Circuit, ...]]:
    decoder = wiring.Decoder(states.count)
    influences = _Influences(states, base.offsets, decoder)
    alive = decoder.wire_for(states.is_alive)
    for_birth = decoder.wire_for(lambda state: states.counts(state, is_alive=False))
    for_survival = decoder.wire_for(lambda state: states.counts(state, is_alive=True))

    made = []
    for table in base.tables:
        lives = yield from wiring.verdict(for_birth, base.neighbourhood, table)
        if for_survival is not for_birth:
            survives = yield from wiring.verdict(for_survival, base.neighbourhood, table)
            lives = lives - alive | survives & alive
        (lives,) = influences.over([lives], states.overrules, lives)
        planes = wiring.next_planes(states, decoder.planes, lives)
        made.append(record(influences.over(planes, states.changes, lives)))
    return tuple(made)


class _Influences:
    def __init__(
        self, states: ExtraStates, offsets: Sequence[Point], decoder: wiring.Decoder
    ) -> None:
        self._decoder = decoder
        # Looking around is dear, so it is done once for each group of states that act alike.
        sought = [
            some for it in states.overrules + states.changes for some in (it.beside, it.unless)
        ]
        groups = defaultdict(set)
        for state in range(states.count):
            groups[tuple(state in some for some in sought)].add(state)
        self._seen = {
            min(group): _anywhere(decoder.wire_for(group.__contains__), offsets)
            for uses, group in groups.items()
            if any(uses)
        }

    def over(self, bits: list[Wire], influences: Iterable[Influence], lives: Wire) -> list[Wire]:
        """The bits of the result of the first influence that fits, or else those given."""
        taken: Wire | None = None
        ones: list[list[Wire]] = [[] for _ in bits]
        for influence in influences:
            fits = self._fits(influence, lives)
            for bit, wires in enumerate(ones):
                if influence.result >> bit & 1:
                    wires.append(fits - taken if taken else fits)
            taken = taken | fits if taken else fits
        if not taken:
            return bits
        return [reduce(or_, wires, old - taken) for old, wires in zip(bits, ones, strict=True)]

    def _fits(self, influence: Influence, lives: Wire) -> Wire:
        own = self._decoder.wire_for(influence.own.__contains__)
        if influence.lives is not None:
            own = own & lives if influence.lives else own - lives
        fits = reduce(and_, self._beside(influence.beside), own)
        return reduce(Wire.__sub__, self._beside(influence.unless), fits)

    def _beside(self, some: Some) -> list[Wire]:
        """Where a neighbour is in one of these states, unless there are none."""
        wires = [wire for state, wire in self._seen.items() if state in some]
        return [reduce(or_, wires)] if wires else []


def _anywhere(wire: Wire, offsets: Sequence[Point]) -> Wire:
    """The cell itself is taken too, which does no harm, so that equal rows share their gates."""
    cells = sorted([*offsets, (0, 0)])
    rows = (
        reduce(or_, [wire.at(dx, 0) for dx, y in cells if y == dy]).at(0, dy) for dy in (-1, 0, 1)
    )
    return reduce(or_, rows)
