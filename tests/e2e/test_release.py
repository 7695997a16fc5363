"""A visitor of the release comes back, and finds all that they stored and shared."""

import json

from playwright.sync_api import expect

from tests.e2e.tab import ALIVE, said
from tests.storage.samples import LINKS, RELEASE

_FILL_PROFILE = """async (text) => {
  const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const profile = JSON.parse(text, (_, value) =>
    value?.$Blob ? new Blob([bytes(value.$Blob)])
      : value?.$ArrayBuffer ? bytes(value.$ArrayBuffer).buffer : value);
  Object.assign(localStorage, profile.localStorage);
  Object.assign(sessionStorage, profile.sessionStorage);
  const opening = indexedDB.open(profile.database, 1);
  opening.onupgradeneeded = () => {
    const table = opening.result.createObjectStore("shelves");
    for (const [key, record] of profile.shelves) table.put(record, key);
  };
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  opening.result.close();
}"""


def come_back(tab, fragment):
    """Reload a tab that the release left at this address."""
    blank = '<!doctype html><link rel="icon" href="data:,">'
    tab.page.route(tab.url, lambda route: route.fulfill(body=blank, content_type="text/html"))
    tab.page.goto(tab.url + fragment)
    tab.page.evaluate(_FILL_PROFILE, json.dumps(RELEASE))
    tab.page.unroute(tab.url)
    tab.page.reload()
    tab.page.evaluate("life.ready")


def follow(tab, form):
    tab.page.evaluate("(fragment) => { location.hash = fragment }", LINKS[form])


def expect_board(tab, name, *counts):
    expect(tab["#name"]).to_have_text(name)
    tab.until(lambda: (tab.generation(), tab.population()), counts)


def see_settings(tab):
    expect(tab["html"]).to_have_attribute("data-theme", "light")
    expect(tab["#play"]).to_have_text(said("action.play", "ru"))
    expect(tab["#colouring"]).to_have_value("age")


def see_the_tabs_two_boards(tab):
    """The link's, with the edit that never reached the shelves, and the one without a link."""
    expect_board(tab, "By hand", 0, 5)
    assert tab.matrix() == [[1, 1, 1, 0, 0], [1, 0, 0, 0, 0], [0] * 5, [0, 0, 0, 0, 1]]
    tab.visit()
    expect_board(tab, "Drawn", 0, 3)
    assert tab.matrix() == [[1, 1, 0, 0, 0], [0] * 5, [0] * 5, [0, 0, 0, 0, 1]]


def see_my_boards(tab):
    tab.press("myBoards")
    expect(tab["#boards-kept strong"]).to_have_text(["Планер"])
    for name in ("By hand", "Comet"):
        expect(tab["#boards-recent li"].filter(has_text=name)).to_have_count(1)
    tab["#boards-kept [data-do=open]"].click()
    expect_board(tab, "Планер", 8, 5)
    expect(tab["#scale"]).to_have_text(said("scale", "ru", size=16))
    tab.press("reset")
    expect_board(tab, "Планер", 0, 5)


def see_the_rule_file(tab):
    tab.load("x = 1, y = 1, rule = Drift\nA!")
    assert tab.life("advance", 6)["population"] == "7"


def see_the_zip(tab):
    tab.press("patterns")
    group = tab["#library-groups section"].filter(has_text="finds.zip · 2")
    expect(group).to_contain_text("readme.md")
    for name, population in ("Zipped boat", 5), ("Zipped row", 4):
        group.locator(".open").filter(has_text=name).click()
        expect_board(tab, name, 0, population)


def see_the_scripts(tab):
    tab.press("python")
    expect(tab["#script-editor"]).to_contain_text("print('Ответ', ANSWER)")
    tab["#script-run"].click()
    expect(tab["#script-output"]).to_contain_text("Ответ 42")
    for entry in ("'ж' * 3", "2 ** 10"):
        tab["#script-earlier"].click()
        expect(tab["#script-prompt .cm-content"]).to_have_text(entry)


def see_the_drafts(tab):
    tab.press("learn")
    for page, draft in ("solution", "pass  # черновик"), ("two-bits", "# My own two bits"):
        tab[f"[data-page={page}]"].click()
        expect(tab["#learn-editor"]).to_contain_text(draft)


def test_everything_in_a_profile_is_found(new_tab):
    tab = new_tab()
    come_back(tab, f"#{LINKS['rle']}")
    see_settings(tab)
    see_the_tabs_two_boards(tab)
    see_my_boards(tab)
    see_the_rule_file(tab)
    see_the_zip(tab)
    see_the_scripts(tab)
    see_the_drafts(tab)
    expect(tab[".notice"]).to_have_count(0)


def test_every_form_of_link_opens_for_someone_else(new_tab):
    tab = new_tab().visit(f"#{LINKS['b1']}")
    expect_board(tab, "Планер", 8, 5)
    expect(tab["#scale"]).to_have_text(said("scale", size=16))
    for form, *board in [
        ("b2", "Comet", 3, 4),
        ("b1 tree", "Blocks", 0, 4**20),
        ("b1 states", "Far", 10**20, 4),
        ("rle", "By hand", 0, 4),
    ]:
        follow(tab, form)
        expect_board(tab, *board)
    follow(tab, "learn")
    expect(tab["#learn-say"]).to_have_text("It is the turn of cell (0, 2), which holds 0.")
    follow(tab, "py1")
    expect(tab["#script-editor"]).to_contain_text("from answer import ANSWER")


def test_a_player_shows_its_poster_and_plays(new_tab):
    tab = new_tab()
    tab.page.goto(f"{tab.url}embed.html#{LINKS['e1']}")
    expect(tab["#name"]).to_have_text("Планер")
    tab.until(lambda: bool(tab.extent(*ALIVE)))
    assert tab.page.workers == []
    tab["#play"].click()
    tab.until(lambda: int(tab["#generation"].inner_text().split()[-1]) > 8)
