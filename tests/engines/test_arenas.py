"""The tables that give each distinct node and leaf one address."""

from array import array

import pytest

from life import Rule
from life.engines.compiled.machine import Machine
from life.engines.compiled.store import Store
from life.wasm.hosts import Wasmtime


@pytest.mark.parametrize(("kernel", "words"), [("put_nodes", 4), ("put_leaves", 32)])
def test_records_keep_their_own_addresses_as_groups_spill_and_tables_grow(kernel, words):
    machine = Machine(Wasmtime, 2**26)
    machine.use(Rule("B3/S23"))
    store = Store(machine)

    def addresses(count):
        records = ([1 + i % 999, i // 999, *[0] * (words - 2)] for i in range(count))
        data = b"".join(array("I", record).tobytes() for record in records)
        return array(
            "I", store.arenas.with_room(lambda: store._batches(kernel, data, 4 * words, 4))
        )

    first = addresses(49_000)
    slots = store.arenas.most_slots
    assert addresses(49_000) == first
    more = addresses(60_000)
    assert store.arenas.most_slots > slots
    assert more[:49_000] == first
    assert len(set(more) - {0}) == 60_000
