"""Larger than Life's counts, added up on big integers.

A number here is a list of bit planes, lowest first, so it holds one value for every cell.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeAlias

from life.rules.definition import Counting
from life.tasks import Task

_Number: TypeAlias = list[int]


def verdicts(counting: Counting, alive: int, stride: int, ones: int) -> Task[list[int]]:
    """A plane of the cells whose count would give a birth, and one for survival."""
    radius = counting.radius
    # Shifts go one way only, so each count arrives at the top-left corner of its square.
    total: _Number = []
    row, done = [alive >> radius], 0
    for half, top, height in sorted(counting.bands):
        if half > done:
            wing = yield from _run([alive], half - done, 1)
            row = yield from _add(row, _shifted(wing, radius - half))
            row = yield from _add(row, _shifted(wing, radius + done + 1))
            done = half
        band = yield from _run(row, height, stride)
        total = yield from _add(total, _shifted(band, top * stride))

    planes = []
    for spans in (counting.birth, counting.survival):
        cells = 0
        for low, high in spans:
            cells |= _at_least(total, low, ones) ^ _at_least(total, high + 1, ones)
            yield 0
        planes.append(cells << radius * (stride + 1))
    return planes


def _shifted(number: _Number, distance: int) -> _Number:
    return [plane >> distance for plane in number]


def _add(first: _Number, second: _Number) -> Task[_Number]:
    total, carry = [], 0
    for a, b in zip_longest(first, second, fillvalue=0):
        either = a ^ b
        total.append(either ^ carry)
        carry = a & b | either & carry
    yield 0
    return [*total, carry] if carry else total


def _run(number: _Number, length: int, step: int) -> Task[_Number]:
    """The sum over a line of cells, by doubling it."""
    if length == 1:
        return number
    half = yield from _run(number, length // 2, step)
    total = yield from _add(half, _shifted(half, length // 2 * step))
    if length % 2:
        total = yield from _add(total, _shifted(number, (length - 1) * step))
    return total


def _at_least(number: Sequence[int], least: int, ones: int) -> int:
    if least >> len(number):
        return 0
    cells = ones
    for bit, plane in enumerate(number):
        cells = cells & plane if least >> bit & 1 else cells | plane
    return cells
