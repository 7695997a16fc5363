"""What each request does to the board."""

import pytest

from life import limits
from life.engines.choice import ENGINES
from tests.app.page import fields
from tests.app.samples import EXERCISE, GLIDER, TRILLION_BLOCKS, board


def area(side):
    return {"x": "0", "y": "0", "width": str(side), "height": str(side)}


@pytest.mark.parametrize(
    ("op", "arguments"),
    [
        ("files.load", {"data": b"3o!"}),
        ("time.advance", {"generations": "5"}),
        ("time.reset", {}),
        ("edit.clear", {}),
        ("edit.fill", {"area": area(16)}),
        ("edit.rename", {"name": "Another"}),
        ("rules.set_rule", {"notation": "HighLife"}),
        ("rules.set_board", fields("T", 2, 2)),
        ("edit.draw", {"stroke": 1, "path": [["5", "5"], ["9", "9"]], "state": 1, "toggle": True}),
    ],
)
def test_every_change_is_one_step_of_undo_and_redo(page, op, arguments):
    def text():
        return page.call("files.export", format="rle")["text"]

    page.load(GLIDER)
    page.call("time.advance", generations="1")
    before = text()
    page.call(op, **arguments)
    after = text()
    assert after != before
    page.call("time.undo")
    assert text() == before
    page.call("time.redo")
    assert text() == after


def test_a_commands_reply_carries_the_new_status(page):
    page.load(GLIDER, first=True)
    page.call("time.advance", generations="10")
    assert (page.status["generation"], page.status["canUndo"]) == ("10", True)


def test_a_link_keeps_the_view(page):
    view = {"x": str(-(2**80)), "y": "5", "zoom": -700, "whole": True}
    page.load(GLIDER)
    assert page.load("#" + page.call("files.link", view=view)["fragment"])["view"] == view


def test_a_smaller_board_counts_the_cells_that_fell_outside(page):
    page.load([[1] * 5] * 5)
    (notice,) = page.call("rules.set_board", **fields("P", 3, 3))["notices"]
    assert notice == {"key": "notice.outside", "details": {"count": "16"}}


def test_a_far_pattern_is_brought_to_its_new_board(page):
    page.load(GLIDER)
    page.call("time.advance", generations="4000")
    (notice,) = page.call("rules.set_board", **fields("T", 10, 10))["notices"]
    assert (notice["key"], page.counts()) == ("notice.centred", (4000, 5))


def test_a_rule_with_fewer_states_keeps_the_live_cells(page):
    page.load(board("345/2/4", "ABC!"))
    (notice,) = page.call("rules.set_rule", notation="Life")["opened"]["notices"]
    assert (notice["key"], page.counts()[1]) == ("notice.statesDropped", 1)


def test_reset_keeps_a_new_rule_and_the_rule_keeps_the_board(page):
    page.load(EXERCISE)
    page.call("time.advance", generations="2")
    page.call("rules.set_rule", notation="Seeds")
    page.call("time.reset")
    assert (page.call("board.summary")["rule"], page.matrix()) == ("B2/S:P3,4", EXERCISE)


@pytest.mark.parametrize(
    ("rule", "view", "side"),
    [("Life:T32,32", 4, 32), ("Life", 40, 40), ("Life", 2**60, limits.SOUP_SIDE)],
)
def test_random_fill_covers_the_board_or_the_view(page, rule, view, side):
    page.load(board(rule))
    page.call("edit.fill", area=area(view))
    summary = page.call("board.summary")
    assert summary["width"] == summary["height"] == str(side)
    assert 0.35 < int(summary["population"]) / side**2 < 0.65


@pytest.mark.parametrize("engine", ENGINES)
def test_another_engine_carries_on(page, engine):
    page.load(GLIDER)
    page.call("time.advance", generations="3")
    page.call("board.set_engine", name=engine)
    page.call("time.advance", generations="1")
    assert (page.counts(), page.matrix()) == ((4, 5), EXERCISE[:3])


@pytest.mark.parametrize(("pattern", "chosen"), [(GLIDER, "rle"), (TRILLION_BLOCKS, "mc")])
def test_export_picks_a_format_that_can_hold_the_pattern(page, pattern, chosen):
    page.load(pattern)
    assert page.call("files.export", format=None)["format"] == chosen


def test_a_rule_is_explained_count_by_count(page):
    rule = page.call("rules.explain", notation="LeapLife")["details"]["counts"]
    assert rule["birth"][:5] == ["none", "none", "some", "all", "none"]
    assert rule["survival"][:5] == ["none", "none", "all", "some", "none"]
    assert len(page.call("rules.explain", notation="B2/S34H")["details"]["counts"]["birth"]) == 7


def test_frames_carry_only_the_start_of_a_huge_name(page):
    name = "n" * 5000
    page.load(GLIDER, name=name)
    assert len(page.frame()["status"]["name"]) < 500
    assert page.call("board.about")["name"] == name
