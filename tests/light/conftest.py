import json
import subprocess
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from life.app.wire import camel_case
from life.site import light, runtime
from tests.app.page import wire


class Light:
    """First light in MicroPython, with the calls of tests/app/page.py."""

    def __init__(self, process):
        self._process = process
        self.status = self.pixels = None
        self.changes = []

    def reply(self, op, **parameters):
        data = parameters.pop("data") if isinstance(parameters.get("data"), bytes) else None
        named = {camel_case(name): value for name, value in parameters.items()}
        request = {"id": 1, "op": op, "parameters": named}
        line = json.dumps({"request": request, "bytes": data and b64encode(data).decode()})
        print(line, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def call(self, op, **parameters):
        reply = self.reply(op, **parameters)
        assert "error" not in reply, reply["error"]
        self.status, self.pixels = (
            reply["status"],
            reply.get("pixels") and b64decode(reply["pixels"]),
        )
        if change := (reply["result"] or {}).get("change"):
            self.changes.append(change)
        return reply["result"]

    def show(self, data, name="", changes=()):
        self.changes = list(changes)
        return self.call("show", data=data, name=name, changes=self.changes)

    def frame(self, x, y, width, height, shrink=0):
        return self.call("frame", area=wire(x, y, width, height), shrink=shrink)


@pytest.fixture(scope="session")
def micropython(tmp_path_factory):
    runtime.install_packages()
    modules = tmp_path_factory.mktemp("light") / "modules.json"
    modules.write_text(json.dumps(light.modules()), "utf-8")
    command = ["node", Path(__file__).with_name("serve.mjs"), modules]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        yield process


@pytest.fixture
def first_light(micropython):
    return Light(micropython)
