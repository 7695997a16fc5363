import json
from itertools import count

import pytest

from life.app.session import Session


class Page:
    """The page's side of the conversation. Everything passes through JSON, as in the browser."""

    def __init__(self):
        self.session = Session(self._receive)
        self.replies = {}
        self.pixels = None
        self._ids = count(1)

    def _receive(self, reply, pixels):
        assert reply["id"] not in self.replies, "a request got two replies"
        self.replies[reply["id"]] = json.loads(json.dumps(reply))
        self.pixels = pixels

    def send(self, op, **arguments):
        request = next(self._ids)
        self.session.receive({"id": request, "op": op, **arguments})
        return request

    def wait(self, request):
        while request not in self.replies:
            assert self.session.is_busy, "a request was left without a reply"
            self.session.work()
        return self.replies[request]

    def call(self, op, **arguments):
        reply = self.wait(self.send(op, **arguments))
        assert "error" not in reply
        return reply["result"]

    def refusal(self, op, **arguments):
        return self.wait(self.send(op, **arguments))["error"]["key"]

    def load(self, text, **options):
        return self.call("files.load", data=str(text).encode(), **options)

    def frame(self, x=-2, y=-2, width=5, height=5, shrink=0):
        area = {"x": str(x), "y": str(y), "width": str(width), "height": str(height)}
        return self.call("frame", area=area, shrink=shrink)

    def counts(self):
        summary = self.call("board.summary")
        return int(summary["generation"]), int(summary["population"])

    def matrix(self):
        return json.loads(self.call("files.export", format="matrix")["text"])


@pytest.fixture
def page():
    return Page()
