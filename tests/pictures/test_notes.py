"""Labels, arrows and captions in pictures."""

import io
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence

import life
from life import Rect
from life.pictures import pillow_notes
from life.pictures.colours import THEMES
from life.pictures.options import Options
from life.pictures.picture import animation, still
from life.tasks import finish
from tests.app.samples import GUN
from tests.pictures.reading import frames_of, shape_in, shape_of

BLOCK, BLINKER, GLIDER = "2o$2o!", "3o!", "bo$2bo$3o!"


def board(cells, script):
    return life.read(f"{cells}\n[[ LABELSIZE 15 FIXED {script} ]]")


def png(world, **options):
    return frames_of(life.picture(world, **options))[0]


def film(world, scene=None, **options):
    return finish(animation(world, Options(**options), scene)).film


def texts(world, **options):
    root = ElementTree.fromstring(life.picture(world, "svg", **options))
    return [text.text for text in root.iterfind(".//{*}text")]


def inked(world, form="png", **options):
    """The box that the notes cover in each frame."""
    pairs = (frames_of(life.picture(world, form, notes=it, **options)) for it in (True, False))
    return [ImageChops.difference(*pair).getbbox() for pair in zip(*pairs, strict=True)]


def middle(box):
    return pytest.approx(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), abs=2)


@pytest.mark.parametrize("form", ["png", "svg", "gif"])
def test_without_its_notes_a_picture_is_that_of_the_cells(form):
    world = board(GLIDER, 'LABEL 9 0 8 "far" "Start" T 9 "End" LOOP 30')
    bare = life.picture(life.read(GLIDER), form)
    assert life.picture(world, form, notes=False) == bare != life.picture(world, form)


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
@pytest.mark.parametrize("side", [4, 20])
def test_a_mark_lies_on_its_cell(rule, side):
    look = {"area": Rect(-10, -10, 30, 30), "cell_size": side, "grid": False}
    empty = life.read(f"x = 0, y = 0, rule = {rule}\n!")
    cell = replace(empty, pattern=life.Pattern([(3, 6)]))
    where = ImageChops.difference(png(cell, **look), png(empty, **look)).getbbox()
    for mark in ['LABEL 3 6 8 "H"', "POLYLINE 2 6 4 6 8", "POLYFILL 2 6 3 5 4 6 3 7 8"]:
        [box] = inked(replace(empty, comments=(f"[[ {mark} ]]",)), **look)
        assert ((where[0] + where[2]) / 2, (where[1] + where[3]) / 2) == middle(box)


@pytest.mark.parametrize("size", [None, 200, 3200])
@pytest.mark.parametrize("angle", [0, 90])
@pytest.mark.parametrize("text", ["Wide MMM", "Широкий щит", "many words " * 20])
def test_the_whole_pattern_has_room_for_its_labels(text, angle, size):
    text = text[: size or None : 1 + (size == 200)].strip()
    world = board(BLOCK, f'LABELANGLE {angle} LABEL -6 8 8 "{text}"')
    image = png(world, size=size, grid=False)
    board_colour = Image.new("RGB", image.size, "#" + THEMES["light"].board)
    left, top, right, bottom = ImageChops.difference(image, board_colour).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) > 0
    assert max(image.size) <= (size or 800)
    assert " ".join(texts(world, size=size)).split() == text.split()


def test_a_label_far_away_is_not_the_patterns():
    world = board(BLOCK, 'LABEL 5000 0 8 "far" ARROW 0 9000 999999999 9000 8')
    assert png(world) == png(life.read(BLOCK))


def test_a_line_from_very_far_away_is_drawn():
    world = board(BLOCK, "POLYLINE -99999999999 5 99999999999 5 8")
    [box] = inked(world, area=Rect(0, 0, 10, 10), cell_size=10, grid=False)
    assert (box[0], box[2], (50, 55)) == (0, 100, middle(box))


def test_labels_alone_make_a_picture():
    assert texts(life.read('x = 0, y = 0\n!\n[[ LABEL 500 500 8 "here" ]]')) == ["here"]


def test_a_label_for_another_zoom_shows_unless_it_would_cover_one():
    labels = 'LABEL 0 0 8 "near" LABELZOOMRANGE 1 2 LABEL 0 0 8 "covered" LABEL 0 4 8 "free"'
    assert texts(board(BLOCK, labels)) == ["near", "free"]


def test_each_letter_has_its_own_shape():
    letters = "AЖЯюёłő→\uf8f0"  # The last is in no font.
    shapes = {
        png(board(BLOCK, f'LABEL 0 -1 8 "{it}"'), area=Rect(-1, -2, 3, 3)).tobytes()
        for it in letters
    }
    assert len(shapes) == len(letters)


def test_text_stays_text():
    world = life.read(BLOCK)
    world = replace(world, comments=('[[ LABEL 0 0 8 "</text><a>&amp;\x01\ud800" "<b>\uffff" ]]',))
    assert texts(world) == ["</text><a>&amp; \ufffd", "<b> "]
    assert png(world).size > png(world, notes=False).size


def test_a_label_comes_and_goes_and_fades():
    world = board(BLINKER, 'LABELT 2 7 2 LABEL 1 4 8 "HH"')
    frames = frames_of(
        life.picture(world, "gif", frames=9, area=Rect(-2, -2, 8, 8), grid=False, theme="print")
    )
    darkest = [frame.crop((0, 170, 256, 256)).convert("L").getextrema()[0] for frame in frames]
    assert darkest == pytest.approx([255, 255, 128, 0, 0, 0, 0, 128, 255], abs=16)
    assert [texts(life.advance(world, age)) for age in (1, 2, 7, 8)] == [[], ["HH"], ["HH"], []]


def test_a_label_travels():
    world = board(BLINKER, 'LABELTRACK 1/2 0 LABEL 0 4 8 "H"')
    boxes = inked(world, "gif", frames=4, area=Rect(-2, -2, 8, 8), cell_size=20, grid=False)
    assert [(50 + 10 * age, 130) for age in range(4)] == list(map(middle, boxes))


def test_a_ships_label_stands_still_beside_it():
    world = board(GLIDER, 'LABELTRACK 0.25 0.25 LABEL 1 -2 8 "ship"')
    picture = finish(animation(world, Options(cell_size=7), None))
    assert len(picture.film.times) == 4
    assert len({picture.marks(index)[0].points for index in range(4)}) == 1


@pytest.mark.parametrize(
    ("cells", "script", "frames", "period"),
    [
        (BLINKER, 'LABEL 0 3 8 "stays"', 2, 2),
        (BLINKER, 'LABELT 5 9 0 LABEL 0 3 8 "goes"', 120, None),
        (BLINKER, 'LABELT 5 9 0 LABEL 900 3 8 "far"', 2, 2),
        (BLINKER, 'LABELTRACK 1 0 LABEL 0 3 8 "leaves"', 120, None),
        (GLIDER, 'LABEL 0 3 8 "is left behind"', 120, None),
        (BLINKER, "PASTET 50 PASTE 2o$2o! 9 0", 120, None),
        (BLINKER, "LOOP 6", 6, 6),
        (BLINKER, "LOOP 7", 7, None),
        (BLINKER, "LOOP 5000", 1000, 5000),
        (BLINKER, "LOOP 30 PASTET 9 PASTE 2o$2o! 9 0", 30, None),
        (BLINKER, '"Only a caption"', 2, 2),
    ],
)
def test_a_gif_loops_only_if_its_script_allows(cells, script, frames, period):
    found = film(board(cells, script))
    assert (len(found.times), found.motion and found.motion.period) == (frames, period)


@pytest.mark.parametrize(
    ("script", "frames"),
    [
        ('LABEL 0 0 8 "gun"', 30),
        ('LABELT 0 9 0 LABEL 0 0 8 "gun"', 120),
        ("PASTET 999 PASTE o!", 120),
    ],
)
def test_so_does_a_gif_of_an_area(script, frames):
    world = board(life.write(life.read(GUN)), script)
    assert len(film(world, Rect(0, 0, 36, 5)).times) == frames


def test_a_tour_waits_at_each_stop_for_its_caption_to_be_read():
    long = "A caption that takes rather longer to read than the others"
    world = board(GLIDER, f'"One" PAUSE 1 "Two" T 3 "{long}"')
    data = life.picture(world, "gif", theme="print", cell_size=32)
    with Image.open(io.BytesIO(data)) as image:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    assert delays == [2180, 2180, 100, 100, 2000 + 60 * len(long)]
    assert film(world).captions == ["One", "Two", "Two", "Two", long]
    last = frames_of(data)[-1]
    cells = last.crop((0, 0, last.width, finish(animation(world, Options(), None)).window.height))
    assert shape_in(cells, 32) == shape_of(life.advance(world, 3).pattern)


def test_a_long_tour_hurries_between_stops_and_frames_overrule_it():
    world = board(BLINKER, 'T 1000 "Far" T 1003 "Near"')
    assert film(world).times == [*range(0, 1000, 10), 1000, 1001, 1002, 1003]
    assert (len(film(world, frames=5).times), film(world, frames=5).holds) == (5, ())


def test_a_still_picture_has_the_caption_of_its_stop_below_the_cells():
    world = board(BLOCK, 'T 5 "Five"')
    assert [texts(life.advance(world, age)) for age in (4, 5, 6)] == [[], ["Five"], []]
    look, there = {"area": Rect(-5, 0, 12, 2), "cell_size": 20}, life.advance(world, 5)
    image, cells = png(there, **look), png(world, **look)
    assert image.height > cells.height
    assert image.crop((0, 0, *cells.size)) == cells


def test_a_picture_too_small_for_a_caption_says_so():
    picture = still(board(BLOCK, '"Caption"'), Options(size=40), None)
    assert max(picture.size) <= 40
    assert "too small for the captions" in map(str, picture.notes(is_animated=False))


def test_notes_far_in_time_or_space_do_no_harm():
    world = board(GLIDER, 'LABELTRACK 1 0 LABEL 0 0 8 "gone" ARROW 0 0 3 3 8')
    later = life.advance(world, 2**280)
    assert png(later) == png(later, notes=False)


def test_a_missing_font_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pymupdf_fonts", None)
    pillow_notes._font.cache_clear()
    with pytest.raises(life.LifeError, match="pymupdf-fonts"):
        png(board(BLOCK, 'LABEL 0 0 8 "never drawn before"'))
