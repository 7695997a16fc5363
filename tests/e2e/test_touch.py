"""Taps and gestures that must do one thing and no other."""

import time

import pytest
from playwright.sync_api import expect

from tests.app.samples import GLIDER
from tests.e2e.digitiser import Digitiser
from tests.e2e.grid import EMPTY, blank_grid, only
from tests.e2e.tab import ALIVE


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(tab, point):
    is_touch = tab.page.evaluate("navigator.maxTouchPoints")
    (tab.page.touchscreen.tap if is_touch else tab.page.mouse.click)(*point)


@pytest.mark.parametrize("device", ["tab", "phone"])
def test_the_tap_that_closes_a_menu_does_nothing_else(request, device):
    tab = request.getfixturevalue(device)
    grid = blank_grid(tab)
    for point in grid.centre(0, 7), middle(tab["[data-action=step]"]), middle(tab["#speed"]):
        speed = tab["#speed"].input_value()
        tab["[popovertarget=more-tools]"].click()
        tap(tab, point if device == "tab" or point[1] > 600 else (20, point[1]))
        expect(tab["#more-tools"]).to_be_hidden()
        assert (tab.population(), tab.generation(), tab["#speed"].input_value()) == (0, 0, speed)
    tap(tab, grid.centre(0, 7))
    grid.expect(only([(0, 7)]))


def test_the_tap_that_closes_a_dialog_presses_nothing_beneath(phone):
    phone.load(GLIDER)
    erase = phone["#tools [data-action=erase]"]
    phone.press("goTo")
    expect(phone["#go-dialog"]).to_be_visible()
    tap(phone, middle(erase))
    expect(phone["#go-dialog"]).to_be_hidden()
    phone.press("step")
    expect(phone["#generation"]).to_have_text("1")
    expect(erase).to_have_attribute("aria-pressed", "false")


def test_a_cancelled_touch_takes_back_its_stroke(phone):
    grid, screen = blank_grid(phone), Digitiser(phone)
    screen.touch("Start", grid.centre(1, 1))
    screen.touch("Move", grid.centre(3, 1))
    grid.expect(only([(1, 1), (2, 1), (3, 1)]))
    screen.touch("Cancel")
    assert phone.population() == 0
    grid.expect(EMPTY)


@pytest.mark.parametrize(("bar", "first"), [("#name", "board"), ("#population", "bar")])
def test_a_pinch_with_one_finger_on_a_bar_zooms_and_leaves_no_mark(phone, bar, first):
    grid, screen = blank_grid(phone), Digitiser(phone)
    width = phone.extent("edge")[2]
    (x, y), (_, start) = middle(phone[bar]), grid.centre(4, 4)
    order = 1 if first == "bar" else -1
    fingers = [(x, y), (x, start)][::order]
    screen.touch("Start", fingers[0])
    screen.touch("Start", *fingers)
    screen.touch("Move", *[(x, y), (x, start + (y - start) / 4)][::order])
    screen.touch("End")
    assert phone.population() == 0
    phone.until(lambda: phone.extent("edge")[2], pytest.approx(width * 3 / 4, rel=0.1))
    expect(phone["dialog[open]"]).to_have_count(0)


def test_a_pinch_with_one_finger_on_a_panel_leaves_no_mark(phone):
    phone.press("inspect")
    grid, screen = blank_grid(phone), Digitiser(phone)
    screen.touch("Start", grid.centre(4, 4))
    phone.until(phone.population, 1)
    screen.touch("Start", grid.centre(4, 4), middle(phone["#side"]))
    screen.touch("End")
    assert phone.population() == 0


def test_a_second_finger_leaves_a_running_board_running_on(phone):
    grid, screen = blank_grid(phone, "B/S012345678"), Digitiser(phone)
    phone.press("play")
    screen.touch("Start", grid.centre(1, 1))
    screen.touch("Move", grid.centre(3, 1))
    touched = phone.generation()
    phone.until(lambda: phone.generation() > touched + 10)
    screen.touch("Start", grid.centre(3, 1), grid.centre(6, 6))
    screen.touch("End")
    assert phone.generation() > touched + 10
    assert phone.population() == 0

    screen.swipe(grid.centre(1, 1), grid.centre(3, 1))
    grid.expect(only([(1, 1), (2, 1), (3, 1)]))


@pytest.mark.parametrize("where", ["board", "button"])
def test_a_double_click_lands_a_paste_whole(tab, where):
    tab.load("o!")
    tab.transfer("paste", "3o$3o$3o!")
    expect(tab["#floating-bar"]).to_be_visible()
    point = (300, 200) if where == "board" else middle(tab["[data-action=land]"])
    tab.page.mouse.move(300, 200)
    screen, moment = Digitiser(tab), time.time()
    screen.click(point, moment)
    expect(tab["#floating-bar"]).to_be_hidden()
    landed = tab.matrix()
    screen.click(point, moment + 0.2, count=2)
    assert (tab.population(), tab.matrix()) == (10, landed)
    screen.click((900, 200), moment + 0.3)
    tab.until(tab.population, 11)


def test_a_double_click_opens_a_dialog_and_closes_it_without_a_mark(tab):
    tab.load(GLIDER)
    screen = Digitiser(tab)
    for control, dialogs in ("#name", 1), ("dialog[open] [data-close]", 0):
        point, moment = middle(tab[control]), time.time()
        screen.click(point, moment)
        expect(tab["dialog[open]"]).to_have_count(dialogs)
        screen.click(point, moment + 0.2, count=2)
        assert (tab.population(), tab["dialog[open]"].count()) == (5, dialogs)


@pytest.mark.parametrize(
    ("action", "pattern"),
    [("reset", GLIDER), ("undo", GLIDER), ("reset", "3o7bo$o10bo$bo7b3o!")],
    ids=["reset", "undo", "reset from afar"],
)
def test_going_back_keeps_the_cells_in_view(tab, action, pattern):
    tab.load(pattern)
    start = tab.extent(*ALIVE)
    tab.life("advance", 40_000)
    tab.until(lambda: tab.extent(*ALIVE), None)
    tab.press("fit")
    tab.until(lambda: tab.covered_pixels() > 0)
    tab.press(action)
    expect(tab["#generation"]).to_have_text("0")
    tab.until(lambda: tab.extent(*ALIVE), pytest.approx(start, abs=2))


def test_undoing_a_stroke_far_from_the_pattern_leaves_the_view(tab):
    tab.load(GLIDER)
    tab.keys(*["ArrowLeft"] * 20)
    tab.until(lambda: tab.extent(*ALIVE), None)
    tab.page.mouse.click(600, 300)
    tab.until(lambda: bool(tab.extent(*ALIVE)))
    cell = tab.extent(*ALIVE)
    tab.keys("ControlOrMeta+z", "ControlOrMeta+y")
    tab.until(lambda: (tab.population(), tab.extent(*ALIVE)), (6, cell))


def test_f5_stays_with_the_browser(tab):
    press = "new KeyboardEvent('keydown', { key: 'F5', bubbles: true, cancelable: true })"
    assert tab["#board"].evaluate(f"(board) => board.dispatchEvent({press})")


@pytest.mark.parametrize(
    ("action", "field"),
    [("rule", "#rule-text"), ("board", "#board-kind"), ("about", "#about-name")],
)
def test_a_dialog_opens_with_the_focus_on_its_first_field(tab, action, field):
    tab.press(action)
    expect(tab[field]).to_be_focused()


def test_a_dialog_that_scrolls_has_the_focus_on_its_first_field_too(tab):
    for length in range(2, 10):
        tab.load(f"{length}o!")
    tab.press("myBoards")
    expect(tab["#boards-name"]).to_be_focused()
    assert tab["#boards-dialog form"].evaluate("(form) => form.scrollHeight > form.clientHeight")


@pytest.mark.parametrize(("action", "name"), [("rule", "rule"), ("myBoards", "boards")])
def test_a_dialog_raises_no_keyboard_over_its_choices_on_a_phone(phone, action, name):
    phone.press(action)
    expect(phone[f"#{name}-title"]).to_be_focused()
