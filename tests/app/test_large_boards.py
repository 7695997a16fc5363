"""A large board never holds the session up, and loses nothing by being packed."""

import pytest

import life
from life import Rect, World
from life.engines.packed import PackedTree
from tests.app.page import wire
from tests.engines.worlds import soup

START = World(soup(Rect(-30, -20, 70, 50), 2, 1))


def world_on(page):
    return life.read(page.call("files.export", format="mc")["text"])


@pytest.fixture
def page(page, all_large, monkeypatch):
    """Each slice does one piece of work."""
    for module in ("session", "workspace", "timeline"):
        monkeypatch.setattr(f"life.app.{module}.SLICE_SECONDS", -1)
    page.call("storage.watch")
    page.load(life.write(START, "mc"))
    return page


@pytest.mark.parametrize("rule", ["B3/S23", "345/2/4"])
def test_time_undo_and_saving_never_make_a_packed_boards_nodes(page, monkeypatch, rule):
    page.call("rules.set_rule", notation=rule)
    start = world_on(page)
    with monkeypatch.context() as patched:
        patched.delattr(PackedTree, "nodes")
        page.call("time.advance", generations="5")
        page.call("play")
        while page.counts()[0] < 7:
            page.frame()
            page.session.work()
        page.call("pause")
        page.call("time.undo")
        page.call("edit.draw", stroke=1, path=[["90", "0"]], state=1, toggle=False)
        page.call("time.advance", generations="0")
        page.call("time.undo")
        page.call("time.advance", generations="1")
        assert page.call("why.cell", x="0", y="0")["lastStep"]["generation"] == "5"
        later = page.reloaded()
    assert world_on(later) == world_on(page) == life.advance(start, 6)
    later.call("time.reset")
    assert world_on(later) == start


def test_pause_is_answered_while_a_run_waits_for_its_snapshot(page):
    page.call("time.advance", generations="5")
    step = page.send("time.advance", generations="5")
    assert step not in page.replies
    assert page.send("pause") in page.replies
    assert page.replies[step]["result"]["generation"] == "5"
    assert world_on(page) == life.advance(START, 5)


def test_a_turn_shows_progress_and_wherever_it_is_cancelled_is_made_or_not(page):
    page.call("time.advance", generations="2")
    page.call("selection.set", box=wire(-45, -45, 91, 91))
    before, outcomes, seen = world_on(page).pattern, set(), set()
    for slices in (3**power for power in range(7)):
        turn = page.send("selection.turn", how="rotateRight")
        for _ in range(slices):
            page.session.work()
        if job := page.frame()["job"]:
            seen.add(job["progress"])
        page.call("cancel")
        outcomes.add(is_made := "error" not in page.wait(turn))
        before = before.rotate() if is_made else before
        assert world_on(page).pattern == before
    assert outcomes == {True, False}
    assert len(seen) > 2


def test_a_change_that_is_cancelled_while_the_engine_loads_it_is_reported_as_made(page):
    page.call("time.advance", generations="2")
    page.call("storage.save")
    reset = page.send("time.reset")
    while page.frame()["status"]["generation"] != "0":
        page.session.work()
    assert reset not in page.replies
    page.call("cancel")
    assert page.replies[reset]["status"]["population"] == str(START.pattern.population)
    assert world_on(page) == START
