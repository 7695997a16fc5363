"""Golly reads what we write, and agrees on what becomes of it."""

import random
import shutil
import subprocess

import pytest

import life
from life import Pattern, Rule, Topology, World

pytestmark = pytest.mark.skipif(
    not shutil.which("bgolly"), reason="Golly's bgolly is not installed"
)

LOPSIDED = "B2-a3/S12-k3"
CASES = [
    *[(rule, "", "HashLife") for rule in ("Life", "B2/S34H", "B13/S012V", LOPSIDED, "W30")],
    *[(rule, "", "Generations") for rule in ("345/2/4", "12/34/256", "23/3/2")],
    ("B013/S23", "", "QuickLife"),
    *[(LOPSIDED, board, "HashLife") for board in ("P9,8", "T9,8", "T9+2,8", "T9,8-3", "T0,8")],
    *[(LOPSIDED, board, "HashLife") for board in ("K9*,8", "K10*+1,8", "K9,8*+1", "C9,8", "S9")],
]


def states_from_corner(pattern):
    return list(pattern.shift(-pattern.bounds.x, -pattern.bounds.y).cells())


@pytest.mark.parametrize("name", ["rle", "mc"])
@pytest.mark.parametrize(("rule", "board", "algorithm"), CASES)
def test_golly_continues_our_file(tmp_path, name, rule, board, algorithm):
    if name == "mc" and algorithm == "QuickLife":
        name = "rle"  # Golly runs alternating B0 rules only in QuickLife, which has no macrocell.
    rule, chance = Rule(rule), random.Random(1)
    choices = [0, 0, 1, 1, rule.states - 1]
    cells = {(x, y): chance.choice(choices) for x in range(-4, 3) for y in range(-3, 4)}
    world = World(Pattern(cells), rule, Topology(board), 3, "Soup", ("A comment!",))
    ours, theirs = tmp_path / f"ours.{name}", tmp_path / "theirs.rle"
    ours.write_text(life.write(world, name))

    command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", "8", "-i", "1", "-o", theirs, ours]
    subprocess.run(command, check=True, capture_output=True, timeout=60)

    assert f"rule = {world.notation}\n" in theirs.read_text()
    expected = states_from_corner(life.read(theirs.read_bytes(), rule=f"{rule}:").pattern)
    assert states_from_corner(life.advance(world, 5, engine="reference").pattern) == expected
