"""Names for what `life.step` does to a cell."""

from typing import TypedDict

from life.step import Board, count_live_neighbours, next_cell


class Story(TypedDict):
    """One cell's step, with a field for each blank of the catalogue's `learn.fate.*`."""

    row: int
    column: int
    count: int
    fate: str
    value: int


def fate(cell: int, neighbours: int) -> str:
    if next_cell(cell, neighbours):
        return "survives" if cell else "born"
    if not cell:
        return "dead"
    would_survive_with_fewer = any(next_cell(1, fewer) for fewer in range(neighbours))
    return "crowded" if would_survive_with_fewer else "lonely"


def explain(board: Board, row: int, column: int) -> Story:
    cell, count = board[row][column], count_live_neighbours(board, row, column)
    return {
        "row": row,
        "column": column,
        "count": count,
        "fate": fate(cell, count),
        "value": next_cell(cell, count),
    }
