"""An analysis of a large board reports its progress often. Work is counted in calls, not time."""

import sys
from math import inf

import pytest

import life
from life.analysis.census import census
from life.analysis.identify import identify
from life.analysis.rewinding import rewound
from life.tasks import finish

MOST_CALLS = 200_000
"""One pass over the cells or objects of these boards takes half a million or more."""


def tiled(rle, pitch, doublings):
    cells = life.read(rle).pattern
    for step in (pitch << each for each in range(doublings)):
        cells |= cells.shift(step, 0)
        cells |= cells.shift(0, step)
    return cells


def most_calls_in_a_step(task):
    steps = [0]

    def count(_frame, event, _argument):
        steps[-1] += event.endswith("call")

    sys.setprofile(count)
    try:
        for _ in task:
            steps.append(0)
    finally:
        sys.setprofile(None)
    return max(steps)


def blinkers(doublings):
    return tiled("3o!", 9, doublings)


def blocks_that_touch(doublings):
    return tiled("2o$2o!", 3, doublings - 1)


def blinkers_and_a_glider(doublings):
    return blinkers(doublings) | life.read("3o$o$bo!").pattern.shift(-20, -20)


@pytest.mark.parametrize(
    ("analysis", "cells"),
    [
        (lambda world: census(world, seconds=inf), blinkers),
        (lambda world: census(world, seconds=inf), blocks_that_touch),
        (lambda world: identify(world, seconds=inf), blinkers),
        (lambda world: identify(world, seconds=inf), blinkers_and_a_glider),
        (lambda world: rewound(world, 1), blinkers),
    ],
    ids=["census", "census of one component", "identify", "identify ash", "rewind"],
)
def test_no_step_goes_through_all_the_cells_or_objects(monkeypatch, analysis, cells):
    for name in (
        "analysis.runner._STINT_SECONDS",
        "analysis.runner.SLICE_SECONDS",
        "engines.running.SLICE_SECONDS",
        "quadtree.memos._SECONDS_AT_A_TIME",
    ):
        monkeypatch.setattr(f"life.{name}", -1)
    finish(analysis(life.World(cells(2))))  # Modules and kernels are made once.
    assert most_calls_in_a_step(analysis(life.World(cells(7)))) < MOST_CALLS
