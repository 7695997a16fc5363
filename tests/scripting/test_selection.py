import pytest


def rows(g, x, y, width, height):
    return " ".join(
        "".join(str(g.getcell(column, row)) for column in range(x, x + width))
        for row in range(y, y + height)
    )


def test_clear_and_shrink(g):
    g.putcells(g.parse("obo$2bo"))
    g.select([1, -5, 9, 9])
    g.shrink()
    assert g.getselrect() == [2, 0, 1, 2]
    g.clear(1)
    assert g.getrect() == [2, 0, 1, 2]
    g.clear(0)
    g.shrink()
    assert (g.empty(), g.getselrect()) == (True, [2, 0, 1, 2])
    g.shrink(True)
    assert g.getselrect() == []


def test_flips_stay_inside_the_selection(g):
    g.setrule("/2/4")
    g.putcells(g.parse("AB.C$C"), -7, 3)
    g.select([-7, 3, 3, 2])
    g.flip(0)
    assert rows(g, -7, 3, 4, 2) == "0213 0030"
    g.flip(1)
    assert rows(g, -7, 3, 4, 2) == "0033 0210"


@pytest.mark.parametrize(("direction", "turned"), [(0, "31 02 00 00"), (1, "00 00 20 13")])
def test_rotation_turns_the_selection_and_replaces_what_it_covers(g, direction, turned):
    g.setrule("/2/4")
    g.putcells(g.parse("AB$C$.2A"), 10, 20)
    g.select([10, 20, 4, 2])
    g.rotate(direction)
    assert g.getselrect() == [11, 19, 2, 4]
    assert (rows(g, 11, 19, 2, 4), g.getpop()) == (turned, "3")
    g.rotate(1 - direction)
    assert (g.getselrect(), rows(g, 10, 20, 4, 2)) == ([10, 20, 4, 2], "1200 3000")


def test_randfill_replaces_the_selection_at_the_given_density(g):
    g.setcell(-1, 0, 1)
    g.select([0, 0, 200, 100])
    g.randfill(100)
    assert g.getpop() == "20001"
    g.randfill(10)
    assert 1600 < int(g.getpop()) < 2400
    g.clear(0)
    assert g.getrect() == [-1, 0, 1, 1]


def test_the_clipboard_keeps_empty_margins(g):
    g.putcells(g.parse("bo$o$2bo"), 100, 100)
    g.select([98, 99, 7, 6])
    g.cut()
    assert g.empty()
    assert g.getclipstr() == "x = 7, y = 6, rule = B3/S23\n$3bo$2bo$4bo!\n"
    assert g.getclip() == [7, 6, 3, 1, 2, 2, 4, 3]
    g.paste(-2, -1, "or")
    assert rows(g, 0, 0, 3, 3) == "010 100 001"


def test_the_clipboard_on_a_bounded_board_with_many_states(g):
    g.setrule("/2/3:T20,20")
    g.select([-10, -10, 3, 2])
    g.copy()
    assert g.getclip() == [3, 2]
    g.putcells([-9, -10, 2, -8, -9, 1, 0])
    g.copy()
    assert g.getclip() == [3, 2, 1, 0, 2, 2, 1, 1, 0]
    g.paste(8, 8, "copy")
    assert (g.getcell(9, 8), g.getpop()) == (2, "3")


@pytest.mark.parametrize(
    ("mode", "row"), [("or", "11101"), ("xor", "01101"), ("and", "10001"), ("copy", "10101")]
)
def test_paste_modes(g, mode, row):
    g.putcells(g.parse("2o2bo"))
    g.setclipstr("x = 4, y = 1\nobo!")
    g.paste(0, 0, mode)
    assert rows(g, 0, 0, 5, 1) == row


def test_advance_moves_one_side_of_the_selection_and_not_the_clock(g):
    g.putcells(g.parse("3o7b3o"))
    g.select([-1, -1, 5, 3])
    g.advance(0, 1)
    assert g.getcells(g.getrect()) == [1, -1, 1, 0, 10, 0, 11, 0, 12, 0, 1, 1]
    g.advance(1, 3)
    assert (g.getrect(), g.getpop(), g.getgen()) == ([1, -1, 11, 3], "6", "0")
