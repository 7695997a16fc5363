"""Everything that a file, a link or an undo step holds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import SupportsFloat

from life import limits
from life.errors import LifeError, whole_number
from life.geometry import Rect, centred
from life.pattern import Pattern, highest_state, pattern_of, tree_of
from life.quadtree import arrays
from life.rules.rule import LIFE, Rule, definition_of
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
        given: Iterable[str] = self.comments
        comments = given.splitlines() if isinstance(given, str) else list(given)
        for name, value, kind in (
            ("pattern", self.pattern, Pattern),
            ("rule", self.rule, Rule),
            ("topology", self.topology, Topology),
            ("name", self.name, str),
            *(("a comment", comment, str) for comment in comments),
        ):
            if not isinstance(value, kind):
                raise TypeError(f"{name} must be a {kind.__name__}, not a {type(value).__name__}")
        check_generation(generation := whole_number("generation", self.generation))
        definition_of(self.rule).check_board(self.topology)
        # Every format keeps these on lines of their own, and would change any other form of them.
        lines = [line for comment in comments for line in _lines(comment)]
        vars(self).update(
            generation=generation,
            name=" ".join(_lines(self.name)).strip(),
            comments=tuple(line.rstrip() for line in lines),
        )

    @property
    def notation(self) -> str:
        """The rule and board as Golly writes them, such as `B3/S23:T40,30`."""
        return f"{self.rule}:{self.topology}".rstrip(":")

    @staticmethod
    def from_array(
        rows: Iterable[Iterable[SupportsFloat]], *, rule: Rule | str = LIFE, wrap: bool = False
    ) -> "World":
        """A board of the array's size, with dead cells beyond its edges or else wrapped round."""
        root, width, height = arrays.read(rows)
        if not width * height:
            raise LifeError("array.empty")
        pattern = pattern_of(root).shift(*centred(width, height)[:2])
        board = Topology(f"{'T' if wrap else 'P'}{width},{height}")
        world = World(pattern, Rule(rule) if isinstance(rule, str) else rule, board)
        check_states(pattern, world.rule)
        return world

    def to_list(self, area: Rect | None = None) -> list[list[int]]:
        """Rows of states, for an area, or else a finite board, or else the pattern's bounds."""
        return self.pattern.to_list(self._extent() if area is None else area)

    @property
    def __array_interface__(self) -> dict[str, object]:
        return arrays.interface(tree_of(self.pattern), self._extent())

    def _extent(self) -> Rect | None:
        return self.topology.rect if self.topology.is_finite else self.pattern.bounds

    def _repr_svg_(self) -> str:
        from life.pictures import notebook

        return notebook.as_svg(self)

    def _repr_png_(self) -> bytes | None:
        from life.pictures import notebook

        return notebook.as_png(self)


def _lines(text: str) -> list[str]:
    return _UNSAVABLE.sub("\ufffd", text).splitlines() or [""]


def has_script(world: World) -> bool:
    """Whether its comments may hold notes. It spares most boards the reading of them."""
    return any("[[" in line for line in world.comments)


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
