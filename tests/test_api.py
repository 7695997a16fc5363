import gzip
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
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


def test_calls_pass_an_engine_on_and_threads_never_share_one():
    worlds = [life.read("b2o$2o$bo!", rule=rule) for rule in ("B3/S23", "B3/S23:T9")] * 4
    expected = [life.advance(world, 60, engine="python") for world in worlds]
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(lambda world: life.advance(world, 60), worlds)) == expected


@pytest.mark.parametrize("name", ["a.rle", "a.MC", "a.rle.gz"])
def test_what_is_saved_is_read_back(tmp_path, name):
    world = life.read("#N Ракета\nx = 3, y = 3, rule = B36/S23:T9,9\nbo$2bo$3o!")
    life.save(world, str(tmp_path / name))
    assert life.read(tmp_path / name) == world
    if name.endswith(".gz"):
        assert gzip.decompress((tmp_path / name).read_bytes()).decode() == life.write(world)


def test_saving_a_picture_takes_its_options(tmp_path):
    blinker = life.read("3o!").pattern
    life.save(blinker, tmp_path / "a.gif", size=50)
    assert (tmp_path / "a.gif").read_bytes() == life.picture(blinker, "gif", size=50)
    with pytest.raises(TypeError, match="size is an option for pictures"):
        life.save(blinker, tmp_path / "a.rle", size=50)
    with pytest.raises(LifeError, match=r"\.rle, .*\.gif"):
        life.save(blinker, tmp_path / "a.doc")
    assert [file.name for file in tmp_path.iterdir()] == ["a.gif"]


def test_a_rule_comes_as_a_file_or_as_an_object(tmp_path):
    text = "@RULE Idle\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
    (tmp_path / "Idle.rule").write_text(text)
    world = life.read("x = 1, y = 1, rule = Idle\nB!", rule_file=tmp_path)
    assert world == life.read("x = 1, y = 1\nB!", rule=Rule.from_text(text))
    assert world.rule.states == 3


def test_common_slips_are_named():
    with pytest.raises(LifeError, match=r"pathlib\.Path"):
        life.read("patterns/glider.rle")
    with pytest.raises(TypeError, match="from_array"):
        life.census([[0, 1]])
    with pytest.raises(TypeError, match="rule must be a Rule"):
        World(rule="B3/S23")
    with pytest.raises(TypeError, match="not with a World"):
        Pattern() | World()


def test_the_analysis_takes_a_budget_and_gives_public_types():
    r_pentomino = life.read("b2o$2o$bo!").pattern
    found, counted = life.identify(r_pentomino, generations=50), life.census(Pattern([(0, 0)]))
    assert (type(found), found.type, type(counted)) == (life.Identity, "unknown", life.Census)
    assert all(hasattr(life, name) for name in life.__all__)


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


def test_a_string_of_comments_is_not_a_comment_for_each_letter():
    assert World(comments="hello\nthere").comments == ("hello", "there")
    assert World(comments="").comments == ()
    with pytest.raises(TypeError, match="a comment must be a str"):
        World(comments=b"hello")
    with pytest.raises(TypeError, match="name must be a str"):
        World(name=None)


def test_read_points_rows_of_states_to_from_array():
    with pytest.raises(TypeError, match="from_array"):
        life.read([[0, 1], [1, 0]])


def test_saving_warns_of_a_rule_that_the_file_cannot_hold(tmp_path):
    with pytest.warns(life.LifeWarning, match="B36/S23"):
        life.save(life.read("3o!", rule="HighLife"), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "1,1,1\n"
