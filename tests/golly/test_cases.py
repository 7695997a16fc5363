"""Every rule family and bounded grid against Golly's answers, which remake.py has recorded."""

import json
from pathlib import Path

import pytest

import life

HERE = Path(__file__).parent
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife", "python", "reference"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']}@{case['generations']}")
def test_an_engine_gives_gollys_cells(case, engine):
    world = life.read(case["start"], rule_file=case["rule_file"] and HERE / case["rule_file"])
    result = life.advance(world, case["generations"], engine=engine)
    body = life.write(result, "rle").partition(f"rule = {case['rule']}\n")[2]
    assert body[: body.index("!") + 1].replace("\n", "") == case["runs"]
