import random
from functools import reduce
from math import inf
from operator import or_

import pytest

import life
from life.analysis.census import budget_of, survey
from life.tasks import finish
from tests.analysis.samples import BLINKER, BLOCK, GLIDER, classic, counted, identified

LWSS = "xq4_6frc"


def test_the_r_pentomino():
    found = counted(classic("rPentomino"))
    assert (found.settled, found.generation, found.unresolved) == (True, 1103, 0)
    names = {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}
    assert {tally.name: tally.count for tally in found.tallies} == names


@pytest.mark.parametrize(
    ("rle", "objects"),
    [
        ("2ob2o$2ob2o!", {BLOCK: 2}),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", {BLOCK: 4}),
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),
        ("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}),
        ("2o$2o2$2o$2o2$4o$o2bo!", {"xs10_32qr": 1, BLOCK: 1}),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", {"xs12_g8o653z11": 1}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {BLINKER: 4}),
        ("7o!", {"xs6_696": 4}),
        ("2o$o$3bo$2b2o!", {"xp2_318c": 1}),
        ("10o!", {"xp15_4r4z4r4": 1}),
        ("bo2bo$o$o3bo$4o4$4o$o3bo$o$bo2bo!", {LWSS: 2}),
    ],
)
def test_close_neighbours_are_parted_unless_they_need_each_other(rle, objects):
    assert counted(rle).objects == objects


@pytest.mark.parametrize(
    "name", ["pulsar", "pentadecathlon", "queenBee", "hwss", "cordership", "snarkLoop"]
)
def test_an_object_of_many_parts_is_one_in_every_phase(name):
    for phase in (1, 7):
        found = counted(life.advance(classic(name), phase, engine="python"))
        assert ([tally.count for tally in found.tallies], found.unresolved) == ([1], 0)


def test_a_shuttle_keeps_its_blocks_but_not_a_bystander():
    shuttle = classic("queenBee").pattern
    found = counted(shuttle | classic("block").pattern.shift(shuttle.bounds.right + 1, 0))
    assert sorted((tally.period, tally.count) for tally in found.tallies) == [(1, 1), (30, 1)]


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23", "B3/S2-i34q", "B3/S23:T24,24", "B2/S34H", "23/3/3"]
)
def test_the_objects_of_a_soup_make_up_the_board_from_then_on(rule):
    for seed in range(3):
        chance = random.Random(seed)
        rows = "$".join("".join(chance.choices("bo", k=8)) for _ in range(8))
        world = life.read(f"{rows}!", rule=rule)
        found, things = finish(survey(world, budget_of(100_000, inf)))
        assert (found.settled, found.unresolved) == (True, 0)
        for generation in (found.generation, found.generation + 37):
            cells = reduce(
                or_, (it.at(generation).cells() for kind in things.values() for it in kind), {}
            )
            wrapped = {world.topology.source(*cell): state for cell, state in cells.items()}
            assert life.Pattern(wrapped) == life.advance(world, generation).pattern


def test_a_spaceship_keeps_the_sparks_that_trail_it():
    ship = life.advance(classic("cordership"), 7, engine="python").pattern
    found = counted(ship | classic("block").pattern.shift(200, -200))
    assert (found.generation, sorted(tally.period for tally in found.tallies)) == (0, [1, 96])


def test_spaceships_in_single_file_are_counted_one_by_one():
    # The block keeps the whole from repeating.
    ships = [classic(name).pattern for name in ("schick", "coe", "lwss")]
    facing = [next(p for p in map(ship.rotate, range(4)) if identified(p).dx > 0) for ship in ships]
    row = reduce(
        or_, (ship.shift(40 * at - ship.bounds.x, -ship.bounds.y) for at, ship in enumerate(facing))
    )
    found = counted(row | classic("block").pattern.shift(0, 90))
    assert (found.generation, sorted(tally.period for tally in found.tallies)) == (
        0,
        [1, 4, 12, 16],
    )


def test_an_object_across_the_seam_of_a_torus_is_whole():
    corners = life.Pattern([(-5, -5), (4, -5), (-5, 4), (4, 4)])
    assert counted(life.World(corners, topology=life.Topology("T10,10"))).objects == {BLOCK: 1}


def test_a_glider_stays_one_on_a_torus_and_not_between_walls():
    assert counted("bo$2bo$3o!", "B3/S23:T30,30").objects == {GLIDER: 1}
    assert counted("bo$2bo$3o!", "B3/S23:P30,30").objects == {BLOCK: 1}


def test_cells_that_go_round_the_board_are_in_no_object():
    found = counted("8o2$8o!", "B3/S23:T8,4")
    assert (found.settled, found.objects, found.unresolved) == (True, {}, 16)


def test_objects_of_many_states_are_told_apart_whichever_way_they_face():
    ship = classic("brainShip")
    fleet = ship.pattern.shift(0, 40) | ship.pattern.rotate(2).shift(0, -40)
    found = counted(life.World(fleet, ship.rule))
    assert [(tally.name, tally.count) for tally in found.tallies] == [("Brian's Brain ship", 2)]


def test_a_gun_never_settles_and_lists_only_what_it_made():
    found = counted(classic("gosperGun"))
    assert not found.settled
    assert found.objects.keys() == {GLIDER}
    assert abs(found.objects[GLIDER] - found.generation / 30) < 2


def test_a_short_budget_counts_what_is_there_by_then():
    found = counted(classic("rPentomino"), generations=500)
    assert (found.settled, found.generation) == (False, 500)
    assert found.objects[GLIDER] >= 4
    assert found.unresolved > 0


@pytest.mark.parametrize(
    ("given_at", "expected"), [(1102, (1103, False)), (1103, (1103, True)), (2000, (2000, True))]
)
def test_ash_does_not_claim_to_have_settled_when_it_was_counted(given_at, expected):
    found = counted(life.advance(classic("rPentomino"), given_at))
    assert (found.generation, found.already_settled) == expected
