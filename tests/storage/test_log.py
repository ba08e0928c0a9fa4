import copy
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rigs.memory_disk import MemoryDisk
from voicebooth.storage import log_lines
from voicebooth.storage.log import MOST_WAITING, AuditLog
from voicebooth.storage.log_check import LogCheck
from voicebooth.storage.reserve import PIECES, Reserve

SMALL = 64 * 2048  # 64 files of about 30 events
KINDS = ["admitted", "refused", "exit", "alarm"]


def check(log, seal=None):
    checking = LogCheck(log, seal)
    list(checking.steps())
    return checking.report()


def problems(disk, seal=None):
    return [(problem["kind"], problem["seq"]) for problem in check(AuditLog(disk, SMALL), seal)["problems"]]


def filled(count=200):
    disk = MemoryDisk()
    log = AuditLog(disk, SMALL)
    for number in range(1, count + 1):
        log.append("admitted", 1000 + number, number % 7)
    return disk, log


def rewrite(disk, seq, change):
    """Replace the line of an event by what `change` makes of it."""
    for data in disk.files.values():
        for line in bytes(data).splitlines(keepends=True):
            if f" [{seq},".encode() in line:
                data[:] = data.replace(line, change(line))


@pytest.fixture(scope="module")
def history():
    chance = random.Random(1)
    disk = MemoryDisk()
    log = AuditLog(disk, SMALL)
    events = []
    for number in range(600):
        kind = chance.choices(KINDS, [20, 5, 5, 1])[0]
        time = chance.choices([number, 0, chance.randrange(600)], [50, 1, 1])[0]  # clocks fail and jump
        details = {"text": '",3,"\n,"exit", [5,'}
        person = chance.choice([0, 3, 67, chance.randrange(80)])
        events.append(
            log.append(kind, time, person, "why", details, noise=number > 350 and kind == "refused")
        )
    log.flush()
    return AuditLog(disk, SMALL), events


NUMBER = st.none() | st.integers(0, 610)


@given(
    NUMBER,
    NUMBER,
    st.none() | st.integers(0, 80),
    st.lists(st.sampled_from(KINDS), max_size=2),
    NUMBER,
    NUMBER,
)
def test_a_search_finds_what_a_plain_scan_does(history, before, after, person, kinds, since, until):
    log, events = history
    for filters in (
        {"before": before, "after": after},
        {"person": person, "kinds": kinds, "after": after},
        {"since": since, "until": until, "kinds": kinds, "before": before},
    ):
        tests = {
            "before": lambda event, value: event["seq"] < value,
            "after": lambda event, value: event["seq"] > value,
            "person": lambda event, value: event["person"] == value,
            "kinds": lambda event, value: not value or event["kind"] in value,
            "since": lambda event, value: event["time"] >= value,
            "until": lambda event, value: event["time"] < value,
        }
        given = [(tests[name], value) for name, value in filters.items() if value is not None]
        expected = [event for event in events if all(test(event, value) for test, value in given)]
        assert log.page(1000, **filters) == (expected[::-1] if filters.get("after") is None else expected)


def test_a_sound_log_has_no_problems(history):
    report = check(history[0])
    assert (report["events"], report["first"], report["last"], report["problems"]) == (600, 1, 600, [])


@pytest.mark.parametrize("wanted", [{"person": 9}, {"kinds": ["alarm"]}, {"since": 5, "until": 6}])
def test_a_search_reads_only_files_that_can_match(wanted):
    disk = MemoryDisk()
    log = AuditLog(disk, SMALL)
    needle = log.append("alarm", 5, 9)
    for _ in range(1000):
        log.append("admitted", 1000, 1)
    whole, read = [], disk.read
    disk.read = lambda path, offset: whole.append(offset == 0) or read(path, offset)
    assert log.page(**wanted) == [needle]
    assert sum(whole) == 2 < len(log.main.files) / 10  # the first, and the one still open


def test_the_log_is_bounded_and_dropping_the_oldest_is_no_gap():
    disk, _ = filled(6000)
    assert disk.used() < SMALL * 1.1
    report = check(AuditLog(disk, SMALL))
    assert report["problems"] == [] and report["first"] > 3000 and report["last"] == 6000


def test_noise_cannot_push_out_entries_and_costs_few_writes():
    disk, log = filled()
    entries, writes = log.page(1000), disk.writes
    for _ in range(20_000):
        log.append("refused", 2000, noise=True)
    assert disk.writes - writes < 20_000 / 4  # with these tiny files, nearly all are changes of file
    assert log.page(1000, kinds=["admitted"]) == entries
    assert disk.used() < SMALL / 3
    assert problems(disk) == []


def test_an_entry_is_one_write_and_one_sync():
    disk, log = filled(3)
    before = (disk.writes + 1, disk.syncs + 1)
    log.append("door_opened", 1, durable=False)
    log.append("admitted", 1)
    log.flush()
    assert (disk.writes, disk.syncs) == before


def test_a_torn_record_is_reported_and_the_log_goes_on():
    disk, _ = filled(10)
    rewrite(disk, 10, lambda line: line[:40])
    assert problems(disk) == [("torn", 9)]
    log = AuditLog(disk, SMALL)
    log.append("started", 5)
    assert [event["seq"] for event in log.page(after=0)] == list(range(1, 11))
    assert problems(disk) == [("torn", 9)]


def test_no_flipped_bit_in_the_last_line_passes_for_a_power_cut():
    start, log = filled(3)
    path, events = log.main.path(1), log.page()
    content = bytes(start.files[path])
    recovered, places = 0, range(content[:-1].rfind(b"\n"), len(content))
    for place in places:
        for bit in range(8):
            disk = copy.deepcopy(start)
            disk.files[path][place] ^= 1 << bit
            log = AuditLog(disk, SMALL)
            assert log.ended_badly and log.append("started", 5)["seq"] > 3
            kinds = {kind for kind, _ in problems(disk)}
            assert kinds & {"damaged", "missing"} and "altered" not in kinds
            recovered += log.page()[1:] == events
    # All but those that join two lines or split one.
    assert recovered >= 8 * len(places) - 10


@given(st.integers(2, 60), st.binary(min_size=1, max_size=8))
def test_a_last_event_that_is_damaged_for_good_keeps_its_number(from_end, junk):
    disk, log = filled(10)
    data = disk.files[log.main.path(1)]
    junk = junk[: from_end - 1].replace(b"\0", b"?")
    assume(data[-from_end:][: len(junk)] != junk)
    data[len(data) - from_end : len(data) - from_end + len(junk)] = junk
    assert "torn" not in dict(problems(disk))
    log = AuditLog(disk, SMALL)
    assert log.ended_badly and log.append("started", 5)["seq"] > 10
    assert {"damaged", "missing"} & set(dict(problems(disk)))


@given(st.lists(st.tuples(st.integers(1, 60), st.integers(0, 60)), min_size=1, max_size=3))
def test_writes_cut_short_one_after_another_are_no_damage(cuts):
    disk, log = filled(3)
    for cut, zeros in cuts:
        log.append("admitted", 1)
        data = disk.files[log.main.path(1)]
        data[-cut:] = bytes(min(cut, zeros))
        log = AuditLog(disk, SMALL)
        assert not log.ended_badly
    log.append("started", 2)
    assert set(dict(problems(disk))) <= {"torn"}


def test_on_a_full_disk_entries_are_logged_from_half_of_the_reserve_and_noise_is_not():
    disk = MemoryDisk()
    log = AuditLog(disk)
    log.append("started", 1)
    Reserve(disk).fill()
    disk.capacity = disk.taken()
    log.append("refused", 1, noise=True)
    log.flush()
    assert log.fault and len(disk.names("reserve")) == PIECES
    for _ in range(300):
        log.append("person_changed", 1)
    assert not log.fault and AuditLog(disk).last_seq == 302
    for _ in range(2000):
        log.append("person_changed", 1)
    assert log.fault and len(disk.names("reserve")) == PIECES // 2


def test_a_damaged_record_costs_only_itself():
    disk, log = filled()
    rewrite(disk, 50, lambda line: line.replace(b"admitted", b"admittXd"))
    assert problems(disk) == [("damaged", 51), ("missing", 50)]
    assert len(log.page(1000)) == 199


@pytest.mark.parametrize("seq", [1, 50, 200])
def test_an_edit_shows_even_with_its_checksum_put_right(seq):
    disk, _ = filled()
    rewrite(disk, seq, lambda line: log_lines.with_checksum(line[9:-1].replace(b'""', b'"x"')))
    assert problems(disk) == [("altered", seq)]


def test_a_removed_line_shows():
    disk, _ = filled()
    rewrite(disk, 50, lambda line: b"")
    assert problems(disk) == [("altered", 51), ("missing", 50)]


@pytest.mark.parametrize("index", [0, 2, -1])
def test_a_removed_file_shows_and_still_does_later(index):
    disk, log = filled()
    first = log.main.files[index]
    disk.remove(log.main.path(first))
    assert ("missing", first) in problems(disk)
    log = AuditLog(disk, SMALL)
    for _ in range(60):
        log.append("admitted", 1)
    assert ("missing", first) in problems(disk)


def test_a_summary_that_hides_events_shows():
    disk, log = filled()
    data = disk.files[log.main.path(1)]
    data[:] = data.replace(bytes(data).splitlines(keepends=True)[-1], log_lines.summarize(b"", 8))
    assert problems(disk) == [("altered", 1)]


def test_a_seal_exposes_a_shortened_or_rewritten_log():
    disk, log = filled()
    seal = check(log)["seal"]
    rewrite(disk, 200, lambda line: b"")
    assert problems(disk) == []
    assert problems(disk, seal) == [("seal", 200)]
    AuditLog(disk, SMALL).append("forged", 1)
    assert problems(disk, seal) == [("seal", 200)]
    assert problems(filled(300)[0], seal) == []
    assert [kind for kind, _ in problems(disk, "nonsense")] == ["seal"]


def test_the_log_may_grow_and_drop_files_during_a_check():
    _, log = filled(2500)
    checking = LogCheck(log)
    for _ in checking.steps():
        for _ in range(50):
            log.append("admitted", 1)
            log.append("refused", 1, noise=True)
    assert checking.problems == []


@pytest.mark.parametrize("fault", ["full", "read_only"])
def test_events_wait_while_the_disk_refuses_them(fault):
    disk, log = filled(20)
    setattr(disk, fault, True)
    for number in range(30):
        log.append("admitted", number, noise=number % 3 == 0)
    assert log.fault
    assert [event["seq"] for event in log.page(after=0)] == list(range(1, 51))
    setattr(disk, fault, False)
    log.flush()
    assert not log.fault
    assert [event["seq"] for event in AuditLog(disk, SMALL).page(after=0)] == list(range(1, 51))
    assert {kind for kind, _ in problems(disk)} <= {"torn"}


def test_waiting_events_are_bounded_and_noise_goes_first():
    disk, log = filled(1)
    disk.read_only = True
    log.append("admitted", 1)
    for _ in range(MOST_WAITING + 9):
        log.append("refused", 1, noise=True)
    disk.read_only = False
    assert len(log.page(kinds=["admitted"])) == 2
    assert check(log)["problems"] == [{"kind": "missing", "seq": 3, "message": "Events 3 to 12 are missing."}]


JUNK = st.binary(max_size=60) | st.sampled_from(
    [b"[1,2]", b'["1",2,3,4,5,6]', b"[" * 5000, b"null", b'[[1],0,7,""]', b'[[],0,[],"zz"]', b"\xff"]
)


@given(JUNK, st.sampled_from([b"", b"summary ", log_lines.FIRST_LINK + b" "]), st.booleans())
def test_junk_in_a_file_loses_no_event(junk, prefix, with_checksum):
    disk, log = filled(5)
    disk.write(
        log.main.path(1), log_lines.with_checksum(prefix + junk) if with_checksum else junk, append=True
    )
    log = AuditLog(disk, SMALL)
    log.append("admitted", 1, 1)
    assert [event["seq"] for event in log.page(person=1)] == [log.last_seq, 1]  # junk may have been an event
    assert check(log)["events"] == 6
