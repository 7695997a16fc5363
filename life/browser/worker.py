"""The PyScript worker: carries messages between the page and a `Session`.

A message is `{json, data}`. The page lends its pixel buffer with each frame request and gets it
back filled, so a running board allocates nothing on the JavaScript side. A reply's long text
goes beside its JSON, and one of many megabytes goes ahead of it in parts.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from polyscript import xworker  # PyScript finds the message handler through this global name.
from pyodide.ffi import create_once_callable, create_proxy, to_js


@contextmanager
def _failure_told_to_the_page() -> Iterator[None]:
    """PyScript only logs an exception, which would leave the page waiting for ever."""
    try:
        yield
    except Exception as error:
        xworker.postMessage(js.Error.new(repr(error)))
        raise


with _failure_told_to_the_page():
    from life.app.session import Session
    from life.app.wire import Json
    from life.browser import collector, device
    from life.browser.leaving import LastSaves
    from life.tasks import Job, Task


_SHORT_REPLY = 2**15
"""Letters that are quickly copied one by one."""
_LETTERS_A_SLICE = 2**22


def _text_of(reply: Json) -> str:
    """Pyodide passes ASCII through TextDecoder, whose strings Chromium frees only in a full
    collection, minutes later. Other text it copies letter by letter, and that is soon freed. So a
    short reply gets a field that means nothing, but is not ASCII."""
    text = json.dumps(reply)
    return text if len(text) > _SHORT_REPLY else text[:-1] + ', "·": 0}'


def _take_long_text(reply: Json) -> str:
    """Take out a result, or its field `text`, that would be slow to quote as JSON."""
    result = reply.get("result")
    holder, key = (result, "text") if isinstance(result, dict) else (reply, "result")
    if not (isinstance(text := holder.get(key), str) and len(text) > _SHORT_REPLY):
        return ""
    holder[key] = ""
    return text


class Worker:
    def __init__(self) -> None:
        self._session = Session(self._send)
        self._lent: Any = None
        # A message to itself lets the page's requests in between slices, for less than asyncio.
        self._reminders = js.MessageChannel.new()
        self._reminders.port1.onmessage = self._work
        self._is_reminded = False
        self._timer = 0
        self._wake = create_proxy(self._go_on_soon)
        self._last_saves = LastSaves()
        self._long_replies: list[Job[None]] = []
        self._leaving: dict[int, Json] = {}
        """Where the saves go when each of these requests is answered."""

    @_failure_told_to_the_page()
    def receive(self, event: Any) -> None:
        request, data = json.loads(event.data.json), event.data.data
        op, parameters = request["op"], request["parameters"]
        if op == "hold_lock":
            self._hold_lock(request["id"], parameters["name"])
            return
        if op == "leave":
            self._leaving[request["id"]] = parameters
            op, parameters = "storage.save", {}
        elif op == "frame":
            self._lent = data
        elif data is not None:
            parameters["data"] = data if isinstance(data, str) else data.to_bytes()
        self._session.receive(request["id"], op, parameters)
        self._go_on_soon()

    def _hold_lock(self, request_id: int, name: str) -> None:
        """For as long as the worker lives, so that the page can tell when it has ended."""

        def hold(_lock: object) -> Any:
            self._send({"id": request_id, "result": None}, None)
            return js.Promise.race(js.Array.new())  # A race with no runners never ends.

        js.navigator.locks.request(name, create_once_callable(hold))

    def _go_on_soon(self) -> None:
        is_idle = collector.tidy() and not self._long_replies
        seconds = self._session.seconds_to_work() if is_idle else 0
        if self._is_reminded or seconds is None:
            return
        if seconds:
            js.clearTimeout(self._timer)
            self._timer = js.setTimeout(self._wake, 1000 * seconds + 1)
        else:
            self._is_reminded = True
            self._reminders.port2.postMessage(0)

    @_failure_told_to_the_page()
    def _work(self, _reminder: object) -> None:
        self._is_reminded = False
        if not self._long_replies:
            self._session.work()
        elif self._long_replies[0].work(0):
            del self._long_replies[0]
        self._go_on_soon()

    def _send(self, reply: Json, data: bytes | bytearray | None) -> None:
        if "saved" in reply and data is not None:
            self._last_saves.note(reply["saved"], data)
        if place := self._leaving.pop(reply["id"], None):
            self._last_saves.store(**place)
        text = _take_long_text(reply)
        if len(text) <= _LETTERS_A_SLICE:
            self._post(reply, text, data)
            return
        # The status goes at once, or it might follow a later one.
        self._post({"status": reply.pop("status", None)}, "", None)
        self._long_replies.append(Job(self._in_parts(reply, text, data)))

    def _in_parts(self, reply: Json, text: str, data: bytes | bytearray | None) -> Task[None]:
        for start in range(0, len(text), _LETTERS_A_SLICE):
            self._post({"partOf": reply["id"]}, text[start : start + _LETTERS_A_SLICE], None)
            yield 0
        self._post(reply, "", data)

    def _post(self, reply: Json, text: str, data: bytes | bytearray | None) -> None:
        message = js.Object.new()
        if text:
            message.text = text
        message.json = _text_of(reply)
        if data is not None:
            if self._lent is None or self._lent.byteLength < len(data):
                self._lent = js.ArrayBuffer.new(len(data))
            js.Uint8Array.new(self._lent, 0, len(data)).assign(data)
            message.size = len(data)
        lent, self._lent = self._lent, None
        message.buffer = lent
        xworker.postMessage(message, to_js([] if lent is None else [lent]))


with _failure_told_to_the_page():
    device.prepare()
    xworker.onmessage = Worker().receive
