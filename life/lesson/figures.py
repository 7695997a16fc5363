"""The further chapters' pictures and numbers, worked out by each chapter's own code."""

from collections.abc import Callable, Mapping, Set
from pathlib import Path
from types import ModuleType
from typing import NotRequired, TypeAlias, TypedDict

from life.lesson.chapters import bit_rows, live_set, second_matrix, two_bits
from life.lesson.matrices import copied, differences, places
from life.lesson.recording import Place
from life.listings import translated
from life.step import Board, count_live_neighbours, next_board

Finding: TypeAlias = dict[str, int | str]
"""The `key` of a sentence under `learn.finding`, and its blanks."""


class MatrixPicture(TypedDict):
    """Options of static/learn/grid.js."""

    caption: str
    cells: Board
    labels: NotRequired[list[list[str]]]
    origin: NotRequired[int]
    rowNames: NotRequired[list[str]]
    marked: NotRequired[list[Place]]


class Chapter(TypedDict):
    source: str
    pictures: list[MatrixPicture]
    finding: Finding


_Figure: TypeAlias = tuple[list[MatrixPicture], Finding]


def _second_matrix(board: Board) -> _Figure:
    right, overwritten = next_board(board), copied(board)
    second_matrix.gameOfLife(overwritten)
    finding: Finding = {"key": "same"}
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
    pictures: list[MatrixPicture] = [
        {"caption": "board", "cells": board},
        {"caption": "withSecond", "cells": right},
        {"caption": "overwritten", "cells": overwritten, "marked": wrong},
    ]
    return pictures, finding


def _two_bits(board: Board) -> _Figure:
    both, after = copied(board), copied(board)
    two_bits.store_next(both)
    two_bits.gameOfLife(after)
    values = [value for row in both for value in row]
    labels = [[f"{value:02b}" for value in row] for row in both]
    pictures: list[MatrixPicture] = [
        {"caption": "board", "cells": board},
        {"caption": "firstPass", "cells": board, "labels": labels},
        {"caption": "secondPass", "cells": after},
    ]
    tally = {"dying": values.count(0b01), "born": values.count(0b10), "kept": values.count(0b11)}
    return pictures, {"key": "bits", **tally}


def _live_set(board: Board) -> _Figure:
    live = {(row, column) for row, column in places(board) if board[row][column]}
    counts, after = live_set.count_neighbours(live), live_set.step(live)
    outside = after - set(places(board))

    rows, columns = range(-1, len(board) + 1), range(-1, len(board[0]) + 1)

    def drawn(caption: str, cells: Set[Place], labels: Mapping[Place, int]) -> MatrixPicture:
        return {
            "caption": caption,
            "cells": [[int((r, c) in cells) for c in columns] for r in rows],
            "labels": [[str(labels.get((r, c), "")) for c in columns] for r in rows],
            "origin": -1,
        }

    pictures = [drawn("live", live, {}), drawn("counts", live, counts), drawn("stepped", after, {})]
    numbers = {"live": len(live), "near": len(counts), "after": len(after), "outside": len(outside)}
    return pictures, {"key": "set", **numbers}


def _bit_rows(board: Board) -> _Figure:
    """Shows the row with the most live cells around it."""
    rows = [0, *map(bit_rows.pack, board), 0]
    index = max(range(len(board)), key=lambda at: sum(map(int.bit_count, rows[at : at + 3])))
    given = dict(zip(("above", "here", "below"), rows[index : index + 3], strict=True))
    sums = dict(zip(("ones", "twos", "many"), bit_rows.add_up(**given), strict=True))
    result = {"next_row": bit_rows.next_row(**given)}
    pictures: list[MatrixPicture] = [
        {
            "caption": caption,
            "cells": [bit_rows.unpack(row, len(board[0])) for row in named.values()],
            "rowNames": list(named),
        }
        for caption, named in (("rows", given), ("sums", sums), ("result", result))
    ]
    new = bit_rows.pack(bit_rows.unpack(result["next_row"], len(board[0])))
    return pictures, {"key": "rows", "row": index, **given, "new": new}


_CHAPTERS: dict[str, tuple[ModuleType, Callable[[Board], _Figure]]] = {
    "second-matrix": (second_matrix, _second_matrix),
    "two-bits": (two_bits, _two_bits),
    "set": (live_set, _live_set),
    "bit-rows": (bit_rows, _bit_rows),
}


def make_chapter(name: str, board: Board, language: str = "en") -> Chapter:
    module, figure = _CHAPTERS[name]
    pictures, finding = figure(board)
    source = translated(Path(str(module.__file__)).read_text("utf-8"), language)
    return {"source": source, "pictures": pictures, "finding": finding}
