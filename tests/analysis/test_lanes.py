import pytest

import life
from life.analysis.lanes import course_of, ship_of
from life.tasks import finish
from tests.analysis.samples import classic

GLIDER = life.Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def course(pattern, generation=0, rule="B3/S23", board=""):
    ship = finish(ship_of(pattern, life.Rule(rule)))
    return ship and course_of(
        ship._replace(generation=ship.generation + generation), life.Topology(board)
    )


def test_the_manuals_glider():
    assert course(GLIDER.shift(-2, -2)) == (0, 0, None)
    assert course(GLIDER.shift(8, 1), generation=100) == (7, 60, None)
    assert course(GLIDER.shift(-2, -2).rotate().shift(3, 4)) == (7, 12, None)
    assert course(GLIDER.shift(-2, -2).shift(10**30, 0)) == (10**30, -4 * 10**30, None)


@pytest.mark.parametrize("name", ["glider", "lwss", "weekender", "sirRobin", "brainShip", "bug"])
def test_a_ship_keeps_its_course_and_one_43_ticks_behind_differs_by_43(name):
    world = classic(name)
    for cells in (world.pattern.rotate(turns).shift(-31, 8) for turns in range(4)):
        first = course(cells, rule=world.rule.name)
        for age in (1, 2, 43):
            later = life.advance(life.World(cells, world.rule), age).pattern
            assert course(later, age, world.rule.name) == first
        behind = first._replace(timing=first.timing + 43)
        assert course(cells, 43, world.rule.name) == behind
        assert course(later, 0, world.rule.name).timing == first.timing - 43


@pytest.mark.parametrize("name", ["glider", "lwss"])
def test_different_ships_of_one_heading_have_different_courses(name):
    phases = [life.advance(classic(name).pattern, age) for age in range(4)]
    ships = {it.shift(dx, dy) for it in phases for dx in range(-3, 3) for dy in range(-3, 3)}
    assert len({course(ship) for ship in ships}) == len(ships)


@pytest.mark.parametrize("board", ["T24,36", "T25,20", "T0,20", "T21,0"])
@pytest.mark.parametrize("name", ["glider", "lwss"])
def test_a_course_outlasts_a_trip_round_a_torus(name, board):
    cells = classic(name).pattern
    cells = cells.shift(-cells.bounds.x, -cells.bounds.y).rotate()
    world, courses = life.World(cells, topology=life.Topology(board)), []
    for _ in range(30):
        courses.append(course(world.pattern, world.generation, board=board))
        world = life.advance(world, 23)
    seen = [each for each in courses if each]
    assert (len(seen) > 15, len(set(seen))) == (True, 1)
    assert course(cells, 1, board=board) != seen[0]


def test_only_a_spaceship_has_one_and_trails_do_not_count():
    for cells in (life.Pattern(), classic("block").pattern, GLIDER | GLIDER.rotate().shift(20, 0)):
        assert course(cells) is None
    trailing = life.advance(life.World(GLIDER, life.Rule("LifeHistory")), 41)
    assert course(trailing.pattern, 41, "LifeHistory") == course(GLIDER)
