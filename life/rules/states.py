"""What a cell's states mean. A rule's table decides who lives; these decide the state it takes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class States:
    """Dead or alive."""

    count: int = 2
    wall: int | None = None
    """A state that kills the live cells beside it."""

    def is_alive(self, state: int) -> bool:
        return state == 1

    def after(self, state: int, lives: bool) -> int:
        """The next state, given the table's verdict."""
        return int(lives)


@dataclass(frozen=True)
class Generations(States):
    """A cell that fails to survive ages through every higher state before it can be born again."""

    def after(self, state: int, lives: bool) -> int:
        if state <= 1 and lives:
            return 1
        return (state + 1) % self.count if state else 0


@dataclass(frozen=True)
class Arbitrary(States):
    """The states of a rule file, which mean whatever its transitions make of them."""

    def is_alive(self, state: int) -> bool:
        return state != 0


@dataclass(frozen=True)
class History(States):
    """Odd states are alive. 2 was once alive, 3 and 4 are marked, 5 is the start, 6 is a wall."""

    count: int = 7
    wall: int | None = 6

    def is_alive(self, state: int) -> bool:
        return state % 2 == 1

    def after(self, state: int, lives: bool) -> int:
        return ((0, 2, 2, 4, 4, 4, 6), (1, 1, 1, 3, 3, 5, 6))[lives][state]
