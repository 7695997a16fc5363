import gzip
from dataclasses import replace

import pytest
from hypothesis import given

import life
from life import LifeWarning, Pattern, Rect, Rule, Topology, World
from life.formats import writing
from tests.formats.helpers import GLIDER, opened, refusal, shape, worlds

SAMPLES = {
    "rle": "#N Планер\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
    "cells": "!Name: Планер\n!Rule: B36/S23\n.O\n..O\nOOO\n",
    "lif": "#Life 1.05\n#D Name: Планер\n#R 23/36\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
    "mc": "[M2] (golly)\n#R B36/S23\n#N Планер\n.*$..*$***$\n4 0 0 0 1\n",
    "mcell": "#MCell 4.20\n#N Планер\n#RULE 23/36\n#L .A$..\n#L A$3A\n",
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_line_end_and_gzip(name, encoding):
    for line_end in ("\n", "\r\n", "\r", "\r\r\n"):
        data = SAMPLES[name].replace("\n", line_end).encode(encoding)
        for source in (data, gzip.compress(data)):
            world, found_format, *_ = opened(source)
            assert (found_format, world.name, world.notation) == (name, "Планер", "B36/S23")
            assert shape(world.pattern) == GLIDER


def test_a_latin_1_comment():
    assert life.read("#C café\n3o!".encode("latin-1")).comments == ("café",)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("o3$o!", [(0, 0, 1), (0, 3, 1)]),
        ("1\n2b\no!", [(12, 0, 1)]),
        (
            "x = 1, y = 1, rule = /2/256\nA.X$pAyO!",
            [(0, 0, 1), (2, 0, 24), (0, 1, 25), (1, 1, 255)],
        ),
        ("#CXRLE Pos=-5,7\nx = 2, y = 1\nbo!", [(-4, 7, 1)]),
        (f"{10**80}bo!", [(10**80, 0, 1)]),
        ("x = 3, y = 5, rule = B3/S23:T10,10\no!", [(-1, -2, 1)]),
        ("x = 0, y = 5, rule = B3/S23:T10,10\no!", [(-5, -5, 1)]),
        ("x = 11, y = 5, rule = B3/S23:T10,10\no!", [(-5, -5, 1)]),
        ("x = 0, y = 0\n!", []),
        ("!c\n*\n\n.O", [(0, 0, 1), (1, 2, 1)]),
        ("#Life 1.05\n#P -2 3\n.*\n#P\n*", [(0, 0, 1), (-1, 3, 1)]),
        ("#Life 1.06\n5 -1\n-2 +3\n5 -1", [(5, -1, 1), (-2, 3, 1)]),
        ("[M2]\n*$\n4 0 0 0 1", [(0, 1, 1)]),
        ("[M2]\n#R /2/3\n1 2 0 0 1", [(-1, 0, 2), (0, 1, 1)]),
        ("#MCell\n#RULE /2/256\n#L aA.jO", [(0, 0, 25), (2, 0, 255)]),
        ("#MCell\n#BOARD 10x7\n#L AA", [(-1, 0, 1), (0, 0, 1)]),
        ("#MCell\n#BOARD 10x7\n#L $.A", [(1, 1, 1)]),
        ("xp2_1w1z1y01", [(0, 0, 1), (3, 0, 1), (0, 5, 1), (5, 5, 1)]),
        ("[]", []),
    ],
)
def test_cells_lie_where_golly_puts_them(text, cells):
    assert list(life.read(text).pattern.cells()) == cells


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("#r 23/36\n3o!", "B36/S23"),
        ("#R 23/36\n3o!", "B36/S23"),
        ("#R 10 -5\n3o!", "B3/S23"),
        ("#r 23/36\nx = 3, y = 1, rule = Seeds\n3o!", "B2/S"),
        ("x = 3, y = 1,\nrule = Day & Night\n3o!", "B3678/S34678"),
        ("x=3,y=1,rule=b3s23:t9\n3o!", "B3/S23:T9,9"),
        ("Hi\n#r 23/36\nbo$2bo$3o!", "B36/S23"),
        ("#MCell\n#RULE 345/2/4\n#BOARD 8x6\n#WRAP 1\n#L A", "345/2/4:T8,6"),
        ("#MCell\n#GOLLY B2/S34H\n#RULE 1/1\n#BOARD 8x6\n#WRAP 0\n#L A", "B2/S34H:P8,6"),
        ("xs4_33/b36s23", "B36/S23"),
        ("[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]", "B3/S23:P3,4"),
    ],
)
def test_the_rule_and_board(text, notation):
    assert opened(text).world.notation == notation


@pytest.mark.parametrize(
    ("rule", "notation"), [("Seeds", "B2/S:T9,9"), ("Seeds:", "B2/S"), ("Seeds:P5", "B2/S:P5,5")]
)
def test_a_given_rule_replaces_even_an_unknown_one(rule, notation):
    assert life.read("x = 3, y = 1, rule = Odd:T9,9\n3o!", rule=rule).notation == notation


def test_the_library_warns_of_cells_left_outside():
    with pytest.warns(LifeWarning, match="outside the board: 7"):
        assert life.read("x = 0, y = 0, rule = Life:P3,3\n10o!").pattern.population == 3


@pytest.mark.parametrize("name", ["rle", "mc"])
@given(world=worlds())
def test_what_we_write_we_read_back_unchanged(name, world):
    assert life.read(life.write(world, name)) == world


@given(worlds())
def test_plaintext_keeps_the_shape_rule_and_board(world):
    rule = world.rule if world.rule.states == 2 else Rule()
    world = replace(world, pattern=Pattern(world.pattern), rule=rule)
    again = life.read(life.write(world, "cells"))
    assert (shape(again.pattern), again.notation) == (shape(world.pattern), world.notation)


def test_a_pattern_too_populous_to_list_goes_through_macrocell():
    pattern = Pattern([(0, 0), (3, 1)])
    for level in range(2, 42):
        pattern |= pattern.shift(2**level, 0)
    assert life.read(life.write(World(pattern), "mc")).pattern == pattern
    assert refusal(life.write, World(pattern), "rle")[0] == "export.tooManyCells"


def test_long_rle_is_folded_between_runs():
    pattern = Pattern({(x * x, x % 3): 25 + x for x in range(200)})
    text = life.write(World(pattern, Rule("/2/256")))
    assert all(
        len(line) <= 70 and line[-1] not in "0123456789pqrstuvwxy" for line in text.split()[9:]
    )
    assert life.read(text).pattern == pattern


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rle", "#CXRLE Pos=-1,-2\nx = 3, y = 3, rule = B3/S23:P3,4\nbo$2bo$3o!\n"),
        ("cells", "!Rule: B3/S23:P3,4\n.O.\n..O\nOOO\n...\n"),
        ("matrix", "[[0,1,0],\n [0,0,1],\n [1,1,1],\n [0,0,0]]\n"),
        ("csv", "0,1,0\n0,0,1\n1,1,1\n0,0,0\n"),
    ],
)
def test_exports_of_a_board(name, text):
    world = World(Pattern(GLIDER).shift(-1, -2), topology=Topology("P3,4"))
    assert life.write(world, name) == text
    assert life.read(text) == world


@pytest.mark.parametrize(
    ("world", "name", "key"),
    [
        (World(), "gif", "export.format"),
        (World(Pattern({(0, 0): 2}), Rule("/2/3")), "cells", "export.twoStatesOnly"),
        (World(Pattern({(0, 0): 2})), "rle", "state.range"),
        (World(Pattern([(9, 9)]), topology=Topology("P3,3")), "rle", "board.outside"),
    ],
)
def test_refused_exports(world, name, key):
    assert refusal(life.write, world, name)[0] == key


def test_a_run_across_many_leaves():
    pattern = life.read("x = 0, y = 0, rule = /2/256\n7.40000yO$40000pA!").pattern
    assert (pattern.population, pattern.bounds) == (80_000, Rect(0, 0, 40_007, 2))
    assert [pattern[x, y] for x in (6, 20_000, 40_006) for y in (0, 1)] == [0, 25, 255, 25, 255, 0]


@pytest.mark.parametrize(
    ("text", "names_rule", "names_board"),
    [
        ("bo$2bo$3o!", False, False),
        ("x = 3, y = 1\n3o!", False, False),
        ("x = 3, y = 1, rule = B3/S23\n3o!", True, False),
        ("x = 3, y = 1, rule = B3/S23:T9,9\n3o!", True, True),
        (".O\nOO", False, False),
        ("!Rule: B36/S23\n.O\nOO", True, False),
        ("[M2]\n.*$\n4 0 0 0 1", False, False),
        ("xq4_153", False, False),
        ("xq4_153/b36s23", True, False),
        ("[[0,1],[1,1]]", False, True),
        ("#rle=3o!", False, False),
        ("#rle=3o!&rule=B36/S23:T9,9", True, True),
        (life.share_link(Pattern(GLIDER)), True, True),
    ],
)
def test_a_reading_says_what_the_text_itself_named(text, names_rule, names_board):
    for given_rule in (None, "B2/S:T20,20"):
        result = opened(text, given_rule)
        assert (result.names_rule, result.names_board) == (names_rule, names_board)


@pytest.mark.parametrize("name", writing.WRITERS)
@pytest.mark.parametrize("notation", ["Life:P9,8", "B36/S23:P9,8", "Life:T9,8", "Life:P0,8"])
@pytest.mark.parametrize("generation", [0, 7])
def test_a_format_says_what_it_drops(name, notation, generation):
    world = replace(life.read("#CXRLE Pos=0,1\n3o!", rule=notation), generation=generation)
    back = life.read(life.write(world, name))
    lost = {
        "notice.ruleNotKept": back.rule != world.rule,
        "notice.boardNotKept": back.topology != world.topology,
        "notice.positionNotKept": back.topology == world.topology and back.pattern.bounds.y != 1,
        "notice.generationNotKept": back.generation != generation,
    }
    assert [notice.key for notice in writing.dropped(world, name)] == [*filter(lost.get, lost)]
