"""A rule, and the plain statement of it that every fast path is tested against."""

from collections.abc import Sequence

from life.rules import notation as notations
from life.rules.neighbourhood import OFFSETS, dead_background_tables


class Rule:
    """A rule in any usual spelling, or by name. An unknown one raises `LifeError`.

    >>> Rule("HighLife").name
    'B36/S23'
    """

    def __init__(self, notation: str = "B3/S23") -> None:
        self._definition = notations.parse(notation)
        self._tables = dead_background_tables(self._definition.table)

    @property
    def name(self) -> str:
        """Golly's canonical spelling."""
        return self._definition.name

    @property
    def states(self) -> int:
        """How many states a cell can have, counting 0."""
        return self._definition.states.count

    def next_state(self, square: Sequence[Sequence[int]], generation: int = 0) -> int:
        """The next state of the cell in the middle of a 3 x 3 square of states.

        The generation matters only to B0 rules, which can alternate between two tables.
        """
        _, neighbourhood, _, states = self._definition
        state = square[1][1]
        live_cells = 0
        beside_wall = False
        for bit, (dx, dy) in OFFSETS.items():
            seen = square[1 + dy][1 + dx]
            if states.is_alive(seen):
                live_cells |= bit
            if seen == states.wall and neighbourhood.cells & bit:
                beside_wall = True
        if beside_wall and states.is_alive(state):
            return states.after(state, lives=False)
        table = self._tables[generation % len(self._tables)]
        return states.after(state, lives=bool(table >> live_cells & 1))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rule({self.name!r})"


LIFE = Rule()


def definition_of(rule: Rule) -> notations.Definition:
    """The package's own way into a rule. Not public."""
    return rule._definition
