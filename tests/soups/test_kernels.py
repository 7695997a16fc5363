"""The kernels that settle soups, held to the plain census."""

import struct
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from math import inf

import pytest

import life
from life.analysis import ash, fate
from life.analysis.ash import AshCounter, borrow_counter
from life.analysis.census import plain_ash
from life.analysis.runner import Budget, Runner
from life.engines.kernels import ash_layout as at
from life.rules.rule import LIFE
from life.soups.seeds import STRIDE, placed_soup, soup_bits
from life.tasks import finish
from life.wasm.hosts import PythonHost, Wasmtime
from tests.analysis.samples import classic

BUDGET = Budget(100_000, inf, 100_000)
RULES = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B368/S245",
    "B36/S125",
    "B357/S1358",
    "B5678/S45678",
    "B3/S2-i34q",
    "B2-a/S12",
    "B2/S34H",
    "B2o/S2m34H",
    "B2/S013V",
    "B01234/S23456",
]


def plain(world):
    runner = Runner(world, BUDGET)
    found = finish(runner.within_budget(plain_ash(runner)))
    return found.objects, found.generation


def quick(world):
    """Fails where the kernels give up, as `life.census` would not."""
    ash = finish(fate.quick_ash(Runner(world, BUDGET)))
    assert ash.world == life.advance(world, ash.world.generation - world.generation)
    return life.census(world).objects, ash.world.generation


def endings(counter, seeds):
    soups = [soup_bits(seed, "C1").to_bytes(STRIDE**2 // 8, "little") for seed in seeds]
    return finish(counter.count(soups, STRIDE))


@pytest.mark.parametrize("rule", RULES)
def test_seeded_soups_leave_what_the_plain_census_finds(rule):
    seeds = [f"ash{number}" for number in range(8)]
    expected = [plain(life.soup(seed, rule=rule)) for seed in seeds]
    assert [quick(life.soup(seed, rule=rule)) for seed in seeds] == expected
    total = sum((Counter(objects) for objects, _ in expected), Counter())
    assert total
    assert life.search(len(seeds), rule=rule, seed="ash").objects == total


def test_a_cluster_that_parts_in_two_ways_does_so_alike_in_every_phase():
    soup = life.soup("q16", rule="B2/S013V", symmetry="D4_+1")
    assert quick(soup) == plain(soup)
    ash = life.advance(soup, 200)
    assert life.census(ash).objects == life.census(life.advance(ash, 1)).objects


def test_an_alternating_rule_may_start_in_an_odd_generation():
    world = life.advance(life.soup("test1", rule=RULES[-1]), 1)
    assert quick(world) == plain(world)


GLIDER, BLOCK, LWSS = (
    life.read(it).pattern for it in ("bo$2bo$3o!", "2o$2o!", "o2bo$4bo$o3bo$b4o!")
)


@pytest.mark.parametrize(
    "pattern",
    [
        GLIDER | BLOCK.shift(900, 900),
        GLIDER | BLOCK.shift(900, 909),
        GLIDER | GLIDER.flip_x().shift(1_001, 0),
        GLIDER | LWSS.shift(-500, 500),
        GLIDER | GLIDER.shift(6, 6),
        classic("pentadecathlon").pattern
        | classic("queenBee").pattern.shift(0, 30)
        | LWSS.shift(60, 0),
        classic("snarkLoop").pattern,
    ],
    ids=["hit", "miss", "meeting", "overtaken", "convoy", "periods", "loop"],
)
def test_what_only_seems_settled_is_run_on(pattern):
    world = replace(life.World(pattern), generation=7)
    assert quick(world) == plain(world)


@pytest.mark.parametrize("rle", ["2o$2o2$4o$o2bo!", "2o$o2bo$2b2o!", "2ob2o$2ob2o!"])
def test_cells_that_do_not_touch_may_or_may_not_need_each_other(rle):
    assert quick(life.read(rle)) == plain(life.read(rle))


def test_oscillators_that_hold_back_a_birth_between_them_are_one_object():
    alone, pair = (life.read(rle, rule="B3i/S01234-a5678") for rle in ("4o!", "4o2$4o!"))
    assert quick(alone)[0] == {"xp2_f": 1}
    assert quick(pair) == plain(pair) == ({"xp2_f0f": 1}, 0)


def test_a_long_life_leaves_many_empty_tiles_behind_and_still_counts():
    assert quick(life.soup("a8494")) == plain(life.soup("a8494"))
    assert life.census(life.soup("a8494")).generation > 13_000


def test_a_switch_engine_grows():
    with borrow_counter(LIFE) as counter:
        (ending,) = endings(counter, ["a99556"])
    assert (ending.outcome, ending.codes) == (at.GROWS, [])
    populations = [
        life.advance(life.soup("a99556"), 10**power).pattern.population for power in (5, 6)
    ]
    assert populations[1] > 5 * populations[0]


def test_the_cache_changes_no_result_even_as_it_is_emptied():
    seeds = [f"cache{number}" for number in range(60)]
    expected = endings(AshCounter(Wasmtime, LIFE), seeds)
    counter = AshCounter(Wasmtime, LIFE)
    endings(counter, seeds[::-1])
    assert endings(counter, seeds) == expected

    known = counter._codes
    counter._settler._host.write(at.CACHE_TOP, struct.pack("<q", at.CACHE + at.CACHE_KEPT))
    assert (
        endings(counter, [*seeds[:9], *(f"more{n}" for n in range(20)), *seeds[:9]])[-9:]
        == expected[:9]
    )
    assert counter._codes is not known


def test_the_kernels_do_the_same_as_plain_python():
    soup = placed_soup("a3", "C1")
    answers = [
        finish(AshCounter(it, life.Rule("B3/S13")).ash_of(soup, 0)) for it in (PythonHost, Wasmtime)
    ]
    assert answers[0] == answers[1]
    assert answers[0][1]


def test_a_counter_that_is_taken_while_another_is_given_back_is_not_lent_twice(monkeypatch):
    with ExitStack() as loans:
        held = []

        def borrow():
            held.append(loans.enter_context(borrow_counter(LIFE)))

        def switch_threads(*_):
            monkeypatch.undo()
            borrow()
            return True

        with borrow_counter(LIFE):
            ash._idle[:] = [AshCounter(Wasmtime, LIFE)]
            monkeypatch.setattr(life.Rule, "__eq__", switch_threads)
        borrow()
        borrow()
    assert len(set(held)) == 3
