"""Rule files in the page: given, asked for, remembered and drawn."""

import pytest
from playwright.sync_api import expect

import life
from tests.e2e.axe import violations
from tests.e2e.tab import said
from tests.rules.tables import FALL, OTHER_SPARKS, SPARK, SPARKS

_HAS_COLOUR = """([red, green, blue]) => {
  const { width, height } = document.getElementById("board");
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(document.getElementById("board"), 0, 0);
  const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
  return pixels.includes(((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0);
}"""


def rule_of(tab):
    return life.read(tab.life("export", "mc")).rule


@pytest.fixture
def forgetful(tab):
    yield tab
    tab.page.keyboard.press("Escape")
    tab.press("rule")
    expect(tab["#rule-dialog"]).not_to_have_attribute("aria-busy", "true")
    while (buttons := tab[".rule-file button:last-child"]).count():
        buttons.first.click()


def test_a_missing_file_is_asked_for_remembered_and_carried_by_links(new_tab):
    tab = new_tab().visit()
    tab.transfer("drop", SPARK, file="spark.rle")
    expect(tab["#rule-file-wanted"]).to_contain_text("Sparks.rule")
    assert violations(tab) == []
    tab.transfer("drop", FALL, file="Fall.rule", target="#rule-file-dialog")
    wrong = said("ruleFile.other", found="Fall", name="Sparks")
    expect(tab["#rule-file-dialog .error"]).to_have_text(wrong)
    with tab.page.expect_file_chooser() as picker:
        tab["#rule-file-choose"].click()
    picker.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": SPARKS.encode()})
    expect(tab["#rule"]).to_have_text("Sparks")
    assert life.read(tab.life("link")).rule == life.Rule.from_text(SPARKS)

    tab.visit()
    assert tab.load(SPARK.replace("A!", "2A!"))["population"] == "2"


def test_a_refused_question_leaves_the_board(tab):
    tab.load("3o!")
    tab.transfer("drop", SPARK, file="spark.rle")
    tab["#rule-file-dialog [data-close]"].click()
    expect(tab[".toast"]).to_have_text(said("error.rule.missing", rule="Sparks"))
    assert tab.population() == 3


def test_a_pasted_post_opens_in_its_own_colours_and_names(forgetful):
    tab = forgetful
    tab.load("3o!")
    tab.transfer("paste", f"Look:\n[code]{SPARK}[/code]\n[code]{SPARKS}[/code]")
    expect(tab["#pen-state option"]).to_have_text(["1 · spark", "2 · <b>ash</b>"])
    tab.life("advance", 1)
    for colour in ([250, 10, 120], [10, 200, 30]):
        tab.until(lambda colour=colour: tab.page.evaluate(_HAS_COLOUR, colour))


def test_the_picker_tells_a_file_from_its_namesakes(forgetful):
    tab = forgetful
    own, linked = (text.replace("Sparks", "WireWorld") for text in (SPARKS, OTHER_SPARKS))
    tab.transfer("drop", own, file="WireWorld.rule")
    expect(tab["#rule"]).to_have_text("WireWorld")
    tab.load(life.share_link(life.World(rule=life.Rule.from_text(linked))))
    for selector, expected in [
        ("#rule-text", life.Rule.from_text(linked)),
        ("#rule-list > [data-notation=WireWorld]", life.Rule("WireWorld")),
        (".rule-file [data-notation=WireWorld]", life.Rule.from_text(own)),
    ]:
        tab.press("rule")
        expect(tab[".rule-file"]).to_have_count(1)
        tab[selector].click()
        tab.apply()
        assert rule_of(tab) == expected
    tab.press("rule")
    expect(tab[".rule-file [aria-pressed=true]"]).to_have_count(1)
    assert violations(tab) == []
