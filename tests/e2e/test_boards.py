"""My boards, and storage that is full, blocked, damaged or from another version."""

from playwright.sync_api import expect

import life
from tests.app.samples import GLIDER, GUN, soup
from tests.e2e.axe import violations
from tests.e2e.stored import await_save, chromium_only, rows, store, stored_cards
from tests.e2e.tab import said
from tests.storage.samples import VERSION_1


def keep(tab, name):
    tab["#boards-name"].fill(name)
    tab["#boards-name"].press("Enter")
    expect(tab["#boards-news"]).to_contain_text(name)


def press(tab, deed, name):
    tab["#boards-kept"].get_by_role("button", name=said(f"boards.do.{deed}", name=name)).click()


def test_a_board_is_kept_renamed_exported_opened_and_deleted(tab):
    name = "<b>Ружьё</b>"
    tab.load(GUN)
    tab.life("advance", 30)
    tab.press("myBoards")
    keep(tab, "First")
    expect(tab["#name"]).to_have_text("First")
    press(tab, "rename", "First")
    tab.page.keyboard.type(name)
    tab.page.keyboard.press("Enter")
    expect(rows(tab, "kept").locator("strong")).to_have_text([name])
    assert violations(tab) == []

    tab.load(GLIDER)
    with tab.page.expect_download() as download:
        press(tab, "export", name)
    exported = life.read(download.value.path().read_bytes())
    assert (exported.name, exported.generation, exported.pattern.population) == (name, 30, 41)

    press(tab, "delete", name)
    expect(rows(tab, "kept")).to_have_count(0)
    tab["#boards-undo"].click()
    rows(tab, "kept").locator("[data-do=open]").click()
    expect(tab["#name"]).to_have_text(name)
    assert tab.generation() == 30

    tab.life("advance", 30)
    tab.press("myBoards")
    expect(rows(tab, "recent").first).to_contain_text("generation 60")
    expect(rows(tab, "kept")).to_contain_text("generation 30")
    keep(tab, name)
    expect(rows(tab, "kept")).to_contain_text(["generation 60", "generation 30"])
    rows(tab, "kept").locator("[data-do=delete]").first.dblclick(delay=150)
    expect(rows(tab, "kept")).to_contain_text(["generation 30"])
    press(tab, "delete", name)
    expect(rows(tab, "kept")).to_have_count(0)


def test_on_a_phone_a_board_that_was_cleared_is_found_among_the_recent(phone):
    phone.load("#N Раньше\n" + GLIDER)
    phone.press("clear")
    phone.until(phone.population, 0)
    phone.press("myBoards")
    phone["#boards-name"].fill(" ")
    phone.submit()
    expect(phone["#boards-dialog .error"]).to_have_text(said("boards.needsName", "ru"))
    assert violations(phone) == []
    rows(phone, "recent").filter(has_text="Раньше").locator("[data-do=open]").tap()
    phone.until(phone.population, 5)


def test_version_1_opens_and_damaged_or_newer_boards_are_told_of_and_left(new_tab):
    tab, sample = new_tab(), VERSION_1[0]
    later = sample | {"card": sample["card"] | {"savedAt": 2 * 10**12}}
    store(tab, later | {"id": "newer"}, version=2)
    cut = {"id": "cut", "card": sample["card"] | {"name": "Cut", "savedAt": 1}, "cells": "eAE="}
    store(tab, *VERSION_1, cut, sample | {"id": "nonsense", "card": 7})
    tab.visit()
    expect(tab["#name"]).to_have_text("Планер")
    expect(tab["#scale"]).to_have_text(said("scale", size=8))
    assert (tab.generation(), tab.population()) == (8, 6)
    expect(tab[".notice"]).to_have_text([said("storage.newer"), said("storage.damaged")])
    assert violations(tab) == []

    tab.press("myBoards")
    expect(rows(tab, "kept").locator("strong")).to_have_text(["Brain", "Table"])
    rows(tab, "recent").filter(has_text="Cut").locator("[data-do=open]").click()
    expect(tab["#boards-dialog .error"]).to_have_text(said("error.saved.damaged"))
    assert tab.population() == 6

    overwrite = """async () => {
      const { Shelf } = await import(new URL("static/storage/store.js", location).href);
      const shelf = new Shelf("board-cards", 1);
      return [await shelf.put("newer", {}), await shelf.remove("newer")];
    }"""
    assert tab.page.evaluate(overwrite) == [False, False]
    assert stored_cards(tab)["newer"]["version"] == 2
    assert "nonsense" not in stored_cards(tab), "it would be told of at every visit"


def test_old_recent_boards_make_room_but_edited_and_kept_ones_stay(new_tab):
    tab, sample = new_tab(), VERSION_1[0]
    kinds = ["kept", "edited", *["opened"] * 45]
    cards = [sample["card"] | {"kind": kind, "savedAt": at} for at, kind in enumerate(kinds)]
    store(tab, *[sample | {"id": f"old {at}", "card": card} for at, card in enumerate(cards)])
    tab.visit("#rle=o!")
    tab.until(
        lambda: {key for key in stored_cards(tab) if key.startswith("old")},
        {f"old {at}" for at in (0, 1, *range(7, 47))},
    )


@chromium_only
def test_full_storage_is_told_once_and_saving_goes_on_when_there_is_room(new_tab):
    tab = new_tab()
    tools = tab.page.context.new_cdp_session(tab.page)
    origin = "/".join(tab.url.split("/")[:3])
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 20_000})
    tab.visit()
    tab.load(soup(600))
    expect(tab[".notice"]).to_have_text(said("storage.full"))
    tab.press("myBoards")
    tab["#boards-name"].fill("Soup")
    tab.submit()
    expect(tab["#boards-dialog .error"]).to_have_text(said("storage.full"))
    expect(tab[".notice"]).to_have_count(1)

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.life("advance", 1)
    await_save(tab, lambda card: card["generation"] == "1")
    expect(tab[".notice"]).to_have_count(0)
