"""Larger than Life's counts, added up on big integers.

A number here is a list of bit planes, lowest first, so it holds one value for every cell.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest
from operator import or_
from typing import TypeAlias

from life.rules.counting import Counting
from life.tasks import Task

_Number: TypeAlias = list[int]


def verdicts(
    counting: Counting, planes: Sequence[int], stride: int, ones: int, generation: int
) -> Task[list[int]]:
    """A plane of the cells whose count would give a birth, and one for survival."""
    values = yield from _values(planes, counting.state_weights, ones)
    total: _Number = []
    excess = 0
    for weight, number in (yield from _sums(counting, values, stride)).items():
        # To take a number away, add its complement, which is too much by a known amount.
        term = number if weight > 0 else [plane ^ ones for plane in number]
        excess += max(0, -weight) * (2 ** len(number) - 1)
        for bit in range(abs(weight).bit_length()):
            if abs(weight) >> bit & 1:
                total = yield from _add(total, [0] * bit + term)

    found = []
    for spans in counting.spans[generation % len(counting.spans)]:
        cells = 0
        for low, high in spans:
            least, beyond = max(0, low + excess), max(0, high + 1 + excess)
            cells |= _at_least(total, least, ones) ^ _at_least(total, beyond, ones)
            yield 0
        found.append(cells << counting.radius * (stride + 1))
    return found


def _values(planes: Sequence[int], state_weights: Sequence[int], ones: int) -> Task[_Number]:
    """What each cell weighs by its state."""
    if not state_weights:
        return [planes[0] ^ planes[0] & reduce(or_, planes[1:], 0)]
    values = [0] * max(state_weights).bit_length()
    for state, weight in enumerate(state_weights):
        cells = ones
        for bit, plane in enumerate(planes):
            cells &= plane if state >> bit & 1 else plane ^ ones
        values = [plane | cells if weight >> bit & 1 else plane for bit, plane in enumerate(values)]
        yield 0
    return values


def _sums(counting: Counting, values: _Number, stride: int) -> Task[dict[int, _Number]]:
    """For each weight, the sum over its bands. A wider band's row goes on from a narrower one's."""
    radius, spacing = counting.radius, counting.spacing
    sums: dict[int, _Number] = {}
    # Bands of one weight and on the same rows are added across first, and then down together.
    across: dict[tuple[int, int, int], _Number] = {}
    waiting = Counter((band.top, band.rows, band.weight) for band in counting.bands)
    row: _Number = []
    done = 0
    for left, top, columns, rows, weight in sorted(counting.bands, key=lambda it: it.columns):
        if columns > done:
            more = yield from _run(values, columns - done, spacing)
            row, done = (yield from _add(row, _shifted(more, done * spacing))), columns
        # Shifts go one way only, so each count arrives at the top-left corner of its square.
        group, distance = (top, rows, weight), (radius + top) * stride + radius + left
        across[group] = yield from _add(across.get(group, []), _shifted(row, distance))
        waiting[group] -= 1
        if not waiting[group]:
            down = yield from _run(across.pop(group), rows, spacing * stride)
            sums[weight] = yield from _add(sums.get(weight, []), down)
    return sums


def _shifted(number: _Number, distance: int) -> _Number:
    return [plane >> distance for plane in number]


def _add(first: _Number, second: _Number) -> Task[_Number]:
    if not first:
        return second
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
