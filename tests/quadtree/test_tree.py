import weakref

from hypothesis import given
from hypothesis import strategies as st

from life import Pattern, Rect
from life.pattern import pattern_of, tree_of
from life.quadtree import leaves, scan
from life.quadtree.builder import TreeBuilder
from life.quadtree.sheet import Sheet
from life.tasks import finish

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
