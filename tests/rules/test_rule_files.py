"""What a rule file means, what is refused, and that the fast forms say the same."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import life
from life import LifeError, Pattern, Rule, World, limits
from life.rules import lookup
from life.rules.rule import definition_of, file_text
from life.rules.table import NEIGHBOURHOODS, symmetries_of
from life.rules.table_to_tree import table_to_tree
from life.rules.tree import DecisionTree
from tests.formats.helpers import refusal
from tests.rules.tables import FALL, OTHER_SPARKS, SPARKS, random_table, table

EVERY_KIND = [(name, symmetry) for name in NEIGHBOURHOODS for symmetry in symmetries_of(name)]


def cross(centre, north, east, south, west):
    return [[0, north, 0], [west, centre, east], [0, south, 0]]


def test_the_first_match_decides_and_without_one_the_cell_stays():
    rule = Rule.from_text(table("var a={1,2}", "0,1,0,0,0,2", "0,a,0,0,0,1"))
    squares = cross(0, 1, 0, 0, 0), cross(0, 2, 0, 0, 0), cross(2, 0, 0, 0, 1)
    assert [rule.next_state(square) for square in squares] == [2, 1, 2]
    matches = [definition_of(rule).match(square) for square in squares]
    assert [match and match.line for match in matches] == [7, 8, None]


def test_a_repeated_variable_has_one_value():
    rule = Rule.from_text(table("var a={1,2}", "0,a,0,a,0,a"))
    pairs = (1, 1), (2, 2), (1, 2)
    assert [rule.next_state(cross(0, north, 0, south, 0)) for north, south in pairs] == [1, 2, 0]


@pytest.mark.parametrize("line", ["0,1,2,0,0,1", "012001", "0 1 2\t0 0 1", " 0, 1,2, 0,0, 1, # !"])
def test_ways_to_write_a_transition(line):
    assert Rule.from_text(table(line)).next_state(cross(0, 1, 2, 0, 0)) == 1


@pytest.mark.parametrize(("neighbourhood", "symmetries"), EVERY_KIND)
def test_the_fast_forms_agree_with_the_table(neighbourhood, symmetries):
    chance = random.Random(neighbourhood + symmetries)
    rule = Rule.from_text(random_table(chance, neighbourhood, symmetries))
    transitions = definition_of(rule).transitions
    forms = [
        definition_of(rule).lookup,
        table_to_tree(transitions, transitions.cells, effort=10**7),
        lookup.masks_of(transitions, rule.name),
    ]
    for _ in range(200):
        few = chance.choices(range(4), k=3)
        square = [chance.choices(few, k=3) for _ in range(3)]
        assert [form.next_state(square) for form in forms] == [rule.next_state(square)] * 3


def test_a_table_of_256_states_becomes_a_tree():
    every = ",".join(map(str, range(256)))
    variables = [f"var {name}={{{every}}}" for name in "abc"]
    eaten = [f"{state},{(state + 1) % 256},a,b,c,{(state + 1) % 256}" for state in range(256)]
    rule = Rule.from_text(table(*variables, *eaten, states=256, symmetries="permute"))
    tree = definition_of(rule).lookup
    assert isinstance(tree, DecisionTree)
    squares = cross(254, 3, 9, 255, 0), cross(255, 1, 1, 1, 0), cross(7, 7, 6, 9, 0)
    assert [tree.next_state(square) for square in squares] == [255, 0, 7]


def test_masks_serve_where_no_tree_can_be_made_and_have_a_limit(monkeypatch):
    rule = Rule.from_text(table("0,1,2,0,0,1", symmetries="permute"))
    transitions = definition_of(rule).transitions
    assert table_to_tree(transitions, transitions.cells, effort=20) is None
    monkeypatch.setattr(lookup, "table_to_tree", lambda *_, **__: None)
    assert lookup.lookup_for(transitions, rule.name).results == bytes([1] * 12)
    monkeypatch.setattr(limits, "TABLE_ARRANGEMENTS", 11)
    assert refusal(lookup.lookup_for, transitions, rule.name)[0] == "limit.ruleTable"


@pytest.mark.parametrize("symmetries", ["none", "rotate4", "rotate4reflect", "permute"])
@pytest.mark.parametrize("line", ["0,1,2,1,2,1", "a,a,1,b,b,1", "1,a,b,a,b,a", "1,a,a,1,c,2"])
def test_arrangements_are_counted_exactly_before_any_is_made(monkeypatch, symmetries, line):
    variables = "var a={0,1,2}\nvar b={1,2}\nvar c={1,2}\n"
    rule = Rule.from_text(table(variables + line, symmetries=symmetries))
    transitions = definition_of(rule).transitions
    count = len(lookup.masks_of(transitions, rule.name).results)
    monkeypatch.setattr(limits, "TABLE_ARRANGEMENTS", count)
    assert lookup.masks_of(transitions, rule.name)
    monkeypatch.setattr(limits, "TABLE_ARRANGEMENTS", count - 1)
    monkeypatch.setattr(lookup, "defaultdict", None)
    assert refusal(lookup.masks_of, transitions, rule.name)[0] == "limit.ruleTable"


def test_a_tree_is_read_and_the_first_section_wins():
    rule = Rule.from_text(FALL + "@TABLE\nnonsense")
    for states in product((0, 1), repeat=5):
        assert rule.next_state(cross(*states)) == states[1]


def test_files_of_one_name_are_equal_only_if_they_say_the_same():
    rule = Rule.from_text(SPARKS)
    respelt = "\ufeff" + SPARKS.replace("anything", "all").replace("\n", "\r\n") + "@ICONS\ncircles"
    assert {rule} == {Rule.from_text(respelt)} == {Rule.from_text(file_text(rule))}
    assert rule != Rule.from_text(OTHER_SPARKS)
    assert Rule.from_text(SPARKS.replace("Sparks", "WireWorld")) != Rule("WireWorld")
    assert refusal(Rule, "Sparks")[0] == "rule.unknown"


def test_colours_and_names():
    colours = "@COLORS", "0 0 0 200 100 0 a gradient", "2 255 255 255 white", "9 1 2 3", "words"
    rule = Rule.from_text(table(*colours, "@NAMES", "1  two words ", "7 beyond", states=5))
    assert definition_of(rule).state_colours(True) == (
        (0, 0, 0),
        (255, 255, 255),
        (133, 67, 0),
        (200, 100, 0),
    )
    assert definition_of(rule).state_colours(False) == (
        (255, 255, 255),
        (0, 0, 0),
        (133, 67, 0),
        (200, 100, 0),
    )
    assert definition_of(rule).state_names == {1: "two words"}
    assert len(set(definition_of(Rule.from_text(table(states=256))).state_colours(True))) > 200
    assert (
        definition_of(Rule.from_text(FALL)).state_colours(True)
        == definition_of(Rule("/2/3")).state_colours(True)
        == ()
    )


@pytest.mark.parametrize(
    ("text", "key", "line"),
    [
        (table("0,1,0,0,1"), "entries", 6),
        (table("0,1,0,0,0,1,1"), "entries", 6),
        (table("", "# note", "0,1,0,0,3,1"), "state", 8),
        (table("013001"), "state", 6),
        (table("0,1,x,0,0,1"), "word", 6),
        (table("var a={0,b}"), "word", 6),
        (table(*["var a={0}"] * 10_001), "variables", 10_006),
        (table("var a={}"), "variable", 6),
        (table("var a={1,2}", "0,1,0,0,0,a"), "result", 7),
        (table("0,1,0,0,0,1", "0,0,0,0,0,1"), "emptySpace", 7),
        (table("0,1,0,0,0,1", "n_states:4"), "lateSetting", 7),
        (table(states=257), "states", 3),
        (table(states="many"), "number", 3),
        (table(neighbourhood="Margolus"), "choice", 4),
        (table(symmetries="rotate8"), "choice", 5),
        (table("0,1,0,0,0,1").replace("symmetries:none", ""), "setting", 6),
        (table("@COLORS", "1 256 0 0"), "colour", 7),
        (table("@COLORS", "1 255 0"), "colour", 7),
        (FALL.replace("1 1 1", "1 1 2"), "state", 7),
        (FALL.replace("2 1 1", "2 1"), "entries", 9),
        (FALL.replace("3 3 3", "3 3 1"), "child", 11),
        (FALL.replace("3 3 3", "3 3 8"), "child", 11),
        (FALL.replace("3 3 3", "6 3 3"), "depth", 11),
        (FALL.replace("3 3 3", "3 3 -3"), "number", 11),
        (FALL.replace("5 6 7", ""), "nodeCount", 13),
        (FALL.replace("5 6 7", "4 4 5"), "root", 14),
        (FALL.replace("5 6 7", "5 7 7"), "emptySpace", 2),
        (FALL.replace("=4", "=6"), "choice", 4),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_an_error_gives_its_line(text, key, line):
    found, said = refusal(Rule.from_text, text)
    assert found == f"ruleFile.{key}"
    assert f"line {line}:" in said


def test_limits_and_files_that_define_nothing(monkeypatch):
    every = ",".join(map(str, range(256)))
    variables = [f"var {name}={{{every}}}" for name in "abc"]
    assert refusal(Rule.from_text, table(*variables, "a,b,c,a,b,c", states=256))[0].endswith(
        "cases"
    )
    assert refusal(Rule.from_text, "@RULE Bare\n@COLORS")[0] == "ruleFile.noTransitions"
    for name in ("", "a/b", "a:b", "x" * 121, "\x1b[0m"):
        assert refusal(Rule.from_text, SPARKS.replace("Sparks", name))[0] == "ruleFile.name"
    monkeypatch.setattr(limits, "RULE_FILE_LETTERS", 100)
    assert refusal(Rule.from_text, SPARKS)[0] == "limit.ruleFile"


PIECES = st.sampled_from(
    [*"0129a,{}=#@: \n\r\x0c\x85²٣\ud800", "var ", "@TREE\n", "@COLORS\n", "@NAMES\n", "9" * 5000]
)


@settings(max_examples=500)
@given(
    st.sampled_from([SPARKS, FALL]),
    st.lists(st.tuples(st.integers(0, 300), PIECES, st.integers(0, 3)), min_size=1, max_size=3),
)
def test_a_damaged_file_is_refused_or_runs_and_travels(text, changes):
    for at, piece, lost in changes:
        text = text[:at] + piece + text[at + lost :]
    try:
        rule = Rule.from_text(text)
    except LifeError as error:
        said = str(error)
    else:
        said, square = rule.name, cross(0, 1, 0, 1, 1)
        assert definition_of(rule).lookup.next_state(square) == rule.next_state(square)
        for name in ("rle", "mc"):
            assert life.read(life.write(World(rule=rule), name)).rule == rule
    assert said.isprintable()


def test_wireworld():
    rule = Rule("wire world")
    for heads in range(9):
        around = [1] * heads + [2, 3, 0] * 3
        squares = ([around[:3], [around[3], state, around[4]], around[5:8]] for state in range(4))
        assert list(map(rule.next_state, squares)) == [0, 2, 3, 1 if heads in (1, 2) else 3]


def test_langtons_ant_walks_as_it_is_defined():
    filled, x, y, heading = set(), 0, 0, 0
    for _ in range(700):
        heading = (heading + (-1 if (x, y) in filled else 1)) % 4
        filled ^= {(x, y)}
        x, y = x + (0, 1, 0, -1)[heading], y + (-1, 0, 1, 0)[heading]
    expected = dict.fromkeys(filled, 1) | {(x, y): 2 + heading + 4 * ((x, y) in filled)}
    start = World(Pattern({(0, 0): 2}), Rule("Langton's ant"))
    assert life.advance(start, 700).pattern == Pattern(expected)


@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Ant"])
def test_built_in_rules_are_the_same_functions_as_gollys(corpus, name):
    theirs = Rule.from_text((corpus / "rules" / f"{name}.rule").read_text("utf-8"))
    assert definition_of(Rule(name)).lookup == definition_of(theirs).lookup
