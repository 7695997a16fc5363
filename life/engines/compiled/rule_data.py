"""Rule files and Larger than Life as bytes for the kernels, to be put at `layout.RULE`."""

import struct
from array import array
from functools import cache
from itertools import accumulate, chain

from life.engines.compiled.module import config_for
from life.engines.kernels import layout as at
from life.rules.counting import Counting
from life.rules.lookup import Masks
from life.rules.rule import Rule, definition_of
from life.rules.tree import DecisionTree


def rule_data(rule: Rule) -> bytes | None:
    """None for a table too large to hold."""
    if counting := definition_of(rule).counting:
        return _counts(counting, config_for(rule).total_bytes)
    form = definition_of(rule).lookup
    asked = bytes(8 * (1 + dy) + 1 + dx for dx, dy in form.cells)
    if isinstance(form, DecisionTree):
        mask_bytes, answers, results = 0, _tree(form), b""
    else:
        mask_bytes = len(form.results) // 64 * 8 + 8
        answers, results = _masks(form, mask_bytes), form.results
    if not answers or at.ANSWERS + len(answers) + len(results) > at.FIXED_END:
        return None
    header = struct.pack("<3I4x16s", len(asked), mask_bytes, at.ANSWERS + len(answers), asked)
    return header + answers + results


def _tree(tree: DecisionTree) -> bytes:
    """Node after node. An entry is the address of the next node, or at last the result."""
    entries, node_bytes = array("I"), 4 * tree.states
    for level in tree.levels[:-1]:
        following = at.ANSWERS + 4 * len(entries) + node_bytes * len(level)
        entries.extend([following + node_bytes * child for node in level for child in node])
    entries.extend(chain.from_iterable(tree.levels[-1]))
    return entries.tobytes()


def _masks(form: Masks, size: int) -> bytes:
    """The address of the mask for each cell and each of 256 states, and then the masks."""
    distinct = dict.fromkeys(chain.from_iterable(form.masks))
    if size * len(distinct) > at.RULE_BYTES:
        return b""
    first = at.ANSWERS + 1024 * len(form.masks)
    places = {mask: first + size * index for index, mask in enumerate(distinct)}
    rows = (array("I", map(places.__getitem__, row)).tobytes() for row in form.masks)
    masks = (mask.to_bytes(size, "little") for mask in distinct)
    return b"".join(chain((row.ljust(1024, b"\0") for row in rows), masks))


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
