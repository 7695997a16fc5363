from collections import Counter
from itertools import product

from life.step import next_cell

Cell = tuple[int, int]


def count_neighbours(live: set[Cell]) -> Counter[Cell]:
    counts: Counter[Cell] = Counter()
    for r, c in live:
        square = product((r - 1, r, r + 1), (c - 1, c, c + 1))
        counts.update(set(square) - {(r, c)})
    return counts


def step(live: set[Cell]) -> set[Cell]:
    after = set()
    for cell, count in count_neighbours(live).items():
        if next_cell(cell in live, count):
            after.add(cell)
    return after


def gameOfLife(board: list[list[int]]) -> None:
    cells = list(product(range(len(board)), range(len(board[0]))))
    live = step({(r, c) for r, c in cells if board[r][c]})
    for r, c in cells:
        board[r][c] = int((r, c) in live)


if __name__ == "__main__":
    glider = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}
    for generation in range(1001):
        if generation % 500 == 0:
            print("Generation", generation, sorted(glider))
        glider = step(glider)
