"""The board comes back: after a reload or a crash, past links, and beside other tabs."""

import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import Error, expect

import life
from tests.app.samples import BLINKER, GLIDER, GUN, board
from tests.e2e.stored import await_save, beside, chromium_only, reload, rows, stored_cards
from tests.e2e.tab import ALIVE, said
from tests.e2e.test_first_light import python_withheld


@chromium_only
def test_after_a_crash_in_play_a_new_visit_has_the_whole_board_paused(new_tab):
    tab = new_tab().visit()
    tab.until(lambda: tab.generation() > 35)
    assert stored_cards(tab) == {}, "the opening gun is nobody's work"

    tab.load("#N Бочка\n#C Kept too\n" + board("B36/S23:T60,40", "2o$2o8$20b2o$20b2o!"))
    start = tab.life("export", "rle")
    tab.keys("]", "ArrowLeft")
    tab.life("advance", 2)
    tab.press("play")
    await_save(tab, lambda card: int(card["generation"]) > 5)
    scale, corner = tab["#scale"].inner_text(), tab.extent(*ALIVE)[:2]
    with pytest.raises(Error):
        tab.page.goto("chrome://crash")
    tab.page.close()
    tab.faults.clear()

    again = beside(tab)
    with python_withheld(again):
        again.page.goto(again.url)
        expect(again["#name"]).to_have_text("Бочка")
    assert again.generation() > 5
    again.expect_paused()
    expect(again["#scale"]).to_have_text(scale)
    assert again.extent(*ALIVE)[:2] == pytest.approx(corner, abs=1)
    again.press("reset")
    again.until(lambda: again.life("export", "rle"), start)


class Model:
    """The board at each generation since the timeline began, and the same for each undo step."""

    def __init__(self, world):
        self.line, self.past = [world], []

    def change(self, line):
        self.past.append(self.line)
        self.line = line

    def edit(self, pattern):
        self.change([*self.line[:-1], replace(self.line[-1], pattern=pattern)])


def test_random_edits_steps_undos_and_reloads_agree_with_a_model(new_tab):
    side, chance = 12, random.Random(5)
    tab = new_tab().visit(f"#rle={GLIDER}&rule=B3/S23:P{side},{side}")
    grid, model = tab.grid(side, side), Model(life.read(tab.life("export", "rle")))

    def draw():
        x, y = chance.randrange(side), chance.randrange(side)
        tab.page.mouse.click(*grid.centre(x, y))
        model.edit(model.line[-1].pattern ^ life.Pattern([(x - 6, y - 6)]))

    def step():
        tab.life("advance", 1)
        model.change([*model.line, life.advance(model.line[-1], 1)])

    def back():
        if len(model.line) > 1:
            tab.keys("b")
            model.change(model.line[:-1])

    def undo():
        if model.past:
            tab.keys("ControlOrMeta+z")
            model.line = model.past.pop()

    def invert():
        pattern = model.line[-1].pattern
        left, top, width, height = pattern.bounds or (-6, -6, side, side)
        tab.keys("ControlOrMeta+a")
        expect(tab["#selection-size"]).to_have_text(re.compile(f"^{height} rows?, {width} col"))
        expect(tab["#selection-bar"]).to_be_visible()
        tab.press("invert")
        box = life.Pattern([(x, y) for x in range(width) for y in range(height)])
        model.edit(pattern ^ box.shift(left, top))

    def agree():
        tab.until(lambda: life.read(tab.life("export", "rle")), model.line[-1])
        expect(tab["#generation"]).to_have_text(str(model.line[-1].generation))
        expect(tab["#population"]).to_have_text(str(model.line[-1].pattern.population))
        tab.keys("Escape")
        expect(tab["#selection-bar"]).to_be_hidden()

    # Each reload comes as soon as its deed shows, with no wait for a save.
    for last in (draw, undo, step):
        some = chance.choices([draw, step, back, undo, invert], k=8)
        for deed in (step, draw, step, back, back, *some, draw):
            deed()
            agree()
        last()
        agree()
        reload(tab)
        model = Model(model.line[-1])
        assert life.read(tab.life("export", "rle")) == model.line[-1]


def test_a_link_never_destroys_earlier_work(new_tab):
    tab = new_tab().visit()
    tab.load(GUN)
    tab.life("advance", 30)
    tab.visit(f"#rle={BLINKER}")
    tab.until(tab.population, 3)
    await_save(tab, lambda card: card["kind"] == "linked")

    other = beside(tab).visit()
    assert (other.generation(), other.population()) == (30, 41)
    other.press("myBoards")
    expect(rows(other, "recent").filter(has_text=said("boards.elsewhere"))).to_have_count(1)
    other.page.close()

    tab.page.mouse.click(300, 200)
    reload(tab)
    assert tab.population() == 4
    tab.page.evaluate("history.back()")
    tab.until(tab.population, 41)


def test_a_duplicated_tab_and_its_original_keep_their_own_boards(new_tab):
    tab = new_tab().visit()
    tab.load(GLIDER)
    await_save(tab, lambda card: card["population"] == "5")
    twin = beside(tab)
    # Like "Duplicate tab", this gives the new tab a copy of sessionStorage.
    with tab.page.context.expect_page() as opened:
        tab.page.evaluate("void open(location.href)")
    twin.page.close()
    twin.page = opened.value
    twin.page.wait_for_function("() => window.life")
    assert twin.population() == 5

    tab.life("advance", 4)
    twin.life("advance", 8)
    tab.page.reload()
    twin.page.reload()
    assert (tab.generation(), twin.generation()) == (4, 8)
