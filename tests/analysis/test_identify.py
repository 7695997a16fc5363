import json
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings

import life
from life.analysis.identify import identify
from life.analysis.motion import moved
from life.library import entries
from life.tasks import finish
from tests.analysis.samples import BLINKER, BLOCK, GLIDER, classic, emitted, identified
from tests.engines.worlds import worlds

A_GLIDER = "bo$2bo$3o!"


def test_the_corpus(corpus):
    cases = [json.loads(line) for line in (corpus / "identify.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        found = identified(life.read((corpus / case["file"]).read_bytes()))
        dy, dx = sorted([abs(found.dx), abs(found.dy)])
        expected = [case[field] for field in ("type", "period", "dx", "dy", "apgcode")]
        assert [found.type, found.period, dx, dy, found.apgcode] == expected, case["file"]


def test_every_coded_classic_is_known_when_turned_and_in_another_phase():
    coded = [entry for entry in entries() if entry.apgcode and max(entry.cells.bounds[2:]) <= 40]
    assert len(coded) > 50
    for turns, entry in enumerate(coded):
        later = life.advance(entry.world, 5, engine="python")
        found = identified(replace(later, pattern=later.pattern.rotate(turns).flip_x()))
        assert (found.apgcode, bool(found.name)) == (entry.apgcode, True), entry.id


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("sirRobin", "Sir Robin"),
        ("cordership", "Two-engine Cordership"),
        ("brainShip", "Brian's Brain ship"),
        ("gosperGun", "Gosper glider gun"),
    ],
)
def test_patterns_without_an_apgcode_are_named_too(name, expected):
    world = classic(name)
    found = identified(replace(world, pattern=world.pattern.rotate().shift(70, -9)))
    assert (found.name, found.apgcode) == (expected, None)


@pytest.mark.parametrize(
    ("name", "heat", "volatility", "population"),
    [("block", 0, 0, (4, 4)), ("blinker", 4, 4 / 5, (3, 3)), ("beacon", 2, 1 / 4, (6, 8)),
     ("pulsar", 128 / 3, 8 / 11, (48, 72)), ("glider", 4, None, (5, 5))],
)  # fmt: skip
def test_heat_volatility_and_population(name, heat, volatility, population):
    found = identified(classic(name))
    assert (found.heat, found.volatility) == pytest.approx((heat, volatility))
    assert found.population == population


def test_displacement_has_its_sign_and_speed_has_none():
    found = identified(life.read(A_GLIDER).pattern.flip_x())
    assert (found.dx, found.dy, found.speed) == (-1, 1, "c/4 diagonal")
    assert identified(classic("sirRobin")).speed == "(2,1)c/6"


@pytest.mark.parametrize(
    ("name", "kind", "generation", "gliders"),
    [("diehard", "dies", 130, 0), ("pi", "settles", 173, 0), ("herschel", "settles", 128, 2),
     ("rPentomino", "settles", 1103, 6), ("acorn", "settles", 5206, 13)],
)  # fmt: skip
def test_lifespans(name, kind, generation, gliders):
    found = identified(classic(name))
    assert (found.type, found.generation) == (kind, generation)
    assert emitted(found).get(GLIDER, 0) == gliders


def test_generations_are_those_of_the_world():
    assert identified(life.advance(classic("rPentomino"), 500)).generation == 1103


def test_a_predecessor_says_what_it_becomes():
    found = identified("2o$o!")
    assert (found.type, found.generation, found.apgcode) == ("settles", 1, BLOCK)
    assert (found.name, found.becomes) == (None, "Block")


def test_a_glider_on_its_way_to_a_crash_has_not_settled():
    glider, block = life.read(A_GLIDER).pattern, classic("block").pattern
    assert identified(glider | block.shift(500, 500)).generation > 1950
    assert identified(glider | block.shift(500, 400)).generation == 0


def test_oscillators_far_apart_have_their_common_period():
    parts = [classic(name).pattern for name in ("pulsar", "figureEight", "pentadecathlon")]
    found = identified(parts[0] | parts[1].shift(10**12, 0) | parts[2].shift(0, -(10**15)))
    assert (found.type, found.period) == ("oscillator", 120)


@pytest.mark.parametrize(
    ("name", "kind", "period", "speed", "emits"),
    [
        ("gosperGun", "gun", 30, None, {GLIDER: 1}),
        ("b52", "gun", 104, None, {GLIDER: 2}),
        ("mwssGun", "gun", 44, None, {"xq4_27dee6": 1}),
        ("blinkerPuffer", "puffer", 8, "c/2 orthogonal", {BLINKER: 1}),
        ("spaceRake", "puffer", 20, "c/2 orthogonal", {GLIDER: 1}),
        ("switchEngine", "puffer", 288, "c/12 diagonal", {BLOCK: 8}),
        ("tubstretcher", "puffer", 4, "c/4 diagonal", {}),
    ],
)
def test_guns_and_puffers(name, kind, period, speed, emits):
    found = identified(classic(name))
    assert (found.type, found.period, found.speed, emitted(found)) == (kind, period, speed, emits)


def test_an_oscillator_beside_a_gun_leaves_its_period_alone():
    found = identified(
        classic("gosperGun").pattern | classic("figureEight").pattern.shift(-60, -60)
    )
    assert (found.type, found.period, emitted(found)) == ("gun", 30, {GLIDER: 1})


def test_a_gun_whose_stream_is_eaten_far_away_is_no_gun():
    gun = classic("gosperGun")
    # The eater of the library's pair, moved a long way down the stream.
    pair = classic("gunAndEater").pattern
    eater = pair.crop(life.Rect(pair.bounds.x, pair.bounds.bottom - 4, pair.bounds.width, 4))
    found = identified(replace(gun, pattern=pair - eater | eater.shift(300, 300)))
    assert (found.type, found.period) == ("settles", 30)
    assert found.generation > 1100


def test_two_engines_that_part_are_only_growth():
    rake = classic("blinkerPuffer").pattern
    found = identified(rake.shift(100, 0) | rake.flip_x().shift(-100, 0))
    assert (found.type, found.period, found.growth) == ("linear growth", None, 0.75)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("B3/S23:T20,30", ("spaceship", 4, 240)),
        ("B3/S23:T6,6", ("spaceship", 4, 24)),
        ("B3/S23:T0,12", ("spaceship", 4, None)),
        ("B3/S23:P6,6", ("settles", 1, None)),
        ("LifeHistory", ("spaceship", 4, None)),
    ],
)
def test_a_glider_on_other_boards(rule, expected):
    found = identified(A_GLIDER, rule)
    assert (found.type, found.period, found.lap) == expected


def test_a_rule_that_alternates_has_only_even_periods():
    world = life.read("o!", rule="B0/S")
    assert identified(world).period % 2 == 0


@pytest.mark.parametrize(
    ("name", "kind", "period"), [("diodes", "oscillator", 8), ("bug", "spaceship", 1)]
)
def test_rule_files_and_larger_than_life(name, kind, period):
    found = identified(classic(name))
    assert (found.type, found.period, bool(found.name)) == (kind, period, True)
    assert found.heat > 0


@settings(max_examples=25)
@given(worlds())
def test_a_period_is_true_in_any_rule_on_any_board(world):
    assume(not world.rule.name.endswith(("History", "Super")) and world.rule.radius < 6)
    if not world.topology.is_finite:
        world = replace(world, pattern=world.pattern.crop(life.Rect(-3, -3, 5, 5)))
    found = identified(world, generations=100)
    if found.period and not found.emits and not found.growth:
        first = life.advance(
            world, (found.generation or world.generation) - world.generation, engine="python"
        )
        later = life.advance(first, found.period, engine="python").pattern
        assert later == moved(first.pattern, found.dx, found.dy, world.topology)
    if found.type == "dies":
        steps = found.generation - world.generation
        assert life.advance(world, steps - 1, engine="python").pattern
        assert not life.advance(world, steps, engine="python").pattern


def test_it_says_how_far_it_looked():
    found = identified(classic("acorn"), generations=1000)
    assert found.type == "unknown"
    assert 1000 <= found.looked < 1200


def test_it_stops_when_its_time_is_up():
    assert finish(identify(classic("lidka"), seconds=1e-9)).type == "unknown"


@pytest.mark.parametrize("budget", [{"seconds": 0}, {"seconds": float("nan")}, {"generations": -1}])
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(life.LifeError):
        finish(identify(classic("block"), **budget))
