"""What Why? says has just happened to a cell."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import life
from life.app import past
from tests.app.page import Page, left, wire
from tests.engines.worlds import worlds

EXERCISE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
BLINKER = "#CXRLE Pos=-1,0\nx = 3, y = 1\n3o!"


def last_step(page, x, y):
    """As the page asks."""
    cell = {"x": str(x), "y": str(y)}
    if page.call("why.cell", **cell)["mayRecall"]:
        page.call("why.recall")
    return page.call("why.cell", **cell)["lastStep"]


def told(page, x, y):
    step = last_step(page, x, y)
    return step and (step["overruledBy"] or (step["event"], step["reason"]["count"]))


def advance(page, generations=1):
    page.call("time.advance", generations=str(generations))


def toggle(page, x, y):
    page.call("edit.draw", stroke=x + 99 * y, path=[[str(x), str(y)]], state=1, toggle=True)


def test_the_exercises_step_is_told_with_the_counts_that_it_had(page):
    page.load(EXERCISE)
    assert told(page, 0, -2) is None
    advance(page)
    assert not page.call("why.cell", x="0", y="-2")["mayRecall"]
    cells = [(0, -2), (-1, -1), (1, -1), (0, -1)]
    expected = [("lonely", 1), ("born", 3), ("survived", 3), ("stayedDead", 5)]
    assert [told(page, *cell) for cell in cells] == expected


@pytest.mark.parametrize(
    ("rule", "cells", "event"),
    [
        ("B3/S23", "3o$2o!", "crowded"),
        ("B3/S24", "3o$bo!", "died"),
        ("B2/S", "$bo!", "died"),
        ("B2-a/S2-a", "2o$bo!", "died"),
        ("345/2/4", "$.A!", "lonely"),
        ("345/2/4", "$.B!", "changed"),
        ("LifeHistory", "F2A$.A!", "died"),
        ("LifeHistory", "$.B!", "stayed"),
        ("R2,C0,M0,S2..3,B3..3,NM", "3o$3o!", "crowded"),
        ("B03/S23", "$bo!", "stayed"),
        ("B03/S23", "2o$bo!", "changed"),
        ("WireWorld", "$.A!", "changed"),
    ],
)
def test_a_death_is_put_down_to_the_count_only_where_that_is_so(page, rule, cells, event):
    page.load(f"#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = {rule}\n{cells}")
    advance(page)
    assert last_step(page, 0, 0)["event"] == event


@settings(max_examples=25)
@given(worlds(), st.integers(1, 4))
def test_it_is_what_was_foretold_in_any_rule_and_across_any_edge(world, jump):
    near = world.topology.rect.overlap(life.Rect(-30, -30, 60, 60))
    xs, ys = range(near.x, near.right), range(near.y, near.bottom)
    cells = [
        (xs[0], ys[0]),
        (xs[-1], ys[-1]),
        *zip(*(random.Random(jump).choices(it, k=6) for it in (xs, ys)), strict=True),
    ]
    page = Page()
    page.load(life.share_link(life.advance(world, jump - 1, engine="python")))
    foretold = [page.call("why.cell", x=str(x), y=str(y))["reason"] for x, y in cells]
    page.load(life.share_link(world))
    advance(page, jump)
    for cell, reason in zip(cells, foretold, strict=True):
        step = last_step(page, *cell)
        assert step["overruledBy"] is None
        assert step["reason"].items() <= reason.items()


def test_jumps_seeks_and_undo(page):
    page.load(BLINKER)
    advance(page, 10**9 + 1)
    assert last_step(page, 1, 0)["generation"] == str(10**9)
    assert told(page, 1, 0) == ("lonely", 1)
    page.call("time.go", to="500")
    assert told(page, 1, 0) == ("born", 3)
    page.call("time.undo")
    assert told(page, 1, 0) == ("lonely", 1)
    page.call("time.reset")
    assert told(page, 1, 0) is None


def test_an_edited_cell_was_not_born_and_did_not_die(page):
    page.load(BLINKER)
    advance(page, 5)
    toggle(page, 0, 1)
    toggle(page, 1, 1)
    assert [told(page, *it) for it in ((0, 1), (1, 1), (1, 0))] == ["edit", "edit", ("lonely", 1)]
    advance(page)
    assert told(page, 1, 1) == ("lonely", 1)
    page.call("time.go", to="5")
    assert told(page, 1, 1) == "edit"

    later = page.reloaded()
    assert [told(later, *it) for it in ((1, 1), (1, 0))] == ["edit", ("lonely", 1)]


def test_a_cleared_selection_did_not_die(page):
    page.load(BLINKER)
    advance(page)
    page.call("selection.set", box=wire(0, 0, 1, 1))
    page.call("selection.clear", outside=False)
    assert (told(page, 0, 0), told(page, 0, 1)) == ("edit", ("born", 3))


def test_a_cell_that_the_patterns_script_pasted_was_not_born(page):
    page.load("x = 3, y = 1\n3o!\n#C [[ PASTET 2 PASTE o! 9 9 ]]")
    advance(page, 2)
    cells = life.read(page.call("files.export", format="rle")["text"]).pattern
    assert told(page, *max(cells)) == "paste"


def test_nothing_is_told_of_a_step_that_is_not_on_record(page):
    page.load(BLINKER)
    advance(page, 3)
    page.call("rules.set_rule", notation="B36/S23")
    assert told(page, 0, 1) is None

    advance(page)
    page.load(page.call("files.export", format="rle")["text"])
    assert told(page, 0, 1) is None


def test_nothing_is_told_of_a_scripts_last_step(page):
    page.load(BLINKER)
    advance(page)
    page.call("script.board")
    result = life.World(life.Pattern([(5, 5)]), generation=2)
    page.call("script.finish", boards=[left(result)], front=0)
    assert (page.counts(), told(page, 5, 5)) == ((2, 1), None)


def test_each_tab_has_its_own_past(page):
    page.load(BLINKER)
    advance(page, 7)
    page.call("layers.add")
    page.load("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!")
    advance(page, 7)
    assert told(page, 1, 0) == ("survived", 3)
    page.call("layers.switch", key=page.status["layers"][0]["key"])
    assert told(page, 1, 0) == ("lonely", 1)


def test_play_pays_nothing_for_it(page):
    page.load(BLINKER)
    advance(page, 9)
    page.call("play")
    answer = page.call("why.cell", x="1", y="0")
    assert (answer["lastStep"], answer["mayRecall"]) == (None, False)
    page.call("pause")
    assert page.call("why.cell", x="1", y="0", known=answer["stamp"])["mayRecall"]


def test_a_replay_that_costs_too_much_is_given_up(page, monkeypatch):
    monkeypatch.setattr(past, "_REPLAY", past._REPLAY._replace(seconds=0))
    page.load(BLINKER)
    advance(page, 9)
    assert told(page, 1, 0) is None
