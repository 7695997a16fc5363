"""Export all and Import, and the warning that leads to them."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.app.samples import GLIDER
from tests.e2e.axe import violations
from tests.e2e.stored import reload, rows
from tests.e2e.tab import said
from tests.storage import backups

COMET, DRAWN, KEPT = "10984520427836970302", "5718306139080754698", "4280108429307374839"

_BLOCK_THE_SHELVES = """{
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (name, version) {
    if (name.startsWith("life-lab")) throw new DOMException("Blocked", "SecurityError");
    return open.call(this, name, version);
  };
}"""


def export_all(tab):
    with tab.page.expect_download() as download:
        tab["#boards-export"].click()
    expect(tab["#boards-news"]).to_contain_text(download.value.suggested_filename)
    return backups.read(download.value.path().read_bytes())


def choose(tab, data):
    with tab.page.expect_file_chooser() as picker:
        tab["#boards-import"].click()
    tab["#boards-news"].evaluate("(news) => { news.textContent = ''; }")
    picker.value.set_files({"name": "my.backup", "mimeType": "", "buffer": data})


def import_all(tab, data, boards, others):
    choose(tab, data)
    news = said("backup.imported", boards=boards, others=others)
    expect(tab["#boards-news"]).to_have_text(
        news if boards or others else said("backup.nothingNew")
    )


def test_an_import_adds_what_is_new_replaces_nothing_and_doubles_nothing(new_tab):
    tab, first = new_tab().visit(), backups.release_records()
    tab.press("myBoards")
    expect(tab["#boards-at-risk"]).to_be_hidden()
    before = export_all(tab)[1]
    import_all(tab, backups.write(first), boards=5, others=10)
    assert export_all(tab) == (first, before | backups.SETTINGS)
    expect(rows(tab, "kept").locator("strong")).to_have_text(["Планер"])
    expect(tab["#boards-at-risk"]).to_have_text(said("boards.atRisk"))
    expect(tab["#boards-at-risk"]).to_be_visible()
    assert violations(tab) == []
    import_all(tab, backups.write(first), boards=0, others=0)
    tab.page.keyboard.press("Escape")
    tab.pick_file({"name": "my.backup", "mimeType": "", "buffer": backups.write(first)})
    expect(tab["#boards-news:visible"]).to_have_text(said("backup.nothingNew"))

    other_zip = first["zips", "finds.zip"] | {"blob": {"$Blob": b64encode(b"PK other").decode()}}
    second = first | {
        ("board-cells", DRAWN): first["board-cells", COMET],
        ("lessons", "solution"): "# Another",
        ("rule-files", "Drift"): first["rule-files", "Drift"] + "\n# Another",
        ("script-history", "entries"): ["1 + 1", "2 ** 10"],
        ("script-shown", "name"): "answer.py",
        ("scripts", "answer.py"): "ANSWER = 43",
        ("scripts", "answer_2.py"): "ANSWER = 44",
        ("zips", "finds.zip"): other_zip,
        ("a-later-shelf", "key"): {"list": [1, "два"]},
    }
    merged = first | {
        ("board-cards", f"{DRAWN}_2"): first["board-cards", DRAWN],
        ("board-cells", f"{DRAWN}_2"): first["board-cells", COMET],
        ("lessons-discarded", "1800000000000/solution"): "# Another",
        ("rule-files", "Drift_2"): second["rule-files", "Drift"],
        ("script-history", "entries"): ["1 + 1", *first["script-history", "entries"]],
        ("scripts", "answer_2.py"): "ANSWER = 44",
        ("scripts", "answer_3.py"): "ANSWER = 43",
        ("zips", "finds_2.zip"): other_zip,
        ("a-later-shelf", "key"): {"list": [1, "два"]},
    }
    import_all(tab, backups.write(second, {"theme": "dark"}), boards=1, others=7)
    for again in (second, first, merged):
        import_all(tab, backups.write(again), boards=0, others=0)
    assert export_all(tab) == (merged, before | backups.SETTINGS)

    # Recent has room for 100 edited boards, of which it holds three.
    late = first["board-cards", DRAWN] | {"savedAt": 2 * 10**12}
    crowd = {("board-cards", f"late {at}"): late for at in range(100)}
    crowd |= {("board-cells", key): first["board-cells", DRAWN] for _, key in crowd}
    import_all(tab, backups.write(crowd), boards=100, others=0)
    expect(rows(tab, "kept")).to_have_count(1 + 3)

    expect(tab[".notice"]).to_contain_text(said("backup.needsReload"))
    reload(tab)
    expect(tab["html"]).to_have_attribute("data-theme", "light")
    tab.press("myBoards")
    rows(tab, "kept").filter(has_text="Планер").locator("[data-do=open]").click()
    tab.until(lambda: (tab.generation(), tab.population()), (8, 5))


WHOLE = backups.write(backups.release_records())


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "other"),
        (GLIDER.encode(), "other"),
        (backups.write({}, version=2), "newer"),
        (WHOLE[:18], "damaged"),
        (WHOLE[:500], "damaged"),
        (WHOLE[:-1], "damaged"),
        (b"life-lab-backup 1 4\nnull", "damaged"),
        (backups.write({("scripts", 7): "text"}), "damaged"),
    ],
    ids=range(8),
)
def test_a_file_that_is_not_whole_imports_nothing(tab, data, key):
    tab.press("myBoards")
    choose(tab, data)
    expect(tab["#boards-dialog .error"]).to_have_text(said(f"backup.{key}", file="my.backup"))
    assert ("board-cards", KEPT) not in export_all(tab)[0]


def test_an_export_rescues_what_storage_would_not_take(new_tab):
    tab = new_tab()
    tab.page.add_init_script(_BLOCK_THE_SHELVES)
    tab.visit().load("#N Unsaved\n" + GLIDER)
    tab.press("myBoards")
    choose(tab, WHOLE)
    expect(tab["#boards-dialog .error"]).to_have_text(said("storage.blocked"))
    records, _ = export_all(tab)
    expect(tab["#boards-news"]).to_contain_text("only the work of this visit")
    [(_, key)] = [place for place in records if place[0] == "board-cells"]
    assert records["board-cards", key]["name"] == "Unsaved"
