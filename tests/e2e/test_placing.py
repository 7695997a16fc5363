"""Exact placement, and the selection's keys and bars."""

from playwright.sync_api import expect

import life
from tests.analysis.samples import classic
from tests.app.test_measure import EATER
from tests.e2e.axe import violations
from tests.e2e.digitiser import Digitiser
from tests.e2e.grid import blank_grid, grid_of
from tests.e2e.tab import said
from tests.e2e.test_editing import DOT, ELL, moved, select_ell, shows
from tests.e2e.test_layout import FAULTS, NO_NOTCH, sized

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


def tinted(grid):
    """The cells that are neither empty nor plainly alive."""
    rows = enumerate(grid.colours())
    return {(x, y) for y, row in rows for x, colour in enumerate(row) if colour is None}


def test_a_glider_shows_its_lane_and_timing_and_a_float_its_path(tab):
    def reads(lane, timing):
        course = said("ship.course", heading="SE", lane=lane, timing=timing)
        expect(tab["#ship-reading"]).to_have_text(course)

    cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
    grid = grid_of(tab, cells)
    tab.keys("Control+a")
    reads(0, 8)
    tab.keys("v")
    tab["#offset-ahead"].fill("soon")
    tab["#offset-show"].click()
    expect(tab["#offset-dialog .error"]).to_contain_text("soon")
    tab["#offset-ahead"].fill("12")
    tab["#offset-dt"].fill("1")
    tab["#offset-show"].click()
    reads(0, 7)
    tab.until(lambda: (4, 6) in tinted(grid))
    tab.keys("ArrowRight")
    reads(1, 3)
    tab.keys("j")
    tab.until(lambda: {(4, 6), (5, 6)} & tinted(grid), set())
    tab.keys("Enter", "Control+z")
    reads(0, 8)
    tab.keys("Escape")
    expect(tab["#ship-reading"]).to_be_empty()


def test_the_ruler_by_mouse_and_by_cursor(tab):
    grid, reading = grid_of(tab, DOT), tab["#ruler-reading"]
    tab.press("ruler")
    expect(tab["[data-action=ruler]"]).to_have_attribute("aria-pressed", "true")
    tab.drag(grid.centre(5, 0), grid.centre(1, 4))
    expect(reading).to_have_text(
        "dx \N{MINUS SIGN}4 dy 4; distance 4 box of 5 rows and 5 columns; glider: 16 ticks"
    )
    tab.drag(grid.centre(5, 0), grid.centre(0, 4))
    expect(reading).to_have_text("dx 1 dy 0; distance 1 box of 1 row and 2 columns; LWSS: 2 ticks")
    tab.keys("c", "Space", "ArrowRight", "ArrowDown", "ArrowDown", "Space", "ArrowUp", "Escape")
    expect(reading).to_contain_text(
        "dx 1 dy 2; distance 2 box of 3 rows and 2 columns; glider: 4 ticks, 1 lane aside"
    )
    tab.keys("Escape")
    expect(reading).to_be_empty()
    shows(tab, DOT)


def test_a_finger_measures_and_a_catalyst_is_checked_on_a_phone(phone):
    phone.load(life.write(life.read(GLIDER).pattern | life.Pattern(EATER), "mc"))
    left, top, side, _ = phone.extent("cell")

    def at(cell):
        return left + (cell + 0.5) * side / 14, top + (cell + 0.5) * side / 14

    phone.press("ruler")
    expect(phone["[data-action=ruler]"]).to_have_attribute("aria-pressed", "true")
    for cell in 2, 7:
        phone.page.touchscreen.tap(*at(cell))
    expect(phone["#ruler-reading"]).to_contain_text("планер: 20 тактов")
    phone.press("select")
    Digitiser(phone).swipe(at(9), at(13))
    phone.press("restoration")
    answer = said("restoration.restored", "ru", **{"from": 27}, to=29, ticks="2 такта")
    expect(phone["#restoration"]).to_contain_text(answer)
    assert (phone.generation(), violations(phone)) == (0, [])
    with sized(phone, (568, 320)):
        assert phone.page.evaluate(FAULTS, NO_NOTCH) == []
    phone.press("clearInside")
    expect(phone["#restoration"]).to_be_hidden()


def test_the_envelope_is_shaded_across_a_jump_until_undo(tab):
    grid = grid_of(tab, {(2, 3), (3, 3), (4, 3)})
    tab.keys("z")
    tab.life("advance", 1024)
    tab.until(lambda: tinted(grid), {(3, 2), (3, 4)})
    tab.keys("Control+z")
    tab.until(lambda: tinted(grid), set())
    tab.keys("Control+y")
    tab.until(lambda: tinted(grid), {(3, 2), (3, 4)})
    tab.keys("z")
    tab.until(lambda: tinted(grid), set())


def test_a_float_is_drawn_round_a_torus(tab):
    grid = blank_grid(tab)
    tab.load("#CXRLE Pos=1,0\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!")
    tab.keys("Control+a", "m", "ArrowRight", "ArrowRight", "ArrowUp")
    tab.until(lambda: {x for x, y in tinted(grid) if y == 3}, {7, 0, 1})
    tab.keys("Escape")


def test_major_lines_are_a_setting_and_symmetries_follow_the_grid(tab):
    grid_of(tab, DOT)
    plain = tab.covered_pixels()
    tab.choose_in_menu("#major", "5")
    tab.until(lambda: tab.covered_pixels() > plain)
    tab.choose_in_menu("#major", "0")
    tab.until(tab.covered_pixels, plain)
    tab.load("x = 1, y = 1, rule = B2/S34H\no!")
    expect(tab["#symmetry [value=quarterTurn]"]).to_have_count(0)
    tab.choose_in_menu("#symmetry", "sixthTurn")
    tab.page.mouse.click(800, 200)
    tab.until(tab.population, 7)
