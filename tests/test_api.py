import pickle
import re
from itertools import pairwise
from pathlib import Path

import pytest

import life
from life import LifeError, Pattern, Rect, Rule, Topology, World
from life.geometry import line


def test_advancing_keeps_all_but_the_cells_and_generation():
    world = life.read("#N Blinker\n#C p2\n#CXRLE Pos=-1,0 Gen=7\nx = 3, y = 1, rule = Life:T8\n3o!")
    upright = Pattern([(0, -1), (0, 0), (0, 1)])
    expected = World(upright, Rule(), Topology("T8"), 8, "Blinker", ("p2",))
    assert life.advance(world, engine="python") == expected
    assert life.advance(world, 0, engine="python") == world
    assert pickle.loads(pickle.dumps(world)) == world


def test_time_does_not_run_backwards():
    with pytest.raises(LifeError, match="negative"):
        life.advance(World(), -1)


def test_names_and_comments_take_a_form_that_files_can_hold():
    world = World(name=" a\nb\0 ", comments=("c \r\nd", "", "\ud800"))
    assert (world.name, world.comments) == ("a b\ufffd", ("c", "d", "", "\ufffd"))


def test_an_error_survives_pickling():
    error = LifeError("rule.unknown", rule="Odd")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_the_docs_list_the_public_names():
    page = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    assert set(life.__all__) <= set(re.findall(r"^\| `(\w+)", page, re.MULTILINE))


def test_rectangles():
    assert Rect(0, 0, 4, 3).overlap(Rect(2, -1, 9, 2)) == Rect(2, 0, 2, 1)
    assert Rect(0, 0, 4, 3).overlap(Rect(4, 0, 1, 1)).area == 0
    assert Rect(0, 0, 1, 1).grown(1).covers(Rect(-1, -1, 3, 3))


@pytest.mark.parametrize("end", [(0, 0), (9, 2), (-3, 11), (-7, -7)])
def test_a_line_has_no_gaps(end):
    cells = list(line((0, 0), end))
    assert (cells[0], cells[-1]) == ((0, 0), end)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells))
