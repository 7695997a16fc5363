"""A board and its Reset point as bytes, for the browser's storage.

Stored boards must open for ever, so this layout (version 1 of the page's shelf) never changes. It
is one zlib stream of records, which are numbered from 1. All numbers are little-endian.

- A leaf: the byte 1, a 16-bit length, and that many bytes of `Node.bits`.
- A larger node: the byte 2, a 16-bit level, and its quarters' 32-bit numbers, 0 for an empty one.
- Last: the byte 0, and JSON with each world's root, and its other fields as a file without cells.

It is the tree as it lies in memory, so a save costs little, and the two worlds share their nodes.
"""

import json
import zlib
from dataclasses import replace
from struct import Struct
from struct import error as struct_error
from typing import NamedTuple

from life.errors import LifeError
from life.formats import reading, writing
from life.pattern import Pattern, pattern_of, tree_of
from life.quadtree.nodes import Node, empty, join, leaf
from life.tasks import Task
from life.world import World

_END, _LEAF, _SQUARE = range(3)
_HEAD, _WITH_QUARTERS = Struct("<BH"), Struct("<BH4I")
_RECORDS_AT_A_TIME = 128


class Saved(NamedTuple):
    world: World
    start: World
    is_unedited: bool
    """The rule alone leads from the start to the world."""


def pack(saved: Saved) -> Task[tuple[bytes, int]]:
    """The bytes, and how many nodes are in them."""
    worlds = saved.world, saved.start
    numbers: dict[Node, int] = {}
    deflate, packed, records = zlib.compressobj(1), [], []
    waiting = [tree_of(world.pattern) for world in worlds if world.pattern.population]
    while waiting:
        node = waiting[-1]
        if missing := [part for part in node.quarters if part.population and part not in numbers]:
            waiting += missing
        elif waiting.pop() not in numbers:
            numbers[node] = len(numbers) + 1
            records.append(_record(node, numbers))
            if len(records) == _RECORDS_AT_A_TIME:
                packed.append(deflate.compress(b"".join(records)))
                records.clear()
                yield 0
    fields = []
    for world in worlds:
        text = yield from writing.write_whole(replace(world, pattern=Pattern()))
        fields.append({"root": numbers.get(tree_of(world.pattern), 0), "file": text})
    rest = json.dumps({"worlds": fields, "unedited": saved.is_unedited})
    ending = b"".join([*records, bytes([_END]), rest.encode()])
    return b"".join([*packed, deflate.compress(ending), deflate.flush()]), len(numbers)


def _record(node: Node, numbers: dict[Node, int]) -> bytes:
    if node.quarters:
        parts = [numbers.get(part, 0) for part in node.quarters]
        return _WITH_QUARTERS.pack(_SQUARE, node.level, *parts)
    size = (node.bits.bit_length() + 7) // 8
    return _HEAD.pack(_LEAF, size) + node.bits.to_bytes(size, "little")


def unpack(packed: bytes) -> Task[Saved]:
    try:
        data = zlib.decompress(packed)  # Its checksum finds any damage.
        nodes, end = yield from _read_nodes(data)
        rest, worlds = json.loads(data[end:]), []
        for fields in rest["worlds"]:
            world = (yield from reading.read(fields["file"])).world
            root = fields["root"]
            worlds.append(replace(world, pattern=pattern_of(nodes[root - 1])) if root else world)
        return Saved(worlds[0], worlds[1], rest["unedited"])
    except (zlib.error, struct_error, ValueError, LookupError, TypeError):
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
        if len(nodes) % _RECORDS_AT_A_TIME == 0:
            yield at / len(data)
    return nodes, at + 1
