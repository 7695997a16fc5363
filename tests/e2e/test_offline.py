"""Installing, working without a server, and updating."""

import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from life.site import builder, offline, server
from tests.app.samples import GLIDER, GUN
from tests.e2e.stored import beside, chromium_only, reload
from tests.e2e.tab import said
from tests.e2e.test_restart import KEEP_WORKERS, expect_restart

EDITION = "fetch('static/edition.txt').then((response) => response.text())"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    patterns, site = tmp_path_factory.mktemp("patterns"), tmp_path_factory.mktemp("site")
    (patterns / "mine.rle").write_text("#N Homemade\n" + GLIDER)
    builder.build(site, patterns)
    return site


@pytest.fixture
def folder(built, tmp_path):
    site = shutil.copytree(built, tmp_path / "lab")
    deploy(site, "1")
    return site


def deploy(site, edition):
    """Change a file of the page and the worker's Python."""
    (site / "static/edition.txt").write_text(edition)
    with (site / "worker.py").open("a") as worker:
        worker.write(f"js.self.edition = '{edition}'\n")
    offline.seal(site)


@contextmanager
def serving(site, caching):
    class Handler(server._Handler):
        protocol_version = "HTTP/1.0"  # No connection outlasts the server.

        def send_header(self, name, value):
            if name != "Last-Modified":  # It counts only whole seconds.
                super().send_header(name, caching if name == "Cache-Control" else value)

    with server.Server(site.parent, 0) as host:
        host.RequestHandlerClass = lambda *request: Handler(*request, directory=site.parent)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host.url
        finally:
            host.shutdown()


def cached_tab(new_tab, url):
    tab = new_tab(url + "lab/", service_workers="allow")
    tab.page.add_init_script(KEEP_WORKERS)
    tab.visit()
    expect(tab["html"]).to_have_attribute("data-works-offline", "")
    return tab


def test_after_one_visit_all_but_collections_work_without_the_server(new_tab, folder):
    with serving(folder, "max-age=0") as url:
        tab = cached_tab(new_tab, url)
    tab.press("patterns")
    expect(tab["#library-missing"]).to_contain_text("Collections are not kept for offline use")
    tab.faults = [fault for fault in tab.faults if "Failed to load resource" not in fault]
    tab["[data-id=snark] .open"].click()
    tab.until(tab.population, 49 + 5)
    tab.load(GUN)
    reload(tab)
    assert tab.life("advance", 30)["population"] == "41"
    tab.choose_in_menu("#language", "ru")
    expect(tab["#play"]).to_have_text(said("action.play", "ru"))
    for panel in ("inspect", "learn", "python"):
        tab.press(panel)
        expect(tab[f"#{panel}-panel"]).to_be_visible()
    expect(tab[".toast, .notice"]).to_have_count(0)


@chromium_only
def test_an_update_waits_until_it_is_whole_and_each_tab_keeps_its_version(new_tab, folder):
    def check_for_update():
        tab["html"].evaluate("(html) => html.removeAttribute('data-works-offline')")
        tab.page.evaluate("dispatchEvent(new Event('online'))")
        expect(tab["html"]).to_have_attribute("data-works-offline", "")

    def editions(tab):
        return tab.page.evaluate(EDITION), tab.page.workers[-1].evaluate("self.edition")

    with serving(folder, "max-age=600") as url:
        tab = cached_tab(new_tab, url)
        tab.load(GUN)  # Paused, so that no question is open when the worker ends.
        tab.page.evaluate("caches.open('another project')")
        tools = tab.page.context.new_cdp_session(tab.page)
        errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}

        deploy(folder, "2")
        (folder / "static/edition.txt").write_text("1")
        check_for_update()
        expect(tab[".notice"]).to_have_count(0)

        (folder / "static/edition.txt").write_text("2")
        check_for_update()
        expect(tab[".notice"]).to_contain_text(said("update.ready"))
        other = beside(tab).visit()
        assert editions(other) == ("2", "2")
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        tab.page.evaluate("worker.terminate()")
        expect_restart(tab)
        assert editions(tab) == ("1", "1")

        tab.load(GLIDER)
        with tab.page.expect_event("load"):
            tab.page.get_by_role("button", name=said("update.reload")).click()
        assert (tab.population(), editions(tab)) == (5, ("2", "2"))
        tab.until(lambda: len(tab.page.evaluate("caches.keys()")), 3)
        assert "another project" in tab.page.evaluate("caches.keys()")


def test_a_developer_gets_a_new_build_at_once_and_then_another_project(new_tab, folder):
    with serving(folder, "no-cache") as url:
        tab = cached_tab(new_tab, url)
        deploy(folder, "2")
        tab.page.reload()
        assert tab.page.evaluate(EDITION) == "2"

        (folder / "neighbour").mkdir()
        (folder / "neighbour/index.html").write_text("<h1>Neighbour</h1>")
        tab.page.goto(tab.url + "neighbour/")
        expect(tab["h1"]).to_have_text("Neighbour")

        (folder / "version.json").unlink()
        (folder / "index.html").write_text("<h1>Another project</h1>")
        tab.page.goto(tab.url)
        expect(tab["h1"]).to_have_text("Another project")
        tab.faults.clear()
