"""Python's side of saved boards."""

import base64
import zlib

import pytest
from hypothesis import given

import life
from life.app import packing
from life.app.packing import Saved
from life.tasks import finish
from tests.app.conftest import Page
from tests.app.samples import BLINKER, GLIDER, GUN, TRILLION_BLOCKS, board, soup
from tests.engines.worlds import worlds
from tests.storage.samples import VERSION_1


@pytest.fixture
def page(page):
    page.call("storage.watch", first_number=1)
    return page


def save(page, note="always", seconds=None):
    """The report, with each board's own bytes."""
    report = page.call("storage.save", note=note, seconds=seconds)
    data = bytes(page.pixels or b"")
    for each in report["boards"]:
        each["bytes"], data = data[: each["size"]], data[each["size"] :]
    return report


def opened(data, name=""):
    page = Page()
    page.call("storage.open", data=data, name=name, first=True)
    return page


def rle(page):
    return page.call("files.export", format="rle")["text"]


def draw(page, x, y):
    page.call("edit.draw", stroke=x, path=[[str(x), str(y)]], state=1, toggle=False)


@given(worlds())
def test_any_world_is_unpacked_as_it_was(world):
    saved = Saved(life.advance(world, 2, engine="python"), world, is_unedited=True)
    assert finish(packing.unpack(finish(packing.pack(saved))[0])) == saved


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
    again = opened(save(page)["boards"][0]["bytes"], "Gun")
    again.call("time.go", to="-30")
    assert again.counts() == (0, 36)


def test_only_a_change_is_saved(page):
    page.load(TRILLION_BLOCKS)
    (first,) = save(page)["boards"]
    assert (first["isEdited"], first["facts"]["population"]) == (False, str(4**21))
    assert first["size"] < 1000
    page.call("selection.all")
    assert save(page)["boards"] == []
    draw(page, 0, 0)
    assert [each["isEdited"] for each in save(page)["boards"]] == [True]


def test_a_board_that_is_left_before_its_save_is_saved_first(page):
    page.load(GLIDER)
    draw(page, 9, 9)
    page.load(BLINKER)
    report = save(page)
    left, shown = report["boards"]
    assert (opened(left["bytes"]).counts(), left["isEdited"]) == ((0, 6), True)
    assert (opened(shown["bytes"]).counts(), shown["isEdited"]) == ((0, 3), False)
    assert left["document"] != shown["document"] == report["document"]


def test_a_note_is_packed_later_as_it_was(page):
    page.load(GLIDER)
    assert save(page, seconds=0)["isPacking"]
    page.call("time.advance", generations="4")
    report = save(page, "never")
    assert (report["isPacking"], report["isBehind"]) == (False, True)
    assert opened(report["boards"][0]["bytes"]).counts() == (0, 5)


def test_a_large_board_that_has_run_is_not_cheap_to_note(page):
    page.load(soup(300))
    assert save(page, "if cheap")["boards"]
    page.call("time.advance", generations="1")
    report = save(page, "if cheap")
    assert (report["boards"], report["isBehind"]) == ([], True)


def test_an_export_takes_the_listed_name_and_leaves_the_board(page):
    page.load(GUN)
    data = save(page)["boards"][0]["bytes"]
    page.load(BLINKER)
    exported = life.read(page.call("storage.export", data=data, name="Ружьё")["text"])
    assert (exported.name, exported.pattern) == ("Ружьё", life.read(GUN).pattern)
    assert page.counts() == (0, 3)


def test_damage_anywhere_is_refused_and_leaves_the_board(page):
    page.load(GLIDER)
    data = save(page)["boards"][0]["bytes"]
    flipped = [data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :] for at in range(0, len(data), 7)]
    nonsense = [zlib.compress(text) for text in (b"", b"\2\5", b"\0[]", b"\0{")]
    for damaged in (b"", data[:-1], *flipped, *nonsense):
        refusal = page.refusal("storage.open", data=damaged, name="", first=False)
        assert refusal == "error.saved.damaged"
    assert page.counts() == (0, 5)
