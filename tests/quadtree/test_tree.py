import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life import LifeError, Pattern, Rect, limits
from life.browser import collector
from life.pattern import highest_state, pattern_of, tree_of, with_states
from life.quadtree import leaves, nodes, scan, transform
from life.quadtree.builder import TreeBuilder
from life.quadtree.memos import in_slices, resumed
from life.quadtree.sheet import Sheet
from life.render.raster import Viewport, rasterise
from life.tasks import Job, finish

NEAR = st.integers(-40, 40)


@given(st.dictionaries(NEAR, st.tuples(NEAR, st.binary(max_size=70)), max_size=5))
def test_rows_build_the_same_tree_as_cells(rows):
    builder, cells = TreeBuilder(), {}
    for y, (left, states) in rows.items():
        builder.add_row(left, y, states)
        cells |= {(x, y): state for x, state in enumerate(states, left)}
    assert pattern_of(finish(builder.build())) == Pattern(cells)


@given(NEAR, st.lists(st.tuples(st.integers(1, 70), st.integers(1, 255)), max_size=4))
def test_runs_build_the_same_tree_as_cells(left, runs):
    builder, cells = TreeBuilder(), {}
    for y, (length, state) in enumerate(runs):
        builder.add_run(left + y, y, length, state)
        cells |= {(left + y + x, y): state for x in range(length)}
    assert pattern_of(finish(builder.build())) == Pattern(cells)


@given(st.dictionaries(st.tuples(NEAR, NEAR), st.integers(1, 7)))
def test_a_sheet_lays_a_tree_flat_and_back(cells):
    pattern, sheet = Pattern(cells), Sheet(Rect(-40, -40, 81, 81))
    planes = sheet.flatten(tree_of(pattern), 3)
    assert planes[0] == sum(state % 2 << sheet.index(*cell) for cell, state in cells.items())
    assert pattern_of(sheet.tree(planes)) == pattern


def test_the_layout_of_a_leaf():
    assert leaves.cell(3, 2, 0b101) == (1 | 1 << 2048) << 32 * 2 + 3
    assert leaves.states(leaves.cell(3, 2, 200))[32 * 2 + 3] == 200


def test_repeats_are_stored_once():
    pattern = Pattern([(0, 1)])
    for level in range(4, 44):
        pattern |= pattern.shift(2**level, 0)
    assert pattern.population == scan.count_leaves(tree_of(pattern)) == 2**40
    assert len(scan.children_first(tree_of(pattern))) < 50


def test_a_node_dies_with_its_last_user():
    node = weakref.ref(tree_of(Pattern([(12_345, 678)])))
    assert node() is None


def test_a_dead_tree_is_freed_a_few_nodes_at_a_time_and_what_is_left_can_be_used_again():
    cells = [(16 * at + at % 16, at // 16) for at in range(256)]
    gc.collect()
    nodes.sweep(10**9)
    before = nodes.count()
    assert Pattern(cells).population == 256
    assert (made := nodes.count()) > before + 100
    assert not nodes.sweep(10)
    assert nodes.count() == made - 10
    again = Pattern(cells)
    assert nodes.sweep(10**9)
    assert again == Pattern(cells)
    del again
    assert nodes.sweep(10**9)
    assert nodes.count() <= before + 20  # Empty squares are kept.


def test_work_in_slices_resumes_its_tasks_and_gives_what_it_would_in_one_go(all_large):
    steps = []

    def counting():
        for step in range(5):
            steps.append(step)
            yield step / 5
        return 7

    cells = Pattern({(at * 9, at * at % 50): 1 + at % 6 for at in range(60)})

    def work():
        moved = cells.shift(resumed("seven", counting), 3)
        return moved, highest_state(moved), with_states(moved, lambda state: state % 2)

    job = Job(in_slices(work))
    slices = sum(1 for _ in iter(lambda: job.work(0), True))
    assert steps == [0, 1, 2, 3, 4]
    assert slices > 20
    assert job.result == work()
    assert job.result[1] == 6


def test_memos_are_freed_in_slices_that_leave_the_progress_where_it_was(monkeypatch):
    cells = Pattern((at * 9, at * at % 500) for at in range(900))
    at_once = list(in_slices(lambda: cells.shift(3, 1), nodes=10**6))
    monkeypatch.setattr("life.tasks._FREED_AT_A_TIME", 10)
    marks = list(in_slices(lambda: cells.shift(3, 1), nodes=10**6))
    assert len(marks) > len(at_once) + 20
    assert set(marks) == set(at_once)


def test_work_in_slices_does_not_break_off_another_threads(all_large):
    cells = Pattern((at * 9, at * at % 50) for at in range(60))
    with ThreadPoolExecutor(1) as thread:
        job = Job(in_slices(lambda: thread.submit(cells.shift, 3, 1).result()))
        assert job.work(0)
    assert job.result == cells.shift(3, 1)


@pytest.mark.parametrize("states", [[1], [2, 3], [3, 2, 4], [4, 7, 5], [128, 255, 129], [6, 1]])
def test_the_highest_state_is_found_in_whichever_leaf_it_is(states):
    cells = Pattern({(40 * at, 0): state for at, state in enumerate(states)})
    assert highest_state(cells) == max(states)


def test_the_collector_of_cycles_rests_only_while_there_are_many_nodes(monkeypatch):
    gc.collect()
    nodes.sweep(10**9)
    monkeypatch.setattr(collector, "_MANY_NODES", nodes.count() + 200)
    monkeypatch.setattr(collector, "_SWEPT_AT_A_TIME", 50)
    try:
        large = Pattern((16 * at + at % 16, at // 16) for at in range(256))
        assert (collector.tidy(), gc.isenabled()) == (True, False)
        del large
        assert sum(1 for _ in iter(collector.tidy, True)) > 4
        assert gc.isenabled()
    finally:
        gc.enable()


@pytest.mark.parametrize(("columns", "rows"), [(0, 0), (3, 0), (0, 3)])
def test_a_view_without_pixels_has_an_empty_picture(columns, rows):
    assert rasterise(tree_of(Pattern([(5, 5)])), Viewport(4, 4, columns, rows, 0)) == b""


BY_A_SEAM = st.builds(lambda block, at: 4096 * block + at, st.integers(-3, 3), NEAR)


@given(
    st.dictionaries(
        BY_A_SEAM, st.tuples(BY_A_SEAM, st.sampled_from([1, 16, 70, 9000])), min_size=5, max_size=9
    )
)
def test_rows_and_runs_cross_the_builders_blocks(rows):
    by_rows, by_runs, expected = TreeBuilder(), TreeBuilder(), Pattern()
    for y, (x, length) in rows.items():
        by_rows.add_row(x, y, b"\3" * length)
        by_runs.add_run(x, y, length, 3)
        expected |= pattern_of(transform.solid(Rect(x, y, length, 1), 3))
    assert pattern_of(finish(by_rows.build())) == expected
    assert pattern_of(finish(by_runs.build())) == expected


def test_branches_are_counted_exactly_before_any_node_is_made(monkeypatch):
    cells = [(3000 * at, 1 + 700 * at) for at in range(9)]
    branches = sum(len({(x >> level, y - 1 >> level) for x, y in cells}) for level in range(5, 14))

    def build(limit):
        monkeypatch.setattr(limits, "TREE_NODES", limit)
        builder = TreeBuilder()
        for cell in cells:
            builder.add_cell(*cell)
        return finish(builder.build())

    assert set(pattern_of(build(branches))) == set(cells)
    monkeypatch.delattr("life.quadtree.builder.leaf")
    with pytest.raises(LifeError) as refusal:
        build(branches - 1)
    assert refusal.value.message.key == "error.limit.scattered"
