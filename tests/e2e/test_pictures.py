"""Saving pictures, and the QR code."""

from base64 import b64decode

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

import life
from life.pictures.colours import THEMES
from tests.app.samples import GLIDER, soup
from tests.e2e.axe import violations
from tests.e2e.tab import said
from tests.pictures.reading import frames_of, shape_in, shape_of

_USUAL = {"scope": "whole", "size": "0", "theme": "print"}


def choose(tab, **choices):
    for name, value in choices.items():
        tab[f"#picture-{name}"].select_option(value)


def saved(tab):
    with tab.page.expect_download() as download:
        tab.submit()
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.mark.parametrize("form", ["png", "gif"])
def test_a_saved_picture_has_the_cells_and_equals_the_librarys(tab, form):
    tab.load(f"#N My ship\n{GLIDER}")
    tab.press("export")
    tab["#export-picture"].click()
    choose(tab, format=form, **_USUAL)
    name, data = saved(tab)
    world, frames = life.read(GLIDER), frames_of(data)
    phases = [life.advance(world, age).pattern for age in range(4 if form == "gif" else 1)]
    assert name == f"My-ship.{form}"
    assert [shape_in(frame, 32) for frame in frames] == list(map(shape_of, phases))
    assert frames == frames_of(life.picture(world, form, theme="print"))


@pytest.mark.parametrize("form", ["png", "gif"])
def test_notes_are_drawn_where_the_library_draws_them_unless_left_out(tab, form):
    text = f'{GLIDER}\n[[ "Летит" LABELSIZE 15 FIXED LABEL 1 -2 8 "Глайдер" T 2 "Two" ]]'
    tab.load(text)
    tab.press("picture")
    choose(tab, format=form, **_USUAL)
    tab["#picture-with-notes"].check()
    ours = frames_of(saved(tab)[1])
    theirs = frames_of(life.picture(life.read(text), form, theme="print"))
    assert [frame.size for frame in ours] == [frame.size for frame in theirs]
    for pair in zip(ours, theirs, strict=True):
        blurred = (frame.convert("L").reduce(8) for frame in pair)
        assert ImageChops.difference(*blurred).getextrema()[1] < 64

    tab.press("picture")
    tab["#picture-with-notes"].uncheck()
    bare = life.picture(life.read(GLIDER), form, theme="print")
    assert frames_of(saved(tab)[1]) == frames_of(bare)


def test_the_preview_of_an_svg_shows_the_selection(tab):
    tab.load("2o$b2o$4bo!")
    tab.keys("ControlOrMeta+a")
    tab.press("picture")
    expect(tab["#picture-scope"]).to_have_value("selection")
    choose(tab, format="svg", size="0", theme="print")
    expect(tab["#picture-notes"]).to_contain_text("161 × 97")
    [preview] = frames_of(tab["#picture-preview"].screenshot())
    assert shape_in(preview, 32) == {(0, 0), (1, 0), (1, 1), (2, 1), (4, 2)}
    assert violations(tab) == []
    assert saved(tab)[1].startswith(b"<svg")


def test_a_gif_that_is_too_big_says_so_and_another_choice_mends_it(phone):
    phone.load(GLIDER)
    phone.press("picture")
    choose(phone, format="gif", size="3200", scope="view", frames="120")
    expect(phone["#picture-dialog .error"]).to_contain_text("слишком много")
    expect(phone["#picture-preview"]).to_be_hidden()
    choose(phone, size="400", frames="0")
    expect(phone["#picture-notes"]).to_contain_text("с периодом 4")
    expect(phone["#picture-dialog .error"]).to_be_hidden()
    assert max(frames_of(saved(phone)[1])[0].size) <= 400


def test_a_long_animation_shows_progress_and_gives_way_to_another_choice(tab):
    tab.load(soup(100))
    tab.press("picture")
    choose(tab, format="gif", **_USUAL, step="1024", frames="1000")
    tab.until(lambda: tab["#picture-progress"].evaluate("bar => !bar.hidden && bar.value > 0"))
    choose(tab, step="1", frames="0", format="png")
    expect(tab["#picture-progress"]).to_be_hidden()
    assert shape_in(frames_of(saved(tab)[1])[0], 7) == shape_of(life.read(str(soup(100))).pattern)
    assert tab.generation() == 0


def test_share_draws_the_code_of_its_link_or_says_why_not(tab):
    tab.load(GLIDER)
    tab.press("share")
    expect(tab["#share-copy-snippet"]).to_be_enabled()
    for folded in "#share-code", "#share-snippet":
        expect(tab[folded]).to_be_hidden()
        tab[f"details:has({folded}) summary"].click()
        expect(tab[folded]).to_be_visible()
    modules = tab.page.evaluate(
        """async (link) => (await import("./node_modules/uqr/dist/index.js"))
             .encode(link, { ecc: "L", boostEcc: true, border: 4 }).data""",
        tab["#share-link"].input_value(),
    )
    address = tab["#share-code"].evaluate("canvas => canvas.toDataURL()")
    [code] = frames_of(b64decode(address.partition(",")[2]))
    middles = range(4, code.width, 8)
    assert [[code.getpixel((x, y)) == (0, 0, 0) for x in middles] for y in middles] == modules
    assert violations(tab) == []

    tab.page.keyboard.press("Escape")
    tab.load(soup(150))
    tab.press("share")
    tab["#share-qr summary"].click()
    expect(tab["#share-no-code"]).to_have_text(said("share.noCode", most="2,953"))
    expect(tab["#share-code"]).to_be_hidden()


def test_the_picture_of_a_stored_board_follows_the_theme(tab):
    def middle():
        return tab["#boards-lists canvas"].first.evaluate(
            "(canvas) => [...canvas.getContext('2d').getImageData(33, 33, 1, 1).data]"
        )

    tab.load("3o$3o$3o!")
    tab.press("myBoards")
    try:
        for theme in ("dark", "light"):
            tab.page.emulate_media(color_scheme=theme)
            tab.until(middle, [*bytes.fromhex(THEMES[theme].cell), 255])
    finally:
        tab.page.emulate_media(color_scheme="dark")
