"""The saves that a closing page may never hear, which the worker stores in its place.

static/storage/unwritten.js collects them.
"""

import asyncio
import json
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import js
from pyodide.ffi import JsException, to_js

from life.app.wire import Json

_MOST_UNHEARD = 4


class _Sent(NamedTuple):
    number: int
    id: str
    head: bytes
    data: bytes | bytearray


class LastSaves:
    def __init__(self) -> None:
        self._sent: deque[_Sent] = deque(maxlen=_MOST_UNHEARD)
        self._count = 0
        self._writes: set[asyncio.Future[None]] = set()

    def note(self, saved: Json, data: bytes | bytearray) -> None:
        self._count += 1
        head = json.dumps({"version": 1, "saved": saved, "savedAt": js.Date.now()})
        self._sent.append(_Sent(self._count, saved["id"], head.encode() + b"\n", data))

    def store(self, heard: int, cache: str, address: str) -> None:
        """Put those after the first `heard` into the Cache API, which needs no page to work."""
        if not hasattr(js, "caches"):  # It needs https.
            return
        latest = {sent.id: sent for sent in self._sent if sent.number > heard}
        for key, sent in latest.items():
            record = sent.head + sent.data
            self._writes.add(write := asyncio.ensure_future(_put(cache, address + key, record)))
            write.add_done_callback(self._writes.discard)


async def _put(cache: str, address: str, record: bytes) -> None:
    with suppress(JsException):  # Full or blocked, and nobody is left to tell.
        await (await js.caches.open(cache)).put(address, js.Response.new(to_js(record)))
