"""`--patterns DIR`."""

import json
import os
from zipfile import ZipFile

import pytest

from life.errors import LifeError
from life.site import collection
from tests.library.zips import COUNTING_RULE, GLIDER, with_field, zipped


def test_only_patterns_and_rules_are_published(tmp_path):
    folder, site = tmp_path / "My finds", tmp_path / "site"
    files = {
        "ships/планер.rle": GLIDER,
        "Counting.rule": COUNTING_RULE,
        "diary.txt": "Private.",
        ".git/old.rle": GLIDER,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    os.utime(folder / "Counting.rule", (0, 0))  # Earlier than a zip can say.
    site.mkdir()
    collection.write(site, folder)
    with ZipFile(site / "patterns.zip") as archive:
        assert archive.namelist() == ["Counting.rule", "ships/планер.rle"]
    written = json.loads((site / "patterns.json").read_text("utf-8"))
    assert written["name"] == "My finds"
    assert [each["title"] for each in written["index"]["patterns"]] == ["Little walker"]


def test_a_folder_that_is_missing_or_has_no_patterns_is_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(LifeError, match="needs a folder"):
        collection.write(tmp_path, tmp_path / "missing")
    with pytest.raises(LifeError, match="no pattern files"):
        collection.write(tmp_path, tmp_path / "empty")


def test_zips_in_the_folder_are_opened_and_what_is_left_out_is_named(tmp_path, capsys):
    folder = tmp_path / "finds"
    folder.mkdir()
    one_locked = with_field(zipped({"a.rle": GLIDER, "b.rle": GLIDER}), 8, b"\1")
    (folder / "all.zip").write_bytes(one_locked)
    (folder / "cut.zip").write_bytes(one_locked[:-30])
    collection.write(tmp_path, folder)
    with ZipFile(tmp_path / "patterns.zip") as archive:
        assert archive.namelist() == ["all.zip/b.rle"]
        assert archive.read("all.zip/b.rle") == GLIDER.encode()
    locked, cut = capsys.readouterr().err.splitlines()
    assert locked == "all.zip/a.rle is left out. It is locked with a password."
    assert cut.startswith("cut.zip is left out.")
