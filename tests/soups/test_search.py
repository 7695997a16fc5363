import csv
import json
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import life
from life import limits
from life.soups import batches, exports
from life.soups.batches import Batch
from life.soups.results import from_json, new_search, to_json, unstarted
from life.soups.schedule import Schedule
from life.tasks import finish
from life.wasm import hosts

# A live cell lasts only while another is to its east, or above or below it.
LOPSIDED_FILE = """@RULE Lopsided
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,0
1,0,0,0,1,2
"""


@pytest.fixture(scope="module")
def found():
    return life.search(300, seed="a")


def test_the_totals_are_those_of_a_census_of_each_soup(found):
    censuses = {f"a{number}": life.census(life.soup(f"a{number}")) for number in range(300)}
    assert found.objects == sum((Counter(it.objects) for it in censuses.values()), Counter())
    assert list(found.objects.values()) == sorted(found.objects.values(), reverse=True)
    for code, seeds in found.samples.items():
        assert seeds == [seed for seed in censuses if code in censuses[seed].objects][:10]
    by_age = sorted(censuses, key=lambda seed: -censuses[seed].generation)
    assert list(found.longest.items()) == [(it, censuses[it].generation) for it in by_age[:10]]
    assert life.identify(life.soup(by_age[0])).generation == found.longest[by_age[0]]


def test_threads_find_the_same(found):
    with ThreadPoolExecutor(3) as threads:
        assert to_json(life.search(300, seed="a", executor=threads, workers=3)) == to_json(found)


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S13"], ids=["Life", "with tied lifespans"])
@pytest.mark.parametrize("order", range(3))
def test_batches_may_be_of_any_size_and_end_in_any_order(rule, order):
    chance, pending = random.Random(order), []
    schedule = Schedule(new_search(life.Rule(rule), "C1", "a"), 300, 5)
    while not schedule.is_done:
        pending += filter(None, [schedule.next_batch() for _ in range(chance.randint(1, 3))])
        finds = batches.run_whole(pending.pop(chance.randrange(len(pending))))
        schedule.add(finds._replace(seconds=chance.choice([0.01, 0.1, 1])))
    assert to_json(schedule.found) == to_json(life.search(300, rule=rule, seed="a"))


def test_results_whose_keys_were_reordered_go_on_alike():
    stored = json.loads(to_json(life.search(20, seed="a")))
    stored["longest"] = dict(reversed(stored["longest"].items()))
    schedule = Schedule(from_json(json.dumps(stored), ""), 21, 1)
    assert schedule.next_batch().shortest == min(stored["longest"].values())


def test_without_webassembly_the_plain_census_finds_the_same(monkeypatch):
    expected = life.search(3, rule="B368/S245", seed="a")
    monkeypatch.setattr(hosts, "best", lambda: None)
    assert life.search(3, rule="B368/S245", seed="a") == expected


def test_a_growing_soup_is_listed_and_its_neighbours_are_counted(found):
    finds = batches.run_whole(Batch(unstarted(found), 99_555, 3, -1)).found
    assert (finds.unsettled, finds.unsettled_samples) == ({"growing": 1}, {"growing": ["a99556"]})
    beside = (Counter(life.census(life.soup(it)).objects) for it in ("a99555", "a99557"))
    assert finds.objects == sum(beside, Counter())


@pytest.mark.parametrize("rule", ["B3/S23", "23/3/3"], ids=["kernels", "plain"])
def test_a_soup_that_outlives_its_budget_is_restless(rule, monkeypatch):
    search = new_search(life.Rule(rule), "C1", "a")
    monkeypatch.setattr(batches, "ALLOWANCE", batches.ALLOWANCE._replace(work=5))
    monkeypatch.setattr("life.analysis.fate._LONGEST_FOLLOWED", 1)
    finds = batches.run_whole(Batch(search, 0, 1, -1)).found
    assert (finds.objects, finds.unsettled_samples) == ({}, {"restless": ["a0"]})


@pytest.mark.parametrize(
    "rule", ["B2/S", "B34/S34", "B3/S12345", "W30", "1/12/3", "R100,C0,M1,S1..400,B1..400,NM"]
)
def test_a_rule_that_explodes_says_so(rule):
    with pytest.raises(life.LifeError, match="explodes"):
        life.search(10**9, rule=rule)


@pytest.mark.parametrize(
    "rule",
    ["23/3/3", "R2,C2,S6-9,B7-8", "B2o/S2m34H", "WireWorld", life.Rule.from_text(LOPSIDED_FILE)],
    ids=str,
)
def test_other_rules_are_searched_and_their_codes_give_working_objects(rule):
    found = life.search(6, rule=rule, seed="a")
    censuses = [life.census(life.soup(f"a{number}", rule=rule)) for number in range(6)]
    assert found.objects == sum((Counter(it.objects) for it in censuses), Counter()) != {}
    for tally in from_json(to_json(found), "").tallies:
        world = life.World(tally.pattern, life.soup("", rule=rule).rule)
        assert life.census(world).objects == {tally.code: 1}
        assert life.census(world).generation == 0


def test_history_is_searched_as_its_two_state_rule(found):
    assert life.search(300, rule="LifeHistory", seed="a") == found


def test_each_search_has_a_seed_of_its_own_and_can_be_pickled(found):
    assert life.search(1).seed != life.search(1).seed
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"soups": 0}, "number of soups"),
        ({"symmetry": "C3"}, "C1 C2_1"),
        ({"rule": "B3/S23:T9,9"}, "infinite plane"),
        ({"rule": "B9"}, "9"),
        ({"seed": "a\nb"}, "one line"),
        ({"seed": "a" * (limits.SEED_LETTERS + 1)}, "at most 100"),
        ({"workers": 0}, "at least one"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises(life.LifeError, match=words):
        life.search(**{"soups": 1} | options)


def test_a_seed_that_is_a_number_is_not_guessed_at():
    with pytest.raises(TypeError, match="seed must be a str"):
        life.search(1, seed=7)


@pytest.mark.parametrize(
    "damage",
    [
        {"format": "other"},
        {"version": 0},
        {"soups": "300"},
        {"soups": -1},
        {"soups": True},
        {"rule": "B9"},
        {"rule": 3},
        {"symmetry": "C3"},
        {"seed": "b"},
        {"objects": []},
        {"objects": {"xs4_33": 1}},
        {"objects": {"\x1b[2J": 1}, "samples": {"\x1b[2J": ["a0"]}},
        {"longest": {"a1": 1.5}},
        {"unsettled": {"growing": 1}},
    ],
    ids=str,
)
def test_damaged_results_are_refused(found, damage):
    assert from_json(to_json(found), "") == found
    with pytest.raises(life.LifeError, match="damaged"):
        from_json(json.dumps(json.loads(to_json(found)) | damage), "found.json")


def test_the_table_keeps_a_seed_from_being_a_formula():
    found = life.search(2, seed="=1+")
    first, *_ = rows = list(csv.DictReader(exports.to_csv(found, found.tallies).splitlines()))
    assert {row["code"]: int(row["count"]) for row in rows} == found.objects
    assert (first["samples"], first["per_soup"]) == ("'=1+0 =1+1", f"{int(first['count']) / 2:g}")


@pytest.mark.parametrize("rule", ["B36/S23", life.Rule.from_text(LOPSIDED_FILE)], ids=str)
def test_a_link_holds_all_that_the_search_depends_on(rule):
    found = life.search(2, rule=rule, symmetry="D2_+1", seed=' зерно & "x" ')
    link = finish(exports.to_link(found))
    assert link.removeprefix("s1=").isalnum()
    assert finish(exports.from_link(link + ").")) == (unstarted(found), 2)


@pytest.mark.parametrize(
    ("fragment", "key"),
    [
        ("s1=", "link.damaged"),
        ("s1=1abc", "link.damaged"),
        ("s1=1" + life.share_link(life.World(name="[1, 2]"))[4:], "link.damaged"),
        ("s2=1abc", "link.version"),
    ],
)
def test_a_bad_link_is_refused(fragment, key):
    with pytest.raises(life.LifeError) as refused:
        finish(exports.from_link(fragment))
    assert refused.value.message.key == f"error.{key}"


def test_results_whose_keys_were_sorted_read_as_before():
    text = to_json(life.search(40, rule="B3/S13", seed="a"))
    assert to_json(from_json(json.dumps(json.loads(text), sort_keys=True), "")) == text
