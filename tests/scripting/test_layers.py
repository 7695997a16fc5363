"""Golly's layer commands, with the order and the settings that Golly's own give."""

import pytest

from life import limits

GLIDER = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]


def names(g):
    return "".join(g.getname(at) for at in range(g.numlayers()))


@pytest.fixture
def abc(g):
    g.setname("a")
    for name in "bc":
        g.addlayer()
        g.setname(name)
    return g


def test_a_new_layer_is_empty_and_follows_the_current_one_with_its_rule_and_view(abc):
    abc.setlayer(0)
    abc.setrule("B36/S23:T20,20")
    abc.putcells(GLIDER)
    abc.setmag(3)
    abc.setstep(2)
    assert (abc.addlayer(), abc.getlayer(), names(abc)) == (1, 1, "auntitledbc")
    assert (abc.empty(), abc.getrule(), abc.getmag(), abc.getstep()) == (
        True,
        "B36/S23:T20,20",
        3,
        0,
    )
    abc.setmag(1)
    abc.setlayer(0)
    assert (abc.getpop(), abc.getmag(), abc.getstep()) == ("5", 3, 2)


@pytest.mark.parametrize(("deleted", "left", "current"), [(0, "bc", 0), (1, "ac", 0), (2, "ab", 1)])
def test_deleting_goes_to_the_layer_before(abc, deleted, left, current):
    abc.setlayer(deleted)
    abc.dellayer()
    assert (names(abc), abc.getlayer()) == (left, current)


@pytest.mark.parametrize(
    ("move", "order", "current"), [((0, 1), "bac", 1), ((2, 0), "cab", 0), ((1, 1), "abc", 2)]
)
def test_a_moved_layer_becomes_the_current_one(abc, move, order, current):
    abc.movelayer(*move)
    assert (names(abc), abc.getlayer()) == (order, current)


def test_a_duplicate_goes_its_own_way_and_resets_to_the_same_start(g):
    g.putcells(GLIDER)
    g.run(4)
    g.select([0, 0, 9, 9])
    g.duplicate()
    g.run(4)
    assert (g.getgen(), g.getselrect()) == ("8", [0, 0, 9, 9])
    g.reset()
    assert g.getcells(g.getrect()) == GLIDER
    g.setlayer(0)
    assert (g.getgen(), g.getrect()) == ("4", [1, 1, 3, 3])


def test_a_clone_shares_the_cells_but_not_the_view_or_the_name(g):
    g.setname("a")
    g.putcells(GLIDER)
    g.clone()
    g.setname("b")
    g.setmag(4)
    g.run(4)
    g.setlayer(0)
    assert (g.getgen(), g.getmag(), names(g)) == ("4", 0, "ab")
    g.dellayer()
    assert (g.getrect(), names(g)) == ([1, 1, 3, 3], "b")


def test_what_cannot_be_done_fails_by_name(g):
    for command, *arguments in [
        ("dellayer",),
        ("setlayer", 1),
        ("getname", -1),
        ("movelayer", 0, 1),
    ]:
        with pytest.raises(RuntimeError, match=f"golly.{command}"):
            getattr(g, command)(*arguments)
    while g.numlayers() < g.maxlayers():
        g.addlayer()
    for command in g.addlayer, g.clone, g.duplicate:
        with pytest.raises(RuntimeError, match=f"At most {limits.OPEN_BOARDS} boards"):
            command()
