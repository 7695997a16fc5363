from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    folder = Path(__file__).resolve().parents[2] / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the conformance corpus is not at ../shared/corpus")
    return folder


@pytest.fixture
def all_large(monkeypatch):
    """Every board is treated as a large one is: packed, and moved in many slices."""
    for name, value in {
        "life.limits.PACKED_CELLS": 1,
        "life.engines.running.SLICE_SECONDS": -1,
        "life.engines.compiled.resident._QUICKLY_DOWNLOADED": -1,
        "life.engines.compiled.resident._MOST_DOWNLOADED": 8,
        "life.engines.compiled.store._AT_A_TIME": 3,
        "life.engines.compiled.tiles._PIECES_AT_A_TIME": 8,
        "life.engines.compiled.tiles._LEAVES_AT_A_TIME": 2,
        "life.engines.compiled.switching._AT_ONCE_SECONDS": -1,
        "life.quadtree.scan._AT_A_TIME": 3,
        "life.engines.packed._AT_A_TIME": 3,
        "life.quadtree.memos._NODES_AT_A_TIME": 2,
        "life.quadtree.memos._SECONDS_AT_A_TIME": 0,
    }.items():
        monkeypatch.setattr(name, value)
