"""A record whose file is gone is damaged, and never simply absent."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.memory_disk import MemoryDisk
from voicebooth.storage.store import DamagedRecord, Store

RECORDS = {("people", str(key)): key for key in range(24)} | {("holidays", "12-25"): 1, ("keys", "É"): 2}


def filled():
    disk = MemoryDisk()
    with Store(disk).batch() as batch:
        for (table, key), value in RECORDS.items():
            batch.put(table, key, value)
    return disk


FILLED = filled()
FILES = sorted(path for path in FILLED.files if path.startswith("records"))
ALL_PAGES = "records-v2/tables/index/all"


def delete(disk, path):
    disk.remove(path)


def empty(disk, path):
    disk.files[path].clear()


def flip(disk, path):
    disk.files[path][-2] ^= 4


def unreadable(store):
    """Fails if any record reads as absent or different."""
    lost = set()
    for record, value in RECORDS.items():
        try:
            assert store.get(*record) == value
        except DamagedRecord:
            lost.add(record)
    return lost


@pytest.mark.parametrize("harm", [delete, empty, flip])
@pytest.mark.parametrize("while_running", [False, True])
def test_harm_to_any_one_file_is_reported_and_costs_one_record_at_most(harm, while_running):
    for path in FILES:
        disk = copy.deepcopy(FILLED)
        store = Store(disk)
        assert unreadable(store) == set()
        harm(disk, path)
        store = store if while_running else Store(disk)
        list(store.check())
        reports = store.damaged.copy()
        lost = unreadable(store)
        assert len(reports) == 1 and lost == (set() if "/index/" in path else reports)
        assert store.count("people") == 24 and store.get("people", "99") is None

        for record in lost:
            store.put(*record, RECORDS[record])
        store.mend()
        assert not store.damaged and disk.files.keys() == FILLED.files.keys()
        assert unreadable(Store(disk)) == set()


@given(st.sets(st.sampled_from(FILES), min_size=1, max_size=len(FILES) - 1), st.sampled_from([delete, flip]))
def test_harm_to_any_set_of_files_is_reported(paths, harm):
    disk, reports = copy.deepcopy(FILLED), []
    for path in paths:
        harm(disk, path)
    list(Store(disk, lambda *record: reports.append(record)).check())
    assert reports
    if ALL_PAGES not in paths:
        Store(disk).put("other", "1", 1)
        unreadable(Store(disk))


def test_a_record_lost_with_its_page_stays_in_doubt_until_that_is_accepted():
    disk = copy.deepcopy(FILLED)
    for path in FILES:
        if "holidays" in path:
            disk.remove(path)
    store = Store(disk)
    list(store.check())
    store.mend()
    store = Store(disk)
    assert unreadable(store) == {("holidays", "12-25")}
    store.accept_losses()
    assert not store.damaged and Store(disk).get("holidays", "12-25") is None


def test_deleting_a_missing_record_cures_it():
    disk = copy.deepcopy(FILLED)
    disk.remove("records-v2/tables/people/3")
    store = Store(disk)
    assert store.has("people", "3") and unreadable(store) == {("people", "3")}
    store.delete("people", "3")
    assert not store.damaged and Store(disk).get("people", "3") is None


def test_a_file_that_was_never_stored_is_no_record():
    disk = copy.deepcopy(FILLED)
    content = bytes(disk.files["records-v2/tables/people/3"])
    Store(disk).delete("people", "3")
    disk.write("records-v2/tables/people/3", content)
    disk.write("records-v2/tables/people/4 (copy)", content)
    store = Store(disk)
    assert store.get("people", "3") is None and store.count("people") == 23
