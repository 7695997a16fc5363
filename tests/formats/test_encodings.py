"""Files as editors save them. Cells far outweigh the few words that show the encoding."""

import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_LZMA

import pytest

import life
from life.formats.python import text_of
from life.scripting import bundle
from life.tasks import finish
from tests.formats.helpers import refusal
from tests.library.zips import with_field, zipped

GUN = """#C The first known gun, and the first known finite pattern with unbounded growth.
x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4b
obo$10bo5bo7bo$11bo3bo$12b2o!
"""
WESTERN = ["Jürgen", "José", "André et René à Zürich", "Bosco’s “rule”", "10×10 – 90°", "Søren"]
WESTERN += ["piña", "à la carte", "Größe", "Conceição", "“Éric’s”"]
RUSSIAN = ["Планер", "Ружьё", "Две", "Ружьё Госпера, период 30"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize(
    ("name", "code_page"), [*((n, "cp1252") for n in WESTERN), *((n, "cp1251") for n in RUSSIAN)]
)
def test_a_name_among_cells_and_english(name, code_page):
    for encoding in (code_page, *UNICODE):
        assert life.read(f"#N {name}\n{GUN}".encode(encoding)).name == name


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(("text", "population"), [("o!", 1), ("3o!\n", 3), ("O\nO", 2), ("1,1", 2)])
def test_a_file_of_a_few_letters(text, population, encoding):
    assert life.read(text.encode(encoding)).pattern.population == population


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_only_words_may_come_after_a_megabyte(encoding):
    data = ("3o!" + "\n" * 2**20 + "#C Планер").encode(encoding)
    assert life.read(data).comments == ("Планер",)


@pytest.mark.parametrize(
    "data", [b"3o!", b"3o!\x1a", b"3o!\n\0\0\0\0", b"#C \xe9\x1b[2J\x07\n3o!", b"#C +AGE-\n3o!"]
)
def test_padding_and_control_characters_do_not_make_a_file_binary(data):
    assert life.read(data).pattern.population == 3


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("print('да')\r\n", "utf-8-sig"),
        ("print('café')\r", "cp1252"),
        ("print('Планер')\n", "cp1251"),
        ("print('Планер')\n", "utf-16"),
        ("# coding: NAME\nWORD = 'да'", "cp1251"),
        ("#!/usr/bin/python\n# -*- coding: NAME -*-\nWORD = 'да'", "koi8-r"),
        ("# coding=NAME\nWORD = '表ソ'", "shift_jis"),
        ("", "utf-8"),
    ],
)
def test_a_script_comes_out_as_utf_8(text, encoding):
    expected = text.replace("NAME", "utf-8").replace("\r\n", "\n").replace("\r", "\n")
    assert text_of(text.replace("NAME", encoding).encode(encoding)) == expected


@pytest.mark.parametrize("declared", ["cp1251", "nonsense"])
@pytest.mark.parametrize("word", ["да", "yes"])
def test_a_script_in_utf_8_may_claim_otherwise(declared, word):
    assert text_of(f"# coding: {declared}\n{word}".encode()) == f"# coding: utf-8\n{word}"


def test_a_picture_is_not_a_script():
    assert text_of(life.picture(life.read("3o!"))) is None


def test_a_zip_of_scripts_is_read_as_one_of_patterns_is():
    files = {"kit\\#####.py": "1", "../out.py": "2", "__MACOSX/a.py": "3", "kit/": ""}
    data = zipped(files).replace(b"#####", "ружьё".encode("cp866"))
    assert finish(bundle.read_zip(data)) == {"kit/ружьё.py": b"1"}
    key, text = refusal(finish, bundle.read_zip(with_field(data, 8, b"\1")))
    assert (key, "password" in text) == ("script.zip", True)


@pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])
def test_scripts_packed_in_a_rare_way(method):
    files = {"a.py": b"print(1)\n" * 500, "__init__.py": b""}
    data = zipped(files, method)
    assert finish(bundle.read_zip(data)) == files
    damaged = data[:45] + bytes(8) + data[53:]
    assert refusal(finish, bundle.read_zip(damaged))[0] == "script.zip"


@pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])
def test_a_script_that_swells_is_never_unpacked(method):
    lying = with_field(zipped({"a.py": bytes(30 << 20)}, method), 24, (100).to_bytes(4, "little"))
    tracemalloc.start()
    try:
        assert refusal(finish, bundle.read_zip(lying))[0] == "script.zip"
        assert tracemalloc.get_traced_memory()[1] < 15 << 20
    finally:
        tracemalloc.stop()
