"""The further chapters' pictures and numbers, worked out by each chapter's own code."""

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from life.lesson.chapters import bit_rows, live_set, second_matrix, two_bits
from life.lesson.matrices import copied, differences, places
from life.step import Board, count_live_neighbours, next_board

Json: TypeAlias = dict[str, Any]
"""`pictures` are options of static/learn/grid.js, and `findings` are keys with their blanks."""


def _second_matrix(board: Board) -> Json:
    right, overwritten = next_board(board), copied(board)
    second_matrix.gameOfLife(overwritten)
    finding: Json = {"key": "same"}
    if wrong := differences(right, overwritten):
        row, column = wrong[0]
        at_its_turn = [
            [(overwritten if (r, c) < (row, column) else board)[r][c] for c in range(len(cells))]
            for r, cells in enumerate(board)
        ]
        finding = {
            "key": "differs",
            "wrong": len(wrong),
            "cells": len(board) * len(board[0]),
            "row": row,
            "column": column,
            "count": count_live_neighbours(board, row, column),
            "seen": count_live_neighbours(at_its_turn, row, column),
        }
    pictures = [
        {"caption": "board", "cells": board},
        {"caption": "withSecond", "cells": right},
        {"caption": "overwritten", "cells": overwritten, "marked": wrong},
    ]
    return {"pictures": pictures, "finding": finding}


def _two_bits(board: Board) -> Json:
    both, after = copied(board), copied(board)
    two_bits.store_next(both)
    two_bits.gameOfLife(after)
    values = [value for row in both for value in row]
    labels = [[f"{value:02b}" for value in row] for row in both]
    pictures = [
        {"caption": "board", "cells": board},
        {"caption": "firstPass", "cells": board, "labels": labels},
        {"caption": "secondPass", "cells": after},
    ]
    tally = {"dying": values.count(0b01), "born": values.count(0b10), "kept": values.count(0b11)}
    return {"pictures": pictures, "finding": {"key": "bits", **tally}}


def _live_set(board: Board) -> Json:
    live = {(row, column) for row, column in places(board) if board[row][column]}
    counts, after = live_set.count_neighbours(live), live_set.step(live)
    outside = after - set(places(board))

    def drawn(value: Callable[[tuple[int, int]], object]) -> list[list[object]]:
        columns = range(-1, len(board[0]) + 1)
        return [[value((r, c)) for c in columns] for r in range(-1, len(board) + 1)]

    before = {"cells": drawn(lambda cell: int(cell in live)), "origin": -1}
    blank = {"labels": drawn(lambda _: "")}
    pictures = [
        before | blank | {"caption": "live"},
        before | {"caption": "counts", "labels": drawn(lambda cell: counts.get(cell, ""))},
        before | blank | {"caption": "stepped", "cells": drawn(lambda cell: int(cell in after))},
    ]
    numbers = {"live": len(live), "near": len(counts), "after": len(after), "outside": len(outside)}
    return {"pictures": pictures, "finding": {"key": "set", **numbers}}


def _bit_rows(board: Board) -> Json:
    """Shows the row with the most live cells around it."""
    rows = [0, *map(bit_rows.pack, board), 0]
    index = max(range(len(board)), key=lambda at: sum(map(int.bit_count, rows[at : at + 3])))
    given = dict(zip(("above", "here", "below"), rows[index : index + 3], strict=True))
    sums = dict(zip(("ones", "twos", "many"), bit_rows.add_up(**given), strict=True))
    result = {"next_row": bit_rows.next_row(**given)}
    pictures = [
        {
            "caption": caption,
            "cells": [bit_rows.unpack(row, len(board[0])) for row in named.values()],
            "rowNames": list(named),
        }
        for caption, named in (("rows", given), ("sums", sums), ("result", result))
    ]
    new = bit_rows.pack(bit_rows.unpack(result["next_row"], len(board[0])))
    return {"pictures": pictures, "finding": {"key": "rows", "row": index, **given, "new": new}}


_CHAPTERS: dict[str, tuple[ModuleType, Callable[[Board], Json]]] = {
    "second-matrix": (second_matrix, _second_matrix),
    "two-bits": (two_bits, _two_bits),
    "set": (live_set, _live_set),
    "bit-rows": (bit_rows, _bit_rows),
}


def chapter(name: str, board: Board) -> Json:
    module, figure = _CHAPTERS[name]
    return figure(board) | {"source": Path(str(module.__file__)).read_text("utf-8")}
