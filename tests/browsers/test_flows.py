"""The main flows, in the browsers that tests/e2e does not use."""

import time
from contextlib import suppress
from pathlib import Path

import life
from tests.app.samples import GLIDER, GUN, soup
from tests.browsers.windows import wait_for
from tests.e2e.pages import pages
from tests.e2e.tab import said
from tests.storage import backups

_BE_BUSY_AT_EACH_KEY = "() => addEventListener('keydown', () => life.export(), { capture: true })"


def clipboard(window):
    """What the system's clipboard holds, as pasting into a field shows."""
    window.act("open")
    window.click("#open-text")
    window.press("Control+a")
    window.press("Control+v")
    text = wait_for(lambda: window.read("#open-text", "value"))
    window.evaluate("() => { document.getElementById('open-text').value = ''; }")
    window.close_dialog()
    return text


def test_smoke(window, site):
    """Whatever its settings, a site opens, runs a pattern and lists the classics."""
    window.visit(site)
    window.life("load", GLIDER)
    later = window.life("advance", 400)
    assert (int(later["generation"]), int(later["population"])) == (400, 5)
    window.expect_text("#generation", "400")
    window.act("patterns")
    wait_for(lambda: window.read(".pattern"))
    wait_for(lambda: window.read("html[data-works-offline]", "tagName"))


def test_short_a_link_is_stepped_edited_copied_and_comes_back(window, site):
    window.visit(f"{site}#rle={GLIDER}")
    window.act("step")
    window.until(lambda: window.status("generation"), 1)
    window.act("draw")
    window.click_at(200, 300)
    window.until(lambda: window.status("population"), 6)

    window.life("load", soup(100))
    expected = life.advance(life.read(soup(100)), 30).pattern
    window.life("advance", 30)
    assert window.life("status")["engine"] in ("tiles", "hashlife")
    window.press("Control+a")
    window.expect_text("#selection-size", "×")
    window.evaluate(_BE_BUSY_AT_EACH_KEY)
    window.press("Control+c")
    window.expect_text("#toasts", said("copy.cells"))
    assert life.read(clipboard(window)).pattern.to_list() == expected.to_list()

    window.act("myBoards")  # It opens once all is stored.
    window.close_dialog()
    window.reload()
    assert life.read(window.life("export", "rle")).pattern == expected


def test_share_copies_a_long_link_that_opens_and_plays(window, site):
    window.visit(f"{site}#rle={GLIDER}")
    window.life("load", soup(100))
    window.act("share")
    window.expect_text("#share-copied", said("share.copied"))
    window.close_dialog()
    link = clipboard(window)
    assert life.read(link).pattern == life.read(window.life("export", "rle")).pattern

    window.go("about:blank")
    window.visit(link)
    assert window.status("population") == life.read(soup(100)).pattern.population
    window.act("play")
    wait_for(lambda: window.status("generation") > 3)
    window.act("play")


def test_cut_copies_and_with_no_selection_leaves_the_clipboard_alone(window, site):
    window.visit(f"{site}#rle={GLIDER}")
    window.press("Control+a")
    window.expect_text("#selection-size", "3 × 3")
    window.press("Control+x")
    window.expect_text("#toasts", said("copy.cells"))
    assert window.status("population") == 0
    window.life("load", GUN)
    window.evaluate(_BE_BUSY_AT_EACH_KEY)
    window.press("Control+c")
    assert life.read(clipboard(window)).pattern.to_list() == life.read(GLIDER).pattern.to_list()


def test_a_first_visit_downloads_the_runtime_once(window, built):
    with pages(built) as host:
        window.visit(host.url)
        wait_for(lambda: window.read("html[data-works-offline]", "tagName"))
    large = [each.name for each in host.downloads if each.size > 500_000]
    assert len(large) == len(set(large)) > 1


def test_the_panels_work(window, site):
    window.visit(f"{site}#rle={GLIDER}")
    style = "() => getComputedStyle(document.getElementById('stage')).webkitUserSelect"
    assert window.evaluate(style) == "none"
    window.act("inspect")
    window.expect_text("#identity", "c/4")
    window.act("patterns")
    wait_for(lambda: window.read(".pattern"))
    window.act("learn")
    window.click("[data-page=two-bits]")
    window.expect_text("#learn-title", said("learn.title.two-bits"))
    window.click("#learn-run")
    window.expect_text("#learn-report h3", said("learn.passedOne"))


def busy_threads(process_group):
    """Those that are running, or waiting for a processor, at each of ten looks."""

    def look():
        for stat in Path("/proc").glob("[0-9]*/task/*/stat"):
            with suppress(OSError):
                state, _, group, *_ = stat.read_text().rpartition(")")[2].split()
                if state == "R" and int(group) == process_group:
                    yield stat.parent.name

    busy = set(look())
    for _ in range(9):
        time.sleep(0.1)
        busy &= set(look())
    return busy


def test_a_script_runs_and_stop_ends_an_endless_one(window, site):
    window.visit(f"{site}#rle={GLIDER}")
    window.act("python")
    window.write_code("#script-editor", "board.run(8)")
    window.click("#script-run")
    window.expect_text("#script-output", said("script.done"))
    assert window.status("generation") == 8

    window.write_code("#script-editor", "board.show('Spinning')\nwhile True: pass")
    window.click("#script-run")
    window.expect_text("#script-status", "Spinning")
    if window.process_group:
        assert wait_for(lambda: busy_threads(window.process_group))
    window.click("#script-run")
    window.expect_text("#script-run", said("script.run"))
    if window.process_group:
        window.until(lambda: busy_threads(window.process_group), set())


def test_a_backup_is_imported(window, site, tmp_path):
    # WebKit's automation is private browsing, whose database takes no Blob, and so no zip.
    records = {place: it for place, it in backups.release_records().items() if place[0] != "zips"}
    (tmp_path / "my.backup").write_bytes(backups.write(records))
    window.visit(f"{site}#rle={GLIDER}")
    window.act("myBoards")
    window.until(lambda: window.read("#boards-dialog", "open"))
    window.choose_file("#boards-file", tmp_path / "my.backup")
    window.expect_text("#boards-news", said("backup.imported", boards=5, others=9))
    window.click("#boards-kept [data-do=open]")
    window.until(lambda: window.status("generation"), 8)


def test_the_embedded_player_plays(window, site):
    window.go(life.share_link(life.read(GUN), f"{site}embed.html"))
    window.expect_text("#name", "Gun")
    before = window.read("#generation")
    window.click("#play:not(.playing)")
    wait_for(lambda: window.read("#generation"), lambda seen: seen != before and seen[-1] != "0")
