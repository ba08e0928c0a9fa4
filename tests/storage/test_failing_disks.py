"""A disk that fills up, or fails at any write: what is refused is absent, and what is accepted stays."""

import copy
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.memory_disk import BLOCK, MemoryDisk, PowerCut
from tests.storage.workload import TABLES, changed, changes
from voicebooth.errors import BoothError
from voicebooth.storage.store import Store


def contents(store):
    return {(table, key): store.get_blob(table, key) for table in TABLES for key in store.keys(table)}


def make(store, step):
    """The code of the refusal, if there is one."""
    try:
        with store.batch() as batch:
            for (table, key), data in changes(step).items():
                batch.delete(table, key) if data is None else batch.put_blob(table, key, data)
    except BoothError as error:
        return error.code
    return ""


@pytest.mark.parametrize("step", range(4, 10))
def test_a_disk_that_fails_at_any_write_never_keeps_a_change_that_was_refused(step):
    start, before = MemoryDisk(), {}
    for earlier in range(step):
        make(Store(start), earlier)
        before = changed(before, earlier)
    after, seen = changed(before, step), set()
    for writes in itertools.count():
        disk = copy.deepcopy(start)
        store = Store(disk)
        disk.fail_after = writes
        code = make(store, step)
        seen.add(code)
        allowed = {"": [after], "disk": [before], "in_doubt": [before, after]}[code]
        assert contents(store) == allowed[0]
        for later in [copy.deepcopy(disk), *(disk.after_power_cut(random.Random(seed)) for seed in range(3))]:
            later.fail_after = None
            assert contents(Store(later)) in allowed
        if not store.fault:
            break
        disk.fail_after = None
        store.mend()
        assert not store.fault
        assert contents(Store(disk.after_power_cut(random.Random(writes)))) == allowed[0]
    assert seen == {"", "disk", "in_doubt"}


def fill(store, size):
    with pytest.raises(BoothError, match="full"):
        for number in itertools.count():
            store.put_blob("people", str(number), bytes(size))
    return number


@given(st.integers(0, 20), st.sampled_from([100, 5000, 20_000]), st.booleans())
def test_a_full_disk_takes_any_number_of_changes_that_add_nothing(blocks, size, restart):
    disk = MemoryDisk()
    disk.capacity = (102 + blocks) * BLOCK
    store = Store(disk)
    count = fill(store, size)
    assert count > 3 and store.count("people") == count
    disk.capacity = disk.taken()  # something else takes the rest
    store = Store(disk) if restart else store
    for key in store.keys("people"):
        store.put_blob("people", key, b"d" * size)
    assert "full" in store.fault
    store.put("state", "lockdown", True, urgent=True)
    for key in store.keys("people"):
        with store.batch() as batch:
            batch.delete("people", key)
            batch.put("erased", key, 1)
    store = Store(disk)
    assert (store.count("people"), store.count("erased"), store.get("state", "lockdown")) == (0, count, True)


def erase(store, key):
    with store.batch() as batch:
        batch.delete("people", key)
        batch.put("erased", key, 1)


def test_a_power_cut_while_the_reserve_is_in_use_leaves_it_for_the_next_erasure():
    start = MemoryDisk()
    start.capacity = 110 * BLOCK
    count = fill(Store(start), 100)
    start.sync(list(start.files))
    start.write_back()
    start.capacity, seen = start.taken(), set()
    for writes in range(70):
        disk = copy.deepcopy(start)
        store = Store(disk)
        disk.cut_after = writes
        try:
            erase(store, "0")
        except PowerCut:
            seen.add("cut")
        store = Store(disk.after_power_cut(random.Random(writes)))
        seen.add((store.has("people", "0"), store.has("erased", "0")))
        erase(store, "1")
        assert store.count("people") + store.count("erased") == count
        assert list(store.check()) and not store.damaged
    assert seen == {"cut", (True, False), (False, True)} and disk.cut_after


def test_a_batch_that_fills_the_disk_gives_the_room_back_at_once():
    disk = MemoryDisk()
    disk.capacity = 112 * BLOCK
    store = Store(disk)
    taken, batch = disk.taken(), store.batch()
    with pytest.raises(BoothError, match="full"):
        for number in range(100):
            batch.put_blob("people", str(number), bytes(BLOCK))
    assert disk.taken() == taken
    store.mend()
    assert not store.fault
