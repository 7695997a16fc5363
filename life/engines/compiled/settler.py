"""The machine that settles soups: its memory, and the conversation with its kernels."""

import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from life.engines.compiled.module import module_for
from life.engines.kernels import ash_layout as at
from life.geometry import Point, Rect
from life.rules.rule import Rule, definition_of
from life.wasm.hosts import PAGE, Host

_FUEL = 30_000
"""A few milliseconds' worth."""


class Allowance(NamedTuple):
    """What one soup may take."""

    generations: int
    cells: int
    work: int
    """Passes of single tiles, of which a core makes some millions a second."""


class Report(NamedTuple):
    outcome: int
    generation: int
    entries: Sequence[int]
    """If it settled, the cache entry of each cluster."""


class Question(NamedTuple):
    """A cluster that the cache cannot answer for: does it repeat within so many generations?"""

    entry: int
    bits: int
    stride: int
    parity: int
    longest: int


def can_settle(rule: Rule) -> bool:
    definition = definition_of(rule)
    is_circuit = not (definition.counting or definition.is_looked_up)
    return rule.states == 2 and is_circuit and not definition.fills_empty_space


class Settler:
    def __init__(self, host: type[Host], rule: Rule) -> None:
        self._host = host(at.ASH_END // PAGE + 1)
        self._exports = self._host.instantiate(module_for(rule, settles=True))
        self._call("prepare_to_settle", definition_of(rule).alternates)

    def _call(self, name: str, *arguments: int) -> int:
        return int(self._exports(name)(*map(float, arguments)) or 0)

    def _read(self, form: str, address: int) -> tuple[int, ...]:
        return struct.unpack(f"<{form}", self._host.read(address, struct.calcsize(f"<{form}")))

    def _words(self, start: int, top: int) -> tuple[int, ...]:
        """From an address up to the one in a variable."""
        return self._read(f"{(self._read('q', top)[0] - start) // 4}I", start)

    def start(self, soups: Sequence[bytes], stride: int, parity: int, most: Allowance) -> None:
        """The soups are alike in size: rows of `stride` bits, a multiple of 32."""
        rows, last_age = 8 * len(soups[0]) // stride, most.generations // at.PASS
        settings = (0, len(soups), stride // 32, rows, parity, last_age, *most[1:], at.UNLAID)
        self._host.write(at.SOUP, struct.pack("<9q", *settings))
        self._host.write(at.SOUPS, b"".join(soups))

    def work(self) -> tuple[list[Report], int]:
        """The soups that have ended since the last call, and why the kernels stopped."""
        stop = self._call("settle_soups", _FUEL)
        words, reports, start = self._words(at.REPORTS, at.REPORTS_TOP), [], 0
        while start < len(words):
            end = start + 3 + words[start + 2]
            reports.append(Report(words[start], words[start + 1], words[start + 3 : end]))
            start = end
        return reports, stop

    def clear_cache(self) -> None:
        self._call("clear_cache")

    def question(self, entry: int) -> Question:
        words, rows, parity = self._read("3I", entry + at.ENTRY_KEY)
        cells = self._host.read(entry + at.ENTRY_KEY + at.KEY_HEAD_BYTES, 4 * words * rows)
        longest = at.PASS * self._read("q", at.HORIZON)[0]
        return Question(entry, int.from_bytes(cells, "little"), 32 * words, parity, longest)

    def deny(self, asked: Question) -> None:
        self._host.write(asked.entry + at.ENTRY_FOLLOWED, struct.pack("<I", asked.longest))

    def confirm(
        self, asked: Question, motion: tuple[int, int, int], reach: Rect, populations: Sequence[int]
    ) -> None:
        box = reach.x, reach.y, reach.right, reach.bottom
        answer = struct.pack(f"<I6q{len(populations)}I", *motion, *box, *populations)
        self._host.write(asked.entry + at.ENTRY_PERIOD, answer)

    def clusters(self) -> list[tuple[int, int, int]]:
        """Of the last soup: each one's entry, and where it lies from the soup's corner."""
        words = self._words(at.CLUSTERS, at.CLUSTERS_TOP)
        places = zip(words[::3], words[1::3], words[2::3], strict=True)
        return [(entry, x - at.SOUP_ORIGIN, y - at.SOUP_ORIGIN) for entry, x, y in places]

    def populations(self, generation: int) -> dict[int, int]:
        """Of the last soup, in those generations up to this one in which it was counted."""
        counted = range(0, generation + 1, at.PASS)
        return dict(zip(counted, self._read(f"{len(counted)}I", at.POPULATIONS), strict=True))

    def replay(self, generation: int, parity: int) -> Iterator[list[Point] | None]:
        """The first soup's cells in each generation from one of those on. None until then."""
        self._call("lay_soup", 0)
        while self._call("replay_to", generation // at.PASS, _FUEL):
            yield None
        for age in count(parity):
            words = self._read(f"{2 * self._call('list_cells')}I", at.FLOODED)
            numbers = [word - at.SOUP_ORIGIN for word in words]
            yield list(zip(numbers[::2], numbers[1::2], strict=True))
            self._call("step_once", age % 2)
