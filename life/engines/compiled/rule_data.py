"""Rule files and Larger than Life as bytes for the kernels, to be put at `layout.RULE`."""

import struct
from array import array
from itertools import accumulate, chain

from life.engines.compiled.module import config_for
from life.engines.kernels import layout as at
from life.rules.definition import Counting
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
    totals = (accumulate([byte >> bit & 1 for bit in range(8)]) for byte in range(256))
    shape = [(*band, 0, 0) for band in counting.bands]
    birth, survival = counting.birth, counting.survival
    least = min((low for low, _ in birth + survival), default=0)
    ends = accumulate([at.BANDS + at.BAND_BYTES * len(shape), 8 * len(birth), 8 * len(survival)])
    code = "H" if total_bytes == 2 else "I"
    table = array(code, chain(*totals)).tobytes().ljust(at.LEAST_COUNT - at.BYTE_TOTALS, b"\0")
    # Each end of a span fills 32 bits, ready to be spread over a vector.
    spans = [end for end in chain(*birth, *survival) for _ in range(4 // total_bytes)]
    return table + array("I", chain([least], ends, *shape)).tobytes() + array(code, spans).tobytes()
