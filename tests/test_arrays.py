"""Patterns and worlds, to and from NumPy and in Jupyter."""

import sys
from functools import reduce
from operator import or_

import numpy as np
import pytest

import life
from life import LifeError, Pattern, Rect, World
from tests.pictures.reading import drawn_svg, frames_of

ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int64, ">i2", np.float32, object])
def test_arrays_of_any_type_and_layout_are_read(kind):
    array = np.array(ROWS, dtype=kind)
    assert Pattern.from_array(array) == Pattern.from_array(ROWS) == GLIDER
    assert Pattern.from_array(array.T) == Pattern((y, x) for x, y in GLIDER)


def test_a_world_keeps_the_arrays_shape_and_edges():
    board = np.random.default_rng(1).integers(0, 2, (19, 34))
    assert np.array_equal(World.from_array(board), board)
    rows = board.tolist()
    assert life.advance(World.from_array(board)).to_list() == life.next_board(rows)

    around = sum(np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - board
    wrapped = life.advance(World.from_array(board, wrap=True))
    assert np.array_equal(wrapped, (around == 3) | (around == 2) & (board == 1))


def test_all_states_pass_both_ways():
    states = np.arange(256).reshape(8, 32)
    array = np.asarray(World.from_array(states, rule="B2/S/C256"))
    assert (array.dtype, array.tolist()) == (np.uint8, states.tolist())


def test_a_pattern_gives_its_bounds_or_an_area_as_a_copy():
    far = GLIDER.shift(2**70, -5)
    np.asarray(far)[:] = 0
    assert np.asarray(far).tolist() == far.to_list() == ROWS[:3]
    assert GLIDER.to_list(Rect(2, 1, 2, 3)) == [[1, 0], [1, 0], [0, 0]]
    assert (np.asarray(Pattern()).shape, Pattern().to_list()) == ((0, 0), [])


def test_numpys_integers_serve_as_coordinates_and_counts():
    assert Pattern(np.argwhere(np.array(ROWS).T)) == GLIDER
    many = np.int8(120)
    assert GLIDER.shift(many, many).shift(many, many) == GLIDER.shift(240, 240)
    assert life.advance(life.advance(World(GLIDER), many), many).generation == 240
    assert GLIDER.crop(Rect(*np.array([0, 2, 70, 70]))).population == 3
    assert GLIDER[np.int64(1), np.int64(0)] == 1


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (np.zeros(4), "not 1"),
        ([0, 1], "not 1"),
        (np.zeros((2, 2, 3)), "not 3"),
        ([[0, 1], [1]], "row 2"),
        ([[0, 0.5]], "column 2: 0.5"),
        (np.array([[0], [np.nan]]), "Row 2, column 1: nan"),
        ([[256]], "256 is not a state"),
        ([[-1]], "-1 is not a state"),
        ([["1"]], "'1' is not a state"),
        ([[[1]]], r"\[1\] is not a state"),
        ([[2]], "B3/S23"),
        ([], "without cells"),
    ],
)
def test_a_bad_array_is_refused(rows, cause):
    with pytest.raises(LifeError, match=cause):
        World.from_array(rows)


def test_rows_are_not_taken_for_coordinates():
    with pytest.raises(LifeError, match="from_array"):
        Pattern(ROWS)


def test_a_huge_pattern_is_not_spelt_out():
    with pytest.raises(LifeError, match="cannot be an array"):
        np.asarray(GLIDER | GLIDER.shift(10**6, 10**6))


@pytest.mark.parametrize(
    "shown", [GLIDER, World(GLIDER), Pattern({(0, 0): 9}), GLIDER | GLIDER.shift(2**200, 0)]
)
def test_jupyter_gets_a_small_picture(shown):
    svg, [png] = drawn_svg(shown._repr_svg_()), frames_of(shown._repr_png_())
    assert svg.size == png.size
    assert max(png.size) <= 480
    assert len(svg.getcolors()) == 2
    assert {colour for _, colour in svg.getcolors()} <= {colour for _, colour in png.getcolors()}


def test_a_pattern_or_a_world_is_the_array_that_numpy_sees():
    cells = Pattern({(5, 5): 1, (7, 6): 2})
    assert Pattern.from_array(cells) == Pattern({(0, 0): 1, (2, 1): 2})
    assert World.from_array(cells, rule="/2/3").to_list() == [[1, 0, 0], [0, 0, 2]]
    board = World.from_array([[0, 0, 0], [0, 1, 0]])
    assert World.from_array(board) == board


def test_a_pattern_of_a_patterns_pairs_has_them_all_in_state_1():
    assert Pattern(Pattern({(5, 5): 1, (7, 6): 2})) == Pattern([(5, 5), (7, 6)])


@pytest.mark.parametrize("rows", [{(0, 0), (1, 2)}, {(0, 1): 1}, [{0: 1, 1: 1}], [{0, 1}]])
def test_sets_and_mappings_are_not_taken_for_rows(rows):
    with pytest.raises(LifeError, match=r"Pattern\(cells\)"):
        Pattern.from_array(rows)


R_PENTOMINO = life.read("b2o$2o$bo!").pattern
WITH_A_NUMBER = {
    "generations": lambda n: life.advance(R_PENTOMINO, n),
    "identify": lambda n: life.identify(R_PENTOMINO, generations=n),
    "census": lambda n: life.census(R_PENTOMINO, generations=n),
    "generation": lambda n: life.write(World(generation=n)),
    "cells": lambda n: Pattern({(n, n): n}),
    "cell": lambda n: GLIDER.shift(99, 100)[n, n],
    "shift": lambda n: GLIDER.shift(n, n),
    "rotate": lambda n: GLIDER.rotate(n),
    "crop": lambda n: GLIDER.shift(100, 100).crop(Rect(n, n, n, n)),
    "to_list": lambda n: World(GLIDER).to_list(Rect(0, 0, n, n)),
    "area": lambda n: life.picture(GLIDER, "svg", area=Rect(0, 0, n, n)),
    "size": lambda n: life.picture(GLIDER, size=n),
    "cell_size": lambda n: life.picture(GLIDER, cell_size=n),
    "frames": lambda n: life.picture(GLIDER, "gif", size=16, frames=n),
    "step": lambda n: life.picture(GLIDER, "gif", size=16, frames=3, step=n),
}


@pytest.mark.parametrize("name", WITH_A_NUMBER)
def test_a_whole_number_may_be_of_any_type(name):
    call = WITH_A_NUMBER[name]
    expected = call(100)
    for number in (np.int64(100), np.int8(100), 1e2, np.float32(100)):
        assert call(number) == expected
    if name in ("identify", "census"):  # Theirs is only a limit.
        assert call(100.5) == expected
    else:
        with pytest.raises((TypeError, LifeError), match=r"20\.5"):
            call(20.5)


def test_a_float_too_large_to_be_exact_serves_only_as_a_limit():
    with pytest.raises(TypeError, match="generations must be an int"):
        life.advance(GLIDER, 1e30)
    for most in (1e30, float("inf")):
        assert life.identify(GLIDER, generations=most).period == 4


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int64, ">i2", np.float32, object])
def test_an_array_advances_to_a_new_one_of_its_shape_and_type(kind):
    array = np.array(ROWS, dtype=kind)
    later = life.advance(array)
    assert (type(later), later.dtype) == (np.ndarray, array.dtype)
    assert later.tolist() == life.next_board(ROWS)
    life.advance(array, 0)[:] = 0
    assert array.tolist() == ROWS


def test_lists_advance_to_lists_and_edges_may_wrap():
    assert life.advance(ROWS, 2) == life.next_board(life.next_board(ROWS))
    board = np.pad(ROWS, 2)
    assert np.array_equal(life.advance(board, 20, wrap=True), np.roll(board, (5, 5), (0, 1)))


@pytest.mark.parametrize(
    ("kind", "rule", "expected"),
    [(bool, "/2/3", np.uint8), (np.int8, "/2/3", np.int8), (np.int8, "/2/200", np.uint8)],
)
def test_a_type_that_cannot_hold_the_rules_states_gives_way(kind, rule, expected):
    later = life.advance(np.array([[1, 1], [0, 0]], kind), rule=rule)
    assert (later.dtype, later.tolist()) == (expected, [[2, 2], [1, 1]])


@pytest.mark.parametrize(
    ("given", "options", "error", "cause"),
    [
        (np.zeros(4), {}, LifeError, "not 1"),
        (np.zeros((2, 2, 3)), {}, LifeError, "not 3"),
        (np.zeros((0, 3)), {}, LifeError, "without cells"),
        (np.array([[0.5]]), {}, LifeError, "0.5 is not a state"),
        (np.array([[255]]), {}, LifeError, "255.*B3/S23"),
        ("3o!", {}, TypeError, "life.read"),
        (None, {}, TypeError, "not a NoneType"),
        (GLIDER, {"wrap": True}, TypeError, "are for arrays"),
        (World(GLIDER), {"rule": "HighLife"}, TypeError, "are for arrays"),
    ],
)
def test_what_cannot_be_run_is_refused(given, options, error, cause):
    for call in (life.advance, life.frames):
        with pytest.raises(error, match=cause):
            call(given, 1, **options)


def test_an_array_does_not_advance_in_a_rule_that_needs_its_generation():
    with pytest.raises(LifeError, match="even and odd"):
        life.advance(ROWS, rule="B03/S23")


@pytest.mark.parametrize(
    "world",
    [
        life.read("b2o$2o$bo!"),
        life.read("bo$2bo$3o!", rule="B3/S23:P7,6"),
        life.read("bo$2bo$3o!", rule="B3/S23:T0,6"),
        life.read("2o$bo!", rule="345/2/4"),
        life.read("2o$bo!", rule="B2/S34H"),
        life.read("2o$bo!", rule="B03/S23"),
        life.read("x = 3, y = 1\n3o!\n#C [[ PASTET 7 PASTE 2o$2o! 9 9 ]]"),
        World(GLIDER.shift(2**70, -9), generation=5),
        World(GLIDER | GLIDER.shift(20_000, 0)),
        World(Pattern([(0, 0), (1, 0)])),
    ],
)
def test_frames_show_the_board_or_all_that_the_run_reaches(world):
    run = [life.advance(world, 3 * at) for at in range(8)]
    reached = reduce(or_, (it.pattern for it in run)).bounds
    area = world.topology.rect if world.topology.is_finite else reached
    frames = life.frames(world, 8, step=3)
    assert (frames.dtype, frames.flags.writeable) == (np.uint8, True)
    assert frames.tolist() == [it.to_list(area) for it in run]


def test_frames_of_an_area_and_of_an_array():
    assert life.frames(GLIDER, 2, step=4, area=Rect(1, 2, 3, 1)).tolist() == [
        [[1, 1, 0]],
        [[0, 0, 1]],
    ]
    whole = life.frames(np.array(ROWS, bool), 3, wrap=True)
    assert whole.tolist() == [life.advance(ROWS, at, wrap=True) for at in range(3)]
    part = life.frames(ROWS, 3, wrap=True, area=Rect(1, 0, 2, 3))
    assert np.array_equal(part, whole[:, 0:3, 1:3])
    assert life.frames(Pattern(), 2).shape == (2, 0, 0)


@pytest.mark.parametrize(
    ("count", "options", "cause"),
    [
        (0, {}, "from 1 to"),
        (10**30, {}, "from 1 to"),
        (2, {"step": 0}, "at least 1 generation"),
        (2, {"area": Rect(0, 0, -1, -1)}, "cannot be an array"),
        (3, {"area": Rect(0, 0, 20_000, 10_000)}, r"\(3, 10000, 20000\)"),
        (10_000, {}, "fewer frames"),
        (2, {"step": 10**12}, "smaller area"),
    ],
)
def test_frames_that_cannot_be_made_are_refused(count, options, cause):
    with pytest.raises(LifeError, match=cause):
        life.frames(GLIDER, count, **options)


def test_only_frames_need_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert life.advance(ROWS) == life.next_board(ROWS)
    with pytest.raises(LifeError, match="pip install numpy"):
        life.frames(GLIDER, 2)
