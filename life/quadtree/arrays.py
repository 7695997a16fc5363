"""Trees to and from rows of numbers. NumPy's arrays pass through its protocols, unimported."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, SupportsFloat

from life import limits
from life.errors import LifeError
from life.geometry import Rect
from life.quadtree import scan, transform
from life.quadtree.builder import TreeBuilder
from life.quadtree.nodes import Node
from life.tasks import finish

_NOTHING = Rect(0, 0, 0, 0)
_STATE_EQUAL_TO = {state: state for state in range(limits.STATES)}
"""True and 1.0 find 1 here too."""


def read(rows: Iterable[Iterable[SupportsFloat]]) -> tuple[Node, int, int]:
    """The cells from (0, 0), and the array's width and height."""
    if (dimensions := getattr(rows, "ndim", 2)) != 2:
        raise LifeError("array.dimensions", count=dimensions)
    # Iterating is not enough: a data frame would give its columns' names, and a pattern its cells.
    table: Any = rows
    if hasattr(rows, "__array__"):
        table = rows.__array__()
    elif hasattr(rows, "to_list"):
        table = rows.to_list()
    _check_ordered(table)
    builder, width, height = TreeBuilder(), 0, 0
    for row in table:
        height += 1
        states = _states(row, height)
        if height > 1 and len(states) != width:
            raise LifeError("matrix.ragged", row=height, length=len(states), expected=width)
        width = len(states)
        builder.add_row(0, height - 1, states)
    return finish(builder.build()), width, height


def _check_ordered(values: object) -> None:
    if isinstance(values, Set | Mapping):
        raise LifeError("array.unordered", kind=type(values).__name__)


def _states(row: Any, number: int) -> bytes:
    if isinstance(row, str) or not isinstance(row, Iterable):
        raise LifeError("array.dimensions", count=1)
    _check_ordered(row)
    values = row.tolist() if hasattr(row, "tolist") else list(row)
    try:
        return bytes(map(_STATE_EQUAL_TO.__getitem__, values))
    except (KeyError, TypeError):
        column = next(at for at, value in enumerate(values) if value not in range(limits.STATES))
        raise LifeError(
            "array.value", value=repr(values[column]), row=number, column=column + 1
        ) from None


def as_lists(root: Node, area: Rect | None) -> list[list[int]]:
    _, _, width, height = area = area or _NOTHING
    cells = as_bytes(root, area)
    return [list(cells[row * width : (row + 1) * width]) for row in range(height)]


def interface(root: Node, area: Rect | None) -> dict[str, object]:
    """What `numpy.asarray` looks for. The cells are a copy, which the array may change."""
    _, _, width, height = area = area or _NOTHING
    return {"version": 3, "shape": (height, width), "typestr": "|u1", "data": as_bytes(root, area)}


def as_bytes(root: Node, area: Rect) -> bytearray:
    if min(area.width, area.height) < 0 or max(area.area, area.height) > limits.LISTED_CELLS:
        raise LifeError(
            "array.size", width=area.width, height=area.height, most=limits.LISTED_CELLS
        )
    cells = bytearray(area.area)
    for x, y, states in scan.rows(transform.crop(root, area)):
        at = (y - area.y) * area.width + x - area.x
        cells[at : at + len(states)] = states
    return cells
