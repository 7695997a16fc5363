"""Opening and exporting."""

import gzip
import json

import pytest
from playwright.sync_api import expect

import life
from tests.app.samples import EXERCISE, GLIDER, GUN, TRILLION_BLOCKS, soup
from tests.e2e.axe import violations
from tests.e2e.tab import said

RAGGED = "[[0,1],[1]]"


def file_of(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_what_export_copies_can_be_pasted_onto_the_board(tab):
    tab.load(GUN)
    tab.press("export")
    expect(tab["#export-text"]).to_have_value(tab.life("export", "rle"))
    tab["#export-copy"].click()
    expect(tab[".toast"]).to_have_text(said("copy.done"))
    tab.press("clear")
    tab.keys("ControlOrMeta+v")
    expect(tab["#population"]).to_have_text("36")


def test_a_forum_post_is_pasted(tab):
    tab.press("clear")
    tab.transfer("paste", text=f"Look, a glider!\n[code]x = 3, y = 3\n{GLIDER}[/code]\nCheers")
    expect(tab["#population"]).to_have_text("5")


def test_a_dropped_file_opens_under_its_name_whatever_dialog_is_open(tab):
    tab.press("rule")
    tab.transfer("drop", text=GLIDER, file="my glider.rle")
    expect(tab["#name"]).to_have_text("my glider")
    expect(tab["dialog[open]"]).to_have_count(0)
    assert tab.population() == 5


def test_the_picker_opens_a_compressed_file(tab):
    tab.pick_file(file_of("gun.rle.gz", gzip.compress(GUN.encode())))
    expect(tab["#population"]).to_have_text("36")


def test_a_big_file_shows_progress_and_can_be_cancelled(tab):
    tab.load(GLIDER)
    rows = soup(100).partition("\n")[2].replace("!", "$\n")
    big = f"x = 100, y = 400000\n{rows * 4000}!"
    tab.pick_file(file_of("big.rle.gz", gzip.compress(big.encode(), 4)))
    expect(tab["#job"]).to_contain_text(said("job.files.load"))
    tab.until(lambda: 0 < tab["#job-progress"].evaluate("bar => bar.value") < 1)
    tab.keys("Escape")
    expect(tab["#job"]).to_be_hidden()
    assert tab.population() == 5


def test_a_huge_paste_into_the_dialog_goes_straight_to_the_board(tab):
    tab.press("open")
    tab.transfer("paste", text=soup(300), target="#open-text")
    tab.until(lambda: tab.life("status")["width"], "300")


def test_an_error_stands_beside_its_input_in_russian(phone):
    phone.load(GLIDER)
    phone.press("open")
    phone["#open-text"].fill(RAGGED)
    phone.submit()
    error = said("error.matrix.ragged", "ru", row=2, length=1, expected=2)
    expect(phone["#open-dialog .error"]).to_have_text(error)
    expect(phone["#open-text"]).to_have_value(RAGGED)
    assert phone.population() == 5


def test_messages_go_when_the_next_board_comes(tab):
    tab.transfer("paste", text=RAGGED)
    expect(tab[".toast[role=alert]"]).to_contain_text("row 2")
    tab.load("x = 3, y = 1, rule = Life:P1,1\n3o!")
    expect(tab[".toast"]).to_have_text(said("notice.outside", count=2))
    tab.load(GLIDER)
    assert tab[".toast"].count() == 0


@pytest.mark.parametrize("extension", ["rle", "mc", "cells", "json", "csv"])
def test_a_download_holds_the_board(tab, extension):
    tab.load(GUN)
    tab.press("export")
    expect(tab["#export-text"]).not_to_have_value("")
    tab["#export-format"].select_option("matrix" if extension == "json" else extension)
    with tab.page.expect_download() as download:
        tab.submit()
    assert download.value.suggested_filename == f"Gun.{extension}"
    saved = life.read(download.value.path().read_bytes())
    assert json.loads(life.write(saved, "matrix")) == tab.matrix()


def test_a_pattern_too_large_for_a_format_says_which_to_use(tab):
    tab.load(TRILLION_BLOCKS)
    tab.press("export")
    expect(tab["#export-format"]).to_have_value("mc")
    tab["#export-format"].select_option("rle")
    expect(tab["#export-dialog .error"]).to_contain_text("macrocell")


def test_names_and_comments_stay_text(tab):
    markup = "<b id=marked>bold</b> &amp; {name}"
    tab.load(f"#N {markup}\n#C </textarea>{markup}\n{GLIDER}")
    expect(tab["#name"]).to_have_text(markup)
    assert tab.page.title().startswith(markup)
    tab.transfer("paste", text="x = 1, y = 1, rule = <b/id=marked>\no!")
    expect(tab[".toast"]).to_contain_text("<b/id=marked>")
    tab.press("about")
    expect(tab["#about-comments"]).to_have_value(f"</textarea>{markup}")
    assert tab["#marked"].count() == 0


def test_a_new_name_is_exported(tab):
    tab.load(EXERCISE)
    tab.press("about")
    tab["#about-name"].fill("Homework")
    tab.apply()
    assert life.read(tab.life("export", "rle")).name == "Homework"


def test_export_warns_of_what_the_format_leaves_out(tab):
    tab.load("x = 3, y = 1, rule = HighLife\n3o!")
    tab.press("export")
    tab["#export-format"].select_option("csv")
    expect(tab["#export-dropped"]).to_contain_text(said("notice.ruleNotKept", rule="B36/S23"))
    tab["#export-format"].select_option("rle")
    expect(tab["#export-dropped"]).to_be_hidden()


CUT_OFF = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o"


@pytest.mark.parametrize(
    ("text", "reason", "population"), [(CUT_OFF, "cut", 7), ("x = 0, y = 0\n!", "noCells", 0)]
)
def test_a_doubtful_file_replaces_the_board_only_when_asked_to(tab, text, reason, population):
    tab.load(GLIDER)
    tab.transfer("drop", text=text, file="doubtful.rle")
    expect(tab["#doubt-reason"]).to_have_text(said(f"error.doubt.{reason}"))
    assert violations(tab) == []
    tab.keys("Enter")  # The safe answer has the focus.
    expect(tab["dialog[open]"]).to_have_count(0)
    assert tab.population() == 5

    tab.transfer("drop", text=text, file="doubtful.rle")
    tab["#doubt-dialog [type=submit]"].click()
    expect(tab["#population"]).to_have_text(str(population))
    tab.press("undo")
    expect(tab["#population"]).to_have_text("5")


def test_a_program_is_not_asked_about_a_doubtful_pattern(tab):
    tab.load(CUT_OFF)
    assert tab.population() == 7
