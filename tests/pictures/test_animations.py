import io
from dataclasses import replace

import pytest
from PIL import Image

import life
from life import Rect, Topology
from life.pictures.options import Options
from life.pictures.picture import animation
from life.tasks import finish
from tests.app.samples import GUN
from tests.pictures.reading import dark_box, dark_cells, frames_of, shape_in, shape_of

GLIDER = life.read("bo$2bo$3o!")
PENTADECATHLON = "2bo4bo$2ob4ob2o$2bo4bo!"


def gif(world, **options):
    return frames_of(life.picture(world, "gif", **{"theme": "print", "cell_size": 8} | options))


def later(world, generations):
    return life.advance(world, generations, engine="python")


@pytest.mark.parametrize(
    ("text", "period"),
    [("3o!", 2), (PENTADECATHLON, 15), ("bo$2bo$3o!", 4), ("bo2bo$o$o3bo$4o!", 4), ("2o$2o!", 1)],
)
def test_a_gif_has_each_phase_of_one_period(text, period):
    world = life.read(text)
    phases = [shape_of(later(world, age).pattern) for age in range(period)]
    assert [shape_in(frame, 8) for frame in gif(world)] == phases


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "3o$o$bo!",
        "#rle=2A$2B!&rule=B2/S/C3",
        "#rle=3o!&rule=LifeHistory",
        "#rle=.O$2.O$3O!&rule=LifeSuper",
        "#rle=bo$2bo$3o!&rule=B3/S23:T6,9",
        "#rle=2o!&rule=B2/S34H",
    ],
)
def test_the_frame_after_the_last_would_be_the_first(text):
    picture = finish(animation(life.read(text), Options(cell_size=10), None))
    world, times, motion = picture.film[:3]
    found = life.identify(world)
    assert motion.period == len(times) == (found.lap or found.period)
    assert (motion.dx, motion.dy) == ((0, 0) if found.lap else (found.dx, found.dy))
    assert finish(picture.pixels(len(times))) == finish(picture.pixels(0))


def test_labels_that_change_by_themselves_are_not_taken_for_a_still_life():
    world = life.read("x = 0, y = 0, rule = LifeSuper\n2A2.RT$2A2.V!")
    picture = finish(animation(world, Options(cell_size=10), None))
    assert len({bytes(finish(picture.pixels(at))) for at in range(len(picture.film.times))}) == 3


def test_the_grid_glides_evenly_past_a_spaceship_and_on_into_the_next_loop():
    def first_line(frame):
        return next(x for x in range(8) if frame.getpixel((x, 1)) != (255, 255, 255))

    assert [first_line(frame) for frame in gif(GLIDER)] == [0, 6, 4, 2]


def test_an_area_drawn_tightly_round_one_phase_grows_to_hold_the_others():
    blinker = life.read("3o!")
    frames = gif(blinker, area=blinker.pattern.bounds)
    assert [dark_box(frame) for frame in frames] == [(1, 9, 24, 16), (9, 1, 16, 24)]


def test_a_gun_loops_in_an_area_that_its_gliders_have_reached_the_end_of():
    gun = life.read(GUN)
    area = gun.pattern.bounds.grown(4)
    assert len(gif(gun, area=area)) == 120
    frames = gif(later(gun, 90), area=area)
    seen = [later(gun, 90 + age).pattern.crop(area).shift(-area.x, -area.y) for age in range(31)]
    assert [dark_cells(frame, 8) for frame in (*frames, frames[0])] == list(map(set, seen))


def test_anything_else_is_shown_with_room_for_all_that_it_does():
    world = life.read("b2o$2o$bo!")
    shapes = [shape_in(frame, 8) for frame in gif(world, frames=12, step=9)]
    assert shapes == [shape_of(later(world, 9 * index).pattern) for index in range(12)]


def test_a_step_keeps_the_loop_whole():
    world = life.read(PENTADECATHLON)
    assert [len(gif(world, step=step)) for step in (2, 3, 15)] == [15, 5, 1]


def test_a_very_long_period_is_sampled_evenly():
    world = replace(GLIDER, topology=Topology("T30,31"))
    film = finish(animation(world, Options(), None)).film
    assert (film.motion.period, len(film.times), film.times[500]) == (3720, 1000, 1860)


@pytest.mark.parametrize("text", ["b!", "o!"])
def test_a_pattern_that_is_gone_still_makes_a_gif(text):
    assert dark_box(gif(life.read(text))[-1]) is None


def test_a_gif_repeats_for_ever_at_the_chosen_speed():
    with Image.open(io.BytesIO(life.picture(GLIDER, "gif", fps=4))) as image:
        assert (image.format, image.info["loop"], image.info["duration"]) == ("GIF", 0, 250)


def test_an_area_of_a_gif_stays_where_it_is():
    frames = gif(GLIDER, area=Rect(0, 0, 6, 6), frames=5)
    assert dark_cells(frames[4], 8) == set(GLIDER.pattern.shift(1, 1))


def test_closing_a_picture_does_not_lend_out_an_engine_that_is_drawing():
    picture = finish(animation(life.read("b2o$2o$bo!"), Options(frames=3, step=50), None))
    expected = finish(picture.pixels(100))
    drawing = picture.pixels(100)
    finish(picture.pixels(50))
    next(drawing)
    picture.close()
    life.advance(GLIDER, 1000)
    assert finish(drawing) == expected
