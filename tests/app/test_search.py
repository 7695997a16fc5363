"""The search's ops, as the page relays them between two workers, and the rule dialog's."""

import json

import pytest

import life
from life.soups.results import to_json
from tests.app.page import Page


def searched(page, soups, seed="a"):
    helper, finds = Page(), None
    begun = page.call("search.begin", symmetry="C1", seed=seed)
    page.call("search.open", data=begun["results"], goal=soups, workers=1)
    while batch := page.call("search.next", finds=finds):
        finds = helper.call("search.run", batch=batch)
    return page.call("search.standing")


def test_the_page_finds_what_the_library_does_and_leaves_the_board_alone(page):
    page.load("x = 3, y = 1, rule = B36/S23:T9,9\n3o!")
    before, expected = page.status, life.search(50, rule="B36/S23", seed="a")
    standing = searched(page, 50)
    assert standing["results"] == to_json(expected)
    assert [count for _, count in standing["counts"]] == sorted(expected.objects.values())
    page.call("pause")
    assert page.status == before


def test_a_row_gives_its_object_and_its_soups(page):
    searched(page, 50)
    (row,) = page.call("search.rows", codes=["xq4_6frc"])
    assert (row["period"], row["speed"], row["count"]) == (4, "c/2 orthogonal", 1)
    ship = life.read(page.call("search.object_text", code="xq4_6frc", name="Корабль"))
    assert (ship.name, life.identify(ship).apgcode) == ("Корабль", "xq4_6frc")
    assert page.call("search.samples", code="xq4_6frc") == ["a47"]
    soup = life.read(page.call("search.soup_text", seed="a47", name=""))
    assert soup == life.soup("a47")


def test_a_link_begins_the_same_search(page):
    standing = searched(page, 20)
    begun = Page().call("search.follow", data=page.call("search.link"))
    assert (json.loads(begun["results"])["seed"], begun["goal"]) == ("a", standing["soups"])


def test_a_rule_that_explodes_leaves_the_last_search_open(page):
    standing = searched(page, 5)
    page.load("x = 1, y = 1, rule = B2/S\no!")
    assert page.refusal("search.begin", symmetry="C1", seed=None) == "error.search.explodes"
    assert page.call("search.standing") == standing


@pytest.mark.parametrize(
    ("rule", "half", "count", "letter", "expected"),
    [
        ("B3/S23", "survival", 2, "i", "B3/S2-i3"),
        ("B3/S2-i3", "survival", 2, "i", "B3/S23"),
        ("LifeHistory", "birth", 4, "c", "B34c/S23History"),
        ("B2/S34H", "birth", 2, "p", "B2-p/S34H"),
    ],
)
def test_a_letter_is_switched(page, rule, half, count, letter, expected):
    assert (
        page.call("rules.toggle", notation=rule, half=half, count=count, letter=letter) == expected
    )


@pytest.mark.parametrize(
    ("rule", "letters"), [("B3/S2-i34q", 49), ("B2o/S2m34H", 9), ("B2/S1V", 0)]
)
def test_each_letters_picture_does_what_its_switch_says(page, rule, letters):
    arrangements = page.call("rules.explain", notation=rule)["details"]["arrangements"]
    assert len(arrangements) == letters
    for shown in arrangements:
        square = [[int([x, y] in shown["cells"]) for x in (-1, 0, 1)] for y in (-1, 0, 1)]
        assert sum(map(sum, square)) == shown["count"]
        for square[1][1], half in enumerate(("birth", "survival")):
            assert life.Rule(rule).next_state(square) == shown[half]
            switch = {key: shown[key] for key in ("count", "letter")}
            other = life.Rule(page.call("rules.toggle", notation=rule, half=half, **switch))
            assert other.next_state(square) != shown[half]


@pytest.mark.parametrize("rule", ["B3/S23", "LifeSuper", "345/2/4", "B2/S34H"])
def test_a_nearby_rule_differs_in_one_switch(page, rule):
    nearby = page.call("rules.nearby", notation=rule)
    back = (
        page.call("rules.toggle", notation=nearby, half=half, count=count, letter=letter)
        for half in ("birth", "survival")
        for count, letter in switches(page, nearby)
        if (half, count) != ("birth", 0)
    )
    assert life.Rule(rule).name in back


def switches(page, rule):
    details = page.call("rules.explain", notation=rule)["details"]
    lettered = [(it["count"], it["letter"]) for it in details["arrangements"]]
    counts = set(range(len(details["counts"]["birth"]))) - {count for count, _ in lettered}
    return lettered + [(count, "") for count in counts]
