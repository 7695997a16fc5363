"""A small bounded board, whose cells can be found on the screen."""

from tests.app.samples import board

SIDE = 8
CELLS = range(SIDE)


def only(cells):
    return [[int((x, y) in cells) for x in CELLS] for y in CELLS]


EMPTY = only([])


def blank_grid(tab, rule="Life"):
    tab.load(board(f"{rule}:P{SIDE},{SIDE}"))
    return tab.grid(SIDE, SIDE)


def grid_of(tab, cells):
    grid = blank_grid(tab)
    tab.load(only(cells))
    return grid
