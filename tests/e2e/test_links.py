"""Sharing, and following links."""

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import GLIDER, GUN, soup
from tests.e2e.tab import ALIVE, said


def test_a_running_gun_is_shared_and_opens_alike_in_a_new_profile(tab, new_tab):
    tab.load(GUN.replace("B3/S23", "B3/S23:T200,100"))
    tab.press("play")
    tab.until(lambda: tab.generation() > 0)
    tab.press("play")
    assert tab.life("advance", 120 - tab.generation() % 120)["population"] != "36"
    tab.keys("]", "ArrowLeft")
    tab.press("share")
    expect(tab["#share-dialog"]).to_be_visible()
    expect(tab["#share-copied"]).to_have_text(said("share.copied"))
    link = tab["#share-link"].input_value()
    assert link.startswith(tab.url + "#")

    friend = new_tab().visit(link.removeprefix(tab.url))
    friend.expect_paused()
    assert friend.life("export", "rle") == tab.life("export", "rle")
    expect(friend["#name"]).to_have_text("Gun")
    tab.until(lambda: tab.extent(*ALIVE), pytest.approx(friend.extent(*ALIVE), abs=1))


def test_share_puts_a_short_plain_link_on_the_clipboard(tab):
    tab.load(GLIDER)
    tab.press("share")
    expect(tab["#share-dialog"]).to_be_visible()
    expect(tab["#share-copied"]).to_have_text(said("share.copied"))
    expect(tab["#share-local"]).to_have_text(said("share.local"))
    expect(tab["#share-long"]).to_be_hidden()
    link = tab["#share-link"].input_value()
    fragment = link.partition("#")[2]
    assert len(fragment) < 60
    assert fragment.replace("=", "").isalnum()
    tab.page.keyboard.press("Escape")
    tab.press("open")
    tab["#open-text"].press("ControlOrMeta+v")
    expect(tab["#open-text"]).to_have_value(link)


def test_a_long_link_gets_a_warning_and_a_file(tab):
    tab.load(soup(200))
    tab.press("share")
    length = f"{len(tab.life('link')):,}"
    expect(tab["#share-long"]).to_have_text(said("notice.longLink", length=length))
    with tab.page.expect_download() as download:
        tab["#share-file"].click()
    assert life.read(download.value.path().read_bytes()).pattern.population == tab.population()


def test_links_entered_in_an_open_tab_follow_back_and_forward(tab):
    tab.load(GUN)
    tab.life("advance", 30)
    tab.visit("#rle=3o!")
    tab.until(tab.population, 3)
    tab.visit(life.share_link(life.read(GLIDER)))
    tab.until(tab.population, 5)
    for go, population in (("back", 3), ("back", 41), ("forward", 3), ("back", 41)):
        tab.page.evaluate(f"history.{go}()")
        tab.until(tab.population, population)
    assert tab.generation() == 30


def test_a_bad_link_in_an_open_tab_leaves_the_board(tab):
    tab.load(GLIDER)
    tab.visit("#b7=abc")
    expect(tab[".toast[role=alert]"]).to_have_text(said("error.link.version", version=7))
    assert tab.population() == 5
    tab.page.evaluate("history.back()")
    expect(tab[".toast"]).to_have_count(0)


def test_an_oversized_link_is_refused(tab):
    tab.visit("#rle=999999999999o!")
    expect(tab[".toast[role=alert]"]).to_contain_text("999999999999")
    tab.page.evaluate("history.back()")
    expect(tab[".toast"]).to_have_count(0)


def test_a_cut_off_link_says_so_and_leaves_a_working_page(new_tab):
    tab = new_tab().visit(life.share_link(life.read(GUN))[:-9])
    expect(tab[".toast[role=alert]"]).to_have_text(said("error.link.damaged"))
    assert tab.population() == 0
    tab.page.mouse.click(600, 300)
    expect(tab["#population"]).to_have_text("1")
