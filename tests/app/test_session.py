"""Requests, long work and frames."""

from time import monotonic

import pytest

from life.app.workspace import Workspace
from tests.app.page import fields
from tests.app.samples import BLINKER, EXERCISE, EXERCISE_NEXT, GLIDER, TRILLION_BLOCKS, soup

ENDLESS = "2^100"


@pytest.fixture
def slow(page):
    page.load(BLINKER, first=True)
    page.call("board.set_engine", name="reference")
    return page


@pytest.fixture
def clock(monkeypatch):
    """The session's time, as a list of one number. It runs ahead, so no engine is cut short."""
    now = [monotonic() + 3600]
    for module in ("session", "frames"):
        monkeypatch.setattr(f"life.app.{module}.monotonic", lambda: now[0])
    return now


def test_the_exercise_takes_a_step(page):
    page.load(EXERCISE)
    page.call("time.advance", generations="1")
    assert page.matrix() == EXERCISE_NEXT


def test_counts_are_exact_strings(page):
    page.load(TRILLION_BLOCKS)
    page.call("time.advance", generations=str(2**70 + 1))
    status = page.frame()["status"]
    assert (status["generation"], status["population"]) == (str(2**70 + 1), str(4**21))


@pytest.mark.parametrize(
    ("op", "arguments", "key"),
    [
        ("files.load", {"data": b"[[0,1],[1]]"}, "error.matrix.ragged"),
        ("rules.set_rule", {"notation": "Nonsense"}, "error.rule.missing"),
        ("rules.set_board", fields("K", 0, 4), "error.board.endless"),
        ("board.set_engine", {"name": "steam"}, "error.engine.unknown"),
        ("time.advance", {"generations": "-1"}, "error.generation.syntax"),
        ("files.export", {"format": "gif"}, "error.export.format"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(page, op, arguments, key):
    page.load(GLIDER, first=True)
    before = page.frame()["status"]
    assert page.refusal(op, **arguments) == key
    assert page.frame()["status"] == before


@pytest.mark.parametrize(
    ("fault", "key"), [(KeyError, "error.internal"), (MemoryError, "error.memory")]
)
def test_a_fault_of_our_own_still_gets_a_reply(page, monkeypatch, fault, key):
    def fail(*_):
        raise fault

    monkeypatch.setattr(Workspace, "apply", fail)
    assert page.refusal("time.reset") == key
    assert not page.is_busy


@pytest.mark.parametrize("stop", ["pause", "cancel"])
def test_a_long_step_stops_and_keeps_its_generations(slow, stop):
    step = slow.send("time.advance", generations=ENDLESS)
    while slow.counts()[0] == 0:
        slow.session.work()
    assert slow.frame()["job"]["op"] == "time.advance"
    reached = slow.counts()
    slow.call(stop)
    assert slow.replies[step]["result"] == slow.call("board.summary")
    assert not slow.is_busy
    assert slow.counts() == reached


def test_a_stroke_does_not_wait_for_a_long_step(slow):
    step = slow.send("time.advance", generations=ENDLESS)
    stroke = slow.send("edit.draw", stroke=1, path=[["50", "50"]], state=1, toggle=False)
    assert stroke in slow.replies
    assert step not in slow.replies
    assert slow.counts()[1] == 4


def test_a_command_stops_a_long_step(slow):
    step = slow.send("time.advance", generations=ENDLESS)
    while slow.counts()[0] == 0:
        slow.session.work()
    slow.call("time.reset")
    assert int(slow.replies[step]["result"]["generation"]) > 0
    assert (slow.counts(), slow.is_busy) == ((0, 3), False)


def test_requests_take_their_turn(slow):
    slow.send("time.advance", generations="301")
    assert slow.matrix() == [[1], [1], [1]]


def test_a_big_file_reports_progress(page, monkeypatch):
    monkeypatch.setattr("life.app.session.SLICE_SECONDS", 0)
    page.send("files.load", data=soup(500).encode())
    marks = []
    while job := page.frame()["job"]:
        marks.append(job["progress"])
        page.session.work()
    assert marks == sorted(marks)
    assert any(0 < mark < 1 for mark in marks)


def test_cancel_drops_a_load_but_not_the_stroke_behind_it(page, monkeypatch):
    monkeypatch.setattr("life.app.session.SLICE_SECONDS", 0)
    page.load(GLIDER)
    load = page.send("files.load", data=soup(500).encode())
    stroke = page.send("edit.draw", stroke=1, path=[["50", "50"]], state=1, toggle=False)
    page.call("cancel")
    page.wait(stroke)
    assert page.replies[load]["error"]["key"] == "error.cancelled"
    assert page.counts() == (0, 6)


def test_pixels_are_sent_only_when_they_change(page):
    page.load(EXERCISE)
    page.frame(-1, -2, 3, 4)
    assert list(page.pixels) == [cell for row in EXERCISE for cell in row]
    page.frame(-1, -2, 3, 4)
    assert page.pixels is None
    page.call("time.advance", generations="1")
    page.frame(-1, -2, 3, 4)
    assert list(page.pixels) == [cell for row in EXERCISE_NEXT for cell in row]


@pytest.mark.parametrize(("rate", "power"), [(1, 0), (15, 0), (60, 0), (60, 3)])
def test_play_keeps_its_pace(page, clock, rate, power):
    page.load(GLIDER)
    page.call("speed", steps_per_second=rate, power=power)
    page.call("play")
    start = clock[0]
    for frame in range(120):
        clock[0] = start + frame / 60
        page.frame()
    assert page.counts()[0] == 2 * rate << power


def test_play_does_not_catch_up_after_a_hidden_tab(page, clock):
    page.load(GLIDER)
    page.call("play")
    page.frame()
    clock[0] += 3600
    for _ in range(10):
        page.frame()
    assert page.counts()[0] == 2


def test_undo_takes_back_a_whole_run(page, clock):
    page.load(GLIDER)
    page.call("time.advance", generations="3")
    page.call("play")
    for _ in range(5):
        clock[0] += 1
        page.frame()
    page.call("pause")
    assert page.counts()[0] == 8
    page.call("time.undo")
    assert page.counts()[0] == 3


def test_a_failure_while_playing_pauses_and_is_told_once(page):
    page.load(TRILLION_BLOCKS)
    page.call("board.set_engine", name="reference")
    page.call("play")
    frame = page.frame()
    assert (frame["status"]["isPlaying"], frame["playError"]["key"]) == (
        False,
        "error.limit.reference",
    )
    assert page.frame()["playError"] is None


def test_a_load_pauses(page):
    page.call("play")
    page.load(GLIDER)
    assert not page.frame()["status"]["isPlaying"]
