"""Odd files that Golly opens. The cells are those that bgolly 5 wrote back."""

import pytest

import life
from tests.formats.helpers import opened

HISTORY = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
CASES = [
    ("x = 3, y = 1\n3o2!", "3o", "B3/S23"),
    ("x=3, y=1, h=-1, v=0\n3o!", "3o", "B3/S23"),
    ("x=3, y=1, h=-1, v=0, rule=B36/S23\n3o!", "3o", "B36/S23"),
    ("x=3, y=1, rule=B36/S23, h=-1\n3o!", "3o", "B36/S23"),
    ("x = +3; y = 1; rule B36/S23\n3o!", "3o", "B36/S23"),
    ("x = 3, y = 1 (a line) rule = B36/S23 # fun\n3o!", "3o", "B36/S23"),
    ("x = 3, y = 2\nooo$\nbob", "3o$bo", "B3/S23"),
    ("#rB36/S23\n3o!", "3o", "B36/S23"),
    ("#CXRLE Pos=+1,2 Step=8 zoom=4\nx = 3, y = 1\n3o!", "3o", "B3/S23"),
    ("#C No header\nAAA!", "3o", "B3/S23"),
    ("x = 5, y = 2\npbq2w$xy!", "ob3o$2o", "B3/S23"),
    ("x = 3, y = 1, rule = /2/3\nBAx!", "B2A", "/2/3"),
    ("...ooo$$$ooo", "3o30b3o", "B3/S23"),
    (".o$o\no", "bo10bo$o", "B3/S23"),
    ("@,@\n\n @", "obo2$bo", "B3/S23"),
    (".O.\nO O\nOOO", "bo$obo$3o", "B3/S23"),
    ("! Bell's\n2.O12.3O\n\nO.2O", "2bo12b3o2$ob2o", "B3/S23"),
    ("! Bell's\n5k10h@!\n3O\n.O", "3o$bo", "B3/S23"),
    ("#P 0 0\n**\n#P 3 1 second\n*", "2o$3bo", "B3/S23"),
    ("#P 0 0\n0 0\n4 1", "o$4bo", "B3/S23"),
    ("#Life 1.02\n#R 23/36\n#N\n#P-1 0\n***", "3o", "B3/S23"),
    ("#Life\n#R 23/36 high\n0 0\nand\n1 0 1", "2o", "B36/S23"),
    ("#MCell\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1\n#L 3A", "3o", "B3/S23"),
    (f"#MCell\n#RULE {HISTORY}\n#L ACE", "ACE", "LifeHistory"),
    (f"#MCell\n#RULE {HISTORY},0,2\n#L ACEH", "AECD", "LifeHistory"),
    ("#MCell\n#RULE /2/3\nwords\n#L ABC", "ABA", "/2/3"),
    ("[M2]\n**..........$*$$$$$$$$$ a corner\n4 1 0 0 0 7\n", "2o$o", "B3/S23"),
    ("[M2]\n#R B36/S23 high\n#Generated\n***$\n4 0 0 0 1\n", "3o", "B36/S23"),
]


@pytest.mark.parametrize(("text", "runs", "rule"), CASES)
def test_the_same_cells_and_rule(text, runs, rule):
    world = opened(text).world
    assert (life.write(world).split()[-1], world.notation) == (runs + "!", rule)
