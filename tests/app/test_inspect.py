from base64 import b64decode

from tests.app.page import wire

R_PENTOMINO = "b2o$2o$bo!"
EXERCISE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!"
)


def test_the_exercise_is_explained_as_it_really_goes(page):
    page.load(EXERCISE)
    # The board's top-left cell is (-1, -2).
    top, right = (page.call("why.cell", x=x, y=y)["reason"] for x, y in (("0", "-2"), ("1", "-1")))
    assert (top["fate"], top["count"], top["edge"]) == ("dies", 1, "wall")
    assert (right["fate"], right["count"]) == ("survives", 3)
    assert page.call("why.cell", x="2", y="0")["reason"] is None

    answer = page.call("why.marks", area=wire(-50, -50, 100, 100), counts=True)
    assert answer["area"] == wire(-1, -2, 3, 4)
    assert list(b64decode(answer["marks"])) == [0, 2, 0, 1, 0, 0, 2, 0, 0, 0, 1, 0]
    assert answer["counts"] == [1, 1, 2, 3, 5, 3, 1, 3, 2, 2, 3, 2]


def test_an_answer_is_sent_again_only_when_it_may_have_changed(page):
    page.load(R_PENTOMINO)
    stamp = page.call("why.cell", x="0", y="0")["stamp"]
    assert page.call("why.cell", x="0", y="0", known=stamp) is None
    page.call("time.advance", generations="1")
    assert page.call("why.cell", x="0", y="0", known=stamp)["reason"]


def test_identifying_leaves_the_board_free(page):
    page.load("bo$3bo$2o2b3o!")
    request = page.send("inspect.identify", effort=1)
    assert "inspect.identify" in page.frame()["background"]
    page.call("time.advance", generations="3")
    assert page.wait(request)["result"]["generation"] == "5206"
    assert page.counts()[0] == 3


def test_a_search_can_be_cancelled_and_begun_again(page):
    page.load(R_PENTOMINO)
    request = page.send("inspect.census", effort=1)
    page.call("cancel", only="inspect.census")
    assert page.wait(request)["error"]["key"] == "error.cancelled"
    assert page.call("inspect.census", effort=1)["total"] == 25


def test_a_selection_is_identified_alone(page):
    page.load("#CXRLE Pos=0,0\nx = 0, y = 0\n3o10b2o$13b2o!")
    page.call("selection.set", box=wire(10, -1, 8, 8))
    assert page.call("inspect.identify", effort=0)["nameKey"] == "library.block.name"


def test_a_large_pattern_waits_to_be_asked(page):
    page.load("2$".join(["2ob" * 40 + "$" + "2ob" * 40] * 20) + "!")
    assert page.call("inspect.identify", effort=0) is None
    assert page.call("inspect.identify", effort=1)["type"] == "still life"


def test_each_object_is_found_where_it_is_now(page):
    page.load(R_PENTOMINO)
    page.call("inspect.census", effort=1)
    page.call("time.advance", generations="2001")
    places = [page.call("inspect.find", code="xq4_153", index=index) for index in range(7)]
    assert places[6] == places[0]
    assert len({tuple(place.values()) for place in places}) == 6
    for place in places:
        page.frame(**place)
        assert sum(page.pixels) == 5


def test_a_gun_lists_what_has_escaped(page):
    page.load(GUN)
    page.call("inspect.identify", effort=1)
    page.call("time.advance", generations="132")
    rows = page.call("inspect.escaped")["rows"]
    assert [(row["code"], row["count"]) for row in rows] == [("xq4_153", 4)]
