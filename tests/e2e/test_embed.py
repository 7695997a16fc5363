"""The embedded player, inside a page of another origin."""

import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

import life
from life.site.server import Server
from tests.app.samples import GUN
from tests.e2e.axe import violations
from tests.e2e.tab import ALIVE, Tab, said

GLIDER, SPARKS = Path(__file__).with_name("players.txt").read_text("utf-8").split()
"""Fragments that pages out there may hold. They must work for ever, so only add to them."""

_FORBID_STORAGE = """
const forbid = (owner, name) => Object.defineProperty(owner, name, {
  get: () => console.error(`The player touched ${name}`),
  configurable: true,
});
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) forbid(window, name);
forbid(navigator, "serviceWorker");
forbid(document, "cookie");
"""


class Player(Tab):
    """A frame, with a tab's ways of looking at the canvas."""

    def __init__(self, frame):
        self.page = frame

    def generation(self):
        return int(self["#generation"].inner_text().rpartition(" ")[2].replace(",", "") or 0)

    def play_past(self, generation):
        self["#play"].click()
        self.until(lambda: self.generation() > generation)

    def pause(self):
        self["#step"].click()
        self.expect_paused()


@pytest.fixture
def host(new_tab, tmp_path):
    """Shows some HTML, high above the end of a page on a server of its own."""
    with Server(tmp_path, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()

        def show(html):
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            (tmp_path / "index.html").write_text(f"{head}{html}<pre>{chr(10) * 400}</pre>", "utf-8")
            tab = new_tab(service_workers="allow")
            tab.page.add_init_script(_FORBID_STORAGE)
            tab.requested = []
            tab.page.context.on("request", lambda request: tab.requested.append(request.url))
            tab.page.goto(server.url)
            tab.faults.remove(f"A request left the site: {server.url}")
            frames = [each.content_frame() for each in tab["iframe"].element_handles()]
            return tab, list(map(Player, frames))

        yield show
        server.shutdown()


def iframes(site, *fragments):
    size = 'width="480" height="360"'
    return "".join(f'<iframe {size} src="{site}embed.html#{each}"></iframe>' for each in fragments)


def test_ten_players_show_their_picture_without_python_and_let_the_page_scroll(tab, host, site):
    name = '"><script>alert(1)</script> & co'
    tab.load(GUN.replace("#N Gun", f"#N {name}"))
    tab.press("share")
    expect(tab["#share-dialog"]).to_be_visible()
    expect(tab["#share-copy-snippet"]).to_be_enabled()
    blog, players = host(tab["#share-snippet"].input_value() * 10)

    expect(blog["iframe"].first).to_have_attribute("title", said("embed.title", name=name))
    assert (len(players), blog["script"].count()) == (10, 0)
    for frame, player in zip(blog["iframe"].all(), players, strict=True):
        frame.scroll_into_view_if_needed()
        expect(player["#name"]).to_have_text(name)
        _, _, width, height = player.extent(*ALIVE)
        assert width / height == pytest.approx(36 / 9, rel=0.1)
        loaded = player.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
        assert [url for url in loaded if not url.endswith((".css", "player.js", "en.json"))] == []
    assert blog.page.workers == []
    assert violations(players[-1]) == []

    link = players[0]["#open"].evaluate("link => link.href")
    assert link.startswith(f"{site}#")
    assert life.read(link).pattern == life.read(GUN).pattern
    players[0]["#board"].hover()
    blog.page.mouse.wheel(0, 300)
    blog.until(lambda: blog.page.evaluate("scrollY") >= 300)


def pyodide_files(requested):
    return [url for url in requested if "/runtime/" in url]


def test_small_players_play_step_zoom_and_reset_without_pyodide(host, site):
    blog, (glider, plain) = host(iframes(site, GLIDER, "rle=3o!&name=Blinker"))
    expect(plain["#name"]).to_have_text("Blinker")
    plain.until(lambda: bool(plain.extent(*ALIVE)))
    expect(glider["#generation"]).to_have_text(said("embed.generation", count=8))
    start = glider.extent(*ALIVE)
    glider["#step"].click()
    glider.until(glider.generation, 9)
    glider.play_past(40)
    glider.pause()
    assert glider.extent(*ALIVE) == pytest.approx(start, abs=start[2] / 2), "it is followed"
    glider["#restart"].click()
    glider.until(glider.generation, 8)
    glider.until(lambda: glider.extent(*ALIVE), start)
    glider["#zoom-out"].click()
    glider.until(lambda: glider.extent(*ALIVE)[2] == pytest.approx(start[2] / 2, rel=0.1))

    plain.play_past(2)
    plain["#restart"].click()
    plain.pause()
    assert pyodide_files(blog.requested) == []
    stored = blog.page.context.storage_state(indexed_db=True)
    assert stored == {"cookies": [], "origins": []}


def test_other_players_fetch_pyodide_when_played_and_only_those_at_work_keep_it(host, site):
    address = "rle=2A$2B!&rule=/2/3"
    blog, (one, other) = host(iframes(site, address, address))
    one.until(lambda: bool(one.extent("cell")))
    assert pyodide_files(blog.requested) == []

    def pythons():
        return [worker for worker in blog.page.workers if "/light/" not in worker.url]

    one.play_past(2)
    one["#play"].click()
    [first_python] = pythons()
    other.play_past(2)
    other.pause()
    blog.until(lambda: first_python not in pythons())
    reached = one.generation()
    one["#step"].click()
    one.until(one.generation, reached + 1)
    one["#restart"].click()
    one.until(one.generation, 0)


def test_a_player_that_cannot_get_pyodide_names_the_file(host, site):
    blog, (player,) = host(iframes(site, "rle=2A$2B!&rule=/2/3"))
    blog.page.context.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=404))
    player["#play"].click()
    expect(player["#message.failed"]).to_contain_text("pyodide.asm.wasm")
    player.expect_paused()
    blog.page.wait_for_load_state("networkidle")
    expect(player["#message.failed"]).to_contain_text("pyodide.asm.wasm")
    blog.faults.clear()


def test_old_addresses_show_their_pictures_and_bad_ones_say_so(host, site):
    cut = GLIDER[:-20]
    _, players = host(iframes(site, GLIDER, SPARKS, cut, "b1=abc", ""))
    glider, sparks, no_poster, damaged, empty = players
    expect(glider["#name"]).to_have_text("Glider")
    left, top, width, _ = glider.extent(*ALIVE)
    points = [(left + x * width / 6, top + y * width / 6) for y in (1, 3, 5) for x in (1, 3, 5)]
    assert [seen in ALIVE for seen in glider.colours_at(*points)] == [0, 1, 0, 0, 0, 1, 1, 1, 1]
    expect(sparks["#name"]).to_have_text("Sparks")
    assert sparks.extent("cell")
    assert sparks.extent("seam-across")
    no_poster.until(lambda: bool(no_poster.extent(*ALIVE)))
    expect(damaged["#message"]).to_have_text(said("embed.noPoster"))
    expect(empty["#message"]).to_have_text(said("embed.empty"))
    expect(empty["#play"]).to_be_disabled()
