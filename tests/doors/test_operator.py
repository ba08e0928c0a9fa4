"""An admin's door commands, office hours and alarms."""

import pytest

from rigs.virtual_booth import MONDAY_NOON
from voicebooth.errors import BoothError

HOUR = 3600


def test_unlock_and_hold_open_end_on_time_and_are_logged(rig):
    rig.call("door.unlock", seconds=3)
    rig.wait(10)
    rig.call("door.hold_open", minutes=1)
    rig.wait(70)
    assert [length for _, length in rig.pulses()] == pytest.approx([3000, 60_000], abs=10)
    logged = rig.events("unlocked", "hold_started", "hold_ended")
    assert [event["kind"] for event in logged] == ["unlocked", "hold_started", "hold_ended"]
    assert logged[0]["details"]["detail"] == "laptop, 3 s"


@pytest.mark.parametrize("seconds", [0, -1, 24 * HOUR + 1])
def test_a_hold_always_has_an_end(rig, seconds):
    with pytest.raises(BoothError, match="from 1 to"):
        rig.booth.door_operator.hold_open("laptop", seconds)


@pytest.mark.parametrize(
    "end", [lambda rig: rig.call("door.hold_open", minutes=0), lambda rig: rig.restart()]
)
def test_a_hold_ends_on_request_and_at_a_restart(rig, end):
    rig.call("door.hold_open", minutes=60)
    rig.wait(1)
    end(rig)
    rig.wait(1)
    assert len(rig.pulses()) == 1 and not rig.outputs.lock


def test_lockdown_survives_a_power_cut_and_leaves_the_way_out(staffed):
    staffed.call("door.lockdown", on=True)
    staffed.restart()
    assert staffed.enter("7", "4917").announcements == ["lockdown"]
    for command, given in [("door.unlock", {}), ("door.hold_open", {"minutes": 1})]:
        with pytest.raises(BoothError, match="lockdown"):
            staffed.call(command, **given)
    assert staffed.pulses() == []
    staffed.set(exit_button=True)
    assert staffed.outputs.lock
    staffed.call("door.lockdown", on=False)
    staffed.restart()
    assert staffed.enter("7", "4917").admitted


def test_even_the_briefest_lockdown_ends_a_hold(rig):
    rig.call("door.hold_open", minutes=60)
    rig.booth.door_operator.start_lockdown("laptop")
    rig.booth.door_operator.end_lockdown("laptop")
    rig.wait(1)
    assert not rig.outputs.lock


def test_unlock_obeys_the_two_door_rules(rig):
    rig.set(outer_open=True)
    with pytest.raises(BoothError, match="outer door"):
        rig.call("door.unlock")


@pytest.fixture
def office(staffed):
    """It is Monday, 12:00, and the office is open from 12:02 to 12:05 every day."""
    staffed.call("schedules.set", name="office", periods=["daily 12:02-12:05"])
    staffed.configure(office_hours="Office")
    return staffed


def test_office_hours_do_not_start_without_a_valid_entry(office):
    office.enter("7", "1")
    office.call("door.unlock", seconds=1)
    office.wait(200)
    assert not office.outputs.lock


def test_office_hours_run_from_the_first_entry_to_the_end_of_that_days_schedule(office):
    office.wait(150)
    office.enter("7", "4917")
    office.wait(200)
    [(start, length)] = office.pulses()
    assert 150_000 < start < 151_000 and 298_000 <= start + length <= 300_000
    office.skip(MONDAY_NOON + 24 * HOUR + 180 - office.board.clock.now())
    assert not office.outputs.lock
    assert office.reasons("hold_started", "hold_ended") == ["office_hours"] * 2


def test_an_early_entry_counts_but_the_door_waits_for_the_schedule(office):
    office.enter("7", "4917")
    office.wait(130)
    assert office.pulses()[1][0] == pytest.approx(120_500, abs=600)


def test_office_hours_end_on_time_while_the_loop_is_blocked(office):
    office.wait(270)
    office.enter("7", "4917")
    office.stall(600)
    assert 298_000 <= sum(office.pulses()[0]) <= 300_000


@pytest.mark.parametrize(
    "end",
    [
        lambda rig: rig.restart(),
        lambda rig: setattr(rig.board.clock, "trusted_by", ""),
        lambda rig: rig.configure(office_hours=""),
        lambda rig: [rig.call("door.lockdown", on=on) for on in (True, False)],
        lambda rig: [rig.call("door.hold_open", minutes=0), rig.enter("7", "4917")],
        lambda rig: [rig.call("door.hold_open", minutes=0), rig.restart(), rig.enter("7", "4917")],
    ],
)
def test_what_ends_office_hours_early(office, end):
    office.wait(125)
    office.enter("7", "4917")
    office.wait(10)
    assert office.outputs.lock
    end(office)
    office.wait(6)
    assert not office.outputs.lock


def test_office_hours_round_the_clock_still_end_at_midnight(office):
    office.call("schedules.set", name="office", periods=["daily 00:00-24:00"])
    office.board.clock.set(MONDAY_NOON + 12 * HOUR - 30)
    office.enter("7", "4917")
    office.stall(60)
    assert office.pulses()[0][1] <= 30_000


def test_office_hours_must_name_a_schedule(rig):
    with pytest.raises(BoothError, match="no schedule called 'ofice'"):
        rig.configure(office_hours="ofice")


def test_a_forced_door_stays_listed_over_a_restart_until_acknowledged(rig):
    rig.set(door_open=True)
    rig.wait(1)
    rig.set(door_open=False)
    assert rig.alarms() == ["forced"] and rig.outputs.alarm
    rig.restart()
    assert rig.alarms() == ["forced"]
    rig.call("alarms.clear", name="forced")
    rig.restart()
    assert rig.alarms() == []


def test_acknowledging_stops_the_siren_but_not_the_listing_of_a_present_cause(rig):
    rig.set(tamper=True)
    rig.wait(1)
    rig.call("alarms.clear")
    assert rig.alarms() == ["tamper"] and not rig.outputs.alarm
    rig.set(tamper=False)
    assert rig.alarms() == []


def test_fire_releases_and_is_reported(rig):
    rig.set(fire=True)
    assert rig.outputs.lock and rig.alarms() == ["fire"]
    rig.set(fire=False)
    assert not rig.outputs.lock and rig.alarms() == []


def test_alarms_are_right_after_more_door_events_than_can_wait(rig):
    rig.faults_expected = True
    for _ in range(100):
        rig.set(fire=True)
        rig.set(fire=False)
    rig.set(tamper=True)
    assert rig.alarms() == ["tamper"] and rig.reasons("fault") == ["doors"]


def test_the_pairing_button_opens_pairing(rig):
    rig.set(pair_button=True)
    rig.wait(1)
    assert rig.booth.link.pairing.state == "open"
