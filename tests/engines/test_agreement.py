"""Every engine gives the reference's cells, however it is squeezed or interrupted."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import LifeError, Pattern, Rect, Rule, Topology, World, advance, read
from life.engines import python
from life.engines.compiled import hashlife, tiles
from life.engines.compiled.switching import SwitchingEngine
from life.engines.python import PythonEngine
from life.pattern import pattern_of, tree_of, with_states
from life.quadtree import leaves, nodes
from life.render.raster import rasterise, viewport_over
from life.rules.rule import definition_of
from life.wasm.hosts import PythonHost, Wasmtime
from tests.engines.worlds import RULES, soup, worlds

GLIDER = read("bo$2bo$3o!")
GUN = read(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!"
)
R_PENTOMINO = read("b2o$2o$bo!")
PAST = 0
COMPILED = ["auto", "tiles", "hashlife"]


@cache
def engine(name, cap=2**26):
    """Shared between examples, so that nothing left over from one board may affect the next."""
    return PythonEngine() if name == "python" else SwitchingEngine(name, Wasmtime, cap)


def assert_shows(running, world, shrink=0):
    assert running.generation == world.generation
    assert running.population() == world.pattern.population
    states = definition_of(world.rule).states
    if states.have_dead:
        assert running.live_population() == with_states(world.pattern, states.is_alive).population
    assert running.bounds() == world.pattern.bounds
    view = viewport_over(Rect(-37, -41, 83, 79), shrink)
    assert running.raster(view) == rasterise(tree_of(world.pattern), view)
    assert running.snapshot() == world


@settings(max_examples=80)
@given(worlds(), st.lists(st.integers(1, 9), min_size=1, max_size=3), st.integers(0, 7))
def test_every_engine_agrees_with_the_reference(world, steps, shrink):
    engines = [engine(name) for name in ["python", *COMPILED]]
    for each in engines:
        each.load(world)
    for step in steps:
        world = advance(world, step, engine="reference")
        for each in engines:
            each.advance(step)
            assert_shows(each, world, shrink)


@pytest.mark.parametrize("name", ["python", "hashlife"])
@pytest.mark.parametrize(("rule", "live"), [("LifeSuper", 3), ("/2/26", 1)])
@pytest.mark.parametrize("level", [14, 15, 16, 40])
def test_live_cells_are_counted_in_a_full_square_of_any_size(name, rule, live, level):
    cells = bytes([1, 2, 3, 25] * 4 + [0] * 16) * 16
    node = nodes.leaf(leaves.stack_planes(leaves.planes_of(cells)))
    while node.level < level:
        node = nodes.join(*[node] * 4)
    engine(name).load(World(pattern_of(node), Rule(rule)))
    assert engine(name).population() == 4**level
    assert engine(name).live_population() == 4**level // 4 * live


@settings(max_examples=40)
@given(worlds(), st.integers(1, 12))
def test_python_hashlife_agrees_on_every_board(world, generations):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(python, "_LARGEST_FLAT", 0)
        patch.setattr(python, "_ALWAYS_FLAT", 0)
        result = advance(world, generations, engine="python")
    assert result == advance(world, generations, engine="reference")


@settings(max_examples=50)
@given(worlds(), st.lists(st.integers(1, 60), min_size=1, max_size=4), st.integers(0, 99))
def test_edits_between_long_steps_wake_what_they_touch(world, steps, seed):
    engines = [engine(name) for name in COMPILED]
    for each in engines:
        each.load(world)
    for step in steps:
        area = Rect(seed % 30 - 20, step - 30, 9, 9).overlap(world.topology.rect)
        erase, draw = soup(area, 2, seed, 0.8), soup(area, world.rule.states, seed + 1)
        world = advance(world, step, engine="python")
        world = replace(world, pattern=world.pattern - erase | draw)
        for each in engines:
            each.advance(step)
            each.patch(erase, draw)
            assert_shows(each, world)


@settings(max_examples=60)
@given(worlds(), st.integers(1, 100), st.sampled_from([2**12, 2**14, 2**16, 2**18]))
def test_a_tiny_memory_cap_changes_nothing(world, generations, cap):
    expected = advance(world, generations, engine="python")
    for name in COMPILED:
        squeezed = engine(name, cap)
        squeezed.load(world)
        squeezed.advance(generations)
        assert_shows(squeezed, expected)


@settings(max_examples=30)
@given(worlds(), st.integers(1, 40), st.sampled_from([2**16, 2**26]))
def test_an_interrupted_step_leaves_a_true_generation(world, generations, cap):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashlife, "_FUEL", 20)
        patch.setattr(tiles, "_BUDGET", 1)
        for each in [PythonEngine(capacity=500), *(engine(name, cap) for name in COMPILED)]:
            each.load(world)
            truth = world
            while (left := world.generation + generations - each.generation) > 0:
                each.advance(left, deadline=PAST)
                if each.generation != truth.generation:
                    truth = advance(truth, each.generation - truth.generation, engine="python")
                assert each.snapshot() == truth
            assert truth.generation == world.generation + generations


@pytest.mark.parametrize("name", ["tiles", "hashlife"])
@pytest.mark.parametrize("notation", ["B3/S23", "B03/S23", "345/2/4:K20*,9", "B36/S23:T30+4,26"])
def test_kernels_also_run_as_ordinary_python(name, notation):
    world = read("x = 6, y = 4\n2o2bo$b3obo$o2bo$2b4o!", rule=notation)
    uncompiled = SwitchingEngine(name, PythonHost, 2**18)
    uncompiled.load(world)
    uncompiled.advance(11)
    assert uncompiled.name != "python"
    assert_shows(uncompiled, advance(world, 11, engine="reference"), shrink=len(notation) % 3)


def test_an_edit_in_the_middle_of_a_pass_is_not_lost(monkeypatch):
    monkeypatch.setattr(tiles, "_BUDGET", 3)
    world = World(soup(Rect(-50, -50, 100, 100), 2, 1))
    draw = soup(Rect(-50, -50, 100, 5), 2, 2)
    running = engine("tiles")
    running.load(world)
    running.advance(4, deadline=PAST)
    assert running.generation == 0
    running.patch(Pattern(), draw)
    running.advance(4)
    expected = advance(replace(world, pattern=world.pattern | draw), 4, engine="python")
    assert running.snapshot() == expected


@pytest.mark.parametrize("meanwhile", ["edit", "collection", "shorter step"])
def test_a_paused_jump_survives_what_happens_before_it_goes_on(meanwhile, monkeypatch):
    monkeypatch.setattr(hashlife, "_FUEL", 20)
    running, truth = engine("hashlife"), World(soup(Rect(0, 0, 60, 60), 2, len(meanwhile)))
    running.load(truth)
    running.advance(256)
    for _ in range(5):
        running.advance(256, deadline=PAST)
    assert running.generation == 256
    truth = advance(truth, 256, engine="python")
    if meanwhile == "edit":
        running.patch(Pattern(), GUN.pattern)
        truth = replace(truth, pattern=truth.pattern | GUN.pattern)
    elif meanwhile == "collection":
        arenas = running._store.arenas
        arenas._chores = arenas._collect(keep_futures=False)
    generations = 64 if meanwhile == "shorter step" else 256
    running.advance(generations)
    assert running.snapshot() == advance(truth, generations, engine="python")


def test_hashlife_collects_garbage_and_goes_on_when_memory_is_short():
    squeezed = SwitchingEngine("hashlife", Wasmtime, 2**17)
    squeezed.load(R_PENTOMINO)
    squeezed.advance(2**20)
    assert squeezed.name == "hashlife"
    assert squeezed._store.arenas.collections > 5
    assert squeezed.population() == 116
    assert squeezed.snapshot() == advance(R_PENTOMINO, 2**20, engine="python")


def test_tiles_reuse_the_room_that_a_glider_leaves_behind():
    squeezed = SwitchingEngine("tiles", Wasmtime, 2**17)
    squeezed.load(GLIDER)
    squeezed.advance(40_000)
    assert squeezed.name == "tiles"
    assert squeezed.snapshot().pattern == GLIDER.pattern.shift(10_000, 10_000)


def test_settled_tiles_cost_nothing():
    world = World(Pattern([(0, 0), (1, 0), (2, 0)]), topology=Topology("T16384,16384"))
    assert advance(world, 2**200 + 1, engine="tiles").pattern == Pattern([(1, -1), (1, 0), (1, 1)])


@pytest.mark.parametrize("name", ["python", *COMPILED])
@pytest.mark.parametrize("board", ["T16384,16384", "K16384*,16384", "T2000000000,2000000000"])
def test_a_glider_crosses_the_seam_of_a_huge_board(name, board):
    topology = Topology(board)
    start = GLIDER.pattern.shift(0, topology.rect.bottom - 4)
    world = World(start, topology=topology)
    result = advance(world, 40, engine=name)
    assert result == advance(world, 40, engine="reference")
    assert result.pattern.bounds.y == topology.rect.y + 6


@pytest.mark.parametrize("name", ["python", "auto", "hashlife"])
def test_a_gun_adds_five_cells_every_thirty_generations_for_ever(name):
    running = engine(name)
    running.load(GUN)
    running.advance(30 * 10**40)
    assert running.population() == 36 + 5 * 10**40
    world = running.snapshot()
    assert running.bounds() == world.pattern.bounds
    for shrink in (0, 3, 16, 30, 128, 140):
        view = viewport_over(Rect(-20 << shrink, -20 << shrink, 60 << shrink, 60 << shrink), shrink)
        assert running.raster(view) == rasterise(tree_of(world.pattern), view)


@pytest.mark.parametrize("name", COMPILED)
def test_a_pattern_far_from_the_origin_runs(name):
    far = replace(GLIDER, pattern=GLIDER.pattern.shift(10**50, -(10**60)))
    assert advance(far, 400, engine=name).pattern == far.pattern.shift(100, 100)


@pytest.mark.parametrize("name", ["python", "auto"])
def test_running_off_the_plane_keeps_the_last_good_board(name):
    running = engine(name)
    start = GLIDER.pattern.shift(2**299 - 100, 0)
    running.load(replace(GLIDER, pattern=start))
    with pytest.raises(LifeError, match="beyond the plane"):
        running.advance(1000)
    assert running.snapshot().pattern == advance(World(start), running.generation).pattern


@pytest.mark.parametrize("name", COMPILED)
@pytest.mark.parametrize("shrink", [0, 1, 5, 25])
def test_a_large_picture_is_painted_in_stripes(name, shrink):
    world = World(soup(Rect(-300, -300, 600, 600), 4, 1, 0.02), Rule(RULES[11]))
    running = engine(name)
    running.load(world)
    view = viewport_over(Rect(-450 << shrink, -350 << shrink, 901 << shrink, 701 << shrink), shrink)
    assert running.raster(view) == rasterise(tree_of(world.pattern), view)
