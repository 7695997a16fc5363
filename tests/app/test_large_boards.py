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
    for module in ("app.session", "app.workspace", "app.timeline", "engines.running"):
        monkeypatch.setattr(f"life.{module}.SLICE_SECONDS", -1)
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


def test_the_frame_after_a_cancelled_load_brings_its_pixels(page):
    """A still page asks only once."""
    page.call("time.advance", generations="2")
    page.call("storage.save")
    page.send("time.reset")
    while page.frame()["status"]["generation"] != "0":
        page.session.work()
    page.call("cancel")
    page.frame()
    assert list(page.pixels) == [START.pattern[x, y] for y in range(-2, 3) for x in range(-2, 3)]


def test_an_edit_is_saved_during_a_long_step_that_overtakes_the_save(page, monkeypatch):
    monkeypatch.setattr("life.app.session._BACKGROUND_SECONDS", 0)
    monkeypatch.setattr("life.app.autosave._RESTS", {"paused": 0, "playing": 0})
    page.call("time.advance", generations="2")
    page.call("storage.save")
    page.call("edit.draw", stroke=1, path=[["90", "0"]], state=1, toggle=False)
    page.call("edit.draw", stroke=1, path=[["92", "0"]], state=1, toggle=False)
    edited = page.status["population"]
    page.session.work()
    page.shelf.clear()
    monkeypatch.setattr("life.app.session._BACKGROUND_SECONDS", 1e9)
    step = page.send("time.advance", generations="1e30")
    while page.counts()[0] == 2:
        page.session.work()
    monkeypatch.setattr("life.app.session._BACKGROUND_SECONDS", 0)
    page.session._background_due = 0
    while not page.shelf and step not in page.replies:
        page.session.work()
    assert [saved["facts"]["population"] for saved in page.shelf.values()] == [edited]
    assert step not in page.replies


def test_play_waits_while_the_nodes_are_made_for_work_in_the_background(page):
    page.call("time.advance", generations="2")
    page.call("play")
    for _ in page.session._workspace.tree_prepared():
        assert page.frame()["status"]["generation"] == "2"
    while page.counts()[0] == 2:
        page.frame()
