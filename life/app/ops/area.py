"""What the modules of ops have in common."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from life.app.player import Player
from life.app.workspace import Workspace

Method = TypeVar("Method", bound=Callable[..., object])


class Pace(Enum):
    """When an op runs."""

    IN_TURN = auto()
    """After every op before it, and to its end before the next. This is the default."""
    AT_ONCE = auto()
    """For an op that takes no time and leaves the cells alone."""
    BETWEEN_STEPS = auto()
    """In turn, except that it does not wait for a long step."""
    ASIDE = auto()
    """Starts like BETWEEN_STEPS, and from its first `yield` goes on when nothing else is waiting,
    so it must take what it needs of the workspace before that. Asking for it again cancels it.
    """


def paced(pace: Pace) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["pace"] = pace
        return method

    return mark


class Area:
    def __init__(self, workspace: Workspace, player: Player) -> None:
        self._workspace = workspace
        self._player = player
