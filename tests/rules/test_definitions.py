"""What each family tells the rest of the package about itself."""

import subprocess
import sys

import pytest

from life import LifeError, Rule
from life.errors import LANGUAGES, catalogue
from life.rules.names import FEATURED
from life.rules.rule import definition_of

MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"


def define(notation):
    return definition_of(Rule(notation))


@pytest.mark.parametrize(
    ("rule", "half", "count", "expected"),
    [
        ("B3/S23", "birth", 6, "B36/S23"),
        ("B3/S23", "survival", 2, "B3/S3"),
        ("B3/S23", "birth", 3, "B/S23"),
        ("B3/S23", "birth", 0, "B03/S23"),
        ("B2n3/S23-q", "survival", 3, "B2n3/S23"),
        ("B2n3/S23-q", "survival", 2, "B2n3/S3-q"),
        ("B2/S34H", "survival", 6, "B2/S346H"),
        ("B13/S012V", "birth", 1, "B3/S012V"),
        ("345/2/4", "birth", 3, "345/23/4"),
        ("/2/2", "survival", 1, "1/2/2"),
        ("LifeHistory", "birth", 6, "B36/S23History"),
        ("B36/S23History", "birth", 6, "LifeHistory"),
        ("LifeSuper", "survival", 8, "B3/S238Super"),
        ("B2/S34HHistory", "birth", 1, "B12/S34HHistory"),
    ],
)
def test_a_count_is_toggled(rule, half, count, expected):
    assert define(rule).toggled(half, count) == expected == Rule(expected).name


@pytest.mark.parametrize(
    ("rule", "count", "key"),
    [
        ("/2/3", 0, "generationsB0"),
        ("B2/S34H", 7, "noSuchCount"),
        ("Life", -1, "noSuchCount"),
        *((rule, 3, "noSuchCount") for rule in (MAP, "W30", "W30History", "Bosco", "WireWorld")),
    ],
)
def test_a_count_that_cannot_be_toggled_is_refused(rule, count, key):
    with pytest.raises(LifeError) as refusal:
        define(rule).toggled("birth", count)
    assert refusal.value.message.key == f"error.rule.{key}"


def test_details():
    assert define("B02/S1V").details() == {
        "hasB0": True,
        "counts": {
            "birth": ["all", "none", "all", "none", "none"],
            "survival": ["none", "all", "none", "none", "none"],
        },
        "arrangements": [],
    }
    assert define("LeapLife").details()["counts"]["birth"][1:4] == ["none", "some", "all"]
    assert define(MAP).details() == define("W30").details() == {"hasB0": False}
    assert define("Langtons-Ant").details() == {"neighbours": 4}
    assert define("Bosco").details()["larger"] == {
        "radius": 5,
        "shape": "M",
        "middle": True,
        "size": 121,
        "birth": [(34, 45)],
        "survival": [(34, 58)],
    }


@pytest.mark.parametrize(
    ("rule", "scheme", "algorithm", "highest_random"),
    [
        ("Life", "twoState", "QuickLife", 1),
        ("/2/2", "generations", "Generations", 1),
        ("Star Wars", "generations", "Generations", 1),
        ("LifeHistory", "history", "Super", 6),
        ("Modern Art", "generations", "Larger than Life", 1),
        ("WireWorld", "file", "RuleLoader", 3),
    ],
)
def test_states(rule, scheme, algorithm, highest_random):
    definition = define(rule)
    states = definition.states
    assert (states.scheme, states.highest_random) == (scheme, highest_random)
    assert definition.golly_algorithms[0] == algorithm
    assert states.is_plain == (rule == "Life")
    assert states.leaves_trail == (definition.base == define("Life")) == (rule == "LifeHistory")
    assert len(states.theme_colours) == (5 if rule == "LifeHistory" else 0)


@pytest.mark.parametrize(
    ("old", "highest", "new", "is_kept"),
    [
        ("Star Wars", 2, "/2/3", True),
        ("Star Wars", 3, "/2/3", False),
        ("Star Wars", 2, "LifeHistory", False),
        ("LifeHistory", 6, "B36/S23History", True),
        ("WireWorld", 1, "Life", True),
    ],
)
def test_states_are_kept_only_where_they_mean_the_same(old, highest, new, is_kept):
    assert define(new).states.can_keep(define(old).states, highest) == is_kept


@pytest.mark.parametrize("key", FEATURED)
def test_a_featured_rule_is_canonical_and_described(key):
    assert Rule(FEATURED[key]).name == FEATURED[key]
    for language in LANGUAGES:
        assert {f"rules.{key}", f"rules.{key}.note"} <= catalogue(language).keys()


def test_life_imports_no_other_family():
    code = "import life, sys; life.Rule('B36/S23'); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "life.rules.life_like" in imported
    assert "life.rules.extended" not in imported
    assert not {"life.rules.larger", "life.rules.rulefile", "life.rules.wiring"} & set(imported)
