import pytest

from tests.sites import PIN, damage
from voicebooth.errors import BoothError


def test_ids_are_text_and_a_lone_booth_needs_no_groups(rig, why):
    rig.add("0042")
    assert [why(typed) for typed in ("0042", "42", "", "A", "9" * 99)] == [""] + ["unknown_id"] * 4


def test_validity_includes_both_days_in_site_time(rig, why):
    rig.configure(time_zone="CET-1CEST,M3.5.0,M10.5.0/3")
    rig.add("1", valid_from="2027-03-02", valid_until="2027-06-30")
    times = ["2027-03-01 22:59", "2027-03-01 23:00", "2027-06-30 21:59", "2027-06-30 22:00"]
    assert [why("1", time) for time in times] == ["not_yet_valid", "", "", "expired"]


def test_a_schedule_follows_daylight_saving(rig, why):
    rig.configure(time_zone="EST5EDT,M3.2.0,M11.1.0")
    rig.call("schedules.set", name="Office", periods=["mon-fri 08:00-18:00"])
    rig.add("1", schedule="OFFICE")
    assert why("1", "2027-03-12 12:30") == "outside_schedule"
    assert why("1", "2027-03-15 12:30") == ""


def test_a_holiday_closes_the_periods_that_start_on_it(rig, why):
    rig.call("schedules.set", name="nights", periods=["daily 22:00-06:00"])
    rig.call("schedules.set", name="guards", periods=["daily 22:00-06:00"], holidays=True)
    rig.call("holidays.set", date="12-25", name="Christmas")
    rig.call("holidays.set", date="2027-05-06")
    rig.add("1", schedule="nights")
    rig.add("2", schedule="guards")
    rig.add("3")
    times = ["2030-12-25 05:00", "2030-12-26 05:00", "2027-05-06 23:00", "2028-05-06 23:00"]
    assert [why("1", time) for time in times] == ["", "holiday", "holiday", ""]
    assert why("2", "2030-12-25 23:00") == why("3") == ""
    rig.call("holidays.remove", date="12-25")
    assert why("1") == ""


def test_any_grant_admits_within_the_persons_own_hours(rig, why):
    for name, period in [("early", "06:00-09:00"), ("late", "17:00-21:00"), ("own", "07:00-23:00")]:
        rig.call("schedules.set", name=name, periods=["daily " + period])
    rig.call("groups.name_door", door="Front")
    rig.call("groups.grant", name="bakers", door="front", schedule="early")
    rig.call("groups.grant", name="cleaners", door="front", schedule="late")
    rig.call("groups.grant", name="chemists", door="lab")
    rig.add("1", groups=["bakers", "cleaners", "chemists"], schedule="own")
    assert [hour for hour in range(24) if not why("1", f"2027-03-01 {hour:02}:30")] == [7, 8, 17, 18, 19, 20]


@pytest.mark.parametrize("groups", [[], ["chemists"]])
def test_leaving_a_group_never_widens_access(rig, why, groups):
    rig.call("groups.name_door", door="front")
    rig.call("groups.grant", name="staff", door="front")
    rig.call("groups.grant", name="chemists", door="lab")
    rig.add("1", groups=["staff"])
    assert "refused here" in rig.call("people.change", id="1", fields={"groups": groups})["warnings"][0]
    assert why("1") == "not_granted"


def test_what_is_in_use_cannot_be_removed(rig):
    rig.call("schedules.set", name="days", periods=["daily 06:00-18:00"])
    rig.call("groups.grant", name="staff", door="front", schedule="days")
    rig.add("7", schedule="days", groups=["staff"])
    rig.configure(office_hours="days")
    with pytest.raises(BoothError, match="office_hours, the group staff, 7"):
        rig.call("schedules.remove", name="days")
    with pytest.raises(BoothError, match="used by 7"):
        rig.call("groups.remove", name="staff")
    rig.call("people.remove", id="7")
    rig.configure(office_hours="")
    assert rig.call("groups.remove", name="staff")["groups"] == []
    assert rig.call("schedules.remove", name="days")["schedules"] == []


def test_without_a_trusted_clock_only_those_limited_by_time_are_refused(rig, why):
    rig.call("schedules.set", name="always", periods=["daily 00:00-24:00"])
    rig.call("groups.name_door", door="front")
    rig.call("groups.grant", name="timed", door="front", schedule="always")
    rig.add("1", PIN, pin_only=True)
    rig.add("2", PIN, pin_only=True, valid_until="2099-01-01")
    rig.add("3", schedule="always")
    rig.add("4", groups=["timed"])
    rig.add("5", PIN)
    rig.call("people.pass", id="5", hours=8)
    rig.board.clock.trusted_by = ""
    rig.restart()
    assert [why(one) for one in "12345"] == [""] + ["clock_untrusted"] * 4
    assert rig.enter("1", PIN).admitted
    assert "clock" in rig.alarms()

    assert rig.call("clock.set", time=rig.board.clock.now())["source"] == "laptop"
    assert rig.enter("2", PIN).admitted
    rig.restart()
    assert why("2") == "clock_untrusted"
    rig.board.clock.trusted_by = "ntp"
    assert why("2") == ""
    assert why("2", "2000-01-01 00:00") == "clock_untrusted"


def test_a_time_limit_warns_of_a_missing_time_source(rig):
    rig.board.clock.has_battery = lambda: False
    assert rig.call("people.add", id="1")["warnings"] == []
    assert "battery" in rig.call("people.change", id="1", fields={"valid_until": "2030-01-01"})["warnings"][0]
    assert "battery" in rig.call("schedules.set", name="a", periods=["mon 08:00-09:00"])["warnings"][0]


def test_a_pass_admits_by_pin_until_it_expires(rig):
    rig.add("1")
    with pytest.raises(BoothError, match="has none"):
        rig.call("people.pass", id="1", hours=2)
    rig.call("people.set_pin", id="1", pin=PIN)
    rig.call("people.pass", id="1", hours=2)
    rig.skip(7100)
    assert rig.enter("1", PIN).admitted
    rig.skip(100)
    assert not rig.enter("1", PIN).admitted


def test_one_damaged_file_shuts_nobody_else_out(rig, why):
    rig.call("schedules.set", name="always", periods=["daily 00:00-24:00"])
    rig.add("1", PIN, pin_only=True, schedule="always")
    rig.add("2")
    [key] = rig.booth.store.keys("keys")
    for table, name in [("keys", key), ("schedules", "always"), ("identity", "booth"), ("people", "2")]:
        damage(rig, table, name)
    assert rig.enter("1", PIN).admitted
    assert "damaged" in rig.alarms()
    assert rig.call("people.list")["damaged"] == ["2"]
    damage(rig, "schedules_spare", "always")
    assert why("1") == "damaged_record"
    rig.call("schedules.set", name="always", periods=["daily 00:00-24:00"])
    assert why("1") == ""
