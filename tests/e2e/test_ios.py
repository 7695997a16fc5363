"""What iOS does to a page, acted out: it drops the database, and ends a tab with little warning."""

import pytest
from playwright.sync_api import expect

from life import limits
from tests.app.samples import GLIDER
from tests.e2e.stored import await_save, beside
from tests.e2e.tab import said
from tests.e2e.test_script import Panel

_DROP_THE_DATABASE = """(name) => {
  const { transaction } = IDBDatabase.prototype;
  const known = new WeakSet();
  let isDropped = false;
  IDBDatabase.prototype.transaction = function (...all) {
    // The app's connection, and not one of the test's, which is new each time.
    if (!isDropped) known.add(this);
    isDropped = true;
    if (known.has(this)) throw new DOMException("Connection lost", name);
    return transaction.apply(this, all);
  };
}"""
_NEVER_HEAR_A_SAVE = """() => {
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() { return get.call(this)?.json?.includes('"saved"') ? {} : get.call(this); },
  });
}"""
_GENERATIONS_LEFT_BY_THE_WORKER = """async () => {
  const cache = await caches.open(`life-lab:${new URL(".", location).pathname}#unwritten`);
  const texts = await Promise.all((await cache.matchAll()).map((record) => record.text()));
  return texts.map((text) => JSON.parse(text.split("\\n")[0]).saved.facts.generation);
}"""
_HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_STALL_THE_DATABASE = """() => {
  IDBObjectStore.prototype.put = () => { throw new Error("Suspended"); };
}"""

_IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1"


def test_a_phone_takes_less_memory_than_it_would_be_granted(new_tab):
    tab = new_tab(user_agent=_IPHONE).visit(f"#rle={GLIDER}")
    printed = Panel(tab).run(
        "from life import limits\nfrom life.engines import pool\n"
        "print(pool.take(board.world, 'tiles')._machine._cap, limits.HISTORY_NODES)"
    )
    assert printed.split()[:2] == [str(256 * 2**20), str(limits.PHONE_HISTORY_NODES)]


@pytest.mark.parametrize("error", ["InvalidStateError", "UnknownError"])
def test_a_dropped_database_is_opened_again_without_a_word(tab, error):
    tab.press("myBoards")
    expect(tab["#boards-dialog"]).to_be_visible()
    tab.page.keyboard.press("Escape")
    tab.page.evaluate(_DROP_THE_DATABASE, error)
    tab.load(f"#N {error}\n{GLIDER}")
    tab.press("myBoards")
    expect(tab["#boards-recent"]).to_contain_text(error)
    await_save(tab, lambda card: card["name"] == error)
    expect(tab.page.get_by_text(said("storage.blocked"))).to_have_count(0)


def test_a_hidden_tab_leaves_its_board_and_code_where_another_finds_them(new_tab):
    """The first tab gets no event but that, as when it is ended in the background."""
    tab = new_tab().visit("#rle=3o!")
    tab.press("python")
    code = tab["#script-editor .cm-content"]
    expect(code).not_to_be_empty()
    tab.page.evaluate(_STALL_THE_DATABASE)
    tab.load("#N Hidden\n" + GLIDER)
    code.fill("print('typed last')")
    tab.press("myBoards")
    expect(tab["#boards-recent"]).to_contain_text("Hidden")
    tab.page.evaluate(_HIDE)

    other = beside(tab).visit()
    expect(other["#name"]).to_have_text("Hidden")
    other.press("python")
    expect(other["#script-editor .cm-content"]).to_have_text("print('typed last')")

    # With no `beforeunload`, `pagehide` has the worker store what the page may not hear.
    other.page.evaluate(_NEVER_HEAR_A_SAVE)
    other.page.evaluate("life.advance(4).then(() => dispatchEvent(new Event('pagehide')))")
    other.until(lambda: "4" in other.page.evaluate(_GENERATIONS_LEFT_BY_THE_WORKER))
