"""Patterns against the plainest model of them: a dict from (x, y) to state."""

import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import LifeError, Pattern, Rect, limits
from life.pattern import highest_state, with_states

# Clusters, so that cells meet each other and the seams of the tree, near and very far.
COORDINATES = st.builds(
    int.__add__, st.sampled_from([0, 0, 0, 64, -(2**64), 2**256]), st.integers(-17, 17)
)
POINTS = st.tuples(COORDINATES, COORDINATES)
MODELS = st.dictionaries(POINTS, st.sampled_from([1, 1, 2, 130, 255]), max_size=15)
FEW = settings(max_examples=30)  # A far cell costs a node on each of 250 levels.


def model_of(pattern):
    return {(x, y): state for x, y, state in pattern.cells()}


@FEW
@given(MODELS, POINTS)
def test_a_pattern_holds_its_cells(model, point):
    pattern = Pattern(model)
    assert model_of(pattern) == model
    assert list(pattern) == sorted(model, key=lambda cell: cell[::-1])
    assert (pattern.population, bool(pattern)) == (len(model), bool(model))
    assert highest_state(pattern) == max(model.values(), default=0)
    for cell in (point, *model):
        assert (pattern[cell], cell in pattern) == (model.get(cell, 0), cell in model)


@FEW
@given(MODELS.filter(bool))
def test_bounds(model):
    xs, ys = zip(*model, strict=True)
    expected = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    assert Pattern(model).bounds == expected


@FEW
@given(MODELS, MODELS, MODELS)
def test_algebra(first, second, shared):
    a, b = first | shared, second | dict.fromkeys(shared, 3)
    only_a = {cell: state for cell, state in a.items() if cell not in b}
    only_b = {cell: state for cell, state in b.items() if cell not in a}
    left, right = Pattern(a), Pattern(b)
    assert model_of(left | right) == a | b
    assert model_of(left & right) == {cell: a[cell] for cell in a.keys() & b.keys()}
    assert model_of(left - right) == only_a
    assert model_of(left ^ right) == only_a | only_b


@FEW
@given(MODELS, POINTS)
def test_shift(model, by):
    moved = Pattern(model).shift(*by)
    assert model_of(moved) == {(x + by[0], y + by[1]): state for (x, y), state in model.items()}
    assert {moved.shift(-by[0], -by[1])} == {Pattern(model)}


@FEW
@given(MODELS, POINTS, POINTS)
def test_crop(model, corner, size):
    keep = Rect(*corner, abs(size[0]), abs(size[1]))
    expected = {cell: state for cell, state in model.items() if keep.holds(*cell)}
    assert Pattern(model).crop(keep) == Pattern(expected)


@pytest.mark.parametrize("cells", [{}, {(0, 0): 1, (40, -3): 200}, {(0, 0): 1, (2**298, 5): 1}])
def test_copies_equal_the_original(cells):
    pattern = Pattern(cells)
    assert pickle.loads(pickle.dumps(pattern)) == copy.deepcopy(pattern) == pattern


def test_state_0_is_no_cell():
    assert Pattern({(1, 1): 0}) == Pattern()
    assert Pattern().bounds is None


def test_changing_states():
    pattern = Pattern({(0, 0): 1, (1, 0): 2, (99, 0): 255})
    assert with_states(pattern, lambda state: state % 2) == Pattern([(0, 0), (99, 0)])


@pytest.mark.parametrize("state", [-1, 256])
def test_impossible_states(state):
    with pytest.raises(LifeError, match="out of range"):
        Pattern({(0, 0): state})


def test_the_plane_ends():
    with pytest.raises(LifeError, match="beyond the plane"):
        Pattern([(0, 0)]).shift(2**limits.PLANE_LEVEL, 0)


@pytest.mark.parametrize(
    ("turn", "move"),
    [
        (Pattern.flip_x, lambda x, y: (-x, y)),
        (Pattern.flip_y, lambda x, y: (x, -y)),
        (Pattern.rotate, lambda x, y: (-y, x)),
        (lambda pattern: pattern.rotate(2), lambda x, y: (-x, -y)),
        (lambda pattern: pattern.rotate(-1), lambda x, y: (y, -x)),
    ],
)
def test_turning_moves_every_cell_about_the_origin(turn, move):
    cells = {(n * n % 97 - 60, n * 7 % 83 - 20): n for n in range(1, 256)} | {(2**70, -5): 1}
    assert turn(Pattern(cells)) == Pattern({move(*at): state for at, state in cells.items()})
