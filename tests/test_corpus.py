"""The conformance corpus, whose answers come from Golly."""

import hashlib
import json
from itertools import product

import pytest

import life

KINDS = ["life", "lifelike", "b0", "isotropic", "map", "generations", "bounded", "history"]

pytestmark = pytest.mark.filterwarnings("ignore::life.LifeWarning")


def cases(path, kind):
    listed = map(json.loads, path.read_text("utf-8").splitlines())
    return [case for case in listed if case.get("kind") == kind]


def world_of(corpus, case):
    rule_file = corpus / case["rule_file"] if case.get("rule_file") else None
    return life.read((corpus / case["file"]).read_bytes(), rule_file=rule_file)


def assert_matches(pattern, case):
    left, top, width, height = pattern.bounds or (0, 0, 0, 0)
    expected = [int(case[field]) for field in ("population", "width", "height")]
    assert [pattern.population, width, height] == expected, case["file"]
    if case["digest"]:
        text = "".join(f"{x - left} {y - top} {state}\n" for x, y, state in pattern.cells())
        assert hashlib.sha256(text.encode()).hexdigest() == case["digest"], case["file"]


def test_reading(corpus):
    found = [
        case for kind in (None, "ruletable", "ltl") for case in cases(corpus / "read.jsonl", kind)
    ]
    assert found
    for case in found:
        if case["expect"] == "error":
            with pytest.raises(life.LifeError, match="(?i)" + case["why"].partition(":")[0]):
                world_of(corpus, case)
        else:
            world = world_of(corpus, case)
            assert world.notation == case["rule"], case["file"]
            assert_matches(world.pattern, case)


@pytest.mark.parametrize(
    ("kind", "engine"),
    [
        *product(KINDS, ["auto", "tiles", "hashlife", "python"]),
        *product(["hashlife", "ruletable", "ltl"], ["auto"]),
    ],
)
def test_evolving(corpus, kind, engine):
    found = cases(corpus / "evolve.jsonl", kind)
    if engine == "python":  # `corpus/check --engine python` runs the long ones too.
        found = [case for case in found if int(case["generations"]) <= 1000]
    assert found
    for case in found:
        world = world_of(corpus, case)
        result = life.advance(world, int(case["generations"]), engine=engine)
        assert_matches(result.pattern, case)
