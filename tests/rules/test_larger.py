"""Larger than Life: its notations, its meaning and its boards."""

import pytest

from life import Rule, Topology, World
from life.rules.rule import definition_of
from tests.formats.helpers import notices, opened, refusal

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Bosco's Rule", BOSCO),
        ("r5, c2, m1, s34..58, b34..45, nm", BOSCO),
        ("5,34,45,34,58", BOSCO),
        ("R5,C2,S33-57,B34-45,NM", "R5,C0,S33-57,B34-45"),
        ("R2,C7,S9,2-3,4,B,NC", "R2,C7,S2-4,9,B,NC"),
        ("R500,C256,M0,S0..1,B1..501000,NN", "R500,C256,M0,S0..1,B1..501000,NN"),
    ],
)
def test_canonical_names(text, name):
    assert Rule(text).name == Rule(name).name == name


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("R501,C0,S1,B1", "range"),
        ("R0,C0,S1,B1", "range"),
        ("R2,C257,S1,B1", "states"),
        ("R2,C0,S5-4,B1", "span"),
        ("R2,C0,S25,B1", "count"),
        ("R2,C0,M1,S1..14,B1..1,NN", "count"),
        ("R2,C0,S1,B1,N+", "shape"),
        ("R2,C0,M2,S1..2,B1..2,NM", "larger"),
        ("BoscoHistory", "historyBase"),
    ],
)
def test_refusals(text, key):
    assert refusal(Rule, text)[0] == f"rule.{key}"


@pytest.mark.parametrize(("shape", "neighbours"), [("M", 48), ("N", 24), ("C", 36)])
def test_a_cell_counts_its_shape_and_itself_only_under_m1(shape, neighbours):
    full = [[1] * 7] * 7
    for middle in (0, 1):
        count = neighbours + middle
        rule = Rule(f"R3,C0,M{middle},S{count}..{count},B1..1,N{shape}")
        assert (rule.radius, rule.next_state(full)) == (3, 1)
        assert len(definition_of(rule).offsets) == neighbours


def test_dying_cells_age_and_are_not_counted():
    rule = Rule("R1,C4,S2,B1")
    assert [rule.next_state([[1, 2, 3], [0, state, 0], [2, 0, 0]]) for state in range(4)] == [
        1, 2, 3, 0
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("board", "result", "said"),
    [("T", "T400,400", []), ("P10", "P10,10", []), ("T4,30", "T10,30", ["boardEnlarged"])],
)
def test_boards_follow_golly(board, result, said):
    reading = opened(f"x = 1, y = 1, rule = {BOSCO}:{board}\no!")
    assert (str(reading.world.topology), notices(reading)) == (result, said)


@pytest.mark.parametrize("board", ["K20*,20", "C20,20", "S4", "T20+1,20"])
def test_other_boards_are_refused(board):
    assert refusal(opened, f"x = 1, y = 1, rule = {BOSCO}:{board}\no!")[0] == "board.larger"


def test_birth_on_nothing_needs_a_finite_board():
    rule = Rule("R2,C0,S1,B0-3")
    assert refusal(World, World().pattern, rule, Topology("T0,9"))[0] == "board.largerB0"
    assert opened("x = 1, y = 1, rule = Life:T9,9\no!", rule.name).world.rule == rule
