"""Where modules run: under wasmtime, in a browser (see `life.browser`), or as ordinary Python."""

import atexit
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib.util import find_spec
from typing import Any, Protocol, TypeAlias

from life.wasm.language import Memory

PAGE = 2**16
Exports: TypeAlias = Callable[[str], Callable[..., Any]]
"""Finds a function by name."""
_SIMD_PROBE = "(module (func (result v128) (v128.const i64x2 0 0)))"


class Module(Protocol):
    @property
    def code(self) -> bytes: ...

    def interpreted(self) -> dict[str, Any]: ...


class Host(ABC):
    """One memory, and the means to run modules on it. Raises MemoryError if it cannot be had."""

    @abstractmethod
    def __init__(self, pages: int) -> None: ...

    @classmethod
    def prepare(cls, module: Module) -> None:
        """Have its code written, which may be broken off and asked for again."""
        _ = module.code

    @abstractmethod
    def instantiate(self, module: Module) -> Exports: ...

    @abstractmethod
    def read(self, address: int, size: int) -> bytearray: ...

    @abstractmethod
    def write(self, address: int, data: bytes) -> None: ...


class PythonHost(Host):
    """Runs the kernels' source uncompiled: slow, but any debugger can follow it."""

    def __init__(self, pages: int) -> None:
        self._data = bytearray(pages * PAGE)

    def instantiate(self, module: Module) -> Exports:
        functions = module.interpreted()

        def call(name: str, *arguments: float) -> Any:
            Memory.data = self._data
            return functions[name](*map(int, arguments))

        return lambda name: partial(call, name)

    def read(self, address: int, size: int) -> bytearray:
        return self._data[address : address + size]

    def write(self, address: int, data: bytes) -> None:
        self._data[address : address + len(data)] = data


@cache
def _wasmtime_engine() -> Any:
    import wasmtime

    # Compiling on threads aborts the process where they cannot start, and hangs after a fork.
    config = wasmtime.Config()
    config.parallel_compilation = False
    engine = wasmtime.Engine(config)
    # Left to the interpreter's shutdown, wasmtime's objects outlive the library that frees them.
    atexit.register(engine.close)
    atexit.register(_native_code.cache_clear)
    return engine


@lru_cache(maxsize=64)
def _native_code(binary: bytes | str) -> Any:
    import wasmtime

    return wasmtime.Module(_wasmtime_engine(), binary)


class Wasmtime(Host):
    def __init__(self, pages: int) -> None:
        import wasmtime

        self._store = wasmtime.Store(_wasmtime_engine())
        weakref.finalize(self, self._store.close)
        try:
            kind = wasmtime.MemoryType(wasmtime.Limits(pages, pages))
            self._memory = wasmtime.Memory(self._store, kind)
        except wasmtime.WasmtimeError as error:
            raise MemoryError(str(error)) from None
        self._data = memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")

    def instantiate(self, module: Module) -> Exports:
        import wasmtime

        instance = wasmtime.Instance(self._store, _native_code(module.code), [self._memory])
        exports: Any = instance.exports(self._store)
        store = self._store
        return lambda name: partial(exports[name], store)

    def read(self, address: int, size: int) -> bytearray:
        return bytearray(self._data[address : address + size])

    def write(self, address: int, data: bytes) -> None:
        self._data[address : address + len(data)] = data


_preferred: list[type[Host]] = []


def prefer(host: type[Host]) -> None:
    """Let a layer that this one cannot import, such as the browser's, offer its host."""
    _preferred.append(host)


def best() -> type[Host] | None:
    """The host to use, or None where there is no WebAssembly that works."""
    if _preferred:
        return _preferred[-1]
    return Wasmtime if find_spec("wasmtime") and not load_failure() else None


@cache
def load_failure() -> str:
    """Why wasmtime cannot work here, although it is installed. Otherwise empty."""
    if not find_spec("wasmtime"):
        return ""
    try:
        _native_code(_SIMD_PROBE)
    except Exception as error:  # noqa: BLE001 - a native library fails in any number of ways
        return f"{type(error).__name__}: {error}"
    return ""
