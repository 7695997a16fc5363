from base64 import b64decode

import pytest

import life
from tests.app.page import wire

GLIDER = "bo$2bo$3o!"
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


def test_a_search_can_be_cancelled_and_begun_again(page, monkeypatch):
    monkeypatch.setattr("life.app.session.SLICE_SECONDS", 0)  # Or it may end in its first slice.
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


def go(page, generation):
    page.call("time.go", to=str(generation))


def draw(page, x, y, state=1):
    page.call("edit.draw", stroke=state, path=[[str(x), str(y)]], state=state, toggle=False)


def settling(page, op="inspect.census"):
    found = page.call(op, effort=1)
    return int(found["generation"]), found["alreadySettled"]


@pytest.mark.parametrize("op", ["inspect.census", "inspect.identify"])
def test_a_board_that_has_run_on_is_known_to_have_settled_earlier(page, op):
    page.load(R_PENTOMINO)
    go(page, 2000)
    assert settling(page, op) == (1103, False)

    later = page.reloaded()
    assert settling(later, op) == (1103, False)

    later.load(page.call("files.export", format="rle")["text"])
    assert settling(later, op) == (2000, True)


def test_settling_is_counted_from_the_last_edit(page):
    page.load(R_PENTOMINO)
    go(page, 2000)
    draw(page, 900, 0)
    go(page, 2500)
    assert settling(page) == (2001, False)
    draw(page, 900, 0, state=0)
    go(page, 2600)
    assert settling(page) == (2600, True)


def test_a_selection_is_counted_alone(page):
    page.load("#CXRLE Pos=0,0\nx = 0, y = 0\n3o10b2o$13b2o!")
    page.call("selection.set", box=wire(10, -1, 8, 8))
    found = page.call("inspect.census", effort=1)
    assert [row["code"] for row in found["rows"]] == ["xs4_33"]
    assert (found["isSelection"], found["until"]) == (True, "1")
    assert page.call("inspect.find", code="xs4_33", index=0) == wire(13, 0, 2, 2)

    page.call("selection.set", box=None)
    found = page.call("inspect.census", effort=1)
    assert (found["total"], found["isSelection"], found["until"]) == (2, False, None)


@pytest.mark.parametrize("board", ["P20,20", "P0,20", "P21,14", "K20*,20", "S20", "C20,20"])
@pytest.mark.parametrize("ship", [GLIDER, "3o$o$bo!", "b3o$o2bo$3bo$3bo$obo!"])
def test_a_spaceship_is_one_until_it_comes_to_the_edge(page, ship, board):
    world = life.World(life.read(ship).pattern, topology=life.Topology(board))
    page.load(life.write(world))
    until = int(page.call("inspect.identify", effort=0)["until"])
    room = world.topology.rect.grown(-1)
    free = [life.advance(world.pattern, generation) for generation in range(until + 1)]
    assert [room.covers(it.bounds) for it in free] == [True] * until + [False]
    assert life.advance(world, until).pattern == free[-1]


def test_each_answer_on_the_way_to_a_wall_lasts_until_the_next(page):
    page.load(f"x = 3, y = 3, rule = B3/S23:P12,12\n{GLIDER}")
    story = [page.call("inspect.identify", effort=0)]
    while story[-1]["until"]:
        go(page, story[-1]["until"])
        story.append(page.call("inspect.identify", effort=0))
    assert [it["type"] for it in story] == ["spaceship", "settles", "still life"]
    assert [story[at]["apgcode"] for at in (0, 2)] == ["xq4_153", "xs4_33"]
    assert story[-1]["nameKey"] == "library.block.name"


@pytest.mark.parametrize("board", ["", ":T20,20", ":P20,0"])
def test_a_spaceship_that_meets_no_edge_stays_one(page, board):
    page.load(f"x = 4, y = 5, rule = B3/S23{board}\nb3o$o2bo$3bo$3bo$obo!")
    found = page.call("inspect.identify", effort=0)
    assert (found["type"], found["until"]) == ("spaceship", None)


@pytest.mark.parametrize("op", ["inspect.census", "inspect.identify"])
def test_an_answer_ends_at_the_next_edit_or_paste(page, op):
    page.load("3o!")
    go(page, 10)
    draw(page, 2, 2)
    go(page, 4)
    assert page.call(op, effort=1)["until"] == "10"
    page.load("x = 3, y = 1\n3o!\n#C [[ PASTET 7 PASTE o! 1 1 ]]")
    assert page.call(op, effort=1)["until"] == "7"
