"""Patterns and worlds, to and from NumPy and in Jupyter."""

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
