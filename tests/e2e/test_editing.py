"""Selecting, the clipboard and the other tools, by mouse, finger and keyboard."""

import re
from hashlib import sha256

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import GUN, TRILLION_BLOCKS, soup
from tests.e2e.digitiser import Digitiser
from tests.e2e.grid import CELLS, EMPTY, blank_grid, grid_of, only
from tests.e2e.tab import said

ELL = {(1, 1), (1, 2), (1, 3), (2, 3)}
DOT = {(6, 0)}
# Playwright would take many seconds to bring the texts themselves.
_DIGESTS_OF_EXPORTS = """(formats) => Promise.all(formats.map(async (format) => {
  const bytes = new TextEncoder().encode(await life.export(format));
  return [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
}))"""


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def shows(tab, cells):
    tab.until(tab.matrix, only(cells))


def select_ell(tab):
    grid = grid_of(tab, ELL | DOT)
    tab.press("select")
    tab.drag(grid.centre(1, 1), grid.centre(3, 3))
    expect(tab["#selection-bar"]).to_be_visible()
    return grid


@pytest.mark.parametrize(
    ("action", "key", "expected"),
    [
        ("rotateRight", ">", {(1, 1), (2, 1), (3, 1), (1, 2)} | DOT),
        ("rotateLeft", "<", {(1, 3), (2, 3), (3, 3), (3, 2)} | DOT),
        ("flipX", "x", {(4 - x, y) for x, y in ELL} | DOT),
        ("flipY", "y", {(x, 4 - y) for x, y in ELL} | DOT),
        ("clearInside", "Delete", DOT),
        ("clearOutside", "Shift+Delete", ELL),
        ("stepSelection", "Shift+Space", {(0, 2), (1, 2), (1, 3), (2, 3)} | DOT),
        ("invert", None, {(2, 1), (3, 1), (2, 2), (3, 2), (3, 3)} | DOT),
    ],
)
def test_the_selection_is_changed_by_button_and_by_key(tab, action, key, expected):
    select_ell(tab)
    tab.press(action)
    shows(tab, expected)
    tab.press("undo")
    shows(tab, ELL | DOT)
    if key:
        tab.keys(key)
        shows(tab, expected)


def test_a_selection_is_dragged_and_resized(tab):
    grid = select_ell(tab)
    tab.drag(grid.centre(2, 2), grid.centre(3, 2), grid.centre(5, 3))
    shows(tab, moved(ELL, 3, 1) | DOT)
    expect(tab["#selection-size"]).to_have_text("3 rows, 3 columns")
    tab.drag(grid.centre(3.5, 1.5), grid.centre(1, 0))
    expect(tab["#selection-size"]).to_have_text("5 rows, 6 columns")
    tab.keys("Escape")
    grid.expect(only(moved(ELL, 3, 1) | DOT))


def test_a_long_text_comes_whole_as_an_export_and_as_a_copy(tab):
    tab.load(text := soup(400))
    assert len(exported := tab.life("export", "rle")) > 2**16
    assert life.read(exported).pattern == life.read(text).pattern
    tab.keys("ControlOrMeta+a", "ControlOrMeta+x")
    expect(tab[".toast"].last).to_have_text(said("copy.cells"))
    tab.keys("ControlOrMeta+v")
    expect(tab["#floating-bar"]).to_be_visible()
    tab.keys("Enter")
    tab.until(tab.population, life.read(text).pattern.population)


def test_texts_of_megabytes_come_in_parts_and_do_not_mix(tab):
    world = life.World(life.Pattern((at, at) for at in range(4200)), name="Диагональ 🙂")
    tab.load(life.write(world))
    formats = ["cells", "rle", "cells"]
    texts = [life.write(world, it) for it in formats]
    assert len(texts[0]) > 2**23
    digests = [list(sha256(text.encode()).digest()) for text in texts]
    assert tab.page.evaluate(_DIGESTS_OF_EXPORTS, formats) == digests


def test_a_cut_is_rle_on_the_systems_clipboard_and_floats_back(tab):
    grid = select_ell(tab)
    tab.keys("ControlOrMeta+x")
    expect(tab[".toast"]).to_have_text(said("copy.cells"))
    tab.press("open")
    tab["#open-text"].press("ControlOrMeta+v")
    pasted = life.read(tab["#open-text"].input_value()).pattern
    assert set(pasted) == moved(ELL, -4, -4)
    tab.page.keyboard.press("Escape")

    tab.keys("ControlOrMeta+v")
    expect(tab["#floating-bar"]).to_be_visible()
    tab.page.mouse.move(*grid.centre(4, 3))
    tab.until(lambda: tab.extent("seam-across") is not None)
    expect(tab["#place"]).to_have_text("row 2, column 3")
    shows(tab, DOT)
    tab.keys("x")
    tab.page.mouse.click(*grid.centre(5, 2))
    shows(tab, {(6, 1), (6, 2), (6, 3), (5, 3)} | DOT)
    expect(tab["#floating-bar"]).to_be_hidden()


def test_a_paste_is_stepped_and_lands_in_the_chosen_mode(tab):
    grid = grid_of(tab, {(3, 2), (2, 2)})
    tab.transfer("paste", text="3o!")
    tab["#paste-mode"].select_option("xor")
    tab.press("stepFloating")
    tab.page.mouse.click(*grid.centre(3, 2))
    shows(tab, {(2, 2), (3, 1), (3, 3)})
    tab.transfer("paste", text="o!")
    tab["#paste-mode"].select_option("or")
    tab.keys("Escape")
    expect(tab["#floating-bar"]).to_be_hidden()
    shows(tab, {(2, 2), (3, 1), (3, 3)})


def test_a_paste_can_be_opened_instead(tab):
    tab.transfer("paste", text=GUN)
    tab.press("openFloating")
    expect(tab["#name"]).to_have_text("Gun")
    expect(tab["#floating-bar"]).to_be_hidden()


def test_a_trillion_cells_are_selected_turned_and_moved(tab):
    before = tab.load(TRILLION_BLOCKS)
    tab.keys("ControlOrMeta+a")
    tab.press("rotateRight")
    tab.press("move")
    tab.press("land")
    expect(tab["#selection-bar"]).to_be_visible()
    assert tab.life("status")["population"] == before["population"]
    tab.press("clearInside")
    expect(tab["#population"]).to_have_text("0")


def test_a_fill_has_the_chosen_density_and_symmetry(tab):
    select_ell(tab)
    tab.press("fillWith")
    tab["#fill-density"].fill("100")
    tab.apply()
    shows(tab, {(x, y) for x in (1, 2, 3) for y in (1, 2, 3)} | DOT)
    tab.keys("Escape")
    tab.press("fillWith")
    tab["#fill-density"].fill("50")
    tab["#fill-symmetry"].select_option("leftRight")
    tab.apply()
    matrix = tab.matrix()
    assert matrix == [row[::-1] for row in matrix] != EMPTY


def test_lines_are_straight_whatever_the_hand_does(tab):
    grid = blank_grid(tab)
    tab.press("line")
    tab.drag(grid.centre(0, 0), grid.centre(7, 1), grid.centre(5, 5))
    grid.expect(only([(n, n) for n in range(6)]))
    tab.press("erase")
    tab.page.keyboard.down("Shift")
    tab.drag(grid.centre(1, 1), grid.centre(7, 6))
    tab.page.keyboard.up("Shift")
    grid.expect(only([(0, 0)]))


def test_drawing_with_symmetry(tab):
    grid = blank_grid(tab)
    tab.choose_in_menu("#symmetry", "mirrors")
    tab.until(lambda: tab.colours_at(grid.centre(3.5, 1.2)) != ["board"])
    tab.drag(grid.centre(1, 0), grid.centre(2, 0))
    tab.choose_in_menu("#symmetry", "none")
    grid.expect(only([(x, y) for x in (1, 2, 5, 6) for y in (0, 7)]))


def test_a_finger_selects_moves_copies_and_places(phone):
    screen, grid = Digitiser(phone), grid_of(phone, ELL | DOT)
    phone["[data-action=select]"].tap()
    screen.swipe(grid.centre(1, 1), grid.centre(3, 3))
    expect(phone["#selection-bar"]).to_be_visible()
    screen.swipe(grid.centre(2, 2), grid.centre(1, 1))
    shows(phone, moved(ELL, -1, -1) | DOT)
    phone["[data-action=copy]"].tap()
    phone[".toast button"].tap()
    phone.press("paste")
    expect(phone["#floating-bar"]).to_be_visible()
    screen.swipe(grid.centre(4, 2), grid.centre(4, 2))
    expect(phone["#place"]).to_have_text("строка 1, столбец 3")
    screen.swipe(grid.centre(0, 0), grid.centre(1, 1))
    expect(phone["#place"]).to_have_text("строка 2, столбец 4")
    phone["[data-action=land]"].tap()
    shows(phone, moved(ELL, -1, -1) | moved(ELL, 3, 1) | DOT)


@pytest.mark.parametrize("tool", ["draw", "line", "select"])
def test_two_fingers_pan_and_leave_nothing_behind(phone, tool):
    screen, grid = Digitiser(phone), blank_grid(phone)
    phone.press(tool)
    left = phone.extent("edge")[0]
    screen.touch("Start", grid.centre(1, 1))
    screen.touch("Move", grid.centre(2, 2))
    screen.touch("Start", grid.centre(2, 2), grid.centre(5, 2))
    screen.touch("Move", grid.centre(3, 2), grid.centre(6, 2))
    screen.touch("End")
    phone.until(lambda: phone.extent("edge")[0] > left + 10)
    assert phone.matrix() == EMPTY
    expect(phone["#selection-bar"]).to_be_hidden()


def test_the_keyboard_draws_selects_and_moves_and_says_so(tab):
    blank_grid(tab)
    heard = tab["#announcer"]
    tab.keys("c")
    expect(heard).to_contain_text("dead")
    row, column = map(int, re.findall(r"\d+", heard.inner_text()))
    tab.keys(*["ArrowLeft"] * (column + 1))
    expect(heard).to_have_text(f"Row {row}, column -1: off the board")
    tab.keys("ArrowRight", *["ArrowUp"] * row, "Space")
    expect(heard).to_have_text("Row 0, column 0: alive")
    tab.keys("ArrowDown", "l", "Space", *["ArrowRight"] * 7, "Space")
    shows(tab, {(0, 0)} | {(x, 1) for x in CELLS})
    tab.keys("Shift+ArrowLeft", "Shift+ArrowLeft")
    expect(heard).to_have_text("Selected 1 row and 3 columns")
    tab.keys("m")
    expect(tab["#floating-bar"]).to_be_visible()
    tab.keys("ArrowDown", "ArrowDown", "Enter")
    shows(tab, {(0, 0)} | {(x, 3 if x > 4 else 1) for x in CELLS})
    tab.keys("c")
    expect(heard).to_have_text(said("cursor.off"))
