"""Going back, the timeline and its graph."""

import random
from dataclasses import replace

import pytest

import life
from life import limits
from life.app import timeline
from life.app.document import Document
from life.app.workspace import Open, Undo, Workspace
from life.editing.soup import soup
from life.geometry import Rect
from life.tasks import finish

R_PENTOMINO = life.read("b2o$2o$bo!")


def world(page):
    return life.read(page.call("files.export", format="mc")["text"])


@pytest.fixture
def running(page):
    page.load(life.write(R_PENTOMINO))
    for _ in range(10):
        page.call("time.advance", generations="1")
    return page


@pytest.mark.parametrize(
    ("to", "generation"),
    [("-1", 9), ("0", 0), ("+100", 110), ("1e3", 1000), ("2^40", 2**40), (" \u2212 4", 6)],
)
def test_any_generation_can_be_gone_to_and_undone(running, to, generation):
    running.call("time.go", to=to)
    assert world(running) == life.advance(R_PENTOMINO, generation)
    running.call("time.undo")
    assert running.counts()[0] == 10


@pytest.mark.parametrize(
    ("to", "key"),
    [("-11", "time.before"), ("soon", "generation.syntax"), ("+", "generation.syntax")],
)
def test_an_impossible_generation_is_refused(running, to, key):
    assert running.refusal("time.go", to=to) == f"error.{key}"
    assert running.counts()[0] == 10


def test_a_step_back_stops_at_the_start(running):
    running.call("time.go", to="-16", at_most=True)
    assert running.counts()[0] == 0


def test_one_scrub_is_one_undo_step(running):
    for to in "7", "3", "5":
        running.call("time.go", to=to, gesture=1)
    running.call("time.undo")
    assert running.counts()[0] == 10


def test_a_new_rule_starts_a_new_timeline_and_a_new_name_does_not(running):
    running.call("edit.rename", name="R")
    running.call("time.go", to="-1")
    assert world(running).name == "R"
    running.call("rules.set_rule", notation="HighLife")
    assert running.refusal("time.go", to="-1") == "error.time.before"


def test_the_graph_is_filled_in_after_a_jump(page):
    page.load(life.write(R_PENTOMINO))
    page.call("time.advance", generations="50")
    assert page.call("graph.points")["hasGaps"]
    page.call("graph.survey")
    populations = [life.advance(R_PENTOMINO, n).pattern.population for n in range(51)]
    assert page.call("graph.points")["points"] == [[n / 50, populations[n]] for n in range(51)]
    rows = page.call("graph.csv")["text"].splitlines()
    assert rows == ["generation,population", *(f"{n},{populations[n]}" for n in range(51))]
    assert page.counts()[0] == 50


def test_a_long_timeline_is_exported_evenly(page, monkeypatch):
    monkeypatch.setattr(limits, "GRAPH_ROWS", 4)
    page.load("3o!")
    page.call("time.advance", generations=str(2**70 + 2))
    rows = page.call("graph.csv")["text"].split()[1:]
    assert rows == [f"{n},3" for n in (*range(0, 2**70, 2**68 + 1), 2**70 + 2)]


class Model:
    """Every generation of the timeline, spelt out."""

    def __init__(self, first):
        self.worlds, self.at = [first], 0

    def copy(self):
        twin = Model(None)
        twin.worlds, twin.at = list(self.worlds), self.at
        return twin

    def go(self, generation):
        while len(self.worlds) <= generation:
            self.worlds.append(life.advance(self.worlds[-1], engine="reference"))
        self.at = generation

    def fork(self):
        del self.worlds[self.at + 1 :]

    def edit(self, change):
        self.fork()
        self.worlds[-1] = replace(self.worlds[-1], pattern=change(self.worlds[-1].pattern))


@pytest.mark.parametrize("seed", range(6))
def test_random_work_agrees_with_a_model(page, seed, monkeypatch):
    monkeypatch.setattr(timeline, "_MOST_SNAPSHOTS", 3)
    chance = random.Random(seed)
    page.load(life.write(R_PENTOMINO))
    model, past, future = Model(R_PENTOMINO), [], []
    for turn in range(120):
        kind = chance.choice(["step", "step", "go", "go", "draw", "invert", "undo", "redo"])
        before = model.copy()
        x, y = chance.randrange(-5, 5), chance.randrange(-5, 5)
        cell = life.Pattern([(x, y)])
        if kind == "step":
            count = chance.randint(1, 4)
            page.call("time.advance", generations=str(count))
            model.fork()
            model.go(model.at + count)
        elif kind == "go":
            model.go(chance.choice([n for n in range(len(model.worlds) + 2) if n != model.at]))
            page.call("time.go", to=str(model.at))
        elif kind == "draw":
            page.call("edit.draw", stroke=turn, path=[[x, y]], state=1, toggle=True)
            model.edit(cell.__xor__)
        elif kind == "invert":
            page.call("selection.set", box={"x": x, "y": y, "width": 1, "height": 1})
            page.call("selection.invert", state=1)
            model.edit(cell.__xor__)
        elif source := {"undo": past, "redo": future}[kind]:
            page.call(f"time.{kind}")
            (future if kind == "undo" else past).append(before)
            model = source.pop()
        if kind not in ("undo", "redo"):
            past, future = [*past, before], []
        assert world(page) == model.worlds[model.at], (turn, kind)


def test_memory_stays_within_its_budget(monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_NODES", 500)
    start = life.World(finish(soup(Rect(0, 0, 128, 128), 0.5, "none")))
    workspace = Workspace()
    workspace.apply(Open(Document.of(start), is_first=True))
    for _ in range(40):
        finish(workspace.advance(1))
        workspace.layers.trim()
    assert 0 < workspace.timeline.nodes <= 500
    finish(workspace.seek(17))
    assert workspace.engine.snapshot() == life.advance(start, 17)
    undone = 0
    while workspace.undo_stack.can_undo:
        workspace.apply(Undo("undo"))
        undone += 1
    assert 2 < undone < 10
    assert workspace.engine.snapshot() == start


def test_a_timeline_with_too_many_edits_starts_afresh(running, monkeypatch):
    monkeypatch.setattr(limits, "TIMELINE_EDITS", 3)
    for stroke in range(3):
        running.call("edit.draw", stroke=stroke, path=[[50, stroke]], state=1, toggle=False)
        running.call("time.advance", generations="1")
    assert running.frame()["status"]["firstGeneration"] == "12"
    running.call("time.reset")
    assert world(running) == R_PENTOMINO
