import gzip
from base64 import b64decode

import pytest

from life.library import entries
from tests.library.zips import GLIDER, zipped


def dots(frame):
    return b64decode(frame["pixels"])


def preview(page, content):
    data = zipped({"a.rle": content})
    member = page.call("library.index", data=data)["patterns"][0]["member"]
    packed = data[member["start"] : member["end"]]
    return page.wait(page.send("library.preview", member=member, data=packed))


def test_an_entry_opens_with_its_name_rule_and_description(page):
    page.load(page.call("library.text", entry="diodes", name="Диоды", about="Два."))
    about = page.call("board.about")
    assert (about["name"], about["comments"]) == ("Диоды", "Два.")
    assert page.frame()["status"]["rule"]["name"] == "WireWorld"


def test_a_part_opens_with_its_signal_and_stop_or_comes_bare(page):
    for bare, population in ((False, 18 + 7), (True, 18)):
        page.load(page.call("library.text", entry="fx77", name="Fx77", about="", bare=bare))
        assert page.counts() == (0, population)
        assert ("STOP 77" in page.call("board.about")["comments"]) != bare


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.id)
def test_every_film_moves_unless_it_is_of_a_still_life(page, entry):
    frames = page.call("library.thumbnail", entry=entry.id, moving=True)["thumbnail"]["frames"]
    assert all(len(dots(frame)) == frame["columns"] * frame["rows"] for frame in frames)
    assert any(dots(frames[0]))
    looks = {frame["pixels"] for frame in frames}
    assert (len(looks) > 1) == (entry.kind != "still")


def test_the_camera_follows_a_spaceship_and_the_board_is_left_alone(page):
    page.load("3o!")
    shown = page.call("library.thumbnail", entry="glider", moving=True)["thumbnail"]
    assert [sum(dots(frame)) for frame in shown["frames"]] == [5] * 4
    assert shown["slides"] == [[-at / 4] * 2 for at in range(4)]
    assert page.counts() == (0, 3)


def test_a_preview_is_the_files_cells_even_under_an_unknown_rule(page):
    for text in (GLIDER, GLIDER.replace("y = 3", "y = 3, rule = NotHere")):
        (frame,) = preview(page, text)["result"]["thumbnail"]["frames"]
        assert list(dots(frame)) == [0, 1, 0, 0, 0, 1, 1, 1, 1]


def test_a_preview_is_small_whatever_the_file(page):
    (frame,) = preview(page, "x = 0, y = 0\no999999999$999999999bo!")["result"]["thumbnail"][
        "frames"
    ]
    assert max(frame["columns"], frame["rows"]) <= 129
    assert sum(map(bool, dots(frame))) == 2
    swelling = gzip.compress(b"o" * (8 << 20))
    for content in (swelling, gzip.compress(swelling)):
        assert preview(page, content)["result"] == {"thumbnail": None, "rule": None}


def test_a_broken_file_has_no_preview(page):
    assert "error" in preview(page, b"\0\0\0\1")
