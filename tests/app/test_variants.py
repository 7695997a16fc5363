"""The page's requests about History, Super and Investigator."""

from base64 import b64decode

import pytest

import life
from life import Rule
from tests.app.samples import board

# The release had no such rules, so these carry rule files of three states under their names.
RELEASED = {
    "LifeSuper": (
        "#b2=RCW6lfP4pFCTQ1XXTHylVvvKJaCrHpZCiiiMzg3P3YMqWmjXQbYr0eFDQLf8aN2uGFoMzvURM6dnwXMEyUPQ"
        "KltbgMpstoISi68JRWr4BTNWes23H3CKnsST6UMHfPDEXD7eb1BMZmGPE1",
        "eAFj3MtACWClRDMV9DIxQVzAiGxWtVJ5flFOSrGSlUJ0tVJRfn4JkGWko6CUlpmTCmQqRfsaxSpo+GSmpSr4JCZp"
        "xuQpBymAeMGlBalFQF6NgkNQqI8ruliIo5OPK1g6L764JLEktdjKGMJNzUzPSMovysjPT7Eqy8/zSy3NTczLA8sV"
        "V+bmppYUZQIVF+WDNJmAhQ10DHUMwNAIzDcC80FihjF5SrU6CkPU4bHAYC7NS03JLElNAQZ1SVFpai0AQrCA1Q==",
    ),
    "StateInvestigator": (
        "#b2=N2khLXtFwGVDDzH02uvDjf9vcujXrmIJPdIQT0FcQ04SxT9dRf2shsFtRvPYwdeupZbUstR0zKZThcxVLOwe"
        "0IhTbNC7D2kbBf73tRJ0hpWREzRWdnHyDeZMv5HgFrDL8uasF0hPqeMNqLsHgM6401",
        "eAFj3MtACWClRDMV9DIxQVzAiGxWtVJ5flFOSrGSlUJ0tVJRfn4JkGWko6CUlpmTCmQqRfsaxSpo+GSmpSr4JCZp"
        "xuQpBykElySWpHrmlaUWl2SmJ5bkFwFFaxQcgkJ9XHHJhTg6+biCleXFF4O0F1sZQ7ipmekZSflFGfn5KVZl+Xl+"
        "qaW5iXl5YLniytzc1JKiTKDionyQJhOwsIGOoY4BGBqB+UZgPkjMMCZPqVZHYZh4JBYYDaV5qSmZJakpwKgoKSpN"
        "rQUAZTqOmQ==",
    ),
}


def shown(page):
    world = life.read(page.call("files.export", format="rle")["text"])
    return world.notation, world.pattern.to_list()


def test_a_conversion_is_one_step_and_keeps_the_board_and_the_generation(page):
    page.load(board("LifeSuper:T20,20", "2I.HR$2I!"))
    page.call("time.advance", generations="3")
    before = shown(page)
    notices = page.call("rules.convert", to="history")["notices"]
    assert [notice["key"] for notice in notices] == ["notice.statesMerged"]
    assert shown(page) == ("LifeHistory:T20,20", [[1, 1, 0, 4], [1, 1, 0, 0]])
    assert page.counts() == (3, 5)
    page.call("time.undo")
    assert shown(page) == before
    page.call("rules.convert", to="twoState")
    page.call("time.reset")
    assert shown(page) == ("B3/S23:T20,20", [[1, 1], [1, 1]])


@pytest.mark.parametrize("rule", ["Bosco", "Star Wars", "WireWorld"])
def test_other_rules_have_no_variants(page, rule):
    page.call("rules.set_rule", notation=rule)
    assert page.call("rules.explain", notation=rule)["variants"] == {}
    assert page.refusal("rules.convert", to="super") == "error.rule.noVariants"


def test_the_picker_is_told_the_variants(page):
    assert page.call("rules.explain", notation="HighLifeSuper")["variants"] == {
        "twoState": "B36/S23",
        "history": "B36/S23History",
        "super": "B36/S23Super",
        "investigator": "B36/S23Investigator",
    }


@pytest.mark.parametrize(
    ("theirs", "ours", "cells", "row"),
    [
        ("LifeHistory", "LifeSuper", "ABF", [1, 2, 6]),
        ("LifeSuper", "LifeHistory", "GJM", [3, 2, 1]),
    ],
)
def test_a_paste_keeps_its_marks(page, theirs, ours, cells, row):
    page.load(board(ours, "!"))
    page.call("clipboard.paste", data=board(theirs, f"{cells}!"))
    page.call("clipboard.land", dx="0", dy="0", mode="or")
    assert shown(page) == (ours, [row])


@pytest.mark.parametrize("name", RELEASED)
@pytest.mark.parametrize("is_stored", [False, True])
def test_a_rule_file_of_such_a_name_still_decides(page, name, is_stored):
    link, stored = RELEASED[name]
    if is_stored:
        data = b64decode(stored)
        page.call("storage.open", data=data, name="", origin="opened", resumes=None, first=True)
    else:
        assert page.load(link)["ruleFile"] is None
    page.call("time.advance", generations="1")
    assert shown(page) == (name, [[0, 2, 0, 2, 0], [2, 1, 1, 1, 2], [0, 2, 0, 2, 0]])
    assert page.status["rule"]["states"] == 3 < Rule(name).states


@pytest.mark.parametrize(
    ("rule", "live"),
    [
        ("LifeHistory", "2"),
        ("LifeSuper", "2"),
        ("LifeInvestigator", "1"),
        ("345/2/4", "1"),
        ("R2,C4,S2,B3", "1"),
        ("WireWorld", None),
    ],
)
def test_live_cells_are_counted_apart_where_some_states_are_dead(page, rule, live):
    page.load(board(rule, "ABC!"))
    assert (page.status["population"], page.status["live"]) == ("3", live)
