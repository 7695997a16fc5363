"""The PyScript worker: carries messages between the page and a `Session`.

A message is `{json, bytes}`. The page lends its pixel buffer with each frame request and gets it
back filled, so a running board allocates nothing on the JavaScript side.
"""

import asyncio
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
        self._pump: asyncio.Task[None] | None = None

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
        if self._session.is_busy and (not self._pump or self._pump.done()):
            self._pump = asyncio.ensure_future(self._work())

    def _hold_lock(self, request_id: int, name: str) -> None:
        """For as long as the worker lives, so that the page can tell when it has ended."""

        def hold(_lock: object) -> Any:
            self._send({"id": request_id, "result": {}}, None)
            return js.Promise.race(js.Array.new())  # A race with no runners never ends.

        js.navigator.locks.request(name, create_once_callable(hold))

    async def _work(self) -> None:
        with _failure_told_to_the_page():
            while self._session.is_busy:
                self._session.work()
                await asyncio.sleep(0)

    def _send(self, reply: Json, pixels: bytearray | None) -> None:
        message = js.Object.new()
        message.id = reply["id"]
        message.json = json.dumps(reply)
        if pixels is not None:
            if self._lent is None or self._lent.byteLength < len(pixels):
                self._lent = js.ArrayBuffer.new(len(pixels))
            js.Uint8Array.new(self._lent, 0, len(pixels)).assign(pixels)
            message.hasPixels = True
        lent, self._lent = self._lent, None
        message.bytes = lent
        xworker.postMessage(message, to_js([] if lent is None else [lent]))


with _failure_told_to_the_page():
    if has_simd():
        hosts.prefer(BrowserHost)
    xworker.onmessage = Worker().receive
