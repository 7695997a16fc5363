"""Every control can be seen and pressed on a phone, either way up."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.samples import GLIDER, GUN
from tests.e2e.conftest import PHONE
from tests.e2e.digitiser import Digitiser
from tests.e2e.grid import grid_of

NO_NOTCH = {"left": 0, "top": 0, "right": 0, "bottom": 0}
SCREENS = {
    (320, 568): NO_NOTCH,
    (390, 760): NO_NOTCH | {"top": 47, "bottom": 34},
    (568, 320): NO_NOTCH,
    (667, 375): NO_NOTCH,
    (844, 390): NO_NOTCH | {"left": 47, "right": 47, "bottom": 21},
}
SIDEWAYS = [size for size in SCREENS if size[0] > size[1]]
DIALOGS = "open export picture share myBoards rule board about goTo fillWith palette keys aboutApp"
PANELS = {
    "patterns": ".pattern",
    "inspect": "#identity-summary strong",
    "python": "#script-editor .cm-editor",
}
LESSONS = {"rule": "#learn-square button", "walkthrough": "#learn-play", "solution": "#learn-run"}
COMPARISONS = {"sideBySide": "#beside", "difference": "#difference"}
FAULTS = Path(__file__).with_name("layout.js").read_text("utf-8")


def resize(tab, size):
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})


@contextmanager
def sized(tab, size):
    usual = tab.page.viewport_size
    resize(tab, size)
    try:
        tab.until(lambda: tab.page.evaluate("board.width / devicePixelRatio"), size[0])
        yield
    finally:
        tab.page.set_viewport_size(usual)
        tab.until(lambda: tab.page.evaluate("board.width / devicePixelRatio"), usual["width"])


def places(tab):
    """Go to each part of the page in turn, and give its name while it is on the screen."""

    def press(selector):  # Whether it can be tapped is what is under test.
        tab[selector].first.evaluate("(button) => button.click()")

    def show(selector, shown):
        press(selector)
        expect(tab[shown].first).to_be_visible()

    tab.load(GUN.replace("#N Gun", "#N A gun with a name that is too long for any phone"))
    yield "welcome"
    press("#welcome-close")
    yield "first screen"
    for action in DIALOGS.split():
        show(f"[data-action={action}]", "dialog[open]")
        expect(tab["dialog[aria-busy=true]"]).to_have_count(0)
        tab["dialog[open] details"].evaluate_all("(all) => all.map((it) => (it.open = true))")
        yield action
        press("dialog[open] [data-close]")
    for panel, shown in {"": "#board", **PANELS}.items():
        if panel:
            show(f"[data-panel={panel}]", shown)
            yield panel
        if panel in ("", "patterns"):
            for menu in "menu", "more-tools":
                show(f"[popovertarget={menu}]", f"#{menu}")
                yield f"{panel} {menu}"
                press(f"[popovertarget={menu}]")
        for action, bar in ("selectAll", "#selection-bar"), ("move", "#floating-bar"):
            show(f"[data-action={action}]", bar)
            yield f"{panel} {bar}"
        show("[data-action=dropFloating]", "#selection-bar")
        press("[data-action=deselect]")
        expect(tab["#selection-bar"]).to_be_hidden()
    show("[data-panel=learn]", "#learn-pages")
    for page, shown in LESSONS.items():
        show(f"[data-page={page}]", shown)
        yield f"learn {page}"
    press("[data-action=closePanel]")
    tab.load("x = 1, y = 1, rule = WireWorld\nA!")
    expect(tab["#pen"]).to_be_visible()
    yield "pen"
    tab.load(GUN)
    for action, shown in COMPARISONS.items():
        show("[data-action=duplicateBoard]", "#layers")
        show(f"[data-action={action}]", shown)
        yield action
    show("[popovertarget=layers-menu]", "#layers-menu")
    yield "layers-menu"
    press("[popovertarget=layers-menu]")
    show("[data-action=selectAll]", "#selection-bar")
    yield "difference and selection"
    show("[data-panel=patterns]", ".pattern")
    yield "difference, selection and patterns"
    press("[data-action=deselect]")
    expect(tab["#difference"]).to_be_visible()
    yield "difference and patterns"


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_no_control_is_covered_cut_off_or_too_small(new_tab, locale):
    tab = new_tab(**PHONE | {"locale": locale, "device_scale_factor": 1}, reduced_motion="reduce")
    screen, found = Digitiser(tab.visit()), []
    for place in places(tab):
        for size, notch in SCREENS.items():
            resize(tab, size)
            screen.notch(**notch)
            found += [f"{place} at {size}: {fault}" for fault in tab.page.evaluate(FAULTS, notch)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("size", SIDEWAYS)
def test_sideways_there_are_all_the_play_controls_and_an_error_is_in_sight(phone, size):
    phone.load(GLIDER)
    with sized(phone, size):
        for control in "#timeline-slider", "#speed", "#controls [data-action=reset]":
            expect(phone[control]).to_be_in_viewport(ratio=1)
        phone.press("open")
        phone["#open-text"].fill("[[0, 1], [1]]")
        phone.submit()
        expect(phone["#open-dialog .error"]).to_be_in_viewport(ratio=0.99)
        error, footer = (phone[f"#open-dialog {it}"].bounding_box() for it in (".error", "footer"))
        assert error["y"] + error["height"] <= footer["y"]


@pytest.mark.parametrize("action", ["share", "picture"])
def test_a_dialog_that_scrolls_opens_at_its_top(phone, action):
    with sized(phone, (568, 320)):
        phone.press(action)
        expect(phone[f"#{action}-title"]).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_a_selection_comes_out_from_under_its_bar(phone, size):
    with sized(phone, size):
        grid_of(phone, {(0, 0), (7, 7)})
        phone.press("selectAll")
        expect(phone["#selection-bar"]).to_be_visible()

        def is_clear():
            _, top, _, height = phone.extent("seam-down") or [0] * 4
            tools, bar = (phone[panel].bounding_box() for panel in ("#tools", "#selection-bar"))
            return tools["y"] + tools["height"] <= top < top + height <= bar["y"]

        phone.until(is_clear)
