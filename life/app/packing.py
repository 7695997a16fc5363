"""A document as bytes, for the browser's storage.

Stored boards must open for ever, so this layout (version 1 of the page's shelf) never changes. It
is one zlib stream of nodes, which are numbered from 1. All numbers are little-endian.

- A leaf: the byte 1, a 16-bit length, and that many bytes of `Node.bits`.
- A larger node: the byte 2, a 16-bit level, and its quarters' 32-bit numbers, 0 for an empty one.
- Last: the byte 0, and JSON. `worlds` has the board and its start, each as its root and a file
  without cells. `unedited` says that the rule alone leads from the start to the board. `record`,
  which may be missing, lists the timeline's entries with roots in place of their patterns.

It is the tree as it lies in memory, so a save costs little, and the worlds share their nodes.
"""

import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from struct import Struct
from struct import error as struct_error

from life.app.document import Document, edited_at
from life.app.timeline import Placement, Record, beginning, until
from life.engines.packed import PackedPattern, PackedTree, is_packed
from life.errors import LifeError
from life.formats import reading, writing
from life.formats.text import inflated
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree import leaves
from life.quadtree.nodes import Node, empty, join, leaf
from life.tasks import Task, freed

_END, _LEAF, _SQUARE = range(3)
_HEAD, _WITH_QUARTERS = Struct("<BH"), Struct("<BH4I")
_NODES_AT_A_TIME = 128
_BYTES_AT_A_TIME = 2**17
_MOST_EARLIER_CELLS = 1_000_000
"""Each edit of a selection holds a whole board. The timeline is saved back to so many cells."""


def pack(document: Document) -> Task[bytes]:
    worlds, record = (document.world, document.start), _affordable(document)
    patterns = [world.pattern for world in worlds]
    patterns += [pattern for entry in record for pattern in (entry.draw, entry.erase) if pattern]
    roots: dict[Pattern, int] = {}
    deflate, packed = zlib.compressobj(1), []
    for batch in _records([pattern for pattern in patterns if pattern], roots):
        packed.append(deflate.compress(batch))
        yield 0

    def root(pattern: Pattern | None) -> int | None:
        return None if pattern is None else roots.get(pattern, 0)

    fields = []
    for world in worlds:
        text = yield from writing.write_whole(replace(world, pattern=Pattern()))
        fields.append({"root": root(world.pattern), "file": text})
    rest = {
        "worlds": fields,
        "unedited": until(record, document.world.generation) == beginning(document.start),
        "record": [[at, root(draw), root(erase), nodes] for at, draw, erase, nodes in record],
    }
    ending = bytes([_END]) + json.dumps(rest).encode()
    for start in range(0, len(ending), _BYTES_AT_A_TIME):  # It may hold a large rule file.
        packed.append(deflate.compress(ending[start : start + _BYTES_AT_A_TIME]))
        yield 0
    return b"".join([*packed, deflate.flush()])


def _records(patterns: list[Pattern], roots: dict[Pattern, int]) -> Iterator[bytes]:
    """All their nodes, in batches. This enters the number of each one's root."""
    plain = [pattern for pattern in patterns if not is_packed(pattern)]
    numbers: dict[Node, int] = {}
    waiting, pieces = [tree_of(pattern) for pattern in plain], []
    while waiting:
        node = waiting[-1]
        if missing := [part for part in node.quarters if part.population and part not in numbers]:
            waiting += missing
        elif waiting.pop() not in numbers:
            numbers[node] = len(numbers) + 1
            pieces.append(_piece(node, numbers))
            if len(pieces) == _NODES_AT_A_TIME:
                yield b"".join(pieces)
                pieces.clear()
    yield b"".join(pieces)
    roots.update((pattern, numbers[tree_of(pattern)]) for pattern in plain)
    count = len(numbers)
    yield from (b"" for _ in freed(numbers))
    for pattern in patterns:
        if isinstance(pattern, PackedPattern) and pattern not in roots:
            yield from _packed_records(pattern.tree, count)
            roots[pattern] = count = count + pattern.tree.size


def _packed_records(tree: PackedTree, before: int) -> Iterator[bytes]:
    """A level at a time from the leaves up, after so many other nodes."""
    for cells in tree.leaf_batches():
        head = _HEAD.pack(_LEAF, len(cells[0]))
        yield head + head.join(cells)
    for level in range(leaves.LEVEL + 1, tree.level + 1):
        for numbers in tree.node_batches(level):
            parts = (number and number + before for number in numbers)
            yield b"".join(map(partial(_WITH_QUARTERS.pack, _SQUARE, level), *[parts] * 4))
        before += tree.records(level - 1)


def _affordable(document: Document) -> Record:
    """The record, or else the end of it that leads to the present board and beyond."""
    record, cells, first = document.record, 0, None
    for at in reversed(range(len(record))):
        generation, draw, erase, _ = record[at]
        if erase is None:
            cells += 0 if draw == document.start.pattern else draw.population
            if first is not None and cells > _MOST_EARLIER_CELLS:
                return (record[first], *record[first:])
            first = at if generation <= document.world.generation else None
    return record


def _piece(node: Node, numbers: dict[Node, int]) -> bytes:
    if node.quarters:
        parts = [numbers.get(part, 0) for part in node.quarters]
        return _WITH_QUARTERS.pack(_SQUARE, node.level, *parts)
    size = (node.bits.bit_length() + 7) // 8
    return _HEAD.pack(_LEAF, size) + node.bits.to_bytes(size, "little")


def unpack(packed: bytes) -> Task[Document]:
    """The document gets a new id."""
    try:
        stream = io.BytesIO()
        for part in inflated(packed, zlib.MAX_WBITS):  # Its checksum finds any damage.
            stream.write(part)
            yield 0
        data = stream.getvalue()
        nodes, end = yield from _read_nodes(data)

        def pattern(root: int) -> Pattern:
            return pattern_of(nodes[root - 1]) if root else Pattern()

        rest, worlds = json.loads(data[end:]), []
        for fields in rest["worlds"]:
            world = (yield from reading.read(fields["file"])).world
            worlds.append(replace(world, pattern=pattern(fields["root"])))
        world, start = worlds
        record = tuple(
            Placement(at, pattern(draw), None if erase is None else pattern(erase), cost)
            for at, draw, erase, cost in rest.get("record", ())
        ) or (beginning(start) if rest["unedited"] else edited_at(world))
        return replace(Document.of(world), start=start, record=record)
    except (zlib.error, EOFError, struct_error, ValueError, LookupError, TypeError):
        raise LifeError("saved.damaged") from None


def _read_nodes(data: bytes) -> Task[tuple[list[Node], int]]:
    nodes: list[Node] = []
    at = 0
    while data[at] != _END:
        if data[at] == _LEAF:
            _, size = _HEAD.unpack_from(data, at)
            at += _HEAD.size + size
            nodes.append(leaf(int.from_bytes(data[at - size : at], "little")))
        else:
            _, level, *parts = _WITH_QUARTERS.unpack_from(data, at)
            at += _WITH_QUARTERS.size
            nodes.append(join(*[nodes[part - 1] if part else empty(level - 1) for part in parts]))
        if len(nodes) % _NODES_AT_A_TIME == 0:
            yield at / len(data)
    return nodes, at + 1
