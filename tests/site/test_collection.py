"""`--patterns DIR`."""

import json
import os
from zipfile import ZipFile

import pytest

from life.errors import LifeError
from life.site import collection
from tests.library.zips import COUNTING_RULE, GLIDER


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
