"""What is particular to rule files, to Larger than Life, and to windows."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Pattern, Rect, Rule, Topology, World, advance
from life.engines import larger_than_life
from life.engines.compiled import rule_data, switching, windows
from life.engines.compiled.switching import SwitchingEngine
from life.engines.kernels import layout as at
from life.rules import lookup
from life.rules.rule import definition_of
from life.rules.rulefile import RuleFile
from life.wasm.hosts import PythonHost, Wasmtime
from tests.engines.worlds import FILLING_RULE, TABLES, WIDE_RULES, random_table, soup

PAST = 0
BOSCO = Rule("R5,C0,M1,S34..58,B34..45,NM")


def compiled(world, name="tiles", host=Wasmtime, cap=2**27):
    engine = SwitchingEngine(name, host, cap)
    engine.load(world)
    return engine


def run_in_smallest_steps(engine, generations):
    target = engine.generation + generations
    while engine.generation < target:
        engine.advance(target - engine.generation, PAST)
    return engine.snapshot()


@pytest.fixture
def small_windows(monkeypatch):
    """Many windows to a board, and a stop after each."""
    monkeypatch.setattr(windows, "_LARGEST_WINDOW", 32)
    monkeypatch.setattr(windows, "_SMALLEST_WINDOW", 32)
    monkeypatch.setattr(windows, "_FUEL", 1)
    monkeypatch.setattr(larger_than_life, "_WINDOW", 40)


@pytest.mark.parametrize("board", ["", "P131,70", "T75,130", "T70+9,64", "T0,67", "P65,0"])
@pytest.mark.parametrize("rule", ["B3/S23", "B03/S23", "345/2/4", "B2/S34H"])
@pytest.mark.parametrize("is_split", [False, True])
def test_a_busy_board_runs_through_windows(rule, board, is_split, monkeypatch, request):
    if is_split:
        request.getfixturevalue("small_windows")
    monkeypatch.setattr(switching, "_BUSY", 0)
    monkeypatch.setattr(switching, "_CALM", 0)
    rule, topology = Rule(rule), Topology(board)
    area = Rect(-70, -70, 140, 140).overlap(topology.rect)
    world = World(soup(area, rule.states, 3), rule, topology, generation=1)
    engine = compiled(world)
    assert run_in_smallest_steps(engine, 141) == advance(world, 141, engine="python")
    assert engine._at_work is engine._windows


def test_windows_give_a_soup_back_to_the_tiles_as_it_settles(monkeypatch):
    # Or on a quick machine they would see the run out.
    monkeypatch.setattr("life.engines.compiled.switching._NOT_WORTH_A_HANDOVER", 0)
    world = World(soup(Rect(-150, -150, 300, 300), 2, 1), topology=Topology("T300"))
    engine = compiled(world, "auto")
    engine.advance(64)
    assert engine._at_work is engine._windows
    run_in_smallest_steps(engine, 2**16)
    engine.advance(1)
    assert engine._at_work is engine._tiles


@settings(max_examples=25)
@given(
    st.sampled_from([*WIDE_RULES, FILLING_RULE]).map(Rule),
    st.sampled_from(["P90,77", "T77,90", "T35,100"]).map(Topology),
    st.integers(1, 12),
)
def test_larger_than_life_is_the_same_however_it_is_cut_into_windows(rule, board, generations):
    world = World(soup(board.rect, rule.states, generations), rule, board)
    whole = advance(world, generations, engine="python")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(windows, "_LARGEST_WINDOW", 32)
        patch.setattr(windows, "_FUEL", 1)
        patch.setattr(larger_than_life, "_WINDOW", 40)
        engine = compiled(world)
        assert run_in_smallest_steps(engine, generations) == whole
        assert engine.name == "tiles"
        assert advance(world, generations, engine="python") == whole


@pytest.mark.parametrize(
    ("shape", "area"), [("M", 1001**2), ("N", 501_001), ("C", 786_997), ("D", 501_001), ("#", 4001)]
)
def test_a_lone_cell_draws_the_widest_neighbourhood(shape, area):
    rule = Rule(f"R500,C0,M1,S1..1,B1..1,N{shape}")
    assert definition_of(rule).details()["larger"]["size"] == area
    engine = compiled(World(Pattern([(3, -7)]), rule), cap=2**29)
    engine.advance(1)
    assert (engine.name, engine.population()) == ("tiles", area)
    assert engine.bounds() == Rect(3, -7, 1, 1).grown(500)


@pytest.mark.parametrize("radius", [82, 83, 130])
def test_a_solid_square_is_counted_exactly_around_the_limit_of_16_bits(radius):
    area = (2 * radius + 1) ** 2
    rule = Rule(f"R{radius},C0,M1,S{area}..{area},B{area}..{area},NM")
    solid = Pattern((x, y) for x in range(300) for y in range(300))
    engine = compiled(World(solid, rule))
    engine.advance(1)
    assert (engine.name, engine.population()) == ("tiles", (300 - 2 * radius) ** 2)


@pytest.mark.parametrize("name", ["python", "tiles"])
@pytest.mark.parametrize(
    ("radius", "states", "shape", "full"),
    [
        (12, 2, "G", 13**4),
        (13, 2, "G", 14**4),
        (2, 256, "W" + "7F" * 25 + "," + "0" * 255 + "F", 25 * 127 * 15),
        (3, 256, "W" + "FF" * 48 + "7F," + "0" * 255 + "F", None),
    ],
    ids=["16 bits", "32 bits", "heavy", "negative"],
)
def test_heavy_weights_do_not_wrap_round(radius, states, shape, full, name):
    birth = "1-1905" if full is None else f"{full // 2}-{full}"
    rule = Rule(f"R{radius},C{states},S{full or ''},B{birth},N{shape}")
    cells = {(x, y): states - 1 for x in range(28) for y in range(28) if (x, y) != (27, 9)}
    world = World(Pattern(cells), rule)
    expected = advance(world, engine="reference")
    assert 1 in {state for *_, state in expected.pattern.cells()}
    assert advance(world, engine=name) == expected


@pytest.mark.parametrize("name", ["python", "auto"])
@pytest.mark.parametrize("board", ["", "T2000000000,2000000000"])
def test_larger_than_life_pays_nothing_for_empty_space(name, board):
    blob = soup(Rect(0, 0, 20, 20), 2, 4, 0.5)
    pattern = blob | blob.shift(10**9 - 22, -(10**9) + 1)
    world = World(pattern, BOSCO, Topology(board))
    result = advance(world, 4, engine=name)
    assert result.pattern.population > 100
    assert result == advance(world, 4, engine="reference")


def test_larger_than_life_beyond_the_kernels_reach_goes_to_python():
    near = World(soup(Rect(0, 0, 20, 20), 2, 4, 0.5), BOSCO)
    far = replace(near, pattern=near.pattern.shift(10**30, 0))
    assert advance(far, 3).pattern == advance(near, 3).pattern.shift(10**30, 0)


@pytest.mark.parametrize("name", ["python", "auto"])
def test_a_still_board_of_larger_than_life_costs_nothing(name):
    rule = Rule("R2,C0,M1,S1..25,B25..25,NM")
    world = World(Pattern([(0, 0), (9, 3)]), rule)
    assert advance(world, 2**100 + 1, engine=name).pattern == world.pattern


def test_a_simple_table_becomes_a_circuit_and_the_rest_are_looked_up():
    assert not definition_of(Rule("WireWorld")).is_looked_up
    assert {definition_of(random_table(*table)).is_looked_up for table in TABLES} == {False, True}


def test_hashlife_runs_a_rule_file_far_into_the_future():
    ring = Pattern({(1, 0): 1, (2, 0): 2, (3, 1): 3, (2, 2): 3, (1, 2): 3, (0, 1): 3})
    world = World(ring, Rule("WireWorld"))
    engine = compiled(world, "hashlife")
    engine.advance(6 * 10**30 + 2)
    assert engine.name == "hashlife"
    assert engine.snapshot().pattern == advance(world, 2, engine="reference").pattern != ring


@pytest.mark.parametrize("name", ["python", "tiles", "hashlife"])
def test_a_table_too_varied_for_a_tree_runs_by_masks(name, monkeypatch):
    def masks(file):
        return lookup.masks_of(file.transitions, file.name)

    monkeypatch.setattr(RuleFile, "lookup", property(masks))
    world = World(soup(Rect(-9, -9, 18, 18), 6, 1), random_table(6, "Moore", "rotate4"))
    assert advance(world, 7, engine=name) == advance(world, 7, engine="reference")


@pytest.mark.parametrize("table", [TABLES[3], TABLES[5]])
def test_a_rule_file_goes_on_when_its_squares_run_out_of_numbers(table):
    rule = random_table(*table)
    world = World(soup(Rect(-40, -40, 80, 80), rule.states, 1, 0.9), rule)
    engine = compiled(world)
    machine = engine._store.machine
    machine[at.SQUARE_COUNT] = 2**16 - 400
    engine.advance(16)
    assert machine[at.SQUARE_COUNT] < 2**15
    assert engine.snapshot() == advance(world, 16, engine="python")


def test_a_table_too_large_for_the_kernels_goes_to_python(monkeypatch):
    monkeypatch.setattr(rule_data, "rule_data", lambda rule: None)
    world = World(soup(Rect(-9, -9, 18, 18), 7, 1), random_table(7, "vonNeumann"))
    engine = compiled(world)
    engine.advance(3)
    assert engine.name == "python"
    assert engine.snapshot() == advance(world, 3, engine="reference")


@pytest.mark.parametrize(
    "rule", [random_table(3, "Moore"), random_table(20, "oneDimensional"), Rule(WIDE_RULES[3])]
)
def test_their_kernels_also_run_as_ordinary_python(rule):
    world = World(soup(Rect(-3, -3, 6, 6), rule.states, 1, 0.8), rule, Topology("P9,9"))
    engine = compiled(world, host=PythonHost, cap=2**20)
    engine.advance(2)
    assert engine.name == "tiles"
    assert engine.snapshot() == advance(world, 2, engine="reference")
