"""What the release stored and shared opens whole. tests/e2e/test_release.py has the page's part."""

import json
from base64 import b64decode

import pytest

import life
from life import Pattern, Rect
from life.app import packing
from life.lesson import links
from life.scripting import bundle
from life.tasks import finish
from tests.storage.samples import LINKS, RELEASE, shelf

GLIDER = {(-2, -2): 1, (-1, -1): 1, (-3, 0): 1, (-2, 0): 1, (-1, 0): 1}
GLIDER_AT_8 = {(x + 2, y + 2): 1 for x, y in GLIDER}
COMET_AT_3 = {(0, 0): 2, (1, 0): 2, (2, 0): 2, (3, 0): 1}
DRAWN = {(-2, -2): 1, (-1, -2): 1, (2, 1): 1}
BY_HAND = {(-2, -2): 1, (-1, -2): 1, (0, -2): 1, (-2, -1): 1}
FAR = {(2**70, -5): 1, (2**70 + 1, -5): 2, (2**70 + 2, -5): 3, (2**70 + 1, -4): 1}


def facts(world):
    cells = {(x, y): state for x, y, state in world.pattern.cells()}
    return world.name, world.notation, world.generation, cells


def stored_board(name, kind):
    cards = shelf("board-cards")
    [key] = [key for key, card in cards.items() if (card["name"], card["kind"]) == (name, kind)]
    return finish(packing.unpack(b64decode(shelf("board-cells")[key]["$ArrayBuffer"])))


@pytest.mark.parametrize(
    ("name", "kind", "notation", "generation", "cells", "first_cells", "comments"),
    [
        ("Планер", "kept", "B36/S23:T40,30", 8, GLIDER_AT_8, GLIDER, ("Ходит по тору",)),
        ("Планер", "edited", "B36/S23:T40,30", 8, GLIDER_AT_8, GLIDER, ("Ходит по тору",)),
        ("Comet", "opened", "Drift", 3, COMET_AT_3, {(0, 0): 1}, ()),
        ("Drawn", "edited", "B3/S23:P5,4", 0, DRAWN, DRAWN, ()),
        ("By hand", "linked", "B2/S:P5,4", 0, BY_HAND, BY_HAND, ()),
    ],
)
def test_a_board_and_its_start(name, kind, notation, generation, cells, first_cells, comments):
    saved = stored_board(name, kind)
    assert facts(saved.world) == (name, notation, generation, cells)
    assert facts(saved.start) == (name, notation, 0, first_cells)
    assert saved.world.comments == comments


def test_a_board_that_a_closing_page_left_unwritten():
    [text] = [text for key, text in RELEASE["localStorage"].items() if ":unwritten:" in key]
    saved = finish(packing.unpack(b64decode(json.loads(text)["cells"])))
    assert facts(saved.world) == ("By hand", "B2/S:P5,4", 0, BY_HAND | {(2, 1): 1})


def test_a_rule_file_runs_from_its_shelf_a_board_and_a_link():
    rule = life.Rule.from_text(shelf("rule-files")["Drift"])
    from_shelf = life.World(Pattern(COMET_AT_3), rule)
    for world in from_shelf, stored_board("Comet", "opened").world, life.read(f"#{LINKS['b2']}"):
        assert life.advance(world, 1).pattern == Pattern(COMET_AT_3 | {(3, 0): 2, (4, 0): 1})


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("b1", ("Планер", "B36/S23:T40,30", 8, GLIDER_AT_8)),
        ("e1", ("Планер", "B36/S23:T40,30", 8, GLIDER_AT_8)),
        ("b1 states", ("Far", "345/2/4", 10**20, FAR)),
        ("b2", ("Comet", "Drift", 3, COMET_AT_3)),
        ("rle", ("By hand", "B2/S:P5,4", 0, BY_HAND)),
    ],
)
def test_a_link_to_a_board(form, expected):
    assert facts(life.read(f"https://example.org/#{LINKS[form]}")) == expected


def test_a_link_to_a_tree():
    """A block in each 8 × 8 square of a square of 2^22."""
    world = life.read(f"#{LINKS['b1 tree']}")
    assert (world.name, world.pattern.population) == ("Blocks", 4 * 4**19)
    assert world.pattern.bounds == Rect(-(2**21), 1 - 2**21, 2**22 - 6, 2**22 - 6)


def test_a_link_to_the_lesson():
    link = links.read(LINKS["learn"])
    assert (link.page, link.at) == ("walkthrough", "cell.0.2")
    assert link.board == [[1, 1, 0], [0, 1, 1], [0, 1, 0]]


def test_a_link_to_a_script_and_its_module():
    assert list(bundle.read_link(LINKS["py1"]).items()) == [
        ("привет.py", "from answer import ANSWER\n\nprint('Ответ', ANSWER)\n"),
        ("answer.py", "ANSWER = 6 * 7\n"),
    ]
