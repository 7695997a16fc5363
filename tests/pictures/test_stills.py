import random
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import life
from life import LifeError, Pattern, Rect, Rule, Topology, World
from life.pictures.colours import THEMES
from tests.pictures.reading import dark_box, dark_cells, drawn_svg, frames_of, shape_in, shape_of

GLIDER = life.read("bo$2bo$3o!")
BLACK, WHITE, GREY = (0, 0, 0), (255, 255, 255), (200, 200, 200)
either_format = pytest.mark.parametrize("form", ["png", "svg"])


def drawn(world, form="png", **options):
    data = life.picture(world, form, **{"theme": "print"} | options)
    return frames_of(data)[0] if form == "png" else drawn_svg(data)


def scattered(width, height):
    chance = random.Random(width)
    return Pattern((x, y) for x in range(width) for y in range(height) if chance.random() < 0.4)


@either_format
@pytest.mark.parametrize("corner", [0, -17, 2**80 + 3])
@pytest.mark.parametrize("side", [3, 5, 40])
def test_a_picture_of_an_area_has_exactly_its_cells(form, corner, side):
    cells = scattered(37, 21)
    area = Rect(corner + 2, corner + 1, 30, 19)
    image = drawn(cells.shift(corner, corner), form, area=area, cell_size=side)
    assert image.size == (30 * side + (side >= 5), 19 * side + (side >= 5))
    assert dark_cells(image, side) == set(cells.shift(-2, -1).crop(Rect(0, 0, 30, 19)))


def test_a_pattern_wider_than_the_usual_size_keeps_a_pixel_for_each_cell():
    cells = scattered(1500, 9)
    assert shape_in(drawn(cells), 1) == shape_of(cells)


def test_the_whole_pattern_has_a_margin_and_a_grid_that_can_be_left_out():
    image = drawn(GLIDER)
    assert (image.size, dark_box(image)) == ((161, 161), (33, 33, 128, 128))
    assert shape_in(image, 32) == shape_of(GLIDER.pattern)
    assert {colour for _, colour in image.getcolors()} == {BLACK, WHITE, GREY}
    plain = sorted(drawn(GLIDER, grid=False).getcolors())
    assert plain == [(5 * 32 * 32, BLACK), (20 * 32 * 32, WHITE)]


@pytest.mark.parametrize("size", [16, 99, 500])
@pytest.mark.parametrize("text", ["o!", "70o3$o!", "o5000bo!", "#rle=9o$o!&rule=B2/S34H", "b!"])
def test_the_size_is_never_exceeded_and_never_far_off(text, size):
    assert size / 2 - 4 <= max(drawn(life.read(text), size=size).size) <= size


@either_format
def test_a_small_board_is_shown_whole_and_what_lies_off_it_is_marked(form):
    world = life.read("[[0,1,0],[0,0,0]]")
    assert dark_cells(image := drawn(world, form, cell_size=10), 10) == {(1, 0)}
    assert image.size == (31, 21)
    wider = drawn(world, form, area=world.topology.rect.grown(1), cell_size=10)
    assert [wider.getpixel((x, 15)) for x in range(5, 50, 10)] == [GREY, WHITE, BLACK, WHITE, GREY]


def test_a_pattern_is_not_lost_on_a_huge_board():
    assert drawn(replace(GLIDER, topology=Topology("T100000"))) == drawn(GLIDER)


@either_format
def test_far_apart_gliders_show_where_they_are(form):
    image = drawn(GLIDER.pattern | GLIDER.pattern.shift(2**100, 2**99), form, size=600)
    lit = image.convert("L").point(lambda grey: 255 * (grey < 128))
    left, top, right, bottom = lit.getbbox()
    assert lit.histogram()[255] >= 2 * 16
    assert (right - left) / (bottom - top) == pytest.approx(2, abs=0.1)


def test_fuller_places_are_darker_from_afar():
    thin = Pattern((x, y) for x in range(0, 128, 8) for y in range(0, 128, 8))
    full = Pattern.from_array([[1] * 128] * 128).shift(128, 0)
    image = drawn(thin | full, area=Rect(0, 1, 256, 120), size=32)
    assert image.getpixel((24, 8)) == BLACK < image.getpixel((8, 8)) < (128, 128, 128)


@either_format
@pytest.mark.parametrize(("side", "pitch", "tip"), [(4, 4, 0), (20, 17, 6)])
def test_hexagonal_rows_sit_half_a_cell_left_of_those_above(form, side, pitch, tip):
    cells = scattered(12, 9) | Pattern([(0, 0), (0, 8)])
    image = drawn(World(cells, Rule("B2/S34H")), form, cell_size=side, grid=False)
    left, top, _, _ = dark_box(image)

    def is_black(x, y):
        point = left + (2 * x + 9 - y) * side // 2, top + y * pitch + (pitch + tip) // 2
        return point[0] < image.width and image.getpixel(point) == BLACK

    assert {(x, y) for x in range(12) for y in range(9) if is_black(x, y)} == set(cells)


def test_hexagons_leave_no_gaps():
    full = World(Pattern.from_array([[1] * 40] * 20).shift(-20, -10), Rule("B2/S34H"))
    for side in range(2, 30):
        image = drawn(full, area=Rect(0, 0, 3, 3), cell_size=side, grid=False)
        assert [colour for _, colour in image.getcolors()] == [BLACK]


@either_format
@pytest.mark.parametrize("rule", ["B2/S/C9", "LifeHistory", "WireWorld"])
def test_each_state_has_a_colour_of_its_own(form, rule):
    states = Rule(rule).states
    world = World(Pattern.from_array([range(states)]), Rule(rule))
    image = drawn(world, form, area=Rect(0, 0, states, 1), cell_size=6, theme="dark")
    assert len({image.getpixel((6 * x + 3, 3)) for x in range(states)}) == states


def test_the_last_of_256_states_is_not_taken_for_the_grid():
    world = World(Pattern({(0, 0): 255}), Rule("B2/S/C256"))
    image = drawn(world, area=Rect(0, 0, 1, 1), cell_size=6, theme="dark")
    assert [bytes(image.getpixel((at, at))).hex() for at in (0, 3)] == ["0d1117", "4b3a8c"]


@either_format
def test_a_rule_file_keeps_its_colours(form):
    table = "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
    rule = Rule.from_text(f"@RULE Paint\n{table}@COLORS\n1 200 10 20\n2 5 90 250\n")
    image = drawn(World(Pattern.from_array([[1, 2]]), rule), form, cell_size=10, theme="dark")
    assert [image.getpixel((x, 15)) for x in (15, 25)] == [(200, 10, 20), (5, 90, 250)]


def test_the_themes_are_the_pages():
    css = (Path(life.__file__).parents[1] / "static/css/base.css").read_text("utf-8")
    for name, light in THEMES["light"]._asdict().items():
        found = re.search(rf"--{name.replace('_', '-')}: light-dark\(#(\w+), #(\w+)\)", css)
        assert found.groups() == (light, getattr(THEMES["dark"], name))


def test_a_name_stays_text_in_svg():
    world = replace(GLIDER, name='</title><script>alert("&")</script>\x01')
    root = ElementTree.fromstring(life.picture(world, "svg"))
    assert root.find("{*}title").text == world.name[:-1] + " "
    assert root.find(".//{*}script") is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"format": "jpeg"}, "not a picture format"),
        ({"size": 0}, "size"),
        ({"size": 100, "cell_size": 4}, "not both"),
        ({"cell_size": 2.5}, "whole number"),
        ({"cell_size": 1000, "area": Rect(0, 0, 9, 1)}, "9001 × 1001"),
        ({"theme": "pink"}, "no theme"),
        ({"area": Rect(0, 0, 0, 5)}, "not an area"),
        ({"format": "gif", "fps": float("nan")}, "frames a second"),
        ({"format": "gif", "step": 0}, "Generations a frame"),
        ({"format": "gif", "frames": 1001}, "1000"),
        ({"format": "gif", "frames": 50, "size": 8000}, "too much for one GIF"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(LifeError, match=cause):
        life.picture(GLIDER, **options)
