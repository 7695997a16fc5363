"""Cells that were put beyond a joined edge, brought to where that edge leads."""

from itertools import product

from life.geometry import Point, Rect
from life.pattern import Pattern, turned
from life.topology import Topology, is_plain_torus, joins


def less_whole_laps(offset: Point, box: Rect, board: Topology) -> Point:
    """On a plain torus, an offset to the same cells that leaves the box's middle on the board."""
    if not is_plain_torus(board):
        return offset
    (dx, dy), rect = offset, board.rect
    x, y = box.x + box.width // 2 - rect.x, box.y + box.height // 2 - rect.y
    return (
        (x + dx) % board.width - x if board.width else dx,
        (y + dy) % board.height - y if board.height else dy,
    )


def wrapped(pattern: Pattern, board: Topology) -> Pattern:
    """From up to one board's length away. What no edge leads back stays off the board: all beyond
    a wall or a sphere's edge, and beyond a cross-surface's corners."""
    if board.kind not in ("T", "K", "C"):
        return pattern
    rect, (top_join, side_join) = board.rect, joins(board)
    laps = [*product(*((-1, 0, 1) if side else (0,) for side in (board.width, board.height)))]
    for across, down in laps:
        x, y = rect.x + across * rect.width, rect.y + down * rect.height
        part = pattern.crop(rect._replace(x=x, y=y)) if across or down else None
        x, y = x if board.width else 0, y if board.height else 0  # An endless side has no corner.
        if not part or (board.kind == "C" and across and down) or not (to := board.source(x, y)):
            continue
        flips = {"x": down and top_join.twisted, "y": across and side_join.twisted}
        moved = turned(part.shift(-x, -y), [axis for axis in flips if flips[axis]], *to)
        pattern -= part
        # A shifted join pushes some of it over the next edge.
        for dx, dy in laps:
            pattern |= moved.shift(dx * board.width, dy * board.height).crop(rect)
    return pattern
