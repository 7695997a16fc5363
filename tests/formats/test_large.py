"""What is read in bulk must come out as it does piece by piece, and limits are counted first."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import life
from life import LifeError, Pattern, Rule, World, limits
from life.formats import link, matrix, node_lines, runs, stretches, writing
from life.tasks import finish
from tests.formats.helpers import opened, refusal

RULES = {"Life": "bo", "/2/4": ".ABC", "/2/256": [".", "A", "X", "yO"]}
COUNTS = [""] * 60 + [*"123456789"] * 3 + ["10", "07", "99", "120"]
SLIPS = [*"0$#! \n\t*.xpZé9-", "", "00", "$" * 8, "." * 9, "\n4 0 0 0 0", "\n1 0 2 0 0", "\n#C !\n"]


@st.composite
def soups(draw):
    rule, chance = draw(st.sampled_from(list(RULES))), random.Random(draw(st.integers()))
    rows = (
        "".join(chance.choice(COUNTS) + chance.choice(RULES[rule]) for _ in range(120))
        for _ in range(draw(st.integers(1, 10)))
    )
    return f"x = 0, y = 0, rule = {rule}\n{'$'.join(rows)}!"


@st.composite
def slipped(draw, texts):
    source = draw(texts)
    for slip in draw(st.lists(st.sampled_from(SLIPS), max_size=2)):
        at = draw(st.integers(0, len(source)))
        source = source[:at] + slip + source[at + draw(st.integers(0, 1)) :]
    return source


def outcome(source):
    try:
        result = opened(source)
    except LifeError as error:
        return str(error)
    return result.world, [str(notice) for notice in result.notices]


@settings(max_examples=60)
@given(slipped(soups()))
def test_runs_all_at_once_are_runs_one_by_one(source):
    quick = outcome(source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_MANY_RUNS", len(source))
        assert outcome(source) == quick


@settings(max_examples=60)
@given(slipped(soups().map(lambda source: life.write(life.read(source), "mc"))))
def test_node_lines_together_are_node_lines_one_by_one(source):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stretches, "_BLOCK", 100)
        quick = outcome(source)
        patch.setattr(node_lines.NodeReader, "add_plain", lambda *_: False)
        assert outcome(source) == quick


@pytest.mark.parametrize("rule", ["Life", "/2/4"])
def test_a_soup_is_read_in_bulk(monkeypatch, rule):
    chance, states = random.Random(1), Rule(rule).states
    rows = [[1, *chance.choices(range(states), k=254), 1] for _ in range(64)]
    world = World(Pattern.from_array(rows), Rule(rule))
    as_rle, as_macrocell = life.write(world), life.write(world, "mc")
    singly, add = [], node_lines.NodeReader.add
    monkeypatch.setattr(stretches, "_BLOCK", 500)
    monkeypatch.setattr(runs, "_CHUNK", len(as_rle))
    monkeypatch.setattr(runs._Cells, "__missing__", None)
    monkeypatch.setattr(node_lines.NodeReader, "add", lambda *line: singly.append(add(*line)))
    assert life.read(as_rle) == life.read(as_macrocell) == world
    assert len(singly) < as_macrocell.count("\n") / 4


def test_macrocell_nodes_are_counted_before_they_are_made(monkeypatch):
    source = "[M2]\n#R Life\n*$\n" + "\n #C no node\n4 1 0 0 0\n" * 98 + "5 99 0 0 0"
    monkeypatch.setattr(stretches, "_BLOCK", 12)
    monkeypatch.setattr(limits, "MACROCELL_NODES", 100)
    assert opened(source).world.pattern.population == 1
    monkeypatch.setattr(limits, "MACROCELL_NODES", 99)
    monkeypatch.setattr(node_lines, "leaf", None)
    assert refusal(opened, source)[0] == "limit.macrocell"


def test_a_link_does_not_depend_on_the_steps_it_is_packed_in(monkeypatch):
    world = life.classic("Gosper glider gun")
    whole = finish(link.write(world))
    monkeypatch.setattr(link, "_PACKED_A_STEP", 7)
    assert finish(link.write(world)) == whole


@pytest.mark.parametrize(
    ("cells", "suited"),
    [
        ("!", "rle"),
        (f"o{2**99}bo!", "rle"),
        ("1001o$" * 1000 + "!", "rle"),
        ("1001o$" * 1000 + "20000$o!", "mc"),
    ],
    ids=["empty", "wide", "populous", "both"],
)
def test_the_format_that_suits(cells, suited):
    assert writing.suited_format(life.read(f"x = 0, y = 0\n{cells}").pattern) == suited


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_runs_may_be_cut_anywhere(monkeypatch, size):
    monkeypatch.setattr(runs, "_CHUNK", 2)
    data = "12pA.3yO$1000BA2$x10qXx" * 3
    parts = [data[at : at + size] for at in range(0, len(data), size)]
    alphabet = runs.RLE_ALPHABET | {"x": 1}
    cut = finish(runs.read_runs(["", *parts, ""], alphabet, 0, 0))
    monkeypatch.undo()
    assert cut is finish(runs.read_runs([data], alphabet, 0, 0))
    assert cut.population == 3 * (12 + 3 + 1000 + 1 + 1 + 10 + 1)


def test_a_count_that_goes_on_from_part_to_part_is_refused():
    with pytest.raises(life.LifeError) as refusal:
        finish(runs.read_runs(["9" * 1000] * 9 + ["o"], runs.RLE_ALPHABET, 0, 0))
    assert refusal.value.message.key == "error.limit.digits"


def test_brackets_that_only_start_like_a_matrix_are_passed_in_one_sliced_search(monkeypatch):
    searches, cut = [], matrix.stretches
    monkeypatch.setattr(matrix, "stretches", lambda *given: searches.append(given) or cut(*given))
    source = "See " + "{0; 0) x " * 1000
    assert len(list(matrix.looks_like(source))) > 100
    assert len(searches) < 10
    assert life.read(source + "[1 0; 1 1]").pattern.population == 3
