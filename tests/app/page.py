"""The page's side of the conversation. Everything passes through JSON, as in the browser."""

import json
from itertools import count

import life
from life.app.session import Session
from life.app.wire import camel_case


def wire(*box):
    return dict(zip(("x", "y", "width", "height"), map(str, box), strict=True))


def fields(kind, width, height):
    """What the board's dialog sends."""
    return {"kind": kind, "width": str(width), "height": str(height), "pair": 0, "shift": "0"}


def left(world=None, start=None, selection=None, given_as=0):
    """A board as a script has left it."""
    texts = [
        it if it is None or isinstance(it, str) else life.write(it, "mc") for it in (world, start)
    ]
    return {"givenAs": given_as, "world": texts[0], "start": texts[1], "selection": selection}


class Page:
    def __init__(self):
        self.session = Session(self._receive)
        self.replies = {}
        self.status = None
        self.pixels = None
        """The bytes of the last reply."""
        self.shelf = {}
        """What has been sent to be stored, by id, the latest last."""
        self._ids = count(1)

    def _receive(self, message, data):
        message = json.loads(json.dumps(message))
        self.status = message.get("status", self.status)
        if saved := message.get("saved"):
            self.shelf.pop(saved["id"], None)
            self.shelf[saved["id"]] = saved | {"bytes": data}
        elif message["id"] is None:
            assert "error" not in message
        else:
            assert message["id"] not in self.replies, "a request got two replies"
            self.replies[message["id"]], self.pixels = message, data

    @property
    def is_busy(self):
        return self.session.seconds_to_work() == 0

    def send(self, op, **parameters):
        request = next(self._ids)
        self.session.receive(request, op, {camel_case(it): parameters[it] for it in parameters})
        return request

    def wait(self, request):
        while request not in self.replies:
            assert self.is_busy, "a request was left without a reply"
            self.session.work()
        return self.replies[request]

    def call(self, op, **parameters):
        reply = self.wait(self.send(op, **parameters))
        assert "error" not in reply
        return reply["result"]

    def refusal(self, op, **parameters):
        return self.wait(self.send(op, **parameters))["error"]["key"]

    def load(self, text, **options):
        return self.call("files.load", data=str(text), **options)

    def open_saved(self, saved, *, resumes=True, first=False):
        return self.call(
            "storage.open",
            data=saved["bytes"],
            name=saved["facts"]["name"],
            origin=saved["origin"],
            resumes=saved["id"] if resumes else None,
            first=first,
        )

    def reloaded(self):
        """Another visit, which opens the board as this one would save it."""
        saved, later = self.call("storage.pack"), Page()
        later.open_saved(saved | {"bytes": self.pixels}, first=True)
        return later

    def open_behind(self, saved, at):
        name, origin = saved["facts"]["name"], saved["origin"]
        request = {"data": saved["bytes"], "name": name, "origin": origin, "resumes": saved["id"]}
        return self.call("storage.open_behind", **request, at=at)

    def frame(self, x=-2, y=-2, width=5, height=5, shrink=0):
        return self.call("frame", area=wire(x, y, width, height), shrink=shrink) | {
            "status": self.status
        }

    def counts(self):
        summary = self.call("board.summary")
        return int(summary["generation"]), int(summary["population"])

    def matrix(self):
        return json.loads(self.call("files.export", format="matrix")["text"])
