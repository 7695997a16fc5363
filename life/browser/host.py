"""Runs the compiled engines' modules on the browser's own WebAssembly."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from life.wasm.hosts import Exports, Host, Module


def _object(**fields: object) -> Any:
    return to_js(fields, dict_converter=js.Object.fromEntries)


@lru_cache(maxsize=32)
def _compiled(code: bytes) -> Any:
    """Instances of one module share its machine code, and what the browser has optimised."""
    return js.WebAssembly.Module.new(to_js(code))


@contextmanager
def _measured_as_compiling() -> Iterator[None]:
    """The benchmark adds this to a run's time."""
    started = js.performance.now()
    try:
        yield
    finally:
        js.performance.measure("life:compile", _object(start=started, end=js.performance.now()))


class BrowserHost(Host):
    def __init__(self, pages: int) -> None:
        try:
            self._memory = js.WebAssembly.Memory.new(_object(initial=pages, maximum=pages))
        except JsException as error:
            raise MemoryError(str(error)) from None
        # The memory never grows, so one view of it stays good.
        self._bytes = js.Uint8Array.new(self._memory.buffer)

    @classmethod
    def prepare(cls, module: Module) -> None:
        with _measured_as_compiling():
            super().prepare(module)

    def instantiate(self, module: Module) -> Exports:
        with _measured_as_compiling():
            compiled = _compiled(module.code)
            imports = _object(host=_object(memory=self._memory))
            exports = js.WebAssembly.Instance.new(compiled, imports).exports
        return lambda name: getattr(exports, name)

    def read(self, address: int, size: int) -> bytearray:
        data = bytearray(size)
        self._bytes.subarray(address, address + size).assign_to(data)
        return data

    def write(self, address: int, data: bytes) -> None:
        self._bytes.subarray(address, address + len(data)).assign(data)


def has_simd() -> bool:
    """Whether the browser accepts a module that declares one function type, `() -> v128`."""
    return bool(js.WebAssembly.validate(to_js(b"\0asm\1\0\0\0\1\5\1\x60\0\1\x7b")))
