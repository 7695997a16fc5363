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


def assert_matches(pattern, case):
    left, top, width, height = pattern.bounds or (0, 0, 0, 0)
    expected = [int(case[field]) for field in ("population", "width", "height")]
    assert [pattern.population, width, height] == expected, case["file"]
    if case["digest"]:
        text = "".join(f"{x - left} {y - top} {state}\n" for x, y, state in pattern.cells())
        assert hashlib.sha256(text.encode()).hexdigest() == case["digest"], case["file"]


def test_reading(corpus):
    found = cases(corpus / "read.jsonl", None)
    assert found
    for case in found:
        data = (corpus / case["file"]).read_bytes()
        if case["expect"] == "error":
            with pytest.raises(life.LifeError, match="(?i)" + case["why"].partition(":")[0]):
                life.read(data)
        else:
            world = life.read(data)
            assert world.notation == case["rule"], case["file"]
            assert_matches(world.pattern, case)


@pytest.mark.parametrize(
    ("kind", "engine"),
    [*product(KINDS, ["auto", "tiles", "hashlife", "python"]), ("hashlife", "auto")],
)
def test_evolving(corpus, kind, engine):
    found = cases(corpus / "evolve.jsonl", kind)
    assert found
    for case in found:
        world = life.read((corpus / case["file"]).read_bytes())
        result = life.advance(world, int(case["generations"]), engine=engine)
        assert_matches(result.pattern, case)
