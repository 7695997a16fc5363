from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from life import Pattern, Rect
from life.pattern import tree_of
from life.render.raster import rasterise, viewport_over

near = st.integers(-90, 90)


@given(
    st.dictionaries(st.tuples(near, near), st.integers(1, 255), max_size=60),
    st.builds(Rect, near, near, st.integers(1, 150), st.integers(1, 150)),
    st.integers(0, 8),
)
def test_a_pixel_is_a_state_or_how_full_its_square_is(cells, area, shrink):
    view = viewport_over(area, shrink)
    assert view.rect.covers(area)
    totals = Counter()
    for (x, y), state in cells.items():
        totals[x - view.x >> shrink, y - view.y >> shrink] += 1 if shrink else state
    expected = [totals[x, y] for y in range(view.rows) for x in range(view.columns)]
    if shrink:
        expected = [-(-255 * count // 4**shrink) for count in expected]
    assert list(rasterise(tree_of(Pattern(cells)), view)) == expected


def test_a_lone_cell_shows_from_any_distance():
    view = viewport_over(Rect(-(2**205), -(2**205), 2**206, 2**206), 200)
    assert sorted(filter(None, rasterise(tree_of(Pattern([(5, 5)])), view))) == [1]
