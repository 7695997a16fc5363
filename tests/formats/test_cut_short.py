"""A file that is cut short, or has no cells, says so. An empty board that is meant does not."""

from dataclasses import replace

import pytest

import life
from life import LifeError, LifeWarning, Pattern, Rule, Topology, World
from life.formats import reading
from tests.formats.helpers import notices, opened, refusal

SHIP = replace(life.read("bo2bo$o$o3bo$4o!"), name="Ship", comments=("It flies", "west"))


@pytest.mark.parametrize("name", ["rle", "mc"])
def test_no_beginning_of_a_file_passes_for_the_whole(name):
    text = life.write(SHIP, name)
    # Macrocell's first nodes are a pattern in themselves, with nothing to show that more was due.
    last = text.index("!") if name == "rle" else text.index("$")
    for end in range(1, last + 1):
        try:
            result = opened(text[:end])
        except LifeError:
            continue
        assert notices(result) or text[:end].strip() in life.write(World(), "mc"), text[:end]
        assert refusal(reading.check_whole, result)[0].startswith("doubt.")


@pytest.mark.parametrize(
    "text",
    ["[M2]", "[M2] (golly 4.2)\n#R B3/S23\n#C It fli", "[M2]\n*$\n.*$\n4 1 0 0 1", "[M2]\n*$.*"],
)
def test_macrocell_cut_within_a_line_is_refused(text):
    assert refusal(opened, text)[0] == "macrocell.truncated"


@pytest.mark.parametrize(
    "text",
    [
        "[M2] (golly 4.2)\n#R B3/S23\n",
        "[M2] (Life Lab)\n#R B3/S23\n#C [[ GRID ]]\n",
        "#Life 1.06\n",
        "#Life 1.05\n#D It flies\n#P 0 0\n",
        "#MCell 4.20\n#RULE 23/3\n",
        "x = 3, y = 3\n!",
        "xp2_0",
    ],
)
def test_a_file_with_no_cells_is_warned_of(text):
    with pytest.warns(LifeWarning, match="no live cells"):
        assert not life.read(text).pattern
    assert refusal(reading.check_whole, opened(text))[0] == "doubt.noCells"


@pytest.mark.parametrize("name", ["rle", "mc", "cells", "matrix"])
@pytest.mark.parametrize(("board", "title"), [("", ""), ("T40,30", "Blank")])
def test_an_empty_export_opens_without_a_warning_but_not_unasked(name, board, title):
    result = opened(life.write(World(Pattern(), Rule("B36/S23"), Topology(board), 0, title), name))
    assert (result.world.pattern, notices(result)) == (Pattern(), [])
    assert refusal(reading.check_whole, result)[0] == "doubt.noCells"


@pytest.mark.parametrize(
    "text",
    [
        life.share_link(World()),
        'x = 1, y = 1\n!\n[[ LABEL 0 0 4 "Draw here" ]]',
        "x = 0, y = 0\n!\n[[ PASTET 5 PASTE 3o! ]]",
        "x = 3, y = 3\nbo$2bo$3o",
        "bo$2bo$3o",
    ],
)
def test_what_is_plainly_whole_is_not_doubted(text):
    result = opened(text)
    reading.check_whole(result)
    assert notices(result) == []
