"""Patterns that the tests of the application and of the page share."""

import random

import life
from life.app.opening import opening_world

GLIDER = "bo$2bo$3o!"
BLINKER = "3o!"
GUN = (
    "#N Gun\nx = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$"
    "2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)
OPENING = life.share_link(opening_world())
EXERCISE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
EXERCISE_NEXT = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]

TRILLION_BLOCKS = "[M2]\n#R B3/S23\n$.**$.**$\n" + "".join(
    f"{level} {level - 3} {level - 3} {level - 3} {level - 3}\n" for level in range(4, 24)
)
"""4**20 still blocks, which is 4**21 cells."""


def board(rule, cells="!"):
    return f"x = 0, y = 0, rule = {rule}\n{cells}"


def soup(side):
    chance = random.Random(side)
    rows = ("".join(chance.choices("bo", k=side)) for _ in range(side))
    return f"x = {side}, y = {side}\n" + "$\n".join(rows) + "!"
