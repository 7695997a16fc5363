import pytest

from life.scripting import golly
from life.scripting.context import ScriptContext, ScriptLayer, User
from life.scripting.universe import Universe
from life.world import World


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
