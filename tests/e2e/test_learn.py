import csv
import re
import zipfile

import pytest
from playwright.sync_api import expect

from life import limits, next_board
from life.lesson import walkthrough
from life.lesson.matrices import EXAMPLE
from tests.e2e.axe import violations
from tests.e2e.tab import said
from tests.lesson.copies import AS_PRINTED, expected_marks, hand_in, marks_in, notebook
from tests.lesson.solutions import COPY, RECURSIVE, SECOND, UNFAMILIAR, WRONG, variant

MAIN_BOARD = [[1, 1, 1], [0, 0, 0]]
_CELLS = """(figure) => {
  const width = figure.style.getPropertyValue("--columns") - 2;
  const cells = [...figure.querySelectorAll(".cell")].map((cell) => Number(cell.textContent));
  return cells.flatMap((_, at) => (at % width ? [] : [cells.slice(at, at + width)]));
}"""
_OUT_OF_SIGHT = """(parts) => parts.filter((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + 1;
}).map((part) => part.id)"""


class Lesson:
    def __init__(self, tab, language="en"):
        self.tab, self.language = tab, language

    def __getitem__(self, name):
        return self.tab[f"#learn-{name}"]

    def said(self, key, **details):
        return said(f"learn.{key}", self.language, **details).replace("`", "")

    def follow(self, fragment):
        self.tab.page.evaluate("(fragment) => { location.hash = fragment }", fragment)

    def open(self, page):
        self.tab[f"[data-page={page}]"].click()
        expect(self["view"]).not_to_have_attribute("aria-busy", "true")

    def move(self, *moves):
        for move in moves:
            self.tab[f"[data-move='{move}']"].click()

    def expect_saying(self, key, **details):
        expect(self["say"]).to_have_text(self.said(f"say.{key}", **details))

    def matrices(self, within="matrices"):
        return [figure.evaluate(_CELLS) for figure in self[within].locator("figure").all()]

    def write(self, source):
        self["editor"].locator(".cm-content").click()
        self.tab.page.keyboard.press("ControlOrMeta+A")
        self.tab.page.keyboard.press("Backspace")
        self.tab.page.keyboard.insert_text(source)

    def run(self, source, expected):
        self.write(source)
        self["run"].click()
        expect(self["report"].locator("h3")).to_contain_text(expected)


def lend(tab, language):
    """The lesson on its first page. Nothing done in it may reach the main board."""
    tab.load(MAIN_BOARD)
    lesson = Lesson(tab, language)
    lesson.follow("learn")
    expect(lesson["rule"]).to_be_visible()
    yield lesson
    tab.page.evaluate("history.replaceState(null, '', location.pathname)")
    tab.press("closePanel")
    assert (tab.matrix(), tab.generation()) == (MAIN_BOARD, 0)


@pytest.fixture
def lesson(tab):
    yield from lend(tab, "en")


@pytest.fixture(params=["tab en", "tab ru", "phone en", "phone ru"])
def anywhere(request):
    device, language = request.param.split()
    tab = request.getfixturevalue(device)
    usual = tab["#language"].input_value()
    tab.choose_in_menu("#language", language)
    expect(tab["html"]).to_have_attribute("lang", language)
    yield from lend(tab, language)
    tab.choose_in_menu("#language", usual)
    expect(tab["html"]).to_have_attribute("lang", usual)


def test_the_lesson_from_end_to_end(anywhere):
    lesson, tab = anywhere, anywhere.tab
    one, three = (
        lesson.said(f"neighbours.{form}", count=count) for form, count in (("one", 1), ("few", 3))
    )
    expect(lesson["story"]).to_have_text(
        lesson.said("fate.lonely", row=0, column=1, neighbours=one)
    )
    for fate in ("dead", "born"):
        lesson["square"].locator("button").nth(1).click()
        expect(lesson["verdict"]).to_have_text(lesson.said(f"verdict.{fate}"))

    lesson["rule"].locator("[data-next-page]").click()
    lesson.expect_saying("start", rows=4, columns=3)
    lesson.move("part 1", "part 1", *["line 1"] * 3)
    lesson.expect_saying("near", nearRow=-1, nearColumn=-1)
    expect(tab["#learn-matrices .probe:visible"]).to_have_count(1)
    lesson.move("cell 1", "cell 1")
    lesson.expect_saying("write.lonely", row=0, column=1, neighbours=one, value=0)
    tab["#learn-matrices .cell"].nth(5).click()
    lesson.expect_saying("write.survives", row=1, column=2, neighbours=three, value=1)
    expect(lesson["count"]).to_have_text("3")
    expect(tab["#learn-code [aria-current]"]).to_contain_text("second[row][column] = next_cell(")
    parts = tab[
        "#learn-matrices, #learn-say, #learn-code [aria-current], #learn-moves, #learn-pace"
    ]
    assert parts.evaluate_all(_OUT_OF_SIGHT) == []
    lesson.move("part -1", "line -1")
    lesson.expect_saying("counted", row=1, column=2, neighbours=three)
    tab["[data-part='4']"].click()
    assert lesson.matrices() == [EXAMPLE, next_board(EXAMPLE)]
    lesson["pace"].select_option("fastCells")
    lesson["play"].click()
    lesson.expect_saying("done")
    assert lesson.matrices() == [next_board(EXAMPLE)] * 2

    lesson.open("second-matrix")
    for chapter in ("second-matrix", "two-bits", "set", "bit-rows"):
        expect(lesson["title"]).to_have_text(lesson.said(f"title.{chapter}"))
        expect(lesson["finding"]).not_to_contain_text("undefined")
        lesson["run"].click()
        verdict = "problem.wrong-answer" if chapter == "second-matrix" else "passedOne"
        expect(tab["#learn-report h3"]).to_have_text(lesson.said(verdict))
        lesson["onward"].click()

    expect(lesson["title"]).to_have_text(lesson.said("title.solution"))
    lesson.run(WRONG["counts-itself"][0], lesson.said("problem.wrong-answer"))
    expect(lesson["report"]).to_contain_text(lesson.said("mistake.counts-itself"))
    assert lesson.matrices("report") == [[[1, 1]], [[0, 0]], [[1, 1]]]


def test_each_kind_of_page_is_accessible(lesson):
    found = violations(lesson.tab)
    lesson.follow("learn=1&at=look.1.2.2.1")
    lesson.expect_saying("look.yes", nearRow=2, nearColumn=1)
    found += violations(lesson.tab)
    lesson.tab["[data-change-board]:visible"].click()
    found += violations(lesson.tab)
    lesson.tab.page.keyboard.press("Escape")
    lesson.open("second-matrix")
    lesson["run"].click()
    expect(lesson["step-failure"]).to_be_visible()
    assert found + violations(lesson.tab) == []


def test_keys_and_links_go_to_the_same_moments_as_in_cpython(lesson):
    tab = lesson.tab
    lesson.open("walkthrough")
    expect(lesson["position"]).to_have_text(f"1 / {len(walkthrough.record(EXAMPLE).moments)}")
    lesson["code"].focus()
    for key in ("End", "Home", "r", "Backspace", "Control+Z", "Shift+ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
    lesson.expect_saying("cell", row=0, column=1, value=1)
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    lesson["link"].click()
    expect(tab[".toast"]).to_be_visible()
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{tab.url}#learn=1&board=010-001-111-000&at=cell.0.1"

    lesson.follow("learn=1&board=01-0")
    expect(lesson["error"]).to_contain_text("01-0")


def test_a_link_opens_the_largest_board_at_its_moment_on_a_first_visit(new_tab):
    board = "-".join(["1" * 25] * 25)
    lesson = Lesson(new_tab().visit(f"#learn=1&board={board}&at=add.24.24.24.23"))
    lesson.expect_saying("add", nearRow=24, nearColumn=23, count=3)

    lesson.open("solution")
    lesson.write(draft := "print('a draft')")
    lesson.open("rule")
    expect(lesson["story"]).to_contain_text("overcrowding")
    lesson.tab.page.reload()
    lesson.expect_saying("add", nearRow=24, nearColumn=23, count=3)
    lesson.open("solution")
    expect(lesson["editor"].locator(".cm-content")).to_have_text(draft)
    expect(lesson.tab["iframe"]).to_have_count(0)  # Nothing has been run.


def test_a_board_is_drawn_pasted_or_taken(lesson):
    tab = lesson.tab
    lesson.open("walkthrough")
    tab["[data-change-board]:visible"].click()
    lesson["take"].click()
    expect(lesson["board-text"]).to_have_value("[[1,1,1],[0,0,0]]")
    lesson["columns"].select_option("2")
    lesson["switches"].locator("button").first.click()
    tab.page.keyboard.press("ArrowDown")
    tab.page.keyboard.press("Space")
    tab.apply()
    lesson.expect_saying("start", rows=2, columns=2)
    assert lesson.matrices()[0] == [[0, 1], [1, 0]]

    tab.transfer("paste", "26o!", target="#learn-view")
    tab.submit()
    expect(tab["dialog[open] .error"]).to_contain_text("at most 25 × 25")
    lesson["board-text"].fill("1 0 1")
    tab.apply()
    lesson.expect_saying("start", rows=1, columns=3)


def test_a_solution_passes_or_is_shown_its_line_and_stepped(lesson):
    lesson.open("solution")
    lesson.run(SECOND, "Right on all")
    lesson.run(UNFAMILIAR["checks no bounds"], lesson.said("problem.exception"))
    expect(lesson["report"]).to_contain_text("Line 12: IndexError")
    expect(lesson.tab[".cm-marked-error"]).to_contain_text("live += old[i + di][j + dj]")

    lesson.run(WRONG["wraps-at-edge"][0], lesson.said("problem.wrong-answer"))
    lesson["step-failure"].click()
    expect(lesson["player"]).to_be_visible()
    lesson.move("part 1", *["line 1"] * 7)
    lesson.expect_saying("own.read.wrapped", matrix="old", nearRow=-1, nearColumn=-1, value=1)
    expect(lesson["variables"]).to_contain_text("live = 1")
    lesson["back"].click()

    lesson["reset"].click()
    expect(lesson["editor"].locator(".cm-content")).to_contain_text(lesson.said("starter"))
    lesson["reset"].click()
    expect(lesson["editor"].locator(".cm-content")).to_contain_text("live += old")


def test_a_solution_is_taken_as_it_comes(lesson):
    tab = lesson.tab
    tab.transfer("paste", AS_PRINTED, target="#learn-view")
    expect(lesson["editor"].locator(".cm-content")).to_contain_text("live += old")
    lesson["run"].click()
    expect(lesson["report"].locator("h3")).to_contain_text("Right on all")
    expect(lesson["report"]).to_contain_text(f"Line 1: {lesson.said('repair.spaces')}")
    lesson["step"].click()
    lesson.move("part 1", "cell 1")
    expect(tab["#learn-code [aria-current]"]).to_contain_text("board[i][j] = 1 if")
    lesson["back"].click()

    lesson.run(RECURSIVE, "Right on all")
    lesson.run(variant(SECOND, "in range(cols)", "in xrange(cols)"), "raised an exception")
    expect(lesson["report"]).to_contain_text(
        lesson.said("hint.python-2", found="xrange", instead="range")
    )
    expect(tab[".cm-marked-error .cm-culprit"]).to_have_text("xrange")

    tab.transfer("drop", notebook("import numpy", COPY), "a.ipynb", target="#learn-editor")
    expect(lesson["editor"].locator(".cm-content")).to_contain_text("# In[2]:")
    lesson["run"].click()
    expect(lesson["report"].locator("h3")).to_contain_text("Right on all")


def test_a_report_is_true_of_the_code_beside_it(lesson):
    keyboard = lesson.tab.page.keyboard
    lesson.open("solution")
    lesson.run(COPY, "Right on all")
    lesson["editor"].locator(".cm-content").press("x")
    expect(lesson["report"]).to_be_empty()
    keyboard.press("Backspace")
    expect(lesson["report"]).to_contain_text("Right on all")
    lesson["reset"].click()
    expect(lesson["report"]).to_be_empty()
    lesson["reset"].click()
    expect(lesson["report"]).to_contain_text("Right on all")
    lesson.tab.transfer("paste", SECOND, target="#learn-view")
    expect(lesson["report"]).to_be_empty()

    diagnosis = lesson.said("mistake.counts-itself")
    lesson.run(WRONG["counts-itself"][0], lesson.said("problem.wrong-answer"))
    for button in ("step-failure", "step"):
        lesson[button].click()
        lesson["back"].click()
        expect(lesson["report"]).to_contain_text(diagnosis)
    lesson.open("two-bits")
    expect(lesson["report"]).not_to_contain_text(diagnosis)
    lesson.open("solution")
    expect(lesson["report"]).not_to_contain_text(lesson.said("outdated"))
    lesson["editor"].locator(".cm-content").press("x")
    expect(lesson["report"]).to_contain_text(lesson.said("outdated"))
    expect(lesson["report"]).to_contain_text(diagnosis)


def test_the_second_matrix_is_mended_as_its_chapter_says(lesson):
    keyboard = lesson.tab.page.keyboard
    lesson.open("second-matrix")
    lesson["run"].click()
    expect(lesson["report"].locator("h3")).to_have_text(lesson.said("problem.wrong-answer"))
    lesson["editor"].locator(".cm-line", has_text="#").click()
    keyboard.press("End")
    keyboard.press("Home")
    keyboard.press("Delete")
    lesson["run"].click()
    expect(lesson["report"].locator("h3")).to_have_text(lesson.said("passedOne"))
    expect(lesson["report"].locator(".hint")).to_have_count(0)

    lesson.tab["[data-change-board]:visible"].click()
    lesson["clear"].click()
    lesson.tab.apply()
    expect(lesson["finding"]).to_have_text(lesson.said("finding.same"))
    expect(lesson["report"]).to_be_empty()  # It was of the other board.
    lesson["reset"].click()


def test_any_cell_that_is_picked_says_why_it_changes(lesson):
    lesson["pair"].locator(".cell").nth(3).click()
    three = lesson.said("neighbours.other", count=3)
    expect(lesson["story"]).to_have_text(
        lesson.said("fate.born", row=1, column=0, neighbours=three)
    )


def test_share_gives_the_lesson_and_not_the_board_behind_it(lesson):
    tab = lesson.tab
    for page, ending in (("two-bits", "page=two-bits"), ("walkthrough", "at=start")):
        lesson.open(page)
        tab.press("share")
        expect(tab["#share-link"]).to_have_value(
            f"{tab.url}#learn=1&board=010-001-111-000&{ending}"
        )
        expect(tab["#share-embed"]).to_be_hidden()
        tab.page.keyboard.press("Escape")
    tab.press("closePanel")
    tab.press("share")
    expect(tab["#share-embed"]).to_be_visible()
    expect(tab["#share-link"]).not_to_have_value(re.compile("learn"))
    tab.page.keyboard.press("Escape")
    tab.press("learn")


def test_the_traced_code_changes_its_language_and_keeps_its_moment(lesson):
    lesson.follow("learn=1&at=look.1.2.2.1")
    lesson.expect_saying("look.yes", nearRow=2, nearColumn=1)
    for language, comment in (("ru", "сама себе не сосед"), ("en", "not its own neighbour")):
        lesson.tab.choose_in_menu("#language", language)
        expect(lesson["code"]).to_contain_text(comment)
        Lesson(lesson.tab, language).expect_saying("look.yes", nearRow=2, nearColumn=1)


def test_thirty_mixed_solutions_are_marked_as_the_command_marks_them(lesson, tmp_path):
    tab = lesson.tab
    lesson.open("solution")
    lesson.write("# The teacher's own")
    lesson.open("class")
    with tab.page.expect_file_chooser() as picker:
        lesson["folder"].click()
    picker.value.set_files(hand_in(tmp_path / "class"))
    rows = lesson["marks"].locator("button")
    expect(rows.first).to_have_attribute("data-state", "fail")
    lesson["class-stop"].click()
    expect(rows.last).to_have_attribute("data-state", "waiting")
    lesson["class-resume"].click()
    for row in rows.all():
        expect(row).not_to_have_attribute("data-state", "waiting")
    expect(lesson["summary"]).to_have_text("Passed: 9 of 30")
    expect(lesson["tally"].locator("li").first).to_have_text("2The code raised an exception")
    expect(lesson["skipped"]).to_contain_text("class/task.pdf, class/notes.txt")
    expect(tab["iframe"]).to_have_count(1)  # The editor's own.
    with tab.page.expect_download() as saved:
        lesson["csv"].click()
    table = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
    assert marks_in(table) == expected_marks("class/")
    assert violations(tab) == []

    rows.filter(has_text="counts-itself.py").click()
    expect(lesson["title"]).to_have_text("class/counts-itself.py")
    assert lesson.matrices("report") == [[[1, 1]], [[0, 0]], [[1, 1]]]
    lesson["step"].click()
    expect(lesson["player"]).to_be_visible()
    assert lesson.matrices()[0] == [[1, 1]]
    lesson["back"].click()
    lesson.run(COPY, "Right on all")
    lesson["reset"].click()
    expect(lesson["report"]).to_contain_text(lesson.said("mistake.counts-itself"))
    lesson["to-class"].click()
    expect(rows.filter(has_text="counts-itself.py")).to_be_focused()
    expect(lesson["summary"]).to_have_text("Passed: 9 of 30")
    lesson.open("solution")
    expect(lesson["editor"].locator(".cm-content")).to_have_text("# The teacher's own")


def test_a_dropped_class_with_another_name_and_an_endless_solution(lesson, tmp_path):
    lesson.open("class")
    lesson["function"].fill("tick")
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("<img src=x>.py", "for _ in itertools.count(): pass")
        archive.writestr("b.py", variant(COPY, "gameOfLife", "tick"))
    (tmp_path / "venv").mkdir()
    for number in range(limits.CLASS_FILES + 2):
        (tmp_path / "venv" / f"{number}.py").touch()
    lesson.open("rule")
    lesson.tab.drop_paths([tmp_path], "#learn-view")
    lesson["marks"].locator("[data-state=waiting]").first.click()
    expect(lesson["report"]).to_contain_text("time limit of 10 s")
    lesson["to-class"].click()
    expect(lesson["summary"]).to_have_text("Passed: 1 of 2")
    expect(lesson["marks"].locator("button").first).to_contain_text("class.zip/<img src=x>.py")
    expect(lesson["tally"]).to_contain_text("time limit of 10 s")
    lesson["function"].evaluate("(field) => { field.value = '' }")


def test_runaway_code_ends_with_a_message(lesson):
    lesson.open("solution")
    for body, problem in (
        ("while True: pass", "endless-loop"),
        ("gameOfLife(board)", "recursion"),
        ("while True: print('<b>x</b>')", "too-much-output"),
    ):
        lesson.run(f"def gameOfLife(board):\n    {body}", lesson.said(f"problem.{problem}"))
    expect(lesson["report"]).to_contain_text("<b>x</b>")

    lesson.write("sum(itertools.count())")
    lesson["run"].click()
    expect(lesson["status"]).to_have_text(lesson.said("running"))
    lesson["stop"].click()
    expect(lesson["report"]).to_have_text(said("error.sandbox.stopped"))


def test_a_forged_report_is_only_text(lesson):
    lesson.open("solution")
    forged = {"problem": "<i>", "error": "<img src=x>", "board": [[{}] * 99] * 2, "expected": [7]}
    patch = "import life.lesson.checker as c; real = c.Report\n"
    patch += f"c.Report = lambda **_: setattr(c, 'Report', real) or real(**{forged})"
    lesson.run(patch, lesson.said("problem.crash"))
    expect(lesson["report"]).to_contain_text("<img src=x>")
    expect(lesson["report"].locator("img, i, button")).to_have_count(0)
