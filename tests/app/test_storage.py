"""Python's side of saved boards."""

import base64
import zlib
from dataclasses import replace

import pytest
from hypothesis import given

import life
from life.app import autosave, packing
from life.app.document import Document
from life.app.workspace import Workspace
from life.tasks import finish
from tests.app.page import Page
from tests.app.samples import BLINKER, GLIDER, GUN, OPENING, TRILLION_BLOCKS, board, soup
from tests.engines.worlds import worlds
from tests.storage.samples import VERSION_1


@pytest.fixture
def page(page):
    page.call("storage.watch")
    return page


def save(page):
    """What is sent from now until all is saved."""
    page.shelf.clear()
    page.call("storage.save")
    return list(page.shelf.values())


def idle(page):
    while page.is_busy:
        page.session.work()


def opened(data, name=""):
    page = Page()
    page.call("storage.open", data=data, name=name, origin="opened", resumes=None, first=True)
    return page


def rle(page):
    return page.call("files.export", format="rle")["text"]


def draw(page, x, y):
    page.call("edit.draw", stroke=x, path=[[str(x), str(y)]], state=1, toggle=False)


@given(worlds())
def test_any_world_is_unpacked_as_it_was(world):
    later = life.advance(world, 2, engine="python")
    document = Document.of(world).edited(later, None)
    unpacked = finish(packing.unpack(finish(packing.pack(document))))
    assert replace(unpacked, id=document.id, origin=document.origin) == document


def test_the_samples_of_version_1_open():
    glider, brain, blocks, table = (
        opened(base64.b64decode(each["cells"]), each["card"]["name"]) for each in VERSION_1
    )
    start = life.read("#N Планер\n#C A comment\n" + board("B36/S23:T40,30", GLIDER))
    now = life.read(rle(glider))
    assert now.pattern == life.advance(start, 8).pattern | life.Pattern([(-9, -9)])
    assert (now.generation, now.name, now.comments) == (8, "Планер", ("A comment",))
    glider.call("time.reset")
    assert life.read(rle(glider)) == start
    expected = life.advance(life.read("#N Brain\n" + board("/2/3", "2A$2B!")), 3)
    assert life.read(rle(brain)) == expected
    assert blocks.counts() == (0, 4**21)
    table.call("time.advance", generations="2")
    assert (table.counts(), life.read(rle(table)).pattern[0, 0]) == ((3, 1), 2)


def test_a_board_that_only_ran_can_still_step_back(page):
    page.load(GUN)
    page.call("time.advance", generations="30")
    again = opened(save(page)[0]["bytes"], "Gun")
    again.call("time.go", to="-30")
    assert again.counts() == (0, 36)


def test_edits_along_the_timeline_are_saved(page):
    page.load(BLINKER)
    page.call("time.advance", generations="4")
    draw(page, 9, 9)
    drawn = rle(page)
    page.call("time.advance", generations="4")
    again = opened(save(page)[0]["bytes"])
    again.call("time.go", to="4")
    assert rle(again) == drawn


def test_of_a_costly_timeline_the_end_is_saved(page, monkeypatch):
    monkeypatch.setattr(packing, "_MOST_EARLIER_CELLS", 7)
    page.load(GLIDER)
    for _ in range(3):
        page.call("time.advance", generations="4")
        page.call("selection.all")
        page.call("selection.turn", how="flipX")
    turned = rle(page)
    page.call("time.advance", generations="4")
    again = opened(save(page)[0]["bytes"])
    again.call("time.go", to="-100", at_most=True)
    assert rle(again) == turned


def test_only_a_change_is_saved(page):
    page.load(TRILLION_BLOCKS)
    (first,) = save(page)
    assert (first["origin"], first["facts"]["population"]) == ("opened", str(4**21))
    assert len(first["bytes"]) < 1000
    page.call("selection.all")
    assert save(page) == []
    draw(page, 0, 0)
    assert [(each["id"], each["origin"]) for each in save(page)] == [(first["id"], "edited")]


def test_the_opening_board_is_saved_once_it_is_more_than_watched(page):
    page.call("files.welcome", name="", first=True, data=OPENING)
    page.call("play")
    assert page.frame()["status"]["generation"] == "1"
    assert (save(page), page.status["isSaved"]) == ([], True)
    page.call("time.advance", generations="1")
    assert len(save(page)) == 1


@pytest.mark.parametrize(("op", "parameters"), [("edit.retract", {"stroke": 9}), ("time.undo", {})])
def test_a_stroke_that_is_taken_off_the_opening_board_is_taken_off_its_save(page, op, parameters):
    page.call("files.welcome", name="", first=True, data=OPENING)
    untouched = rle(page)
    draw(page, 9, 99)
    idle(page)
    page.call(op, **parameters)
    page.call("storage.save")
    assert [rle(opened(each["bytes"])) for each in page.shelf.values()] == [untouched]


def test_a_board_too_large_for_a_snapshot_is_not_tried_for_ever(page, monkeypatch):
    def fail(_):
        raise MemoryError

    page.load(GLIDER)
    told = []
    monkeypatch.setattr(page.session, "_send", lambda message, _: told.append(message))
    monkeypatch.setattr(Workspace, "now", fail)
    for _ in range(3):
        page.session.work()
    assert [each["error"]["key"] for each in told] == ["error.memory"]


def test_a_board_that_is_left_before_its_save_is_saved_first(page):
    page.load(GLIDER)
    draw(page, 9, 9)
    page.load(BLINKER)
    left, shown = save(page)
    assert (opened(left["bytes"]).counts(), left["origin"]) == ((0, 6), "edited")
    assert (opened(shown["bytes"]).counts(), shown["origin"]) == ((0, 3), "opened")
    assert left["id"] != shown["id"] == page.status["document"]


def test_a_drawing_stays_saved_when_undo_goes_back_past_it(page):
    page.load(GLIDER)
    page.call("edit.clear")
    draw(page, 9, 9)
    page.call("time.undo")
    page.call("time.undo")
    page.call("storage.save")
    assert [each["facts"]["population"] for each in page.shelf.values()] == ["1", "5"]


def test_a_small_board_is_saved_unasked_and_a_large_one_waits(page):
    page.load(GLIDER)
    assert not page.status["isSaved"]
    idle(page)
    assert (len(page.shelf), page.status["isSaved"]) == (1, True)
    page.load(soup(300))
    assert page.session.seconds_to_work() > 0
    assert not page.status["isSaved"]


def test_an_edit_waits_at_most_ten_seconds_however_dear_the_last_save(page, monkeypatch):
    monkeypatch.setattr(autosave, "_SECONDS_A_BYTE", 1000)
    page.load(GLIDER)
    save(page)
    draw(page, 9, 9)
    assert 0 < page.session.seconds_to_work() <= 10


def test_the_save_after_a_step_lets_other_requests_go_first(page, monkeypatch):
    page.load(GLIDER)
    save(page)
    monkeypatch.setattr(autosave, "_DELAY_SECONDS", 3600)
    page.call("time.advance", generations="1")
    idle(page)
    assert [each["facts"]["generation"] for each in page.shelf.values()] == ["0"]
    assert not page.status["isSaved"]


def test_an_edit_is_saved_during_the_long_step_that_follows_it(page):
    page.load(BLINKER)
    page.call("board.set_engine", name="reference")
    draw(page, 9, 9)
    step = page.send("time.advance", generations="2^100")
    while not page.shelf:
        page.session.work()
    assert step not in page.replies
    assert opened(*[each["bytes"] for each in page.shelf.values()]).counts() == (0, 4)


@pytest.mark.parametrize("drawn_at", ["0", "3"])
def test_a_drawing_that_has_died_is_shown_and_exported_as_it_began(page, drawn_at):
    page.call("time.advance", generations=drawn_at)
    draw(page, 1, 0)
    draw(page, 2, 0)
    page.call("time.advance", generations="5")
    (saved,) = save(page)
    assert base64.b64decode(saved["facts"]["thumbnail"]["pixels"]) == b"\1\1"
    exported = page.call("storage.export", data=saved["bytes"], name="")
    assert life.read(exported["text"]).pattern.population == 2


def test_an_export_takes_the_listed_name_and_leaves_the_board(page):
    page.load(GUN)
    data = save(page)[0]["bytes"]
    page.load(BLINKER)
    exported = life.read(page.call("storage.export", data=data, name="Ружьё")["text"])
    assert (exported.name, exported.pattern) == ("Ружьё", life.read(GUN).pattern)
    assert page.counts() == (0, 3)


def test_damage_anywhere_is_refused_and_leaves_the_board(page):
    page.load(GLIDER)
    data = save(page)[0]["bytes"]
    flipped = [data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :] for at in range(0, len(data), 7)]
    nonsense = [zlib.compress(text) for text in (b"", b"\2\5", b"\0[]", b"\0{")]
    for damaged in (b"", data[:-1], *flipped, *nonsense):
        refusal = page.refusal(
            "storage.open", data=damaged, name="", origin="opened", resumes=None, first=False
        )
        assert refusal == "error.saved.damaged"
    assert page.counts() == (0, 5)
