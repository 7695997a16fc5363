import pytest

from life.scripting import golly
from life.scripting.session import Session, User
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

    def see(self, session):
        self.frames.append(session.universe.world)


@pytest.fixture
def session(tmp_path):
    universe = Universe(World(), World(), None)
    return Session(Bystander(), universe, tmp_path, tmp_path / "data", tmp_path / "temp")


@pytest.fixture
def g(session):
    return golly.module(lambda: session)
