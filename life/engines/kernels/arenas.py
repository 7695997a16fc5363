"""Interning nodes and leaves, and collecting the garbage.

A node is known by its address, and 0 is empty space of any size. Nothing ever moves: after a
collection, allocation just walks the arena again and skips the marked survivors.

A hash table is made of groups of 16 slots, and a full group spills into the next. A group is one
cache line: a byte of the hash for each slot, or 0 if that is free, and then three bytes for each
record's place in the arena. So one vector searches a group, and seldom points at a wrong record.
"""

from life.engines.kernels.layout import (
    ARENA_COUNT,
    ARENA_CURSOR,
    ARENA_HIGH,
    ARENA_LIMIT,
    ARENA_MASK,
    ARENA_RECORD,
    ARENA_START,
    ARENA_TABLE,
    BUFFER,
    LEAF_BYTES,
    LEAVES,
    MARK_STACK,
    MARK_STACK_TOP,
    MARKS,
    NEW_LEAF,
    NODE_FUTURE,
    NODE_TAG,
    NODES,
    OUT_OF_ROOM,
    PLANES,
    STIR,
    STOPPED,
)
from life.wasm.language import clear, i64, splat, trailing_zeros, u8, u32, v128

_GROUP_BYTES = 64
_REHASHED = 1024
"""Bytes of hashes that rehashing takes together. Their records follow them."""


def select(flag: int, if_one: int, if_zero: int) -> int:
    """A choice with no branch for the processor to mispredict. The flag is 0 or 1, so `-flag` and
    `flag - 1` are masks, one of all ones and the other of none. The compiler inlines this."""
    return if_one & -flag | if_zero & flag - 1


def _mix(a: int, b: int, c: int, d: int) -> int:
    """32 well-stirred bits."""
    return a * STIR[0] + b * STIR[1] + c * STIR[2] + d * STIR[3] >> 32 & 0xFFFFFFFF


def _home(code: int, mask: int) -> int:
    """Where in its table the search for a hash starts."""
    return code >> 2 & mask & -_GROUP_BYTES


def _check(code: int) -> int:
    """The byte of a hash that its slot keeps. It is never 0."""
    return code & 255 | int(code & 255 == 0)


def _free(group: int) -> int:
    return v128[group].find(0)


def _offset(group: int, slots: int) -> int:
    """Where in its arena the record of the first of these slots is."""
    return u32[group + 3 * trailing_zeros(slots) + 15] >> 8 << 5


def _enter(arena: int, record: int, code: int) -> None:
    table, mask = i64[arena + ARENA_TABLE], i64[arena + ARENA_MASK]
    at = _home(code, mask)
    while not _free(table + at):
        at = at + _GROUP_BYTES & mask
    slot = trailing_zeros(_free(table + at))
    u32[table + at + 3 * slot + 15] |= record - i64[arena + ARENA_START] >> 5 << 8
    u8[table + at + slot] = _check(code)


def _hash_leaf(leaf: int) -> int:
    code = 0
    for half in range(2 * PLANES):
        at = leaf + 16 * half
        code = _mix(u32[at] ^ code, u32[at + 4], u32[at + 8], u32[at + 12])
    return code


def _allocate(arena: int) -> int:
    if i64[arena + ARENA_COUNT] >= i64[arena + ARENA_LIMIT]:
        i64[STOPPED] = OUT_OF_ROOM
        return 0
    record, size = i64[arena + ARENA_CURSOR], i64[arena + ARENA_RECORD]
    while record < i64[arena + ARENA_HIGH] and u8[i64[MARKS] + (record >> 5)]:
        record += size
    i64[arena + ARENA_CURSOR] = record + size
    i64[arena + ARENA_COUNT] += 1
    return record


def join(nw: int, ne: int, sw: int, se: int) -> int:
    if nw | ne | sw | se == 0:
        return 0
    code = _mix(nw, ne, sw, se)
    table, mask = i64[NODES + ARENA_TABLE], i64[NODES + ARENA_MASK]
    at = _home(code, mask)
    while True:
        slots = v128[table + at].find(_check(code))
        while slots:
            node = i64[NODES + ARENA_START] + _offset(table + at, slots)
            if u32[node] ^ nw | u32[node + 4] ^ ne | u32[node + 8] ^ sw | u32[node + 12] ^ se == 0:
                return node
            slots &= slots - 1
        if _free(table + at):
            break
        at = at + _GROUP_BYTES & mask
    node = _allocate(NODES)
    if node:
        _enter(NODES, node, code)
        u32[node], u32[node + 4], u32[node + 8], u32[node + 12] = nw, ne, sw, se
        v128[node + NODE_FUTURE] = splat(0)
    return node


def _touch_slots(arena: int, first: int, end: int) -> None:
    """Those of a list of hashes. The shorter a loop is, the more of its loads overlap."""
    table, mask, touched = i64[arena + ARENA_TABLE], i64[arena + ARENA_MASK], 0
    for at in range(first, end, 4):
        touched |= u8[table + _home(u32[at], mask)]
    u8[NEW_LEAF] = touched


def join_all(count: int, joined: int) -> None:
    """Make a list of the nodes whose quarters are in the buffer. Touching all their slots, and
    then all the likely nodes, lets those loads overlap: no branch has to wait for one."""
    table, mask = i64[NODES + ARENA_TABLE], i64[NODES + ARENA_MASK]
    start = i64[NODES + ARENA_START]
    for i in range(count):
        at = BUFFER + 16 * i
        u32[joined + 4 * i] = _mix(u32[at], u32[at + 4], u32[at + 8], u32[at + 12])
    _touch_slots(NODES, joined, joined + 4 * count)
    for at in range(joined, joined + 4 * count, 4):
        group = table + _home(u32[at], mask)
        slots = v128[group].find(_check(u32[at]))
        u32[at] = select(int(slots != 0), start + _offset(group, slots | 1 << 15), 0)
    touched = 0
    for at in range(joined, joined + 4 * count, 4):
        touched |= u8[u32[at]]
    u8[NEW_LEAF] = touched
    for i in range(count):
        at = BUFFER + 16 * i
        if (v128[u32[joined + 4 * i]] ^ v128[at]).any():
            u32[joined + 4 * i] = join(u32[at], u32[at + 4], u32[at + 8], u32[at + 12])


def _same_leaf(first: int, second: int) -> bool:
    difference = splat(0)
    for half in range(2 * PLANES):
        difference |= v128[first + 16 * half] ^ v128[second + 16 * half]
    return not difference.any()


def intern_leaf() -> int:
    """The leaf whose cells are at NEW_LEAF."""
    if _same_leaf(NEW_LEAF, 0):
        return 0
    code = _hash_leaf(NEW_LEAF)
    table, mask = i64[LEAVES + ARENA_TABLE], i64[LEAVES + ARENA_MASK]
    at = _home(code, mask)
    while True:
        slots = v128[table + at].find(_check(code))
        while slots:
            leaf = i64[LEAVES + ARENA_START] + _offset(table + at, slots)
            if _same_leaf(NEW_LEAF, leaf):
                return leaf
            slots &= slots - 1
        if _free(table + at):
            break
        at = at + _GROUP_BYTES & mask
    leaf = _allocate(LEAVES)
    if leaf:
        _enter(LEAVES, leaf, code)
        for part in range(0, LEAF_BYTES, 16):
            v128[leaf + part] = v128[NEW_LEAF + part]
    return leaf


# Collecting and rehashing come in pieces, so that Pause never waits for them.


def clear_memory(address: int, size: int) -> None:
    clear(address, size)


def start_marking(arena: int) -> None:
    """Count everything in the arena as garbage, until it is marked."""
    start, high = i64[arena + ARENA_START], max(i64[arena + ARENA_HIGH], i64[arena + ARENA_CURSOR])
    clear(i64[MARKS] + (start >> 5), high - start >> 5)
    i64[arena + ARENA_HIGH], i64[arena + ARENA_CURSOR], i64[arena + ARENA_COUNT] = high, start, 0
    i64[MARK_STACK_TOP] = MARK_STACK


def mark(record: int) -> None:
    if record == 0 or u8[i64[MARKS] + (record >> 5)]:
        return
    u8[i64[MARKS] + (record >> 5)] = 1
    if record >= i64[LEAVES + ARENA_START]:
        i64[LEAVES + ARENA_COUNT] += 1
    else:
        i64[NODES + ARENA_COUNT] += 1
        u32[i64[MARK_STACK_TOP]] = record
        i64[MARK_STACK_TOP] += 4


def go_on_marking(keep_futures: int, budget: int) -> int:
    """Mark what the marked nodes lead to. Returns 1 while there is more to do."""
    for _ in range(budget):
        if i64[MARK_STACK_TOP] == MARK_STACK:
            return 0
        i64[MARK_STACK_TOP] -= 4
        node = u32[i64[MARK_STACK_TOP]]
        for quarter in range(4):
            mark(u32[node + 4 * quarter])
        if keep_futures:
            mark(u32[node + NODE_FUTURE])
        else:
            u32[node + NODE_FUTURE], u32[node + NODE_TAG] = 0, 0
    return 1


def rehash(arena: int, record: int, budget: int) -> int:
    """Enter live records in a cleared table, from this one on. Returns the next, or 0."""
    cursor, size = i64[arena + ARENA_CURSOR], i64[arena + ARENA_RECORD]
    end = max(cursor, i64[arena + ARENA_HIGH])
    pause = min(end, record + size * budget)
    while record < pause:
        last = BUFFER
        while record < pause and last < BUFFER + _REHASHED:
            if record < cursor or u8[i64[MARKS] + (record >> 5)]:
                if arena == LEAVES:
                    code = _hash_leaf(record)
                else:
                    code = _mix(u32[record], u32[record + 4], u32[record + 8], u32[record + 12])
                u32[last], u32[last + _REHASHED] = code, record
                last += 4
            record += size
        _touch_slots(arena, BUFFER, last)
        for at in range(BUFFER, last, 4):
            _enter(arena, u32[at + _REHASHED], u32[at])
    return record if record < end else 0
