"""What the tests of storage share: reloading, more tabs of a profile, and a look at the shelves."""

import os

import pytest

from tests.e2e.tab import Tab

chromium_only = pytest.mark.skipif(
    "firefox" in os.environ.get("LIFE_BROWSER", ""),
    reason="Playwright cannot do this to Firefox",
)

_SHELVES = """async ([wanted, input]) => {
  const opening = indexedDB.open(`life-lab:${new URL(".", location).pathname}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("shelves");
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const transaction = opening.result.transaction("shelves", "readwrite");
  const shelves = transaction.objectStore("shelves");
  for (const [shelf, key, record] of input) {
    const { version, base64, value } = record;
    const bytes = base64 && Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    shelves.put({ version, value: value ?? bytes.buffer }, [shelf, key]);
  }
  const [keys, records] = [shelves.getAllKeys(), shelves.getAll()];
  await new Promise((resolve) => { transaction.oncomplete = resolve; });
  opening.result.close();
  return keys.result.flatMap(
    ([shelf, key], at) => shelf === wanted ? [[key, records.result[at]]] : []);
}"""


def reload(tab):
    tab.page.reload()
    tab.page.evaluate("life.ready")


def beside(tab):
    """Another tab of the same profile, whose faults count too."""
    other = Tab(tab.page.context, tab.url)
    other.faults = tab.faults
    return other


def stored_cards(tab):
    return dict(tab.page.evaluate(_SHELVES, ["board-cards", []]))


def await_save(tab, is_wanted):
    tab.until(lambda: any(is_wanted(card["value"]) for card in stored_cards(tab).values()))


def store(tab, *boards, version=1):
    """Put boards on the shelves of a profile, before the app has started there."""
    blank = '<!doctype html><link rel="icon" href="data:,">'
    tab.page.route("**/blank", lambda route: route.fulfill(body=blank, content_type="text/html"))
    tab.page.goto(f"{tab.url}blank")
    tab.page.unroute("**/blank")
    records = [
        record
        for each in boards
        for record in (
            ["board-cards", each["id"], {"version": version, "value": each["card"]}],
            ["board-cells", each["id"], {"version": version, "base64": each["cells"]}],
        )
    ]
    tab.page.evaluate(_SHELVES, [None, records])


def rows(tab, kind):
    """The rows of My boards that are "kept" or "recent"."""
    return tab[f"#boards-{kind} li"]
