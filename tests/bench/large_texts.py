"""Large files in the shapes that are hardest to read a little at a time."""

import json
import random
import re

_KINDS_OF_ROW = 64
_SIDE, _LARGEST_SIDE, _MATRIX_SIDE = 5130, 12_600, 3000


def _rows(side, spell):
    chance = random.Random(side)
    kinds = [spell(chance.choices((0, 1), k=side)) for _ in range(_KINDS_OF_ROW)]
    return chance.choices(kinds, k=side)


def _runs(cells):
    letters = "".join("bo"[cell] for cell in cells)
    return re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", letters)


def _rle(side=_SIDE, line_end="\n"):
    return f"x = {side}, y = {side}\n" + f"${line_end}".join(_rows(side, _runs)) + "!"


def _with_rule_file():
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    remarks = f"# {'x' * 170}\n" * 70_000
    return f"x = 1, y = 1, rule = Big\nA!\n@RULE Big\n@TABLE\n{table}{remarks}0,1,0,0,0,1\n"


TEXTS = {
    "a small RLE with a Russian comment": lambda: "#C Планер летит\nx = 3, y = 3\nbo$2bo$3o!",
    "20 MB of RLE": _rle,
    "the same on one line, with no header": lambda: _rle(line_end="").partition("\n")[2],
    "that line in a forum post": lambda: f"Look: [code]{_rle(line_end='')}[/code]",
    "a 3,000² matrix as JSON": lambda: json.dumps(_rows(_MATRIX_SIDE, list)),
    "the same in MATLAB's brackets": lambda: "[{}]".format(
        ";\n".join(_rows(_MATRIX_SIDE, lambda cells: " ".join(map(str, cells))))
    ),
    "a rule file of 12 MB": _with_rule_file,
    "a run of 60 million cells": lambda: "x = 0, y = 0\n60000000o!",
    "120 MB of RLE": lambda: _rle(_LARGEST_SIDE),
}
