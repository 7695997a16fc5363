"""The palette, the list of keys, themes, and accessibility."""

import re

import pytest
from playwright.sync_api import expect

from life.errors import catalogue
from tests.app.samples import GLIDER
from tests.e2e.axe import violations
from tests.e2e.grid import grid_of
from tests.e2e.tab import said


def test_the_palette_finds_and_runs_a_command(tab):
    tab.load(GLIDER)
    tab.keys("ControlOrMeta+k")
    field = tab["#palette-text"]
    field.fill("no such thing")
    expect(tab["#palette-none"]).to_be_visible()
    field.fill("ste")
    field.press("ArrowDown")
    field.press("ArrowUp")
    expect(tab["#palette-list [aria-selected=true]"]).to_contain_text(said("action.step"))
    field.press("Enter")
    expect(tab["#generation"]).to_have_text("1")


@pytest.mark.parametrize(
    ("device", "wishes"),
    [
        ("tab", ["speed", "torus", "delete", "dark", "help", "русский"]),
        ("phone", ["скорости", "тор", "удалить", "темная", "помощь", "english"]),
    ],
)
def test_the_palette_knows_other_words_and_the_settings(request, device, wishes):
    tab = request.getfixturevalue(device)
    other_language = "language-ru" if device == "tab" else "language-en"
    names = ["faster", "board", "clear", "theme-dark", "aboutApp", other_language]
    tab.press("palette")
    for wish, name in zip(wishes, names, strict=True):
        tab["#palette-text"].fill(wish)
        expect(tab[f"#palette-{name}"]).to_be_visible()
    tab["#palette-text"].fill(wishes[1][:3])
    expect(tab["#palette-board"]).to_have_attribute("aria-selected", "true")
    for theme in "dark", "system":
        tab["#palette-text"].fill(f"theme-{theme}")
        tab["#palette-text"].press("Enter")
        expect(tab["html"]).to_have_attribute("data-theme", theme)
        tab.press("palette")


def test_other_words_are_listed_only_for_actions_that_exist(tab):
    actions = tab.page.evaluate(
        "import('./static/actions.js').then((it) => Object.keys(it.ACTIONS))"
    )
    listed = {key.removeprefix("words.") for key in catalogue("en") if key.startswith("words.")}
    assert set() < listed <= set(actions)


def test_the_palette_opens_at_once_while_an_earlier_key_is_at_work(tab):
    tab.load(GLIDER)
    is_open = tab["#board"].evaluate(
        """(board) => {
          for (const keys of [{ key: "f" }, { key: "k", ctrlKey: true }])
            board.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true }));
          return document.getElementById("palette-dialog").open;
        }"""
    )
    assert is_open, "what is typed next would be lost"


@pytest.mark.parametrize("device", ["tab", "phone"])
def test_every_action_has_a_name_and_no_key_is_hidden(request, device):
    tab = request.getfixturevalue(device)
    for action, rows in ("palette", "#palette-list > div"), ("keys", "#keys-list dt"):
        tab.press(action)
        expect(tab[rows].nth(40)).to_be_attached()
        assert [text for text in tab[rows].all_inner_texts() if re.search(r"\w\.\w", text)] == []
        tab.page.keyboard.press("Escape")
    keyed = "import('./static/actions.js').then(({ACTIONS}) => Object.values(ACTIONS))"
    actions = tab.page.evaluate(
        f"{keyed}.then((all) => all.map((it) => it.keys ?? it.browserKeys))"
    )
    assert tab["#keys-list dt"].count() == sum(map(bool, actions))


def test_a_chosen_theme_overrides_the_systems_and_is_remembered(new_tab):
    tab = new_tab().visit()
    corner = "[...board.getContext('2d').getImageData(3, 3, 1, 1).data].slice(0, 3)"
    assert max(tab.page.evaluate(corner)) < 60
    tab.choose_in_menu("#theme", "light")
    tab.until(lambda: min(tab.page.evaluate(corner)) > 200)
    tab.page.reload()
    expect(tab["html"]).to_have_css("color-scheme", "light")


def test_cells_are_coloured_by_age_or_with_a_trail_or_plainly(tab):
    block, blinker = {(0, 0), (0, 1), (1, 0), (1, 1)}, {(4, 3), (5, 3), (6, 3)}
    seen = {}
    for colouring in "age", "plain", "trail":
        tab.choose_in_menu("#colouring", colouring)
        grid = grid_of(tab, block | blinker)
        for generation in "1", "2", "3":
            tab.press("step")
            expect(tab["#generation"]).to_have_text(generation)
        tab.until(lambda grid=grid: tab.colours_at(grid.centre(5, 2)) != ["board"])
        seen[colouring] = tab.colours_at(grid.centre(0, 0), grid.centre(5, 2), grid.centre(4, 3))
    assert seen == {
        "age": [None, "dying", "board"],
        "plain": ["cell", "cell", "board"],
        "trail": ["cell", "newborn", None],
    }


PLACES = [
    "open",
    "export",
    "share",
    "rule",
    "board",
    "about",
    "goTo",
    "fillWith",
    "palette",
    "keys",
    "aboutApp",
]


@pytest.mark.parametrize("device", ["tab", "phone"])
def test_axe_finds_nothing(request, device):
    """The laptop is dark and the phone is light. The side panels have tests of their own."""
    tab = request.getfixturevalue(device)
    tab.load(GLIDER)
    found = {}
    for action in PLACES:
        tab.press(action)
        expect(tab["dialog[open]"]).to_be_visible()
        found[action] = violations(tab)
        tab.page.keyboard.press("Escape")
    for menu in "menu", "more-tools":
        tab[f"[popovertarget={menu}]"].click()
        found[menu] = violations(tab)
        tab.page.keyboard.press("Escape")
    for action, bar in ("selectAll", "#selection-bar"), ("move", "#floating-bar"):
        tab.press(action)
        expect(tab[bar]).to_be_visible()
        found[bar] = violations(tab)
    assert {place: faults for place, faults in found.items() if faults} == {}


def test_a_board_stays_whole_above_a_sheet_and_a_taller_one(phone):
    grid_of(phone, {(0, 0), (7, 7)})
    phone.press("inspect")

    def is_clear():
        _, top, _, height = phone.extent("edge") or [0] * 4
        tools, transport = (phone[panel].bounding_box() for panel in ("#tools", "#transport"))
        return tools["y"] + tools["height"] <= top < top + height <= transport["y"]

    phone.until(is_clear)
    assert phone["#side"].bounding_box()["width"] == phone.page.viewport_size["width"]
    phone["[data-panel=python]"].click()
    expect(phone["#script-editor"]).to_be_visible()
    phone.until(is_clear)
