"""Strokes, Reset and undo."""

import pytest

import life
from life import limits
from tests.app.samples import board


def cells(page):
    return set(life.read(page.call("files.export", format="mc")["text"]).pattern)


def draw(page, stroke, path, toggle=False):
    page.call("edit.draw", stroke=stroke, path=path, state=1, toggle=toggle)


def step(page, gesture=None):
    page.call("time.advance", generations="1", gesture=gesture)


def undo_all(page):
    steps = 0
    while page.status["canUndo"]:
        page.call("time.undo")
        steps += 1
    return steps


@pytest.fixture
def empty(page):
    page.load(board("Life"), first=True)
    return page


def test_a_stroke_has_no_gaps_and_is_undone_whole(empty):
    draw(empty, 1, [(0, 0), (40, 13)], toggle=True)
    draw(empty, 1, [(40, 13), (40, 20)], toggle=True)
    assert {x for x, _ in cells(empty)} == set(range(41))
    assert {y for _, y in cells(empty)} == set(range(21))
    assert (undo_all(empty), cells(empty)) == (1, set())


def test_a_stroke_that_starts_on_a_live_cell_erases(empty):
    draw(empty, 1, [(0, 0), (3, 0)], toggle=True)
    draw(empty, 2, [(2, 0), (9, 0)], toggle=True)
    assert cells(empty) == {(0, 0), (1, 0)}


def test_a_step_in_mid_stroke_does_not_turn_the_pen_into_an_eraser(empty):
    draw(empty, 1, [(0, 0), (1, 0), (1, 1), (0, 1)], toggle=True)
    step(empty)
    draw(empty, 1, [(0, 1), (0, 3)], toggle=True)
    assert {(0, 1), (0, 2), (0, 3)} <= cells(empty)


def test_a_stroke_stays_on_the_board(page):
    page.load(board("Life:P3,3"), first=True)
    draw(page, 1, [(5, 5), (9, 9)])
    assert not page.status["canUndo"]
    draw(page, 2, [(-9, 0), (9, 0)])
    assert cells(page) == {(-1, 0), (0, 0), (1, 0)}


@pytest.mark.parametrize(
    ("end", "state", "key"), [(limits.STROKE_CELLS + 1, 1, "limit.stroke"), (1, 2, "state.range")]
)
def test_an_impossible_stroke_is_refused(empty, end, state, key):
    refusal = empty.refusal(
        "edit.draw", stroke=1, path=[(0, 0), (end, 0)], state=state, toggle=False
    )
    assert (refusal, cells(empty)) == (f"error.{key}", set())


def test_a_retracted_stroke_leaves_even_redo_as_it_was(empty):
    draw(empty, 1, [(1, 1)])
    empty.call("time.undo")
    draw(empty, 2, [(2, 2)])
    empty.call("edit.retract", stroke=2)
    assert not cells(empty)
    empty.call("time.redo")
    assert cells(empty) == {(1, 1)}


def test_reset_keeps_only_what_was_drawn_before_the_first_step(empty):
    draw(empty, 1, [(0, 0), (2, 0)])
    step(empty)
    draw(empty, 2, [(9, 9)])
    empty.call("time.reset")
    assert (empty.counts()[0], cells(empty)) == (0, {(0, 0), (1, 0), (2, 0)})


def test_reset_returns_to_the_generation_that_a_file_gave(page):
    page.load("#CXRLE Pos=0,0 Gen=50\nx = 3, y = 1\n3o!")
    step(page)
    page.call("time.reset")
    assert page.counts()[0] == 50


def test_a_change_that_changes_nothing_is_no_step_of_undo(empty):
    empty.call("time.reset")
    empty.call("edit.clear")
    empty.call("edit.rename", name="")
    assert not empty.status["canUndo"]


def test_the_oldest_changes_are_forgotten(empty):
    for stroke in range(limits.UNDO_STEPS + 5):
        draw(empty, stroke, [(stroke, 0)])
    undo_all(empty)
    assert len(cells(empty)) == 5


def test_a_held_key_is_one_step_of_undo(empty):
    draw(empty, 1, [(0, 0), (2, 0)])
    for _ in range(30):
        step(empty, gesture=2)
    assert (empty.counts()[0], undo_all(empty)) == (30, 2)


def test_no_number_of_steps_pushes_an_edit_out_of_undo(empty):
    draw(empty, 1, [(0, 0), (2, 0)])
    for _ in range(limits.UNDO_STEPS + 50):
        step(empty)
    empty.call("time.undo")
    assert empty.counts()[0] == limits.UNDO_STEPS + 49
    assert (undo_all(empty), cells(empty)) == (limits.UNDO_STEPS - 1, set())
