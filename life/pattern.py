"""Cells on an unbounded plane."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import SupportsFloat

from life import limits
from life.errors import LifeError, whole_number
from life.geometry import Point, Rect
from life.quadtree import arrays, scan, transform
from life.quadtree.builder import TreeBuilder
from life.quadtree.nodes import GRID_TOP, Node, trim
from life.tasks import finish


class Pattern:
    """An immutable set of cells, each with a state from 1 to 255. All other cells are 0.

    >>> blinker = Pattern([(0, 0), (1, 0), (2, 0)])
    >>> (blinker | blinker.shift(0, 5)).population
    6
    """

    def __init__(self, cells: Iterable[Point] | Mapping[Point, int] = ()) -> None:
        builder = TreeBuilder()
        states = cells.items() if isinstance(cells, Mapping) else ((cell, 1) for cell in cells)
        for cell, state in states:
            if len(cell) != 2:
                raise LifeError("array.notCells")
            if not 0 <= state < limits.STATES:
                raise LifeError("state.impossible", state=state, highest=limits.STATES - 1)
            if state:
                x, y = whole_number("x", cell[0]), whole_number("y", cell[1])
                builder.add_cell(x, y, whole_number("state", state))
        self._root = trim(finish(builder.build()))

    @staticmethod
    def from_array(rows: Iterable[Iterable[SupportsFloat]]) -> "Pattern":
        """Rows of states, such as a NumPy array or a list of lists. The first cell is (0, 0)."""
        return pattern_of(arrays.read(rows)[0])

    def to_list(self, area: Rect | None = None) -> list[list[int]]:
        """Rows of states, for an area or else the bounds."""
        return arrays.as_lists(self._root, self.bounds if area is None else exact_rect(area))

    @property
    def __array_interface__(self) -> dict[str, object]:
        return arrays.interface(self._root, self.bounds)

    @property
    def population(self) -> int:
        return self._root.population

    @cached_property
    def bounds(self) -> Rect | None:
        """The smallest rectangle that holds every cell, or None when there are none."""
        return scan.bounds(self._root)

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """Every cell as (x, y, state), in reading order."""
        for left, y, states in scan.rows(self._root):
            for x, state in enumerate(states, left):
                if state:
                    yield x, y, state

    def shift(self, dx: int, dy: int) -> "Pattern":
        dx, dy = whole_number("dx", dx), whole_number("dy", dy)
        return pattern_of(transform.shift(self._root, dx, dy))

    def flip_x(self) -> "Pattern":
        """Left for right: (x, y) goes to (-x, y)."""
        return turned(self, ["x"])

    def flip_y(self) -> "Pattern":
        """Top for bottom: (x, y) goes to (x, -y)."""
        return turned(self, ["y"])

    def rotate(self, quarter_turns: int = 1) -> "Pattern":
        """Clockwise about the origin: one turn takes (x, y) to (-y, x)."""
        return turned(self, ROTATIONS[whole_number("quarter_turns", quarter_turns) % 4])

    def crop(self, keep: Rect) -> "Pattern":
        return pattern_of(transform.crop(self._root, exact_rect(keep)))

    def _merge(self, other: "Pattern", *, mine: bool, theirs: bool, both: int) -> "Pattern":
        if not isinstance(other, Pattern):
            raise TypeError(f"A Pattern combines with a Pattern, not with a {type(other).__name__}")
        return pattern_of(
            transform.merge(self._root, other._root, only_first=mine, only_second=theirs, both=both)
        )

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of either. Where they overlap, the right-hand state wins."""
        return self._merge(other, mine=True, theirs=True, both=2)

    def __and__(self, other: "Pattern") -> "Pattern":
        """This pattern's cells where the other has one too."""
        return self._merge(other, mine=False, theirs=False, both=1)

    def __xor__(self, other: "Pattern") -> "Pattern":
        return self._merge(other, mine=True, theirs=True, both=0)

    def __sub__(self, other: "Pattern") -> "Pattern":
        return self._merge(other, mine=True, theirs=False, both=0)

    def __getitem__(self, cell: Point) -> int:
        x, y = cell
        return scan.state_at(self._root, whole_number("x", x), whole_number("y", y))

    def __contains__(self, cell: Point) -> bool:
        return self[cell] != 0

    def __iter__(self) -> Iterator[Point]:
        return ((x, y) for x, y, _ in self.cells())

    def __bool__(self) -> bool:
        return self.population > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._root is other._root

    def __hash__(self) -> int:
        # That of a large one must not need its nodes: see `life.engines.packed`.
        return hash(self._root if self.population < limits.PACKED_CELLS else self.population)

    def __reduce__(self) -> tuple[Callable[[list[Node]], "Pattern"], tuple[list[Node]]]:
        # Children go first, or pickle would recurse past Python's limit on a deep tree.
        return _restored, (scan.children_first(self._root),)

    def __repr__(self) -> str:
        return f"<Pattern of {self.population} cells in {self.bounds}>"

    def _repr_svg_(self) -> str:
        from life.pictures import notebook

        return notebook.as_svg(self)

    def _repr_png_(self) -> bytes | None:
        from life.pictures import notebook

        return notebook.as_png(self)


def _restored(nodes: list[Node]) -> Pattern:
    return pattern_of(nodes[-1]) if nodes else Pattern()


# The package's own way in and out of a pattern. Not public.


def pattern_of(root: Node) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._root = trim(root)
    return pattern


def exact_rect(area: Rect) -> Rect:
    return Rect(*map(whole_number, Rect._fields, Rect(*area)))


def tree_of(pattern: Pattern) -> Node:
    return pattern._root


ROTATIONS = ((), ("diagonal", "x"), ("x", "y"), ("diagonal", "y"))
"""The mirrorings that make each number of clockwise quarter turns."""


def turned(pattern: Pattern, axes: Sequence[str], dx: int = 0, dy: int = 0) -> Pattern:
    """Mirrored about the origin in each way in turn ("x", "y" or "diagonal"), and then shifted."""
    # The tree turns about its own centre, so follow the cell at the origin and bring it back.
    x = y = 0
    for axis in axes:
        x, y = {
            "x": (-1 - x, y),
            "y": (x, 2 * GRID_TOP - 1 - y),
            "diagonal": (y - GRID_TOP, x + GRID_TOP),
        }[axis]
    return pattern_of(transform.shift(transform.mirror(pattern._root, axes), dx - x, dy - y))


def highest_state(pattern: Pattern) -> int:
    return scan.highest_state(pattern._root)


def with_states(pattern: Pattern, new_state: Callable[[int], int]) -> Pattern:
    """The pattern with each non-zero state replaced."""
    table = bytes([0, *map(new_state, range(1, limits.STATES))])
    return pattern_of(transform.change_states(pattern._root, table))
