import shutil
from datetime import date, datetime, timedelta
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rigs.backups import inspect_backup
from tests.sites import PIN
from voicebooth.site.backup_items import unpack
from voicebooth.storage.log import AuditLog
from voicebooth_host.admin.backup.log_archive import LogArchive
from voicebooth_host.service.backups import Backups, Routine
from voicebooth_host.service.chores import RETRY_SECONDS, Chores
from voicebooth_host.service.facts import Facts
from voicebooth_host.service.sealed_log import SealedLog

DAY = 86400


@pytest.fixture
def chores(front, database, outbox, home, clock, monkeypatch):
    monkeypatch.setattr("voicebooth_host.admin.backup.encrypted_file._SCRYPT_COST", 16)
    front.rig.add("42", PIN, name="Zoë", pin_only=True)
    clock.now = datetime(2027, 3, 1, 12).timestamp()
    return Chores(front, Facts(database), database, home.folder, clock)


@pytest.fixture
def backups(database, home):
    return Backups(database, home.folder)


def nights(home):
    return sorted(path.name[11:16] + "".join(path.suffixes) for path in (home.folder / "backups").iterdir())


def archived(home, front):
    return SealedLog(home.folder, front.site.identity.booth())


def numbers(archive):
    return [event["seq"] for page in archive.items() for event in unpack(page)["events"]]


@pytest.mark.slow
def test_one_backup_a_night_is_made_and_old_ones_thin_out(chores, backups, home, clock, told, front):
    backups.change_routine({"nights": 2, "weeks": 2})
    for _ in range(19):
        chores.nightly()
        clock.now += DAY
    assert nights(home) == ["03-08.vbk", "03-15.vbk", "03-18.vbk", "03-19.vbk"]
    clock.now = datetime(2027, 3, 20, 2, 29).timestamp()
    chores.nightly()
    assert len(front.rig.events("backed_up")) == len(archived(home, front).seals()) == 19
    assert inspect_backup(max((home.folder / "backups").iterdir()), backups.passphrase())["people"] == 1
    assert told() == []


@given(st.lists(st.integers(1, 20), max_size=60))
def test_rotation_keeps_the_latest_and_a_bounded_number_whatever_nights_are_missed(gaps):
    made, kept = [date(2027, 1, 1)], set()
    for gap in gaps:
        made.append(made[-1] + timedelta(gap))
        kept = Routine("").kept({*kept, made[-1]})
        assert set(made[1:][-7:]) <= kept and len(kept) <= 11
    if len(gaps) > 35:
        assert len(kept) == 11


def test_a_failed_backup_is_told_once_a_night_and_tried_again(chores, backups, clock, told, tmp_path):
    backups.change_routine({"folder": str(tmp_path / "disk")})
    for _ in range(3):
        chores.nightly()
        clock.now += RETRY_SECONDS
    (alert,) = told()
    assert (alert.kind, alert.times) == ("backup_failed", 1) and "disk is missing" in alert.text
    (tmp_path / "disk").mkdir()
    (tmp_path / "disk/front-2020-01-01-mine.vbk").touch()
    chores.nightly()
    assert len(list((tmp_path / "disk").iterdir())) == 2


def test_backups_leave_room_for_alerts(chores, home, told, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
    chores.nightly()
    assert "nearly full" in told()[0].text and nights(home) == []


def test_backups_of_a_damaged_booth_never_push_out_a_whole_one(chores, backups, front, home, clock, told):
    backups.change_routine({"nights": 1, "weeks": 0})
    chores.nightly()
    disk = front.rig.board.disk
    for table in ("people", "people_spare"):
        folder = f"records-v2/tables/{table}"
        disk.remove(f"{folder}/{disk.names(folder)[0]}")
    for _ in range(3):
        clock.now += DAY
        chores.nightly()
    assert nights(home) == ["03-01.vbk", "03-04.incomplete.vbk"]
    assert [(alert.kind, alert.times) for alert in told()] == [("backup_failed", 3)]


def test_a_log_that_was_rewritten_fails_its_seal_and_the_archive_keeps_the_old(
    chores, front, home, clock, told
):
    chores.nightly()
    before = numbers(archived(home, front).copy)
    disk = front.rig.board.disk
    for chain in (front.site.log.main, front.site.log.noise):
        for name in disk.names(chain.folder):
            disk.remove(f"{chain.folder}/{name}")
        disk.remove(chain._bounds_file)
    forged = AuditLog(disk)
    for _ in range(20):
        forged.append("exit", 1000)
    front.rig.restart(power_cut=False)
    clock.now += DAY
    chores.nightly()
    (alert,) = told()
    assert "does not match the seal" in alert.text
    chores.archive()
    assert "The archive has the old" in told()[0].text
    assert numbers(archived(home, front).copy)[: len(before) + 2] == [*before, 1, 2]
    clock.now += DAY
    chores.archive()
    chores.nightly()
    assert told() == []


def test_an_archive_that_was_changed_fails_its_seal(chores, front, home):
    chores.nightly()
    archive = archived(home, front)
    assert archive.check_copy() == []
    pages = [unpack(page)["events"] for page in archive.copy.items()]
    pages[0][0]["kind"] = "exit"
    archive.copy.path.unlink()
    archived(home, front).copy.extend((1, page) for page in pages)
    assert "has changed since it was sealed" in archived(home, front).check_copy()[0]
    assert "has changed since it was sealed" in archived(home, front).seal(front)[0]


def test_two_writers_of_one_archive_repeat_nothing_and_damage_is_kept_aside(front, tmp_path):
    writers = [LogArchive(tmp_path, "mark") for _ in range(2)]
    for writer in writers * 2:
        front.site.audit.write("exit")
        writer.catch_up(front)
    assert numbers(writers[1]) == [event["seq"] for event in front.rig.events()]
    damaged = writers[0].path.read_bytes().replace(b"exit", b"exiT", 1)
    writers[0].path.write_bytes(damaged)
    assert numbers(LogArchive(tmp_path, "mark")) == []
    assert (tmp_path / "mark.damaged-at-0").read_bytes() == damaged
