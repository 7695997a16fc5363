"""The ops of the Python panel: the board's way back, links and zip files."""

import io
import json
import zipfile
import zlib
from base64 import urlsafe_b64encode

import pytest

import life
from life import limits
from tests.app.page import left

GLIDER = life.read("bo$2bo$3o!")

RELEASED_LINKS = {
    "py1=eNqrVspIzcnJ1yuoVLJSKijKzCvRUL8w_2LDhR0XNl3YerFJXTMmT6kWADVTER4": {
        "hello.py": "print('Привет')\n"
    },
    "py1=eNqrVspNzMzTK6hUslLKzC3ILypRyM4sUdJRApL68fGZeZkl8fEQ6QgFWwVDpVoAsfAQLA": {
        "main.py": "import kit",
        "kit/__init__.py": "X = 1",
    },
}
"""Links that people hold. They must open for ever."""


def packed(content):
    return "py1=" + urlsafe_b64encode(zlib.compress(json.dumps(content).encode())).decode()


def test_a_run_is_previewed_and_then_kept_as_one_undo_step(page):
    page.load("3o!", first=True)
    later = life.write(life.advance(GLIDER, 8), "mc")
    page.call("script.board")
    page.call("script.preview", world=later)
    status = page.frame()["status"]
    assert (status["generation"], status["canUndo"], page.counts()) == ("8", False, (0, 3))

    area = {"x": "1", "y": "2", "width": "3", "height": "4"}
    page.call("script.finish", boards=[left(later, GLIDER, area)], front=0)
    (board,) = page.call("script.board")["boards"]
    assert (life.read(board["start"]), board["selection"], page.counts()) == (GLIDER, area, (8, 5))
    page.call("time.undo")
    assert (page.counts(), page.frame()["status"]["canUndo"]) == ((0, 3), False)


def finish(page, world, start=None):
    return page.call("script.finish", boards=[left(world, start)], front=0)


def test_step_back_and_reset_follow_a_world_that_a_script_set_and_ran(page):
    page.load("3o!")
    page.call("script.board")
    finish(page, life.advance(GLIDER, 8), GLIDER)
    for op, arguments, generation in ("time.go", {"to": "-1"}, 7), ("time.reset", {}, 0):
        page.call(op, **arguments)
        shown = life.read(page.call("files.export", format="mc")["text"])
        assert shown == life.advance(GLIDER, generation)


def test_a_board_that_is_changed_during_a_run_stays_and_the_result_is_saved_beside_it(page):
    page.call("storage.watch")
    page.load("3o!")
    page.call("script.board")
    page.load("2o$2o!")
    page.call("script.preview", world=life.write(GLIDER, "mc"))
    assert page.status["population"] == "4"
    assert finish(page, GLIDER) is False
    page.call("storage.save")
    assert page.counts() == (0, 4)
    assert sorted(saved["facts"]["population"] for saved in page.shelf.values()) == ["3", "4", "5"]


def test_what_was_built_at_the_prompt_stays_saved_when_the_next_line_empties_the_board(page):
    page.call("storage.watch")
    for world in life.read("3o!"), GLIDER, life.World():
        page.call("script.board")
        finish(page, world)
    page.call("storage.save")
    assert [saved["facts"]["population"] for saved in page.shelf.values()] == ["5", "0"]


def test_a_result_that_cannot_be_read_changes_nothing(page):
    page.load("3o!")
    page.refusal("script.finish", boards=[left("[M2]\n9 9 9")], front=0)
    assert page.counts() == (0, 3)


@pytest.mark.parametrize(("fragment", "files"), RELEASED_LINKS.items())
def test_released_links_open(page, fragment, files):
    assert page.call("script.read_link", fragment=fragment)["files"] == [*map(list, files.items())]


def test_a_link_holds_the_script_first_and_only_the_files_that_it_needs(page):
    needed = {
        "main.py": "import os, aid\nfrom kit.parts import gun\ng.open('seed.rle')",
        "aid.py": "not python (",
        "kit/__init__.py": "from . import base",
        "kit/base.py": "",
        "kit/parts/gun.py": "from ..tools import cut",
        "kit/tools.py": "",
        "seed.rle": "o!",
    }
    files = {f"work/{name}": text for name, text in needed.items()}
    files |= {"work/diary.py": "", "work/kit/spare.py": "", "main.py": "other"}
    fragment = page.call("script.link", files=files, script="work/main.py")["fragment"]
    opened = page.call("script.read_link", fragment=fragment)["files"]
    assert (dict(opened), opened[0][0]) == (needed, "main.py")


@pytest.mark.parametrize(
    ("fragment", "reason"),
    [
        ("py2=AAAA", "linkVersion"),
        ("py1=", "linkDamaged"),
        ("py1=%20", "linkDamaged"),
        (packed({"a.py": "print(12345)"})[:-4], "linkDamaged"),
        (packed([]), "linkDamaged"),
        (packed({}), "linkDamaged"),
        (packed({"a.py": 1}), "linkDamaged"),
        (packed({"../a.py": ""}), "linkDamaged"),
        (packed({"/a.py": ""}), "linkDamaged"),
        (packed({"a.py": " " * limits.SCRIPT_BYTES}), "tooMuch"),
    ],
    ids=range(10),
)
def test_bad_links_are_refused(page, fragment, reason):
    assert page.refusal("script.read_link", fragment=fragment) == f"error.script.{reason}"


def test_a_link_brings_the_glife_that_lies_above_its_script(page):
    files = {
        "Python/Rules/job.py": "import glife",
        "Python/glife/__init__.py": "",
        "Python/a.py": "",
    }
    fragment = page.call("script.link", files=files, script="Python/Rules/job.py")["fragment"]
    opened = page.call("script.read_link", fragment=fragment)["files"]
    assert opened == [["job.py", "import glife"], ["glife/__init__.py", ""]]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_zip_files(page):
    data = zipped({"kit/": "", "kit/a.py": "abc", "../up.py": ""})
    assert page.call("script.unzip", data=data)["files"] == [["kit/a.py", "YWJj"]]
    assert page.refusal("script.unzip", data=data[:-30]) == "error.script.zip"
    bomb = zipped({"a.py": " " * (limits.SCRIPT_BYTES + 1)})
    assert page.refusal("script.unzip", data=bomb) == "error.script.tooMuch"
