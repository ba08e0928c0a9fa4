import os
import random
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.memory_disk import MemoryDisk
from voicebooth.errors import BoothError
from voicebooth.storage.disk import FileDisk
from voicebooth.storage.log import AuditLog
from voicebooth.storage.records import key_of, path_of
from voicebooth.storage.store import DamagedRecord, Store

KEYS = st.text(min_size=1, max_size=16)
VALUES = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


def kept(disk):
    """The files that hold records, or copies of them."""
    return [path for path in disk.files if not path.startswith(("reserve/", "records-v2/tables/index/"))]


@pytest.fixture(params=["memory", "files"])
def disk(request, tmp_path):
    return MemoryDisk() if request.param == "memory" else FileDisk(tmp_path / "data")


def refusal(action, *arguments):
    with pytest.raises(BoothError) as caught:
        action(*arguments)
    return caught.value


@given(st.dictionaries(KEYS, VALUES, max_size=8))
def test_records_come_back_in_key_order(records):
    disk = MemoryDisk()
    for key, value in records.items():
        Store(disk).put("things", key, value)
    assert list(Store(disk).items("things")) == sorted(records.items())


@given(KEYS)
def test_a_key_is_one_lower_case_file_name(key):
    _, name = path_of("things", key).split("/")
    assert key_of(name) == key
    assert name == name.lower() and name.isascii() and "." not in name


def test_awkward_keys_stay_apart(disk):
    keys = ["0042", "42", "Staff", "staff", "..", "a/b", "%41", "é" * 32, "commit"]
    store = Store(disk)
    with store.batch() as batch:
        for key in keys:
            batch.put("things", key, key)
    assert list(store.items("things")) == [(key, key) for key in sorted(keys)]
    assert [key for key, _ in store.items("things", after="commit")] == ["staff", "é" * 32]
    assert store.count("things") == len(keys)
    for table, key in [("things", ""), ("things", "é" * 33), ("../things", "1"), ("a.b", "1")]:
        assert refusal(store.put, table, key, 1).code == "invalid"


def test_a_batch_sees_its_own_changes_and_others_see_none(disk):
    store = Store(disk)
    store.put("people", "1", "old")
    with store.batch() as batch:
        batch.delete("people", "1")
        batch.put_blob("people", "2", b"")
        assert (batch.keys("people"), batch.get("people", "1"), batch.get_blob("people", "2")) == (
            ["2"],
            None,
            b"",
        )
        assert store.keys("people") == ["1"]
    assert store.keys("people") == ["2"]


def test_an_exception_discards_a_batch():
    store = Store(MemoryDisk())
    with pytest.raises(KeyError), store.batch() as batch:
        batch.put("people", "1", "new")
        raise KeyError
    assert kept(store.disk) == []


def test_the_store_is_whole_and_writable_between_the_steps_of_a_large_commit(disk):
    store = Store(disk)
    batch = store.batch()
    for number in range(300):
        batch.put("people", str(number), "imported")
    steps = batch.commit_in_steps()
    next(steps)
    assert [value for _, value in store.items("people")] == ["imported"] * 300
    for number in range(0, 300, 30):
        store.put("people", str(number), "later")
    list(steps)
    assert [value for _, value in Store(disk).items("people")].count("later") == 10


def test_a_batch_cannot_bring_back_what_was_erased_while_it_was_open():
    store = Store(MemoryDisk())
    store.put("people", "1", "voice")
    batch = store.batch()
    batch.put("people", "1", "voice, renamed")
    batch.put("people", "2", "other")
    store.delete("people", "1")
    assert not any(b"voice" in data for data in store.disk.files.values())
    assert refusal(batch.commit).code == "conflict"
    assert kept(store.disk) == []


@given(st.integers(0, 10_000), st.integers(1, 255), st.booleans())
def test_a_damaged_record_harms_only_itself_and_is_reported_once(place, flip, truncate):
    disk, reports = MemoryDisk(), []
    store = Store(disk, lambda *record: reports.append(record))
    for key in "123":
        store.put("people", key, {"name": key})
    data = disk.files["records-v2/tables/people/2"]
    if truncate:
        del data[place % len(data) :]
    else:
        data[place % len(data)] ^= flip
    with pytest.raises(DamagedRecord):
        store.get("people", "2")
    assert [key for key, _ in store.items("people")] == ["1", "3"]
    assert reports == [("people", "2")]
    store.put("people", "2", {"name": "2"})
    assert not store.damaged


def test_a_file_in_the_wrong_place_is_damaged():
    store = Store(MemoryDisk())
    store.put("people", "2", "visitor")
    store.put("people", "1", "boss")
    store.disk.rename("records-v2/tables/people/1", "records-v2/tables/people/2")
    assert refusal(store.get, "people", "2").code == "damaged"


@pytest.mark.parametrize(("fault", "word"), [("full", "full"), ("read_only", "read-only")])
def test_a_refusing_disk_changes_nothing_and_recovers(fault, word):
    disk = MemoryDisk()
    store = Store(disk)
    store.put("people", "1", "old")
    setattr(disk, fault, True)
    assert word in refusal(store.put, "people", "1", "new").message
    batch = store.batch()
    assert refusal(batch.put, "people", "1", "new").code == "disk"
    assert word in store.fault
    setattr(disk, fault, False)
    assert refusal(batch.commit).code == "disk"
    assert store.get("people", "1") == "old"
    store.put("people", "1", "new")
    assert (store.fault, len(kept(disk))) == ("", 1)


@given(st.integers(0, 1000), st.booleans())
def test_a_commit_whose_last_sync_fails_is_taken_back(seed, stays_broken):
    disk = MemoryDisk()
    store, sync = Store(disk), disk.sync

    def fail_once_marked(paths):
        if any(path.endswith("/commit") for path in disk.files):
            disk.read_only = stays_broken
            raise OSError(5, "Input/output error")
        sync(paths)

    disk.sync = fail_once_marked
    batch = store.batch()
    for key in "123":
        batch.put("people", key, "refused")
    assert refusal(batch.commit).code == ("in_doubt" if stays_broken else "disk")
    assert store.keys("people") == []
    assert Store(disk.after_power_cut(random.Random(seed))).count("people") in {0, 3 * stays_broken}
    disk.read_only, disk.sync = False, sync
    store.put("people", "1", "later")
    assert list(Store(disk.after_power_cut(random.Random(seed))).items("people")) == [("1", "later")]


def test_a_record_made_while_a_batch_keeps_it_absent_stops_the_batch():
    store = Store(MemoryDisk())
    batch = store.batch()
    batch.keep_absent("adapted", "1")
    store.put("adapted", "1", "voice")
    assert refusal(batch.commit).code == "conflict"


def test_a_commit_cut_off_half_moved_reads_whole_on_a_read_only_disk():
    disk = MemoryDisk()
    store = Store(disk)
    store.put("people", "gone", 0)
    batch = store.batch()
    for number in range(80):
        batch.put("people", str(number), 1)
    batch.delete("people", "gone")
    next(batch.commit_in_steps())
    disk = disk.after_power_cut(random.Random(1))
    disk.read_only = True
    store = Store(disk)
    assert [value for _, value in store.items("people")] == [1] * 80
    assert "read-only" in store.fault


def test_an_erased_blob_is_in_no_file(tmp_path):
    store = Store(FileDisk(tmp_path))
    store.put_blob("voices", "1", b"first voiceprint")
    with store.batch() as batch:
        batch.put_blob("voices", "1", b"second voiceprint")
    store.batch().put_blob("voices", "2", b"abandoned voiceprint")
    Store(FileDisk(tmp_path)).delete("voices", "1")
    assert not any(b"voiceprint" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_opening_reads_no_record_and_saving_the_same_value_writes_nothing():
    disk = MemoryDisk()
    Store(disk).put("people", "1", {"name": "A"})
    writes = disk.writes
    paths, read = [], disk.read
    disk.read = lambda path: paths.append(path) or read(path)
    store = Store(disk)
    assert paths == ["records-v2/tables/index/all"]
    store.put("people", "1", {"name": "A"})
    store.delete("people", "2")
    assert disk.writes == writes


@pytest.mark.skipif(os.name == "nt", reason="POSIX file modes")
def test_files_are_for_the_service_alone(tmp_path):
    tmp_path.chmod(0o755)
    disk = FileDisk(tmp_path)
    with Store(disk).batch() as batch:
        batch.put("people", "1", 1)
    AuditLog(disk).append("started", 1)
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in [tmp_path, *tmp_path.rglob("*")]}
    assert modes == {(True, 0o700), (False, 0o600)}


@pytest.mark.parametrize(("opener", "folder"), [(Store, "records-v3"), (AuditLog, "log-v2")])
def test_a_newer_format_is_refused(disk, opener, folder):
    disk.write(folder + "/anything", b"")
    error = refusal(opener, disk)
    assert error.code == "newer_format" and folder in error.message
