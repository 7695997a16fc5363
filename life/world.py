"""Everything that a file, a link or an undo step holds."""

import re
from dataclasses import dataclass, field

from life import limits
from life.errors import LifeError
from life.pattern import Pattern, highest_state
from life.rules.rule import LIFE, Rule
from life.topology import Topology

_UNSAVABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class World:
    """A pattern with its rule, board and generation. Change one with `dataclasses.replace`."""

    pattern: Pattern = field(default_factory=Pattern)
    rule: Rule = LIFE
    topology: Topology = field(default_factory=Topology)
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_generation(self.generation)
        # Every format keeps these on lines of their own, and would change any other form of them.
        lines = [line for comment in self.comments for line in _lines(comment)]
        vars(self).update(
            name=" ".join(_lines(self.name)).strip(),
            comments=tuple(line.rstrip() for line in lines),
        )

    @property
    def notation(self) -> str:
        """The rule and board as Golly writes them, such as `B3/S23:T40,30`."""
        return f"{self.rule}:{self.topology}".rstrip(":")


def _lines(text: str) -> list[str]:
    return _UNSAVABLE.sub("\ufffd", text).splitlines() or [""]


def parse_notation(text: str) -> tuple[Rule, Topology | None]:
    """A rule, and its board if a colon says what that is. A bare colon is the infinite plane."""
    rule, colon, board = text.partition(":")
    return Rule(rule), Topology(board) if colon else None


def check_generation(generation: int) -> None:
    if generation < 0:
        raise LifeError("generation.negative")
    if generation >> limits.GENERATION_BITS:
        raise LifeError("limit.generation", bits=limits.GENERATION_BITS)


def check_states(pattern: Pattern, rule: Rule) -> None:
    if (state := highest_state(pattern)) >= rule.states:
        raise LifeError("state.range", state=state, rule=rule, highest=rule.states - 1)


def check_cells(world: World) -> None:
    """Refuse a world whose cells its rule or board cannot hold. This reads the whole pattern."""
    check_states(world.pattern, world.rule)
    bounds = world.pattern.bounds
    if bounds and not world.topology.rect.covers(bounds):
        raise LifeError("board.outside", board=world.topology)
