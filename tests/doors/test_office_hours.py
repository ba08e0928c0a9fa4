import pytest

from rigs.virtual_booth import MONDAY_NOON
from tests.sites import damage
from voicebooth.errors import BoothError

HOUR = 3600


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


def opens_by_itself(rig, seconds):
    """After a valid entry, which is the most that office hours wait for."""
    assert rig.enter("7", "4917").admitted
    rig.wait(seconds)
    return rig.outputs.lock


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda rig: None,
        lambda rig: rig.restart(),
        lambda rig: [damage(rig, "state", "closed_on"), rig.restart()],
    ],
)
def test_locking_before_the_first_entry_holds_for_that_day_alone(office, meanwhile):
    assert office.call("door.hold_open", minutes=0)["office_hours"] == "ended"
    meanwhile(office)
    assert not opens_by_itself(office, 150)
    office.skip(24 * HOUR)
    assert opens_by_itself(office, 10)


def test_locking_in_the_lunch_gap_holds_for_the_afternoon(office):
    office.call("schedules.set", name="office", periods=["daily 12:00-12:01", "daily 12:02-12:05"])
    assert not opens_by_itself(office, 80)
    office.call("door.hold_open", minutes=0)
    assert not opens_by_itself(office, 80)


def test_locking_while_the_clock_is_not_trusted_holds_for_the_day_that_it_turns_out_to_be(office):
    office.board.clock.trusted_by = ""
    office.call("door.hold_open", minutes=0)
    office.restart()
    office.board.clock.trusted_by = "ntp"
    assert not opens_by_itself(office, 150)
    office.skip(24 * HOUR)
    assert opens_by_itself(office, 10)


def test_an_admin_is_told_if_locking_could_not_be_stored(office):
    office.board.disk.read_only = True
    with pytest.raises(BoothError, match="a restart undoes"):
        office.call("door.hold_open", minutes=0)
    office.board.disk.read_only = False
    office.wait(6)
    office.restart()
    assert not opens_by_itself(office, 150)


def test_an_admin_can_resume_office_hours_which_then_wait_for_an_entry(office):
    assert opens_by_itself(office, 125)
    office.call("door.hold_open", minutes=0)
    assert office.call("door.resume_office_hours")["office_hours"] == "waiting"
    office.wait(5)
    assert not office.outputs.lock and opens_by_itself(office, 10)
    assert office.call("status")["door"]["office_hours"] == "open"
    assert office.events("office_hours_resumed")[0]["details"]["detail"] == "laptop"


@pytest.mark.parametrize("end", [lambda rig: rig.restart(), lambda rig: rig.call("door.lockdown", on=True)])
def test_office_hours_cut_short_are_logged_once(office, end):
    assert opens_by_itself(office, 125)
    end(office)
    office.wait(300)
    assert office.reasons("hold_started", "hold_ended") == ["office_hours"] * 2
