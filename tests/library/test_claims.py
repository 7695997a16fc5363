"""What descriptions say in words, beyond the numbers that test_classics.py measures."""

from itertools import combinations, product

import pytest

from life import Pattern
from life.geometry import Rect
from tests.library.measuring import (
    ENTRIES,
    after,
    cells,
    count,
    drawn,
    found,
    images,
    is_a,
    motion,
    phases,
    pieces,
    shape,
    symmetries,
)


def changing(name):
    first, second = phases(name, 2)
    return first ^ second


def test_nothing_smaller_than_the_block_stays_or_than_the_blinker_lives():
    square = list(product(range(3), repeat=2))
    for size in (1, 2, 3):
        for pattern in map(Pattern, combinations(square, size)):
            assert after(pattern, 1) != pattern
            assert size == 3 or not after(pattern, 1)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("loaf", ["diagonal"]),
        ("pond", ["diagonal", "diagonal", "half", "level", "quarter", "quarter", "upright"]),
        ("paperclip", ["half"]),
        ("integral", ["half"]),
        ("bigS", ["half"]),
        ("shillelagh", []),
        ("hat", ["upright"]),
        ("honeycomb", ["half", "level", "upright"]),
        ("spiral", ["half", "quarter", "quarter"]),
        ("galaxy", ["half", "quarter", "quarter"]),
        ("dart", ["upright"]),
    ],
)
def test_symmetry(name, expected):
    assert symmetries(cells(name)) == expected


@pytest.mark.parametrize(
    ("name", "part", "spare"),
    [
        ("boat", "tub", 1),
        ("ship", "boat", 1),
        ("longBoat", "barge", 1),
        ("longShip", "longBoat", 1),
        ("boatWithTail", "boat", 4),
        ("mold", "loaf", 5),
        ("goose", "glider", 31),
    ],
)
def test_one_entry_is_another_with_more_cells(name, part, spare):
    assert (cells(name) - found(part, cells(name))[0]).population == spare


@pytest.mark.parametrize(
    ("name", "half"),
    [("shipTie", "ship"), ("boatTie", "boat"), ("biPond", "pond"), ("halfBakery", "loaf")],
)
def test_pairs(name, half):
    assert len(pieces(cells(name))) == 1
    assert any(is_a(half, cells(name) - one) for one in found(half, cells(name)))


@pytest.mark.parametrize(
    ("name", "part", "number"),
    [
        ("beacon", "block", 2),
        ("unix", "block", 2),
        ("workerBee", "eater", 4),
        ("loafer", "loaf", 1),
        ("schick", "lwss", 2),
    ],
)
def test_parts_that_show_in_some_phase(name, part, number):
    period = ENTRIES[name].facts["period"]
    assert number in [len(found(part, phase)) for phase in phases(name, period)]


def test_rows_that_grow_into_things():
    assert is_a("beehive", after(drawn("4o!"), 2))
    assert is_a("pentadecathlon", after(drawn("10o!"), 2))
    assert shape(after("blinker", 1)) == shape(drawn("o$o$o!"))


def test_shapes():
    assert cells("block").bounds.area == 4
    assert shape(cells("tub")) == shape(drawn("bo$obo$bo!"))
    for name, length in (("barge", 3), ("longBarge", 4)):
        sides = [(at + side, at + 1 - side) for at in range(length) for side in (0, 1)]
        assert is_a(name, Pattern(sides))
    assert min(cells("snake").bounds[2:]) == 2
    assert [is_a("block", after(half, 1)) for half in pieces(cells("carrier"))] == [True, True]
    assert is_a("figureEight", drawn("3o$3o$3o$3b3o$3b3o$3b3o!"))
    assert [piece.bounds[2:] for piece in pieces(cells("thunderbird"))] == [(3, 1), (1, 3)]


def test_what_changes_in_an_oscillator():
    sizes = [phase.population for phase in phases("pulsar", 3)]
    assert sizes == sorted(sizes)
    assert sizes[-1] == ENTRIES["pulsar"].facts["most"]
    assert after("toad", 1).population == cells("toad").population
    assert changing("beacon").population == changing("sparkCoil").population == 2
    assert shape(after("clock", 1)) in images(cells("clock"))[4:]
    assert changing("phoenix").population == 2 * cells("phoenix").population
    assert shape(after("tumbler", 7)) == shape(cells("tumbler").flip_y())
    upper, lower = [piece for piece in pieces(cells("twinBees"), 2) if piece.population > 4]
    assert shape(upper.flip_y()) == shape(lower)


def test_the_pinwheel_turns_inside_a_still_frame():
    inside = Rect(4, 4, 4, 4)
    turns = phases("pinwheel", 4)
    assert len({phase - phase.crop(inside) for phase in turns}) == 1
    vanes = [shape(phase.crop(inside)) for phase in turns]
    assert set(vanes) == set(images(vanes[0])[:4])
    assert len(set(vanes)) == 4


def test_achims_oscillator_has_a_block_in_each_corner():
    box = cells("achimP144").bounds
    for x, y in product((box.x, box.right - 2), (box.y, box.bottom - 2)):
        assert is_a("block", cells("achimP144").crop(Rect(x, y, 2, 2)))


def test_the_queen_bee_needs_her_guards():
    guards = [piece for piece in pieces(cells("queenBee")) if after(piece, 1) == piece]
    assert len(guards) == 2
    bee = cells("queenBee") - guards[0] - guards[1]
    assert after(bee, 300) == after(bee, 302)


def test_the_standard_spaceships_grow_by_a_cell_until_they_break():
    assert [cells(name).bounds.width for name in ("lwss", "mwss", "hwss")] == [5, 6, 7]
    assert {ENTRIES[name].speed for name in ("lwss", "mwss", "hwss")} == {"c/2"}
    assert is_a("hwss", drawn("3b2o$bo4bo$o$o5bo$6o!"))
    assert motion(drawn("3b3o$bo5bo$o$o6bo$7o!"), 40) is None


def test_comparisons_between_entries():
    facts = {name: entry.facts for name, entry in ENTRIES.items()}
    one_cell = ("copperhead", "loafer", "dart", "turtle", "spider", "dragon", "brainShip", "bug")
    assert {tuple(sorted(map(abs, ENTRIES[name].travel))) for name in one_cell} == {(0, 1)}
    for name in ("glider", "lobster", "bigGlider", "cordership", "bomber", "noahsArk"):
        assert facts[name]["dx"] == facts[name]["dy"]
    assert abs(facts["glider"]["dx"]) == abs(facts["lobster"]["dx"]) == 1
    assert facts["turtle"]["period"] < facts["glider"]["period"] == facts["bigGlider"]["period"]
    assert facts["simkinGun"]["cells"] == facts["gosperGun"]["cells"]
    assert facts["newGun"]["period"] == facts["twinBees"]["period"]
    assert facts["p22Gun"]["period"] < facts["gosperGun"]["period"] == facts["p60Gun"]["period"] / 2


def headings(pattern):
    gliders = [piece for piece in pieces(pattern, 2) if is_a("glider", piece)]
    return {motion(glider, 4)[1:] for glider in gliders}


def test_which_way_the_gliders_go():
    assert headings(after("b52", 416)) == {(1, 1), (-1, -1)}
    for name, forwards in (("spaceRake", 1), ("backrake", -1)):
        assert ENTRIES[name].facts["dx"] > 0
        left = after(name, 240)
        behind = left.crop(left.bounds._replace(width=left.bounds.width - 50))
        assert {dx for dx, _ in headings(behind)} == {forwards}


@pytest.mark.parametrize(
    ("name", "left", "number"),
    [
        ("blinkerPuffer", "blinker", 1),
        ("pufferfish", "block", 2),
        ("spaceRake", "glider", 1),
        ("backrake", "glider", 1),
        ("switchEngine", "block", 8),
    ],
)
def test_what_a_puffer_leaves_each_period(name, left, number):
    period = ENTRIES[name].facts["period"]
    first, second = (count(left, after(name, laps * period)) for laps in (8, 9))
    assert second - first == number


def test_the_tubstretcher_stretches_a_tub():
    assert found("tub", cells("tubstretcher"))
    assert len(found("longBarge", after("tubstretcher", 80))) >= 15


def test_what_methuselahs_pass_through_and_leave():
    assert count("mango", after("acorn", 5206)) == 1
    assert not after("diehard", 130)
    assert all("upright" in symmetries(phase) for phase in phases("pi", 174))
    remains = after("bHeptomino", 148)
    assert [count(name, remains) for name in ("block", "ship", "glider")] == [3, 1, 2]
    assert any(
        shape(piece) in images(cells("herschel")) for piece in pieces(after("bHeptomino", 20))
    )
