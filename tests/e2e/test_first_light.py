"""The board before Pyodide has come, and the handover. tests/light compares the two Pythons."""

from contextlib import contextmanager
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import GLIDER, GUN
from tests.e2e.conftest import PHONE
from tests.e2e.stored import await_save
from tests.e2e.tab import ALIVE, said


@contextmanager
def python_withheld(tab):
    held, is_open = [], False

    def hold(route):
        return route.continue_() if is_open else held.append(route)

    tab.page.route("**/pyodide.asm.wasm", hold)
    try:
        yield
    finally:
        is_open = True
        for route in held:
            route.continue_()
    tab.page.evaluate("life.ready")
    tab.page.unroute("**/pyodide.asm.wasm")


def shown(tab, counter):
    return int(tab[f"#{counter}"].inner_text().replace(",", "").replace("\N{EN DASH}", "-1"))


def cells(tab):
    return life.read(tab.life("export", "rle")).pattern


def test_a_link_is_drawn_and_playing_and_python_goes_on_from_there(new_tab):
    tab, gun = new_tab(**PHONE | {"locale": "en"}), life.read(GUN)
    with python_withheld(tab):
        tab.page.goto(life.share_link(gun, tab.url) + "&play=1")
        expect(tab["#name"]).to_have_text("Gun")
        tab.until(lambda: shown(tab, "generation") > 5)
        assert tab.extent(*ALIVE)
        tab.page.evaluate(
            """window.seen = [];
            const counter = document.getElementById("generation");
            const note = () => seen.push(Number(counter.textContent));
            new MutationObserver(note).observe(counter, { childList: true });"""
        )
    reached = tab.generation()
    tab.until(lambda: tab.generation() > reached + 3)
    tab.press("play")
    seen = tab.page.evaluate("seen")
    assert {later - earlier for earlier, later in pairwise(seen)} <= {1, 2, 3}
    tab.expect_paused()
    assert cells(tab) == life.advance(gun, tab.generation()).pattern


def test_what_is_done_meanwhile_is_kept_in_view_and_can_be_undone(new_tab):
    tab = new_tab()
    with python_withheld(tab):
        tab.page.goto(f"{tab.url}#rle={GLIDER}&rule=B36/S23:T40,30&name=Mine")
        expect(tab["#population"]).to_have_text("5")
        tab.expect_paused()
        tab.keys("Space", "Space", "[", "ArrowLeft")
        expect(tab["#generation"]).to_have_text("2")
        tab.drag((700, 300), (760, 300))
        tab.until(lambda: shown(tab, "population") > 7)
        tab.page.wait_for_timeout(300)  # For the stroke's last frame.
        population, extent = shown(tab, "population"), tab.extent(*ALIVE)
    assert (tab.generation(), tab.population()) == (2, population)
    assert tab.extent(*ALIVE) == extent
    tab.expect_paused()
    await_save(tab, lambda card: card["population"] == str(population))
    drawn = cells(tab)

    with python_withheld(tab):
        tab.page.reload()
        expect(tab["#name"]).to_have_text("Mine")
        tab.until(lambda: tab.extent(*ALIVE), pytest.approx(extent, abs=3))
        tab.keys("Space")
        expect(tab["#generation"]).to_have_text("3")
        tab.press("clear")
        expect(tab["#population"]).to_have_text("0")
        tab.keys("Control+z")
        expect(tab["#generation"]).to_have_text("3")
        expect(tab["#loading-need"]).to_be_hidden()
        tab.keys("Control+a", "Space")  # First light cannot select, so the step has to wait too.
        expect(tab["#loading-need"]).to_be_visible()
    tab.until(tab.generation, 4)
    tab.keys("Control+z", "Control+z")
    tab.until(lambda: cells(tab), drawn)


def test_a_stored_board_keeps_a_stroke_and_a_pattern_opened_meanwhile_comes_into_view(new_tab):
    tab = new_tab().visit("#rle=2o$2o!")
    tab.life("advance", 1)
    await_save(tab, lambda card: card["generation"] == "1")
    with python_withheld(tab):
        tab.page.reload()
        expect(tab["#generation"]).to_have_text("1")
        tab.page.mouse.click(200, 200)
        expect(tab["#population"]).to_have_text("5")
        tab.keys("Space", "Control+z", "ArrowLeft")
        expect(tab["[data-action=redo]"].first).to_be_enabled()
    tab.page.wait_for_timeout(1000)  # For the view to be saved.

    with python_withheld(tab):
        tab.page.reload()
        expect(tab["#population"]).to_have_text("5")
        tab.press("open")
        tab["#open-text"].fill("#CXRLE Pos=5000,5000\n3o!")
        tab.submit()
    tab.until(tab.population, 3)
    tab.until(lambda: bool(tab.extent(*ALIVE)))


def test_a_first_visit_plays_the_gun_and_takes_a_paste(new_tab):
    tab = new_tab()
    with python_withheld(tab):
        tab.page.goto(tab.url)
        expect(tab["#name"]).to_have_text(said("opening.name"))
        tab.until(lambda: shown(tab, "generation") > 2)
        tab.transfer("paste", text="3o!")
    tab.until(tab.population, 3)


def test_a_drawing_outlives_a_failed_download_and_the_next_try(new_tab):
    tab = new_tab()
    tab.page.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=503), times=1)
    tab.page.goto(f"{tab.url}#rle={GLIDER}&play=1")
    expect(tab["#loading.failed"]).to_contain_text("503")
    tab.until(lambda: shown(tab, "generation") > 2)
    tab.keys("Space")
    tab.expect_paused()
    tab.page.mouse.click(200, 200)
    expect(tab["#population"]).to_have_text("6")
    generation = shown(tab, "generation")
    tab.keys("Space")
    expect(tab["#population"]).to_have_text("5")
    with tab.page.expect_navigation():
        tab["#retry"].click()
    tab.until(lambda: (tab.generation(), tab.population()), (generation + 1, 5))
    tab.expect_paused()
    tab.keys("Control+z")
    tab.until(lambda: (tab.generation(), tab.population()), (generation, 6))
    tab.faults.clear()


def test_another_rule_shows_still_and_plays_once_python_has_come(new_tab):
    tab = new_tab()
    with python_withheld(tab):
        tab.page.goto(f"{tab.url}#rle=2A$2B!&rule=/2/3")
        tab.until(lambda: bool(tab.extent("cell")))
        tab.press("play")
        expect(tab["#play"]).to_contain_class("playing")
        expect(tab["#generation"]).to_have_text("0")
    tab.until(lambda: tab.generation() > 2)


def test_the_page_starts_without_first_light_too(new_tab):
    tab = new_tab()
    tab.page.route("**/modules.json", lambda route: route.fulfill(body="{}"))
    tab.visit(f"#rle={GLIDER}&play=1")
    tab.until(lambda: tab.generation() > 2)
    assert tab.extent(*ALIVE)

    tab.page.goto(f"{tab.url}#rle=3o!&play=1")  # In the same page.
    tab.until(lambda: tab.population() == 3 and tab.generation() > 2)
