import random

import pytest

import life

GLIDER = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]


def everything(g):
    return g.getcells(g.getrect())


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("bo$2bo$3o!", GLIDER),
        ("\n  bo$2b\no$3o! and 5o", GLIDER),
        ("#C A glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", GLIDER),
        ("\n.*\n\n  ..*\n***\n", GLIDER),
        ("*\n.\n*", [0, 0, 0, 2]),
        ("o2$1\n0bo", [0, 0, 10, 2]),
        ("A", [0, 0, 1]),
        (".2B!", [1, 0, 2, 2, 0, 2, 0]),
        ("pAyO$o", [0, 0, 25, 1, 0, 255, 0, 1, 1]),
        ("3.!", []),
        ("", []),
    ],
)
def test_parse(g, text, cells):
    assert g.parse(text) == cells


def test_transformations_are_affine_and_keep_the_kind_of_list(g):
    assert g.parse("bo$o", 10, 20, 0, -1, 1, 0) == [10, 21, 9, 20]
    assert g.transform([1, 2], 10, 20, 2, 3, 5, 7) == [18, 39]
    assert g.transform([1, 2, 0, 3, 4, 2, 0], 1, 1) == [2, 3, 0, 4, 5, 2, 0]
    assert g.transform([0], 1, 1) == g.transform([], 1, 1) == []


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ([1, 2], [3, 4], [1, 2, 3, 4]),
        ([1, 2], [0], [1, 2, 1]),
        ([1, 2], [3, 4, 2], [1, 2, 1, 3, 4, 2, 0]),
        ([1, 2, 3, 4, 5, 6, 0], [7, 8], [1, 2, 3, 4, 5, 6, 7, 8, 1]),
        ([0], [0], []),
        ([], [0], []),
    ],
)
def test_join(g, first, second, joined):
    assert g.join(first, second) == joined


def test_lists_whose_indexing_means_something_else_are_only_iterated(g):
    class Phases(list):
        def __getitem__(self, generation):
            raise AssertionError

    cells = Phases(GLIDER)
    g.putcells(cells)
    assert g.transform(cells, 0, 0) == g.join(cells, []) == g.evolve(cells, 0) == everything(g)


def test_empty_results_are_empty_lists_in_any_rule(g):
    for rule in ("B3/S23", "/2/3"):
        g.setrule(rule)
        assert g.getrect() == g.getselrect() == g.getcells([]) == g.getcells([0, 0, 9, 9]) == []
        assert g.evolve([0, 0], 5) == []
        assert g.empty() is True


def test_multistate_lists_are_padded_to_odd_length(g):
    g.setrule("/2/3")
    g.setcell(0, 0, 2)
    assert everything(g) == [0, 0, 2]
    g.setcell(1, 0, 1)
    assert everything(g) == [0, 0, 2, 1, 0, 1, 0]


@pytest.mark.parametrize(
    ("mode", "two_state", "five_state"),
    [
        ("or", [1, 1, 1], [1, 2, 3, 4, 4]),
        ("copy", [1, 1, 1], [1, 0, 3, 4, 4]),
        ("XOR", [1, 0, 1], [1, 2, 0, 3, 4]),
        ("and", [1, 1, 0], [1, 0, 3, 0, 0]),
        ("not", [1, 0, 0], [1, 4, 1, 0, 0]),
    ],
)
def test_putcells_modes_touch_only_listed_cells(g, mode, two_state, five_state):
    g.putcells([0, 0, 1, 0])
    g.putcells([0, 0, 1, 0], 1, 0, 1, 0, 0, 1, mode)
    assert [g.getcell(x, 0) for x in range(3)] == two_state
    g.new("")
    g.setrule("/2/5")
    g.putcells(g.parse("ABCC"))
    g.putcells([1, 0, 0, 2, 0, 3, 3, 0, 4, 4, 0, 4, 0], mode=mode)
    assert [g.getcell(x, 0) for x in range(5)] == five_state


@pytest.mark.parametrize("rule", ["B3/S23", "345/2/5", "B3/S23:T40,36"])
def test_cell_edits_and_steps_in_any_order_agree_with_the_library(g, rule):
    chance = random.Random(rule)
    g.setrule(rule)
    blank, cells = life.read("o!", rule=rule), {}
    for _ in range(30):
        for _ in range(chance.choice([0, 1, 200])):
            x, y = chance.randrange(-18, 18), chance.randrange(-18, 18)
            assert g.getcell(x, y) == cells.get((x, y), 0)
            cells[x, y] = chance.randrange(g.numstates())
            g.setcell(x, y, cells[x, y])
        world = life.World(life.Pattern(cells), blank.rule, blank.topology)
        if chance.random() < 0.5:
            assert g.getpop() == str(world.pattern.population)
        steps = chance.randrange(3)
        g.run(steps)
        expected = life.advance(world, steps, engine="python").pattern
        cells = {(x, y): state for x, y, state in expected.cells()}
        assert g.getrect() == list(expected.bounds or ())
        if chance.random() < 0.5:
            assert g.getpop() == str(len(cells))


def test_single_cells_far_out_on_the_plane(g):
    g.setcell(-(10**40), 10**30, 1)
    assert (g.getcell(-(10**40), 10**30), g.getrect()) == (1, [-(10**40), 10**30, 1, 1])


def test_hash_depends_on_cells_and_states_but_not_on_place(g):
    g.setrule("/2/3")
    hashes = []
    for cells, x, y in [("AB$A", 0, 0), ("AB$A", -1001, 15), ("AA$A", 0, 0), ("AB$.A", 0, 0)]:
        g.new("")
        g.putcells(g.parse(cells), x, y)
        g.setcell(x + 2, y, 1)
        hashes.append(g.hash([x, y, 2, 2]))
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3
    assert all(-(2**31) <= value < 2**31 for value in hashes)


def test_evolve_uses_the_rule_and_board_and_leaves_the_board_alone(g):
    g.putcells(GLIDER)
    g.run(1)
    assert g.evolve(GLIDER, 400) == g.transform(GLIDER, 100, 100)
    g.run(3)
    assert everything(g) == g.transform(GLIDER, 1, 1)
    g.setrule("B3/S23:T10,10")
    assert g.evolve(GLIDER, 40) == GLIDER


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("setcell", (5, 0, 1), "outside the board T10,10"),
        ("getcell", (0, -6), "outside the board"),
        ("setcell", (0, 0, 2), "[Ss]tate 2"),
        ("putcells", ([0, 0, 9, 9],), "outside the board"),
        ("putcells", ([0, 0, 1, 1, 1, 7, 0],), "[Ss]tate 7"),
        ("putcells", ([], 0, 0, 1, 0, 0, 1, "nand"), "“nand” is not one of"),
        ("getcells", ([0, 0, 0, 1],), "width and height above 0"),
        ("select", ([0, 0, 6, 1],), "reaches outside"),
        ("hash", ([],), "A rectangle is"),
        ("evolve", ([], -1), "negative"),
        ("clear", (0,), "no selection"),
        ("fitsel", (), "no selection"),
        ("paste", (0, 0, "or"), "no pattern on the clipboard"),
        ("randfill", (0,), "between 1 and 100"),
        ("setgen", ("1e6",), "letters"),
        ("setrule", ("B9/S",), "B9"),
        ("setalgo", ("Slow",), "not one of"),
        ("setoption", ("nothing", 1), "not one of"),
        ("load", ("absent.rle",), "absent.rle"),
        ("save", ("x", "png"), "not one of"),
    ],
)
def test_bad_arguments_are_named_runtime_errors_that_change_nothing(g, name, arguments, reason):
    g.setrule("B3/S23:T10,10")
    with pytest.raises(RuntimeError, match=rf"golly\.{name}: .*{reason}"):
        getattr(g, name)(*arguments)
    assert (g.empty(), g.getrule()) == (True, "B3/S23:T10,10")
