"""Strokes, Reset and the history."""

import pytest

import life
from life import limits
from life.app.ops import edit
from life.app.workspace import Workspace
from tests.app.samples import board


def opened(text):
    workspace = Workspace()
    workspace.begin(life.read(text))
    return workspace


def cells(workspace):
    return {(x, y) for x, y, _ in workspace.engine.snapshot().pattern.cells()}


def draw(workspace, stroke, path, state, toggle):
    ops = vars(workspace).setdefault("drawing", edit.Ops(workspace, None))
    ops.draw(stroke, path, state, toggle)


def step(workspace):
    workspace.checkpoint()
    workspace.engine.advance(1)


@pytest.fixture
def empty():
    return opened(board("Life"))


def test_a_stroke_has_no_gaps_and_is_undone_whole(empty):
    draw(empty, 1, [(0, 0), (40, 13)], 1, toggle=True)
    draw(empty, 1, [(40, 13), (40, 20)], 1, toggle=True)
    assert {x for x, _ in cells(empty)} == set(range(41))
    assert {y for _, y in cells(empty)} == set(range(21))
    empty.undo()
    assert not cells(empty)
    assert not empty.history.can_undo


def test_a_stroke_that_starts_on_a_live_cell_erases(empty):
    draw(empty, 1, [(0, 0), (3, 0)], 1, toggle=True)
    draw(empty, 2, [(2, 0), (9, 0)], 1, toggle=True)
    assert cells(empty) == {(0, 0), (1, 0)}


def test_a_step_in_mid_stroke_does_not_turn_the_pen_into_an_eraser(empty):
    draw(empty, 1, [(0, 0), (1, 0), (1, 1), (0, 1)], 1, toggle=True)
    step(empty)
    draw(empty, 1, [(0, 1), (0, 3)], 1, toggle=True)
    assert {(0, 1), (0, 2), (0, 3)} <= cells(empty)


def test_a_stroke_stays_on_the_board():
    workspace = opened(board("Life:P3,3"))
    draw(workspace, 1, [(5, 5), (9, 9)], 1, toggle=False)
    assert not workspace.history.can_undo
    draw(workspace, 2, [(-9, 0), (9, 0)], 1, toggle=False)
    assert cells(workspace) == {(-1, 0), (0, 0), (1, 0)}


@pytest.mark.parametrize(
    ("end", "state", "cause"), [(limits.STROKE_CELLS + 1, 1, "longer"), (1, 2, "out of range")]
)
def test_an_impossible_stroke_is_refused(empty, end, state, cause):
    with pytest.raises(life.LifeError, match=cause):
        draw(empty, 1, [(0, 0), (end, 0)], state, toggle=False)
    assert not cells(empty)


def test_a_retracted_stroke_leaves_even_redo_as_it_was(empty):
    draw(empty, 1, [(1, 1)], 1, toggle=False)
    empty.undo()
    draw(empty, 2, [(2, 2)], 1, toggle=False)
    empty.retract(("stroke", 2))
    assert not cells(empty)
    empty.redo()
    assert cells(empty) == {(1, 1)}


def test_reset_keeps_only_what_was_drawn_before_the_first_step(empty):
    draw(empty, 1, [(0, 0), (2, 0)], 1, toggle=False)
    step(empty)
    draw(empty, 2, [(9, 9)], 1, toggle=False)
    empty.reset()
    assert (empty.engine.generation, cells(empty)) == (0, {(0, 0), (1, 0), (2, 0)})


def test_reset_returns_to_the_generation_that_a_file_gave():
    workspace = opened("#CXRLE Pos=0,0 Gen=50\nx = 3, y = 1\n3o!")
    step(workspace)
    workspace.reset()
    assert workspace.engine.generation == 50


def test_a_change_that_changes_nothing_is_no_step_of_undo(empty):
    empty.reset()
    empty.open(empty.loaded)
    assert not empty.history.can_undo


def test_the_oldest_changes_are_forgotten(empty):
    for stroke in range(limits.UNDO_STEPS + 5):
        draw(empty, stroke, [(stroke, 0)], 1, toggle=False)
    while empty.history.can_undo:
        empty.undo()
    assert len(cells(empty)) == 5
