"""Why?, Identify and Census, as they are used."""

from playwright.sync_api import expect

from tests.e2e.axe import violations
from tests.e2e.tab import said

EXERCISE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
R_PENTOMINO = "b2o$2o$bo!"
_IS_GREEN = """([x, y]) => {
  const canvas = document.getElementById("board");
  const top = canvas.getBoundingClientRect().top;
  return canvas.getContext("2d").getImageData(x, y - top, 1, 1).data[1] > 180;
}"""


def open_with_why(tab, pattern):
    tab.press("why")
    expect(tab["#why-card"]).to_be_visible()
    tab.load(pattern)


def test_pointing_explains_a_cell_and_changes_nothing(tab):
    open_with_why(tab, EXERCISE)
    grid = tab.grid(3, 4)
    tab.page.mouse.click(*grid.centre(1, 0))
    expect(tab["#why-fate"]).to_have_text("Will die")
    expect(tab["#why-reason"]).to_contain_text("Alive, with 1 live neighbour.")
    expect(tab["#why-reason"]).to_contain_text("Too few: it needs 2 or 3 to survive.")
    tab.page.mouse.move(*grid.centre(0, 1))
    expect(tab["#why-fate"]).to_have_text("Will be born")
    expect(tab["#why-quote"]).to_have_text("B3")
    assert tab.matrix() == EXERCISE

    tab.press("step")
    expect(tab["#why-reason"]).to_contain_text("Alive, with 1 live neighbour.")


def test_the_keyboards_cursor_asks_why_too(tab):
    open_with_why(tab, "x = 3, y = 3, rule = B3/S23:T3,3\n3o$3o$3o!")
    tab.keys("c", "ArrowLeft")
    expect(tab["#why-reason"]).to_contain_text("with 8 live neighbours")
    expect(tab["#why-reason"]).to_contain_text(said("why.edge.joined"))
    tab.keys("c")


def test_a_finger_sees_the_board_and_the_card_together(phone):
    open_with_why(phone, EXERCISE)
    phone.page.touchscreen.tap(*phone.grid(3, 4).centre(2, 1))
    expect(phone["#why-fate"]).to_have_text(said("why.fate.survives", "ru"))
    expect(phone["#why-reason"]).to_contain_text("3 живых соседа")
    expect(phone["#why-card"]).to_be_in_viewport(ratio=1)
    assert violations(phone) == []


def test_the_marks_follow_the_generations(tab):
    tab.load("3o!")
    tab.keys("n")

    def births_lie_across():
        box = tab.extent("born")
        return box and box[2] > box[3]

    tab.until(births_lie_across, False)
    tab.press("step")
    tab.until(births_lie_across, True)
    tab.keys("n")
    tab.until(births_lie_across, None)


def test_a_pattern_is_identified_as_it_is_drawn(tab):
    open_with_why(tab, [[0] * 7] * 7)
    summary = tab["#identity-summary"]
    expect(summary).to_contain_text(said("identify.empty"))
    tab.press("draw")
    grid = tab.grid(7, 7)
    tab.page.mouse.click(*grid.centre(2, 3))
    expect(summary).to_contain_text("Dies at generation 1")
    tab.drag(grid.centre(3, 3), grid.centre(4, 3))
    expect(summary).to_contain_text("Blinker")
    expect(summary).to_contain_text("Oscillator, period 2")
    expect(tab["#identity-facts"]).to_contain_text("xp2_7")


def test_the_census_settles_the_board_and_finds_each_object(tab):
    open_with_why(tab, R_PENTOMINO)
    tab.press("draw")
    tab.press("census")
    rows = tab["#census-rows button"]
    expect(rows.locator("b")).to_have_text(["8", "6", "4", "4", "1", "1", "1"])
    expect(tab["#identity-summary"]).to_contain_text("Settles at generation 1,103")
    assert tab.generation() == 1103

    for nth in ("1 of 8", "2 of 8"):
        rows.first.click()
        expect(rows.first).to_contain_text(nth)
    tab.page.evaluate("new Promise(requestAnimationFrame)")  # The first one's outline has gone.
    tab.until(lambda: bool(tab.extent("born")))
    left, top, width, height = tab.extent("born")
    corners = [(left + width * x / 8, top + height * y / 8) for x in (3, 5) for y in (3, 5)]
    assert all(tab.page.evaluate(_IS_GREEN, corner) for corner in corners)
    assert violations(tab) == []

    tab.press("undo")
    expect(rows).to_have_count(0)
    assert tab.generation() == 0


def test_a_long_search_shows_progress_and_can_be_cancelled(tab):
    open_with_why(tab, "x = 0, y = 0, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!")
    tab.press("census")
    expect(tab["#census-work progress"]).to_be_visible()
    tab["#census-work button"].click()
    expect(tab["#census-work"]).to_be_hidden()
    expect(tab["#census-rows button"]).to_have_count(0)
    assert tab.generation() == 0


def test_a_matrixs_cell_is_named_as_in_the_lesson_and_its_last_step_is_told(tab):
    open_with_why(tab, EXERCISE)
    expect(tab["#shape"]).to_have_text("Bounded: 4 rows, 3 columns")
    tab.page.mouse.move(*tab.grid(3, 4).centre(1, 0))
    for selector in ("#why-place", "#place"):
        expect(tab[selector]).to_have_text("row 0, column 1")
    expect(tab["#why-past"]).to_be_hidden()
    tab.keys("Space")
    expect(tab["#why-event"]).to_have_text("Died of loneliness")
    expect(tab["#why-cause"]).to_contain_text("It was alive, with 1 live neighbour.")
    expect(tab["#why-fate"]).to_have_text("Stays dead")
    tab.life("advance", 50)
    expect(tab["#why-past"]).to_contain_text("step 50 → 51")
    assert violations(tab) == []

    tab.press("board")
    expect(tab["#board-size label"]).to_have_text(["Rows", "Columns"])
    expect(tab["#board-size input"].first).to_have_value("4")
    tab.page.keyboard.press("Escape")
    tab.load("x = 3, y = 1, rule = B3/S23:T30,20\n3o!")
    expect(tab["#shape"]).to_have_text("Torus 30 × 20")
    expect(tab["#why-place"]).to_contain_text("x ")


def test_the_card_follows_a_glider_into_the_wall_and_back(tab):
    open_with_why(tab, "x = 3, y = 3, rule = B3/S23:P10,10\nbo$2bo$3o!")
    summary, facts = tab["#identity-summary"], tab["#identity-facts"]
    expect(summary).to_contain_text("Glider")
    tab.life("advance", 12)
    expect(tab["#outcome"]).to_contain_text("Then: Block")
    expect(facts).to_be_hidden()
    tab.press("play")
    expect(summary).to_have_text("BlockStill life")
    expect(facts).to_contain_text("xs4_33")
    expect(tab["#outcome"]).to_be_hidden()
    tab.press("reset")
    expect(facts).to_contain_text("xq4_153")


def test_the_census_agrees_with_the_card_and_counts_a_selection(tab):
    open_with_why(tab, R_PENTOMINO)
    summary, note = tab["#identity-summary"], tab["#census-note"]
    expect(summary.locator("strong")).to_have_text("R-pentomino")
    tab.life("advance", 2000)
    tab.press("census")
    expect(summary.locator("strong")).to_have_text("Settled at generation 1,103")
    expect(note).to_contain_text("Settled at generation 1,103. Objects: 25.")
    assert tab.generation() == 2000

    tab.press("reset")
    tab.keys("ControlOrMeta+a")
    expect(tab["#census-title"]).to_have_text(said("census.selection"))
    tab.press("census")
    expect(note).to_contain_text(f"{said('census.alone')} Settles at generation 1,103.")
    assert tab.generation() == 0
    tab.press("play")
    expect(summary).to_contain_text(said("identify.running"))
    expect(note).to_be_hidden()
