"""What a cell's states mean. A rule decides who lives, and its scheme the state that it takes."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

Scheme: TypeAlias = Literal["twoState", "generations", "history", "super", "investigator", "file"]
"""The page has words for the states of each."""
Outcome: TypeAlias = Literal["born", "survives", "dies", "stays", "changes"]

SUFFIXES: dict[Scheme, str] = {
    "history": "History",
    "super": "Super",
    "investigator": "Investigator",
}
"""What follows the name of a two-state rule to give it these states."""


class Tint(NamedTuple):
    """A colour that suits every theme, since it is mixed with the board's."""

    colour: str
    """Six hex digits, or nothing for black on a light board and white on a dark one."""
    strength: float = 1


class Clause(NamedTuple):
    """A sentence of the catalogue, under `why.`, and what fills its blanks."""

    key: str
    details: dict[str, object]
    quote: str = ""
    """The words of the rule itself, such as `S23`."""


@dataclass(frozen=True)
class States:
    """Dead or alive."""

    count: int = 2

    scheme: ClassVar[Scheme] = "twoState"
    golly_algorithms: ClassVar[tuple[str, ...]] = ("QuickLife", "HashLife")
    """Those that run a Life-like rule with these states, the usual one first."""
    is_arbitrary: ClassVar[bool] = False
    """Whether births and deaths mean nothing, so that every change of state is news."""
    leaves_trail: ClassVar[bool] = False
    """Whether a cell of state 1 never returns to state 0."""
    theme_colours: ClassVar[tuple[str, ...]] = ()
    """The theme's names for the colours of states 2 and up."""
    tints: ClassVar[tuple[Tint, ...]] = ()
    """For the states after those. With neither, states fade with age."""

    @property
    def is_plain(self) -> bool:
        return self.scheme == States.scheme

    @property
    def have_dead(self) -> bool:
        """Whether the population counts cells that are not alive."""
        return self.count > 2 and not self.is_alive(2)

    @property
    def only_one_lives(self) -> bool:
        """Where there are such cells, the live states are 1 alone, or else all the odd ones."""
        return not self.is_alive(3)

    @property
    def highest_random(self) -> int:
        """A random fill gives its cells the states from 1 to this."""
        return self.count - 1

    def is_alive(self, state: int) -> bool:
        return state == 1

    def counts(self, neighbour: int, is_alive: bool) -> bool:
        """Whether a live cell, or a dead one, takes a neighbour in this state for alive."""
        return self.is_alive(neighbour)

    def after(self, state: int, lives: bool) -> int:
        """The next state, given the rule's verdict."""
        return int(lives)

    def can_keep(self, old: "States", highest: int) -> bool:
        """Whether the states of another rule, up to the highest, mean the same here."""
        return highest <= 1 or (old.scheme == self.scheme and highest < self.count)

    def nearest(self, old: "States", state: int) -> int:
        """What a state of another rule becomes here, if they cannot all be kept."""
        return int(old.is_alive(state))

    def unmarked(self, state: int) -> int:
        """The plainest state that acts on its neighbours as this one does."""
        return state

    def outcome(self, state: int, next_state: int) -> Outcome:
        if self.is_alive(state) != self.is_alive(next_state):
            return "born" if self.is_alive(next_state) else "dies"
        if state != next_state:
            return "changes"
        return "survives" if self.is_alive(state) and not self.is_arbitrary else "stays"

    def clauses(self, state: int) -> list[Clause]:
        """Why a cell does what it does, where its own state alone decides that."""
        return []


@dataclass(frozen=True)
class Generations(States):
    """A cell that fails to survive ages through every higher state before it can be born again."""

    scheme = "generations"
    golly_algorithms = ("Generations",)

    @property
    def highest_random(self) -> int:
        return 1

    def after(self, state: int, lives: bool) -> int:
        if state <= 1 and lives:
            return 1
        return (state + 1) % self.count if state else 0

    def clauses(self, state: int) -> list[Clause]:
        if state <= 1:
            return []
        older = self.after(state, lives=False)
        return [Clause("ages" if older else "aged", {"next": older})]


@dataclass(frozen=True)
class Arbitrary(States):
    """The states of a rule file, which mean whatever its transitions make of them."""

    scheme = "file"
    is_arbitrary = True

    def is_alive(self, state: int) -> bool:
        return state != 0
