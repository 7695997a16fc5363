from dataclasses import replace
from functools import reduce
from operator import or_

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import life
from life import limits
from tests.analysis.samples import classic

GLIDER, BLOCK = classic("glider").pattern, classic("block").pattern
places = st.integers(-60, 60)
objects = st.builds(
    lambda name, age, turns, x, y: (
        life.advance(classic(name).pattern, age).rotate(turns).shift(x, y)
    ),
    st.sampled_from(["glider", "glider", "lwss", "hwss", "block", "pulsar", "pentadecathlon"]),
    st.integers(0, 5),
    st.integers(0, 3),
    places,
    places,
)


@settings(max_examples=60)
@given(st.lists(objects, max_size=4), st.integers(0, 300))
def test_rewinding_and_then_advancing_changes_nothing(parts, generations):
    pattern = reduce(or_, parts, life.Pattern())
    earlier = reduce(or_, (life.rewind(part, generations) for part in parts), life.Pattern())
    # Where each object alone leads back here, so must the whole. Otherwise it may be refused.
    stays_clear = all(
        life.advance(earlier, age)
        == reduce(or_, (life.rewind(it, generations - age) for it in parts), life.Pattern())
        for age in {0, generations // 2, generations}
    ) and life.advance(pattern, 8) == reduce(
        or_, (life.advance(it, 8) for it in parts), life.Pattern()
    )
    try:
        rewound = life.rewind(pattern, generations)
    except life.LifeError:
        assert not stays_clear
    else:
        assert life.advance(rewound, generations) == pattern


def test_gliders_that_are_about_to_collide_go_back_for_ever():
    fleet = GLIDER | GLIDER.flip_x().shift(9, 0) | GLIDER.rotate(2).shift(4, 12)
    assert life.advance(life.rewind(fleet, 10**12), 10**12) == fleet


def test_a_refusal_says_how_far_back_they_stay_apart():
    pattern = GLIDER | BLOCK.shift(-100, -100)
    with pytest.raises(life.LifeError, match="would have met") as refused:
        life.rewind(pattern, 10**9)
    most = int(refused.value.message.details["most"])
    assert life.advance(life.rewind(pattern, most), most) == pattern
    further = life.rewind(GLIDER, most + 1) | BLOCK.shift(-100, -100)
    assert life.advance(further, most + 1) != pattern


@pytest.mark.parametrize("name", ["snarkLoop", "queenBee"])
def test_an_oscillator_of_many_parts_goes_back_beside_a_glider_or_alone(name):
    for pattern in classic(name).pattern, classic(name).pattern | GLIDER.shift(200, 0):
        assert life.advance(life.rewind(pattern, 1_001), 1_001) == pattern


@pytest.mark.parametrize("rle", ["b2o$2o$bo!", "o!", "2o$o!"])
def test_what_is_still_changing_is_refused(rle):
    with pytest.raises(life.LifeError, match="Only still lifes"):
        life.rewind(life.read(rle))


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "REWOUND_CELLS", 4)
    with pytest.raises(life.LifeError, match="At most 4"):
        life.rewind(GLIDER)


def test_the_generation_goes_back_as_far_as_0():
    world = life.World(GLIDER, generation=50, name="Mine")
    assert life.advance(life.rewind(world, 43), 43) == world
    assert life.rewind(world, 60) == replace(world, pattern=life.rewind(GLIDER, 60), generation=0)


def test_a_torus_brings_a_glider_round_and_a_wall_stops_it():
    torus, box = (
        life.World(GLIDER, topology=life.Topology(it), generation=99) for it in ("T12,9", "P12,9")
    )
    for by in (18, 99):
        assert life.advance(life.rewind(torus, by), by) == torus
    with pytest.raises(life.LifeError, match="an edge"):
        life.rewind(box, 99)


def test_an_alternating_rule_keeps_its_parity():
    world = life.read("x = 3, y = 1, rule = B01234/S23456\n3o!")
    for by in (1, 2, 7):
        assert life.advance(life.rewind(world, by), by).pattern == world.pattern


def test_in_history_only_live_cells_move():
    world = life.read("x = 9, y = 3, rule = LifeHistory\n.A6.D$2.A$3A!")
    live, mark = (
        world.pattern.crop(world.pattern.bounds._replace(width=3)),
        (world.pattern.bounds.right - 1, world.pattern.bounds.y),
    )
    assert life.rewind(world, 40).pattern == live.shift(-10, -10) | life.Pattern({mark: 4})
