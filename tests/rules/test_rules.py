import base64
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life import LifeError, Rule, next_board
from life.rules.names import NAMED_RULES

SQUARES = [[list(cells[at : at + 3]) for at in (0, 3, 6)] for cells in product((0, 1), repeat=9)]
COMPASS = {"NW": 0, "N": 1, "NE": 2, "W": 3, "E": 5, "SW": 6, "S": 7, "SE": 8}


def square(neighbours="", centre=0, **states):
    cells = [0] * 9
    cells[4] = centre
    for name, state in (dict.fromkeys(neighbours.split(), 1) | states).items():
        cells[COMPASS[name]] = state
    return [cells[:3], cells[3:6], cells[6:]]


SPELLINGS = {
    "B3/S23": ["b3s23", "S23/B3", "B3_S23", "23/3", " B3 / S32 ", "LIFE", "Conway\u2019s Life"],
    "B36/S23": ["HighLife", "high life"],
    "B3678/S34678": ["Day & Night", "DayAndNight"],
    "B2/S": ["Seeds", "B2", "/2"],
    "B/S": ["/"],
    "B2/S34H": ["b2s34h", "34/2H"],
    "B2o/S2m34H": ["b2os2m34h", "2m34/2oH", "B2-mp/S2-op3omp4H"],
    "B2-p/S4-oH": ["B2om/S4pmH"],
    "2m34/2o/3H": ["B2o/S2m34/C3H", "g3b2os2m34h"],
    "B013/S2V": ["B310/S2v"],
    "B2n3/S23-q": ["LeapLife", "B32n/S3aceijknry2"],
    "B2-a/S1": ["B2nkiec/S1ce"],
    "B2ace/S": ["B2-ikn/S"],
    "/2/3": ["Brian's Brain", "B2/S/3", "B2/S/C3", "g3b2s"],
    "345/2/4": ["Star Wars", "B2/S345/4", "B2/S345/G4"],
    "34/2/256H": ["B2/S34/256H"],
    "W30": ["w30", "Rule 30"],
    "MAPAAD//w": ["MAPAAD//w=="],
    "MAPAAD//w/3": ["MAPAAD//w==/3", "MAPAAD//w/G3", "MAPAAD//w/c3"],
    "LifeHistory": ["B3/S23History", "lifehistory"],
    "B36/S23History": ["HighLifeHistory"],
    "LifeSuper": ["B3/S23Super", "23/3 super", "Super"],
    "B3/S23HSuper": ["LifeHSuper"],
    "B3/S23VHistory": ["lifevhistory"],
    "B2o/S2m34HSuper": ["b2os2m34hsuper"],
    "LifeInvestigator": ["StateInvestigator", "b3s23investigator"],
    "B2n3/S23-qInvestigator": ["LeapInvestigator", "LeapLifeInvestigator"],
    "MAPAAD//wSuper": ["MAPAAD//w==Super"],
    "MAPASuper": [],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for spelling in (canonical, *SPELLINGS[canonical]):
        assert Rule(spelling).name == canonical
        assert {Rule(spelling)} == {Rule(canonical)}


def test_named_rules_are_listed_in_canonical_form():
    assert {name: Rule(name).name for name in NAMED_RULES} == NAMED_RULES


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("", "unknown"),
        ("NoSuchWorld", "unknown"),
        ("B3/S23x!", "unknown"),
        ("R5,C2,S33-57", "larger"),
        ("B9/S", "count"),
        ("B5/SV", "count"),
        ("B7/SH", "count"),
        ("B1a/S", "letter"),
        ("B3/S8c", "letter"),
        ("B2a/SH", "lettersNeedMoore"),
        ("B2o/SV", "lettersNeedMoore"),
        ("B1o/SH", "letter"),
        ("B2/S5pH", "letter"),
        ("B2o/S2m34", "letter"),
        ("23/3/1", "states"),
        ("23/3/257", "states"),
        ("23/03/4", "generationsB0"),
        ("MAPabc", "map"),
        ("W31", "wolfram"),
        ("W256", "wolfram"),
        ("/2/3History", "historyBase"),
        ("LifeHistorySuper", "historyBase"),
        ("WireWorldInvestigator", "historyBase"),
        ("StateSuper", "unknown"),
        ("B9/SSuper", "count"),
    ],
)
def test_a_wrong_rule_is_refused_by_name(spelling, cause):
    with pytest.raises(LifeError) as caught:
        Rule(spelling)
    assert caught.value.message.key == f"error.rule.{cause}"
    assert f"“{spelling}”" in str(caught.value)


@given(st.from_regex(r"B([1-7]-?[ce]{1,2}|[0-8]){0,4}/S([2-6]-?[aikn]{1,4}){0,4}", fullmatch=True))
def test_the_canonical_form_is_the_same_rule(spelling):
    rule = Rule(spelling)
    again = Rule(rule.name)
    assert again.name == rule.name
    assert list(map(again.next_state, SQUARES)) == list(map(rule.next_state, SQUARES))


def test_life_is_the_rule_of_the_plain_step():
    life = Rule("B3/S23")
    assert list(map(life.next_state, SQUARES)) == [next_board(cells)[1][1] for cells in SQUARES]


def test_a_map_lists_the_squares_in_binary_order():
    bits = "".join(str(next_board(cells)[1][1]) for cells in SQUARES)
    rule = Rule("MAP" + base64.b64encode(int(bits, 2).to_bytes(64, "big")).decode())
    assert "".join(str(rule.next_state(cells)) for cells in SQUARES) == bits


def hexagonal_class(ring):
    """The count and letter of six neighbours in a ring, from the gaps between the rarer kind."""
    count = sum(ring)
    places = [at for at, cell in enumerate(ring) if cell == (count <= 3)]
    gaps = sorted((b - a) % 6 for a, b in zip(places, places[1:] + places[:1], strict=True))
    letters = {"15": "o", "24": "m", "33": "p", "114": "o", "123": "m", "222": "p"}
    return f"{count}{letters.get(''.join(map(str, gaps)), '')}"


HEXAGONAL_CLASSES = st.sets(
    st.sampled_from(["0", "1", "2o", "2m", "2p", "3o", "3m", "3p", "4o", "4m", "4p", "5", "6"])
)


@given(HEXAGONAL_CLASSES, HEXAGONAL_CLASSES)
def test_an_isotropic_hexagonal_rule_is_its_map(birth, survival):
    bits = "".join(
        str(int(hexagonal_class([n, e, se, s, w, nw]) in (survival if centre else birth)))
        for s, se, w, centre, e, nw, n in product((0, 1), repeat=7)
    )
    as_map = Rule("MAP" + base64.b64encode(int(bits, 2).to_bytes(16, "big")).decode())
    rule = Rule(f"B{''.join(birth)}/S{''.join(survival)}H")
    for same in (rule, Rule(rule.name)):
        assert list(map(same.next_state, SQUARES)) == list(map(as_map.next_state, SQUARES))


@pytest.mark.parametrize(
    ("rule", "cells", "expected"),
    [
        ("B1/SV", square("N NE SE"), 1),
        ("B1/SV", square("NE"), 0),
        ("B1/SH", square("NW NE SW"), 1),
        ("B1/SH", square("NE"), 0),
        ("B2i/S", square("E W"), 1),
        ("B2i/S", square("NE SW"), 0),
        ("B7e/S", square("N NE E SE S SW NW"), 1),
        ("W30", square("NW S"), 1),
        ("W30", square("NW N"), 0),
        ("W30", square(centre=1), 1),
        ("345/2/4", square("N S", E=2), 1),
        ("345/2/4", square("N S", 1), 2),
        ("345/2/4", square("N S E", 2), 3),
        ("345/2/4", square("N S", 3), 0),
        ("LifeHistory", square(centre=1), 2),
        ("LifeHistory", square("N", 4, E=3, S=5), 3),
        ("LifeHistory", square("N S", 5), 5),
        ("LifeHistory", square("N S", 5, E=6), 4),
        ("LifeHistory", square("N S W", E=6), 1),
        ("LifeHistory", square("N S W", 6), 6),
        ("SeedsHistory", square("N S", 2), 1),
    ],
)
def test_families(rule, cells, expected):
    assert Rule(rule).next_state(cells) == expected


def test_b0_keeps_the_shown_background_dead():
    assert [Rule("B0/S").next_state(square(), generation) for generation in (0, 1)] == [0, 0]
    assert [Rule("B0/S").next_state(square("N"), generation) for generation in (0, 1)] == [1, 0]
    assert list(map(Rule("AntiLife").next_state, SQUARES)) == list(map(Rule().next_state, SQUARES))
