import pytest

from life import LifeError, Rect, World, advance, read, step
from life.engines import choice, pool
from life.engines.compiled import tiles
from life.engines.compiled.selector import EngineSelector
from life.engines.compiled.switching import SwitchingEngine
from life.engines.running import parse_generations
from life.wasm import hosts
from tests.engines.worlds import soup

GLIDER = read("bo$2bo$3o!")


def test_without_webassembly_auto_is_python_and_compiled_engines_say_why_not(monkeypatch):
    monkeypatch.setattr(hosts, "best", lambda: None)
    assert choice.start("auto", GLIDER).name == "python"
    assert choice.available() == ["auto", "python", "reference"]
    with pytest.raises(LifeError, match="WebAssembly"):
        choice.start("tiles", GLIDER)


def test_an_unknown_engine_is_refused_by_name():
    with pytest.raises(LifeError, match="turbo"):
        advance(GLIDER, engine="turbo")


def test_a_device_with_little_memory_gets_a_smaller_cap():
    class Stingy(hosts.Wasmtime):
        def __init__(self, pages):
            if pages * hosts.PAGE > 2**27:
                raise MemoryError
            super().__init__(pages)

    engine = SwitchingEngine("auto", Stingy)
    engine.load(GLIDER)
    engine.advance(400)
    assert engine.name != "python"
    assert engine.snapshot().pattern == GLIDER.pattern.shift(100, 100)


def test_engines_that_come_and_go_share_a_memory_and_those_alive_do_not(monkeypatch):
    made = []

    class Counted(hosts.Wasmtime):
        def __init__(self, pages):
            made.append(pages)
            super().__init__(pages)

    monkeypatch.setattr(hosts, "best", lambda: Counted)
    monkeypatch.setattr(pool, "_idle", [])
    kept = pool.take(GLIDER)
    for laps in range(50):
        with pool.borrow(GLIDER) as engine:
            engine.advance(4 * laps)
            assert engine.snapshot().pattern == GLIDER.pattern.shift(laps, laps)
    assert len(made) == 2
    assert kept.snapshot() == GLIDER


def test_the_reference_runs_conways_rule_through_the_exercise(monkeypatch):
    monkeypatch.setattr(step, "next_cell", lambda cell, neighbours: cell)
    assert advance(GLIDER, 3, engine="reference").pattern == GLIDER.pattern


def test_auto_hands_the_board_back_and_forth_without_changing_it(monkeypatch):
    for verdict in (
        "should_try_tiles",
        "can_afford_trial",
        "tiles_won",
        "should_return_to_hashlife",
    ):
        monkeypatch.setattr(EngineSelector, verdict, lambda *_: True)
    world = World(soup(Rect(-40, -40, 80, 80), 2, 1))
    engine = choice.start("auto", world)
    names = []
    for _ in range(20):
        engine.advance(7)
        names.append(engine.name)
    assert set(names) == {"tiles", "hashlife"}
    assert engine.snapshot() == advance(world, 140, engine="python")


def after_seconds(seconds):
    selector = EngineSelector()
    selector.spent(seconds)
    return selector


def test_tiles_win_a_run_that_hashlife_is_far_behind_in():
    assert after_seconds(0.01).tiles_won(tiles_rate=20_000, hashlife_rate=200, remaining=1_000)


def test_hashlife_keeps_a_run_that_it_is_ahead_in():
    assert not after_seconds(10).tiles_won(tiles_rate=200, hashlife_rate=300, remaining=1_000)


def test_hashlife_gets_time_to_learn_on_a_long_run_but_not_for_ever():
    rates = {"tiles_rate": 20_000, "hashlife_rate": 2_000, "remaining": 2**40}
    assert not after_seconds(0.01).tiles_won(**rates)
    assert after_seconds(10).tiles_won(**rates)


def test_hashlife_is_tried_again_only_when_much_remains():
    assert after_seconds(1).should_return_to_hashlife(tiles_rate=20_000, remaining=10**9)
    assert not after_seconds(1).should_return_to_hashlife(tiles_rate=20_000, remaining=100)


@pytest.mark.parametrize(
    ("text", "count"), [("0", 0), (" 1,000 ", 1000), ("1e9", 10**9), ("2^40", 2**40), ("2**3", 8)]
)
def test_counts_of_generations(text, count):
    assert parse_generations(text) == count


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,5", "ten", "2^999", "NaN"])
def test_other_counts_are_refused(text):
    with pytest.raises(LifeError):
        parse_generations(text)


def test_only_a_board_that_hardly_repeats_is_kept_from_hashlife(monkeypatch):
    monkeypatch.setattr(tiles, "_MANY_AWAKE", 50)
    monkeypatch.setattr(tiles, "_SAMPLE", 50)
    patch = fleet = soup(Rect(0, 0, 48, 48), 2, 1)
    for doubling in range(5):
        fleet |= fleet.shift(96 << doubling, 0)
    engine, verdicts = SwitchingEngine("tiles", hosts.Wasmtime), []
    for cells in (soup(Rect(0, 0, 240, 240), 2, 1), fleet, patch):
        engine.load(World(cells))
        verdicts.append(engine._tiles.is_chaotic())
    assert verdicts == [True, False, False]
