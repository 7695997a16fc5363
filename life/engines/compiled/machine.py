"""One fixed block of WebAssembly memory, shared out among the kernels' structures.

All of it is reserved at once, and the system commits each page when it is first touched.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from life.engines.compiled.module import module_for
from life.engines.kernels import layout as at
from life.rules.rule import Rule, definition_of, plane_count
from life.wasm.hosts import PAGE, Host

_SMALLEST_FALLBACK = 2**25
_SLACK = 2**13


class NoRoomError(Exception):
    """This engine cannot go on within the memory cap. Its board is intact."""


class Arena(NamedTuple):
    header: int
    start: int
    record_bytes: int
    capacity: int
    table: int
    most_slots: int


def prepare(rule: Rule, host: type[Host]) -> None:
    """Leave in their caches what `Machine.use` needs. It may be run `in_slices`."""
    host.prepare(module_for(rule))
    if definition_of(rule).counting or definition_of(rule).is_looked_up:
        _rule_data(rule)


def _rule_data(rule: Rule) -> bytes | None:
    from life.engines.compiled.rule_data import rule_data  # Most visits start sooner without.

    return rule_data(rule)


class Machine:
    def __init__(self, host: type[Host], cap: int) -> None:
        """`cap` is the bytes for nodes and tiles. A device that cannot spare them gets fewer."""
        while True:
            try:
                # The collector's marks take a byte for every 32.
                self._host = host((at.FIXED_END + _SLACK + cap) * 33 // 32 // PAGE + 2)
                break
            except MemoryError:
                if cap <= _SMALLEST_FALLBACK:
                    raise
                cap //= 2
        self._cap = cap
        self.rule: Rule | None = None
        self.read, self.write = self._host.read, self._host.write

    def use(self, rule: Rule) -> None:
        """Run the kernels of another rule. This forgets everything in memory."""
        self.rule = None
        self._exports = self._host.instantiate(module_for(rule))
        self._functions: dict[str, Callable[..., Any]] = {}
        if definition_of(rule).counting or definition_of(rule).is_looked_up:
            self._describe(rule)
        self.rule, self.planes = rule, plane_count(rule)
        self[at.ALTERNATES] = definition_of(rule).alternates
        self[at.ONLY_ONE_LIVES] = definition_of(rule).states.only_one_lives
        self._lay_out()

    def _describe(self, rule: Rule) -> None:
        if not (data := _rule_data(rule)):
            raise NoRoomError
        self.write(at.RULE, data)
        if definition_of(rule).is_looked_up:
            self.call("forget_squares")

    def _lay_out(self) -> None:
        end = at.FIXED_END

        def take(size: int) -> int:
            nonlocal end
            start, end = end, end + -(-size // 64) * 64
            return start

        def arena(header: int, record_bytes: int, share: int) -> Arena:
            # A record comes with two to four table slots.
            capacity = min(share // (record_bytes + 16), at.MOST_ARENA_BYTES // record_bytes)
            slots = 1 << (2 * capacity - 1).bit_length()
            return Arena(
                header,
                take(capacity * record_bytes),
                record_bytes,
                capacity,
                take(4 * slots),
                slots,
            )

        self.nodes = arena(at.NODES, at.NODE_BYTES, self._cap * 9 // 16)
        self.leaves = arena(at.LEAVES, at.LEAF_BYTES * self.planes, self._cap * 3 // 16)
        self[at.MARKS] = take(end // 32)

        extra_planes = at.BLOCK_BYTES * (self.planes - 1)
        self.tile_bytes = at.TILE_BYTES + extra_planes
        change_bytes = at.CHANGE_BYTES + extra_planes
        self.tile_capacity = count = self._cap // 4 // (self.tile_bytes + change_bytes + 20)
        self[at.TILES] = take(count * self.tile_bytes)
        self[at.TILES_END] = self[at.TILES] + count * self.tile_bytes
        self[at.CHANGES] = take((count + 1) * change_bytes)
        self[at.AWAKE] = take(4 * (count + 1))
        self[at.BUCKETS] = take(16 * count + 1024)
        self.sheet_bytes = end - self[at.TILES]
        """Windows and tiles are never at work together, so they use the same memory."""
        self[at.STOPPED] = 0

    def call(self, name: str, *arguments: int) -> int:
        if name not in self._functions:
            self._functions[name] = self._exports(name)
        return int(self._functions[name](*map(float, arguments)) or 0)

    def __getitem__(self, variable: int) -> int:
        return self.call("get_variable", variable)

    def __setitem__(self, variable: int, value: int) -> None:
        self.call("set_variable", variable, value)

    def take_stop(self) -> int:
        """Why the last kernels stopped, or 0. The next may then run."""
        if reason := self[at.STOPPED]:
            self[at.STOPPED] = 0
        return reason
