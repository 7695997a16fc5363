"""`--patterns DIR` and `--golly`."""

import json
import os
import zlib
from zipfile import ZipFile

import pytest

from life import LifeError, Rule
from life.library.index import rule_named_in
from life.site import collection, golly
from tests.library.zips import COUNTING_RULE, GLIDER, needs_golly, with_field, zipped


def publish(site, folder):
    collection.write(site, [collection.of_folder(folder)])


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def published(site):
    """The only collection's listing and index, and each file as the page would download it."""
    (listing,) = json.loads((site / "collections.json").read_text("utf-8"))
    contents = json.loads((site / listing["index"]).read_text("utf-8"))
    files = {
        path: zlib.decompress((site / address).read_bytes(), -zlib.MAX_WBITS)
        for path, address in contents["addresses"].items()
    }
    return listing, contents, files


def test_only_patterns_and_rules_are_published(tmp_path):
    folder, site = tmp_path / "My finds", tmp_path / "site"
    files = {
        "ships/планер.rle": GLIDER,
        "Counting.rule": COUNTING_RULE,
        "diary.txt": "Private.",
        ".git/old.rle": GLIDER,
    }
    write_files(folder, files)
    os.utime(folder / "Counting.rule", (0, 0))  # Earlier than a zip can say.
    site.mkdir()
    publish(site, folder)
    with ZipFile(site / "patterns.zip") as archive:
        assert archive.namelist() == ["Counting.rule", "ships/планер.rle"]
    written = json.loads((site / "patterns.json").read_text("utf-8"))
    assert written["name"] == "My finds"
    assert [each["title"] for each in written["index"]["patterns"]] == ["Little walker"]
    assert published(site)[2] == {name: files[name].encode() for name in archive.namelist()}


def test_a_folder_that_is_missing_or_has_no_patterns_is_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(LifeError, match="needs a folder"):
        publish(tmp_path, tmp_path / "missing")
    with pytest.raises(LifeError, match="no pattern files"):
        publish(tmp_path, tmp_path / "empty")


def test_zips_in_the_folder_are_opened_and_what_is_left_out_is_named(tmp_path, capsys):
    folder = tmp_path / "finds"
    folder.mkdir()
    one_locked = with_field(zipped({"a.rle": GLIDER, "b.rle": GLIDER}), 8, b"\1")
    (folder / "all.zip").write_bytes(one_locked)
    (folder / "cut.zip").write_bytes(one_locked[:-30])
    publish(tmp_path, folder)
    with ZipFile(tmp_path / "patterns.zip") as archive:
        assert archive.namelist() == ["all.zip/b.rle"]
        assert archive.read("all.zip/b.rle") == GLIDER.encode()
    locked, cut = capsys.readouterr().err.splitlines()
    assert locked == "all.zip/a.rle is left out. It is locked with a password."
    assert cut.startswith("cut.zip is left out.")


def test_each_pattern_is_told_the_nearest_file_of_its_rule(tmp_path):
    files = {
        "a/Counting.rule": COUNTING_RULE,
        "b/Counting.rule": COUNTING_RULE,
        "a/long.rle": "#C Words.\n" * 3000 + "x = 1, y = 1, rule = Counting:T9,9\nA!",
        "a/old.rle": "#C Lines as on an old Mac.\rx = 1, y = 1, rule = Counting\rA!",
        "b/deep/tree.mc": "[M2]\n#R counting\n1 1 0 0 0\n",
        "b/plain.rle": GLIDER,
    }
    publish(tmp_path, write_files(tmp_path / "finds", files))
    assert published(tmp_path)[1]["ruleFiles"] == {
        "a/long.rle": "a/Counting.rule",
        "a/old.rle": "a/Counting.rule",
        "b/deep/tree.mc": "b/Counting.rule",
    }


@needs_golly
def test_gollys_patterns_come_unchanged_with_their_rules_and_licence(tmp_path):
    collection.write(tmp_path, [golly.collection()])
    listing, contents, files = published(tmp_path)
    loop = "Loops/Langtons-Loops.rle"
    assert files[loop] == (golly.SHARE / "golly/Patterns" / loop).read_bytes()
    assert files[contents["ruleFiles"][loop]].startswith(b"@RULE Langtons-Loops")
    assert not {"Rules/WireWorld.rule", "Self-Rep/JvN/sphinx.mc.gz"} & files.keys()
    with_files = {file.stem for file in (golly.SHARE / "golly/Rules").iterdir()}
    for path in files.keys() - contents["ruleFiles"].keys():
        if not path.endswith(".rule") and (rule := rule_named_in(files[path])) in with_files:
            assert Rule(rule).states >= 2  # It is built in.

    licence = (tmp_path / listing["licence"]).read_text("utf-8")
    for words in ("The Golly Gang", "Alan Hensel", "GNU GENERAL PUBLIC LICENSE"):
        assert words in licence
    with ZipFile(tmp_path / listing["zip"]) as archive:
        assert archive.read("LICENCE.txt").decode() == licence
        assert archive.read(loop) == files[loop]


@pytest.mark.parametrize("first", ["#N Name", "#R -22 -5", "#R +10 +5", "#R 10\t-5"])
def test_a_position_is_not_taken_for_the_rule(first):
    assert rule_named_in(f"{first}\nx = 1, y = 1, rule = Mine:T5,5\no!".encode()) == "Mine"
