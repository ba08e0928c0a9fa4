"""Lost files, and a disk that fails during an admin's change, as the admin then finds them."""

import copy
import itertools

import pytest

from rigs.memory_disk import PowerCut
from tests.sites import RigClient
from voicebooth.errors import BoothError
from voicebooth_host.admin.status import overview

PIN = "739158"


@pytest.fixture
def furnished(rig):
    rig.call("schedules.set", name="days", periods=["mon-fri 08:00-18:00"])
    rig.call("holidays.set", date="2027-03-01")
    rig.call("groups.name_door", door="front")
    rig.call("groups.grant", name="staff", door="front")
    rig.configure(unlock_seconds=3)
    rig.add("1", PIN, pin_only=True, schedule="days")
    rig.add("2", PIN, pin_only=True, groups=["staff"])
    rig.add("3", PIN)
    rig.booth.voice_editor.enroll("3", b"a voiceprint", "in person")
    rig.call("people.remove", id="3")
    assert not rig.enter("9", PIN).admitted
    rig.booth.link.laptops.trust("laptop", b"a certificate")
    return rig


@pytest.mark.slow
@pytest.mark.parametrize("deleted", [True, False], ids=["deleted", "damaged"])
def test_harm_to_any_file_is_found_and_lets_nobody_in_on_a_holiday(furnished, make_rig, deleted):
    files = [path for path in furnished.board.disk.files if path.startswith(("records", "log-v1/main/0"))]
    assert len(files) > 30
    for path in files:
        disk = copy.deepcopy(furnished.board.disk)
        if deleted:
            disk.remove(path)
        else:
            disk.files[path][-2] ^= 1
        rig = make_rig(disk=disk)
        rig.wait(61)  # with nobody asking
        assert "damaged" in rig.alarms(), path
        assert not rig.enter("1", PIN).admitted, path
        rig.call("storage.check")
        assert rig.call("status")["damaged"] == [], path


def lose(rig, *parts):
    for path in list(rig.board.disk.files):
        if any(part in path for part in parts):
            rig.board.disk.remove(path)
    rig.board.disk.write_back()
    rig.restart()


def test_a_lost_lockdown_holds_and_is_stored_again(furnished):
    furnished.call("door.lockdown", on=True)
    lose(furnished, "/lockdown")
    assert furnished.call("storage.check")["damaged"] == [
        {"table": "state", "key": "lockdown", "mended": True}
    ]
    furnished.restart()
    assert furnished.enter("2", PIN).reason == "lockdown"


def test_a_lost_copy_is_named_and_made_again(furnished):
    lose(furnished, "/holidays/", "/keys/")
    assert furnished.enter("2", PIN).admitted
    found = furnished.call("storage.check")["damaged"]
    assert [(one["table"], one["mended"]) for one in found] == [("holidays", True), ("keys", True)]
    lose(furnished, "_spare/2027")
    assert furnished.call("people.get", id="1")["refusal"] == "holiday"


def test_with_both_copies_of_a_holiday_gone_the_day_stays_closed(furnished):
    lose(furnished, "/2027-03-01")
    assert not furnished.enter("1", PIN).admitted
    assert [one["mended"] for one in furnished.call("storage.check")["damaged"]] == [False, False]


def test_damage_stays_in_the_status_after_its_alarm_is_acknowledged_until_it_is_mended(furnished):
    furnished.wait(61)
    for path in list(furnished.board.disk.files):
        if "/2027-03-01" in path or "/people/2" in path:
            furnished.board.disk.remove(path)
    assert not furnished.enter("2", PIN).admitted
    furnished.wait(61)
    assert furnished.enter("2", PIN).admitted
    furnished.call("alarms.clear")
    assert "The holiday 2027-03-01 is damaged or missing." in str(overview(RigClient(furnished)).concerns)
    furnished.call("holidays.set", date="2027-03-01")
    assert furnished.call("status")["damaged"] == []


@pytest.mark.parametrize("folder", ["log-v1/", "records-v2/"])
def test_a_whole_folder_that_is_gone_raises_the_alarm(furnished, folder):
    lose(furnished, folder)
    assert furnished.alarms() == ["damaged"]


def test_harm_in_the_middle_of_the_log_is_told_once(furnished):
    furnished.board.disk.files["log-v1/main/000000000001"][200:204] = b"junk"
    assert furnished.call("storage.check")["log_damaged"] and furnished.alarms() == ["damaged"]
    furnished.call("alarms.clear")
    assert not furnished.call("storage.check")["log_damaged"] and furnished.alarms() == []


def test_a_flipped_bit_in_the_last_admission_loses_nothing_and_raises_the_alarm(furnished):
    assert furnished.enter("2", PIN).admitted
    furnished.board.disk.files["log-v1/main/000000000001"][-30] ^= 2
    furnished.restart()
    assert len(furnished.events("admitted")) == 1 and furnished.alarms() == ["damaged"]
    assert [problem["kind"] for problem in furnished.call("log.verify")["problems"]] == ["damaged"]


CHANGES = {
    "people.change": (
        {"id": "1", "fields": {"enabled": False}},
        lambda booth: not booth.people.find("1").enabled,
    ),
    "people.remove": ({"id": "1"}, lambda booth: not booth.people.find("1")),
    "settings.set": ({"values": {"unlock_seconds": 9}}, lambda booth: booth.settings["unlock_seconds"] == 9),
    "holidays.remove": ({"date": "2027-03-01"}, lambda booth: not booth.holidays.get("2027-03-01")),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["fail_after", "cut_after"])
@pytest.mark.parametrize("command", CHANGES)
def test_a_change_is_never_both_refused_and_made_nor_made_and_unlogged(furnished, make_rig, command, fault):
    arguments, is_made = CHANGES[command]
    seen = set()
    for writes in itertools.count():
        rig = make_rig(disk=copy.deepcopy(furnished.board.disk))
        disk, last_seq, answer = rig.board.disk, rig.booth.log.last_seq, "done"
        setattr(disk, fault, writes)
        try:
            rig.call(command, **arguments)
        except BoothError as error:
            answer = error.code
        except PowerCut:
            answer = "none"
        was_hit = getattr(disk, fault) == 0
        rig.restart()
        disk.fail_after = None
        logged = [one for one in rig.events() if one["seq"] > last_seq and "laptop" in str(one["details"])]
        made = is_made(rig.booth)
        assert made == bool(logged) and made == {"done": True, "disk": False}.get(answer, made), writes
        seen |= {one["kind"] for one in logged}
        if not was_hit:
            break
    assert "change_recovered" in seen and "change_recovered" not in [one["kind"] for one in logged]


def test_on_a_full_disk_people_are_disabled_and_erased_and_it_is_logged(furnished):
    disk = furnished.board.disk
    disk.capacity = disk.taken()
    with pytest.raises(BoothError, match="full"):
        furnished.add("4")
    furnished.call("people.change", id="1", fields={"enabled": False})
    assert furnished.alarms() == ["disk"]
    furnished.call("people.remove", id="2")
    furnished.call("door.lockdown", on=True)
    furnished.restart()
    assert furnished.call("people.get", id="1")["refusal"] == "disabled"
    assert furnished.call("status")["people"] == 1 and furnished.call("status")["door"]["lockdown"]
    assert len(furnished.events("person_erased")) == 2
    furnished.board.disk.capacity = None
    furnished.wait(6)
    assert furnished.alarms() == []


def test_a_failure_after_the_commit_is_not_called_a_refusal(furnished, monkeypatch):
    def out_of_memory():
        raise MemoryError

    monkeypatch.setattr(furnished.booth.clock, "warnings", out_of_memory)
    with pytest.raises(BoothError, match="was stored") as caught:
        furnished.call("schedules.set", name="nights", periods=["mon 20:00-23:00"])
    assert caught.value.code == "in_doubt"
