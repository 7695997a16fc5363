"""Several boards as tabs, with saving, comparing, stamping and scripts."""

import pytest
from playwright.sync_api import expect

from tests.app.samples import GLIDER, GUN, board
from tests.e2e.axe import violations
from tests.e2e.stored import await_save, beside, reload, rows
from tests.e2e.tab import said
from tests.e2e.test_boards import keep, press
from tests.e2e.test_restart import KEEP_WORKERS, expect_restart
from tests.e2e.test_script import Panel


def expect_tabs(tab, names, front):
    expect(tab["#layer-list li span"]).to_have_text(names)
    expect(tab["#layer-list [aria-current] b"]).to_have_text(str(front))


def go(tab, number):
    tab.keys(str(number))
    expect(tab["#layer-list [aria-current] b"]).to_have_text(str(number))


def counts(tab):
    return tab.generation(), tab.population()


@pytest.fixture
def bench(tab):
    """The shared tab, which is left with one board again."""
    yield tab
    while count := tab["#layer-list li"].count():
        tab.keys("Shift+W")
        expect(tab["#layer-list li"]).not_to_have_count(count)


def test_boards_come_back_with_their_views_after_a_reload_a_restart_and_in_a_new_tab(new_tab):
    tab = new_tab()
    tab.page.add_init_script(KEEP_WORKERS)
    tab.visit().dismiss_welcome()
    expect(tab["#layers"]).to_be_hidden()
    tab.load(GUN)
    tab.life("advance", 30)
    scales = [tab["#scale"].inner_text()]
    for name, rule in ("Second", "HighLife"), ("Third", "Life"):
        tab.press("addBoard")
        tab.until(tab.population, 0)
        tab.load(f"#N {name}\n" + board(rule, "3o!"))
        tab.keys(*"[" * len(scales) * 4)
        expect(tab["#scale"]).not_to_have_text("28 px")
        tab.page.wait_for_timeout(200)
        scales.append(tab["#scale"].inner_text())
    go(tab, 2)
    tab.press("sideBySide")
    tab["[popovertarget=layers-menu]"].click()
    tab["#compare-with"].select_option(index=1)
    tab.press("linkViews")
    tab.press("linkTime")
    await_save(tab, lambda card: card["name"] == "Third")

    def check(tab):
        expect_tabs(tab, ["Gun", "Second", "Third"], 2)
        expect(tab["#layer-list .compared b"]).to_have_text("3")
        expect(tab["#beside"]).to_be_visible()
        for number, expected in (1, (30, 41)), (2, (0, 3)):
            go(tab, number)
            expect(tab["#scale"]).to_have_text(scales[number - 1])
            assert counts(tab) == expected
        assert tab.life("status")["rule"] == "B36/S23"
        tab.page.wait_for_timeout(500)

    reload(tab)
    check(tab)
    tab.page.evaluate("worker.terminate(), life.advance(0).catch(() => {})")
    expect_restart(tab)
    check(tab)
    other = beside(tab).visit()
    check(other)
    other.life("advance", 1)
    other.keys("Shift+W")
    expect_tabs(other, ["Gun", "Third"], 1)
    reload(tab)
    check(tab)


def test_a_variant_is_seen_beside_its_original_and_as_their_difference(bench):
    tab = bench
    tab.load("#N Glider\n#CXRLE Pos=-4,-4\n" + board("B3/S23:P12,12", "bo$2bo$3o!"))
    tab.press("duplicateBoard")
    expect_tabs(tab, ["Glider", "Glider"], 2)
    tab.keys("f")
    tab.page.wait_for_timeout(200)
    grid = tab.grid(12, 12)
    for row in 8, 9:
        tab.drag(grid.centre(8, row), grid.centre(9, row))
    tab.until(tab.population, 9)
    tab.press("sideBySide")
    tab.life("advance", 8)
    captions = tab["#pane-captions p"]
    expect(captions.first).to_have_text(said("compare.other", number=1, generation=8, population=5))
    assert violations(tab) == []
    tab["#beside"].click(position={"x": 300, "y": 100})
    expect(captions.last).to_have_text(said("compare.other", number=2, generation=8, population=9))
    assert counts(tab) == (8, 5)

    tab.press("difference")
    expect(tab["#difference-count"]).to_have_text("4 cells differ")
    parts, spreads = tab["#difference-story button"].first, tab["#difference-story button"].nth(1)
    expect(parts).to_have_text(said("difference.parts.matrix", generation=0, row=8, column=8))
    tab.until(lambda: tab.extent("dying") is not None and tab.extent("cell") is None)
    assert violations(tab) == []
    spreads.click()
    tab.until(lambda: tab.generation() > 8)
    expect(tab["#difference-count"]).not_to_have_text("4 cells differ")
    tab.keys("b")
    tab.until(lambda: tab.extent("cell"), None)
    stands_at = tab.generation()
    tab.press("linkTime")
    tab.life("advance", 1)
    when = said("difference.when", number=2, generation=stands_at)
    expect(tab["#difference-when"]).to_have_text(when)
    parts.click()
    expect(tab["#difference-when"]).to_be_hidden()
    tab.until(tab.generation, 0)
    tab.keys("Shift+W")
    expect(tab["#layers"]).to_be_hidden()
    tab.until(lambda: tab.extent("dying"), None)
    tab.press("reopenBoard")
    expect_tabs(tab, ["Glider", "Glider"], 2)


def test_cells_are_pasted_between_boards_and_a_kept_board_is_stamped(bench):
    tab = bench
    tab.load(GUN)
    tab.press("myBoards")
    keep(tab, "Part")
    tab.page.keyboard.press("Escape")
    tab.load(GLIDER)
    tab.keys("ControlOrMeta+a", "ControlOrMeta+c", "Shift+B")
    tab.until(tab.population, 0)
    tab.press("paste")
    tab.press("land")
    tab.until(tab.population, 5)
    tab.press("myBoards")
    expect(rows(tab, "recent").filter(has_text=said("boards.here"))).to_have_count(2)
    press(tab, "stamp", "Part")
    expect(tab["#floating-bar"]).to_be_visible()
    tab.keys(*["Shift+ArrowDown"] * 3, "Enter")
    tab.until(tab.population, 41)
    tab.keys("ControlOrMeta+z")
    tab.until(tab.population, 5)
    go(tab, 1)
    assert tab.population() == 5


def test_back_returns_a_board_to_its_own_tab_and_a_float_stays_in_sight(bench):
    tab = bench
    tab.load("#N Far\n#CXRLE Pos=5000,5000\n" + board("Life", "2o$2o!"))
    tab.press("addBoard")
    tab.until(tab.population, 0)
    tab.load(GUN)
    tab.page.evaluate("location.hash = 'rle=3o!'")
    tab.until(tab.population, 3)
    go(tab, 1)
    tab.page.go_back()
    expect_tabs(tab, ["Far", "Gun"], 2)

    tab.keys("ControlOrMeta+a", "ControlOrMeta+c")
    tab.press("paste")
    expect(tab["#floating-bar"]).to_be_visible()
    go(tab, 1)
    tab.until(lambda: tab.extent("seam-across") is not None)
    tab.keys("Escape")


def test_a_scripts_layers_are_the_open_boards(bench):
    tab, panel = bench, Panel(bench)
    tab.load("#N Mine\n" + GLIDER)
    panel.enter("g.duplicate(); g.setname('Later'); g.run(400); g.fit(); g.movelayer(1, 0)")
    expect_tabs(tab, ["Later", "Mine"], 1)
    assert panel.enter("g.numlayers(), g.getlayer(), g.getname(1)") == "(2, 0, 'Mine')"
    panel.enter("g.setlayer(1); g.run(2); g.setlayer(0)")
    assert (counts(tab), tab.extent("cell") is None) == ((400, 5), False)
    go(tab, 2)
    tab.until(lambda: tab.extent("cell") is not None)
    assert counts(tab) == (2, 5)
    tab.keys("ControlOrMeta+z")
    tab.until(tab.generation, 0)
    panel.enter("g.dellayer(); 1 / 0")
    expect_tabs(tab, ["Later", "Mine"], 2)
    panel.enter("g.dellayer()")
    expect(tab["#layers"]).to_be_hidden()
    tab.until(lambda: tab.extent("cell") is not None)
    assert counts(tab) == (400, 5)
