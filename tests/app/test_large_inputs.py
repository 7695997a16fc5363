"""Text is read, and its rule made ready, in slices and before the board changes."""

import gzip
import zlib
from itertools import count

import pytest

import life
from life.app import session
from life.engines.compiled import rule_data
from life.formats import reading, stretches, text
from life.library.archive import Member
from life.quadtree import memos
from life.rules import lookup, rulefile, wiring
from life.rules.rule import Rule, definition_of
from life.tasks import finish
from life.wasm import compiler, tracing
from tests.app.page import Page

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
_numbers = count()


def new_file(colour="1 9 9 9"):
    """A table that no cache has, and that is too varied for a circuit."""
    lines = [f"{state},{state},0,{state % 7},0,{state % 11}" for state in range(1, 16)]
    heading = f"@RULE Fresh{next(_numbers)}\n@TABLE\n"
    settings = "n_states:16\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
    return heading + settings + "\n".join(lines) + f"\n@COLORS\n{colour}\n"


def pattern_of(file):
    return f"x = 1, y = 1, rule = {rulefile.name_in(file)}\nA!\n"


def remembered(file):
    return {rulefile.name_in(file): file}


def stored(file):
    other = Page()
    other.load(pattern_of(file) + file)
    other.call("storage.pack")
    for cache in (rulefile.read, rulefile._lookup, rulefile._circuits, rule_data.rule_data):
        cache.cache_clear()
    return {"data": other.pixels, "name": "", "origin": "opened", "resumes": None, "first": False}


WAYS_IN = {
    "enclosed": ("files.load", lambda file: {"data": pattern_of(file) + file}),
    "alone": ("files.load", lambda file: {"data": file}),
    "remembered": (
        "files.load",
        lambda file: {"data": pattern_of(file), "rules": remembered(file)},
    ),
    "link": (
        "files.load",
        lambda file: {"data": life.share_link(life.read(pattern_of(file) + file), "")},
    ),
    "pasted alone": ("clipboard.paste", lambda file: {"data": file}),
    "named": (
        "rules.set_rule",
        lambda file: {"notation": rulefile.name_in(file), "rules": remembered(file)},
    ),
    "stored": ("storage.open", stored),
}


@pytest.fixture
def page(monkeypatch):
    """Each slice is one step."""
    page = Page()
    page.load(GLIDER)
    monkeypatch.setattr(session, "SLICE_SECONDS", 0)
    monkeypatch.setattr(memos, "_SECONDS_AT_A_TIME", 0)
    return page


def slices(page, request):
    done = 0
    while request not in page.replies:
        page.session.work()
        done += 1
    return done


@pytest.mark.parametrize(("op", "arguments"), WAYS_IN.values(), ids=WAYS_IN)
def test_a_rule_file_can_be_cancelled_while_its_tree_is_made(page, monkeypatch, op, arguments):
    file, trees = new_file(), []
    sent, make = arguments(file), lookup.table_to_tree
    monkeypatch.setattr(
        lookup, "table_to_tree", lambda *it, **more: trees.append(1) or make(*it, **more)
    )
    request = page.send(op, **sent)
    while len(trees) < 3:
        assert request not in page.replies
        page.session.work()
    page.call("cancel")
    assert page.replies[request]["error"]["key"] == "error.cancelled"
    assert (page.status["rule"]["name"], page.status["population"]) == ("B3/S23", "5")

    page.call(op, **sent)
    assert page.status["rule"]["name"] == rulefile.name_in(file)


@pytest.mark.parametrize("notation", ["B2ce3-a/S12-k4w/40", "B2-a3i/S12-k4eHistory", "file"])
def test_the_engine_finds_a_new_rule_ready(page, monkeypatch, notation):
    file, engine = new_file(), page.session._workspace.engine
    load = engine.start_loading

    def load_with_nothing_to_make(world):
        with monkeypatch.context() as patch:
            for module in (compiler, tracing, wiring, rule_data):
                patch.delattr(module, "resumed")
            patch.delattr(rulefile, "lookup_for")
            load(world)

    monkeypatch.setattr(engine, "start_loading", load_with_nothing_to_make)
    notation = rulefile.name_in(file) if notation == "file" else notation
    request = page.send("rules.set_rule", notation=notation, rules=remembered(file))
    assert slices(page, request) > 20
    assert "error" not in page.replies[request]

    world = life.read(page.call("files.export", format="rle")["text"])
    page.call("time.advance", generations="3")
    later = life.read(page.call("files.export", format="rle")["text"])
    assert later == life.advance(world, 3, engine="reference")


@pytest.mark.parametrize("op", ["rules.explain", "rules.read_file"])
def test_a_file_is_parsed_in_slices_and_only_once(page, op):
    file = new_file()
    name = rulefile.name_in(file)
    sent = (
        {"notation": name, "rules": {name: file}}
        if "explain" in op
        else {"data": file, "name": name}
    )
    first, second = (slices(page, page.send(op, **sent)) for _ in range(2))
    assert first > file.count("\n") > second


def test_a_fault_late_in_a_file_leaves_the_board(page):
    file = new_file(colour="1 999 9 9")
    notation = f"{rulefile.name_in(file)}:T9,9 and words"  # The rule is then sought twice.
    key = page.refusal("files.load", data=f"x = 1, y = 1, rule = {notation}\nA!\n{file}")
    assert (key, page.counts()) == ("error.ruleFile.colour", (0, 5))


@pytest.mark.usefixtures("page")
def test_a_table_comes_out_the_same_in_slices():
    table = definition_of(Rule.from_text(new_file())).transitions
    for form in (lookup.lookup_for, lookup.masks_of):
        assert finish(memos.in_slices(lambda: form(table, ""))) == form(table, "")  # noqa: B023


def read(source):
    result = finish(reading.read(source))
    return result._replace(notices=[str(notice) for notice in result.notices])


ROWS = "bo$2bo$\n" * 99 + "3o!\n"
HEADED = "x = 3, y = 199\n" + ROWS


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        gzip.compress(HEADED.encode()),
        HEADED.replace("\n", "\r\r\n").encode(),
        f"#C Ружьё\n{HEADED}".encode(),
        f"Look:\n[code]{HEADED}[/code]",
        f"Look:\n{HEADED}[[ THEME Fire ]]".replace("\n", "\n> "),
        "Some words.\n" * 99 + "It is x = 3, y = 199\n\n\n" + ROWS,
        ".O.\n..O\n" * 99,
        ".#.\n..#\n" * 99,
        ".@.\n..@\n" * 99,
        "0,1,0 // a row\n" * 99,
        "/* [[1, 1],\n[1, 1]] /*/ {" + "{0, 1 /* one\n1 */, 0}, // /* */\n" * 99 + "}",
        "\n" * 99 + "#C far down\n\n" + HEADED,
        ROWS.replace("\n", ""),
        "> Code: Select all" + HEADED.replace("199", "199, rule = Life").replace("\n", " "),
        "[" + "0 1 0;\n" * 99 + "] and [1 1; 1 1]",
        HEADED.replace("199", "199, rule = Fresh") + new_file().replace("Fresh", "Fresh #") + "Bye",
    ],
    ids=count(),
)
def test_a_text_is_read_the_same_in_stretches_of_a_line(monkeypatch, source):
    steps = len(list(reading.read(source)))
    whole = read(source)
    monkeypatch.setattr(stretches, "_STRETCH", 1)
    monkeypatch.setattr(stretches, "_LONG_STRETCH", 5)
    monkeypatch.setattr(text, "_AT_A_TIME", 5)
    assert read(source) == whole
    assert len(list(reading.read(source))) > steps + 99


def test_a_large_file_in_a_zip_is_unpacked_in_slices(page):
    content = HEADED.encode() * 4000
    packed = zlib.compress(content, wbits=-zlib.MAX_WBITS)
    member = Member("a.rle", 0, len(packed), len(content), True, zlib.crc32(content))
    assert slices(page, page.send("library.unpack", member=member._asdict(), data=packed)) > 3
    assert page.pixels == content
