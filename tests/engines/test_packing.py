"""A large board is packed, loaded and handed over in slices, and stays the same cells."""

import gc
import pickle
from contextlib import suppress
from dataclasses import replace
from math import inf
from unittest.mock import Mock
from weakref import ref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import LifeError, Pattern, Rect, Rule, Topology, World, advance
from life.engines import pool
from life.engines.compiled.machine import NoRoomError
from life.engines.compiled.selector import EngineSelector
from life.engines.compiled.store import Store
from life.engines.compiled.switching import SwitchingEngine
from life.engines.compiled.tiles import TilesEngine
from life.engines.packed import is_packed
from life.pattern import tree_of
from life.render.raster import rasterise
from life.wasm.hosts import Wasmtime
from tests.engines.test_agreement import COMPILED, GLIDER, PAST, assert_shows, engine
from tests.engines.worlds import soup, worlds

SOUP = World(soup(Rect(-70, -50, 150, 130), 2, 1))


def packed(running):
    while not running.prepare_snapshot(PAST):
        running.population()  # As the page asks meanwhile.
    return running.snapshot()


@settings(max_examples=30)
@given(worlds(), st.sampled_from(COMPILED), st.sampled_from(COMPILED), st.integers(1, 9))
def test_a_packed_board_goes_on_in_any_engine(all_large, world, first, second, steps):
    running, later = engine(first), advance(world, steps, engine="python")
    running.start_loading(world)
    while running.generation < later.generation:
        running.advance(later.generation - running.generation, PAST)
    kept = packed(running)
    if later.pattern and running.name != "python":
        view, pixels = kept.pattern.overview
        assert pixels == rasterise(tree_of(later.pattern), view)
        part = Rect(-9, -3, 20, 7)
        assert kept.pattern.crop(part).population == later.pattern.crop(part).population
        assert (kept.pattern.bounds, hash(kept.pattern)) == (
            later.pattern.bounds,
            hash(later.pattern),
        )
        assert is_packed(kept.pattern)
    (running := engine(second)).start_loading(kept)
    running.advance(2)
    assert_shows(running, advance(later, 2, engine="python"), shrink=5)
    assert later == kept == pickle.loads(pickle.dumps(kept))


def test_a_really_large_soup_is_packed_in_several_pieces():
    cells = Pattern()
    for at in range(12):  # Each copy lies differently in its leaves.
        cells |= SOUP.pattern.shift(161 * at, at)
    for at in range(4):
        cells |= cells.shift(0, 151 << at)
    running = engine("tiles")
    running.load(World(cells))
    running.advance(1)
    kept, corner = packed(running).pattern, Rect(1800, 2200, 99, 99)
    part = kept.crop(corner)
    assert len(kept.tree.pieces(4)) > 1
    assert is_packed(kept)
    running.start_loading(World(kept))
    running.advance(1)
    assert running.snapshot().pattern == advance(cells, 2, engine="hashlife")
    assert kept == (expected := advance(cells, 1, engine="hashlife"))
    assert part == expected.crop(corner) != Pattern()


def test_packed_boards_are_compared_without_their_nodes(all_large):
    kept = []
    for name, dx in (("tiles", 0), ("hashlife", 0), ("tiles", 1)):
        (running := engine(name)).load(replace(SOUP, pattern=SOUP.pattern.shift(dx, 0)))
        running.advance(3)
        kept.append(packed(running).pattern)
    assert kept[0] == kept[1] != kept[2]
    assert all(map(is_packed, kept))


def test_a_packed_board_takes_a_rule_with_more_states(all_large):
    (running := engine("auto")).load(SOUP)
    world = replace(packed(running), rule=Rule("345/2/4"))
    running.start_loading(world)
    running.advance(3)
    assert running.snapshot() == advance(world, 3, engine="python")


@pytest.mark.parametrize("name", COMPILED)
@pytest.mark.parametrize("slices", [1, 5, 40])
@pytest.mark.parametrize("meanwhile", ["step", "edit", "snapshot", "load"])
def test_the_board_may_change_while_it_is_being_packed(all_large, name, slices, meanwhile):
    running, truth = engine(name), advance(SOUP, 4)
    running.load(SOUP)
    running.advance(4)
    for _ in range(slices):
        running.prepare_snapshot(PAST)
    if meanwhile == "step":
        running.advance(4)
        truth = advance(truth, 4)
    elif meanwhile == "edit":
        running.patch(Pattern(), dot := Pattern([(200, 0)]))
        truth = replace(truth, pattern=truth.pattern | dot)
    elif meanwhile == "load":
        running.start_loading(truth := SOUP)
    assert running.snapshot() == packed(running) == truth
    running.advance(4)
    assert_shows(running, advance(truth, 4))


@pytest.mark.parametrize("board", ["", "T3000,3000"])
def test_a_board_that_fills_the_memory_stops_and_is_kept(monkeypatch, board):
    monkeypatch.setattr(SwitchingEngine, "most_python_nodes", 100)
    start = World(soup(Rect(0, 0, 8, 8), 2, 1), Rule("B2/S"), Topology(board))
    squeezed = SwitchingEngine("auto", Wasmtime, 2**19)
    squeezed.load(start)
    for _ in range(2):
        with pytest.raises(LifeError, match="filled the memory"):
            squeezed.advance(2000)
    assert_shows(squeezed, advance(start, squeezed.generation), shrink=6)
    squeezed.load(start)
    squeezed.advance(9)
    assert_shows(squeezed, advance(start, 9))


def test_dense_patches_far_apart_are_not_thought_too_many_for_tiles():
    cells = SOUP.pattern
    for at in range(5):
        cells |= cells.shift(4096 << at, 0)
        cells |= cells.shift(0, 4096 << at)
    running = SwitchingEngine("hashlife", Wasmtime)
    running.load(World(cells))
    assert cells.population > 4 * 2 * running._machine.tile_capacity
    assert running._cost_of_tiles() < 1


@pytest.mark.parametrize("winner", ["tiles", "hashlife"])
@pytest.mark.parametrize("meanwhile", ["frame", "edit"])
def test_only_advancing_moves_a_board_whose_tiles_are_laid_for_a_trial(
    all_large, monkeypatch, meanwhile, winner
):
    for verdict in ("should_try_tiles", "can_afford_trial"):
        monkeypatch.setattr(EngineSelector, verdict, lambda *_: True)
    monkeypatch.setattr(EngineSelector, "tiles_won", lambda *_: winner == "tiles")
    truth = replace(SOUP, pattern=SOUP.pattern | Pattern([(9000, 0)]))
    (running := engine("auto")).load(truth)
    packed(running)
    running.advance(8, PAST)
    assert not running.catch_up(PAST)
    if meanwhile == "frame":
        running.catch_up(inf)
    else:
        running.patch(Pattern(), block := Pattern([(200, 0), (201, 0), (200, 1), (201, 1)]))
        truth = replace(truth, pattern=truth.pattern | block)
    assert (running.generation, running.snapshot()) == (0, truth)
    running.advance(8)
    assert running.name == winner
    assert_shows(running, advance(truth, 8, engine="python"))


@pytest.mark.parametrize("failure", [MemoryError, KeyboardInterrupt])
def test_a_load_that_fails_midway_does_not_bring_back_the_last_board(
    all_large, monkeypatch, failure
):
    (running := engine("hashlife")).load(World(Pattern([(0, 0), (1, 0), (2, 0)])))
    running.start_loading(SOUP)
    with monkeypatch.context() as patched:
        patched.setattr(Store, "_batches", Mock(side_effect=failure))
        with pytest.raises(failure):
            running.catch_up(inf)
    running.advance(2)
    assert_shows(running, advance(SOUP, 2, engine="python"))


def test_an_edit_that_a_full_memory_cannot_take_is_refused(monkeypatch):
    monkeypatch.setattr(SwitchingEngine, "most_python_nodes", 10)
    squeezed = SwitchingEngine("hashlife", Wasmtime, 2**19)
    squeezed.load(SOUP)
    with pytest.raises(LifeError, match="filled the memory"):
        squeezed.patch(Pattern(), soup(Rect(500, 0, 700, 700), 2, 1))
    assert_shows(squeezed, SOUP)


def test_tiles_are_laid_afresh_in_slices_while_the_board_is_still_counted(all_large):
    fleet = World(Pattern((x + 99 * at, y) for at in range(9) for x, y in GLIDER.pattern))
    (running := engine("tiles")).load(fleet)
    running._tiles._rebuild_at, unlaid = 200, 0
    while running.generation < 1000:
        running.advance(4, PAST)
        unlaid += not running._tiles._is_laid
        moved = fleet.pattern.shift(running.generation // 4, running.generation // 4)
        assert (running.population(), running.bounds()) == (45, moved.bounds)
    assert unlaid > 3
    assert_shows(running, advance(fleet, 1000, engine="python"))


def half_laid():
    (running := engine("tiles")).load(SOUP)
    running._tiles.is_cluttered = True
    while running._tiles._is_laid:
        running.advance(4, PAST)
    return running


@pytest.mark.parametrize("failure", [NoRoomError, KeyboardInterrupt])
def test_the_board_outlasts_a_failure_to_lay_its_tiles_afresh(all_large, monkeypatch, failure):
    running = half_laid()
    with monkeypatch.context() as patched, suppress(KeyboardInterrupt):
        patched.setattr(TilesEngine, "_check_room", Mock(side_effect=failure))
        running.catch_up(inf)
    view, pixels = packed(running).pattern.overview
    assert pixels == rasterise(tree_of(SOUP.pattern), view)
    running.patch(Pattern(), dot := Pattern([(200, 0)]))
    assert_shows(running, replace(SOUP, pattern=SOUP.pattern | dot))


@pytest.mark.parametrize("work", ["load", "rehash", "fold", "fold, then another rule"])
def test_an_engine_that_is_dropped_in_the_middle_of_its_work_is_freed_at_once(all_large, work):
    """In a browser, while there are many nodes, nothing collects an old cycle."""
    pool.clear()
    running = pool.take(SOUP, "tiles")
    if work != "load":
        running.advance(1)
    if work == "rehash":
        running._store.arenas.make_room()
    if work.startswith("fold"):
        assert not running.prepare_snapshot(PAST)
    gc.disable()
    try:
        if work.endswith("rule"):
            running.load(replace(SOUP, rule=Rule("B36/S23")))
        machine = ref(running._machine)
        pool.give_back(running)
        del running
        pool.clear()
        assert machine() is None
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("rule", "side", "copies", "is_exploding"),
    [("B2/S", 120, 1, True), ("B2/S", 24, 50, False), ("B3/S23", 120, 1, False)],
)
def test_a_board_explodes_if_it_has_grown_and_its_tiles_are_unlike(
    monkeypatch, rule, side, copies, is_exploding
):
    monkeypatch.setattr("life.engines.compiled.tiles._MANY_AWAKE", 36)
    monkeypatch.setattr("life.engines.compiled.tiles._SAMPLE", 36)
    cells, one = Pattern(), soup(Rect(0, 0, side, side), 2, 1, 0.05 if rule == "B2/S" else 0.4)
    for at in range(copies):
        cells |= one.shift(480 * at, 0)
    (running := engine("tiles")).load(World(cells, Rule(rule)))
    running.advance(20)
    assert running._is_exploding() == is_exploding
