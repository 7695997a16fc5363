"""The rule picker, the board's edges, engines and languages."""

import re

import pytest
from playwright.sync_api import expect

import life
from life.engines.choice import ENGINES
from tests.app.samples import EXERCISE, EXERCISE_NEXT, GLIDER, board
from tests.e2e.tab import said


def open_rule_picker(tab, rule):
    tab.load(board(rule))
    tab.press("rule")
    expect(tab["#rule-text"]).to_have_value(life.Rule(rule).name)
    expect(tab["#rule-dialog"]).not_to_have_attribute("aria-busy", "true")


def test_every_listed_rule_is_described_and_can_be_chosen(tab):
    open_rule_picker(tab, "Life")
    entries = tab["#rule-list [data-notation]"].all()
    assert len(entries) >= 10
    for entry in entries:
        assert " " in entry.locator("small").inner_text()
        entry.click()
        expect(entry).to_have_attribute("aria-pressed", "true")
    notation, name = tab["#rule-text"].input_value(), entry.locator("span").inner_text()
    tab.apply()
    expect(tab["#rule"]).to_have_text(name)
    assert tab.life("status")["rule"] == notation


@pytest.mark.parametrize(
    ("rule", "births", "survivals", "result"),
    [
        ("Life", [6, 8], [2, 4], "B368/S34"),
        ("Life", [3, 3, 0], [], "B03/S23"),
        ("345/2/4", [3], [5], "34/23/4"),
        ("/2/3", [], [1], "1/2/3"),
        ("B2/S34H", [6], [3], "B26/S4H"),
        ("LeapLife", [], [3], "B2n3/S23"),
        ("LifeHistory", [6], [], "B36/S23History"),
    ],
)
def test_toggles_change_the_rule_however_fast_they_are_pressed(
    tab, rule, births, survivals, result
):
    open_rule_picker(tab, rule)
    tab.page.evaluate(
        """(halves) => {
          for (const [half, counts] of Object.entries(halves))
            for (const count of counts)
              document.querySelectorAll(`#rule-${half} button`)[count].click();
        }""",
        {"birth": births, "survival": survivals},
    )
    tab.apply()
    assert tab.life("status")["rule"] == life.Rule(result).name


def test_extra_states_are_chosen_in_the_picker_and_in_the_palette(tab):
    tab.load("x = 0, y = 0, rule = LifeSuper\nGHIJ!")
    tab["#rule"].click()
    expect(tab["#rule-variants [aria-pressed=true]"]).to_have_text("Super")
    tab["#rule-variants button"].get_by_text("History").click()
    tab.apply()
    assert "rule = LifeHistory\nCDAB!" in tab.life("export", "rle")
    expect(tab["#pen-state option"]).to_have_count(6)
    expect(tab["#live"]).to_have_text("2")
    tab.keys("ControlOrMeta+k")
    tab.page.keyboard.type("convert to the plain")
    tab.keys("Enter")
    tab.until(tab.population, 2)
    expect(tab["#live"]).to_be_hidden()


def test_a_typed_name_sets_the_toggles_and_an_unknown_one_is_refused(tab):
    open_rule_picker(tab, "Life")
    tab["#rule-text"].fill("highlife")
    expect(tab["#rule-birth [aria-pressed=true]"]).to_have_text(["3", "6"])
    tab["#rule-text"].fill("Nowhere")
    tab.submit()
    expect(tab["#rule-dialog .error"]).to_contain_text("Nowhere")
    assert tab.life("status")["rule"] == "B3/S23"


@pytest.mark.parametrize(
    ("kind", "notation", "colours"),
    [
        ("P", "P20,10", ["edge"]),
        ("T", "T20,10", ["seam-across", "seam-down"]),
        ("K", "K20*,10", ["seam-across", "seam-down"]),
        ("C", "C20,10", ["seam-across", "seam-down"]),
        ("S", "S20", ["seam-across", "seam-down"]),
    ],
)
def test_each_kind_of_edge_is_chosen_and_shown(tab, kind, notation, colours):
    def edge_colours():
        return [name for name in ("edge", "seam-across", "seam-down") if tab.extent(name)]

    tab.load(GLIDER)
    tab.press("board")
    tab["#board-kind"].select_option("P")
    tab["#board-width"].fill("20")
    tab["#board-height"].fill("10")
    tab["#board-kind"].select_option(kind)
    tab.apply()
    assert tab.life("status")["rule"] == f"B3/S23:{notation}"
    expect(tab["#shape"]).to_contain_text(said(f"board.{kind}"))
    tab.until(edge_colours, colours)


def test_every_way_of_joining_edges_looks_different(tab):
    joins = ["T20,20", "T20+5,20", "T20,20+5", "K20*,20", "K20,20*", "C20,20", "S20"]
    pictures = set()
    for join in joins:
        tab.load(board(f"Life:{join}"))
        pictures.add(tab["#board"].evaluate("canvas => canvas.toDataURL()"))
    assert len(pictures) == len(joins)


@pytest.mark.parametrize("notation", ["T30,20-3", "K30,20*+1", "T0,20", "P16384,16384"])
def test_the_board_dialog_keeps_a_board_that_it_was_not_told_to_change(tab, notation):
    tab.load(board(f"Life:{notation}"))
    tab.press("board")
    tab.apply()
    assert tab.life("status")["rule"] == f"B3/S23:{notation}"


def test_a_smaller_board_says_how_many_cells_fell_outside(tab):
    tab.load([[1] * 5] * 5)
    tab.press("board")
    tab["#board-width"].fill("three")
    tab.submit()
    expect(tab["#board-dialog .error"]).to_contain_text("three")
    tab["#board-width"].fill("3")
    tab.apply()
    expect(tab[".toast"]).to_have_text(said("notice.outside", count=10))
    tab.press("undo")
    expect(tab["#population"]).to_have_text("25")


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_runs_in_the_page(tab, engine):
    tab.load(GLIDER)
    tab.choose_in_menu("#engine", engine)
    expect(tab["#engine-note"]).to_have_text(said(f"engine.{engine}.note"))
    assert tab.life("advance", 40)["population"] == "5"
    tab.load(EXERCISE)
    tab.life("advance", 1)
    assert tab.matrix() == EXERCISE_NEXT


def test_the_page_starts_with_a_compiled_engine(tab):
    assert tab.load(GLIDER)["engine"] in ("tiles", "hashlife")


def test_the_menu_names_the_engine_at_work_and_the_board_does_not(tab):
    engine = said(f"engine.{tab.load(GLIDER)['engine']}")
    expect(tab["#engine-at-work"]).to_have_text(said("engine.atWork", engine=engine))
    assert engine not in tab["#stage"].inner_text()


def test_steps_of_many_generations_show_the_rate_that_they_reach(tab):
    tab.load(GLIDER)
    tab.keys(*"++++")
    tab.press("play")
    expect(tab["#meter"]).to_have_text(re.compile(r"^≈ [1-9][\d.]* gen/s$"))
    tab.press("play")
    expect(tab["#meter"]).to_be_empty()


@pytest.mark.parametrize("engine", ["tiles", "hashlife"])
@pytest.mark.parametrize("rule", ["B3/S2-i34q", "B03/S23", "345/2/4", "LifeHistory:K40*,30"])
def test_kernels_compiled_in_the_page_agree_with_python(tab, engine, rule):
    start = life.read("2o2bo$b3obo$o2bo$2b4o!", rule=rule)
    tab.choose_in_menu("#engine", engine)
    tab.load(life.write(start))
    assert tab.life("advance", 101)["engine"] != "python"
    assert life.read(tab.life("export", "mc")) == life.advance(start, 101, engine="python")


def test_without_simd_the_page_runs_plain_python(new_tab):
    def refuse_simd(route):
        refusal = "import js; js.WebAssembly.validate = js.Array.isArray\n"
        route.fulfill(body=refusal + route.fetch().text())

    tab = new_tab()
    tab.page.route("**/worker.py", refuse_simd)
    tab.visit().load(GLIDER)
    assert tab.life("advance", 4)["engine"] == "python"
    offered = tab["#engine option"].evaluate_all("all => all.map((option) => option.value)")
    assert offered == ["auto", "python", "reference"]


def test_a_low_window_keeps_apply_in_sight(tab):
    usual = tab.page.viewport_size
    tab.page.set_viewport_size({"width": 800, "height": 380})
    try:
        open_rule_picker(tab, "LeapLife")
        expect(tab["dialog[open] [type=submit]"]).to_be_in_viewport(ratio=0.99)
    finally:
        tab.page.set_viewport_size(usual)


@pytest.mark.parametrize("dialog", ["open", "export", "share", "rule", "board", "about"])
def test_a_dialog_fits_a_phone_and_speaks_its_language(phone, dialog):
    phone.load(GLIDER)
    phone.press(dialog)
    expect(phone["dialog[open] h2"]).to_have_text(said(f"{dialog}.title", "ru"))
    expect(phone["dialog[open] [type=submit]"]).to_be_in_viewport(ratio=0.99)
    unresolved_key = r"\b(?:action|board|format|rules?|share)\.\w+|\bundefined\b"
    assert not re.search(unresolved_key, phone["body"].text_content())
