"""The PyScript worker: carries messages between the page and a `Session`.

A message is `{json, bytes}`. The page lends its pixel buffer with each frame request and gets it
back filled, so a running board allocates nothing on the JavaScript side.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from polyscript import xworker  # PyScript finds the message handler through this global name.
from pyodide.ffi import create_once_callable, to_js


@contextmanager
def _failure_told_to_the_page() -> Iterator[None]:
    """PyScript only logs an exception, which would leave the page waiting for ever."""
    try:
        yield
    except Exception as error:
        xworker.postMessage(js.Error.new(repr(error)))
        raise


with _failure_told_to_the_page():
    from life.app.describe import Json
    from life.app.session import Session
    from life.browser.host import BrowserHost, has_simd
    from life.wasm import hosts


class Worker:
    def __init__(self) -> None:
        self._session = Session(self._send)
        self._lent: Any = None
        # A message to itself lets the page's requests in between slices, for less than asyncio.
        self._reminders = js.MessageChannel.new()
        self._reminders.port1.onmessage = self._work
        self._is_reminded = False

    @_failure_told_to_the_page()
    def receive(self, event: Any) -> None:
        request = json.loads(event.data.json)
        if request["op"] == "ping":
            self._send({"id": request["id"], "result": {}}, None)
            return
        if request["op"] == "hold_lock":
            self._hold_lock(request["id"], request["name"])
            return
        if request["op"] == "frame":
            self._lent = event.data.bytes
        elif event.data.bytes is not None:
            request["data"] = event.data.bytes.to_bytes()
        self._session.receive(request)
        self._go_on_soon()

    def _hold_lock(self, request_id: int, name: str) -> None:
        """For as long as the worker lives, so that the page can tell when it has ended."""

        def hold(_lock: object) -> Any:
            self._send({"id": request_id, "result": {}}, None)
            return js.Promise.race(js.Array.new())  # A race with no runners never ends.

        js.navigator.locks.request(name, create_once_callable(hold))

    def _go_on_soon(self) -> None:
        if self._session.is_busy and not self._is_reminded:
            self._is_reminded = True
            self._reminders.port2.postMessage(0)

    @_failure_told_to_the_page()
    def _work(self, _reminder: object) -> None:
        self._is_reminded = False
        self._session.work()
        self._go_on_soon()

    def _send(self, reply: Json, data: bytearray | None) -> None:
        message = js.Object.new()
        message.id = reply["id"]
        message.json = json.dumps(reply)
        if data is not None:
            if self._lent is None or self._lent.byteLength < len(data):
                self._lent = js.ArrayBuffer.new(len(data))
            js.Uint8Array.new(self._lent, 0, len(data)).assign(data)
            message.hasBytes = True
        lent, self._lent = self._lent, None
        message.bytes = lent
        xworker.postMessage(message, to_js([] if lent is None else [lent]))


with _failure_told_to_the_page():
    if has_simd():
        hosts.prefer(BrowserHost)
    xworker.onmessage = Worker().receive
