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
