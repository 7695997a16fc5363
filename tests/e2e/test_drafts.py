"""No text that the user writes, a solution or a script, is lost."""

import pytest
from playwright.sync_api import expect

from life.scripting import bundle
from tests.e2e.axe import violations
from tests.e2e.stored import beside, reload
from tests.e2e.tab import said
from tests.e2e.test_learn import Lesson
from tests.e2e.test_script import Panel

_TRANSACT = """async (records) => {
  const opening = indexedDB.open(`life-lab:${new URL(".", location).pathname}`, 1);
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const transaction = opening.result.transaction("shelves", "readwrite");
  const shelves = transaction.objectStore("shelves");
  for (const [shelf, key, value] of records ?? []) shelves.put({ version: 1, value }, [shelf, key]);
  const wait = () => { shelves.count().onsuccess = wait; };
  if (!records) return wait();
  const stored = shelves.getAll();
  await new Promise((resolve) => { transaction.oncomplete = resolve; });
  return stored.result.map(({ value }) => value).filter((value) => typeof value === "string");
}"""


def await_stored(tab, text):
    tab.until(lambda: text in tab.page.evaluate(_TRANSACT, []))


def stall_storage(tab):
    """As on a slow disk: no write is finished for as long as this page lives."""
    tab.page.evaluate(_TRANSACT, None)


class Solution:
    def __init__(self, tab):
        self.tab, self.lesson = tab, Lesson(tab)
        tab.press("learn")
        expect(tab["#learn-view > :visible"]).to_have_count(1)
        self.lesson.open("solution")
        self.code = self.lesson["editor"].locator(".cm-content")

    def list_earlier(self):
        self.lesson["earlier"].click()


class Script(Panel):
    def list_earlier(self):
        self.choose("discarded")


def bring_back(editor, text):
    editor.list_earlier()
    editor.tab["#drafts-list li"].filter(has_text=text).get_by_role("button").click()
    expect(editor.code).to_have_text(text)


@pytest.mark.parametrize("kind", [Solution, Script])
def test_a_text_outlives_a_second_tab_and_a_reload_just_after_typing(new_tab, kind):
    first = kind(new_tab().visit())
    first.code.fill("shared = 0")
    await_stored(first.tab, "shared = 0")
    second = kind(beside(first.tab).visit())
    expect(second.code).to_have_text("shared = 0")

    first.code.fill("first = 1")
    await_stored(first.tab, "first = 1")
    second.tab.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(second.code).to_have_text("first = 1")

    first.code.fill("first = 2")
    await_stored(first.tab, "first = 2")
    second.code.fill("second = 3")  # It has not heard of that.
    expect(second.tab[".toast"]).to_have_text(said("drafts.otherTab"))
    first.tab.page.close()

    stall_storage(second.tab)
    second.code.fill("second = 4")
    reload(second.tab)
    second = kind(second.tab)
    expect(second.code).to_have_text("second = 4")
    second.list_earlier()
    expect(second.tab["#drafts-list pre"]).to_have_text(["first = 2"])
    assert violations(second.tab) == []
    second.tab.page.keyboard.press("Escape")
    bring_back(second, "first = 2")
    if kind is Solution:
        bring_back(second, "second = 4")
    else:
        second.tab["#script-file"].select_option("own:first_steps_2.py")
        expect(second.code).to_have_text("second = 4")


def test_a_solution_outlives_reset_a_change_of_chapter_and_a_pasted_one(new_tab):
    solution = Solution(tab := new_tab().visit())
    lesson = solution.lesson
    solution.code.fill("mine = 1")
    lesson["reset"].click()
    lesson.open("two-bits")
    expect(lesson["earlier"]).to_be_hidden()
    lesson.open("solution")
    expect(lesson["reset"]).to_have_text(lesson.said("restore"))
    lesson["reset"].click()
    expect(solution.code).to_have_text("mine = 1")

    tab.transfer("paste", "def gameOfLife(board): pass", target="#learn-view")
    expect(solution.code).to_have_text("def gameOfLife(board): pass")
    stall_storage(tab)
    lesson["reset"].click()
    solution.code.fill("afresh = 2")
    reload(tab)
    solution = Solution(tab)
    expect(solution.code).to_have_text("afresh = 2")
    for text in ("mine = 1", "def gameOfLife(board): pass", "afresh = 2"):
        bring_back(solution, text)


def test_a_deleted_script_comes_back_after_a_run_and_a_reload(new_tab):
    script = Script(tab := new_tab().visit())
    script.choose("new")
    script.code.fill("print('<b>mine</b>')")
    script.choose("delete")
    expect(tab["#script-file"]).to_have_value("example:first_steps.py")
    script.run()
    reload(tab)
    script = Script(tab)
    expect(tab["#script-file option[value^=own]"]).to_have_count(0)
    bring_back(script, "print('<b>mine</b>')")
    expect(tab["#script-file"]).to_have_value("own:script.py")
    tab["#script-more"].click()
    expect(tab["#script-discarded"]).to_be_hidden()


def test_a_linked_script_reloads_as_edited_and_is_followed_anew_as_sent(new_tab):
    link = "#" + bundle.write_link({"a.py": "import b", "b.py": "sent = 1"}, "a.py")
    tab = new_tab().visit(link)
    code = tab["#script-editor .cm-content"]
    expect(code).to_have_text("import b")
    stall_storage(tab)
    code.fill("import b as edited")
    reload(tab)
    expect(tab["#script-file"]).to_have_value("own:shared/a.py")
    expect(code).to_have_text("import b as edited")

    tab.page.goto("about:blank")
    tab.visit(link)
    expect(tab["#script-shared"]).to_be_visible()
    expect(code).to_have_text("import b")
    expect(tab["#script-file option[value^=own]"]).to_have_text(["shared/a.py", "shared/b.py"])


def test_the_first_version_of_the_shelves_opens_and_tabs_share_the_prompts_history(new_tab):
    tab = new_tab().visit()
    records = [
        ["lessons", "solution", "old = 'решение'"],
        ["scripts", "a.py", "a = 1"],
        ["scripts", "kit/b.py", "b = 2"],
        ["script-shown", "name", "kit/b.py"],
        ["script-history", "entries", ["1 + 1"]],
    ]
    tab.page.evaluate(_TRANSACT, records)
    expect(Solution(tab).code).to_have_text("old = 'решение'")
    script = Script(tab)
    expect(script.code).to_have_text("b = 2")
    expect(tab["#script-file option[value^=own]"]).to_have_text(["a.py", "kit/b.py"])

    tab.page.evaluate(_TRANSACT, [["script-history", "entries", ["1 + 1", "'another tab'"]]])
    assert script.enter("6 * 7") == "42"
    for entry in ("6 * 7", "'another tab'", "1 + 1"):
        script.prompt.press("ArrowUp")
        expect(script.prompt).to_have_text(entry)


def test_the_hundred_latest_discarded_texts_are_kept_even_with_a_full_disk(new_tab):
    tab = new_tab().visit()
    records = [["scripts-discarded", f"{time}/a.py", f"a = {time}"] for time in range(100)]
    tab.page.evaluate(_TRANSACT, records)
    script = Script(tab)
    tab.page.evaluate(
        "() => { IDBObjectStore.prototype.put = () => {"
        " throw new DOMException('', 'QuotaExceededError') } }"
    )
    script.code.fill("a = 100")
    script.choose("delete")
    expect(tab[".notice"]).to_contain_text(said("storage.full"))
    reload(tab)
    Script(tab).list_earlier()
    expect(tab["#drafts-list pre"]).to_have_text([f"a = {time}" for time in range(100, 0, -1)])
