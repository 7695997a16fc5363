"""The soup search and the rule dialog's letters, as they are used."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

import life
from life.soups import exports
from life.tasks import finish
from tests.e2e.axe import violations
from tests.e2e.conftest import PHONE
from tests.e2e.tab import Tab, said

DIE = "() => { setTimeout(() => { throw new Error('Dead'); }); }"


def link_to(found):
    return "#" + finish(exports.to_link(found))


def soups(tab):
    return int(re.sub(r"\D", "", tab["#search-progress"].inner_text().partition("·")[0]) or 0)


def table(tab):
    rows = tab["#search-rows .tally"].evaluate_all(
        "rows => rows.map((row) => [row.title, row.querySelector('b span').textContent])"
    )
    return [(code, int(re.sub(r"\D", "", count) or 0)) for code, count in rows]


def rarest_first(found):
    return sorted(found.objects.items(), key=lambda each: each[1])


def choose(tab, code, choice):
    row = tab[f"#search-rows [title={code}]"]
    if row.get_attribute("aria-expanded") != "true":
        row.click()
    tab[f"[data-choice={choice}]"].click()


def test_a_search_runs_beside_the_board_and_outlasts_a_reload_and_a_restart(new_tab):
    tab = new_tab().visit("#rle=bo$2bo$3o!")
    tab.press("inspect")
    tab["#search-options summary"].click()
    tab["#search-seed"].fill("a")
    tab["#search-symmetry"].select_option("D2_+1")
    tab.press("search")
    tab.until(lambda: soups(tab) > 100)
    assert tab.life("advance", 4)["population"] == "5"
    assert violations(tab) == []

    before = soups(tab)
    tab.page.reload()
    tab.until(lambda: soups(tab) > before)
    before = soups(tab)
    tab.page.workers[0].evaluate(DIE)
    expect(tab["#toasts"]).to_contain_text(said("restart.done"))
    tab.until(lambda: soups(tab) > before)
    tab.faults.remove("ErrorEvent")

    tab["#search-pause"].click()
    expect(tab["#search-pause"]).to_have_text(said("search.continue"))
    tab.until(lambda: len(tab.page.workers), 1)
    expected = life.search(soups(tab), symmetry="D2_+1", seed="a")
    tab.until(lambda: table(tab), rarest_first(expected))
    with tab.page.expect_download() as download:
        tab["#search-csv"].click()
    rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert {row["code"]: int(row["count"]) for row in rows} == expected.objects

    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab["#search-link"].click()
    tab.until(
        lambda: tab.page.evaluate("navigator.clipboard.readText()"), tab.url + link_to(expected)
    )

    tab.page.reload()
    tab.page.evaluate("life.ready")
    expect(tab["#side"]).to_be_hidden()
    tab.press("inspect")
    tab.until(lambda: table(tab), rarest_first(expected))
    expect(tab["#search-pause"]).to_have_text(said("search.continue"))


def test_a_link_reproduces_a_search_whose_rows_open_stamp_and_keep(new_tab):
    found = life.search(60, seed="a")
    tab = new_tab().visit(link_to(found))
    tab.until(lambda: table(tab), rarest_first(found))
    expect(tab["#search-pause"]).to_have_text(said("search.continue"))

    choose(tab, "xq4_6frc", "soup")
    expect(tab["#name"]).to_have_text(said("search.soupName", seed="a47"))
    assert life.read(tab.life("export")).pattern == life.soup("a47").pattern
    choose(tab, "xq4_6frc", "open")
    expect(tab["#identity-facts a"]).to_have_attribute("href", re.compile("/xq4_6frc/b3s23$"))
    tab.keys("Control+z")
    tab.until(tab.population, life.soup("a47").pattern.population)

    tab["#search-soups button"].first.click()
    seed, generations = next(iter(found.longest.items()))
    expect(tab["#name"]).to_have_text(said("search.soupName", seed=seed))
    expect(tab["#identity-summary"]).to_contain_text(f"{generations:,}")

    tab.load("o!")
    choose(tab, "xs4_33", "stamp")
    expect(tab["#board"]).to_be_focused()
    tab.page.mouse.click(200, 200)
    tab.until(tab.population, 5)
    choose(tab, "xs6_696", "keep")
    expect(tab["#toasts"]).to_contain_text(said("boards.didKeep", name="Beehive"))
    tab.press("myBoards")
    expect(tab["#boards-kept"]).to_contain_text("Beehive")
    assert tab.population() == 5


def test_a_finger_invents_a_rule_and_a_failed_search_keeps_the_earlier_ones(new_tab):
    found = life.search(5, seed="a")
    phone = new_tab(**PHONE).visit(link_to(found))
    phone.until(lambda: table(phone), rarest_first(found))

    phone.press("rule")
    phone["#rule-letters summary"].tap()
    phone["#rule-letter-counts button"].nth(1).tap()
    phone["#rule-letters-birth button"].first.tap()
    expect(phone["#rule-text"]).to_have_value("B2a3/S23")
    assert violations(phone) == []
    phone.apply()
    phone["#search-begin"].tap()
    expect(phone["#search-error"]).to_have_text(
        said("error.search.explodes", "ru", rule="B2a3/S23")
    )
    assert table(phone) == rarest_first(found)

    phone.press("rule")
    phone["#rule-text"].fill("B3/S13")
    phone["#rule-nearby"].tap()
    expect(phone["#rule-text"]).not_to_have_value(re.compile("^B3/S13$|B2a3"))
    phone["#rule-text"].fill("B36/S125")
    phone.apply()
    phone["#search-begin"].tap()
    phone.until(lambda: soups(phone) > 5)
    phone["#search-options summary"].tap()
    phone["#search-earlier"].select_option(index=1)
    phone.until(lambda: table(phone), rarest_first(found))
    phone.until(lambda: len(phone.page.workers), 1)


def test_a_worker_that_dies_pauses_the_search_and_says_so(new_tab):
    tab = new_tab().visit("#rle=o!")
    tab.press("inspect")
    tab.press("search")
    tab.until(lambda: soups(tab) > 0)
    tab.page.workers[-1].evaluate(DIE)
    expect(tab["#search-error"]).to_contain_text("Dead")
    tab.faults.remove("ErrorEvent")
    expect(tab["#search-pause"]).to_have_text(said("search.continue"))
    before = soups(tab)
    tab["#search-pause"].click()
    tab.until(lambda: soups(tab) > before)


def test_a_pasted_link_runs_and_a_second_tab_does_not_set_its_search_back(new_tab):
    found, other = life.search(5, seed="a"), life.search(3, seed="b")
    first = new_tab().visit("#rle=o!")
    first.transfer("paste", first.url + link_to(other))
    first.until(lambda: table(first), rarest_first(other))
    first.press("open")
    first["#open-text"].fill(f"{first.url}{link_to(found)}\n")
    first.apply()
    first.until(lambda: table(first), rarest_first(found))
    expect(first["#search-pause"]).to_have_text(said("search.continue"))
    assert (first.page.url, first.population()) == (first.url + "#rle=o!", 1)

    second = Tab(first.page.context, first.url).visit("#rle=o!")
    second.press("inspect")
    second.until(lambda: table(second), rarest_first(found))
    first["#search-pause"].click()
    first.until(lambda: soups(first) > 500)
    first["#search-pause"].click()
    expect(first["#search-pause"]).to_have_text(said("search.continue"))
    for label in ("search.pause", "search.continue"):
        second["#search-pause"].click()
        expect(second["#search-pause"]).to_have_text(said(label))
    assert soups(second) >= soups(first)
    assert second.faults == []
