"""History, Super and Investigator. tests/golly has soups in them, with Golly's answers."""

import base64
import random
from itertools import product

import pytest

import life
from life import Pattern, Rule, World
from life.analysis.explain import explain
from life.editing import conversions
from life.engines.bigint import steppers
from life.errors import LANGUAGES, catalogue
from life.pictures.colours import palette_for
from life.quadtree import leaves
from life.rules.rule import definition_of
from life.rules.states import SUFFIXES

RULES = [f"Life{suffix}" for suffix in SUFFIXES.values()]
HEXAGONAL_MAP = "MAP" + base64.b64encode(b"\x35" + random.Random(3).randbytes(15)).decode()[:22]
GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def square(centre, *neighbours):
    cells = [*neighbours, *[0] * (8 - len(neighbours))]
    return [cells[:3], [cells[3], centre, cells[4]], cells[5:]]


@pytest.mark.parametrize(
    ("rule", "centre", "neighbours", "expected", "keys"),
    [
        ("Super", 0, (9, 9, 9), 9, "birth.met super.inherits"),
        ("Super", 18, (15, 3, 15), 15, "birth.met super.inherits"),
        ("Super", 2, (11, 7, 7), 11, "birth.met super.inherits"),
        ("Super", 0, (15, 17, 17), 13, "birth.met super.mixed"),
        ("Super", 0, (7, 7, 7), 13, "birth.met super.mixed"),
        ("Super", 0, (9, 3, 9), 1, "birth.met super.mixed"),
        ("Super", 0, (1, 3, 5), 1, "birth.met"),
        ("Super", 4, (15, 15, 15), 3, "birth.met"),
        ("Super", 8, (1, 1, 1), 7, "birth.met"),
        ("Super", 8, (1, 1, 1, 6), 0, "super.wiped"),
        ("Super", 10, (1, 1, 1, 6), 1, "birth.met"),
        ("Super", 9, (1, 1, 6), 10, "besideWall"),
        ("Super", 25, (), 0, "survival.few"),
        ("Super", 14, (), 0, "birth.unmet super.vanishes"),
        ("Super", 16, (14,), 14, "birth.unmet super.removed"),
        ("Super", 16, (18,), 16, "birth.unmet"),
        ("Super", 20, (18, 22), 18, "birth.unmet super.cycles"),
        ("Super", 24, (1,), 18, "birth.unmet super.shown"),
        ("Investigator", 1, (1, 1, 3), 0, "investigator.killed"),
        ("Investigator", 0, (9,), 1, "investigator.hatched"),
        ("Investigator", 0, (15, 4, 4), 0, "investigator.catalyst"),
        ("Investigator", 0, (15, 4, 1), 1, "birth.met"),
        ("Investigator", 0, (17, 17, 19, 18), 1, "birth.met"),
        ("Investigator", 1, (17, 17, 19, 18), 0, "survival.few"),
        ("Investigator", 4, (3,), 4, "investigator.fixed"),
        ("Investigator", 20, (), 19, "investigator.blinks"),
    ],
)
def test_a_cell_and_its_reason(rule, centre, neighbours, expected, keys):
    reason = explain(Rule(rule), square(centre, *neighbours))
    assert reason.next_state == expected
    assert [clause.key for clause in reason.clauses] == keys.split()


@pytest.mark.parametrize("name", RULES)
def test_the_circuit_is_the_rule_among_any_three_states(name):
    """Rare pairs of colours decide a birth, which a soup would seldom bring together."""
    rule = Rule(name)
    live = [state for state in range(rule.states) if state % 2]
    squares = [
        square(centre, *[a] * 2, b) for centre, a, b in product(range(rule.states), repeat=3)
    ]
    squares += [square(0, *three) for three in product(live, repeat=3)]
    cells = bytes(state for row in range(3) for each in squares for state in each[row])
    stride = 3 * len(squares)
    planes = steppers(rule)[0](leaves.planes_of(cells), stride, (1 << len(cells)) - 1)
    middles = [f"{plane:0{len(cells)}b}"[::-1][stride + 1 : 2 * stride : 3] for plane in planes]
    stepped = [int("".join(bits), 2) for bits in zip(*middles[::-1], strict=True)]
    assert stepped == list(map(rule.next_state, squares))


@pytest.mark.parametrize("name", RULES)
def test_every_state_has_a_name_and_a_colour_of_its_own(name):
    rule = Rule(name)
    states = definition_of(rule).states
    keys = [f"state.{states.scheme}{state}" for state in range(1, rule.states)]
    for language in LANGUAGES:
        assert len({catalogue(language)[key] for key in keys}) == len(keys)
        assert {f"why.{it.key}" for it in states.overrules + states.changes} <= {
            *catalogue(language)
        }
    for theme in ("light", "dark"):
        assert len(set(palette_for(rule, theme, is_far=False).colours[:-1])) == rule.states


@pytest.mark.parametrize(
    ("old", "to", "expected", "notice"),
    [
        ("Super", "history", [1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 1, 2, *[1, 0] * 6, 1], "Merged"),
        ("Super", "twoState", [*[1, 0] * 12, 1], "Dropped"),
        ("Super", "investigator", [*[1, 0] * 12, 1], "Dropped"),
        ("History", "super", [1, 2, 3, 4, 5, 6], None),
        ("History", "twoState", [1, 0] * 3, "Dropped"),
        ("Investigator", "twoState", [1, *[0] * 19], "Dropped"),
        ("Investigator", "super", [1, *[0] * 19], "Dropped"),
        ("", "history", [1], None),
    ],
)
def test_states_are_converted_as_by_gollys_scripts(old, to, expected, notice):
    rule = Rule(f"B36/S23{old}")
    world = World(Pattern({(state, 0): state for state in range(rule.states)}), rule)
    after, notices = conversions.with_rule(world, conversions.variant(rule, to))
    assert after.rule.name == "B36/S23" + SUFFIXES.get(to, "")
    assert [after.pattern[state, 0] for state in range(1, rule.states)] == expected
    assert [it.key for it in notices] == ([f"notice.states{notice}"] if notice else [])


@pytest.mark.parametrize("base", ["Life", "B2o/S2m34H", "B013/S23", "W30", HEXAGONAL_MAP])
@pytest.mark.parametrize("to", SUFFIXES)
def test_live_cells_do_the_same_in_every_variant(base, to):
    plain = World(GLIDER, Rule(base))
    rule = Rule(conversions.variant(plain.rule, to).name)
    later = life.advance(World(GLIDER, rule), 7, engine="python")
    back, _ = conversions.with_rule(later, conversions.variant(rule, "twoState"))
    assert back.pattern == life.advance(plain, 7, engine="python").pattern


def test_colours_and_labels_do_not_hide_what_a_pattern_is():
    found = life.identify(life.read(".O3.RV$2.Q2.T$3I!", rule="LifeSuper"))
    assert (found.type, found.period, found.name) == ("spaceship", 4, "Glider")


@pytest.mark.parametrize(
    ("rule", "wall"), [("LifeHistory", 6), ("LifeSuper", 6), ("LifeInvestigator", 3)]
)
def test_objects_keep_their_names_beside_a_wall(rule, wall):
    cells = dict.fromkeys(GLIDER, 1) | {(-9, 0): wall}
    counted = life.census(World(Pattern(cells), Rule(rule)))
    assert counted.settled
    assert {(it.name, it.type) for it in counted.tallies} == {
        ("Glider", "spaceship"),
        (None, "still life"),
    }
    assert counted.objects["xq4_153"] == 1


@pytest.mark.parametrize(("rule", "wall"), [("LifeSuper", "F"), ("LifeInvestigator", "C")])
def test_a_wall_is_not_left_out_of_the_analysis(rule, wall):
    assert life.identify(life.read(f"2A$2A{wall}!", rule=rule)).type == "settles"


def test_a_blinking_state_makes_an_oscillator():
    found = life.identify(World(Pattern({(0, 0): 10}), Rule("LifeInvestigator")))
    assert (found.type, found.period) == ("oscillator", 2)
