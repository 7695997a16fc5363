"""The Patterns tab."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from life.cli.main import main
from life.library import entries
from life.site.server import Server
from tests.e2e.axe import violations
from tests.e2e.tab import said
from tests.library.zips import COUNTING_RULE, GLIDER, needs_golly, rows, with_field, zipped

OFFLINE = "error.patterns.offline"
_COUNT_DRAWINGS = """() => new Promise((done) => {
  const { prototype } = CanvasRenderingContext2D, { clearRect } = prototype, drawn = new Set();
  prototype.clearRect = function (...box) {
    drawn.add(this.canvas.closest(".pattern")?.dataset.id);
    clearRect.apply(this, box);
  };
  setTimeout(() => {
    prototype.clearRect = clearRect;
    done([...drawn].filter(Boolean));
  }, 900);
})"""


def show(tab):
    tab.press("patterns")
    expect(tab[".pattern"].first).to_be_visible()
    return tab


def lend(tab):
    yield show(tab)
    if tab["#side"].is_hidden():
        show(tab)
    tab["#library-search"].fill("")
    tab["#library-kinds [value=all]"].click()
    while tab[".forget:visible"].count():
        tab[".forget:visible"].first.click()
    tab.press("closePanel")


@pytest.fixture
def library(tab):
    yield from lend(tab)


@pytest.fixture
def pocket(phone):
    yield from lend(phone)


def names(tab):
    return tab[".pattern b"].all_text_contents()


def find(tab, query):
    tab["#library-search"].fill(query)
    return names(tab)


def as_file(data, name="finds.zip"):
    return {"name": name, "mimeType": "application/zip", "buffer": data}


def pick_zip(tab, data):
    with tab.page.expect_file_chooser() as picker:
        tab["#library-zip"].click()
    picker.value.set_files(as_file(data))


def being_drawn(tab):
    return set(tab.page.evaluate(_COUNT_DRAWINGS))


def test_search_in_either_language_and_by_kind(library):
    assert len(set(names(library))) == len(entries())
    for query, first in {
        "glider": "Glider",
        "block": "Block",
        "ГЛАЙДЕР": "Glider",
        "ружье госпера": "Gosper glider gun",
        "пушки Симкина": "Simkin glider gun",
        "koks": "Kok's galaxy",
        "LWSS": "Lightweight spaceship",
        "fishhook": "Eater",
        "period 15": "Pentadecathlon",
        "c/10": "Copperhead",
        "xs6_696": "Beehive",
        "highlife": "Replicator",
        "snark": "Snark",
        "conduit": "R64 conduit",
    }.items():
        assert find(library, query)[0] == first
    library["#library-kinds [value=gun]"].click()
    assert find(library, "pulsar") == []
    expect(library["#library-status"]).to_have_text(said("library.nothingHere", query="pulsar"))
    assert len(find(library, "")) == sum(entry.kind == "gun" for entry in entries())


def test_open_by_keyboard_and_undo(library):
    library.load("3o!")
    find(library, "acorn")
    for key in ("ArrowDown", "Enter"):
        library.page.keyboard.press(key)
    library.until(library.population, 7)
    expect(library["#library-about"]).to_contain_text("In 5,206 generations, 7 cells grow")
    assert violations(library) == []
    library.press("undo")
    library.until(library.population, 3)


def test_a_stamp_joins_the_board_and_says_when_its_rule_differs(library):
    library.load("x = 40, y = 40\n2o$2o37$38b2o$38b2o!")
    find(library, "replicator")
    library["[data-id=replicator] .stamp"].click()
    expect(library[".toast"]).to_contain_text("B36/S23")
    library.keys("Enter")
    library.until(library.population, 8 + 12)
    assert library.life("status")["rule"] == "B3/S23"


def test_a_part_opens_with_its_signal_and_is_stamped_bare(library):
    find(library, "fx77")
    library["[data-id=fx77] .open"].click()
    library.until(library.population, 18 + 7)
    library.load("x = 40, y = 40\no39$39bo!")
    library["[data-id=fx77] .stamp"].click()
    expect(library["[data-action=land]"]).to_be_visible()
    library.keys("Enter")
    library.until(library.population, 2 + 18)


def test_thumbnails_move_only_while_seen_and_wanted(library):
    library.until(lambda: {"gosperGun", "pulsar"} <= being_drawn(library))
    assert "maze" not in being_drawn(library)
    library.page.emulate_media(reduced_motion="reduce")
    library.until(lambda: being_drawn(library), set())
    library.page.emulate_media(reduced_motion="no-preference")
    library.until(lambda: "pulsar" in being_drawn(library))
    library.press("closePanel")
    library.until(lambda: being_drawn(library), set())


def test_on_a_phone_in_russian(pocket):
    pocket["#library-kinds [value=other]"].tap()
    pocket["[data-id=diodes] .open"].tap()
    pocket.until(lambda: pocket.life("status")["rule"], "WireWorld")
    expect(pocket["#library-about"]).to_contain_text("каждые 8 поколений")
    expect(pocket["#library-about"]).to_be_in_viewport()
    boxes = pocket["#patterns-panel button:visible"].evaluate_all(
        "(all) => all.map((button) => Math.min(button.offsetWidth, button.offsetHeight))"
    )
    assert min(boxes) >= 44
    assert violations(pocket) == []
    pocket["[data-id=xorGate] .stamp"].tap()
    expect(pocket["#side"]).to_be_hidden()
    pocket.page.get_by_role("button", name="Поставить", exact=True).tap()
    pocket.until(lambda: pocket.population() > 44)


def test_a_zip_of_thousands_is_searched_and_shown_a_page_at_a_time(library):
    markup = "#N <img src=x>\nx = 1, y = 1\no!"
    library.pick_file(as_file(zipped(rows(2000) | {"z/odd.rle": markup, "readme.md": "Hello."})))
    expect(library["#library-groups h2"].first).to_have_text("finds.zip · 2,001")
    expect(library["#library-groups .hint"]).to_contain_text("readme.md")
    expect(library[".pattern canvas"].first).to_have_attribute("data-shows", "cells")
    shown = len(names(library))
    assert library["canvas[data-shows]"].count() < shown < 100
    library[".pattern"].last.scroll_into_view_if_needed()
    library.until(lambda: len(names(library)) > shown)
    assert find(library, "img") == ["<img src=x>"]
    for query in ("row_1234", "Row 1234", "item1234x"):
        assert find(library, query) == ["Row 1234"]
    library[".pattern .open"].click()
    library.until(library.population, 1235)
    assert violations(library) == []


def test_a_whole_name_comes_first_with_a_zip_open(library):
    files = {f"pulsar-puffer-{number}.rle": "o!" for number in range(3)}
    library.pick_file(as_file(zipped(files | {"puffer.rle": "2o!"})))
    expect(library["#library-groups h2"].first).to_contain_text("finds.zip")
    library["#library-kinds [value=all]"].click()
    assert find(library, "pulsar")[0] == "Pulsar"
    assert find(library, "puffer")[0] == "puffer"


def test_reading_a_zip_can_be_cancelled(library):
    library["#library-file"].evaluate(
        "(picker) => picker.addEventListener('change', "
        "() => document.querySelector('#library-cancel').click(), { once: true })"
    )
    pick_zip(library, zipped(rows(300)))
    expect(library["#library-work"]).to_be_hidden()
    assert find(library, "item7x") == []
    expect(library["#library-error"]).to_be_hidden()


def test_a_bad_zip_gets_a_reason_and_leaves_the_board(library):
    library.load("3o!")
    good = zipped({"a.rle": GLIDER})
    for data, reason in (
        (good[:-30], said("error.zip.damaged")),
        (with_field(good, 8, b"\1"), "locked with a password"),
        (zipped({}), "has no patterns"),
    ):
        pick_zip(library, data)
        expect(library["#library-error"]).to_contain_text(reason)
    assert library.population() == 3
    pick_zip(library, good)
    library.until(library.population, 5)
    expect(library["#library-error"]).to_be_hidden()


@contextmanager
def published(site, *flags):
    assert main(["build", str(site), *flags]) == 0
    with Server(site, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


def test_a_sites_collection_and_a_zip_that_outlasts_a_reload(new_tab, tmp_path):
    folder = tmp_path / "club"
    folder.mkdir()
    (folder / "Counting.rule").write_text(COUNTING_RULE)
    (folder / "one.rle").write_text("#C A tally.\nx = 1, y = 1, rule = Counting\nA!")
    with published(tmp_path / "site", "--patterns", str(folder)) as url:
        tab = new_tab(url).visit()
        tab.page.route("**/patterns.json", lambda route: route.abort(), times=1)
        expect(show(tab)["#library-missing"]).to_contain_text(said(OFFLINE, name="club"))
        tab["#library-retry"].click()
        expect(tab["#library-groups h2"].first).to_have_text("club · 1")
        expect(tab["#library-missing"]).to_be_hidden()
        assert find(tab, "a tally")[0] == "one"
        for answer, key in (
            (lambda route: route.abort(), OFFLINE),
            (lambda route: route.fulfill(status=404), "error.patterns.gone"),
        ):
            tab.page.route("**/collections/*", answer)
            tab[".pattern .open"].first.click()
            expect(tab[".toast"].last).to_contain_text(said(key, name="one.rle"))
            tab.page.unroute("**/collections/*")
        tab.faults = [fault for fault in tab.faults if "Failed to load resource" not in fault]
        tab[".pattern .open"].first.click()
        tab.until(lambda: tab.life("status")["rule"], "Counting")

        pick_zip(tab, zipped(rows(3)))
        expect(tab["#library-groups h2"].first).to_have_text("finds.zip · 3")
        tab.page.reload()
        tab.page.evaluate("life.ready")
        assert find(show(tab), "item2x") == ["Row 2"]
        tab[".pattern .open"].click()
        tab.until(tab.population, 3)


@needs_golly
def test_gollys_collection_is_credited_and_comes_a_pattern_at_a_time(new_tab, tmp_path):
    with published(tmp_path / "site", "--golly") as url:
        tab, asked = new_tab(url), set()
        tab.page.on("request", lambda it: "/collections/" in it.url and asked.add(it.url))
        tab.visit()
        assert not asked
        expect(show(tab)["[data-group=golly] .credit"]).to_contain_text("GNU GPL")
        expect(tab["#library-groups h2"].first).to_contain_text(said("library.picks"))
        find(tab, "Loops/Langtons-Loops")
        tab[".pattern .open"].click()
        tab.until(lambda: tab.life("status")["rule"], "Langtons-Loops")
        assert len(asked) == len(["index", "pattern", "rule"])
        licence = tab.page.get_by_role("link", name=said("library.licence")).get_attribute("href")
        assert "General Public License" in tab.page.request.get(url + licence).text()
        assert violations(tab) == []
        for query in ("breeder", "turing", "metapixel"):
            assert find(tab, query)[0].lower().startswith(query)
        assert find(tab, "pulsar")[:2] == ["Pulsar", "Pulsar synthesis"]
