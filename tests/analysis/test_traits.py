import pickle
from base64 import b64encode
from dataclasses import replace

import pytest

import life
from life.rules import conditions
from life.rules.rule import definition_of
from tests.analysis.samples import classic, counted, identified


def test_the_gliders_rules_and_page():
    found = identified("bo$2bo$3o!")
    assert found.rules == ("B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678")
    assert found.catagolue == "https://catagolue.hatsya.com/object/xq4_153/b3s23"
    assert (found.mod, found.strict_volatility) == (2, None)


@pytest.mark.parametrize(
    ("name", "mod", "strict"),
    [("block", 1, None), ("blinker", 1, 0.8), ("pulsar", 3, 64 / 88), ("lwss", 2, None)],
)
def test_mod_and_strict_volatility(name, mod, strict):
    found = identified(classic(name))
    assert found.mod == mod
    assert found.strict_volatility == pytest.approx(strict)


def test_cells_of_a_shorter_period_are_not_strictly_volatile():
    found = identified(classic("pulsar").pattern | classic("blinker").pattern.shift(30, 0))
    assert (found.period, found.strict_volatility, found.volatility > 0.7) == (6, 0, True)


@pytest.mark.parametrize("rule", ["B36/S23", "B2o/S2m34H", "B2/S013V", "23/3/3", "B0123457/S0345"])
def test_an_object_works_in_its_range_and_in_no_rule_beside_it(rule):
    tally = max(life.search(8, rule=rule, seed="a").tallies, key=lambda it: it.period)
    world = life.World(tally.pattern, life.Rule(rule))

    def history(name):
        moved = replace(world, rule=life.Rule(name))
        return [
            life.advance(moved, age, engine="python").pattern for age in range(tally.period + 1)
        ]

    least, most = identified(world).rules
    assert history(least) == history(most) == history(rule)
    low, high = (definition_of(life.Rule(name)) for name in (least, most))
    for half in ("birth", "survival"):
        for (count, letter), part in conditions.smallest_parts(low.neighbourhood).items():
            is_fixed = (part <= getattr(low, half)) == (part <= getattr(high, half))
            if is_fixed and (half, count) != ("birth", 0):
                assert history(low.toggled(half, count, letter)) != history(rule), (half, count)


@pytest.mark.parametrize(
    ("rle", "rule", "has_range"),
    [("2o$2o!", "LifeHistory", True), ("2o!", "B2/S34H", True), ("2C!", "WireWorld", False)],
)
def test_only_what_catagolue_knows_by_our_names_has_a_page(rle, rule, has_range):
    found = identified(rle, rule)
    assert (found.catagolue, bool(found.rules)) == (None, has_range)


def test_a_lopsided_rule_tells_an_object_from_its_mirror_image():
    # No births, and a cell survives unless its only neighbour is to its north-west.
    squares = [square for square in range(512) if square & 16 and square != 256 + 16]
    table = sum(1 << 511 - square for square in squares).to_bytes(64)
    rule = "MAP" + b64encode(table).decode()[:86]
    found = counted("bo8b2o$2o8bo!", rule)
    assert sorted(found.objects.values()) == [1, 1]
    assert counted("bo8b2o$2o8bo!", "B/S012345678").objects == {"xs3_13": 2}


@pytest.mark.parametrize("name", ["WireWorld", "B2/S34H", "LifeSuper"])
def test_a_rule_can_be_pickled_after_use(name):
    world = life.advance(life.read("2o$bo!", rule=name), 2, engine="reference")
    assert pickle.loads(pickle.dumps(world)) == world
