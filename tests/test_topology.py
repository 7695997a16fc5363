import pytest

from life import LifeError, Rect, Topology
from life.topology import from_fields, joins, shift_notices


@pytest.mark.parametrize(
    ("spelling", "canonical"),
    [
        ("", ""),
        ("T0,0", ""),
        ("t30", "T30,30"),
        ("P 30 x 20", "P30,20"),
        ("T0,20", "T0,20"),
        ("T30+35,20", "T30+5,20"),
        ("T30,20-2", "T30,20-2"),
        ("K30,20", "K30,20*"),
        ("K30*+3,20", "K30*+1,20"),
        ("K31*+1,20", "K31*,20"),
        ("c30,20", "C30,20"),
        ("S30,30", "S30"),
    ],
)
def test_notation(spelling, canonical):
    assert str(Topology(spelling)) == canonical
    assert {Topology(spelling)} == {Topology(canonical)}


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("Q3,3", "syntax"),
        ("T-3,3", "syntax"),
        ("T3000000000", "tooLarge"),
        ("K0,3", "endless"),
        ("T0,3+1", "endless"),
        ("S3,4", "sphere"),
        ("T3*,3", "twist"),
        ("K3*,3*", "twist"),
        ("T3+1,3+1", "shift"),
        ("P3+1,3", "shift"),
        ("K4*,4+1", "shift"),
    ],
)
def test_invalid_boards(spelling, cause):
    with pytest.raises(LifeError) as caught:
        Topology(spelling)
    assert caught.value.message.key == f"error.board.{cause}"
    assert spelling in str(caught.value)


def test_placement():
    assert Topology("P3,4").rect == Rect(-1, -2, 3, 4)


# Counted from the board's top-left.
ABOVE, BELOW, LEFT, RIGHT, CORNER = (1, -1), (1, 6), (-1, 2), (6, 2), (-1, -1)


@pytest.mark.parametrize(
    ("board", "seen"),
    [
        ("P6,6", [None] * 5),
        ("T6,6", [(1, 5), (1, 0), (5, 2), (0, 2), (5, 5)]),
        ("T6+2,6", [(5, 5), (3, 0), (5, 2), (0, 2), (3, 5)]),
        ("T6,6-1", [(1, 5), (1, 0), (5, 3), (0, 1), (5, 0)]),
        ("K6*,6", [(4, 5), (4, 0), (5, 2), (0, 2), (0, 5)]),
        ("K6,6*", [(1, 5), (1, 0), (5, 3), (0, 3), (5, 0)]),
        ("K6*+1,6", [(3, 5), (3, 0), (5, 2), (0, 2), (5, 5)]),
        ("K6,6*+1", [(1, 5), (1, 0), (5, 2), (0, 2), (5, 5)]),
        ("C6,6", [(4, 5), (4, 0), (5, 3), (0, 3), (0, 0)]),
        ("S6", [(0, 1), (5, 1), (2, 0), (2, 5), (0, 0)]),
    ],
)
def test_what_lies_beyond_the_edge(board, seen):
    source = Topology(board).source
    found = [source(x - 3, y - 3) for x, y in (ABOVE, BELOW, LEFT, RIGHT, CORNER)]
    assert [cell and (cell[0] + 3, cell[1] + 3) for cell in found] == seen
    assert source(2, -3) == (2, -3)


def test_a_tube_joins_one_way_only():
    assert Topology("T0,6").source(10**30, 3) == (10**30, -3)


@pytest.mark.parametrize(
    ("fields", "notation", "expected"),
    [
        (("", 80, 50, 1, 3), "", ((False, 0), (False, 0))),
        (("P", 80, 50, 1, 3), "P80,50", ((False, 0), (False, 0))),
        (("T", 80, 0), "T80,0", ((False, 0), (False, 0))),
        (("T", 80, 50, 0, 3), "T80+3,50", ((False, 3), (False, 0))),
        (("T", 80, 50, 1, -3), "T80,50-3", ((False, 0), (False, -3))),
        (("K", 80, 50, 0, 0), "K80*,50", ((True, 0), (False, 0))),
        (("K", 80, 50, 1, 1), "K80,50*+1", ((False, 0), (True, 1))),
        (("C", 80, 50, 1, 3), "C80,50", ((True, 0), (True, 0))),
        (("S", 80, 50, 1, 3), "S80", ((False, 0), (False, 0))),
    ],
)
def test_a_board_from_the_fields_of_a_form_and_its_joins(fields, notation, expected):
    board = from_fields(*fields)
    assert (str(board), joins(board)) == (notation, expected)


@pytest.mark.parametrize(
    ("fields", "key"),
    [(("K", 0, 5), "endless"), (("T", 10**15, 5), "tooLarge"), (("P", -1, 5), "syntax")],
)
def test_impossible_fields_are_refused(fields, key):
    with pytest.raises(LifeError) as refusal:
        from_fields(*fields)
    assert refusal.value.message.key == f"error.board.{key}"


@pytest.mark.parametrize("notation", ["K30*+5,20", "K30,20*+5", "K30,20+5"])
def test_a_klein_bottles_shift_does_not_change_unsaid(notation):
    assert "+1" in str(Topology(notation))
    assert [it.key for it in shift_notices(notation)] == ["notice.kleinShift"]
