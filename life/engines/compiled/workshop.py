"""A machine with the engines that work on it, and the lending of those to one user after another.

Small jobs start engines by the hundred. Each would otherwise reserve a memory, of which a browser
grants about 120, and instantiate the kernels again.
"""

import gc
import weakref
from contextlib import suppress

from life.engines.compiled.hashlife import HashLifeEngine
from life.engines.compiled.machine import Machine
from life.engines.compiled.store import Store
from life.engines.compiled.tiles import TilesEngine
from life.engines.compiled.windows import WindowsEngine
from life.rules.rule import Rule
from life.wasm.hosts import Host

_MOST_SPARES = 2
_LIGHT_USE = 2**18
"""Pages once touched stay committed, so a workshop with more table slots or tiles is let go."""


class Workshop:
    def __init__(self, host: type[Host], cap: int) -> None:
        self.order = host, cap
        self.machine = Machine(host, cap)
        self.store: Store | None = None
        self._is_worn = False

    def use(self, rule: Rule) -> None:
        if self.store and self.store.pools.is_sound and self.machine.rule == rule:
            return
        self._is_worn, self.store = self.is_worn, None
        self.machine.use(rule)
        self.store = store = Store(self.machine)
        self.hashlife, self.tiles = HashLifeEngine(store), TilesEngine(store)
        self.windows = WindowsEngine(store)

    @property
    def is_worn(self) -> bool:
        if not self.store:
            return self._is_worn
        return self._is_worn or max(self.store.pools.most_slots, self.tiles.most_laid) > _LIGHT_USE


_spares: list[Workshop] = []


def borrow(user: object, host: type[Host], cap: int) -> Workshop:
    """The workshop goes back when its user is dropped. Raises MemoryError if none can be had."""
    workshop = _spare(host, cap)
    if not workshop:
        try:
            workshop = Workshop(host, cap)
        except MemoryError:
            gc.collect()  # Dropped engines may still be waiting in a reference cycle.
            workshop = _spare(host, cap) or Workshop(host, cap)
    weakref.finalize(user, _give_back, workshop).atexit = False
    return workshop


def _spare(host: type[Host], cap: int) -> Workshop | None:
    for workshop in _spares[::-1]:
        if workshop.order == (host, cap):
            with suppress(ValueError):  # Another thread was quicker.
                _spares.remove(workshop)
                return workshop
    return None


def _give_back(workshop: Workshop) -> None:
    if not workshop.is_worn:
        _spares.append(workshop)
        del _spares[:-_MOST_SPARES]
