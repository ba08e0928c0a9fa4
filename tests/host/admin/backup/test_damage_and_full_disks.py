"""A damaged booth never spoils a good backup, and a restore never spoils a booth."""

import copy
import itertools

import pytest

from rigs.backups import back_up, inspect_backup, restore
from rigs.memory_disk import BLOCK, PowerCut
from tests.host.admin.backup.samples import SECRET, voiceprint
from tests.sites import PIN, RigClient, damage, damage_voiceprint
from voicebooth.errors import BoothError
from voicebooth_host.admin.backup import saving


@pytest.fixture
def furnished(old, file):
    old.call("schedules.set", name="days", periods=["mon-fri 08:00-18:00"])
    old.call("holidays.set", date="2027-03-01")
    old.call("people.change", id="1", fields={"schedule": "days"})
    old.call("people.remove", id="6")
    old.rig.configure(unlock_seconds=3)
    back_up(old, file, SECRET)
    return old


def lose(booth, *parts):
    disk = booth.rig.board.disk
    for path in list(disk.files):
        if any(part in path for part in parts):
            disk.remove(path)
    booth.rig.restart(power_cut=False)


LOSSES = {
    "people/2": ["/people/2", "/people_spare/2"],
    "people/6": ["/erased/6", "/people_spare/6"],
    "holidays/2027-03-01": ["/2027-03-01"],
    "keys/": ["/keys/", "/keys_spare/"],
    "settings/unlock_seconds": ["/unlock_seconds"],
    "voiceprints/": ["/voiceprints/"],
}


@pytest.mark.parametrize("lost", LOSSES)
def test_a_backup_that_lacks_something_goes_beside_the_good_one_which_repairs_it(furnished, file, lost):
    good = file.read_bytes()
    lose(furnished, *LOSSES[lost])
    result, warnings = saving.back_up(furnished, file, SECRET, file.parent / "laptop")
    assert file.read_bytes() == good and result["file"] == str(file.with_name("site.incomplete.vbk"))
    assert result["damaged"] and all(name.startswith(lost) for name in result["damaged"])
    assert "incomplete" in warnings[0] and "site.vbk" in warnings[1] and "not this one" in warnings[2]

    restore(furnished, file, SECRET)
    assert furnished.call("storage.check")["damaged"] == []
    assert back_up(furnished, file, SECRET)["file"] == str(file)
    assert furnished.voiceprint("3") == voiceprint("3") and furnished.why("1") == "holiday"


def test_what_a_second_copy_mends_is_in_the_backup(furnished, file):
    damage(furnished.rig, "people", "2")
    result, warnings = saving.back_up(furnished, file, SECRET, file.parent / "laptop")
    assert (result["people"], result["damaged"], result["file"]) == (5, [], str(file))
    assert warnings == ["The record of ID 2 was damaged or missing, and has been made again."]


def test_an_incomplete_backup_replaces_one_that_lacks_as_much(old, file):
    damage_voiceprint(old.rig, "2")
    for _ in range(2):
        assert back_up(old, file, SECRET)["file"] == str(file)
    assert inspect_backup(file, SECRET)["damaged"] == ["voiceprints/2"]


def test_a_wiped_booth_does_not_overwrite_its_backup(furnished, file):
    lose(furnished, "records-")
    assert back_up(furnished, file, SECRET)["file"] == str(file.with_name("site.other.vbk"))
    assert restore(furnished, file, SECRET)["added"] == 5


def test_what_an_incomplete_backup_lacks_is_damaged_on_the_replacement_too(furnished, new, tmp_path, file):
    lose(furnished, "/2027-03-01", *LOSSES["people/2"])
    back_up(furnished, tmp_path / "later.vbk", SECRET)
    assert not restore(new, tmp_path / "later.vbk", SECRET)["complete"]
    assert [new.rig.enter(key, PIN).reason for key in "12"] == ["damaged_record"] * 2
    assert new.rig.enter("3", PIN).admitted
    assert restore(new, file, SECRET)["kept_disabled"] == ["2"] and new.why("1") == "holiday"


@pytest.mark.slow
def test_whatever_room_there_is_a_restore_is_whole_or_gives_it_back(saved, make_rig):
    start = make_rig(seed=1)
    start.add("77", PIN)
    seen = set()
    for blocks in itertools.count(step=4):
        booth = RigClient(make_rig(disk=copy.deepcopy(start.board.disk)))
        disk = booth.rig.board.disk
        disk.capacity = disk.taken() + blocks * BLOCK
        try:
            assert restore(booth, saved, SECRET, replace=True)["people"] == 7
            break
        except BoothError as error:
            assert error.code == "disk" and "Nothing was restored" in error.message
            seen.add(error.message[:25])
        assert (booth.site.people.count(), disk.free()) == (1, blocks * BLOCK)
        assert booth.call("people.remove", id="77")["erased"]
    assert len(seen) == 2  # refused beforehand, and part of the way


@pytest.mark.slow
def test_a_power_cut_at_any_write_restores_all_or_nothing_and_logs_it(saved, new, make_rig):
    outcomes = set()
    for writes in itertools.count(step=3):
        booth = RigClient(make_rig(disk=copy.deepcopy(new.rig.board.disk), seed=1))
        booth.rig.board.disk.cut_after = writes
        try:
            restore(booth, saved, SECRET)
            booth.rig.board.disk.cut_after = None
            break
        except PowerCut:
            booth.rig.restart()
        site = booth.site
        is_logged = bool(booth.rig.events("restored", "change_recovered"))
        outcomes.add((site.people.count(), len(site.voiceprints.numbers()), is_logged))
        assert restore(booth, saved, SECRET)["people"] == 6 and booth.rig.alarms() == []
    assert outcomes == {(0, 0, False), (6, 6, True)}
