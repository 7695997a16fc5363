"""Exact placement, and the selection's keys and bars."""

from playwright.sync_api import expect

import life
from tests.analysis.samples import classic
from tests.e2e.axe import violations
from tests.e2e.grid import grid_of
from tests.e2e.tab import said
from tests.e2e.test_editing import DOT, ELL, moved, select_ell, shows

GLIDER = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!"


def pattern(tab):
    return life.read(tab.life("export", "mc")).pattern


def test_two_gliders_go_through_a_snark_43_ticks_apart(tab):
    loop = classic("snarkLoop").pattern
    loop = loop.shift(-loop.bounds.x, -loop.bounds.y)
    glider = loop.crop(life.Rect(20, 14, 3, 3))
    snark = loop.crop(life.Rect(0, 12, 13, 18)) | loop.crop(life.Rect(19, 24, 4, 4))
    tab.load(life.write(glider, "mc"))
    tab.keys("Control+a")
    expect(tab["#selection-bar"]).to_be_visible()
    tab.keys("v")
    tab["#offset-dt"].fill("-43")
    tab["#offset-copies"].check()
    tab.apply()
    tab.transfer("paste", life.write(snark, "mc"))
    expect(tab["#floating-bar"]).to_be_visible()
    tab.keys("v")
    tab["#offset-dx"].fill("-5")
    tab["#offset-dy"].fill("5")
    tab.apply()

    tab.life("advance", 300)
    snark = snark.shift(-5, 5)
    stream = pattern(tab) - snark
    assert (pattern(tab) & snark, stream.population) == (snark, 10)
    assert (life.advance(stream, 43) & stream).population == 5
    assert life.advance(stream, 4) == stream.shift(1, 1)


def test_a_refusal_stays_beside_the_numbers_and_leaves_the_board(phone):
    phone.load("#CXRLE Pos=0,0\nx = 3, y = 3\nb2o$2o$bo!")
    before = pattern(phone)
    phone.press("selectAll")
    phone.press("offset")
    phone["#offset-dt"].fill("-1")
    phone.submit()
    expect(phone["#offset-dialog .error"]).to_contain_text("натюрморты")
    expect(phone["#floating-bar"]).to_be_hidden()
    assert violations(phone) == []
    phone["#offset-dt"].fill("9")
    phone["#offset-dx"].fill("-2")
    phone["#offset-show"].tap()
    expect(phone["#floating-bar"]).to_be_visible()
    assert pattern(phone) == before
    phone.press("stepFloating")
    phone.press("offset")
    expect(phone["#offset-dt"]).to_have_value("10")
    phone.apply()
    assert pattern(phone) == life.advance(before, 10).shift(-2, 0)


def test_shift_goes_ten_cells_and_the_mouse_then_leaves_it_there(tab):
    tab.load(GLIDER)
    before = pattern(tab)
    tab.keys("Control+a", "m", "Shift+ArrowRight", "ArrowUp")
    expect(tab["#announcer"]).to_have_text(said("cursor.floating", x=10, y=-1))
    tab.page.mouse.move(300, 300, steps=3)
    tab.press("land")
    tab.until(lambda: pattern(tab), before.shift(10, -1))


def test_reaching_for_place_does_not_drag_the_float_along(tab):
    grid = select_ell(tab)
    tab.keys("m")
    expect(tab["#floating-bar"]).to_be_visible()
    tab.page.mouse.move(*grid.centre(4, 2))
    # The page goes by its own clock, so the test sets that.
    tab.page.evaluate(
        "() => { const now = performance.now() + 1000; performance.now = () => now; }"
    )
    button = tab["[data-action=land]"].bounding_box()
    tab.page.mouse.move(button["x"] + 9, button["y"] + 9, steps=12)
    tab.page.evaluate("delete performance.now")
    tab.press("land")
    shows(tab, moved(ELL, 2, 0) | DOT)


def test_backspace_clears_a_selection_and_otherwise_steps_back(tab):
    select_ell(tab)
    tab.keys("Backspace")
    shows(tab, DOT)
    tab.keys("Escape", "Space")
    tab.until(tab.generation, 1)
    tab.keys("Backspace")
    tab.until(tab.generation, 0)


def test_symmetry_ends_with_its_pattern(tab):
    grid_of(tab, DOT)
    tab.choose_in_menu("#symmetry", "mirrors")
    grid = grid_of(tab, DOT)
    expect(tab["#symmetry"]).to_have_value("none")
    tab.page.mouse.click(*grid.centre(1, 1))
    shows(tab, DOT | {(1, 1)})


def test_choosing_a_state_keeps_the_line_tool(tab):
    tab.load("x = 1, y = 1, rule = WireWorld\nC!")
    tab.keys("l")
    tab["#pen-state"].select_option("3")
    expect(tab["[data-action=line]"].first).to_have_attribute("aria-pressed", "true")
    tab["#pen-state"].select_option("1")
