"""From the first paint until Python runs, or fails to."""

import re

import pytest
from playwright.sync_api import expect

from life.site.runtime import CHECKOUT
from tests.e2e.tab import said
from tests.e2e.test_first_light import python_withheld

EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


def test_every_module_that_the_start_needs_is_preloaded(new_tab):
    tab, asked = new_tab(), set()
    tab.page.on("request", lambda request: asked.add(request.url))
    with python_withheld(tab):
        tab.page.goto(tab.url)
        expect(tab["#play"]).to_be_enabled()
        scripts = {url for url in asked if re.search(r"/static/(?!light/).*\.js$", url)}
    listed = tab["link[rel=modulepreload]"].evaluate_all("links => links.map((link) => link.href)")
    assert scripts == {f"{tab.url}static/entry.js", *listed}


def test_nothing_plays_by_itself_with_reduced_motion_and_a_language_is_remembered(new_tab):
    tab = new_tab(reduced_motion="reduce").visit()
    tab.expect_paused()
    assert tab.generation() == 0

    tab.choose_in_menu("#language", "ru")
    expect(tab["#play"]).to_have_text(said("action.play", "ru"))
    tab.page.reload()
    expect(tab["html"]).to_have_attribute("lang", "ru")


@pytest.mark.parametrize("file", ["boot.json", "pyodide.asm.wasm", "core.js", "main.js"])
def test_a_missing_file_is_named(new_tab, file):
    tab = new_tab()
    tab.page.route(f"**/{file}", lambda route: route.fulfill(status=404))
    tab.page.goto(tab.url)
    expect(tab["#loading.failed"]).to_contain_text(file)
    assert tab.page.evaluate("life.ready.then(() => 'ready', () => 'failed')") == "failed"
    tab.faults.clear()


@pytest.mark.parametrize(
    ("archive", "cause"),
    [(EMPTY_ZIP, "No module named 'life'"), (b"damaged", "Python")],
    ids=["empty", "damaged"],
)
def test_a_python_that_fails_says_so(new_tab, archive, cause):
    tab = new_tab()
    tab.page.context.route("**/life.zip", lambda route: route.fulfill(body=archive))
    tab.page.goto(tab.url)
    expect(tab["#loading.failed"]).to_contain_text(cause)
    expect(tab["#retry"]).to_be_visible()
    tab.faults.clear()


def test_opened_as_a_file_the_page_says_how_to_serve_it(new_tab):
    tab = new_tab(CHECKOUT.as_uri())
    tab.page.goto(f"{tab.url}/index.html")
    expect(tab.page.get_by_text("python3 -m life serve")).to_be_visible()
    expect(tab["#stage"]).to_be_hidden()
    tab.faults.clear()  # Only the build makes features.css.


def test_the_policy_allows_no_other_origin_and_no_eval(tab):
    policy = tab["meta[http-equiv=Content-Security-Policy]"].get_attribute("content")
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    assert policy.startswith("default-src 'none'")
    [_sandbox_script] = hashes = {source for source in sources if source.startswith("'sha256-")}
    assert sources - hashes == {"'none'", "'self'", "'wasm-unsafe-eval'", "blob:", "data:"}
