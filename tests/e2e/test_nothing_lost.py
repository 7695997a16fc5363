"""Work survives where features meet. tests/app/test_nothing_lost.py tries far more orders."""

import random

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import GLIDER, board
from tests.e2e.grid import grid_of, only
from tests.e2e.stored import await_save, beside, reload, rows
from tests.e2e.tab import said
from tests.e2e.test_restart import BLOCK_STORAGE
from tests.e2e.test_script import Panel

SIDE = 16
EMPTY = board(f"B3/S23:P{SIDE},{SIDE}")


def shown(tab):
    world = life.read(tab.life("export", "mc"))
    return world.generation, frozenset(world.pattern)


def keys(tab, *pressed):
    """For keys that may rightly change nothing, so that there is no effect to wait for."""
    tab.keys(*pressed)
    tab.page.wait_for_timeout(150)


def go_to(tab, generation):
    """A generation before the timeline's start is refused, and the board stays."""
    tab.press("goTo")
    tab["#go-text"].fill(str(generation))
    tab["#go-text"].press("Enter")
    tab.until(lambda: tab.generation() == generation or tab["#go-dialog[open]"].count() == 1)
    tab.page.keyboard.press("Escape")


class User:
    """Keeps each board that they made by hand, until they edit it further or undo it."""

    def __init__(self, tab, chance):
        self.tab, self.chance, self.owed = tab, chance, set()

    def edit(self, deed):
        before = shown(self.tab)
        deed()
        self.tab.until(lambda: shown(self.tab) != before)
        self.owed = self.owed - {before} | {shown(self.tab)}

    def draw(self):
        self.tab.press("fit")
        self.tab.page.wait_for_timeout(150)
        grid, (_, cells) = self.tab.grid(SIDE, SIDE), shown(self.tab)
        free = [(x, y) for x in range(-4, 4) for y in range(-4, 4) if (x, y) not in cells]
        x, y = (SIDE // 2 + at for at in self.chance.choice(free))
        self.edit(lambda: self.tab.drag(grid.centre(x, y), grid.centre(x + 1, y)))

    def draw_and_undo(self):
        before, owed = shown(self.tab), self.owed
        self.draw()
        self.tab.keys("ControlOrMeta+z")
        self.tab.until(lambda: shown(self.tab), before)
        self.owed = owed

    def move(self):
        if cells := shown(self.tab)[1]:
            self.edit(lambda: self.tab.keys("ControlOrMeta+a", "m", "ArrowDown", "Enter", "Escape"))
            assert shown(self.tab)[1] == {(x, y + 1) for x, y in cells if y + 1 < SIDE // 2}

    def step(self):
        self.tab.life("advance", self.chance.randint(1, 3))

    def step_back(self):
        keys(self.tab, "b")

    def reset(self):
        keys(self.tab, "r")

    def clear(self):
        self.tab.press("clear")
        self.tab.until(self.tab.population, 0)

    def open(self):
        self.tab.load(board(f"B3/S23:P{SIDE},{SIDE}", GLIDER))

    def follow_a_link_and_come_back(self):
        before = shown(self.tab)
        self.tab.visit(f"#rle=3o!&rule=B3/S23:P{SIDE},{SIDE}")
        self.tab.until(self.tab.population, 3)
        self.draw()
        drawn = shown(self.tab)
        for go, expected in ("back", before), ("forward", drawn), ("back", before):
            self.tab.page.evaluate(f"history.{go}()")
            self.tab.until(lambda: shown(self.tab), expected)

    def duplicate(self):
        count = max(1, self.tab["#layer-list li"].count())
        self.tab.keys("Shift+D")
        expect(self.tab["#layer-list li"]).to_have_count(count + 1)
        keys(self.tab)

    def try_a_variant_and_close_it(self):
        before, owed = shown(self.tab), self.owed
        self.duplicate()
        self.draw()
        self.tab.keys("Shift+W")
        self.tab.until(lambda: shown(self.tab), before)
        self.owed |= owed

    def reload(self):
        before = shown(self.tab)
        reload(self.tab)
        assert shown(self.tab) == before

    def look_through_my_boards(self):
        """A board that is run goes to the top of the list, so the last row is always the next."""
        tab, found = self.tab, set()
        tab.press("myBoards")
        expect(tab["#boards-dialog"]).to_be_visible()
        for _ in range(rows(tab, "recent").count()):
            rows(tab, "recent").last.locator("[data-do=open]").click()
            tab.page.wait_for_timeout(400)
            for generation in [*sorted({at for at, _ in self.owed - found}), 100]:
                go_to(tab, generation)
                found.add(shown(tab))
            tab.press("myBoards")
            expect(tab["#boards-dialog"]).to_be_visible()
        return found


def test_every_board_that_was_made_is_in_my_boards(new_tab):
    tab, chance = new_tab().visit(), random.Random(1)
    tab.load(EMPTY)
    user = User(tab, chance)
    deeds = [user.draw_and_undo, user.move, user.step_back, user.reset, user.clear, user.open]
    deeds += [user.follow_a_link_and_come_back, user.reload, user.try_a_variant_and_close_it]
    for deed in chance.sample(deeds, len(deeds)):
        for each in user.draw, *chance.choice([[user.step], [user.step, user.draw]]), deed:
            each()
    user.reload()
    assert user.owed - user.look_through_my_boards() == set()


def test_drawings_of_one_size_and_a_drawing_that_died_each_have_their_row(new_tab):
    tab = new_tab().visit()
    tab.page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")  # Saves can tie.
    for cells in "2o$obo$bo!", "b2o$2o$bo!", "2o!":
        tab.load("#CXRLE Pos=2,2\n" + board("Life", cells))
    assert tab.life("advance", 3)["population"] == "0"
    tab.load("3o!")
    tab.press("myBoards")
    counts = [f"population {count}" for count in (3, 0, 5, 5)]
    expect(rows(tab, "recent")).to_contain_text(counts)
    rows(tab, "recent").last.locator("[data-do=delete]").click()
    expect(rows(tab, "recent")).to_contain_text(counts[:3])
    rows(tab, "recent").nth(1).locator("[data-do=open]").click()
    tab.until(tab.generation, 3)
    tab.press("reset")
    tab.until(tab.population, 2)


def test_scripts_leave_the_users_boards_alone(new_tab):
    tab = new_tab().visit()
    tab.load("#N Mine\n" + GLIDER)
    panel = Panel(tab)
    panel.run()
    expect(tab["#name"]).to_have_text("Four fleets")

    panel.start("board.world = life.World(life.Pattern([(0, 0)]), name='Late')\ninput('Go?')")
    expect(tab["#script-asked"]).to_have_text("Go?")
    tab.load("#N Meanwhile\n3o!")
    panel.answer("Go?", "")
    assert said("boards.scriptResult") in panel.wait()
    expect(tab["#name"]).to_have_text("Meanwhile")
    tab.press("myBoards")
    expect(rows(tab, "recent")).to_have_count(4)
    names = rows(tab, "recent").locator("strong").all_inner_texts()
    assert sorted(names) == ["Four fleets", "Late", "Meanwhile", "Mine"]


def test_select_all_in_the_middle_of_a_move_erases_nothing(tab):
    grid = grid_of(tab, {(0, 0), (3, 3), (6, 6)})
    tab.press("select")
    tab.drag(grid.centre(2, 2), grid.centre(4, 4))
    tab.keys("m", "ControlOrMeta+a", "ArrowRight", "Enter")
    tab.until(tab.matrix, only({(0, 0), (4, 3), (6, 6)}))
    tab.keys("m", "ControlOrMeta+z")
    expect(tab["#floating-bar"]).to_be_hidden()
    tab.keys("ControlOrMeta+z")
    tab.until(tab.matrix, only({(0, 0), (3, 3), (6, 6)}))


def test_holding_space_is_one_step_of_undo(tab):
    tab.load(GLIDER)
    tab["#board"].focus()
    while tab.generation() < 5:
        tab.page.keyboard.down("Space")
    tab.page.keyboard.up("Space")
    tab.keys("ControlOrMeta+z")
    tab.until(lambda: shown(tab), (0, frozenset(life.read(GLIDER).pattern)))


def test_a_key_straight_after_a_change_counts(tab):
    press = "dispatchEvent(new KeyboardEvent('keydown', { key: 'Backspace' }))"
    for advance in "await life.advance(10)", "life.advance(10); await new Promise(setTimeout)":
        tab.load(GLIDER)
        expect(tab["[data-action=stepBack]"]).to_be_disabled()
        tab.page.evaluate(f"async () => {{ {advance}; {press}; }}")
        tab.until(tab.generation, 9)


@pytest.mark.parametrize(("key", "field"), [("g", "#go-text"), ("ControlOrMeta+o", "#open-text")])
def test_letters_typed_just_after_a_dialogs_key_reach_its_field(tab, key, field):
    tab.load(GLIDER)
    tab.keys(*["Space"] * 5, key, "1", "e", "3")
    expect(tab[field]).to_have_value("1e3")
    tab.until(tab.generation, 5)


def test_share_holds_all_that_is_on_the_screen_in_its_link_and_its_file(tab):
    tab.load(GLIDER)
    tab.press("play")
    tab.until(lambda: tab.generation() > 0)
    tab.transfer("paste", text="o20bo!")
    expect(tab["#floating-bar"]).to_be_visible()
    tab.press("share")
    expect(tab["#share-dialog"]).to_be_visible()
    linked = life.read(tab["#share-link"].input_value())
    with tab.page.expect_download() as download:
        tab["#share-file"].evaluate("(button) => button.click()")
    assert life.read(download.value.path().read_bytes()) == linked
    assert linked.pattern.population == 7


def test_bare_cells_pasted_on_an_empty_torus_keep_it_and_its_rule(tab):
    tab.load(board("HighLife:T20,20"))
    tab.transfer("paste", text=GLIDER)
    tab.until(tab.population, 5)
    assert tab.life("status")["rule"] == "B36/S23:T20,20"


def test_a_key_straight_after_a_paste_is_for_the_paste(tab):
    tab.load(GLIDER)
    tab.page.evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "o20bo!");
      dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
      dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    }""")
    tab.until(lambda: tab.population() > 5 or tab.generation() > 0)
    assert (tab.generation(), tab.population()) == (0, 7)


def test_a_drawing_that_lies_ahead_on_the_timeline_has_its_row(tab):
    tab.load("#N Ahead\n" + EMPTY)
    tab.life("advance", 1)
    tab.page.mouse.click(*tab.grid(SIDE, SIDE).centre(3, 3))
    tab.keys("b")
    tab.until(tab.generation, 0)
    tab.load(GLIDER)
    tab.press("myBoards")
    expect(rows(tab, "recent").nth(1)).to_contain_text("Ahead")


def test_undoing_a_deletion_does_not_replace_what_the_board_has_become_since(tab):
    tab.load("#N Twice\n" + GLIDER)
    tab.load("3o!")
    twice = rows(tab, "recent").filter(has_text="Twice")
    tab.press("myBoards")
    twice.locator("[data-do=delete]").click()
    expect(twice).to_have_count(0)
    tab.page.keyboard.press("Escape")
    tab.keys("ControlOrMeta+z")
    expect(tab["#name"]).to_have_text("Twice")
    tab.life("advance", 4)
    tab.press("myBoards")
    tab["#boards-undo"].click()
    expect(twice).to_contain_text(["generation 4", "generation 0"])


def test_a_deletion_that_storage_refuses_leaves_the_board(new_tab):
    tab = new_tab()
    tab.page.add_init_script(BLOCK_STORAGE)
    tab.visit().load("#N Mine\n" + GLIDER)
    tab.load("3o!")
    tab.press("myBoards")
    rows(tab, "recent").last.locator("[data-do=delete]").click()
    expect(tab["#boards-dialog .error"]).to_have_text(said("storage.blocked"))
    rows(tab, "recent").last.locator("[data-do=open]").click()
    expect(tab["#name"]).to_have_text("Mine")
    assert tab.faults.pop() == "Access is denied", "PyScript opens a database of its own"


def test_what_a_tab_left_as_it_closed_is_found_by_one_that_is_open_already(new_tab):
    tab = new_tab().visit("#rle=3o!")
    other = beside(tab).visit()
    other.load("#N Other\n" + GLIDER)
    await_save(other, lambda card: card["name"] == "Other")
    other.page.evaluate("IDBObjectStore.prototype.put = () => { throw new Error('Too late'); }; 0")
    other.life("advance", 4)
    expect(other.page.get_by_text(said("storage.blocked"))).to_be_visible()
    tab.press("myBoards")
    row = rows(tab, "recent").filter(has_text="Other")
    expect(row).to_contain_text("generation 0")
    other.page.goto("about:blank")
    expect(row).to_contain_text("generation 4")


def test_a_save_that_a_closing_page_never_hears_is_stored_by_its_worker(new_tab):
    """Chromium often ends a page before it has run the messages that are waiting for it."""
    tab = new_tab().visit()
    tab.load(GLIDER)
    await_save(tab, lambda card: card["population"] == "5")
    tab.page.evaluate(
        """() => {
          const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
          Object.defineProperty(MessageEvent.prototype, "data", {
            get() { return get.call(this)?.json?.includes('"saved"') ? {} : get.call(this); },
          });
          life.advance(4).then(() => { location.href = "about:blank"; });
        }"""
    )
    tab.page.wait_for_url("about:blank")
    assert tab.visit().generation() == 4


def test_a_browser_that_rations_its_history_stops_no_load_and_is_asked_again(new_tab):
    """Safari and Firefox throw after a hundred or so changes in ten seconds."""
    tab = new_tab().visit()
    tab.load("3o!")
    before = tab.page.evaluate("history.state")
    tab.page.evaluate("history.replaceState = () => { throw new Error('Too many'); }; 0")
    tab.page.evaluate("(text) => void life.load(text).then(() => { window.done = true; })", GLIDER)
    tab.until(lambda: tab.page.evaluate("window.done"))
    tab.page.evaluate("delete history.replaceState")
    tab.until(lambda: tab.page.evaluate("history.state") != before)
    reload(tab)
    assert tab.population() == 5


def test_a_link_that_is_entered_again_shows_what_was_sent(new_tab):
    tab = new_tab().visit("#rle=3o!")
    tab.page.mouse.click(300, 200)
    tab.until(tab.population, 4)
    tab.visit("#rle=3o!")
    tab.until(tab.population, 3)
