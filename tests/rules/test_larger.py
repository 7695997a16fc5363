"""Larger than Life: its notations, its meaning and its boards."""

import pytest

from life import (
    Pattern,
    Rect,
    Rule,
    Topology,
    World,
    advance,
    census,
    identify,
    read,
    share_link,
    write,
)
from life.analysis.explain import explain
from life.rules.rule import definition_of
from tests.engines.worlds import soup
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
        ("R2,C2,S3-6,B4,5,n@acc75ah", "R2,C0,S3-6,B4-5,N@ACC75AH"),
        ("R1,C3,M0,S5..16,B7..12,NW21332111a,021", "R1,C3,M0,S5..16,B7..12,NW21332111A,021"),
        ("R3,C2,S2,B3,", "R3,C0,S2,B3"),
        ("r5b34t45s34t58", BOSCO),
        ("g100r2b00000cs03ff00z", "R2,C100,S0,9-18,B3-4"),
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
        ("R2,C0,S9,B1,N+", "count"),
        ("R2,C0,S1,B1,NY", "shape"),
        ("R2,C0,S1,B1,NMH", "shape"),
        ("R51,C0,S1,B1,NG", "gaussianRange"),
        ("R1,C0,S17,B1,NG", "total"),
        ("R2,C0,S1,B1,N@FFFFF", "custom"),
        ("R1,C0,S1,B1,N@FG", "shapeDigits"),
        ("R1,C0,S1,B1,NW1111011111", "weights"),
        ("R1,C0,S8,B1,NW11110111F", "total"),
        ("R1,C3,S1,B1,NW111101111,01", "stateWeights"),
        ("r2b08s03ff00", "unknown"),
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


DIAGRAMS = {
    "2": "..#.. .###. ##.## .###. ..#..",
    "B": ".#.#. #.#.# .#.#. #.#.# .#.#.",
    "D": "#.#.# .#.#. #...# .#.#. #.#.#",
    "+": "..#.. ..#.. ##.## ..#.. ..#..",
    "X": "#...# .#.#. ..... .#.#. #...#",
    "*": "#.#.# .###. ##.## .###. #.#.#",
    "#": ".#.#. ##### .#.#. ##### .#.#.",
    "H": "###.. ####. ##.## .#### ..###",
    "A": "#.#.. .##.. ##.## ..##. ..#.#",
    "3": "..#.. ..#.. ##... ...#. ....#",
    "@C00813": "##... ..... ...#. ..... #..##",
}


@pytest.mark.parametrize("shape", DIAGRAMS)
def test_one_cell_gives_birth_to_those_that_see_it(shape):
    rows = enumerate(DIAGRAMS[shape].split(), -2)
    seen = [(dx, dy) for dy, row in rows for dx, mark in enumerate(row, -2) if mark == "#"]
    world = World(Pattern([(0, 0)]), Rule(f"R2,C0,S,B1,N{shape}"))
    assert advance(world).pattern == Pattern([(-dx, -dy) for dx, dy in seen])
    assert definition_of(world.rule).hexagonal == (shape in "HA3")


@pytest.mark.parametrize(
    ("rule", "key", "count"),
    [
        ("R1,C3,S,B,NG", "weighted.places", 1 + 2 + 4),
        ("R1,C3,M1,S1..1,B1..1,NG", "weighted.places", 1 + 2 + 4 + 1),
        ("R1,C3,S,B,NW1F3456712", "weighted.places", 1 - 7 + 5),
        ("R1,C3,M1,S1..1,B1..1,NW10FF00000500000000", "weighted.places", 16 - 127 + 5),
        ("R1,C3,S,B,NW1F3456712,1A2", "weighted.states", 10 * (1 - 7 + 5) + 2 * 3 + 20),
    ],
)
def test_weights_are_added_up_and_explained(rule, key, count):
    reason = explain(Rule(rule), [[1, 1, 2], [0, 1, 0], [0, 0, 0]])
    total = reason.clauses[0]
    assert (reason.count, total.key, total.details["count"]) == (2, key, count)


@pytest.mark.parametrize(
    ("larger", "life_like"),
    [
        ("R1,C0,S2-3,B0,3", "B03/S23"),
        ("R1,C0,S0-4,6-8,B0-4,7-8", "AntiLife"),
        ("R1,C0,M1,S2..4,B0..1,NH", "B01/S123H"),
        ("R1,C0,S2,B0,4,NW020202020", "B02/S1V"),
    ],
)
@pytest.mark.parametrize("engine", ["tiles", "python", "reference"])
def test_birth_on_nothing_is_shown_as_in_life_like_rules(larger, life_like, engine):
    cells = soup(Rect(0, 0, 9, 9), 2, 1)
    for generation in (0, 1):
        ours, theirs = (World(cells, Rule(it), generation=generation) for it in (larger, life_like))
        assert advance(ours, 5, engine=engine).pattern == advance(theirs, 5).pattern


@pytest.mark.parametrize("engine", ["tiles", "python"])
def test_a_pattern_that_stands_for_one_of_two_generations_is_not_still(engine):
    world = World(Pattern([(0, 0)]), Rule("R1,C0,S1-7,B0-8"))
    expected = [advance(world, count, engine="reference").pattern for count in range(4)]
    assert expected[0] == expected[1] != expected[2]
    assert [advance(world, count, engine=engine).pattern for count in range(4)] == expected


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("R2,C0,M0,S1..1,B0..3,NM", "board.largerB0"),
        ("R2,C3,S1,B0-3", "board.largerB0"),
        ("R1,C3,S1,B8,NW111101111,120", "board.largerFills"),
    ],
)
def test_birth_on_nothing_that_is_not_inverted_needs_a_finite_board(text, key):
    rule = Rule(text)
    assert refusal(World, World().pattern, rule, Topology("T0,9"))[0] == key
    assert advance(World(Pattern(), rule, Topology("T9,9"))).pattern.population == 81


@pytest.mark.parametrize(
    ("ending", "kinds", "apgcode"),
    [
        ("8,B", 1, "xs3_13"),
        ("12,B,NW121202121", 1, "xs3_13"),
        ("10,B,NW111202111", 1, None),
        ("11,B,NW121202111", 2, None),
        ("31,B,NW123456712", 4, None),
        ("6,B,NH", 2, None),
    ],
)
def test_objects_are_of_one_kind_only_by_the_symmetries_of_the_rule(ending, kinds, apgcode):
    still = Rule(f"R1,C0,S0-{ending}")
    corners = [Pattern([(0, 0), (dx, 0), (0, dy)]) for dx in (1, -1) for dy in (1, -1)]
    cells = Pattern()
    for at, corner in enumerate(corners):
        cells |= corner.shift(20 * at, 0)
    assert [*census(World(cells, still)).objects.values()] == [4 // kinds] * kinds
    assert identify(World(corners[0], still)).apgcode == apgcode


def test_a_lopsided_neighbourhood_moves_what_it_sees():
    found = identify(World(Pattern([(0, 0)]), Rule("R2,C0,S,B1,N@400000")))
    assert (found.type, found.period, found.speed) == ("spaceship", 1, "(2,1)c")


@pytest.mark.parametrize("shape", ["#", "+", "*", "@ACC75AH", "W" + "1" * 25 + ",01"])
def test_the_signs_of_a_neighbourhood_survive_every_format_that_holds_a_rule(shape):
    rule = Rule(f"R2,C0,S2,B3,N{shape}")
    world = World(Pattern([(0, 0), (1, 1)]), rule, Topology("T20,20"))
    for text in (*(write(world, it) for it in ("rle", "mc", "cells")), share_link(world)):
        assert read(text).notation == world.notation
