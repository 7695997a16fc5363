"""What a newcomer meets."""

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import GLIDER, board
from tests.e2e.axe import violations
from tests.e2e.conftest import PHONE
from tests.e2e.digitiser import Digitiser
from tests.e2e.tab import ALIVE, said


def test_a_link_on_a_phone_says_what_it_is_and_a_finger_pans_until_draw_is_chosen(new_tab):
    phone = new_tab(**PHONE | {"locale": "en-GB"})
    screen = Digitiser(phone.visit(life.share_link(life.read("#N Drifter\n" + GLIDER))))
    expect(phone["#welcome"]).to_contain_text("Game of Life")
    expect(phone["#name"]).to_have_text("Drifter")
    expect(phone["#name"]).to_be_in_viewport(ratio=1)
    under_name = phone["#name"].evaluate("(name) => getComputedStyle(name, '::after').content")
    assert under_name == '"Conway\'s Life"'
    expect(phone["#tools"]).to_be_hidden()
    assert violations(phone) == []
    phone.expect_paused()

    left, top, *size = phone.extent(*ALIVE)
    screen.swipe((left, top), (left + 50, top + 20))
    phone.until(lambda: phone.extent(*ALIVE), pytest.approx([left + 50, top + 20, *size], abs=1))
    assert phone.population() == 5

    phone["[data-offer=draw]"].tap()
    expect(phone["#welcome"]).to_be_hidden()
    expect(phone["#tools"]).to_be_visible()
    phone.page.touchscreen.tap(30, 400)
    phone.until(phone.population, 6)

    phone.page.reload()
    phone.page.evaluate("life.ready")
    expect(phone["#welcome"]).to_be_hidden()


def test_a_links_glider_is_followed_once_it_has_flown_out_of_view(new_tab):
    tab = new_tab().visit(f"#rle={GLIDER}&play=1")
    expect(tab["[data-action=follow]"]).to_have_attribute("aria-pressed", "true")
    assert tab.generation() > 20
    tab.until(lambda: bool(tab.extent(*ALIVE)))
    tab.page.mouse.click(300, 300)
    expect(tab["[data-action=follow]"]).to_have_attribute("aria-pressed", "false")


def test_each_offer_of_the_welcome_leads_there_and_puts_it_away(new_tab):
    tab = new_tab().visit()
    expect(tab["#tools [data-action=draw]"]).to_have_attribute("aria-pressed", "true")

    def accept(offer):
        tab["#welcome"].evaluate("(welcome) => { welcome.hidden = false }")
        tab[f"[data-offer={offer}]"].click()
        expect(tab["#welcome"]).to_be_hidden()

    for _ in "playing by itself", "paused":
        accept("play")
        expect(tab["#play"]).to_contain_class("playing")
        tab.page.keyboard.press("Enter")
        tab.expect_paused()
    for panel in "patterns", "learn":
        accept(panel)
        expect(tab[f"#{panel}-panel"]).to_be_visible()
        tab.press("closePanel")
        expect(tab["#side"]).to_be_hidden()


def test_the_bar_calls_a_rule_by_its_name(tab, phone):
    names = {"B3/S23": "Conway's Life", "B3/S12": "Flock", "B34/S1": "B34/S1"}
    for rule, name in names.items():
        tab.load(board(rule))
        expect(tab["#rule"]).to_have_text(name)
    phone.load(GLIDER)
    expect(phone["#name"]).to_have_attribute("data-rule", said("rules.life", "ru"))


def test_about_links_to_the_manual_and_the_source_of_a_published_site(new_tab):
    addresses = {"manual": "https://example.org/docs", "source": "https://example.org/code"}

    def publish(route):
        page = route.fetch().text()
        for name, address in addresses.items():
            page = page.replace(f'"life-{name}" content=""', f'"life-{name}" content="{address}"')
        route.fulfill(body=page, content_type="text/html")

    tab = new_tab()
    tab.page.route(tab.url, publish)
    tab.visit().press("aboutApp")
    for name, address in addresses.items():
        expect(tab[f"#app-{name}:visible"]).to_have_attribute("href", address)


def test_about_leaves_out_addresses_that_the_site_was_not_given(tab):
    tab.press("aboutApp")
    expect(tab["#app-dialog"]).to_contain_text("John Conway")
    links = tab["#app-links a:visible"]
    expect(links).to_have_text([said("app.notices")])
    assert "Pyodide" in tab.page.request.get(links.evaluate("(link) => link.href")).text()
