"""The Python panel."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from life.scripting import bundle
from tests.e2e.axe import violations
from tests.e2e.tab import said

GLIDER = "bo$2bo$3o!"
EXAMPLES = Path(__file__).parents[2] / "static/script/examples"


class Panel:
    def __init__(self, tab, language="en"):
        self.tab, self._language = tab, language
        self.code, self.prompt = (
            tab["#script-editor .cm-content"],
            tab["#script-prompt .cm-content"],
        )
        self.output, self.status = tab["#script-output"], tab["#script-status"]
        if not tab["#python-panel"].is_visible():
            tab.press("python")
        expect(self.code).not_to_be_empty()

    def start(self, code=None):
        if code:
            self.code.fill(code)
        self.tab["#script-run"].click()

    def wait(self):
        expect(self.tab["#script-run"]).to_have_text(said("script.run", self._language))
        return self.output.inner_text()

    def run(self, code=None):
        self.start(code)
        return self.wait()

    def enter(self, line):
        self.prompt.fill(line)
        self.prompt.press("Enter")
        return self.wait().splitlines()[-1]

    def answer(self, question, text):
        expect(self.tab["#script-asked"]).to_have_text(question)
        self.tab["#script-answer"].fill(text)
        self.tab["#script-answer"].press("Enter")

    def choose(self, item):
        self.tab["#script-more"].click()
        self.tab[f"#script-{item}"].click()

    def open(self, item, files):
        with self.tab.page.expect_file_chooser() as picker:
            self.choose(item)
        picker.value.set_files(files)


@pytest.fixture
def panel(tab):
    tab.load(GLIDER)
    yield Panel(tab)
    tab.press("closePanel")


def test_a_whole_run_is_one_undo_step(tab, panel):
    code = (
        "import golly as g\ng.select([0, 0, 2, 2])\n"
        "for x in range(9):\n g.setcell(x, 9, 1); g.run(1); g.update()"
    )
    assert panel.run(code).strip() == said("script.done")
    assert (tab.generation(), panel.enter("board.selection")) == (
        9,
        "Rect(x=0, y=0, width=2, height=2)",
    )
    tab.press("undo")
    tab.until(lambda: (tab.generation(), tab.population()), (0, 5))


@pytest.mark.parametrize(
    ("code", "population"),
    [
        ("board.world = life.classic('blinker')", 3),
        ("board.pattern |= life.Pattern([(50, 50)])", 6),
    ],
)
def test_reset_leads_to_what_the_script_set(tab, panel, code, population):
    panel.run(f"{code}\nboard.run(10)")
    assert tab.generation() == 10
    tab.press("reset")
    tab.until(lambda: (tab.generation(), tab.population()), (0, population))


def test_a_failed_run_points_at_its_line_and_leaves_the_board(tab, panel):
    text = panel.run("board.run(9)\nboard.show()\nprint('<b>so far</b>')\n1 / 0")
    assert re.search(r"<b>so far</b>\n.*line 4.*ZeroDivisionError", text, re.DOTALL)
    expect(tab["#script-editor .cm-marked-error"]).to_have_text("1 / 0")
    expect(tab["#generation"]).to_have_text("0")
    assert violations(tab) == []


def test_progress_shows_on_the_canvas_until_stop_puts_the_board_back(tab, panel):
    before = tab.extent("cell", "newborn")
    panel.start(
        "import golly as g\ng.new('')\ng.putcells(g.parse('99o'))\ng.fit()\n"
        "board.show('Working')\nwhile True: pass"
    )
    expect(tab["#population"]).to_have_text("99")
    expect(panel.status).to_have_text("Working")
    tab.until(lambda: tab.extent("cell", "newborn")[2] > 2 * before[2])
    tab["#script-run"].click()
    assert said("script.untouched") in panel.wait()
    assert (tab.population(), tab.extent("cell", "newborn")) == (5, pytest.approx(before, abs=2))


def test_the_prompt_has_history_blocks_and_completion(tab, panel):
    assert panel.enter("6 * 7") == "42"
    keys = tab.page.keyboard
    keys.type("for n in 1, 2:\nboard.run(n)\n\n")
    tab.until(tab.generation, 3)
    panel.wait()
    keys.type("board.pattern.popu")
    expect(tab["#script-prompt [role=option]"]).to_have_text("population")
    tab.page.wait_for_timeout(100)  # CodeMirror ignores keys for a moment after the list opens.
    keys.press("Tab")
    keys.press("Enter")
    expect(panel.output).to_contain_text(">>> board.pattern.population\n5")
    for _ in range(4):
        keys.press("ArrowUp")
    expect(panel.prompt).to_have_text("6 * 7")
    panel.prompt.clear()


def test_tab_indents_only_while_the_user_is_at_work_in_the_editor(tab, panel):
    panel.code.fill("pass")
    tab["#script-more"].focus()
    for key in ("Tab", "Tab"):
        tab.page.keyboard.press(key)
    expect(panel.output).to_be_focused()
    for key in ("Shift+Tab", "Home", "Tab", "Escape", "Tab"):
        tab.page.keyboard.press(key)
    expect(panel.output).to_be_focused()
    assert panel.code.inner_text() == "    pass"


@pytest.mark.parametrize("can_wait", [True, False], ids=["as the browser can", "by running again"])
def test_questions_are_really_asked(tab, panel, can_wait):
    switch = "import life.browser.sandbox as s, pyodide.ffi as f; s.can_run_sync = "
    panel.enter(switch + ("f.can_run_sync" if can_wait else "lambda: False"))
    panel.start(
        "import golly as g\nprint('Once')\ng.run(1)\n"
        "g.run(int(g.getstring('How far?', '4')) * int(input('Times?')))"
    )
    expect(tab["#script-answer"]).to_have_value("4")
    assert violations(tab) == []
    panel.answer("How far?", "5")
    panel.answer("Times?", "3")
    assert re.split("\n+", panel.wait())[:3] == ["Once", "How far? 5", "Times? 3"]
    assert tab.generation() == 16

    panel.start()
    tab["#script-cancel"].click()
    assert said("script.cancelled") in panel.wait()
    expect(tab["#generation"]).to_have_text("16")
    panel.enter(switch + "f.can_run_sync")


def test_a_script_shares_the_clipboard_and_colours_the_board(tab, panel):
    tab.keys("Control+a")
    expect(tab["[data-action=copy]"].first).to_be_enabled()
    tab.keys("Control+c")
    expect(tab[".toast"]).to_be_visible()
    assert panel.enter("g.getclip()") == "[3, 3, 1, 0, 2, 1, 0, 2, 1, 2, 2, 2]"
    panel.enter("g.select([]); g.setcolors([1, 255, 0, 0])")
    assert tab.extent("cell", "newborn") is None
    tab.load("3o!")
    tab.until(lambda: tab.extent("cell", "newborn") is not None)


def test_packages_open_from_a_folder_or_a_zip_and_written_files_download(tab, panel, tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/__init__.py").write_bytes("# coding: cp1251\nWORD = 'да'".encode("cp1251"))
    panel.open("open-folder", tmp_path / "kit")
    expect(tab["#script-file"]).to_have_value("own:kit/__init__.py")
    with zipfile.ZipFile(tmp_path / "job.zip", "w") as archive:
        archive.writestr("job/aid.py", "COUNT = 2")
        archive.writestr("job/a_job.py", "import aid, kit\nprint(kit.WORD * aid.COUNT)")
    panel.open("open", tmp_path / "job.zip")
    expect(tab["#script-file"]).to_have_value("own:job/aid.py")
    tab["#script-file"].select_option("own:job/a_job.py")
    assert panel.run().startswith("дада\n")

    panel.enter("g.save('my_glider.rle', 'rle')")
    with tab.page.expect_download() as download:
        panel.output.get_by_role("button").click()
    assert download.value.suggested_filename == "my_glider.rle"
    assert GLIDER in download.value.path().read_text()

    panel.choose("delete-folder")
    expect(tab["#script-file option[value^='own:job']"]).to_have_count(0)
    panel.output.get_by_role("button").last.click()
    expect(tab["#script-file option[value^='own:job']"]).to_have_count(2)


def test_scripts_are_saved_and_a_shared_one_is_only_shown(new_tab):
    tab = new_tab().visit()
    panel = Panel(tab)
    panel.choose("new")
    panel.code.fill("print('mine')")
    panel.choose("share")
    expect(tab["#script-link"]).to_be_visible()
    fragment = tab["#script-link"].input_value().partition("#")[2]
    assert bundle.read_link(fragment) == {"script.py": "print('mine')"}

    theirs = bundle.write_link({"script.py": "print('theirs')"}, "script.py")
    tab.page.goto("about:blank")
    tab.visit(f"#{theirs}")
    expect(panel.code).to_have_text("print('theirs')")
    expect(tab["#script-shared"]).to_be_visible()
    assert (panel.output.inner_text(), tab["iframe"].count()) == ("", 0)
    assert panel.run().startswith("theirs\n")
    panel.code.fill("print('theirs, edited')")
    expect(tab["#script-file"]).to_have_value("own:script_2.py")
    tab["#script-file"].select_option("own:script.py")
    expect(panel.code).to_have_text("print('mine')")


def test_an_example_follows_the_language_until_it_is_edited(tab):
    panel = Panel(tab)
    tab["#script-file"].select_option("example:period.py")
    expect(panel.code).to_contain_text("# Find the period")
    try:
        tab.choose_in_menu("#language", "ru")
        expect(panel.code).to_contain_text("# Найдём период")
        panel.code.press("Control+Home")
        tab.page.keyboard.type("#")
    finally:
        tab.choose_in_menu("#language", "en")
    expect(tab["#script-run"]).to_have_text(said("script.run"))
    expect(tab["#script-file"]).to_have_value("own:period.py")
    tab["#script-file"].select_option("example:period.py")
    expect(panel.code).to_contain_text("# Find the period")
    tab["#script-file"].select_option("own:period.py")
    expect(panel.code).to_contain_text("## Найдём период")
    panel.choose("delete")


def test_an_example_on_a_phone_in_russian(phone):
    panel = Panel(phone, "ru")
    listed = phone["#script-file option[value^=example]"].evaluate_all(
        "all => all.map(o => o.value)"
    )
    assert sorted(listed) == sorted(f"example:{path.name}" for path in EXAMPLES.glob("*.py"))
    phone["#script-file"].select_option("example:spaceship_text.py")
    expect(panel.code).to_contain_text("Напишем текст кораблями")
    panel.start()
    panel.answer("Что написать кораблями?", "т")
    panel.wait()
    assert (phone.population(), violations(phone)) == (63, [])
    panel.enter("g.getevent()")
    expect(panel.output).to_contain_text(said("error.script.no.events", "ru"))
    phone.press("closePanel")
