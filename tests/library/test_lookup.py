"""`life.classic`."""

import pytest

import life
from life.errors import LANGUAGES
from life.library import entries


def test_every_name_leads_to_its_own_pattern():
    for entry in entries():
        for name in (entry.id, *map(entry.name, LANGUAGES)):
            world = life.classic(name)
            assert (world.pattern, world.rule) == (entry.cells, entry.world.rule)
            assert world.name == entry.name()


@pytest.mark.parametrize("name", ["gosper gun", "GOSPER_GLIDER_GUN", " ружье госпера"])
def test_case_and_punctuation_do_not_count(name):
    assert life.classic(name).name == "Gosper glider gun"


def test_a_former_name_still_leads_to_its_pattern():
    assert life.classic("корабль") == life.classic("баркас") == life.classic("ship")


def test_a_part_is_bare_unless_its_signal_is_asked_for():
    bare, at_work = (life.classic("Snark", signal=wish).pattern for wish in (False, True))
    assert life.advance(bare) == bare
    assert life.identify(at_work ^ bare).name == "Glider"
    assert life.classic("pulsar", signal=True) == life.classic("pulsar")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("pulsr", "“pulsr”. The nearest are: Pulsar"),
        ("gosper", "nearest are: Gosper glider gun"),
        ("bouncer", "p6 bouncer, p8 bouncer, p15 bouncer"),
        ("снарг", "nearest are: Снарк"),
        ("qqq", "or anything like it"),
        ("", "or anything like it"),
    ],
)
def test_an_unknown_name_gets_the_nearest(name, said):
    with pytest.raises(life.LifeError, match=said):
        life.classic(name)


def test_a_name_is_text():
    with pytest.raises(TypeError, match="must be a str"):
        life.classic(None)
