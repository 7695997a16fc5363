"""Rule files and Larger than Life as bytes for the kernels, to be put at `layout.RULE`."""

import struct
from array import array
from functools import cache, lru_cache
from itertools import accumulate, chain

from life.engines.compiled.module import config_for
from life.engines.kernels import layout as at
from life.quadtree.memos import resumed
from life.rules.counting import Counting
from life.rules.lookup import Lookup, Masks
from life.rules.rule import Rule, definition_of
from life.rules.tree import DecisionTree
from life.tasks import Task

_NODES_AT_A_TIME = 128


@lru_cache(maxsize=2)
def rule_data(rule: Rule) -> bytes | None:
    """None for a table too large to hold."""
    if counting := definition_of(rule).counting:
        return _counts(counting, config_for(rule).total_bytes)
    form = definition_of(rule).lookup
    return resumed((rule_data, rule), lambda: _lookup(form))


def _lookup(form: Lookup) -> Task[bytes | None]:
    asked = bytes(8 * (1 + dy) + 1 + dx for dx, dy in form.cells)
    if isinstance(form, DecisionTree):
        mask_bytes, answers, results = 0, (yield from _tree(form)), b""
    else:
        mask_bytes = len(form.results) // 64 * 8 + 8
        answers, results = (yield from _masks(form, mask_bytes)), form.results
    size = sum(map(len, answers))
    if not answers or at.ANSWERS + size + len(results) > at.FIXED_END:
        return None
    header = struct.pack("<3I4x16s", len(asked), mask_bytes, at.ANSWERS + size, asked)
    return b"".join([header, *answers, results])


def _tree(tree: DecisionTree) -> Task[list[bytes]]:
    """Node after node. An entry is the address of the next node, or at last the result."""
    parts, following, node_bytes = [], at.ANSWERS, 4 * tree.states
    for depth, level in enumerate(tree.levels, 1):
        following += node_bytes * len(level)
        first, step = (following, node_bytes) if depth < len(tree.levels) else (0, 1)
        for start in range(0, len(level), _NODES_AT_A_TIME):
            entries = chain.from_iterable(level[start : start + _NODES_AT_A_TIME])
            parts.append(array("I", [first + step * entry for entry in entries]).tobytes())
            yield depth / len(tree.levels)
    return parts


def _masks(form: Masks, size: int) -> Task[list[bytes]]:
    """The address of the mask for each cell and each of 256 states, and then the masks."""
    first = at.ANSWERS + 1024 * len(form.masks)
    places: dict[bytes, int] = {}
    rows: list[bytes] = []
    for by_state in form.masks:
        row = array("I")
        for mask in by_state:
            row.append(places.setdefault(mask.to_bytes(size, "little"), first + size * len(places)))
            if size * len(places) > at.RULE_BYTES:
                return []
            yield len(rows) / len(form.masks)
        rows.append(row.tobytes().ljust(1024, b"\0"))
    return [*rows, *places]


def _counts(counting: Counting, total_bytes: int) -> bytes:
    radius, spacing = counting.radius, counting.spacing

    def lanes(*numbers: int) -> bytes:
        return b"".join((it % 256**total_bytes).to_bytes(total_bytes, "little") for it in numbers)

    def word(number: int) -> bytes:
        """It fills 32 bits, ready to be spread over a vector."""
        return lanes(number) * (4 // total_bytes)

    def band(left: int, top: int, columns: int, rows: int, weight: int) -> bytes:
        place = total_bytes * (radius + left), radius + top
        size = total_bytes * spacing * columns, spacing * rows
        return struct.pack("<4I4s8x", *place, *size, word(weight))

    table = bytes(counting.state_weights) or lanes(*_byte_totals(spacing))
    lists = list(chain(*counting.spans))
    parts = [b"".join(band(*each) for each in counting.bands)]
    parts += [b"".join(map(word, chain(*spans))) for spans in lists]
    ends = [at.BANDS + end for end in accumulate(map(len, parts))]
    # Where fewer cells are near, no count suits. A checkerboard's totals cannot tell.
    least = min((low for low, _ in chain(*lists)), default=0)
    fewest = max(0, -(-least // counting.heaviest)) if spacing == 1 else 0
    header = array("I", [fewest, *ends]).tobytes().ljust(at.BANDS - at.FEWEST_CELLS, b"\0")
    return table.ljust(at.FEWEST_CELLS - at.RULE, b"\0") + header + b"".join(parts)


@cache
def _byte_totals(spacing: int) -> list[int]:
    """For each bit of each byte, how many are set of it and those in step below it."""
    below = [sum(1 << lower for lower in range(bit, -1, -spacing)) for bit in range(8)]
    return [(byte & mask).bit_count() for byte in range(256) for mask in below]
