import sys
from types import SimpleNamespace

import pytest

from life.scripting import golly, wire
from life.scripting.context import ScriptContext, ScriptLayer, User
from life.scripting.panel import Panel
from life.scripting.universe import Universe
from life.world import World
from tests.scripting.boards import GLIDER, lent


class Bystander(User):
    def __init__(self):
        self.shown, self.frames, self.answers = [], [], []

    def show(self, text):
        self.shown.append(text)

    def confirm(self, text, *, may_cancel):
        return self.answers.pop(0)

    def ask(self, prompt, initial, title):
        return self.answers.pop(0)

    def clipboard(self):
        return ""

    def see(self, context):
        self.frames.append(context.universe.world)


@pytest.fixture
def context(tmp_path):
    layer = ScriptLayer(Universe(World(), World(), None))
    return ScriptContext(Bystander(), layer, tmp_path, tmp_path / "data", tmp_path / "temp")


@pytest.fixture
def g(context):
    return golly.module(lambda: context)


@pytest.fixture
def panel(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    made = Panel(tmp_path)
    yield made
    made.folder.lay_out({}, afresh=True)


@pytest.fixture
def run(panel, capsys):
    def run(code="", *, world=GLIDER, start=None, selection=None, files=None, wait=None, **more):
        request = {
            "boards": [lent(world, start, selection)],
            "front": 0,
            "colours": None,
            "files": {"main.py": code} | (files or {}),
            "script": "main.py",
            "answers": [],
            "seed": 1,
        }
        sent = []
        result = panel.run(request | more, sent.append, wait)
        board = result["boards"][result["front"]] if "boards" in result else {}
        left, begun = (board.get(it) and wire.read_world(board[it]) for it in ("world", "start"))
        out, err = capsys.readouterr()
        return SimpleNamespace(
            result=result, board=board, sent=sent, world=left, start=begun, out=out, err=err
        )

    return run
