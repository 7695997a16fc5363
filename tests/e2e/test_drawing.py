"""Mouse, finger and pen, checked against the pixels of the canvas."""

import pytest
from playwright.sync_api import expect

from tests.app.samples import BLINKER, GLIDER, TRILLION_BLOCKS, board
from tests.e2e.digitiser import Digitiser
from tests.e2e.grid import CELLS, EMPTY, SIDE, blank_grid, only
from tests.e2e.tab import ALIVE, said

DIAGONAL = only([(n, n) for n in CELLS])


def test_a_fast_mouse_stroke_has_no_gaps_and_can_be_erased_and_undone(tab):
    grid = blank_grid(tab)
    tab.drag(grid.centre(0, 0), grid.centre(7, 7))
    grid.expect(DIAGONAL)
    tab.press("erase")
    tab.drag(grid.centre(7, 7), grid.centre(2, 2))
    grid.expect(only([(0, 0), (1, 1)]))
    tab.keys("ControlOrMeta+z")
    grid.expect(DIAGONAL)
    tab.press("undo")
    grid.expect(EMPTY)
    tab.press("redo")
    grid.expect(DIAGONAL)


def test_a_click_toggles_a_cell(tab):
    grid = blank_grid(tab)
    for matrix in (only([(5, 2)]), EMPTY):
        tab.page.mouse.click(*grid.centre(5, 2))
        grid.expect(matrix)


def test_escape_takes_back_the_stroke_in_hand(tab):
    grid = blank_grid(tab)
    tab.page.mouse.move(*grid.centre(1, 1))
    tab.page.mouse.down()
    grid.expect(only([(1, 1)]))
    tab.page.keyboard.press("Escape")
    tab.page.mouse.move(*grid.centre(4, 4))
    tab.page.mouse.up()
    grid.expect(EMPTY)


def test_a_finger_draws(phone):
    grid, screen = blank_grid(phone), Digitiser(phone)
    screen.touch("Start", grid.centre(0, 0))
    screen.touch("Move", grid.centre(7, 7))
    screen.touch("End")
    grid.expect(DIAGONAL)


def test_a_pinch_zooms_and_leaves_no_mark(phone):
    grid, screen = blank_grid(phone), Digitiser(phone)
    width = phone.extent("edge")[2]
    screen.touch("Start", grid.centre(1, 4))
    screen.touch("Start", grid.centre(1, 4), grid.centre(7, 4))
    screen.touch("Move", grid.centre(2, 4), grid.centre(5, 4))
    screen.touch("End")
    phone.until(lambda: phone.extent("edge")[2], pytest.approx(width / 2, rel=0.1))
    assert phone.population() == 0


def test_a_pen_draws_even_after_a_palm_has_landed(phone):
    grid, screen = blank_grid(phone), Digitiser(phone)
    screen.touch("Start", grid.centre(6, 1))
    screen.pen_stroke(grid.centre(0, 0), grid.centre(7, 7))
    screen.touch("End")
    grid.expect(DIAGONAL)


@pytest.mark.parametrize("how", ["play", "step"])
def test_no_edit_is_lost_while_running(tab, how):
    grid = blank_grid(tab, "B/S012345678")
    tab.start_endless_step(how)
    for row in CELLS:
        tab.drag(grid.centre(0, 0), grid.centre(0, row), grid.centre(7, row))
    tab.until(grid.painted, [[1] * SIDE] * SIDE)
    expect(tab["#play"]).to_contain_class("playing")


@pytest.mark.parametrize(
    ("tool", "button"), [("pan", "left"), ("draw", "right"), ("draw", "middle")]
)
def test_dragging_pans(tab, tool, button):
    tab.load(GLIDER)
    left, top, *size = tab.extent(*ALIVE)
    tab.press(tool)
    tab.drag((400, 300), (500, 250), button=button)
    tab.until(lambda: tab.extent(*ALIVE), pytest.approx([left + 100, top - 50, *size], abs=1))
    assert tab.population() == 5


def test_the_middle_button_does_not_paste_what_was_last_selected(tab):
    tab.load(GLIDER)
    tab.press("open")
    tab["#open-text"].fill("x = 1, y = 1, rule = B3/S23:T9,9\no!")
    tab["#open-text"].press("ControlOrMeta+A")  # On Linux, that is now a second clipboard.
    tab.page.keyboard.press("Escape")
    tab.page.evaluate("window.pastes = 0; addEventListener('paste', () => pastes++, true)")
    tab.drag((400, 300), (500, 250), button="middle")
    assert (tab.page.evaluate("pastes"), tab.population()) == (0, 5)


def test_the_wheel_zooms_at_the_cursor_and_fit_comes_back(tab):
    grid = blank_grid(tab)
    fitted, (x, y) = tab.extent("edge"), grid.centre(0, 0)
    tab.page.mouse.move(x, y)
    tab.page.mouse.wheel(0, 300)
    tab.until(lambda: tab.extent("edge")[2] < fitted[2] * 0.8)
    assert tab.grid(SIDE, SIDE).centre(0, 0) == pytest.approx((x, y), abs=3)
    tab.keys("f")
    tab.until(lambda: tab.extent("edge"), fitted)


def test_zoom_goes_from_a_trillion_cells_to_one(tab):
    tab.load(TRILLION_BLOCKS)
    expect(tab["#population"]).to_have_text(f"{4**21:,}")
    assert 200**2 < tab.covered_pixels() < 600**2
    tab.drag((600, 300), (620, 300))
    expect(tab[".toast"]).to_have_text(said("notice.zoomToDraw"))
    tab.keys(*"]" * 22)
    tab.until(lambda: bool(tab.extent(*ALIVE)) and "px" in tab["#scale"].inner_text())
    assert tab.population() == 4**21


def test_a_lone_pattern_can_be_found_from_afar(tab):
    tab.load(BLINKER)
    tab.keys(*"[" * 30)
    expect(tab["#scale"]).to_contain_text("1:2")
    tab.until(lambda: 16 < tab.covered_pixels() < 200)


def test_states_have_colours_and_the_pen_draws_any_of_them(tab):
    grid = blank_grid(tab, "345/2/4")
    for state in (1, 2, 3):
        tab["#pen-state"].select_option(str(state))
        tab.page.mouse.click(*grid.centre(state, 3))
    tab.until(lambda: grid.colours()[3][:4], ["board", "cell", "dying", "faded"])
    assert tab.life("export", "rle").split()[-1] == "ABC!"
    tab.load(GLIDER)
    expect(tab["#pen"]).to_be_hidden()


def test_hexagons_are_drawn_and_hit_where_their_neighbours_are(tab):
    tab.load(board("B2/SH", "o!"))
    left, top, width, height = tab.extent(*ALIVE)
    assert height > width, "a hexagon stands on its point"
    x, y, pitch = left + width / 2, top + height / 2, int(tab["#scale"].inner_text().split()[0])
    ring = [(-1, 0), (1, 0), (-0.5, -0.87), (0.5, -0.87), (-0.5, 0.87), (0.5, 0.87)]
    points = [(x + dx * pitch, y + dy * pitch) for dx, dy in ring]
    for point in points:
        tab.page.mouse.click(*point)
    tab.until(lambda: tab.colours_at(*points), ["cell"] * 6)
    assert tab.matrix() == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]


def test_the_pens_colour_follows_the_theme(new_tab):
    tab = new_tab().visit("#rle=A!&rule=/2/3")
    swatch = tab["#pen-colour"]
    tab.page.wait_for_timeout(500)  # Until nothing else would paint it again.
    dark = swatch.get_attribute("style")
    tab.page.emulate_media(color_scheme="light")
    expect(swatch).not_to_have_attribute("style", dark)
