import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import life
from life import Rect, Rule
from life.analysis import forecast
from life.analysis.explain import explain
from life.errors import catalogue
from life.pattern import tree_of
from life.render.raster import rasterise
from life.rules.rule import definition_of
from life.rules.rulefile import RuleFile
from tests.engines.worlds import rules, worlds


def said(rule, rows, generation=0):
    reason = explain(Rule(rule), [[int(cell) for cell in row] for row in rows.split()], generation)
    return reason.fate, reason.count, [tuple(clause) for clause in reason.clauses]


@pytest.mark.parametrize(
    ("rule", "rows", "expected"),
    [
        ("Life", "010 001 100", ("born", 3, [("birth.met", {"counts": ["3"]}, "B3")])),
        ("Life", "000 010 001", ("dies", 1, [("survival.few", {"counts": ["2", "3"]}, "S23")])),
        ("Life", "111 110 000", ("dies", 4, [("survival.many", {"counts": ["2", "3"]}, "S23")])),
        ("B2/S", "110 010 000", ("dies", 2, [("survival.never", {"counts": []}, "S")])),
        ("B2/S34H", "101 000 100", ("stays", 1, [("birth.unmet", {"counts": ["2"]}, "B2")])),
        ("B2-a/S12", "011 000 000", ("stays", 2, [
            ("letter.unmet", {"arrangement": "2a"}, "B2-a")])),
        ("B2-a/S12", "010 000 010", ("born", 2, [("letter.met", {"arrangement": "2i"}, "B2-a")])),
        ("B2o/S2m34H", "011 001 000", ("born", 2, [("letter.met", {"arrangement": "2o"}, "B2o")])),
        ("B2o/S2m34H", "010 010 010", ("dies", 2, [
            ("letter.unmet", {"arrangement": "2p"}, "S2m34")])),
        ("W30", "100 001 111", ("born", 1, [
            ("wolfram.met", {"cells": "100", "bit": 4}, "W30 = 00011110")])),
        ("345/2/4", "110 020 000", ("changes", 2, [("ages", {"next": 3}, "")])),
        ("LifeHistory", "116 010 000", ("dies", 2, [("besideWall", {}, "")])),
        ("R1,C0,M1,S3..4,B3..3,NM", "110 010 000", ("survives", 2, [
            ("countsItself", {"count": 3}, ""), ("survival.met", {"counts": ["3–4"]}, "S3–4")])),
    ],
)  # fmt: skip
def test_the_deciding_clause(rule, rows, expected):
    assert said(rule, rows) == expected


def test_a_table_quotes_the_line_that_fits():
    text = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"
    rule = Rule.from_text(text + "1,0,0,0,0,2\n# a note\n0,2,0,0,0,1\n")
    (clause,) = explain(rule, [[0, 0, 0], [2, 0, 0], [0, 0, 0]]).clauses
    assert clause == ("table.met", {"line": 8}, "0,2,0,0,0,1")
    assert explain(rule, [[0, 0, 0], [0, 2, 0], [0, 0, 0]]).clauses[0].key == "table.none"


@settings(max_examples=400)
@given(rules, st.randoms(use_true_random=True), st.integers(0, 1))
def test_the_clauses_agree_with_the_rule(rule, chance, generation):
    side, density = range(2 * rule.radius + 1), chance.random()
    states = [1, 1, *range(1, rule.states)][: chance.choice([2, 300])]
    square = [[chance.choice(states) * (chance.random() < density) for _ in side] for _ in side]
    reason, definition = explain(rule, square, generation), definition_of(rule)
    assert reason.next_state == rule.next_state(square, generation)

    keys = [clause.key for clause in reason.clauses]
    assert all(f"why.{key}" in catalogue("en") for key in keys)
    if isinstance(definition, RuleFile):
        assert "table.met" in keys or "tree" in keys or reason.state == reason.next_state
    else:
        lives = any(key.endswith((".met", "wolfram.stays", "hatched")) for key in keys)
        assert lives ^ ("inverted.next" in keys) == definition.states.is_alive(reason.next_state)


@settings(max_examples=60)
@given(worlds())
def test_marks_counts_and_reasons_foretell_the_next_generation_across_any_edge(world):
    rule, topology, definition = world.rule, world.topology, definition_of(world.rule)
    later = life.advance(world, engine="python").pattern
    corner = topology.rect if topology.is_finite else Rect(-4, -4, 0, 0)
    rect = Rect(corner.x, corner.y, 7, 6).overlap(topology.rect)

    def seen_in(area):
        return forecast.seen_in(
            area, lambda view: rasterise(tree_of(world.pattern), view), topology
        )

    marks, counts = forecast.forecast(
        seen_in(rect.grown(rule.radius)), rule, world.generation, counts=True
    )
    cells = [(x, y) for y in range(rect.y, rect.bottom) for x in range(rect.x, rect.right)]
    assert len(marks) == len(cells)
    for at, (x, y) in enumerate(cells):
        square = seen_in(Rect(x, y, 1, 1).grown(rule.radius))
        reason = explain(rule, square, world.generation)
        assert (reason.state, reason.next_state) == (world.pattern[x, y], later[x, y])
        changes = forecast.CHANGES if isinstance(definition, RuleFile) else forecast.UNCHANGED
        by_fate = {"born": forecast.BORN, "dies": forecast.DIES, "changes": changes}
        assert marks[at] == by_fate.get(reason.fate, forecast.UNCHANGED)
        if definition.counting:
            assert counts[at] == definition.count(square)
        else:
            assert (counts and counts[at]) == reason.count
