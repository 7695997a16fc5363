import gzip
import random
import tracemalloc
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile

import pytest

from life import limits
from life.errors import LifeError
from life.library.index import index
from life.tasks import finish
from tests.library.zips import COUNTING_RULE, GLIDER, rows, with_field, zipped

GOLLY = Path("/usr/share/golly/Patterns")


def listed(data):
    return {each["member"].path: each for each in finish(index(data))["patterns"]}


def skipped(data):
    return {each["reason"]: each["count"] for each in finish(index(data))["skipped"]}


def unpacked(data, pattern):
    member = pattern["member"]
    return member.unpack(data[member.start : member.end])


def refusal(work, *arguments):
    with pytest.raises(LifeError) as caught:
        work(*arguments)
    return caught.value.message.key


@pytest.mark.parametrize(
    ("name", "content", "title", "notes"),
    [
        ("a.rle", GLIDER, "Little walker", "Richard K. Guy\nGoes diagonally."),
        ("a.RLE", "x = 1, y = 1, rule = B36/S23\no!\nAn old note", "", "An old note\nB36/S23"),
        ("a.rle", "x = 1, y = 1\no!\nAn old note", "", "An old note"),
        ("a.rle", "#CXRLE Pos=0,0\r\n#CTight\r\nx = 1, y = 1\r\no!", "", "Tight"),
        ("a.cells", "!Name: Block\n!Still.\nOO\nOO", "Block", "Still."),
        ("a.lif", "#Life 1.05\n#D Acorn\n#N\n#P 0 0\n**", "", "Acorn"),
        ("a.mcl", "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#D Three\n#L 3A", "", "23/3\nThree"),
        ("a.mc", "[M2] (golly)\n#R B3/S23\n#C Deep\n**$", "", "B3/S23\nDeep"),
        ("a.rle.gz", gzip.compress(GLIDER.encode()), "Little walker", "Goes diagonally."),
        ("a.rle", "#N Ружьё\nx = 1, y = 1\no!".encode("cp1251"), "Ружьё", ""),
        ("a.rle", "#N Gödel\nx = 1, y = 1\no!".encode("cp1252"), "Gödel", ""),
        ("a.rle", "#N Ружьё\nx = 1, y = 1\no!".encode("utf-16"), "Ружьё", ""),
        ("a.rle", "#N Ружьё\n#C" + " я" * 9000, "Ружьё", " я я"),
        ("a.rle", "#N Ружьё\n#C " + " я" * 9000, "Ружьё", " я я"),
        ("no extension", GLIDER, "Little walker", "Goes diagonally."),
        ("a.odd", GLIDER, "Little walker", "Goes diagonally."),
        ("a.txt", ".O.\n..O\nOOO", "", ""),
    ],
    ids=lambda value: str(value)[:12],
)
def test_titles_and_notes_in_every_format_and_encoding(name, content, title, notes):
    data = zipped({name: content})
    pattern = listed(data)[name]
    assert pattern["title"] == title
    assert pattern["notes"].endswith(notes)
    assert notes or not pattern["notes"]
    assert unpacked(data, pattern) == (content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("ружьё.rle", "cp866"),
        ("узор 1.rle", "cp866"),  # It looks like UTF-8 that was cut short.
        ("ружьё.rle", "utf-8"),
        ("Gödel.rle", "cp437"),
        ("niño.rle", "cp437"),
    ],
)
def test_names_that_do_not_say_their_encoding(name, encoding):
    raw = name.encode(encoding)
    stand_in = "#" * len(raw)
    assert list(listed(zipped({stand_in: GLIDER}).replace(stand_in.encode(), raw))) == [name]


def test_folders_are_searched_and_other_files_are_counted():
    data = zipped(
        {
            "b/": "",
            "b/c/deep.rle": GLIDER,
            "A\\windows.rle": GLIDER,
            "README.txt": "These are my patterns.",
            "photo.png": b"\x89PNG\0\0",
            "inner.zip": zipped({"a.rle": GLIDER}),
            "rules/Counting.rule": COUNTING_RULE,
            "__MACOSX/b/._deep.rle": b"\0\5\26\7",
            ".DS_Store": b"\0",
        },
        ZIP_STORED,
    )
    assert list(listed(data)) == ["A/windows.rle", "b/c/deep.rle"]
    assert unpacked(data, listed(data)["b/c/deep.rle"]) == GLIDER.encode()
    assert [rule.path for rule in finish(index(data))["rules"]] == ["rules/Counting.rule"]
    assert skipped(data) == {"other": 3}


def test_one_unreadable_file_does_not_spoil_the_others():
    data = zipped({"a.rle": GLIDER, "b.rle": GLIDER})
    start = listed(data)["a.rle"]["member"].start
    for reason, spoilt in (
        ("encrypted", with_field(data, 8, b"\1")),
        ("method", with_field(data, 10, bytes([ZIP_BZIP2]))),
        ("damaged", with_field(data, 42, b"\7")),
        ("damaged", data[:start] + b"\xff" + data[start + 1 :]),
    ):
        assert (list(listed(spoilt)), skipped(spoilt)) == (["b.rle"], {reason: 1})


def test_a_changed_cell_is_caught_by_the_checksum():
    data = zipped({"a.rle": GLIDER}, ZIP_STORED).replace(b"3o!", b"2o!")
    assert refusal(unpacked, data, listed(data)["a.rle"]) == "error.zip.member"


def test_archives_that_cannot_be_read(monkeypatch):
    data = zipped(rows(11))
    assert refusal(listed, data[:-30]) == refusal(listed, b"PK\3\4") == "error.zip.damaged"
    monkeypatch.setattr(limits, "ZIP_FILES", 10)
    assert refusal(listed, data) == "error.zip.crowded"
    monkeypatch.setattr(limits, "ZIP_BYTES", len(data) - 1)
    assert refusal(listed, data) == "error.zip.large"


def test_a_swelling_file_is_never_unpacked():
    honest = zipped({"a.rle": b"#C" + b" " * (40 << 20)})
    huge, lying = (with_field(honest, 24, size.to_bytes(4, "little")) for size in (2**31, 100))
    tracemalloc.start()
    try:
        assert refusal(unpacked, huge, listed(huge)["a.rle"]) == "error.limit.text"
        assert refusal(unpacked, lying, listed(lying)["a.rle"]) == "error.zip.member"
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()


def test_any_damage_gives_the_right_bytes_or_a_clear_error():
    chance, data = random.Random(5), zipped({"a.rle": GLIDER, "б/b.txt": GLIDER})
    survivors = 0
    for _ in range(1500):
        spoilt = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            spoilt[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
        with suppress(LifeError):
            for pattern in listed(bytes(spoilt)).values():
                assert unpacked(bytes(spoilt), pattern) == GLIDER.encode()
                survivors += 1
    assert survivors > 500


def test_thousands_of_files_report_progress():
    progress = list(index(zipped(rows(3000))))
    assert progress == sorted(progress)
    assert len(progress) == 3000


@pytest.mark.skipif(not GOLLY.is_dir(), reason="Golly's patterns are not installed")
def test_gollys_zips_unpack_as_zipfile_has_them():
    compared = 0
    for path in GOLLY.rglob("*.zip"):
        data = path.read_bytes()
        with ZipFile(path) as peer:
            for name, pattern in listed(data).items():
                assert unpacked(data, pattern) == peer.read(name)
                compared += 1
    assert compared > 10
