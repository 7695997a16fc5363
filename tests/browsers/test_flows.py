"""The main flows, in the browsers that tests/e2e does not use."""

import life
from tests.app.samples import GLIDER, soup
from tests.browsers.windows import wait_for
from tests.e2e.tab import said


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
    window.press("Control+c")
    window.expect_text("#toasts", said("copy.cells"))
    assert life.read(clipboard(window)).pattern.to_list() == expected.to_list()

    window.act("myBoards")  # It opens once all is stored.
    window.close_dialog()
    window.reload()
    assert life.read(window.life("export", "rle")).pattern == expected
