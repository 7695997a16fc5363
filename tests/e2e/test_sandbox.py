"""A visitor's code has no network, storage or page, and cannot wear the page out."""

import contextlib
import json
import re
import socketserver
import threading

import pytest

from tests.e2e.conftest import LAPTOP
from tests.e2e.tab import Tab

_RUN = """async ([code, options]) => {
  const { Sandbox } = await import("./static/sandbox/sandbox.js");
  window.sandbox ??= new Sandbox();
  const view = { x: "0", y: "0", zoom: 0, size: [9, 9] };
  const request = {
    boards: [{ world: "o!", start: null, selection: null, view }], front: 0,
    colours: null, files: { "main.py": code }, script: "main.py", answers: [], seed: 0,
  };
  let output = "";
  const onOutput = (text) => { output += text; };
  return sandbox.run("life.browser.scripting:run", request, { ...options, onOutput }).then(
    (result) => [result.traceback ?? result.outcome, output], (error) => [error.key, output]);
}"""

# Each way out says whether it worked. A promise says so later, for the next run to read.
_PROBE = """
import js, sys
from pyodide.ffi import to_js
sys.outcomes = outcomes = {}
def attempt(name, work):
    try:
        result = work()
        outcomes[name] = "waiting" if hasattr(result, "then") else "worked"
        if hasattr(result, "then"):
            result.then(lambda _: outcomes.update({name: "worked"}),
                        lambda _: outcomes.update({name: "refused"}))
    except Exception:
        outcomes[name] = "refused"
def connecting(thing):
    def listen(yes, no):
        thing.onopen, thing.onmessage, thing.onerror = yes, yes, no
    return js.Promise.new(listen)
def in_worker(promise):
    code = promise + ".then(() => postMessage(1), reportError)"
    blob = js.Blob.new(to_js([code]), type="text/javascript")
    return connecting(js.Worker.new(js.URL.createObjectURL(blob)))
def request(url):
    asked = js.XMLHttpRequest.new()
    asked.open("GET", url, False)
    asked.send()
"""


class Listener(socketserver.TCPServer):
    """Counts connections on loopback, and answers each as a permissive web server would."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.connections = 0

    def finish_request(self, request, client_address):
        self.connections += 1
        request.settimeout(1)
        with contextlib.suppress(OSError):
            request.recv(65536)
            request.sendall(b"HTTP/1.0 200 OK\r\nAccess-Control-Allow-Origin: *\r\n\r\n")


@pytest.fixture
def listener():
    with Listener() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def own_tab(browser, site):
    """Refused requests fill the console, which the shared tabs would count as faults."""
    with browser.new_context(**LAPTOP) as context:
        yield Tab(context, site).visit("#rle=3o!")


@pytest.fixture
def run(own_tab):
    return lambda code, **options: tuple(own_tab.page.evaluate(_RUN, [code, options]))


def outcomes(own_tab, run, ways):
    code = _PROBE + "".join(f"attempt({way!r}, lambda: {way})\n" for way in ways)
    assert run(code) == ("done", "")

    def read():
        return json.loads(run("import json, sys; print(json.dumps(sys.outcomes))")[1])

    own_tab.until(lambda: "waiting" in read().values(), False)
    return read()


def test_the_network_is_out_of_reach(own_tab, run, listener):
    url = listener.url
    ways = [
        f"js.fetch('{url}', mode='no-cors')",
        f"js.fetch('{own_tab.url}boot.json', mode='no-cors')",
        f"request('{url}')",
        f"js.importScripts('{url}')",
        f"connecting(js.WebSocket.new('{url.replace('http', 'ws')}'))",
        f"connecting(js.EventSource.new('{url}'))",
        f"connecting(js.Worker.new('{url}'))",
        f"js.FontFace.new('f', 'url({url})').load()",
        f"in_worker('import(`{url}`)')",
        f"in_worker('fetch(`{url}`)')",
        "js.RTCPeerConnection",
    ]
    allowed = "in_worker('Promise.resolve()')"
    assert outcomes(own_tab, run, [*ways, allowed]) == dict.fromkeys(ways, "refused") | {
        allowed: "worked"
    }
    assert listener.connections == 0

    # The listener does hear a browser that is free to call.
    with own_tab.page.context.new_page() as free:
        free.goto(url)
    assert listener.connections > 0


def test_storage_and_the_page_are_out_of_reach(own_tab, run):
    ways = [
        "js.indexedDB.open('life-lab')",
        "js.caches.keys()",
        "js.navigator.storage.getDirectory()",
        "js.navigator.serviceWorker.getRegistrations()",
        "js.localStorage",
        "js.document",
        "js.parent",
        "js.life",
        "js.eval('1')",
    ]
    assert outcomes(own_tab, run, ways) == dict.fromkeys(ways, "refused")
    assert run("import js; print(js.origin)") == ("done", "null\n")


def test_the_compiled_engines_serve_any_number_of_calls(run):
    code = """
from life.engines import choice
print(choice.start("auto", board.world).name != "python")
gun = life.read("b2o$2o$bo!")
print({life.advance(gun, 1103, engine="hashlife").pattern.population for _ in range(150)})
"""
    assert run(code) == ("done", "True\n{116}\n")


def test_a_script_has_the_whole_library_with_its_docstrings_and_sources(run):
    code = """
import chardet, inspect, json, pkgutil, sqlite3, statistics, unittest.mock, xml.dom.minidom
import life.analysis, tomllib
print(statistics.median([1, 5, 9]), "é".encode("mac_roman"), json.dumps.__doc__.split()[0])
print(inspect.getsource(life.read).split()[0], inspect.getsource(tomllib.loads).split()[0])
print("census" in [module.name for module in pkgutil.iter_modules(life.analysis.__path__)])
print(life.read("#N Ружьё Госпера\\no!".encode("cp1251")).name)
"""
    assert run(code) == ("done", "5 b'\\x8e' Serialize\ndef def\nTrue\nРужьё Госпера\n")


_THROUGH_C = """
import sys
sys.setrecursionlimit(10**8)
class Mirror:
    def __repr__(self): return repr(self)
repr(Mirror())
"""


def test_runaway_code_is_stopped_and_the_next_run_works(own_tab, run):
    board = own_tab.life("export", "rle")
    assert run("print('a')\nwhile True: pass", seconds=1) == ("error.sandbox.timeout", "a\n")
    flood = run("while True: print('123456789')", outputLimit=1000)
    assert flood == ("error.sandbox.output", "123456789\n" * 100)
    assert re.search("error.sandbox.recursion|RecursionError", run(_THROUGH_C)[0])
    assert run("print(6 * 7)") == ("done", "42\n")
    assert (own_tab["iframe"].count(), own_tab.life("export", "rle")) == (1, board)


def test_time_without_the_processor_is_not_charged_but_the_clock_bounds_it(run):
    assert run("import time; time.sleep(1.2)", seconds=1)[0] == "done"
    assert run("import time; time.sleep(600)", seconds=0.2)[0] == "error.sandbox.timeout"
