"""Stepping back, going to a generation, and the timeline."""

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import GLIDER
from tests.e2e.digitiser import Digitiser
from tests.e2e.tab import said

R_PENTOMINO = "b2o$2o$bo!"


def expect_generation(tab, generation):
    tab.until(tab.generation, generation)
    expected = life.advance(life.read(R_PENTOMINO), generation)
    assert life.read(tab.life("export", "mc")).pattern == expected.pattern


def test_ten_steps_and_one_back(tab):
    tab.load(R_PENTOMINO)
    expect(tab["[data-action=stepBack]"]).to_be_disabled()
    for _ in range(10):
        tab.press("step")
    tab.press("stepBack")
    expect_generation(tab, 9)
    tab.keys("Backspace", "b")
    expect_generation(tab, 7)


def test_quick_keys_all_count(tab):
    tab.load(R_PENTOMINO)
    tab.keys(*["Space"] * 10, "b", "ControlOrMeta+a")
    expect(tab["#selection-bar"]).to_be_visible()
    expect_generation(tab, 9)


def test_going_to_a_generation(tab):
    tab.load(R_PENTOMINO)
    for text, generation in ("1e9", 10**9), ("+100", 10**9 + 100), ("2^40", 2**40), ("9", 9):
        tab.press("goTo")
        tab["#go-text"].fill(text)
        tab.apply()
        expect_generation(tab, generation)
    tab.keys("g")
    tab["#go-text"].fill("-10")
    tab.submit()
    expect(tab["#go-dialog .error"]).to_have_text(said("error.time.before", generation=-1, first=0))
    expect(tab["#go-text"]).to_have_value("-10")


@pytest.mark.parametrize("device", ["tab", "phone"])
def test_scrubbing_is_one_undo_step(request, device):
    tab = request.getfixturevalue(device)
    tab.load(R_PENTOMINO)
    tab.life("advance", 20)
    slider = tab["#timeline-slider"]
    expect(slider).to_have_value("20")
    box = slider.bounding_box()
    end, middle = ((box["x"] + box["width"] * part, box["y"] + 20) for part in (0.98, 0.5))
    (Digitiser(tab).swipe if device == "phone" else tab.drag)(end, middle)
    expect_generation(tab, 10)
    tab.press("undo")
    expect_generation(tab, 20)
    slider.press("ArrowLeft")
    expect_generation(tab, 19)


def test_the_graph_is_drawn_and_saved(tab):
    tab.load(R_PENTOMINO)
    tab.life("advance", 100)
    inked = "(it) => it.getContext('2d').getImageData(0, 0, it.width, 20).data.some(Boolean)"
    tab.until(lambda: tab["#graph"].evaluate(inked))
    tab.press("goTo")
    with tab.page.expect_download() as saved:
        tab["#go-csv"].click()
    rows = saved.value.path().read_text().split()
    assert (rows[:3], rows[-1]) == (["generation,population", "0,5", "1,6"], "100,121")


def test_following_keeps_a_spaceship_in_view(tab):
    tab.load(GLIDER)
    tab.keys("Shift+F")
    tab.life("advance", 4000)
    tab.until(lambda: tab.extent("cell", "newborn") is not None)
    tab.keys("ArrowLeft")
    expect(tab["[data-action=follow]"]).to_have_attribute("aria-pressed", "false")
