"""The worker dies, in each of its ways, and comes back."""

from playwright.sync_api import expect

from life.site.runtime import PACKAGE
from tests.app.samples import GLIDER, GUN
from tests.e2e.stored import await_save, chromium_only, rows
from tests.e2e.tab import said

BLOCK_STORAGE = """
const refuse = { get() { throw new DOMException("Access is denied", "SecurityError"); } };
for (const name of ["indexedDB", "localStorage", "sessionStorage"])
  Object.defineProperty(window, name, refuse);
for (const name of ["locks", "serviceWorker"]) Object.defineProperty(navigator, name, refuse);
"""
KEEP_WORKERS = """
const listen = Worker.prototype.addEventListener;
Worker.prototype.addEventListener = function (...rest) {
  window.worker = this;
  listen.apply(this, rest);
};
"""
# An exception that passes through Python's C code is fatal to Pyodide, as running out of memory is.
FAIL_FATALLY = "() => { performance.now = () => { throw new RangeError('Out of memory'); }; }"


def expect_restart(tab):
    expect(tab[".toast"]).to_have_text(said("restart.done"))
    tab[".toast button"].click()
    tab.expect_paused()


def test_a_worker_that_ends_without_a_word_is_replaced_and_play_goes_on(new_tab):
    tab = new_tab()
    tab.page.add_init_script(KEEP_WORKERS)
    tab.visit()
    tab.load(GUN)
    tab.life("advance", 30)
    await_save(tab, lambda card: card["generation"] == "30")
    tab.page.evaluate("addEventListener('life-restart', () => { window.heard = true; })")
    cause = tab.page.evaluate("worker.terminate(), life.advance(1).catch((error) => error.key)")
    assert cause == "restart.interrupted"
    assert (tab.generation(), tab.population()) == (30, 41)
    expect_restart(tab)
    assert tab.page.evaluate("heard")
    tab.press("play")
    await_save(tab, lambda card: int(card["generation"]) > 30)


@chromium_only
def test_with_storage_blocked_a_fatal_error_and_a_hang_still_lose_nothing(new_tab):
    tab = new_tab()
    tab.page.add_init_script(BLOCK_STORAGE)
    tab.page.clock.install()
    tab.visit()
    tab.load(GLIDER)
    tab.press("myBoards")
    tab["#boards-name"].fill("Mine")
    tab.submit()
    expect(tab["#boards-dialog .error"]).to_have_text(said("storage.blocked"))
    tab.page.keyboard.press("Escape")
    expect(tab[".notice"]).to_have_text(said("storage.blocked"))

    tab.page.workers[-1].evaluate(FAIL_FATALLY)
    assert tab.population() == 5
    expect_restart(tab)

    tab.page.workers[-1].evaluate("() => { performance.now = () => { for (;;); }; }")
    tab.page.evaluate("void life.status()")
    tab.page.clock.run_for(32_000)
    expect_restart(tab)
    expect(tab["#name"]).to_have_text("Mine")
    assert tab.life("advance", 4)["population"] == "5"
    tab.faults.clear()


@chromium_only
def test_a_board_that_kills_the_worker_is_left_in_the_list(new_tab):
    tab = new_tab()
    source = (PACKAGE / "browser/worker.py").read_text("utf-8")
    line = '        self._session.receive(request["id"], op, parameters)\n'
    frail = source.replace(line, f"        assert op != 'storage.open'\n{line}")
    tab.page.context.route("**/worker.py", lambda route: route.fulfill(body=frail))
    tab.visit()
    tab.load(GUN)
    await_save(tab, lambda card: card["name"] == "Gun")
    tab.page.workers[-1].evaluate("() => { setTimeout(() => { throw new Error('Dead'); }); }")
    expect(tab[".notice"]).to_have_text(said("restart.without"))
    expect(tab["#name"]).to_have_text(said("opening.name"))
    assert tab.life("advance", 1)["generation"] == "1"
    tab.press("myBoards")
    expect(rows(tab, "recent").get_by_text("Gun", exact=True)).to_be_visible()
    tab.faults.clear()
