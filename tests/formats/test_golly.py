"""Golly reads what we write, and agrees on what becomes of it."""

import random
import shutil
import subprocess

import pytest

import life
from life import Pattern, Rule, Topology, World
from tests.rules.tables import random_table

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


def assert_golly_agrees(folder, world, name, algorithm, generations):
    ours, theirs = folder / f"ours.{name}", folder / "theirs.rle"
    ours.write_text(life.write(world, name))
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{folder}/", "-o", theirs]
    command += ["-m", str(generations), "-i", "1", ours]
    subprocess.run(command, check=True, capture_output=True, timeout=60)
    expected = life.read(theirs.read_bytes(), rule="/2/256:" if world.rule.states > 2 else "Life:")
    result = life.advance(world, generations, engine="reference")
    assert states_from_corner(result.pattern) == states_from_corner(expected.pattern)
    return theirs.read_text()


def soup(chance, states, side):
    span = range(-side // 2, side // 2)
    return Pattern({(x, y): chance.randrange(states) for x in span for y in span})


GOLLYS_SYMMETRIES = {
    "vonNeumann": "none rotate4 rotate4reflect reflect_horizontal permute",
    "Moore": "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    "hexagonal": "none rotate2 rotate3 rotate6 rotate6reflect permute",
    "oneDimensional": "none reflect permute",
}


@pytest.mark.parametrize(
    ("neighbourhood", "symmetries"),
    [(name, each) for name, listed in GOLLYS_SYMMETRIES.items() for each in listed.split()],
)
def test_golly_means_the_same_by_a_table(tmp_path, neighbourhood, symmetries):
    chance = random.Random(neighbourhood + symmetries)
    text = random_table(chance, neighbourhood, symmetries)
    (tmp_path / "Test.rule").write_text(text)
    world = World(soup(chance, 4, 14), Rule.from_text(text))
    assert_golly_agrees(tmp_path, world, chance.choice(["rle", "mc"]), "RuleLoader", 2)


@pytest.mark.parametrize(
    ("rule", "board"),
    [
        ("R3,C0,M1,S14..26,B15..20,NM", ""),
        ("R3,C5,M0,S3..9,B4..8,NC", "P13,12"),
        ("R4,C0,M0,S10..22,B15..20,NN", "T13,12"),
        ("R6,C0,M1,S40..150,B86..90,NM", "T12,12"),
        ("R2,C0,M0,S8..14,B0..9,NM", "P15,12"),
    ],
)
def test_golly_means_the_same_by_larger_than_life(tmp_path, rule, board):
    world = World(soup(random.Random(1), Rule(rule).states, 12), Rule(rule), Topology(board))
    theirs = assert_golly_agrees(tmp_path, world, "rle", "Larger than Life", 2)
    assert f"rule = {world.notation}\n" in theirs
