"""Failures seen in the field, as far as they lie above the pins."""

import pytest

from rigs.voices import enrolling
from voicebooth import ticks
from voicebooth.errors import BoothError


def damage(rig, name):
    [content] = [data for path, data in rig.board.disk.files.items() if path.endswith(name)]
    content[-1] ^= 1


def test_no_output_moves_at_boot_restart_or_an_admins_visit(staffed):
    for power_cut in (True, False):
        staffed.restart(power_cut)
        staffed.call("status")
        staffed.configure(unlock_seconds=7)
        staffed.wait(2)
    assert staffed.board.changes == []


@pytest.mark.parametrize("first_tick", [0, ticks.PERIOD - 3000])
def test_the_relock_is_on_time_while_the_loop_is_blocked(staffed, first_tick):
    staffed.restart(first_tick=first_tick)
    staffed.room.on_prompt = lambda names: staffed.stall(60)
    staffed.enter("7", "4917")
    assert staffed.pulses()[0][1] == pytest.approx(5000, abs=10)


def test_the_exit_works_while_the_loop_is_blocked_and_is_logged_afterwards(rig):
    rig.set(exit_button=True)
    rig.set(exit_button=False)
    rig.stall(60)
    assert rig.pulses()[0][1] == 5000
    rig.wait(1)
    assert len(rig.events("exit")) == 1


def test_the_watchdog_is_fed_only_while_the_loop_and_the_doors_timer_both_run(rig):
    board = rig.board
    rig.wait(5)
    assert board.ms - board.fed_at <= 200
    rig.stall(5)
    assert board.ms - board.fed_at >= 5000
    rig.wait(1)
    board.timer_running = False
    rig.wait(5)
    assert board.ms - board.fed_at >= 4000


@pytest.mark.parametrize("fault", ["unplugged", "frozen", "dead"])
def test_a_failed_microphone_is_reported_unasked_and_recovers(enrolled, george, fault):
    enrolled.add("7", "4917", pin_only=True)
    enrolled.room.microphone_fault = fault
    enrolled.wait(70)
    assert enrolled.alarms() == ["microphone"]
    assert enrolled.enter("0042", "2917", george).reason == ("silence" if fault == "dead" else "microphone")
    visit = enrolled.enter("7", "4917")
    assert visit.admitted and visit.heard[-1][0] < 3500
    enrolled.room.microphone_fault = ""
    enrolled.wait(10)
    assert enrolled.alarms() == [] and enrolled.enter("0042", "2917", george).admitted
    assert enrolled.reasons("alarm", "alarm_ended") == ["microphone"] * 2


def test_a_failed_microphone_does_not_tell_a_right_pin_from_a_wrong_one(enrolled):
    enrolled.room.microphone_fault = "unplugged"
    visits = [enrolled.enter(*keys) for keys in [("0042", "2917"), ("0042", "1"), ("5", "1")]]
    assert all((len(visit.phrases), visit.announcements) == (1, ["microphone_fault"]) for visit in visits)


@pytest.mark.parametrize("fault", ["unplugged", "frozen"])
def test_a_failed_speaker_is_reported_and_keeps_no_pin_only_person_out(enrolled, george, fault):
    enrolled.add("7", "4917", pin_only=True)
    enrolled.room.speaker_fault = fault
    assert enrolled.enter("0042", "2917", george).reason == "speaker"
    assert enrolled.enter("7", "4917").admitted and enrolled.alarms() == ["speaker"]
    enrolled.room.speaker_fault = ""
    assert enrolled.enter("0042", "2917", george).admitted and enrolled.alarms() == []


def test_a_stuck_key_is_reported(rig):
    rig.board.keypad.stuck = True
    assert rig.alarms() == ["keypad"]


@pytest.mark.parametrize("fault", ["full", "read_only"])
def test_on_a_failed_disk_a_voice_gets_in_after_a_pause_and_a_pin_alone_does_not(enrolled, george, fault):
    enrolled.add("7", "4917", pin_only=True)
    setattr(enrolled.board.disk, fault, True)
    enrolled.restart()
    visit = enrolled.enter("0042", "2917", george)
    assert visit.announcements == ["please_wait", "verified"] and visit.heard[1][0] > 20_000
    right, wrong = enrolled.enter("7", "4917", george), enrolled.enter("7", "1", george)
    assert right.reason == "disk" and right.announcements == wrong.announcements
    assert enrolled.alarms() == ["disk"]

    setattr(enrolled.board.disk, fault, False)
    enrolled.wait(10)
    assert enrolled.alarms() == []
    enrolled.restart()
    assert len(enrolled.events("admitted")) == 1
    assert enrolled.call("lockouts.list")["lockouts"][0]["failures"] == 2


def test_on_a_failed_disk_tries_are_still_counted(staffed):
    staffed.board.disk.read_only = True
    assert [staffed.enter("7", "1").reason for _ in range(4)] == ["wrong_pin"] * 3 + ["locked_out"]


def test_a_lockdown_takes_hold_on_a_failed_disk_and_is_stored_once_it_can_be(staffed):
    staffed.board.disk.full = True
    with pytest.raises(BoothError, match="in force"):
        staffed.call("door.lockdown", on=True)
    assert staffed.enter("7", "4917").reason == "lockdown"
    staffed.board.disk.full = False
    staffed.wait(10)
    staffed.restart()
    assert staffed.enter("7", "4917").reason == "lockdown"


def test_a_setting_that_cannot_be_stored_does_not_change(rig):
    rig.board.disk.full = True
    with pytest.raises(BoothError):
        rig.configure(unlock_seconds=9)
    assert rig.call("settings.get")["unlock_seconds"] == 5


def test_damaged_state_errs_towards_a_locked_door(staffed):
    staffed.enter("7", "4917")
    staffed.configure(unlock_seconds=60, exit_seconds=9)
    staffed.call("door.lockdown", on=True)
    for name in (
        "state/lockdown",
        "state/lockout",
        "settings/unlock_seconds",
        "settings_spare/unlock_seconds",
    ):
        damage(staffed, name)
    staffed.restart()
    status, settings = staffed.call("status"), staffed.call("settings.get")
    assert status["door"]["lockdown"] and status["brake"] and "damaged" in staffed.alarms()
    assert (settings["unlock_seconds"], settings["exit_seconds"]) == (1, 9)


def test_a_damaged_person_harms_nobody_else(staffed):
    staffed.add("8", "4917", pin_only=True)
    damage(staffed, "people/7")
    assert staffed.enter("7", "4917").reason == "damaged_record"
    assert staffed.enter("8", "4917").admitted and staffed.alarms() == ["damaged"]


def test_a_damaged_voiceprint_is_named_as_the_reason(enrolled, george):
    damage(enrolled, f"voiceprints/{enrolled.call('people.get', id='0042')['number']}")
    assert enrolled.enter("0042", "2917", george).reason == "damaged_record"
    assert enrolled.alarms() == ["damaged"]


def test_without_a_trusted_clock_only_people_limited_by_time_are_refused(staffed):
    staffed.add("8", "4917", pin_only=True, valid_until="2030-01-01")
    staffed.board.clock.trusted_by = ""
    staffed.restart()
    assert staffed.alarms() == ["clock"]
    assert staffed.enter("8", "4917").reason == "clock_untrusted" and staffed.enter("7", "4917").admitted
    assert staffed.events("admitted")[0]["details"]["clock"] == "untrusted"
    staffed.call("clock.set", time=staffed.board.clock.now())
    assert staffed.alarms() == [] and staffed.enter("8", "4917").admitted


def test_a_bug_in_one_try_leaves_the_door_locked_and_the_booth_running(staffed):
    staffed.faults_expected = True
    staffed.room.on_prompt = lambda names: len(names) == 4 and int("4917 secret")
    staffed.press("7#1#")
    staffed.wait(5)
    [fault] = staffed.events("fault")
    assert fault["details"]["detail"].startswith("ValueError in <lambda>") and "secret" not in str(fault)
    assert staffed.pulses() == [] and staffed.enter("7", "4917").admitted


def test_an_idle_booth_writes_nothing(enrolled, george):
    enrolled.enter("0042", "2917", george)
    enrolled.skip(700)
    writes = enrolled.board.disk.writes
    for _ in range(100):
        enrolled.skip(3600)
    assert enrolled.board.disk.writes == writes


def test_a_microphone_that_fails_during_enrollment_ends_it(staffed):
    staffed.room.on_prompt = lambda names: setattr(staffed.room, "microphone_fault", "unplugged")
    progress = staffed.enroll("7", enrolling("alto"))
    assert progress["state"] == "failed" and "microphone" in progress["error"]
