"""A large board never holds the session up, and loses nothing by being packed."""

import gc
import weakref
from contextlib import closing
from dataclasses import replace
from itertools import count
from unittest.mock import patch

import pytest

import life
from life import Rect, World, limits
from life.analysis.envelope import EnvelopeEngine
from life.engines.packed import PackedTree, is_packed
from life.formats import pasting
from life.quadtree import nodes
from life.tasks import finish
from tests.app.page import Page, fields, wire
from tests.engines.worlds import soup

START = World(soup(Rect(-30, -20, 70, 50), 2, 1))


def world_on(page):
    return life.read(page.call("files.export", format="mc")["text"])


@pytest.fixture
def page(page, all_large, monkeypatch):
    """Each slice does one piece of work."""
    for module in ("app.session", "app.frames", "app.workspace", "app.timeline"):
        monkeypatch.setattr(f"life.{module}.SLICE_SECONDS", -1)
    monkeypatch.setattr("life.app.frames._DRAWING_SECONDS", -1)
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


def test_the_frame_in_which_play_stops_on_a_paste_brings_its_pixels(page, monkeypatch):
    """The page then asks for no other."""
    page.load("#C [[ PASTET 1 PASTE o! 2 2 STOP 1 ]]\n2o$2o!")
    monkeypatch.setattr("life.app.session.SLICE_SECONDS", 60)
    monkeypatch.setattr("life.app.frames._SLOW_DRAWING_SECONDS", 60)
    page.call("play")
    while page.frame(0, 0)["status"]["isPlaying"]:
        pass
    assert sum(page.pixels or ()) == 5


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


@pytest.mark.parametrize("preparing", ["snapshot_prepared", "tree_prepared"])
def test_work_in_the_background_lets_go_of_an_engine_that_is_given_back(page, preparing):
    page.call("time.advance", generations="2")
    workspace = page.session._workspace
    old, task = workspace.engine, getattr(workspace, preparing)()
    next(task)
    page.call("board.set_engine", name="tiles")
    with patch.object(old, "prepare_snapshot", side_effect=AssertionError):
        finish(task)


def test_a_change_of_rule_needs_no_nodes_of_a_two_state_board(page, monkeypatch):
    page.call("time.advance", generations="2")
    with monkeypatch.context() as patched:
        patched.delattr(PackedTree, "nodes")
        page.call("rules.set_rule", notation="345/2/9")
        page.call("time.advance", generations="9")
    start = replace(life.advance(START, 2), rule=life.Rule("345/2/9"))
    assert world_on(page) == life.advance(start, 9, engine="python")


def test_the_difference_takes_several_frames_for_which_play_waits(page):
    page.call("layers.duplicate")
    page.call("edit.draw", stroke=1, path=[["0", "0"], ["3", "0"]], state=1, toggle=True)
    edited = world_on(page)
    page.call("layers.compare", key=page.status["layers"][0]["key"], is_difference=True)
    page.call("play")
    area, shown, counts = Rect(-9, -9, 18, 18), [], []
    asked = {"area": wire(*area), "shrink": 0}
    while len(shown) < 3:
        answers = page.call("frame", **asked, queries={"layers.other": asked})["answers"]
        if page.pixels:
            shown.append(generation := int(page.status["generation"]))
            mine, theirs = (life.advance(each, generation).pattern for each in (edited, START))
            assert answers["layers.other"]["differing"] == str((mine ^ theirs).population)
            rows = (theirs - mine).to_list(area)
            assert [dot >> 2 for dot in page.pixels] == [cell for row in rows for cell in row]
        counts.append(answers.get("layers.other", {}).get("differing"))
    assert shown == [shown[0], shown[0] + 1, shown[0] + 2]
    assert len(counts) > 30
    assert len([*filter(None, counts)]) > 20, "a count that lasts one frame cannot be read"


def test_panning_away_from_a_difference_and_back_does_not_hold_play(page):
    page.call("layers.duplicate")
    page.call("layers.compare", key=page.status["layers"][0]["key"], is_difference=True)
    for _ in range(2):
        while page.frame()["status"]["comparison"]["isBehind"]:
            pass
        assert page.pixels
        assert page.frame(-99, -99, 200, 200)["status"]["comparison"]["isBehind"]


def test_a_still_frame_waits_for_the_picture_of_a_scripts_preview(page):
    page.call("script.board")
    later = life.advance(START, 3)
    page.call("script.preview", world=life.write(later, "mc"))
    page.frame()
    assert list(page.pixels) == [later.pattern[x, y] for y in range(-2, 3) for x in range(-2, 3)]


def test_a_board_that_only_frames_play_has_its_snapshots_thinned(monkeypatch):
    """As in the embedded player, which has no saves to give the session a slice."""
    monkeypatch.setattr("life.app.timeline._MOST_SNAPSHOTS", 3)
    (page := Page()).load("3o!")
    page.call("speed", steps_per_second=10**6, power=0)
    page.call("play")
    timeline = page.session._workspace.timeline
    for _ in range(9):
        timeline.worked(1e9)
        page.frame()
    assert len(timeline._snapshots) == 3


@pytest.mark.parametrize("slow_seconds", [0, 1e9])
def test_plain_python_draws_each_generation_over_several_frames_and_play_waits(
    page, monkeypatch, slow_seconds
):
    monkeypatch.setattr("life.app.frames._SLOW_DRAWING_SECONDS", slow_seconds)
    page.call("board.set_engine", name="python")
    page.call("speed", steps_per_second=60, power=0)
    page.call("play")
    area, shown, frames = Rect(-40, -30, 90, 70), [], 0
    while len(shown) < 3:
        generation = int(page.frame(*area)["status"]["generation"])
        frames += 1
        if page.pixels:
            shown.append(generation)
            rows = life.advance(START, generation).to_list(area)
            assert list(page.pixels) == [cell for row in rows for cell in row]
        page.session.work()
    assert shown == [shown[0], shown[0] + 1, shown[0] + 2]
    assert frames > 9


def test_a_frame_that_cannot_wait_for_its_pixels_says_that_they_are_to_come(page):
    page.call("board.set_engine", name="python")
    page.send("files.export", format="rle")
    frames = [page.frame()]
    while frames[-1]["isUnfinished"]:
        assert page.pixels is None
        frames.append(page.frame())
    assert len(frames) > 1
    assert list(page.pixels) == [START.pattern[x, y] for y in range(-2, 3) for x in range(-2, 3)]


def test_play_skips_no_generation_when_a_slow_picture_ends_quickly(page, monkeypatch):
    clock, picture = [0.0], page.session._frames._picture

    def slow_until_done(view):
        clock[0] += (pixels := picture(view)) is None
        return pixels

    monkeypatch.setattr(page.session._frames, "_picture", slow_until_done)
    for module in ("session", "frames"):
        monkeypatch.setattr(f"life.app.{module}.monotonic", lambda: clock[0])
    page.call("board.set_engine", name="python")
    page.call("play")
    shown = []
    while len(shown) < 3:
        clock[0] += 1
        generation = int(page.frame(-40, -30, 90, 70)["status"]["generation"])
        shown += [generation] * bool(page.pixels)
        page.session.work()
    assert shown == [shown[0], shown[0] + 1, shown[0] + 2]


def test_two_frames_of_different_views_both_end(page):
    page.call("board.set_engine", name="python")
    frames = [page.send("frame", area=wire(x, -30, 90, 70), shrink=0) for x in (-40, -41)]
    for _ in range(1000):
        page.session.work()
    assert all(frame in page.replies for frame in frames)


@pytest.mark.parametrize("plays", [False, True])
def test_plain_python_is_seen_in_the_middle_of_a_long_step(page, plays):
    page.call("board.set_engine", name="python")
    if plays:
        page.call("speed", steps_per_second=60, power=12)
        page.call("play")
    else:
        page.send("time.advance", generations="4096")
    area, shown = Rect(-40, -30, 90, 70), set()
    for _ in range(12):
        generation = int(page.frame(*area)["status"]["generation"])
        if page.pixels:
            shown.add(generation)
            rows = life.advance(START, generation).to_list(area)
            assert list(page.pixels) == [cell for row in rows for cell in row]
        page.session.work()
    assert len(shown) > 2


def ask_for_envelope(page):
    return page.call("measure.envelope", area=wire(-99, -99, 200, 200), shrink=0)


def test_the_envelope_is_drawn_while_the_board_runs_on(page, monkeypatch):
    monkeypatch.setattr("life.app.ops.measure.SLICE_SECONDS", -1)
    page.call("rules.set_rule", notation="B3/S23/4")
    while not ask_for_envelope(page)["isWhole"]:
        pass
    page.call("time.advance", generations="40")
    while not (view := ask_for_envelope(page))["picture"] or view["generation"] == "0":
        pass
    assert int(view["generation"]) < 40


def test_frames_go_on_if_the_envelope_fails_while_it_is_drawn(page, monkeypatch):
    def failing(*_):
        yield 0
        raise MemoryError

    monkeypatch.setattr("life.app.ops.measure.SLICE_SECONDS", -1)
    monkeypatch.setattr(EnvelopeEngine, "_loading", failing)
    view = [ask_for_envelope(page) for _ in range(3)][-1]
    assert view["hasGivenUp"]
    assert view["picture"]


def test_an_envelope_that_is_closed_in_the_middle_of_a_chore_is_no_cycle(all_large):
    engine = EnvelopeEngine(START)
    assert not engine.catch_up(0)
    engine.close()
    left = weakref.ref(engine)
    del engine
    assert not left()


def test_an_envelope_lacks_a_cell_that_one_paste_draws_and_the_next_erases(monkeypatch):
    monkeypatch.setattr("life.formats.pasting._AREA_OF_A_LOOK", 0)
    script = "[[ PASTET 1 PASTE o! 90 0 PASTEMODE XOR PASTE o! 90 0 ]]"
    world = replace(START, comments=(script,))
    with closing(EnvelopeEngine(world)) as engine:
        finish(pasting.run_for(engine, world, 2))
        assert not engine.envelope()[90, 0]


WORK = [
    ("rules.set_rule", {"notation": "LifeHistory:P50,40"}),
    ("rules.set_board", fields("T", 50, 40)),
    ("selection.clear", {"outside": True}),
    ("selection.fill", {"density": 0.5, "symmetry": "mirrors"}),
    ("selection.advance", {"generations": "3"}),
    ("selection.invert", {"state": 1}),
    ("clipboard.copy", {"cut": True}),
    ("edit.fill", {"area": wire(0, 0, 60, 60)}),
]


@pytest.mark.parametrize(("op", "parameters"), WORK)
def test_an_edit_is_whole_or_not_made_wherever_it_is_cancelled(page, op, parameters):
    page.call("time.advance", generations="2")
    before, refusals = life.advance(START, 2), 0
    for slices in (2**power for power in count()):
        page.call("selection.set", box=wire(-25, -15, 50, 30))
        request = page.send(op, **parameters)
        for _ in range(slices):
            page.session.work()
        page.call("cancel")
        if "error" not in page.wait(request):
            break
        refusals += 1
        assert world_on(page) == before
    assert refusals > 2
    assert world_on(page) != before
    page.call("time.undo")
    assert world_on(page) == before


def test_no_work_leaves_nodes_to_the_collector_of_cycles(page):
    """In a browser, while there are many nodes, it sees only what has died within one slice."""
    page.call("layers.duplicate")
    page.call("layers.compare", key=page.status["layers"][0]["key"], is_difference=True)
    looks = [
        ("files.export", {"format": "mc"}),
        ("inspect.census", {"effort": 0}),
        ("layers.parting", {"to_the_spread": True}),
        ("clipboard.lift", {}),
        ("clipboard.picture", {"area": wire(-99, -99, 200, 200), "shrink": 0, "offset": [3, 1]}),
        ("time.advance", {"generations": "9"}),
    ]
    gc.collect()
    gc.disable()
    try:
        for op, parameters in looks + WORK:
            for slices in (4, 16, 64):
                page.call("selection.all")
                page.send(op, **parameters)
                for turn in range(slices):
                    page.session.work()
                    page.frame(x=turn // 8, width=200)
                    gc.collect(0)
                page.call("cancel", only=op)
        nodes.sweep(10**9)
        held = nodes.count()
        gc.collect()
        nodes.sweep(10**9)
        assert nodes.count() == held
    finally:
        gc.enable()


def test_a_packed_board_in_the_history_gives_up_its_nodes(page, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_NODES", 1)
    boards = []
    for _ in range(2):
        page.call("time.advance", generations="1")
        world_on(page)
        boards.append(page.session._workspace.now().world.pattern)
    assert [*map(is_packed, boards)] == [True, False]
    assert set(boards[0]) == set(life.advance(START, 1).pattern)


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory", "345/2/4"])
@pytest.mark.parametrize("board", ["", "T70,50"])
def test_a_paste_on_a_large_board_looks_only_at_its_own_place(monkeypatch, rule, board):
    pastes = (
        f"PASTEMODE {mode} PASTE 3o$obo$b2o! {x} {x // 2}"
        for x, mode in enumerate(["OR", "XOR", "COPY", "AND", "1", "10"], 29)
    )
    cells = soup(Rect(-35, -25, 70, 50), life.Rule(rule).states, 1)
    script = f"[[ PASTET EVERY 2 {' '.join(pastes)} ]]"
    world = World(cells, life.Rule(rule), life.Topology(board), comments=(script,))
    expected = life.advance(world, 8, engine="python")
    assert expected.pattern != life.advance(replace(world, comments=()), 8).pattern
    monkeypatch.setattr("life.formats.pasting._AREA_OF_A_LOOK", 0)
    monkeypatch.setattr(pasting, "replace", None)  # The whole board is never made anew.
    assert life.advance(world, 8, engine="tiles") == expected
